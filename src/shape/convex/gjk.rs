//! The Gilbert-Johnson-Keerthi (GJK) algorithm: two cores are as far apart as their Minkowski difference is from the
//! origin, and a simplex of support points closes in on that.

use glam::DVec3;

use super::{Difference, simplex::Simplex};
use crate::shape::closest::Closest;

/// Cores have corners, so the search ends by itself. This guards against rounding, and hulls that are nearly round.
pub const MOST_STEPS: usize = 96;

/// The closest points. It stops early at a gap of at most `near`, or once the shortest is known to be above `far`.
pub fn closest(difference: &Difference, near: f64, far: f64) -> Closest {
    let (mut simplex, noise) = (Simplex::new(difference.centre()), difference.noise());
    let mut gap = difference.centre().gap;
    for _ in 0..MOST_STEPS {
        let length = gap.length();
        if length <= near.max(noise) {
            break;
        }
        let vertex = difference.support(-gap);
        let at_least = vertex.gap.dot(gap) / length;
        if at_least > far || length - at_least <= noise {
            break;
        }
        let before = simplex;
        let shorter = simplex.add(vertex, DVec3::ZERO);
        if shorter.length_squared() >= gap.length_squared() {
            simplex = before;
            break;
        }
        gap = shorter;
    }
    Closest { on_first: simplex.on_first(), gap }
}
