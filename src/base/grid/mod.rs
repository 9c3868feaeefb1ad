//! Borrowed samples over the XZ plane, and where they lie in the world.

mod voids;

use crate::base::{
    MAX_MAGNITUDE, Result, buffer,
    error::{invalid, require},
    simd::*,
};

/// The most samples along one side. Coordinates in samples then keep at least seven bits after the point in an f32.
const MAX_SIDE: usize = 1 << 16;
/// The most samples in one grid: a gigabyte of f32.
const MAX_SAMPLES: usize = 1 << 28;

/// The size of a grid and its place in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridFrame {
    pub width: usize,
    pub height: usize,
    pub origin: [f32; 2],
    pub spacing: [f32; 2],
}

impl GridFrame {
    pub fn check(&self, name: &str) -> Result<()> {
        let Self { width, height, origin, spacing } = *self;
        for (field, side) in [("width", width), ("height", height)] {
            require!((1..=MAX_SIDE).contains(&side), "{name}.{field} is {side}, but must be from 1 to {MAX_SIDE}");
        }
        require!(
            width.saturating_mul(height) <= MAX_SAMPLES,
            "{name} has {width} x {height} samples, above the limit of {MAX_SAMPLES}"
        );
        for (axis, origin, spacing) in [('x', origin[0], spacing[0]), ('z', origin[1], spacing[1])] {
            require!(origin.abs() <= MAX_MAGNITUDE, "{name}.origin_{axis} is {origin}, but must be within ±1e18");
            require!(
                (1e-12..=1e12).contains(&spacing),
                "{name}.spacing_{axis} is {spacing}, but must be from 1e-12 to 1e12"
            );
        }
        Ok(())
    }

    /// The larger spacing, which is what "a texel" means as a length.
    pub fn texel(&self) -> f32 {
        self.spacing[0].max(self.spacing[1])
    }

    /// From the first sample to the last.
    pub fn diagonal(&self) -> f32 {
        libm::hypotf((self.width - 1) as f32 * self.spacing[0], (self.height - 1) as f32 * self.spacing[1])
    }
}

/// How one sample of a [`Grid`] is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridFormat {
    /// Four bytes.
    F32,
    /// Two bytes, as in Unity's RAW exports.
    U16,
    /// One byte.
    U8,
    /// Two bytes with a sign, as in SRTM files. -32768 is no data, and is filled from the samples around it.
    I16,
    /// The four bytes of a packed field, for [`Sdf::from_packed`](crate::Sdf::from_packed) alone.
    Rgba32,
}

impl GridFormat {
    pub(crate) fn size(self) -> usize {
        match self {
            Self::F32 | Self::Rgba32 => 4,
            Self::U16 | Self::I16 => 2,
            Self::U8 => 1,
        }
    }
}

/// Samples over the XZ plane, row by row. Row 0 has the lowest z.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Grid<'a> {
    pub(crate) frame: GridFrame,
    pub(crate) bytes: &'a [u8],
    pub(crate) format: GridFormat,
    /// Bytes from one sample to the next, and from one row to the next.
    pub(crate) sample_stride: usize,
    pub(crate) row_stride: usize,
    pub(crate) big_endian: bool,
    pub(crate) flipped: bool,
    pub(crate) has_voids: bool,
    pub(crate) scale: f32,
    pub(crate) offset: f32,
}

impl<'a> Grid<'a> {
    /// `width` samples along x by `height` along z, one unit apart, with the first at the origin.
    pub fn new(samples: &'a [f32], width: usize, height: usize) -> Self {
        Self::from_bytes(bytemuck::cast_slice(samples), GridFormat::F32, width, height)
            .big_endian(cfg!(target_endian = "big"))
    }

    /// As [`new`](Self::new), for little-endian samples of any format.
    pub fn from_bytes(bytes: &'a [u8], format: GridFormat, width: usize, height: usize) -> Self {
        Self {
            frame: GridFrame { width, height, origin: [0.0; 2], spacing: [1.0; 2] },
            bytes,
            format,
            sample_stride: format.size(),
            row_stride: width.saturating_mul(format.size()),
            big_endian: false,
            flipped: false,
            has_voids: false,
            scale: 1.0,
            offset: 0.0,
        }
    }

    /// The world position of the sample with the lowest x and z.
    pub fn origin(mut self, x: f32, z: f32) -> Self {
        self.frame.origin = [x, z];
        self
    }

    /// The distance between samples.
    pub fn spacing(mut self, x: f32, z: f32) -> Self {
        self.frame.spacing = [x, z];
        self
    }

    /// A sample stands for its stored value times this, plus the [`offset`](Self::offset). It starts as 1.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// See [`scale`](Self::scale). It starts as 0.
    pub fn offset(self, offset: f32) -> Self {
        Self { offset, ..self }
    }

    /// Whether a sample's most significant byte is first.
    pub fn big_endian(self, big_endian: bool) -> Self {
        Self { big_endian, ..self }
    }

    /// Whether the first row in memory has the highest z, as in an image or an SRTM file.
    pub fn flipped(self, flipped: bool) -> Self {
        Self { flipped, ..self }
    }

    /// Whether a NaN in [`GridFormat::F32`] is no data, rather than an error. Each such sample is filled from those
    /// around it, as -32768 in [`GridFormat::I16`] always is.
    pub fn voids(self, has_voids: bool) -> Self {
        Self { has_voids, ..self }
    }

    /// The bytes from the start of a row to the end of its last sample.
    fn row_span(&self) -> usize {
        self.sample_stride.saturating_mul(self.frame.width - 1).saturating_add(self.format.size())
    }

    /// The bytes from the start of the first sample to the end of the last, once the shape is known to be sound.
    pub(crate) fn span(&self, name: &str) -> Result<usize> {
        self.frame.check(name)?;
        let (size, step) = (self.format.size(), self.sample_stride);
        require!(step >= size, "{name}.sample_stride is {step} bytes, but a sample takes {size}");
        let (row, stride) = (self.row_span(), self.row_stride);
        require!(stride >= row, "{name}.row_stride is {stride} bytes, but a row takes {row}");
        let span = stride.saturating_mul(self.frame.height - 1).saturating_add(row);
        require!(isize::try_from(span).is_ok(), "{name}.row_stride is {stride} bytes, which no memory can hold");
        Ok(span)
    }

    pub(crate) fn check(&self, name: &str) -> Result<()> {
        let (span, GridFrame { width, height, .. }) = (self.span(name)?, self.frame);
        let given = self.bytes.len() as f64 / self.format.size() as f64;
        require!(self.bytes.len() == span, "{name} has {given} samples, which is not {width} x {height}");
        require!(self.scale.is_finite(), "{name}.scale is {}, but must be finite", self.scale);
        require!(self.offset.is_finite(), "{name}.offset is {}, but must be finite", self.offset);
        Ok(())
    }

    /// Checks and decodes a whole grid of heights, which must have a cell.
    pub(crate) fn read_heights(&self) -> Result<Vec<f32>> {
        self.without_voids("heights", |grid| {
            let GridFrame { width, height, .. } = grid.frame;
            require!(
                width > 1 && height > 1,
                "heights has {width} x {height} samples, but a tile needs at least 2 x 2"
            );
            let (mut heights, level) = (buffer::zeroed(width * height)?, SimdLevel::default());
            for (z, row) in heights.chunks_mut(width).enumerate() {
                dispatch!(level, _simd => grid.read_row("heights", z, row))?;
            }
            Ok(heights)
        })
    }

    /// Decodes the row of a checked grid that is `z` rows from the lowest z. A value that is out of range is an error.
    #[inline(always)]
    pub(crate) fn read_row(&self, name: &str, z: usize, out: &mut [f32]) -> Result<()> {
        let row = if self.flipped { self.frame.height - 1 - z } else { z };
        let (bytes, out) = (&self.bytes[row * self.row_stride..][..self.row_span()], &mut out[..self.frame.width]);
        let valid = match (self.format, self.big_endian) {
            (GridFormat::F32, false) => self.decode(bytes, out, f32::from_le_bytes),
            (GridFormat::F32, true) => self.decode(bytes, out, f32::from_be_bytes),
            (GridFormat::U16, false) => self.decode(bytes, out, |sample| u16::from_le_bytes(sample).into()),
            (GridFormat::U16, true) => self.decode(bytes, out, |sample| u16::from_be_bytes(sample).into()),
            (GridFormat::I16, false) => self.decode(bytes, out, |sample| i16::from_le_bytes(sample).into()),
            (GridFormat::I16, true) => self.decode(bytes, out, |sample| i16::from_be_bytes(sample).into()),
            (GridFormat::U8, _) => self.decode(bytes, out, |[sample]| sample.into()),
            (GridFormat::Rgba32, _) => return Err(invalid!("{name}.format is RGBA32, which only a packed field has")),
        };
        if valid { Ok(()) } else { Err(out_of_range(name, row, out)) }
    }

    #[inline(always)]
    fn decode<const N: usize>(&self, bytes: &[u8], out: &mut [f32], value: impl Fn([u8; N]) -> f32) -> bool {
        let (scale, offset, mut valid) = (self.scale, self.offset, true);
        let mut put = |out: &mut f32, sample: [u8; N]| {
            *out = value(sample) * scale + offset;
            valid &= out.abs() <= MAX_MAGNITUDE;
        };
        if self.sample_stride == N {
            for (out, &sample) in out.iter_mut().zip(bytes.as_chunks().0) {
                put(out, sample);
            }
        } else {
            for (out, sample) in out.iter_mut().zip(bytes.chunks(self.sample_stride)) {
                put(out, std::array::from_fn(|byte| sample[byte]));
            }
        }
        valid
    }
}

#[cold]
fn out_of_range(name: &str, row: usize, values: &[f32]) -> crate::base::Error {
    let column = values.iter().position(|value| value.is_nan() || value.abs() > MAX_MAGNITUDE).unwrap_or(0);
    invalid!("{name} has {} at column {column}, row {row}, but must be within ±1e18", values[column])
}
