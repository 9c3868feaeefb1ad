//! Random sets of spheres in awkward layouts, and their pairs by brute force.

use fastrand::Rng;
use hitpair::{Bodies, BodyFlags, Pair};

#[derive(Clone, Debug, Default)]
pub struct Crowd {
    pub positions: Vec<[f32; 3]>,
    pub radii: Vec<f32>,
    /// These are all empty, or all full.
    pub layers: Vec<u32>,
    pub masks: Vec<u32>,
    pub flags: Vec<BodyFlags>,
    pub owners: Vec<u64>,
}

#[derive(Clone, Copy, Debug)]
pub enum Layout {
    Cube,
    Slab,
    Plane,
    Line,
    Diagonal,
    Clusters,
    /// On a lattice whose neighbours exactly touch at radius 0.5.
    Lattice,
    /// Each body within a few units in the last place of touching the one before.
    NearTangent,
    /// Many bodies share each point.
    Coincident,
    Outliers,
}

#[derive(Clone, Copy, Debug)]
pub enum Sizes {
    Equal,
    Similar,
    Zero,
    SomeZero,
    Classes,
    LogUniform,
    FewGiants,
    HugeRatios,
}

impl Layout {
    pub const ALL: [Self; 10] = {
        use Layout::*;
        [Cube, Slab, Plane, Line, Diagonal, Clusters, Lattice, NearTangent, Coincident, Outliers]
    };
}

impl Sizes {
    pub const ALL: [Self; 8] = {
        use Sizes::*;
        [Equal, Similar, Zero, SomeZero, Classes, LogUniform, FewGiants, HugeRatios]
    };

    fn draw(self, rng: &mut Rng) -> f32 {
        match self {
            Self::Equal => 0.5,
            Self::Similar => 0.3 + 0.3 * rng.f32(),
            Self::Zero => [0.0, -0.0][rng.usize(..2)],
            Self::SomeZero => [0.0, 0.0, 0.5][rng.usize(..3)],
            Self::Classes => [0.1, 0.1, 0.1, 0.1, 0.5, 0.5, 2.0][rng.usize(..7)],
            Self::LogUniform => 0.03 * 100f32.powf(rng.f32()),
            Self::FewGiants if rng.u32(..200) == 0 => 3.0 * 1000f32.powf(rng.f32()),
            Self::FewGiants => 0.5,
            Self::HugeRatios if rng.u32(..300) == 0 => 10f32.powi(rng.i32(1..=17)),
            Self::HugeRatios => 10f32.powi(rng.i32(-30..=0)),
        }
    }
}

impl Crowd {
    pub fn new(rng: &mut Rng, count: usize, layout: Layout, sizes: Sizes) -> Self {
        let radii: Vec<_> = (0..count).map(|_| sizes.draw(rng)).collect();
        let room = count as f32 * [0.1, 0.4, 1.0, 1.0, 8.0][rng.usize(..5)];
        let (cube, square, turn) = (room.cbrt(), room.sqrt(), rng.usize(..3));
        let mut positions: Vec<[f32; 3]> = Vec::new();
        for index in 0..count {
            let [u, v, w] = [rng.f32(), rng.f32(), rng.f32()];
            let position = match layout {
                Layout::Slab => [u * square, v * 2.5, w * square * 0.5],
                Layout::Plane => [u * square, 7.0, w * square],
                Layout::Line => [u * room, -1.0, 2.0],
                Layout::Diagonal => [u * room, u * room, -u * room],
                Layout::Clusters => {
                    let mut camp = Rng::with_seed(rng.u64(..6));
                    [u, v, w].map(|at| at * cube * 0.55 + camp.f32() * 3000.0)
                }
                Layout::Lattice => [u, v, w].map(|at| (at * cube).floor()),
                Layout::NearTangent if index % 2 == 1 => {
                    let way = if rng.bool() { [1.0, 0.0, 0.0] } else { [u - 0.5, v - 0.5, w - 0.5] };
                    let length = way.iter().map(|part| part * part).sum::<f32>().sqrt();
                    let reach = (radii[index - 1] + radii[index]) * (1.0 + rng.i32(-3..=3) as f32 * f32::EPSILON);
                    positions.push([0, 1, 2].map(|axis| positions[index - 1][axis] + way[axis] / length * reach));
                    continue;
                }
                Layout::Coincident if index > 0 && rng.u32(..10) > 0 => {
                    positions.push(positions[rng.usize(..index)]);
                    continue;
                }
                Layout::Outliers if rng.u32(..50) == 0 => [u, v, w].map(|at| (at - 0.5) * 10f32.powi(rng.i32(2..=18))),
                _ => [u, v, w].map(|at| at * cube),
            };
            positions.push([0, 1, 2].map(|axis| position[(axis + turn) % 3]));
        }
        Self { positions, radii, ..Self::default() }
    }

    pub fn moved(mut self, scale: f32, offset: [f32; 3]) -> Self {
        for position in &mut self.positions {
            *position = [0, 1, 2].map(|axis| position[axis] * scale + offset[axis]);
        }
        self.radii.iter_mut().for_each(|radius| *radius *= scale);
        self
    }

    /// Gives each body one of `kinds` random filters.
    pub fn filtered(mut self, rng: &mut Rng, kinds: u64) -> Self {
        let seed = rng.u64(..u64::MAX / 2);
        for _ in 0..self.positions.len() {
            let mut kind = Rng::with_seed(seed + rng.u64(..kinds));
            self.layers.push([1 << kind.u32(..3), kind.u32(..8), 1 << kind.u32(..32)][kind.usize(..3)]);
            self.masks.push([u32::MAX, kind.u32(..8), kind.u32(..)][kind.usize(..3)]);
            self.flags.push(BodyFlags::from_bits(kind.u32(..8) & kind.u32(..8)).unwrap());
            self.owners.push(rng.u64(..8).saturating_sub(4) << 40);
        }
        self
    }

    pub fn bodies(&self) -> Bodies<'_> {
        let bodies = Bodies::spheres(&self.positions, &self.radii);
        if self.layers.is_empty() {
            return bodies;
        }
        bodies.layers(&self.layers).masks(&self.masks).flags(&self.flags).owners(&self.owners)
    }

    pub fn is_valid(&self, index: usize) -> bool {
        self.positions[index].iter().all(|at| at.abs() <= 1e18) && (0.0..=1e18).contains(&self.radii[index])
    }

    fn filter(&self, index: usize) -> (u32, u32, BodyFlags, u64) {
        match self.layers.is_empty() {
            true => (1, u32::MAX, BodyFlags::empty(), 0),
            false => (self.layers[index], self.masks[index], self.flags[index], self.owners[index]),
        }
    }

    /// The sorted pairs within the crowd, or between it and `others`.
    pub fn brute_force(&self, others: Option<&Self>) -> Vec<Pair> {
        let second = others.unwrap_or(self);
        let mut pairs = Vec::new();
        for a in 0..self.positions.len() {
            for b in if others.is_some() { 0 } else { a + 1 }..second.positions.len() {
                if spheres_touch(self.positions[a], self.radii[a], second.positions[b], second.radii[b])
                    && self.is_valid(a)
                    && second.is_valid(b)
                    && filters_meet(self.filter(a), second.filter(b))
                {
                    pairs.push(Pair { a: a as u32, b: b as u32 });
                }
            }
        }
        pairs
    }
}

pub fn spheres_touch(a: [f32; 3], radius_a: f32, b: [f32; 3], radius_b: f32) -> bool {
    let (dx, dy, dz) = (a[0] - b[0], a[1] - b[1], a[2] - b[2]);
    (dx * dx + dy * dy) + dz * dz <= (radius_a + radius_b) * (radius_a + radius_b)
}

/// Each is layers, mask, flags and owner.
pub fn filters_meet(a: (u32, u32, BodyFlags, u64), b: (u32, u32, BodyFlags, u64)) -> bool {
    a.0 & b.1 != 0
        && b.0 & a.1 != 0
        && !(a.2 & b.2).intersects(BodyFlags::STATIC | BodyFlags::PASSIVE)
        && (a.3 == 0 || a.3 != b.3)
}
