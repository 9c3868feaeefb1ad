//! Bilinear distance and normal, eight positions at a time.

use super::Sdf;
use crate::{Column, Result, shape::MAX_MAGNITUDE, simd::*};

/// The field at one position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SdfSample {
    /// The distance to the shore, negative on land.
    ///
    /// Outside the grid it is the distance at the nearest point of the grid less the way there, which the true distance
    /// cannot be below. At a position with a NaN or a magnitude above 1e18 it is `f32::MIN`.
    pub distance: f32,
    /// The unit gradient, which points out to sea, or zero where there is none. Its y is 0.
    pub normal: [f32; 3],
    /// Whether the position is beyond the grid.
    pub outside: bool,
}

/// Up to eight samples.
pub(crate) struct Eight {
    pub count: usize,
    pub distances: [f32; LANES],
    pub normals_x: [f32; LANES],
    pub normals_z: [f32; LANES],
    /// One bit for each.
    pub outside: u8,
}

impl Sdf {
    /// Samples the field at each of `positions`, whose y is ignored.
    ///
    /// # Errors
    /// There is not one position for each sample, or memory ran out.
    pub fn sample<'a>(&self, positions: impl Into<Column<'a, [f32; 3]>>, samples: &mut [SdfSample]) -> Result<()> {
        let positions = positions.into();
        positions.check(format_args!("positions"), samples.len())?;
        self.sample_by_eight(positions, samples.len(), |first, eight| {
            for (lane, sample) in samples[first..].iter_mut().take(eight.count).enumerate() {
                *sample = SdfSample {
                    distance: eight.distances[lane],
                    normal: [eight.normals_x[lane], 0.0, eight.normals_z[lane]],
                    outside: eight.outside >> lane & 1 == 1,
                };
            }
        })
    }

    /// Calls `write` with the index of each eighth position and the samples from there on.
    pub(crate) fn sample_by_eight(
        &self,
        positions: Column<[f32; 3]>,
        count: usize,
        mut write: impl FnMut(usize, &Eight),
    ) -> Result<()> {
        let Some(obstacles) = self.obstacles.tree()? else {
            dispatch!(self.simd, simd => self.sample_all(simd, positions, count, write));
            return Ok(());
        };
        let write: &mut dyn FnMut(usize, &Eight) = &mut |first, shore| {
            let mut eight = Eight { ..*shore };
            for (lane, position) in positions.values(first..first + shore.count).enumerate() {
                let point = self.origin.fixed_xz(position);
                if let Some((distance, index)) = obstacles.nearest(point, shore.distances[lane].into()) {
                    let normal = obstacles.get(index).footprint.normal(point).as_vec2();
                    eight.distances[lane] = distance as f32;
                    (eight.normals_x[lane], eight.normals_z[lane]) = (normal.x, normal.y);
                }
            }
            write(first, &eight);
        };
        dispatch!(self.simd, simd => self.sample_all(simd, positions, count, write));
        Ok(())
    }

    #[inline(always)]
    fn sample_all<S: Simd>(
        &self,
        simd: S,
        positions: Column<[f32; 3]>,
        count: usize,
        mut write: impl FnMut(usize, &Eight),
    ) {
        for first in (0..count / LANES * LANES).step_by(LANES) {
            let eight = self.sample_eight(simd, positions.values(first..first + LANES));
            write(first, &eight);
        }
        if !count.is_multiple_of(LANES) {
            let first = count / LANES * LANES;
            write(first, &self.sample_eight(simd, positions.values(first..count)));
        }
    }

    #[inline(always)]
    fn sample_eight<S: Simd>(&self, simd: S, positions: impl ExactSizeIterator<Item = [f32; 3]>) -> Eight {
        let count = positions.len();
        let (mut xs, mut zs) = ([0.0; LANES], [0.0; LANES]);
        for (lane, [x, _, z]) in positions.enumerate() {
            (xs[lane], zs[lane]) = (x, z);
        }
        let (x, z) = (f32x8::load_array(simd, xs), f32x8::load_array(simd, zs));
        let valid = x.abs().simd_le(MAX_MAGNITUDE) & z.abs().simd_le(MAX_MAGNITUDE);
        let zero = f32x8::splat(simd, 0.0);
        let across = self.locate(0, self.frame.width, valid.select(x, zero));
        let along = self.locate(1, self.frame.height, valid.select(z, zero));

        let stride = self.frame.width.max(2);
        let mut corners = [[0.0; 4]; LANES];
        for (corners, first) in corners.iter_mut().zip((along.cell * stride as i32 + across.cell).to_array()) {
            let texels = &self.texels[first as usize..][..stride + 2];
            *corners = [texels[0], texels[1], texels[stride], texels[stride + 1]];
        }
        let [near_left, near_right, far_left, far_right] = transpose(simd, corners.each_ref());
        let near = lerp(near_left, near_right, across.fraction);
        let far = lerp(far_left, far_right, across.fraction);
        let beyond = across.beyond * across.beyond + along.beyond * along.beyond;
        let distances = lerp(near, far, along.fraction) - beyond.sqrt();

        let slope_x =
            lerp(near_right - near_left, far_right - far_left, along.fraction) * self.frame.spacing[0].recip();
        let slope_z = (far - near) * self.frame.spacing[1].recip();
        // Scaling by the larger slope first keeps the squares from overflowing or vanishing.
        let larger = slope_x.abs().max(slope_z.abs());
        let sloped = valid & larger.simd_ge(f32::MIN_POSITIVE);
        let scale = f32x8::splat(simd, 1.0) / larger;
        let (slope_x, slope_z) = (slope_x * scale, slope_z * scale);
        let length = (slope_x * slope_x + slope_z * slope_z).sqrt();
        let inside = valid & across.beyond.simd_eq(0.0) & along.beyond.simd_eq(0.0);
        Eight {
            count,
            distances: valid.select(distances, f32x8::splat(simd, f32::MIN)).to_array(),
            normals_x: sloped.select(slope_x / length, zero).to_array(),
            normals_z: sloped.select(slope_z / length, zero).to_array(),
            outside: !inside.to_bitmask() as u8,
        }
    }

    #[inline(always)]
    fn locate<S: Simd>(&self, axis: usize, samples: usize, world: f32x8<S>) -> Located<S> {
        let (origin, spacing, last) = (self.frame.origin[axis], self.frame.spacing[axis], (samples - 1) as f32);
        // The border is compared in world units, so that a position computed as origin + n × spacing is inside.
        let nearest = world.max(origin).min(origin + last * spacing);
        let texel = ((nearest - origin) / spacing).min(last);
        let cell: i32x8<S> = texel.min((last - 1.0).max(0.0)).to_int();
        Located { cell, fraction: texel - cell.to_float::<f32x8<S>>(), beyond: world - nearest }
    }
}

/// Positions along one axis: the cell of the nearest point of the grid, how far into it, and the way from there.
struct Located<S: Simd> {
    cell: i32x8<S>,
    fraction: f32x8<S>,
    beyond: f32x8<S>,
}

/// Exact at both ends, so that a sample on a texel is that texel.
#[inline(always)]
fn lerp<S: Simd>(from: f32x8<S>, to: f32x8<S>, fraction: f32x8<S>) -> f32x8<S> {
    fraction.simd_eq(1.0).select(to, from + (to - from) * fraction)
}
