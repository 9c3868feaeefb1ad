//! A floating origin, for objects that keep their contents where they were first put.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::base::{Result, error::check_point};

/// Where the caller's origin now lies in an object's own, fixed coordinates. A shift moves nothing but this, so it
/// takes no time and adds no rounding.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin(pub DVec3);

impl Origin {
    pub fn shift(&mut self, new_origin: [f32; 3]) -> Result<()> {
        check_point("the new origin", new_origin)?;
        self.0 += to_f64(new_origin);
        Ok(())
    }

    /// A point of the caller's in fixed coordinates.
    #[inline(always)]
    pub fn fixed(self, point: [f32; 3]) -> DVec3 {
        to_f64(point) + self.0
    }

    /// As [`fixed`](Self::fixed), on the XZ plane.
    #[inline(always)]
    pub fn fixed_xz(self, point: [f32; 3]) -> DVec2 {
        self.fixed(point).xz()
    }

    /// A point in fixed coordinates as the caller sees it.
    #[inline(always)]
    pub fn current(self, point: DVec3) -> [f32; 3] {
        (point - self.0).as_vec3().to_array()
    }

    /// As [`current`](Self::current), on the XZ plane.
    #[inline(always)]
    pub fn current_xz(self, point: DVec2) -> [f32; 2] {
        (point - self.0.xz()).as_vec2().to_array()
    }
}

#[inline(always)]
pub fn to_f64(vector: [f32; 3]) -> DVec3 {
    glam::Vec3::from_array(vector).as_dvec3()
}
