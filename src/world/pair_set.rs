//! A hash set of pairs, for finding which of one step's are in the next.
//!
//! A bucket holds eight pairs in one cache line, which are all compared at once. It is seldom full, so a lookup has no
//! branch to mispredict. A full one overflows into the next.

use crate::{
    base::{Pair, PairList, Result, buffer, simd::*},
    narrow_phase::Marks,
};

/// The mean number of pairs in a bucket.
const LOAD: usize = 3;
/// This many buckets are fetched at once: as many as a word of marks has bits.
const AHEAD: usize = u64::BITS as usize;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
struct Bucket([[u64; LANES / 2]; 2]);

#[derive(Debug, Default)]
pub struct PairSet {
    buckets: Vec<Bucket>,
    /// For each bucket: a bit for each lane that was filled, and one for each that has been taken since.
    lanes: Vec<[u8; 2]>,
}

impl PairSet {
    /// Replaces the pairs.
    pub fn fill(&mut self, pairs: &[Pair]) -> Result<()> {
        let count = pairs.len() / LOAD + 1;
        self.lanes.clear();
        buffer::keep_headroom(&mut self.lanes, count)?;
        buffer::keep_headroom(&mut self.buckets, count)?;
        let (buckets, lanes) = (buffer::scratch(&mut self.buckets, count)?, buffer::scratch(&mut self.lanes, count)?);
        for pairs in pairs.chunks(AHEAD) {
            for (key, mut at) in pairs.iter().map(key).zip(homes(buckets, pairs)) {
                while lanes[at][0] == u8::MAX {
                    at = (at + 1) % count;
                }
                let filled = &mut lanes[at][0];
                buckets[at].0.as_flattened_mut()[filled.trailing_ones() as usize % LANES] = key;
                *filled = *filled << 1 | 1;
            }
        }
        Ok(())
    }

    /// Takes out a chunk of pairs, and marks those that were there.
    pub fn take(&mut self, level: SimdLevel, pairs: &[Pair]) -> Marks {
        let (count, mut marks) = (self.lanes.len(), Marks::NONE.words());
        let (buckets, lanes) = (&self.buckets[..count], &mut self.lanes[..]);
        dispatch!(level, simd => {
            for (marks, pairs) in marks.iter_mut().zip(pairs.chunks(AHEAD)) {
                for ((key, mut at), place) in pairs.iter().map(key).zip(homes(buckets, pairs)).zip(0..) {
                    let found = loop {
                        let ([low, high], [filled, taken]) = (&buckets[at].0, &mut lanes[at]);
                        let low = u64x4::load_array_ref(simd, low).simd_eq(key).to_bitmask();
                        let high = u64x4::load_array_ref(simd, high).simd_eq(key).to_bitmask();
                        let found = (low | high << (LANES / 2)) as u8 & *filled;
                        *taken |= found;
                        if found | !*filled != 0 {
                            break found;
                        }
                        at = (at + 1) % count;
                    };
                    *marks |= u64::from(found != 0) << place;
                }
            }
        });
        Marks::from_words(marks)
    }

    /// Appends the pairs that have not been taken.
    pub fn append_rest(&self, out: &mut PairList) -> Result<()> {
        for (lanes, buckets) in self.lanes.chunks(LANES).zip(self.buckets.chunks(LANES)) {
            let left = lanes.iter().rev().fold(0, |left, [filled, taken]| left << LANES | u64::from(filled & !taken));
            let (len, room) = (out.len(), out.room(left.count_ones() as usize)?);
            for (pair, bit) in room.iter_mut().zip(each_bit(left)) {
                let key = buckets[bit / LANES].0.as_flattened()[bit % LANES];
                *pair = Pair { a: key as u32, b: (key >> 32) as u32 };
            }
            out.set_len(len + left.count_ones() as usize);
        }
        Ok(())
    }
}

#[inline(always)]
fn key(pair: &Pair) -> u64 {
    u64::from(pair.a) | u64::from(pair.b) << 32
}

/// The first bucket to look in for each pair. It starts to load them.
#[inline(always)]
fn homes(buckets: &[Bucket], pairs: &[Pair]) -> [usize; AHEAD] {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut homes = [0; AHEAD];
    for (home, pair) in homes.iter_mut().zip(pairs) {
        let hash = key(pair).wrapping_mul(GOLDEN_RATIO);
        let hash = (hash ^ hash >> 32).wrapping_mul(GOLDEN_RATIO) >> 32;
        *home = ((hash * buckets.len() as u64) >> 32) as usize;
        prefetch(&buckets[*home]);
    }
    homes
}
