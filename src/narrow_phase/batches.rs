//! Grouping candidates by their kinds of shape, and handing each group to its kernel eight at a time.

use super::{Marks, hulls, kernels};
use crate::{
    base::{CHUNK, Pair, simd::*},
    shape::{ShapeCache, ShapeKind, Shapes},
};

const KINDS: [ShapeKind; 4] = [ShapeKind::Sphere, ShapeKind::Capsule, ShapeKind::Box, ShapeKind::Geometry];

/// Candidates as the ids of their first and second bodies, with the simpler kind first. Any valid ids follow them.
pub type Ordered = [[u32; CHUNK + LANES]; 2];

/// Marks the pairs that overlap among up to [`CHUNK`] candidates.
pub fn overlaps(level: SimdLevel, shapes: Shapes, candidates: &[Pair]) -> Marks {
    let (count, mut all, mut groups) = (candidates.len(), [[0; CHUNK + LANES]; 2], [0; CHUNK]);
    let present = classify(shapes, candidates, &mut all, &mut groups);
    if present.count_ones() == 1 {
        return decide(level, shapes, groups[0].into(), &all, count);
    }
    let (mut words, mut members, mut places) = (Marks::NONE.words(), [[0; CHUNK + LANES]; 2], [0; CHUNK + LANES]);
    for group in each_bit(present) {
        let listed = dispatch!(level, simd => {
            let marks = Marks::of_bytes(simd, &groups, count, group as u8);
            select(simd, marks, count, &all, &mut members, &mut places)
        });
        for member in decide(level, shapes, group, &members, listed).places() {
            let place = places[member] as usize % CHUNK;
            words[place / 64] |= 1 << (place % 64);
        }
    }
    Marks::from_words(words)
}

/// Orders each candidate and notes its group. Returns a bit for each group that has any.
fn classify(shapes: Shapes, candidates: &[Pair], [firsts, seconds]: &mut Ordered, groups: &mut [u8; CHUNK]) -> u64 {
    let mut present = 0;
    for ((&Pair { a, b }, group), (first, second)) in candidates.iter().zip(groups).zip(firsts.iter_mut().zip(seconds))
    {
        prefetch(&shapes.spheres[a as usize]);
        prefetch(&shapes.spheres[b as usize]);
        let [of_a, of_b] = [a, b].map(|id| shapes.descs[id as usize].kind as u32);
        (*first, *second) = std::hint::select_unpredictable(of_a <= of_b, (a, b), (b, a));
        *group = (of_a.min(of_b) * KINDS.len() as u32 + of_a.max(of_b)) as u8;
        present |= 1 << *group;
    }
    present
}

/// Copies the marked candidates among the first `count`, and their places. Returns their number.
#[inline(always)]
fn select<S: Simd>(
    simd: S,
    marks: Marks,
    count: usize,
    all: &Ordered,
    selected: &mut Ordered,
    places: &mut [u32; CHUNK + LANES],
) -> usize {
    let mut listed = 0;
    for (marks, first) in marks.eights().into_iter().zip((0..count).step_by(LANES)) {
        let at = listed.min(CHUNK);
        (set_lanes(simd, marks) + first as u32).store_slice(&mut places[at..at + LANES]);
        for (all, selected) in all.iter().zip(&mut *selected) {
            let ids = u32x8::from_slice(simd, &all[first..first + LANES]);
            pack(simd, ids, marks).store_slice(&mut selected[at..at + LANES]);
        }
        listed += marks.count_ones() as usize;
    }
    listed
}

/// A kernel's verdicts on the first `count` pairs, as a bit for each that overlaps and one for each that is undecided.
type Kernel = fn(SimdLevel, Shapes, &Ordered, usize) -> [[u8; CHUNK / LANES]; 2];

/// The first kind is not above the second.
pub fn kernel(kinds: [ShapeKind; 2]) -> Kernel {
    use ShapeKind::{Box, Capsule, Geometry, Sphere};
    // Each is a function of its own. As arms of one, they take several times as long to compile.
    macro_rules! of {
        ($test:ident) => {
            of!(|simd, shapes, ids, _lanes| kernels::Pairs::gather(simd, shapes, ids).$test())
        };
        (|$simd:ident, $shapes:ident, $ids:ident, $lanes:ident| $verdict:expr) => {
            |level, shapes, [firsts, seconds], count| {
                let [mut overlaps, mut undecided] = [Marks::NONE.eights(); 2];
                let eights = firsts.as_chunks().0.iter().zip(seconds.as_chunks().0).take(count.div_ceil(LANES));
                dispatch!(level, simd => {
                    for (eight, (firsts, seconds)) in eights.enumerate() {
                        let lanes = first_lanes(count - eight * LANES);
                        let ($simd, $shapes, $ids, $lanes) = (simd, shapes, [firsts, seconds], lanes);
                        let verdict = $verdict;
                        overlaps[eight] = verdict.overlap & lanes;
                        undecided[eight] = !(verdict.overlap | verdict.apart) & lanes;
                    }
                });
                [overlaps, undecided]
            }
        };
    }
    debug_assert!(kinds[0] <= kinds[1]);
    match kinds {
        [Sphere, Sphere] => of!(spheres),
        [Sphere, Capsule] | [Capsule, Sphere] => of!(sphere_and_capsule),
        [Sphere, Box] | [Box, Sphere] => of!(sphere_and_box),
        [Capsule, Capsule] => of!(capsules),
        [Capsule, Box] | [Box, Capsule] => of!(capsule_and_box),
        [Box, Box] => of!(boxes),
        [Sphere | Capsule | Box | Geometry, Geometry] | [Geometry, Sphere | Capsule | Box] => {
            of!(|simd, shapes, ids, lanes| hulls::overlaps(simd, shapes, ids, lanes))
        }
    }
}

/// Marks the pairs that overlap among the first `count`, which are all of one group.
fn decide(level: SimdLevel, shapes: Shapes, group: usize, ids @ [firsts, seconds]: &Ordered, count: usize) -> Marks {
    let kinds = [KINDS[group / KINDS.len()], KINDS[group % KINDS.len()]];
    let [mut overlaps, undecided] = kernel(kinds)(level, shapes, ids, count);
    let mut cache = ShapeCache::new(shapes);
    for place in Marks::from_eights(undecided).places() {
        let (a, b) = (firsts[place], seconds[place]);
        overlaps[place / LANES] |= u8::from(cache.overlap(a.min(b), a.max(b))) << (place % LANES);
    }
    Marks::from_eights(overlaps)
}
