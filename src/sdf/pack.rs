//! A field as four bytes a texel, for the GPU. `HitpairShoreline.hlsl` reads and writes the same layout.

use std::ops::Range;

use glam::DVec2;

use super::{Sdf, TexelArea, obstacles::ObstacleTree};
use crate::{
    base::{Grid, GridFormat, Result, buffer, error::require, grid::GridFrame, simd::*},
    bvh::rects::Rect,
};

/// The newest layout of a packed field. Every later release reads and writes this one too.
///
/// In version 1, `256 R + G` is `32768 + round(32767 × distance / range)`, with the distance clamped to ±range. B and A
/// are `128 + round(127 n)` for the x and the z of the normal. Row 0 has the lowest z.
pub const PACKING_VERSION: u32 = 1;

const ZERO_CODE: f32 = 32768.0;
const FULL_CODE: f32 = 32767.0;
/// Obstacles are looked up, and changes are packed, for squares of this side.
pub const SQUARE: usize = 16;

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
        let whole = TexelArea { first: [0; 2], size: [self.frame.width, self.frame.height] };
        self.packer(version, range, texels).map(|mut packer| packer.pack(whole))
    }

    pub(super) fn packer<'a>(&'a self, version: u32, range: f32, texels: &'a mut [[u8; 4]]) -> Result<Packer<'a>> {
        check(version, range)?;
        self.check_room(texels.len())?;
        let rows = buffer::zeroed((self.frame.width.next_multiple_of(LANES) + 2) * (SQUARE + 2))?;
        Ok(Packer { field: self, obstacles: self.obstacles.tree()?, range, texels, rows })
    }

    pub(crate) fn check_room(&self, texels: usize) -> Result<()> {
        let (width, height) = (self.frame.width, self.frame.height);
        require!(texels == width * height, "texels has room for {texels}, but the field has {width} x {height}");
        Ok(())
    }

    /// A texel's position in fixed coordinates.
    #[inline(always)]
    pub(super) fn place(&self, [x, z]: [usize; 2]) -> DVec2 {
        self.corner + DVec2::new(x as i32 as f64, z as i32 as f64) * self.spacing()
    }
}

pub struct Packer<'a> {
    field: &'a Sdf,
    obstacles: Option<ObstacleTree<'a>>,
    range: f32,
    texels: &'a mut [[u8; 4]],
    /// The distances of a band of texels, with one more all around.
    rows: Vec<f32>,
}

impl Packer<'_> {
    pub fn pack(&mut self, TexelArea { first: [left, top], size: [across, down] }: TexelArea) {
        let (field, GridFrame { width, height, spacing, .. }) = (self.field, self.field.frame);
        let (stride, columns) = (across.next_multiple_of(LANES) + 2, left.max(1) - 1..width.min(left + across + 1));
        let [spacing_x, spacing_z] = spacing.map(|spacing| spacing / field.frame.texel());
        for first in (top..top + down).step_by(SQUARE) {
            let band = first..(first + SQUARE).min(top + down);
            let (wanted, indent) = (first.max(1) - 1..height.min(band.end + 1), columns.start + 1 - left);
            let known = &mut self.rows[(wanted.start + 1 - first) * stride..][..wanted.len() * stride];
            for (z, row) in wanted.clone().zip(known.chunks_mut(stride)) {
                row[indent..][..columns.len()].copy_from_slice(&field.texels[z * width.max(2)..][columns.clone()]);
            }
            if let Some(obstacles) = &self.obstacles {
                draw(field, obstacles, [columns.clone(), wanted], &mut known[indent..], stride);
            }
            // Beyond the field the slope is carried on, so that a central difference there is a one-sided one.
            for row in known.chunks_mut(stride) {
                if left == 0 {
                    row[0] = 2.0 * row[1] - row[2.min(width)];
                }
                if left + across == width {
                    row[across + 1] = 2.0 * row[across] - row[if width == 1 { 1 } else { across - 1 }];
                }
            }
            for z in band {
                let row = |z: usize| &self.rows[(z + 1 - first) * stride..][..stride];
                let (near, far) = (z.max(1) - 1, (z + 1).min(height - 1));
                let weights = [spacing_z * (far - near).max(1) as f32, 2.0 * spacing_x];
                let out = &mut self.texels[z * width + left..][..across];
                dispatch!(field.simd, simd => encode(simd, [row(near), row(z), row(far)], weights, self.range, out));
            }
        }
    }
}

/// Lowers `rows`, which hold the texels of these columns and rows, to the distances of the obstacles.
fn draw(field: &Sdf, obstacles: &ObstacleTree, [columns, zs]: [Range<usize>; 2], rows: &mut [f32], stride: usize) {
    for start in columns.clone().step_by(SQUARE + 2) {
        let end = columns.end.min(start + SQUARE + 2);
        let (low, high) = (field.place([start, zs.start]), field.place([end - 1, zs.end - 1]));
        let (centre, half, part) = (0.5 * (low + high), 0.5 * (high - low), start - columns.start..end - columns.start);
        let texels = rows.chunks(stride).flat_map(|row| &row[part.clone()]);
        let farthest = texels.fold(f32::MIN, |most, &texel| if texel > most { texel } else { most });
        let Some((nearest, _)) = obstacles.nearest(centre, f64::from(farthest) + half.length()) else { continue };
        // One that is farther than this from the centre is beaten at every texel, by the shore or by the nearest.
        let limit = f64::from(farthest).min(nearest + half.length()) + half.length();
        obstacles.touching(&Rect::around(centre, DVec2::splat(limit.max(0.0))), |footprint| {
            if footprint.distance(centre) <= limit {
                for (z, row) in zs.clone().zip(rows.chunks_mut(stride)) {
                    for (x, texel) in (start..).zip(&mut row[part.clone()]) {
                        *texel = texel.min(footprint.distance(field.place([x, z])) as f32);
                    }
                }
            }
        });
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
