//! A rounded box around a long or flat body, which rejects most of what its bounding sphere would let through.

use glam::{DMat3, DVec3};

use super::{Solid, Spheres};
use crate::simd::*;

/// It has the same centre as the body's bounding sphere.
#[derive(Clone, Copy, Debug)]
pub struct Hull {
    axes: [[f32; 3]; 3],
    half: [f32; 3],
    radius: f32,
    /// Half the size of a box around it along the world's axes.
    pub extents: [f32; 3],
}

impl Hull {
    /// Covers `solid` all along a path of `way`, whose middle is at most `error` from the centre.
    pub fn new(solid: &Solid, way: DVec3, error: f64) -> Self {
        let solid = if way.length() > solid.half.length() {
            let (along, radius) = (way.normalize(), solid.radius + solid.half.length());
            let (first, second) = along.any_orthonormal_pair();
            Solid {
                axes: DMat3::from_cols(along, first, second),
                half: DVec3::X * (0.5 * way.length()),
                radius,
                ..*solid
            }
        } else {
            Solid { half: solid.half + 0.5 * solid.to_local(way).abs(), ..*solid }
        };
        // The test is in f32, and its error grows with the distance from the centre.
        let radius = solid.radius + error + 1e-5 * (solid.half.length() + solid.radius) + 1e-18;
        Self {
            axes: solid.axes.as_mat3().to_cols_array_2d(),
            half: solid.half.as_vec3().to_array(),
            radius: radius as f32,
            extents: Solid { radius, ..solid }.extents().as_vec3().to_array(),
        }
    }

    /// The lanes of `others` that may touch the hull, if it is at the centre of `bound`.
    #[inline(always)]
    pub fn may_touch<S: Simd>(&self, bound: &Spheres<S>, others: &Spheres<S>) -> u8 {
        let dx = others.centre[0] - bound.centre[0];
        let dy = others.centre[1] - bound.centre[1];
        let dz = others.centre[2] - bound.centre[2];
        let mut squared = f32x8::splat(dx.token(), 0.0);
        for ([x, y, z], half) in self.axes.into_iter().zip(self.half) {
            let beyond = ((dx * x + dy * y + dz * z).abs() - half).max(0.0);
            squared += beyond * beyond;
        }
        let reach = others.radius * 1.00001 + self.radius;
        squared.simd_le(reach * reach).to_bitmask() as u8
    }
}
