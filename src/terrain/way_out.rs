//! The shortest move that takes a box, or a capsule's segment, out of the ground.
//!
//! A move clears a triangle if it gets past the plane of any one of their separating axes. So the search takes a triangle
//! that is still in the way, tries each of its planes together with those that it has chosen already, and drops whatever
//! cannot beat the best move so far. A way out over an inner edge only runs into the next triangle, and so never wins.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::contact::{Obstacle, Site};

/// A body that is deep in rough ground has too many ways to try. It gets the best after this many.
const MOST_TRIES: u32 = 48;
const MOST_PLANES: usize = 8;

/// The moves that go at least `distance` along a unit normal.
#[derive(Clone, Copy)]
struct Plane {
    normal: DVec3,
    distance: f64,
}

pub struct WayOut {
    pub normal: DVec3,
    pub length: f64,
    /// A triangle that the core still touches afterwards.
    pub last: Obstacle,
}

struct Search<'a> {
    site: &'a Site<'a>,
    planes: ArrayVec<Plane, MOST_PLANES>,
    best: Option<WayOut>,
    longest: f64,
    /// Each plane is passed by this much, so that its triangle no longer counts as touched.
    margin: f64,
    tries: u32,
}

impl Site<'_> {
    /// For a core that has `first` in its way. `None` if no move that is shorter than `longest` was found.
    pub(super) fn way_out(&self, first: Obstacle, longest: f64) -> Option<WayOut> {
        let margin = 1e-9 * (self.body.half.element_sum() + first.triangle.magnitude());
        let longest = longest * (1.0 + 1e-6) + 8.0 * margin;
        let mut search = Search { site: self, planes: ArrayVec::new(), best: None, longest, margin, tries: 0 };
        search.clear(&first);
        search.best
    }
}

impl Search<'_> {
    fn clear(&mut self, obstacle: &Obstacle) {
        let (core, mut options) = (&self.site.body, ArrayVec::<_, 38>::new());
        obstacle.triangle.all_axes(core, |axis| {
            for normal in axis.try_normalize().into_iter().flat_map(|axis| [axis, -axis]) {
                let farthest = obstacle.triangle.0.iter().fold(f64::MIN, |most, corner| most.max(corner.dot(normal)));
                let plane = Plane { normal, distance: farthest + core.reach(normal) + self.margin };
                if plane.distance < self.longest && (normal.y >= -1e-12 || self.site.is_beside_ground()) {
                    options.extend(self.shortest_move(plane).map(|way| (way, plane)));
                }
            }
            true
        });
        // The way out over the face comes first. It is most often the best, and bounds the search for the others.
        let mut face = options.first().is_some_and(|(way, _)| way.length() < self.longest).then_some(0);
        while let Some(next) = face.take().or_else(|| self.shortest_of(&options)) {
            let (way, plane) = options.remove(next);
            if self.tries == MOST_TRIES {
                return;
            }
            self.tries += 1;
            match self.site.obstacle_after(way) {
                None if self.site.may_go(way) => {
                    let (length, normal) = (way.length(), way.normalize_or(plane.normal));
                    self.best = Some(WayOut { normal, length: length - self.margin, last: *obstacle });
                    self.longest = length - 16.0 * self.margin;
                }
                Some(other) if !self.planes.is_full() => {
                    self.planes.push(plane);
                    self.clear(&other);
                    self.planes.pop();
                }
                _ => {}
            }
        }
    }

    /// Of moves that tie, the first stands, which keeps a flat ground's normal from tilting at its inner edges.
    fn shortest_of(&self, options: &[(DVec3, Plane)]) -> Option<usize> {
        let (mut shortest, mut length) = (None, self.longest);
        for (place, own) in options.iter().map(|(way, _)| way.length()).enumerate() {
            if own < length {
                (shortest, length) = (Some(place), own - self.margin);
            }
        }
        shortest
    }

    /// The shortest move onto a new plane that is also past the chosen ones. It lies on two of those at most.
    fn shortest_move(&self, new: Plane) -> Option<DVec3> {
        let is_past = |way: &DVec3| self.planes.iter().all(|it| way.dot(it.normal) >= it.distance - 0.5 * self.margin);
        if is_past(&(new.normal * new.distance)) {
            return Some(new.normal * new.distance);
        }
        let moves = self.planes.iter().enumerate().flat_map(|(place, &second)| {
            let across = Plane { normal: new.normal.cross(second.normal).normalize_or_zero(), distance: 0.0 };
            self.planes[..place].iter().copied().chain([across]).map(move |third| intersection([new, second, third]))
        });
        moves
            .filter(|way| way.is_finite() && is_past(way))
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }
}

fn intersection([a, b, c]: [Plane; 3]) -> DVec3 {
    let (bc, ca, ab) = (b.normal.cross(c.normal), c.normal.cross(a.normal), a.normal.cross(b.normal));
    (bc * a.distance + ca * b.distance + ab * c.distance) / a.normal.dot(bc)
}
