//! Borrowed samples over the XZ plane, and where they lie in the world.

use crate::{Result, error::require, shape::MAX_MAGNITUDE};

/// The most samples along one side. Coordinates in samples then keep at least seven bits after the point in an f32.
const MAX_SIDE: usize = 1 << 16;
/// The most samples in one grid: a gigabyte of f32.
const MAX_SAMPLES: usize = 1 << 28;

/// The size of a grid and its place in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub width: usize,
    pub height: usize,
    pub origin: [f32; 2],
    pub spacing: [f32; 2],
}

impl Frame {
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
}

/// Samples over the XZ plane, row by row. Row 0 has the lowest z.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Grid<'a> {
    pub(crate) frame: Frame,
    pub(crate) bytes: &'a [u8],
    /// Bytes from one row to the next.
    pub(crate) row_stride: usize,
}

impl<'a> Grid<'a> {
    /// `width` samples along x by `height` along z, one unit apart, with the first at the origin.
    pub fn new(samples: &'a [f32], width: usize, height: usize) -> Self {
        Self {
            frame: Frame { width, height, origin: [0.0; 2], spacing: [1.0; 2] },
            bytes: bytemuck::cast_slice(samples),
            row_stride: width.saturating_mul(size_of::<f32>()),
        }
    }

    /// The world position of the first sample.
    pub fn origin(mut self, x: f32, z: f32) -> Self {
        self.frame.origin = [x, z];
        self
    }

    /// The distance between samples.
    pub fn spacing(mut self, x: f32, z: f32) -> Self {
        self.frame.spacing = [x, z];
        self
    }

    /// The bytes from the start of the first sample to the end of the last, once the shape is known to be sound.
    pub(crate) fn span(&self, name: &str) -> Result<usize> {
        self.frame.check(name)?;
        let (row, stride) = (self.frame.width * size_of::<f32>(), self.row_stride);
        require!(stride >= row, "{name}.row_stride is {stride} bytes, but a row takes {row}");
        let span = stride.saturating_mul(self.frame.height - 1).saturating_add(row);
        require!(isize::try_from(span).is_ok(), "{name}.row_stride is {stride} bytes, which no memory can hold");
        Ok(span)
    }

    pub(crate) fn check(&self, name: &str) -> Result<()> {
        let (span, Frame { width, height, .. }) = (self.span(name)?, self.frame);
        let given = self.bytes.len() / size_of::<f32>();
        require!(self.bytes.len() == span, "{name} has {given} samples, which is not {width} x {height}");
        Ok(())
    }

    /// Copies one row of a checked grid.
    pub(crate) fn read_row(&self, row: usize, out: &mut [f32]) {
        let out: &mut [u8] = bytemuck::cast_slice_mut(&mut out[..self.frame.width]);
        out.copy_from_slice(&self.bytes[row * self.row_stride..][..out.len()]);
    }
}
