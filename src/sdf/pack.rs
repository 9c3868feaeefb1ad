//! A field as four bytes a texel, for the GPU. `HitpairShoreline.hlsl` reads and writes the same layout.

use glam::DVec2;

use super::{Sdf, obstacles::ObstacleTree};
use crate::{
    base::{Grid, GridFormat, Result, buffer, error::require, simd::*},
    bvh::rects::Rect,
};

/// The newest layout of a packed field. Every later release reads and writes this one too.
///
/// In version 1, `256 R + G` is `32768 + round(32767 × distance / range)`, with the distance clamped to ±range. B and A
/// are `128 + round(127 n)` for the x and the z of the normal. Row 0 has the lowest z.
pub const PACKING_VERSION: u32 = 1;

const ZERO_CODE: f32 = 32768.0;
const FULL_CODE: f32 = 32767.0;
/// Obstacles are looked up for squares of this side.
const SQUARE: usize = 16;

fn check(version: u32, range: f32) -> Result<()> {
    require!(version == PACKING_VERSION, "version is {version}, but this Hitpair knows only layout {PACKING_VERSION}");
    require!((1e-12..=1e18).contains(&range), "range is {range}, but must be from 1e-12 to 1e18");
    Ok(())
}

impl Sdf {
    /// Reads a texture that [`pack`](Self::pack) or a shader wrote. `texels` must be a grid of
    /// [`GridFormat::Rgba32`]. Only the distances are read, since a field's normals are their gradient.
    ///
    /// # Errors
    /// The grid is malformed or of another format, the version is unknown, or the range is not positive.
    pub fn from_packed(texels: &Grid, version: u32, range: f32) -> Result<Self> {
        check(version, range)?;
        texels.check("texels")?;
        require!(
            texels.format == GridFormat::Rgba32,
            "texels.format is {:?}, but a packed field is RGBA32",
            texels.format
        );
        // Without B and A of the last texel, it is a grid of big-endian codes.
        let bytes = &texels.bytes[..texels.bytes.len() - 2];
        let codes =
            Grid { bytes, format: GridFormat::U16, big_endian: true, scale: 1.0, offset: -ZERO_CODE, ..*texels };
        let mut sdf = Self::decode(&codes, "texels")?;
        sdf.texels.iter_mut().for_each(|code| *code = code.max(-FULL_CODE) / FULL_CODE * range);
        sdf.max_distance = range;
        Ok(sdf)
    }

    /// Writes the field, obstacles included, as one RGBA32 texel for each of its own. See [`PACKING_VERSION`].
    ///
    /// # Errors
    /// `texels` has another length, the version is unknown, the range is not positive, or memory ran out.
    pub fn pack(&self, version: u32, range: f32, texels: &mut [[u8; 4]]) -> Result<()> {
        check(version, range)?;
        let (width, height) = (self.frame.width, self.frame.height);
        self.check_room(texels.len())?;
        // Rows with a border, which carries the slope on so that a central difference there is a one-sided one.
        let (stride, obstacles) = (width.next_multiple_of(LANES) + 2, self.obstacles.tree()?);
        let mut rows = buffer::zeroed::<f32>(stride * (SQUARE + 2))?;
        for (first, out) in (0..).step_by(SQUARE).zip(texels.chunks_mut(SQUARE * width)) {
            let wanted = first.max(1) - 1..height.min(first + SQUARE + 1);
            let known = &mut rows[(wanted.start + 1 - first) * stride..][..wanted.len() * stride];
            for (z, row) in wanted.clone().zip(known.chunks_mut(stride)) {
                row[1..=width].copy_from_slice(&self.texels[z * width.max(2)..][..width]);
            }
            if let Some(obstacles) = &obstacles {
                self.draw(obstacles, wanted.start, known, stride);
            }
            for row in known.chunks_mut(stride) {
                row[0] = 2.0 * row[1] - row[2.min(width)];
                row[width + 1] = 2.0 * row[width] - row[(width - 1).max(1)];
            }
            for (z, out) in (first..).zip(out.chunks_mut(width)) {
                let row = |z: usize| &rows[(z + 1 - first) * stride..][..stride];
                let (near, far) = (z.max(1) - 1, (z + 1).min(height - 1));
                let [spacing_x, spacing_z] = self.frame.spacing.map(|spacing| spacing / self.frame.texel());
                let weights = [spacing_z * (far - near).max(1) as f32, 2.0 * spacing_x];
                dispatch!(self.simd, simd => encode(simd, [row(near), row(z), row(far)], weights, range, out));
            }
        }
        Ok(())
    }

    pub(crate) fn check_room(&self, texels: usize) -> Result<()> {
        let (width, height) = (self.frame.width, self.frame.height);
        require!(texels == width * height, "texels has room for {texels}, but the field has {width} x {height}");
        Ok(())
    }

    /// Lowers `rows`, which start at row `first` and after a border, to the distances of the obstacles.
    fn draw(&self, obstacles: &ObstacleTree, first: usize, rows: &mut [f32], stride: usize) {
        let place =
            |x: usize, z: usize| self.corner + DVec2::new(x as i32 as f64, (first + z) as i32 as f64) * self.spacing();
        for start in (0..self.frame.width).step_by(SQUARE) {
            let end = self.frame.width.min(start + SQUARE);
            let (low, high) = (place(start, 0), place(end - 1, rows.len() / stride - 1));
            let (centre, half) = (0.5 * (low + high), 0.5 * (high - low));
            let texels = rows.chunks(stride).flat_map(|row| &row[start + 1..=end]);
            let farthest = texels.fold(f32::MIN, |most, &texel| if texel > most { texel } else { most });
            let Some((nearest, _)) = obstacles.nearest(centre, f64::from(farthest) + half.length()) else { continue };
            // One that is farther than this from the centre is beaten at every texel, by the shore or by the nearest.
            let limit = f64::from(farthest).min(nearest + half.length()) + half.length();
            obstacles.touching(&Rect::around(centre, DVec2::splat(limit.max(0.0))), |footprint| {
                if footprint.distance(centre) <= limit {
                    for (z, row) in rows.chunks_mut(stride).enumerate() {
                        for (x, texel) in (start..).zip(&mut row[start + 1..=end]) {
                            *texel = texel.min(footprint.distance(place(x, z)) as f32);
                        }
                    }
                }
            });
        }
    }
}

/// `weights` turn the rises along x and z into a vector along the gradient.
#[inline(always)]
fn encode<S: Simd>(simd: S, [near, row, far]: [&[f32]; 3], weights: [f32; 2], range: f32, out: &mut [[u8; 4]]) {
    for (x, out) in (0..).step_by(LANES).zip(out.chunks_mut(LANES)) {
        let load = f32x8::from_slice;
        let rise_x = (load(simd, &row[x + 2..][..LANES]) - load(simd, &row[x..][..LANES])) * weights[0];
        let rise_z = (load(simd, &far[x + 1..][..LANES]) - load(simd, &near[x + 1..][..LANES])) * weights[1];
        let scale = f32x8::splat(simd, 127.0) / (rise_x * rise_x + rise_z * rise_z).sqrt().max(1e-18);
        let distance = load(simd, &row[x + 1..][..LANES]).max(-range).min(range);
        let code = round(distance * (FULL_CODE / range) + ZERO_CODE);
        let (b, a) = (round(rise_x * scale + 128.0), round(rise_z * scale + 128.0));
        let texels = (code >> 8 | (code & 255) << 8 | b << 16 | a << 24).to_array().map(i32::to_le_bytes);
        match out.first_chunk_mut() {
            Some(eight) => *eight = texels,
            None => out.copy_from_slice(&texels[..out.len()]),
        }
    }
}

/// For values that are not negative.
#[inline(always)]
fn round<S: Simd>(values: f32x8<S>) -> i32x8<S> {
    (values + 0.5).to_int()
}
