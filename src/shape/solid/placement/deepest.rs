//! Finding the part of a solid that a body is deepest in, or nearest to.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{Meeting, Placement};
use crate::shape::{
    AnyShape, Convex, PreciseContact, Wall,
    solid::{ENOUGH, Obstacles, way_out::MOST_WALLS},
};

impl<'a> Placement<'_, 'a> {
    /// What the body is deepest in, or else nearest to.
    #[inline]
    pub(super) fn first(&self, within: f64) -> Option<Meeting<'a>> {
        let deepest = self.deepest::<false>(DVec3::ZERO, within, &[]);
        if deepest.as_ref().is_some_and(|it| self.cores_touch(it)) {
            deepest
        } else {
            self.enclosed(DVec3::ZERO).or(deepest)
        }
    }

    /// Visits each piece of the body, after a move, with each part that may be within a gap of it.
    #[inline]
    fn each_pair(
        &self,
        by: DVec3,
        mut within: f64,
        mut visit: impl FnMut(&Convex<'a>, &Convex<'a>, Option<DVec3>) -> f64,
    ) {
        let enclosure = self.enclosure.moved(by);
        let AnyShape::Surface(surface) = self.body.moved(by) else {
            return self.solid.parts(&enclosure, within, &mut |part, up| visit(part, &enclosure, up));
        };
        surface.each_piece(|piece| {
            self.solid.parts(piece, within, &mut |part, up| {
                within = visit(part, piece, up);
                within
            });
        });
        // Out of their plane, a part may also meet the inside of a polygon. The inside of another is no such part.
        if surface.surface.is_filled() && self.solid.up().is_none() {
            self.solid.parts(&enclosure, within, &mut |part, up| {
                if let Some(sheet) = surface.sheet_under(part, within).filter(|_| !part.is_box()) {
                    within = visit(part, &sheet, up);
                }
                within
            });
        }
    }

    /// The part that the body is deepest in after a move, or else nearest to, of those that are within a gap and not
    /// behind a wall that it has passed. With `CORES`, only the cores count.
    #[inline]
    pub(super) fn deepest<const CORES: bool>(&self, by: DVec3, within: f64, passed: &[Wall]) -> Option<Meeting<'a>> {
        let (mut best, size) = (None::<Meeting>, self.enclosure.size());
        let gap = |depth: f64| if CORES { self.core_radius - self.enclosure.radius } else { -depth };
        // A convex body is the only piece, and how low a hull reaches along a normal is dear to find for each part.
        let low = |piece: &Convex, normal: DVec3| piece.centre.dot(normal) - piece.reach(-normal);
        let (body, is_convex) = (self.enclosure.moved(by), matches!(self.body, AnyShape::Convex(_)));
        let lows: ArrayVec<_, MOST_WALLS> = passed.iter().map(|wall| low(&body, wall.normal)).collect();
        let mut low_of_best = 0.0;
        self.each_pair(by, gap(-within), |part, piece, up| {
            let radii = if CORES { part.radius + piece.radius - self.core_radius } else { 0.0 };
            let depth_along = |normal, known: f64| {
                let low = if is_convex { known } else { low(piece, normal) };
                (part.centre + by).dot(normal) + part.reach(normal) - low - radii
            };
            let is_behind = |(wall, &low): (&Wall, &f64)| {
                depth_along(wall.normal, low) <= wall.depth + self.skin.between(part, size, wall.normal)
            };
            // No part is deeper than it is along any one direction, which spares most of a floor the exact test.
            let is_beaten =
                |best: &Meeting| depth_along(best.wall.normal, low_of_best) <= best.wall.depth + 1e-12 * size;
            if !best.as_ref().is_some_and(is_beaten) && !passed.iter().zip(&lows).any(is_behind) {
                let (part, piece) =
                    if CORES { (part.with_radius(0.0), piece.with_radius(self.core_radius)) } else { (*part, *piece) };
                let least =
                    best.as_ref().map_or(-within - 1e-11 * (part.size() + size), |best| best.wall.after(by).depth);
                // A part that is seen from above may stick out of its own wall, and must not give it twice.
                let is_new = |wall: &Wall| {
                    !passed
                        .iter()
                        .any(|known| known.normal == wall.normal && known.after(by).depth >= wall.depth - 1e-9 * size)
                };
                if let Some(wall) = self.wall_deeper_than(least, [&part, &piece], up, passed).filter(is_new) {
                    low_of_best = low(&body, wall.normal);
                    best =
                        Some(Meeting { part, piece: piece.moved(-by), up, wall: wall.after(-by), is_enclosed: false });
                }
            }
            gap(best.as_ref().map_or(-within, |best| best.wall.after(by).depth))
        });
        best
    }

    /// A part's wall, if that is at least so deep. For shapes with corners, a triangle's plane spares many an exact
    /// test.
    #[inline]
    fn wall_deeper_than(
        &self,
        least: f64,
        shapes @ [part, piece]: [&Convex; 2],
        up: Option<DVec3>,
        passed: &[Wall],
    ) -> Option<Wall> {
        let face =
            (part.is_triangle() && up.is_none() && !piece.is_round()).then(|| part.face(piece.centre - part.centre));
        let wall = match face.flatten().map(|face| part.wall_along(piece, face)) {
            Some(face) if face.depth < least => return None,
            // This is more of a floor or a wall that the body is at already, and is well clear of.
            Some(face)
                if face.depth < -0.01 * piece.size()
                    && passed.iter().any(|wall| wall.normal.dot(face.normal) > 0.9) =>
            {
                face
            }
            Some(_) | None => self.snapped(part.wall(piece, up), shapes, up),
        };
        (wall.depth >= least).then_some(wall)
    }

    /// The wall of a part's face in place of a like one that is less deep only by rounding. A corner that is at a seam
    /// would otherwise get a normal that leans, and be stopped by that as it slides.
    #[inline]
    fn snapped(&self, wall: Wall, [part, piece]: [&Convex; 2], up: Option<DVec3>) -> Wall {
        if self.enclosure.radius > 0.0 {
            return wall;
        }
        let face = part.face_like(wall.normal).filter(|face| up.is_none_or(|up| face.dot(up).abs() < 1e-9));
        let face = face.filter(|face| face.dot(wall.normal) > 0.95).map(|face| part.wall_along(piece, face));
        face.filter(|face| face.depth <= wall.depth + self.rounding(face.normal)).unwrap_or(wall)
    }

    /// For a body that touches no part after a move: whether it is inside a polygon, or is a polygon around a part.
    pub(super) fn enclosed(&self, by: DVec3) -> Option<Meeting<'a>> {
        let meeting = |PreciseContact { point, normal, depth }, piece: Convex<'a>| Meeting {
            part: Convex::point(point),
            piece,
            up: self.solid.up(),
            wall: Wall { normal, depth }.after(-by),
            is_enclosed: true,
        };
        let surface = match self.body.moved(by) {
            AnyShape::Convex(convex) => return Some(meeting(self.solid.way_from_inside(&convex)?, self.enclosure)),
            AnyShape::Surface(surface) => surface,
        };
        let (mut found, enclosure) = (None, self.enclosure.moved(by));
        // If it touches no outline, it is wholly inside or wholly outside. But its edges may be on the outline, as in a
        // corner, and then a point within it decides.
        let is_deep = |touch: &PreciseContact| touch.depth - enclosure.radius > 4.0 * self.rounding(touch.normal);
        let from_inside = |point| self.solid.way_from_inside(&Convex::point(point).with_radius(enclosure.radius));
        let decide = |touch| if is_deep(&touch) { Some(touch) } else { from_inside(surface.inner_point()?) };
        if let Some(of_piece) =
            surface.some_points().into_iter().filter_map(from_inside).filter_map(decide).find(is_deep)
        {
            let of_whole = |touch: PreciseContact| PreciseContact {
                depth: touch.depth + enclosure.centre.dot(touch.normal) - enclosure.reach(-touch.normal)
                    + surface.reach(-touch.normal),
                point: of_piece.point,
                ..touch
            };
            found = Some(meeting(self.solid.way_from_inside(&enclosure).map_or(of_piece, of_whole), self.enclosure));
        }
        if found.is_none() && surface.surface.is_filled() {
            self.solid.parts(&enclosure, 0.0, &mut |part, up| {
                let is_deep = |touch: &PreciseContact| {
                    touch.depth - part.reach(-touch.normal) > 4.0 * self.rounding(touch.normal)
                };
                found = surface
                    .way_from_inside(part, up)
                    .filter(is_deep)
                    .map(|touch| meeting(touch.reversed(), self.enclosure));
                if found.is_some() { ENOUGH } else { 0.0 }
            });
        }
        found
    }
}
