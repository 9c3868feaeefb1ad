//! A repeatable random sample of a group, from which its grid is planned.

use super::cells::Cells;
use crate::{
    base::{Result, buffer, simd::*},
    shape::{Sphere, Spheres},
};

/// An odd number near 2³² divided by the golden ratio, whose multiples spread evenly.
pub const SCRAMBLE: u32 = 0x9e37_79b1;

#[derive(Debug, Default)]
pub struct Sample {
    spheres: Vec<Sphere>,
    population: usize,
    /// A cell's hash, and how many sampled bodies it has held so far.
    tallies: Vec<(u32, u32)>,
}

impl Sample {
    /// About 3√n bodies, so that the number of sampled pairs that share a cell does not depend on n.
    fn size(population: usize) -> usize {
        (3 * population.isqrt()).max(48).min(population) / LANES * LANES
    }

    /// Makes room for any sample of up to `population` bodies.
    pub fn reserve(&mut self, population: usize) -> Result<()> {
        let size = Self::size(population);
        buffer::reserve(&mut self.spheres, size)?;
        buffer::scratch(&mut self.tallies, (2 * size).next_power_of_two()).map(drop)
    }

    /// Draws from a group of more than eight bodies, none twice, and adds `margin` to their radii.
    ///
    /// Evenly spaced picks would never take two bodies that are next to each other in the input, and those are often
    /// neighbours in space. This walks a scrambling permutation of the indices instead.
    pub fn draw(&mut self, spheres: &[Sphere], margin: f32, ids: &[u32]) {
        let bits = ids.len().next_power_of_two().ilog2();
        let mask = (1 << bits) - 1;
        let mix = |index: u32| {
            let index = index.wrapping_mul(SCRAMBLE).wrapping_add(0x632b_e5ab) & mask;
            index ^ index >> (bits / 2)
        };
        let picks = (0..=mask).filter_map(|turn| ids.get(mix(mix(turn)) as usize));
        self.spheres.clear();
        self.spheres.extend(picks.take(Self::size(ids.len())).map(|&id| spheres[id as usize]));
        self.spheres.iter_mut().for_each(|sphere| sphere.radius += margin);
        self.population = ids.len();
    }

    pub fn spheres(&self) -> &[Sphere] {
        &self.spheres
    }

    /// How far the bulk of the group spreads along each axis, leaving outliers aside.
    pub fn bulk_extents(&self) -> [f64; 3] {
        // From the second lowest to the second highest of 32 is about seven eighths of an even spread.
        let (mut low, mut high) = ([[f32::INFINITY; 3]; 2], [[f32::NEG_INFINITY; 3]; 2]);
        for sphere in self.spheres.iter().take(32) {
            for (axis, &value) in sphere.centre.iter().enumerate() {
                low[1][axis] = low[1][axis].min(low[0][axis].max(value));
                low[0][axis] = low[0][axis].min(value);
                high[1][axis] = high[1][axis].max(high[0][axis].min(value));
                high[0][axis] = high[0][axis].max(value);
            }
        }
        [0, 1, 2].map(|axis| (f64::from(high[1][axis]) - f64::from(low[1][axis])) * 1.2)
    }

    /// Estimates how many other bodies share a cell with the average body, at `scale` cells per unit.
    pub fn crowding(&mut self, level: SimdLevel, scale: [f64; 3]) -> f64 {
        let cells = Cells { scale, stride: [0x2c1b_3c6d, 0x297a_2d39, 0x5bd1_e995], mask: u32::MAX };
        let tallies = &mut self.tallies[..(2 * self.spheres.len()).next_power_of_two()];
        tallies.fill((0, 0));
        let shared = dispatch!(level, simd => count_sharers(simd, &self.spheres, &cells, tallies));
        let size = self.spheres.len() as f64;
        2.0 * shared as f64 / (size * (size - 1.0)) * (self.population - 1) as f64
    }
}

/// Counts the pairs that share a cell. A cell that loses its tally to another starts again, which misses a few.
#[inline(always)]
fn count_sharers<S: Simd>(simd: S, spheres: &[Sphere], cells: &Cells, tallies: &mut [(u32, u32)]) -> u64 {
    let shift = 32 - tallies.len().ilog2();
    let mut shared = 0;
    for eight in spheres.as_chunks::<LANES>().0 {
        let hashes = cells.slots(Spheres::gather(simd, eight, &[0, 1, 2, 3, 4, 5, 6, 7]).centre);
        let places = ((hashes ^ (hashes >> 15)) * SCRAMBLE) >> shift;
        for (hash, place) in hashes.to_array().into_iter().zip(places.to_array()) {
            let tally = &mut tallies[place as usize];
            let earlier = std::hint::select_unpredictable(tally.0 == hash, tally.1, 0);
            shared += u64::from(earlier);
            *tally = (hash, earlier + 1);
        }
    }
    shared
}
