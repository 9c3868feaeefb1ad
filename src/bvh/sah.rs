//! Splitting by the surface area heuristic, with bins: a range is cut across its longest axis where the sum of each
//! side's area times its number of items is least.

use std::ops::Range;

use super::{Aabb, Item, build::Splitter};
use crate::base::buffer::partition;

const BINS: usize = 16;
/// Up to this many items, a border is moved to where it fills the nodes below. Above it, only a sample is binned.
const SMALL: usize = 512;
/// A cut that leaves less than this share of the cost has found a gap, and is not moved.
const GAP: f64 = 0.4;

pub struct Sah<'a>(pub &'a mut [Item]);

impl Splitter for Sah<'_> {
    fn split(&mut self, range: Range<usize>, full: usize) -> usize {
        range.start + split(&mut self.0[range], full)
    }

    fn leaves(&mut self, range: Range<usize>) -> impl Iterator<Item = Item> {
        // A selection leaves the order of each side open, so it is settled here.
        self.0[range.clone()].sort_unstable_by_key(|item| item.id);
        self.0[range].iter().copied()
    }
}

fn split(items: &mut [Item], full: usize) -> usize {
    let size = |item: &Item| item.aabb.size().max_element();
    let (mut centres, mut sizes) = (Aabb::EMPTY, [f32::INFINITY, 0.0]);
    for item in items.iter() {
        (centres, sizes) =
            (centres.including(item.aabb.centre()), [sizes[0].min(size(item)), sizes[1].max(size(item))]);
    }
    let (count, axis, length) = (items.len(), centres.size().max_position(), centres.size().max_element());
    // A few items that span much of the range would swell both sides, so they get a subtree of their own.
    let large = (0.5 * length).max(4.0 * sizes[0]).max(0.25 * sizes[1]);
    if sizes[1] > large && items.iter().filter(|item| size(item) > large).count() <= count / 2 {
        return partition(items, |item| size(item) > large);
    }

    let (along, scale) = (|item: &Item| item.aabb.centre()[axis], BINS as f32 / length.max(1e-30));
    let bin_of = |item: &Item| (((along(item) - centres.min[axis]) * scale) as usize).min(BINS - 1);
    let mut bins = [(Aabb::EMPTY, 0); BINS];
    for item in items.iter().step_by(count.div_ceil(SMALL)) {
        let bin = &mut bins[bin_of(item)];
        *bin = (bin.0.union(item.aabb), bin.1 + 1);
    }
    let cut = best_cut(&bins);
    match cut {
        Some(cut) if count > SMALL || cut.share_of_cost < GAP => partition(items, |item| bin_of(item) < cut.bin),
        None if count > SMALL => count / 2,
        _ => {
            let wanted = cut.map_or(count / 2, |cut| cut.before);
            let border = ((wanted + full / 2) / full).clamp(1, (count - 1) / full) * full;
            items.select_nth_unstable_by(border, |a, b| along(a).total_cmp(&along(b)).then(a.id.cmp(&b.id)));
            border
        }
    }
}

#[derive(Clone, Copy)]
struct Cut {
    /// The first bin after it, and how many items are before it.
    bin: usize,
    before: usize,
    share_of_cost: f64,
}

/// `None` if all items are in one bin.
fn best_cut(bins: &[(Aabb, usize); BINS]) -> Option<Cut> {
    let cost = |(aabb, count): (Aabb, usize)| f64::from(aabb.area()) * count as f64;
    let join = |a: (Aabb, usize), b: (Aabb, usize)| (a.0.union(b.0), a.1 + b.1);
    let mut after = *bins;
    (1..BINS).rev().for_each(|bin| after[bin - 1] = join(after[bin - 1], after[bin]));
    let (mut before, mut best) = (bins[0], None::<(f64, usize, usize)>);
    for bin in (1..BINS).filter(|&bin| bins[bin].1 > 0) {
        let total = cost(before) + cost(after[bin]);
        if before.1 > 0 && best.is_none_or(|best| total < best.0) {
            best = Some((total, bin, before.1));
        }
        before = join(before, bins[bin]);
    }
    best.map(|(total, bin, before)| Cut { bin, before, share_of_cost: total / cost(after[0]) })
}
