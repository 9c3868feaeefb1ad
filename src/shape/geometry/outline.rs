//! The stretches of a polygon's edges that really bound it, without those that have its inside on both sides.
//!
//! A probe runs just beside each edge, once on either side, and keeps count of the winding number as it crosses other
//! edges. It goes on from one edge to the next, so every count is a short, local search. Unlike a Boolean union, this
//! closes the cracks that rounding leaves between tiles, and never builds the intersections of a tangled outline.

use glam::{DVec2, Vec2};

use super::{FillRule, Surface};
use crate::{
    base::{Result, buffer},
    bvh::Aabb,
};

/// The probe's distance from an edge, as a share of its coordinates. A narrower gap between two polygons is closed.
const BESIDE: f64 = 5.3e-7;
/// Outlines that cross each other so often that each edge meets more than this many others are left as they are.
const MOST_TESTS_PER_EDGE: usize = 400;

pub type Edge = [Vec2; 2];

/// A place along an edge as a share of it, the side, and how the winding number on that side changes there.
type Crossing = (f64, usize, i32);

/// `all` is the surface of the same edges. `None` if none is hidden, or there are too many crossings to tell.
pub fn exposed_edges(
    all: &Surface,
    fill: FillRule,
    edges: impl ExactSizeIterator<Item = Edge>,
) -> Result<Option<Vec<Edge>>> {
    let at = all.bounds.min.truncate().as_dvec2() - 1.0 - all.bounds.min.truncate().abs().as_dvec2();
    let mut probe = Probe { all, at, winding: 0, tests_left: MOST_TESTS_PER_EDGE * edges.len(), crossings: Vec::new() };
    let (mut exposed, mut hides_any) = (Vec::new(), false);
    for edge in edges {
        let [start, end] = edge.map(|point| point.as_dvec2());
        let beside = BESIDE * start.abs().max(end.abs()).max_element() + 1e-40;
        // The probe keeps away from the ends, where other edges meet this one.
        let trim = (2.37 * beside / start.distance(end)).min(0.5);
        let mut windings = probe.follow([start.lerp(end, trim), end.lerp(start, trim)], end - start, beside)?;
        if probe.tests_left == 0 {
            return Ok(None);
        }
        let (mut from, mut open) = (0.0, None);
        for &(share, side, change) in probe.crossings.iter().chain(&[(1.0, 0, 0)]) {
            // A shorter stretch is only where the probe passes a corner or a crack.
            if share - from >= trim || (from == 0.0 && share == 1.0) {
                let is_hidden = windings.iter().all(|&winding| fill.encloses(winding));
                hides_any |= is_hidden;
                match open {
                    Some(begin) if is_hidden => buffer::push(&mut exposed, stretch([start, end], begin, from))?,
                    Some(_) | None => {}
                }
                (from, open) = (share, if is_hidden { None } else { open.or(Some(from)) });
            }
            windings[side] += change;
        }
        open.map_or(Ok(()), |begin| buffer::push(&mut exposed, stretch([start, end], begin, 1.0)))?;
    }
    Ok((hides_any && !exposed.is_empty()).then_some(exposed))
}

fn stretch([start, end]: [DVec2; 2], from: f64, to: f64) -> Edge {
    [from, to].map(|share| (start * (1.0 - share) + end * share).as_vec2())
}

struct Probe<'a> {
    all: &'a Surface,
    /// Where it is, and the winding number there.
    at: DVec2,
    winding: i32,
    tests_left: usize,
    /// Those of the last edge that it followed, in order.
    crossings: Vec<Crossing>,
}

impl Probe<'_> {
    /// Runs along both sides of a line, and returns their winding numbers at its start.
    fn follow(&mut self, line: [DVec2; 2], direction: DVec2, beside: f64) -> Result<[i32; 2]> {
        let aside = direction.normalize_or(DVec2::X).perp() * beside;
        let sides = [aside, -aside].map(|aside| line.map(|point| point + aside));
        let [[left, left_end], [right, right_end]] = sides;
        if self.at.distance(left) > 100.0 * beside {
            // The AABB of a straight way there could hold most of the edges.
            self.go_to(DVec2::new(left.x, self.at.y));
            self.go_to(left);
        }
        let (from, mut crossings, mut result) = (self.at, std::mem::take(&mut self.crossings), Ok(()));
        let (mut to_left, mut to_right, mut along_left) = (0, 0, 0);
        crossings.clear();
        self.each_edge(&[from, left, left_end, right, right_end], |edge| {
            to_left += cross([from, left], edge).map_or(0, |(_, change)| change);
            to_right += cross([left, right], edge).map_or(0, |(_, change)| change);
            for (side, (share, change)) in (0..2).filter_map(|side| Some((side, cross(sides[side], edge)?))) {
                along_left += if side == 0 { change } else { 0 };
                result = std::mem::replace(&mut result, Ok(()))
                    .and_then(|()| buffer::push(&mut crossings, (share, side, change)));
            }
        });
        crossings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
        let at_start = self.winding + to_left;
        (self.at, self.winding, self.crossings) = (left_end, at_start + along_left, crossings);
        result.map(|()| [at_start, at_start + to_right])
    }

    fn go_to(&mut self, point: DVec2) {
        let (way, mut winding) = ([self.at, point], self.winding);
        self.each_edge(&way, |edge| winding += cross(way, edge).map_or(0, |(_, change)| change));
        (self.at, self.winding) = (point, winding);
    }

    /// Visits the edges that may reach into the AABB of some points.
    fn each_edge(&mut self, points: &[DVec2], mut visit: impl FnMut([DVec2; 2])) {
        let around = |point: &DVec2| Aabb::new(point.as_vec2().extend(0.0), glam::Vec3::ZERO);
        let mut tests = 0;
        self.all.each_triangle_in(&points.iter().map(around).fold(Aabb::EMPTY, Aabb::union), |[start, end, _]| {
            visit([start, end].map(|[x, y, _]| DVec2::new(x.into(), y.into())));
            tests += 1;
        });
        self.tests_left = self.tests_left.saturating_sub(tests);
    }
}

/// Where a way crosses an edge, as a share of the way, and how the winding number changes. A point that is exactly on a
/// line counts as being to its right, so a way through a corner crosses just one of its two edges.
fn cross([from, to]: [DVec2; 2], [start, end]: [DVec2; 2]) -> Option<(f64, i32)> {
    let [before, after] = [from, to].map(|point| (end - start).perp_dot(point - start));
    let is_left = |point: DVec2| (to - from).perp_dot(point - from) > 0.0;
    ((before > 0.0) != (after > 0.0) && is_left(start) != is_left(end))
        .then(|| (before / (before - after), if after > 0.0 { 1 } else { -1 }))
}
