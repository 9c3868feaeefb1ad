//! A surface as a solid, and its contact with a convex shape. Every normal here leads from the surface to the shape.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{PosedSurface, View, search::STOP};
use crate::shape::{
    AnyShape, Convex, PreciseContact, Triangle,
    convex::closest_on_triangle,
    solid::{ENOUGH, PartVisitor, Placement, Skin, Solid},
};

impl PosedSurface<'_> {
    /// With a unit vector `up`, the normal is across that.
    #[inline]
    pub fn touch(&self, shape: &Convex, up: Option<DVec3>) -> PreciseContact {
        let (view, shape) = self.seen_by(shape);
        let view = View { up: up.map(|up| self.axes.transpose_mul_vec3(up)), ..view };
        let touch = Placement::new(&view, &AnyShape::Convex(shape), Skin::at(view.origin)).contact();
        let touch = touch.expect("a surface has a triangle");
        // The rectangle that stands for the inside reaches beyond it.
        let inside = view.fill_touch(&shape, 0.0);
        view.touch_in_world(
            &shape,
            PreciseContact { point: inside.map_or(touch.point, |inside| inside.point), ..touch },
        )
    }

    /// As [`Solid::parts`], in the world.
    pub fn parts<'a>(&self, shape: &Convex, up: Option<DVec3>, within: f64, visit: &mut PartVisitor<'_, 'a>) {
        let (view, shape) = self.seen_by(shape);
        let view = View { up: up.map(|up| self.axes.transpose_mul_vec3(up)), ..view };
        view.parts(&shape, within, &mut |part, _| visit(&view.in_world(part), up));
    }

    /// As [`Solid::way_from_inside`], in the world.
    pub fn way_from_inside(&self, shape: &Convex, up: Option<DVec3>) -> Option<PreciseContact> {
        let (view, shape) = self.surface.is_filled().then(|| self.seen_by(shape))?;
        let view = View { up: up.map(|up| self.axes.transpose_mul_vec3(up)), ..view };
        view.way_from_inside(&shape).map(|touch| view.touch_in_world(&shape, touch))
    }

    /// The rectangle that stands for the inside, if that is what a shape within a gap meets of the polygons.
    pub fn sheet_under(&self, shape: &Convex, within: f64) -> Option<Convex<'static>> {
        let (view, shape) = self.seen_by(shape);
        view.sheet_under(&shape, within).map(|sheet| view.in_world(&sheet))
    }

    /// Visits each triangle, or each edge that is not hidden, in the world.
    pub fn each_piece(&self, mut visit: impl FnMut(&Convex<'static>)) {
        self.pieces_while(|piece| {
            visit(piece);
            true
        });
    }

    /// The middles of its first two pieces.
    pub fn some_points(&self) -> ArrayVec<DVec3, 2> {
        let mut points = ArrayVec::new();
        self.pieces_while(|piece| {
            points.push(piece.centre);
            !points.is_full()
        });
        points
    }

    /// A point of a polygon that is a little way in from one of its edges.
    pub fn inner_point(&self) -> Option<DVec3> {
        let (view, mut found) = (self.surface.is_filled().then(|| self.view(self.position))?, None);
        view.outline().nearest(&Convex::point(DVec3::ZERO), f64::INFINITY, &mut |&Triangle([a, b, _])| {
            let sides = [0.1, -0.1].map(|share| a.midpoint(b) + DVec3::Z.cross(b - a) * share);
            found = sides.into_iter().find(|&point| view.fills(point));
            if found.is_some() { STOP } else { f64::INFINITY }
        });
        Some(view.in_world(&Convex::point(found?)).centre)
    }

    /// How far it reaches from the origin along a unit direction.
    pub fn reach(&self, direction: DVec3) -> f64 {
        let mut reach = f64::MIN;
        self.each_piece(|piece| reach = reach.max(piece.centre.dot(direction) + piece.reach(direction)));
        reach
    }

    fn pieces_while(&self, mut visit: impl FnMut(&Convex<'static>) -> bool) {
        let view = self.view(self.position).outline();
        view.nearest(&Convex::point(DVec3::ZERO), f64::INFINITY, &mut |triangle| {
            if visit(&view.in_world(&triangle.into())) { f64::INFINITY } else { STOP }
        });
    }

    /// How far rounding can have moved the triangles near a point of the world, relative to the surface's position.
    #[inline]
    pub fn skin(&self, point: DVec3) -> Skin {
        Skin::at(self.view(point).origin).turned(self.axes)
    }

    /// Visits at least the triangles that reach into the AABB about the origin with these half extents, in the world.
    #[inline]
    pub fn each_triangle(&self, half: DVec3, mut visit: impl FnMut(&Triangle)) {
        self.view(DVec3::ZERO).overlapping(self.axes.abs().transpose_mul_vec3(half), &mut |&Triangle([a, b, c])| {
            visit(&Triangle([self.axes * a, self.axes * b, self.axes * c]));
        });
    }
}

impl<'a> Solid<'a> for View<'_> {
    #[inline]
    fn parts(&self, shape: &Convex, mut within: f64, visit: &mut PartVisitor<'_, 'a>) {
        let between_cores = |gap: f64| if gap == ENOUGH { STOP } else { (gap + shape.radius).max(0.0) };
        if let Some(sheet) = self.sheet_under(shape, between_cores(within) - shape.radius) {
            within = visit(&sheet, self.up);
        }
        self.outline()
            .nearest(shape, between_cores(within), &mut |triangle| between_cores(visit(&triangle.into(), self.up)));
    }

    fn up(&self) -> Option<DVec3> {
        self.up
    }

    fn way_from_inside(&self, shape: &Convex) -> Option<PreciseContact> {
        if !self.is_seen_face_on() || !self.fills(shape.centre) {
            return None;
        }
        let from = shape.centre.with_z(-self.origin.z);
        let mut best = PreciseContact { point: from, normal: DVec3::Y, depth: f64::INFINITY };
        self.outline().nearest(&Convex::point(from), f64::INFINITY, &mut |triangle| {
            let way = closest_on_triangle(triangle.0.map(|corner| corner - from)).0;
            let normal = way.normalize_or(DVec3::Y);
            let depth = way.length() + shape.reach(-normal);
            if depth < best.depth {
                best = PreciseContact { normal, depth, ..best };
            }
            best.depth - shape.radius
        });
        Some(best)
    }
}
