//! Solids to probe, in Hitpair's world and in parry.

use glam::{Quat, Vec3};
use hitpair::{Bodies, Probe, ProbeCast, ProbeHit, ProbeOptions, ProbeScene, ProbeTier, Shape, Traversal, World};
use parry3d_f64::{
    math::{Pose, Rotation, Vector},
    query::Ray,
    shape::SharedShape,
};

/// It is built facing -z, with its ground at y = 0, and then put anywhere.
#[derive(Default)]
pub struct Stage {
    pub world: World,
    shapes: Vec<(Pose, SharedShape)>,
    pub at: Vec3,
    pub turn: Quat,
}

fn wide(vector: impl Into<[f32; 3]>) -> Vector {
    Vector::from_array(vector.into().map(f64::from))
}

impl Stage {
    /// With level ground all around.
    pub fn flat() -> Self {
        let mut stage = Self::default();
        stage.slab([-50.0, 50.0], [-1.0, 0.0]);
        stage
    }

    pub fn place(&self, point: impl Into<Vec3>) -> Vec3 {
        self.at + self.turn * point.into()
    }

    pub fn local(&self, point: [f32; 3]) -> Vec3 {
        self.turn.inverse() * (Vec3::from(point) - self.at)
    }

    pub fn add(&mut self, shape: Shape, centre: impl Into<Vec3>, half: impl Into<Vec3>, turn: Quat) {
        let (centre, half, turn) = (self.place(centre), half.into(), (self.turn * turn).to_array());
        let (centres, halves, turns, shapes, radii) = ([centre.into()], [half.into()], [turn], [shape], [half.x]);
        let body = Bodies::spheres(&centres, &radii).half_extents(&halves).rotations(&turns).shapes(&shapes);
        self.world.add(&body).unwrap();
        let pose = Pose::from_parts(wide(centre), Rotation::from_array(turn.map(f64::from)).normalize());
        let Vector { x, y, z } = wide(half);
        let shape = match shape {
            Shape::BOX => SharedShape::cuboid(x, y, z),
            Shape::CAPSULE => SharedShape::capsule_y(y, x),
            _ => SharedShape::ball(x),
        };
        self.shapes.push((pose, shape));
    }

    /// A box that runs far to both sides.
    pub fn slab(&mut self, [near, far]: [f32; 2], [low, high]: [f32; 2]) {
        let (centre, half) =
            ([0.0, (low + high) / 2.0, (near + far) / 2.0], [50.0, (high - low) / 2.0, (far - near) / 2.0]);
        self.add(Shape::BOX, centre, half, Quat::IDENTITY);
    }

    /// A slab whose top runs between two points, each a z and a y.
    pub fn ramp(&mut self, from: [f32; 2], to: [f32; 2]) {
        let [from, to] = [from, to].map(|[z, y]| Vec3::new(0.0, y, z));
        let turn = Quat::from_rotation_arc(Vec3::Z, (to - from).normalize());
        self.add(Shape::BOX, from.midpoint(to) - turn * Vec3::Y * 0.02, [50.0, 0.02, from.distance(to) / 2.0], turn);
    }

    /// A round bar that runs far to both sides.
    pub fn rail(&mut self, z: f32, y: f32, radius: f32) {
        self.add(Shape::CAPSULE, [0.0, y, z], [radius, 50.0, 0.0], Quat::from_rotation_z(90f32.to_radians()));
    }

    pub fn run(&self, probe: &mut Probe, feet: Vec3, direction: Vec3) -> Traversal {
        probe
            .run(self.place(feet).into(), (self.turn * direction).into(), &ProbeScene::default().world(&self.world))
            .unwrap()
    }

    /// What a default probe finds towards +z, which an always-on near tier must find too.
    pub fn look(&self, feet: impl Into<Vec3>) -> Traversal {
        let feet = feet.into();
        let [tiered, dense] = probes(ProbeOptions::default()).map(|mut probe| self.run(&mut probe, feet, Vec3::Z));
        assert_eq!(findings(tiered), findings(dense));
        tiered
    }

    /// As [`run`](Self::run), with the casts answered by another engine. Also gives the number of rounds.
    pub fn run_in_parry(&self, probe: &mut Probe, feet: Vec3, direction: Vec3) -> (Traversal, usize) {
        probe.begin(self.place(feet).into(), (self.turn * direction).into()).unwrap();
        let mut rounds = 0;
        while !probe.casts().is_empty() {
            let hits: Vec<_> = probe.casts().iter().map(|cast| self.cast_in_parry(cast)).collect();
            probe.answer(&hits).unwrap();
            rounds += 1;
        }
        (probe.result().unwrap(), rounds)
    }

    pub fn cast_in_parry(&self, cast: &ProbeCast) -> ProbeHit {
        let (origin, way, radius) = (wide(cast.origin), wide(cast.direction), f64::from(cast.radius));
        let hits = self.shapes.iter().filter_map(|(pose, shape)| {
            if shape.distance_to_point(pose, origin, true) <= radius {
                return (cast.skip_inside == 0).then_some((0.0, origin, -way));
            }
            if radius == 0.0 {
                let hit =
                    shape.cast_ray_and_get_normal(pose, &Ray::new(origin, way), cast.max_distance.into(), true)?;
                return Some((hit.time_of_impact, origin + way * hit.time_of_impact, hit.normal));
            }
            // The distance to a convex shape is convex in time, so Newton's method never passes the first touch.
            let mut time = 0.0;
            while time <= f64::from(cast.max_distance) {
                let centre = origin + way * time;
                let point = shape.project_point(pose, centre, true).point;
                let (gap, normal) = (centre.distance(point) - radius, (centre - point).normalize());
                if gap < 1e-9 {
                    return Some((time, point, normal));
                }
                time += gap / (-normal.dot(way)).max(1e-30);
            }
            None
        });
        let narrow = |vector: Vector| vector.to_array().map(|part| part as f32);
        let first = hits.min_by(|a, b| a.0.total_cmp(&b.0));
        first.map_or(ProbeHit::default(), |(time, point, normal)| {
            ProbeHit::new(time as f32, narrow(point), narrow(normal))
        })
    }
}

/// A tiered probe, and an always-on near tier.
pub fn probes(options: ProbeOptions) -> [Probe; 2] {
    [false, true].map(|always_near| Probe::new(options.always_near(always_near)).unwrap())
}

/// All of a result but what it says of the tiers.
pub fn findings(mut result: Traversal) -> Traversal {
    (result.tier, result.casts, result.warning) = (ProbeTier::FAR, 0, 0.0);
    result
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!(actual == expected || (actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}
