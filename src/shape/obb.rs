//! A rounded box around a long or flat body, which rejects most of what its bounding sphere would let through.

use glam::{DMat3, DVec3};

use super::{PosedShape, Spheres};
use crate::base::simd::*;

/// It has the same centre as the body's bounding sphere.
#[derive(Clone, Copy, Debug)]
pub struct Obb {
    axes: [[f32; 3]; 3],
    half: [f32; 3],
    radius: f32,
    /// Half the size of a box around it along the world's axes.
    pub extents: [f32; 3],
}

impl Obb {
    /// Covers `posed` all along a path of `displacement`, whose middle is at most `error` from the centre.
    pub fn new(posed: &PosedShape, displacement: DVec3, error: f64) -> Self {
        let posed = if displacement.length() > posed.half.length() {
            let (along, radius) = (displacement.normalize(), posed.radius + posed.half.length());
            let (first, second) = along.any_orthonormal_pair();
            PosedShape {
                axes: DMat3::from_cols(along, first, second),
                half: DVec3::X * (0.5 * displacement.length()),
                radius,
                ..*posed
            }
        } else {
            PosedShape { half: posed.half + 0.5 * posed.to_local(displacement).abs(), ..*posed }
        };
        // The test is in f32, and its error grows with the distance from the centre.
        let radius = posed.radius + error + 1e-5 * (posed.half.length() + posed.radius) + 1e-18;
        Self {
            axes: posed.axes.as_mat3().to_cols_array_2d(),
            half: posed.half.as_vec3().to_array(),
            radius: radius as f32,
            extents: PosedShape { radius, ..posed }.extents().as_vec3().to_array(),
        }
    }

    /// The lanes of `others` that may touch the OBB, if it is at the centre of `bound`.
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
