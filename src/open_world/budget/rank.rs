//! The order of props. It depends on nothing but each prop and the foci, so no tree's shape can change a result.

use glam::DVec3;

use super::{
    Foci,
    tree::{Bounds, Entry},
};
use crate::base::{origin::Origin, to_f64};

/// A class in the top two bits, then a distance. Lower is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u64);

impl Key {
    const PINNED: u64 = 0;
    const NEEDED: u64 = 1;
    const SPARE: u64 = 2;
    pub const FIRST: Self = Self(0);
    pub const LAST: Self = Self(u64::MAX);

    #[inline(always)]
    fn new(class: u64, distance: f64) -> Self {
        let bits = (distance + 0.0).to_bits();
        Self(class << 62 | (bits ^ ((bits as i64 >> 63) as u64 | 1 << 63)) >> 2)
    }

    /// Of a prop that nothing needs.
    pub fn spare(distance: f64) -> Self {
        Self::new(Self::SPARE, distance)
    }

    /// Pins keep their distances among themselves, for when there are too many.
    pub fn pinned(self) -> Self {
        Self(Self::PINNED << 62 | self.0 & u64::MAX >> 2)
    }

    /// Pinned, or touched by a path.
    #[inline(always)]
    pub fn is_needed(self) -> bool {
        self.0 >> 62 <= Self::NEEDED
    }
}

/// The capsule that a focus sweeps, in fixed coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Path {
    from: DVec3,
    way: DVec3,
    /// `way` over its squared length, or zero.
    per_way: DVec3,
    radius: f64,
}

impl Path {
    pub fn new(foci: &Foci, index: usize, origin: Origin) -> Self {
        let seconds = f64::from(foci.look_aheads.map_or(1.0, |column| column.get(index)));
        let way = foci.velocities.map_or(DVec3::ZERO, |column| to_f64(column.get(index)) * seconds);
        Self {
            from: origin.fixed(foci.positions.get(index)),
            way,
            per_way: if way == DVec3::ZERO { way } else { way / way.length_squared() },
            radius: foci.radii.map_or(0.0, |column| column.get(index)).into(),
        }
    }

    #[inline(always)]
    fn distance(&self, point: DVec3) -> f64 {
        let offset = point - self.from;
        (offset - self.way * offset.dot(self.per_way).clamp(0.0, 1.0)).length()
    }

    /// The props that the path touches rank by their distance from its start, so that if they do not all fit, those
    /// that are reached last go without.
    #[inline(always)]
    fn key(&self, entry: &Entry, head_start: f64) -> Key {
        let reach = self.radius + f64::from(entry.radius);
        let gap = self.distance(entry.centre) - reach;
        if gap > 0.0 {
            Key::spare(gap - head_start)
        } else {
            Key::new(Key::NEEDED, entry.centre.distance(self.from) - reach - head_start)
        }
    }

    /// A key that no prop within `bounds` ranks before, unless that is beyond `horizon`. It is the first key of all if
    /// one of them may be needed.
    #[inline(always)]
    pub fn bound(&self, bounds: &Bounds, horizon: Key) -> Option<Key> {
        let (end, half) = (self.from + self.way, 0.5 * (bounds.max - bounds.min));
        let key = |distance: f64| {
            let rounding = 1e-12 * (distance + (end.abs() + self.way.abs() + half).element_sum());
            let gap = distance - rounding - (self.radius + f64::from(bounds.radius));
            let key = if gap > 0.0 { Key::spare(gap - f64::from(bounds.priority)) } else { Key::FIRST };
            (key <= horizon).then_some(key)
        };
        // The box around the path is tight for a short one, and the ball around the bounds for a long one.
        let by_boxes =
            key((bounds.min - self.from.max(end)).max(self.from.min(end) - bounds.max).max(DVec3::ZERO).length())?;
        Some(by_boxes.max(key(self.distance(bounds.min + half) - half.length())?))
    }
}

/// The best that any of `paths` gives a prop.
#[inline(always)]
pub fn key(paths: &[Path], entry: &Entry, hysteresis: f32) -> Key {
    let head_start = f64::from(entry.priority) + f64::from(hysteresis);
    paths.iter().fold(Key::LAST, |best, path| best.min(path.key(entry, head_start)))
}
