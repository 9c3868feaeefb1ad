//! Taking a body's core out of a solid: by the search for the shortest way or, where that gives up, in a straight line.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{Meeting, Placement};
use crate::shape::{
    AnyShape, Convex, Wall,
    solid::{ENOUGH, Obstacles, WayOutSearch, way_out::WayOut},
};

/// The most parts that a body is taken through in a straight line, when it is too deep for the search.
const MOST_STRIDES: usize = 4096;

impl<'a> Placement<'_, 'a> {
    /// The way out for the body's core. `None` if that is clear already, or is wedged.
    #[inline]
    pub(super) fn way_out(&self, first: &Meeting<'a>) -> Option<WayOut<Meeting<'a>>> {
        self.cores_touch(first).then(|| self.search(self.between_cores(first)))?
    }

    fn search(&self, first: Meeting<'a>) -> Option<WayOut<Meeting<'a>>> {
        let size = self.enclosure.size();
        let margin = 1e-9 * size + 1e-11 * (first.part.size() + first.wall.depth.abs()) + 1e-300;
        // No way out of all parts is shorter than that out of the deepest. A face that is as short has the truer
        // normal.
        let face = self.likeliest_wall(&first);
        let least = if face.depth <= first.wall.depth + self.skin.along(face.normal) { face } else { first.wall };
        let past = least.deepened(margin);
        if self.obstacle_after(past.normal * past.depth, &[past]).is_none() {
            return Some(WayOut::along(least, first));
        }
        // Short moves are searched by themselves first, or the tries could all be spent on a long way round.
        let (mut longest, limit) = (2.0 * first.wall.depth + 0.15 * size, 2.0 * (first.wall.depth + size));
        let mut search = WayOutSearch::run(self, &first, longest, margin);
        while search.best.is_none() && !search.was_cut_short() && longest < limit {
            longest = limit.min(3.0 * longest);
            search = WayOutSearch::run(self, &first, longest, margin);
        }
        let mut best = search.best.take();
        if search.was_cut_short() || (best.is_none() && !self.is_in_the_open()) {
            let limit = if self.is_in_the_open() { limit } else { f64::INFINITY };
            for direction in self.likely_directions(&first, &search.faces) {
                let longest = best.as_ref().map_or(limit, |best| best.length - 16.0 * margin);
                let way = self.stride_out(first, direction, longest, margin);
                best = way.filter(|way| self.may_go(way.normal * way.length)).or(best);
            }
        }
        best
    }

    /// Both ways along the normals of some faces of the solid, of the body's own, and along the axes.
    fn likely_directions(&self, first: &Meeting, faces: &[DVec3]) -> impl Iterator<Item = DVec3> + use<> {
        let mut axes = ArrayVec::<DVec3, 20>::new();
        let mut add = |axis: DVec3| {
            let is_new = axes.iter().all(|other| other.dot(axis).abs() < 1.0 - 1e-9);
            if is_new && first.up.is_none_or(|up| axis.dot(up).abs() < 1e-6) {
                _ = axes.try_push(axis);
            }
        };
        let aside = first.up.and_then(|up| up.cross(first.wall.normal).try_normalize());
        faces.iter().copied().chain(first.part.axes()).chain(aside).chain(DVec3::AXES).for_each(&mut add);
        match self.body {
            AnyShape::Convex(body) => body.axes().into_iter().for_each(add),
            AnyShape::Surface(body) => body.each_piece(|piece| piece.axes().into_iter().for_each(&mut add)),
        }
        axes.into_iter().flat_map(|axis| [axis, -axis])
    }

    /// The way out in a straight line, if it is shorter than `longest`.
    fn stride_out(
        &self,
        mut last: Meeting<'a>,
        normal: DVec3,
        longest: f64,
        margin: f64,
    ) -> Option<WayOut<Meeting<'a>>> {
        let mut wall = Wall { normal, depth: 0.0 };
        for _ in 0..MOST_STRIDES {
            let to_outline = wall.depth + last.wall.after(normal * wall.depth).depth;
            wall.depth = if last.is_enclosed { to_outline } else { last.part.wall_along(&last.piece, normal).depth };
            if wall.depth >= longest {
                break;
            }
            match self.obstacle_after(normal * (wall.depth + margin), &[wall]) {
                Some(next) => last = next,
                None => return Some(WayOut::along(wall, last)),
            }
        }
        None
    }

    /// Whether the body's centre is outside of the solid, and not only in a crack that rounding has left.
    fn is_in_the_open(&self) -> bool {
        let centre = Convex::point(self.enclosure.centre);
        !self.meets(&centre.with_radius(self.rounding(DVec3::ONE))) && self.solid.way_from_inside(&centre).is_none()
    }

    fn meets(&self, shape: &Convex<'a>) -> bool {
        let mut found = false;
        self.solid.parts(shape, 0.0, &mut |part, _| {
            found = part.with_radius(0.0).overlaps(shape);
            if found { ENOUGH } else { 0.0 }
        });
        found
    }
}

impl<'a> Obstacles for Placement<'_, 'a> {
    type Obstacle = Meeting<'a>;

    fn obstacle_after(&self, by: DVec3, passed: &[Wall]) -> Option<Meeting<'a>> {
        self.deepest::<true>(by, 0.0, passed).or_else(|| Some(self.between_cores(&self.enclosed(by)?)))
    }

    /// The side of a triangle or of an edge that the body's centre is on or, if that is inside a polygon, the other.
    fn likeliest_wall(&self, meeting: &Meeting<'a>) -> Wall {
        let (Meeting { part, piece, up, wall, .. }, centre) = (meeting, self.enclosure.centre);
        let face = part.face(centre - part.centre).filter(|face| up.is_none_or(|up| face.dot(up).abs() < 1e-9));
        let is_inside = || up.is_some() && self.solid.way_from_inside(&Convex::point(centre)).is_some();
        face.map_or(*wall, |face| part.wall_along(piece, if is_inside() { -face } else { face }))
    }

    fn each_wall(&self, meeting: &Meeting<'a>, within: f64, visit: &mut dyn FnMut(Wall)) {
        if !meeting.is_enclosed {
            visit(meeting.wall);
            meeting.part.each_wall(&meeting.piece, meeting.up, within, |wall| visit(wall.deepened(self.core_radius)));
        }
    }

    fn rounding(&self, normal: DVec3) -> f64 {
        self.skin.along(normal) + 1e-6 * self.enclosure.size()
    }

    /// A body that is wedged between two walls must not be sent through one.
    fn may_go(&self, by: DVec3) -> bool {
        let direction = by.normalize_or_zero();
        let half_width = 0.5 * (self.enclosure.reach(direction) + self.enclosure.reach(-direction));
        by.length() <= half_width
            || !self.is_in_the_open()
            || !self.meets(&Convex::segment(self.enclosure.centre, self.enclosure.centre + by))
    }
}
