//! Filling the samples for which a survey has no data, ring by ring from the edge of each void inwards.

use super::{Grid, GridFormat, GridFrame};
use crate::base::{Result, buffer, error::require};

/// What an SRTM file holds where it has no data.
const I16_VOID: i16 = i16::MIN;
/// Marks a void that is in a ring already. No sample is infinite.
const LISTED: f32 = f32::INFINITY;

impl Grid<'_> {
    /// Checks the grid, and calls `read` with it or, if it may have voids, with a copy in which they are filled.
    pub(crate) fn without_voids<T>(&self, name: &str, read: impl FnOnce(&Grid) -> Result<T>) -> Result<T> {
        self.check(name)?;
        let needs_filling = match self.format {
            GridFormat::I16 => self.has_i16_void(),
            GridFormat::F32 => self.has_voids,
            GridFormat::U16 | GridFormat::U8 | GridFormat::Rgba32 => false,
        };
        if !needs_filling {
            return read(self);
        }
        let GridFrame { width, height, .. } = self.frame;
        let (stored, mut samples) = (Grid { scale: 1.0, offset: 0.0, ..*self }, buffer::zeroed::<f32>(width * height)?);
        for (z, row) in samples.chunks_mut(width).enumerate() {
            // A NaN is no error here, and the row is decoded all the same.
            _ = stored.read_row(name, z, row);
            let in_memory = if self.flipped { height - 1 - z } else { z };
            for (x, sample) in row.iter_mut().enumerate() {
                require!(!sample.is_infinite(), "{name} has {sample} at column {x}, row {in_memory}");
                if self.format == GridFormat::I16 && *sample == f32::from(I16_VOID) {
                    *sample = f32::NAN;
                }
            }
        }
        require!(samples.iter().any(|sample| !sample.is_nan()), "{name} has no data: every sample is a void");
        fill(&mut samples, width, height)?;
        read(&Grid { frame: self.frame, scale: self.scale, offset: self.offset, ..Grid::new(&samples, width, height) })
    }

    /// Scans the bytes without decoding them, so that a grid without voids is spared the copy.
    fn has_i16_void(&self) -> bool {
        let void = if self.big_endian { I16_VOID.to_be_bytes() } else { I16_VOID.to_le_bytes() };
        self.bytes.chunks(self.row_stride).map(|row| &row[..self.row_span()]).any(|row| {
            if self.sample_stride == void.len() {
                // Unlike `any`, a fold is vectorised.
                row.as_chunks().0.iter().fold(false, |found, &sample| found | (sample == void))
            } else {
                row.chunks(self.sample_stride).any(|sample| sample.starts_with(&void))
            }
        })
    }
}

/// Gives each NaN the mean of its neighbours in the rings before its own.
fn fill(samples: &mut [f32], width: usize, height: usize) -> Result<()> {
    let around = |place: usize| {
        let (x, z) = (place % width, place / width);
        let columns = x.max(1) - 1..width.min(x + 2);
        (z.max(1) - 1..height.min(z + 2)).flat_map(move |z| columns.clone().map(move |x| z * width + x))
    };
    let (mut ring, mut next) = (Vec::new(), Vec::new());
    for place in 0..samples.len() {
        if samples[place].is_nan() && around(place).any(|other| samples[other].is_finite()) {
            samples[place] = LISTED;
            buffer::push(&mut ring, (place, 0.0))?;
        }
    }
    while !ring.is_empty() {
        for (place, mean) in &mut ring {
            let known = around(*place).map(|other| samples[other]).filter(|sample| sample.is_finite());
            let (sum, count) = known.fold((0.0, 0.0), |(sum, count), sample| (sum + f64::from(sample), count + 1.0));
            *mean = (sum / count) as f32;
        }
        for (place, mean) in ring.drain(..) {
            samples[place] = mean;
            for other in around(place) {
                if samples[other].is_nan() {
                    samples[other] = LISTED;
                    buffer::push(&mut next, (other, 0.0))?;
                }
            }
        }
        std::mem::swap(&mut ring, &mut next);
    }
    Ok(())
}
