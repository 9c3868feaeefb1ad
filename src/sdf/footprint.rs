//! What a body covers of the XZ plane, as a rounded rectangle.

use glam::{DVec2, Vec2Swizzles, Vec3Swizzles};

use crate::{bvh::rects::Rect, shape::PosedShape};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Footprint {
    centre: DVec2,
    /// The unit direction of its own x.
    axis: DVec2,
    half: DVec2,
    radius: f64,
}

impl Footprint {
    /// Exact but for a tilted box, which gets the rectangle around its outline that lies along its longest edge.
    pub fn of(posed: &PosedShape) -> Self {
        let arms = [0, 1, 2].map(|axis| posed.axes.col(axis).xz() * posed.half[axis]);
        let longest =
            arms.into_iter().fold(DVec2::ZERO, |a, b| if b.length_squared() > a.length_squared() { b } else { a });
        let axis = longest.normalize_or(DVec2::X);
        let half = arms.into_iter().map(|arm| DVec2::new(axis.dot(arm), axis.perp_dot(arm)).abs()).sum();
        Self { centre: posed.centre.xz(), axis, half, radius: posed.radius }
    }

    pub fn bounds(&self) -> Rect {
        let arm = self.axis.abs();
        Rect::around(self.centre, arm * self.half.x + arm.yx() * self.half.y + self.radius)
    }

    /// `point` in its own axes, and how far that is beyond the core along each.
    #[inline(always)]
    fn locate(&self, point: DVec2) -> (DVec2, DVec2) {
        let displacement = point - self.centre;
        let local = DVec2::new(self.axis.dot(displacement), self.axis.perp_dot(displacement));
        (local, local.abs() - self.half)
    }

    /// Negative inside.
    #[inline(always)]
    pub fn distance(&self, point: DVec2) -> f64 {
        let (_, beyond) = self.locate(point);
        beyond.max(DVec2::ZERO).length() + beyond.max_element().min(0.0) - self.radius
    }

    /// The unit direction of the shortest way out. Even the very middle has one, so that a boat there floats free.
    pub fn normal(&self, point: DVec2) -> DVec2 {
        let (local, beyond) = self.locate(point);
        let nearest_side = if beyond.x > beyond.y { DVec2::X } else { DVec2::Y };
        self.axis.rotate(beyond.max(DVec2::ZERO).normalize_or(nearest_side) * local.signum())
    }
}
