//! One bit for each of a chunk of pairs, and the kernels that set the bits and sort the pairs by them.

use std::ops::Range;

use crate::{
    base::{CHUNK, Pair, PairList, Result, simd::*},
    shape::{Sphere, Spheres},
};

/// The bits after the last pair's are clear.
#[derive(Clone, Copy)]
pub struct Marks([u8; CHUNK / LANES]);

impl Marks {
    /// Marks the pairs whose spheres overlap.
    pub fn of_overlaps(level: SimdLevel, spheres: &[Sphere], pairs: &[Pair]) -> Self {
        dispatch!(level, simd => Self::of(simd, spheres, pairs, #[inline(always)] |gaps| gaps.hold_origin()))
    }

    /// Unmarks the pairs in which a radius is NaN, and returns whether there were any.
    pub fn clear_unsure(&mut self, level: SimdLevel, spheres: &[Sphere], pairs: &[Pair]) -> bool {
        let unsure = dispatch!(level, simd => {
            Self::of(simd, spheres, pairs, #[inline(always)] |gaps| gaps.radius.is_nan().to_bitmask() as u8)
        });
        self.0.iter_mut().zip(unsure.0).for_each(|(marks, unsure)| *marks &= !unsure);
        unsure.0 != [0; CHUNK / LANES]
    }

    #[inline(always)]
    fn of<S: Simd>(simd: S, spheres: &[Sphere], pairs: &[Pair], test: impl Fn(Spheres<S>) -> u8) -> Self {
        let (mut marks, (whole, rest)) = ([0; CHUNK / LANES], pairs.as_chunks());
        let last = (!rest.is_empty()).then(|| padded(rest));
        for (first, eights) in [(0, whole), (whole.len(), last.as_slice())] {
            for (marks, eight) in marks[first..].iter_mut().zip(eights) {
                *marks = test(Spheres::gather_gaps(simd, spheres, bytemuck::cast_ref::<[Pair; LANES], _>(eight)));
            }
        }
        if !rest.is_empty() {
            marks[whole.len()] &= first_lanes(rest.len());
        }
        Self(marks)
    }

    pub fn from_words(words: [u64; CHUNK / 64]) -> Self {
        Self(bytemuck::cast(words.map(u64::to_le)))
    }

    pub fn words(&self) -> [u64; CHUNK / 64] {
        bytemuck::cast::<_, [u64; CHUNK / 64]>(self.0).map(u64::from_le)
    }

    pub fn count(&self) -> usize {
        self.words().into_iter().map(u64::count_ones).sum::<u32>() as usize
    }

    /// Copies the marked pairs to `out` one by one, which is quickest for a few. Returns their number.
    pub fn pick(&self, pairs: &[Pair], out: &mut [Pair]) -> usize {
        let mut count = 0;
        for (mut word, pairs) in self.words().into_iter().zip(pairs.chunks(64)) {
            while word != 0 {
                out[count] = pairs[word.trailing_zeros() as usize];
                (word, count) = (word & (word - 1), count + 1);
            }
        }
        count
    }

    /// Unmarks all but `kept`, which are some of the marked pairs, in order.
    pub fn retain(&mut self, pairs: &[Pair], kept: &[Pair]) {
        let (mut words, mut next) = (self.words(), 0);
        for (word, pairs) in words.iter_mut().zip(pairs.chunks(64)) {
            let mut rest = *word;
            while rest != 0 {
                let bit = rest.trailing_zeros();
                let is_kept = kept.get(next) == Some(&pairs[bit as usize]);
                *word ^= u64::from(!is_kept) << bit;
                (rest, next) = (rest & (rest - 1), next + usize::from(is_kept));
            }
        }
        *self = Self::from_words(words);
    }

    pub fn append_unmarked(&self, level: SimdLevel, pairs: &[Pair], out: &mut PairList) -> Result<()> {
        let (len, room, (whole, rest)) = (out.len(), out.room(pairs.len() + LANES)?, pairs.as_chunks());
        let count = dispatch!(level, simd => {
            let mut count = 0;
            // Few pairs begin or end in most steps, and picking those out beats moving every eight.
            let words = self.0.as_chunks().0.iter().map(|&word| !u64::from_le_bytes(word));
            let unmarked = words.clone().take(pairs.len() / 64).map(u64::count_ones).sum::<u32>() as usize;
            let picked = if unmarked <= pairs.len() / 12 { pairs.len() / 64 } else { 0 };
            for (mut word, pairs) in words.zip(pairs.as_chunks::<64>().0).take(picked) {
                while word != 0 {
                    room[count] = pairs[word.trailing_zeros() as usize % 64];
                    (word, count) = (word & (word - 1), count + 1);
                }
            }
            for (marks, eight) in self.0.iter().zip(whole).skip(LANES * picked) {
                count += write_lanes(simd, eight, !marks, &mut room[count..]);
            }
            if !rest.is_empty() {
                let lanes = !self.0[whole.len()] & first_lanes(rest.len());
                count += write_lanes(simd, &padded(rest), lanes, &mut room[count..]);
            }
            count
        });
        out.set_len(len + count);
        Ok(())
    }

    /// Copies the marked pairs to `out`, which has room for eight more than all. Returns their number.
    pub fn copy_marked(&self, level: SimdLevel, pairs: &[Pair], out: &mut [Pair]) -> usize {
        let (whole, rest) = pairs.as_chunks();
        dispatch!(level, simd => {
            let mut count = 0;
            for (&marks, eight) in self.0.iter().zip(whole) {
                count += write_lanes(simd, eight, marks, &mut out[count..]);
            }
            if !rest.is_empty() {
                let lanes = self.0[whole.len()] & first_lanes(rest.len());
                count += write_lanes(simd, &padded(rest), lanes, &mut out[count..]);
            }
            count
        })
    }

    /// Moves the marked pairs of `pairs[range]` to the start of `pairs`, which must go on for eight after the range.
    /// Returns their number.
    pub fn move_marked(&self, level: SimdLevel, pairs: &mut [Pair], range: Range<usize>) -> usize {
        dispatch!(level, simd => {
            let mut count = 0;
            for (marks, first) in self.0.iter().zip(range.clone().step_by(LANES)) {
                let eight = *pairs[first..].first_chunk().expect("there is room after the range");
                count += write_lanes(simd, &eight, marks & first_lanes(range.end - first), &mut pairs[count..]);
            }
            count
        })
    }
}

/// Writes the pairs in `lanes` to the start of `out`, and anything to the rest of its first eight. Returns their
/// number.
#[inline(always)]
fn write_lanes<S: Simd>(simd: S, pairs: &[Pair; LANES], lanes: u8, out: &mut [Pair]) -> usize {
    // A pair is two lanes, so spread four bits over eight.
    static DOUBLED: [u8; 16] = [0, 3, 12, 15, 48, 51, 60, 63, 192, 195, 204, 207, 240, 243, 252, 255];
    let halves: &[[u32; LANES]; 2] = bytemuck::cast_ref(pairs);
    let out: &mut [u32] = bytemuck::cast_slice_mut(&mut out[..LANES]);
    let front = pack(simd, u32x8::load_array_ref(simd, &halves[0]), DOUBLED[usize::from(lanes & 15)]);
    let back = pack(simd, u32x8::load_array_ref(simd, &halves[1]), DOUBLED[usize::from(lanes >> 4)]);
    front.store_slice(&mut out[..LANES]);
    back.store_slice(&mut out[2 * (lanes & 15).count_ones() as usize..][..LANES]);
    lanes.count_ones() as usize
}
