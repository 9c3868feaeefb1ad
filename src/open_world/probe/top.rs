//! The top of an obstacle, from a row of casts down onto it.

use glam::Vec3;

use super::{casts::Ledger, options::Build};

/// Its depths are from the ledge.
pub struct Top {
    ledge: Vec3,
    inward: Vec3,
    /// The number of casts down that started in free space.
    samples: usize,
    /// How far it can be stood on.
    pub length: f32,
    /// The depth of the far side, if the obstacle ends and there is a way down.
    pub across: Option<f32>,
    /// Where a step onto it ends: a radius in, or as near to that as it goes.
    pub footing: Vec3,
}

impl Top {
    /// No verdict depends on more of a top than this.
    pub fn deepest(build: &Build) -> f32 {
        build.options.vault_depth.max(2.0 * build.options.radius)
    }

    /// Reads a round that has a level cast, and then a cast down and a cast up from each of some points on its path.
    pub fn read(build: &Build, ledger: &Ledger, ledge: Vec3, inward: Vec3) -> Self {
        let (depth_of, options) = (|point: Vec3| (point - ledge).dot(inward), &build.options);
        let (stop, tolerance) = (ledger.touch(0), 0.5 * options.min_height);
        let free = stop.map_or(f32::INFINITY, |touch| depth_of(touch.centre) - 0.05 * build.feeler);
        let starts = (1..ledger.answered()).step_by(2).map(|index| ledger.start(index));
        let samples = starts.take_while(|&start| depth_of(start) < free).count();
        let mut top = Self { ledge, inward, samples, length: 0.0, across: None, footing: ledge };

        // The last point that is on the top, and the last on the obstacle, which may be down its far side.
        let (mut level, mut last) = (ledge, ledge);
        for sample in 0..samples {
            let Some(touch) = ledger.touch(1 + 2 * sample) else {
                return Self { across: Some(depth_of(last).max(0.0)), ..top };
            };
            let (way, gradient) = (touch.point - level, -touch.normal.dot(inward) / touch.normal.y.max(1e-3));
            if way.y > options.step_height {
                return top;
            }
            let falls = last != level || way.y < (gradient * way.dot(inward)).min(0.0) - tolerance;
            if build.is_walkable(touch.normal) && falls && way.y < -tolerance {
                return Self { across: Some(depth_of(last).max(0.0)), ..top };
            }
            last = touch.point;
            if build.is_walkable(touch.normal) || way.y >= -0.1 * tolerance {
                (level, top.length) = (last, top.length.max(depth_of(last)));
                if depth_of(last) <= 1.05 * options.radius && build.is_walkable(touch.normal) {
                    top.footing = last;
                }
            }
        }
        // The casts stop a feeler short of a wall that stands on the top.
        if let Some(stop) = stop.filter(|_| last == level) {
            top.length = top.length.max(depth_of(stop.point));
        }
        top
    }

    /// The highest point up to `depth`, and the least height of a ceiling over the top.
    pub fn clearance(&self, ledger: &Ledger, depth: f32) -> (f32, f32) {
        let (mut crest, mut headroom) = (self.ledge.y, f32::INFINITY);
        for down in (0..self.samples).map(|sample| 1 + 2 * sample) {
            if (ledger.start(down) - self.ledge).dot(self.inward) > depth {
                break;
            }
            let floor = ledger.touch(down).map_or(self.ledge.y, |touch| touch.point.y);
            crest = crest.max(floor);
            headroom = headroom.min(ledger.touch(down + 1).map_or(f32::INFINITY, |touch| touch.point.y - floor));
        }
        (crest, headroom)
    }
}
