//! Grids of any format and layout.

use hitpair::ffi::*;

use crate::{input::Input, sized};

/// The grid, and what each sample stands for from the lowest z up. A void is a NaN there.
pub fn grid(input: &mut Input, is_packed: bool) -> (HitpairGrid, Vec<f32>) {
    let format = if is_packed == input.is_odd() { input.number(4) } else { HITPAIR_FORMAT_RGBA32 };
    let (size, flags) = (*[4, 2, 1, 2].get(format as usize).unwrap_or(&4), input.number(8));
    let (long, short) = (1 + input.below(80), 1 + input.below(6));
    let (width, height) = input.pick(&[(long, short), (short, long), (long / 4 + 1, long / 5 + 1)]);
    let sample_stride = size + input.pick(&[0, 0, 1]);
    let row_stride = width * sample_stride + input.pick(&[0, 0, 3]);
    let (scale, offset) = (if format == HITPAIR_FORMAT_F32 { 0.0 } else { input.size() }, -input.size());

    let (mut bytes, mut values) =
        (vec![0xff; (height - 1) * row_stride + (width - 1) * sample_stride + size], Vec::new());
    for z in 0..height {
        let row = if flags & HITPAIR_GRID_FLIPPED == 0 { z } else { height - 1 - z };
        for x in 0..width {
            let stored = match format {
                HITPAIR_FORMAT_F32 => input.float().to_bits(),
                HITPAIR_FORMAT_I16 => match input.any::<i8>() {
                    i8::MIN => i16::MIN as u32,
                    small => small as u32,
                },
                HITPAIR_FORMAT_RGBA32 => input.any(),
                _ => input.any::<u8>().into(),
            };
            let value = match format {
                HITPAIR_FORMAT_F32 => f32::from_bits(stored),
                HITPAIR_FORMAT_I16 if stored == i16::MIN as u32 => f32::NAN,
                _ => stored as i32 as f32,
            };
            let sample = &mut bytes[row * row_stride + x * sample_stride..][..size];
            sample.copy_from_slice(&stored.to_le_bytes()[..size]);
            if flags & HITPAIR_GRID_BIG_ENDIAN != 0 {
                sample.reverse();
            }
            values.push(value * if scale == 0.0 { 1.0 } else { scale } + offset);
        }
    }
    let grid = sized!(HitpairGrid {
        format,
        width: width as u32,
        height: height as u32,
        data: input.keep(&bytes).cast(),
        row_stride,
        origin_x: input.float(),
        origin_z: input.float(),
        spacing_x: input.size(),
        spacing_z: input.size(),
        flags,
        sample_stride: sample_stride as u32,
        scale,
        offset
    });
    (grid, values)
}
