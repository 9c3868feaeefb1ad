//! Seeded scenes. Moving bodies travel in straight lines, and bounce off the walls of their region.

use std::ops::Range;

use fastrand::Rng;
use hitpair::Shape;

const STEP: f32 = 0.03;

type Region = [[f32; 3]; 2];

/// Bodies as columns. The moving ones come first.
#[derive(Default)]
pub struct Scene {
    pub positions: Vec<[f32; 3]>,
    pub radii: Vec<f32>,
    /// Empty unless the scene has layers.
    pub layers: Vec<u32>,
    pub masks: Vec<u32>,
    /// Empty unless the scene has other shapes than spheres.
    pub shapes: Vec<Shape>,
    pub half_extents: Vec<[f32; 3]>,
    pub rotations: Vec<[f32; 4]>,
    /// The first this many bodies are swept, and a twentieth of them start a new life in each frame.
    pub bullets: usize,
    pub respawned: Range<usize>,
    velocities: Vec<[f32; 3]>,
    regions: Vec<Region>,
}

impl Scene {
    pub fn moving(&self) -> usize {
        self.velocities.len()
    }

    /// Makes every body static.
    pub fn frozen(self) -> Self {
        Self { velocities: Vec::new(), ..self }
    }

    /// Stops the moving bodies, which are still updated in every frame.
    pub fn halted(mut self) -> Self {
        self.velocities.fill([0.0; 3]);
        self
    }

    pub fn advance(&mut self) {
        for ((position, velocity), [min, max]) in self.positions.iter_mut().zip(&mut self.velocities).zip(&self.regions)
        {
            for axis in 0..3 {
                if !(min[axis]..=max[axis]).contains(&(position[axis] + velocity[axis])) {
                    velocity[axis] = -velocity[axis];
                }
                position[axis] += velocity[axis];
            }
        }
        if self.bullets > 0 {
            let first = self.respawned.end % self.bullets;
            self.respawned = first..first + self.bullets / 20;
            let rng = &mut Rng::with_seed(self.positions[first][0].to_bits().into());
            for bullet in self.respawned.clone() {
                self.positions[bullet] = point_in(rng, self.regions[bullet]);
            }
        }
    }

    fn add(&mut self, rng: &mut Rng, position: [f32; 3], radius: f32, region: Region) {
        assert_eq!(self.moving(), self.positions.len(), "moving bodies come first");
        let heading = direction(rng);
        let heading = [0, 1, 2].map(|axis| if region[0][axis] < region[1][axis] { heading[axis] } else { 0.0 });
        self.velocities.push(heading.map(|part| part * STEP / length(heading)));
        self.regions.push(region);
        self.positions.push(position);
        self.radii.push(radius);
    }

    fn scatter(&mut self, rng: &mut Rng, count: usize, region: Region, mut radius: impl FnMut(&mut Rng) -> f32) {
        for _ in 0..count {
            let (position, radius) = (point_in(rng, region), radius(rng));
            self.add(rng, position, radius, region);
        }
    }

    /// Adds a body that stays near where it starts.
    pub fn place(&mut self, rng: &mut Rng, position: [f32; 3], radius: f32, leash: f32) {
        self.add(rng, position, radius, [position.map(|at| at - leash), position.map(|at| at + leash)]);
    }

    /// Puts the bodies that have no layer yet on `layer`.
    fn label(&mut self, layer: u32, mask: u32) {
        self.layers.resize(self.positions.len(), layer);
        self.masks.resize(self.positions.len(), mask);
    }
}

pub fn point_in(rng: &mut Rng, [min, max]: Region) -> [f32; 3] {
    [0, 1, 2].map(|axis| min[axis] + rng.f32() * (max[axis] - min[axis]))
}

fn length(vector: [f32; 3]) -> f32 {
    vector.iter().map(|part| part * part).sum::<f32>().sqrt()
}

pub fn direction(rng: &mut Rng) -> [f32; 3] {
    loop {
        let point = point_in(rng, [[-1.0; 3], [1.0; 3]]);
        if (0.1..1.0).contains(&length(point)) {
            return point.map(|part| part / length(point));
        }
    }
}

fn sized(size: [f32; 3]) -> Region {
    [[0.0; 3], size]
}

/// The side of a cube in which `count` spheres of radius 0.5 overlap four others each.
fn cube_side(count: usize) -> f32 {
    (1.047 * count as f32).cbrt()
}

fn build(fill: impl FnOnce(&mut Scene, &mut Rng)) -> Scene {
    let mut scene = Scene::default();
    fill(&mut scene, &mut Rng::with_seed(2020));
    scene
}

pub fn lattice() -> Scene {
    build(|scene, rng| {
        for site in 0..21 * 21 * 21 {
            scene.place(rng, [site / 441, site / 21 % 21, site % 21].map(|at| at as f32), 0.55, 0.1);
        }
    })
}

pub fn uniform(count: usize) -> Scene {
    build(|scene, rng| scene.scatter(rng, count, sized([cube_side(count); 3]), |_| 0.5))
}

pub fn pile() -> Scene {
    build(|scene, rng| scene.scatter(rng, 10_000, sized([100.0, 4.0, 100.0]), |_| 1.25))
}

pub fn flat(size: [f32; 3]) -> Scene {
    build(|scene, rng| scene.scatter(rng, 20_000, sized(size), |_| 0.5))
}

pub fn outlier() -> Scene {
    let mut scene = uniform(10_000);
    scene.place(&mut Rng::with_seed(1), [1e4; 3], 0.5, 1.0);
    scene
}

pub fn camps() -> Scene {
    build(|scene, rng| {
        for _ in 0..20 {
            let corner = point_in(rng, sized([4000.0, 100.0, 4000.0]));
            scene.scatter(rng, 1000, [corner, corner.map(|at| at + cube_side(1000))], |_| 0.5);
        }
    })
}

pub fn mixed() -> Scene {
    build(|scene, rng| {
        let region = sized([1200.0, 30.0, 1200.0]);
        scene.scatter(rng, 99_996, region, |rng| 0.1 * 100f32.powf(rng.f32()));
        scene.scatter(rng, 4, region, |_| 500.0);
    })
}

/// Walkers on hills, a few of them with a wide sensor.
pub fn hills() -> Scene {
    build(|scene, rng| {
        for _ in 0..30_000 {
            let [x, _, z] = point_in(rng, sized([250.0, 0.0, 250.0]));
            let radius = if rng.u32(..100) == 0 { 6.0 } else { 0.4 + 0.2 * rng.f32() };
            scene.place(rng, [x, 20.0 * (x / 30.0).sin() * (z / 40.0).cos(), z], radius, 0.3);
        }
    })
}

/// Flocks of three size classes, dense at their centres, in an empty sky.
pub fn swarms() -> Scene {
    build(|scene, rng| {
        for _ in 0..12 {
            let (centre, spread) = (point_in(rng, sized([600.0, 200.0, 600.0])), 6.0 + 20.0 * rng.f32());
            for _ in 0..2500 {
                let bell = |rng: &mut Rng| (rng.f32() + rng.f32() + rng.f32() - 1.5) * spread;
                let (position, radius) =
                    (centre.map(|at| at + bell(rng)), [0.15, 0.15, 0.15, 0.15, 0.4, 0.4, 1.0][rng.usize(..7)]);
                scene.place(rng, position, radius, 1.0);
            }
        }
    })
}

/// Traffic on long straight roads at any angle.
pub fn roads() -> Scene {
    build(|scene, rng| {
        for _ in 0..16 {
            let (start, angle) = (point_in(rng, sized([2000.0, 0.0, 2000.0])), rng.f32() * std::f32::consts::TAU);
            for _ in 0..1250 {
                let (along, lane) = (rng.f32() * 3000.0, rng.f32() * 7.0);
                let position = [start[0] + along * angle.cos() + lane, 0.0, start[2] + along * angle.sin()];
                let radius = if rng.u32(..8) == 0 { 5.0 } else { 2.0 };
                scene.place(rng, position, radius, 0.3);
            }
        }
    })
}

/// Two armies and their shots, which meet only the other army.
pub fn armies() -> Scene {
    build(|scene, rng| {
        for (army, shots, from) in [(1, 4, 0.0), (2, 8, 80.0)] {
            scene.scatter(rng, 2000, [[from, 0.0, 0.0], [from + 120.0, 2.0, 120.0]], |_| 0.8);
            scene.label(army, 0b1111 & !shots);
            scene.scatter(rng, 8000, sized([200.0, 2.0, 120.0]), |_| 0.1);
            scene.label(shots, 0b11 & !army);
        }
    })
}

pub fn open_world() -> Scene {
    build(|scene, rng| {
        let region = sized([2000.0, 100.0, 800.0]);
        scene.scatter(rng, 1000, region, |_| 5.0);
        scene.positions.extend((0..100_000).map(|_| point_in(rng, region)));
        scene.radii.extend((0..100_000).map(|_| 1.0 + 2.0 * rng.f32()));
    })
}

/// Spheres, capsules and boxes in equal parts, at any rotation, and about as dense as the uniform scenes.
pub fn shapes() -> Scene {
    build(|scene, rng| {
        scene.scatter(rng, 10_000, sized([cube_side(10_000); 3]), |rng| 0.25 + 0.25 * rng.f32());
        for body in 0..10_000 {
            let (half_turn, axis) = (rng.f32() * std::f32::consts::PI, direction(rng));
            let [x, y, z] = axis.map(|part| part * half_turn.sin());
            scene.shapes.push([Shape::SPHERE, Shape::CAPSULE, Shape::BOX][body % 3]);
            scene.half_extents.push(point_in(rng, [[0.2; 3], [0.6; 3]]));
            scene.rotations.push([x, y, z, half_turn.cos()]);
        }
    })
}

/// Uniform 10k with one static box, turned by 30°, at its centre.
pub fn with_box(half_extents: [f32; 3]) -> Scene {
    let mut scene = uniform(10_000);
    scene.positions.push([cube_side(10_000) / 2.0; 3]);
    scene.radii.push(0.0);
    scene.shapes = [vec![Shape::SPHERE; 10_000], vec![Shape::BOX]].concat();
    scene.half_extents = vec![half_extents; 10_001];
    scene.rotations = vec![[0.0, 15f32.to_radians().sin(), 0.0, 15f32.to_radians().cos()]; 10_001];
    scene
}

/// Bullets that travel 0.5 a frame, and meet only enemies.
pub fn bullet_hell() -> Scene {
    build(|scene, rng| {
        let arena = sized([200.0, 0.0, 200.0]);
        scene.scatter(rng, 20_000, arena, |_| 0.1);
        scene.velocities.as_flattened_mut().iter_mut().for_each(|part| *part *= 0.5 / STEP);
        scene.label(1, 2);
        scene.scatter(rng, 2000, arena, |_| 0.5);
        scene.label(2, 1);
        scene.bullets = 20_000;
    })
}

/// The scenes that the world is timed on against parry3d.
pub const WORLD: [Named; 10] = [
    ("lattice", lattice),
    ("uniform 10k", || uniform(10_000)),
    ("uniform 100k", || uniform(100_000)),
    ("pile", pile),
    ("open world", open_world),
    ("shapes", shapes),
    ("long wall", || with_box([1000.0, 2.0, 0.1])),
    ("world trigger", || with_box([1000.0; 3])),
    ("uniform 1k", || uniform(1000)),
    ("uniform 100", || uniform(100)),
];

/// A scene's name, and how to make it.
pub type Named = (&'static str, fn() -> Scene);

/// The scenes of spheres that the finder is timed on.
pub const FINDER: [Named; 16] = [
    ("lattice", lattice),
    ("uniform 10k", || uniform(10_000)),
    ("uniform 100k", || uniform(100_000)),
    ("uniform 1M", || uniform(1_000_000)),
    ("pile", pile),
    ("flat XY", || flat([125.0, 125.0, 0.0])),
    ("flat XZ", || flat([125.0, 0.0, 125.0])),
    ("outlier", outlier),
    ("camps", camps),
    ("mixed", mixed),
    ("hills", hills),
    ("swarms", swarms),
    ("roads", roads),
    ("armies", armies),
    ("uniform 1k", || uniform(1000)),
    ("uniform 100", || uniform(100)),
];
