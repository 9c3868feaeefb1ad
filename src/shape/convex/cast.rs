//! The first touch of a convex shape that moves in a straight line.
//!
//! It is GJK as a ray cast: each support plane that parts the shapes lets the moving one advance up to that plane.

use glam::DVec3;

use super::{Convex, Difference, Touch, gjk::MOST_STEPS, simplex::Simplex};
use crate::base::CastStart;

/// A cast that closes in on a surface at less than this sine is sliding along it. It covers directions rounded to f32.
pub const SLIDING: f64 = 1e-5;

#[derive(Clone, Copy, Debug)]
pub struct CastPath {
    /// A unit vector, or zero.
    pub direction: DVec3,
    pub limit: f64,
    pub start: CastStart,
    /// Whether any touch on the way will do, in place of the first and its normal.
    pub any_hit: bool,
    /// A gap that only the rounding of the positions to f32 can have made.
    pub skin: f64,
}

impl CastPath {
    /// For a shape that starts at `position`.
    pub fn new(position: DVec3, direction: DVec3, limit: f64, start: CastStart) -> Self {
        Self { direction, limit, start, any_hit: false, skin: 2.5e-7 * position.abs().max_element() }
    }

    /// How fast it nears a surface with this unit normal.
    pub fn closing(&self, normal: DVec3) -> f64 {
        -self.direction.dot(normal)
    }

    /// Whether a touch on the way is that of a shape which rested on the target but for rounding, and slides along it.
    pub fn slides(&self, time: f64, normal: DVec3, size: f64) -> bool {
        let closing = self.closing(normal);
        self.start == CastStart::SkipLeaving && closing <= SLIDING && time * closing <= self.skin + 2.5e-7 * size
    }
}

/// A cast's first touch.
#[derive(Clone, Copy, Debug)]
pub struct Collision {
    /// How far the shape had gone. It is 0 if it started out touching.
    pub time: f64,
    pub point: DVec3,
    /// The target's unit normal there. It is zero for a touch at the start that nobody has asked the way out of.
    pub normal: DVec3,
}

impl Convex<'_> {
    /// Moves `self` along a path, whose rule for a touch at the start it follows.
    pub fn cast(&self, path: &CastPath, target: &Self) -> Option<Collision> {
        let hit = self.first_touch(path.direction, path.limit, target)?;
        match path.start {
            _ if hit.time > 0.0 => (!path.slides(hit.time, hit.normal, self.size())).then_some(hit),
            CastStart::Hit => Some(hit),
            CastStart::SkipInside => None,
            // Depth along a line rises and then falls, so a shape that does not go further in at once never does.
            CastStart::SkipLeaving => {
                let Touch { point, normal, .. } = self.way_out(path, target);
                (path.closing(normal) > SLIDING).then_some(Collision { time: 0.0, point, normal })
            }
        }
    }

    /// The contact with a target that it touches, with the normal towards `self`. If both centres and the path are in
    /// one plane, as in a 2D game, so is the normal, although flat shapes could part sooner by leaving that plane.
    pub fn way_out(&self, path: &CastPath, target: &Self) -> Touch {
        let (touch, offset) = (target.touch(self), self.centre - target.centre);
        let is_level = offset.dot(touch.normal).abs() <= path.skin + 10.0 * self.slack(target);
        if is_level && path.closing(touch.normal).abs() <= SLIDING {
            target.touch_across(self, touch.normal)
        } else {
            touch
        }
    }

    pub fn first_touch(&self, direction: DVec3, limit: f64, target: &Self) -> Option<Collision> {
        let (difference, radii, slack) =
            (Difference::new(self, target), self.radius + target.radius, self.slack(target));
        let (mut simplex, mut gap) = (Simplex::new(difference.centre()), difference.centre().gap);
        let (mut time, mut normal) = (0.0, DVec3::ZERO);
        for _ in 0..MOST_STEPS {
            let length = gap.length();
            if length <= radii + slack {
                break;
            }
            let (axis, vertex) = (gap / length, difference.support(-gap));
            let (clearance, closing) = ((vertex.gap - direction * time).dot(axis) - radii, direction.dot(axis));
            if clearance > slack {
                if closing <= 0.0 || clearance - slack > closing * (limit - time) {
                    return None;
                }
                (time, normal) = ((time + clearance / closing).min(limit), -axis);
            }
            gap = simplex.add(vertex, direction * time);
            if clearance <= slack && gap.length() >= length {
                break;
            }
        }
        // Between cores that touch, the gap has no direction left, so the last plane's stands.
        if time > 0.0 && gap.length() > 1e3 * slack {
            normal = -gap.normalize();
        }
        let point = self.centre + direction * time + simplex.on_first() + gap + normal * target.radius;
        Some(Collision { time, point, normal })
    }
}
