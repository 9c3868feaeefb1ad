//! The exact test of a world's candidates: owners, ignored pairs, shapes and paths.

use glam::{DVec3, Vec3};

use super::{
    diff::Diff,
    impact::sweep,
    store::{State, Store},
};
use crate::{
    base::{Filter, Pair, keep, keep_unrelated, simd::*},
    broad_phase::PairFilter,
    shape::{BOUND_MARGIN, Impact, MAX_MAGNITUDE, Obb, ShapeCache, Sphere, Spheres, overlap, to_f64},
};

pub struct Narrow<'a> {
    pub store: &'a Store,
    /// Meets whatever any swept body meets.
    pub swept: Filter,
    /// Whether the bodies that are being indexed are known to be just spheres.
    pub all_exact: bool,
    pub diff: &'a Diff,
}

/// Whether a body's path can matter. Paths are relative, so a swept body's target has one too.
#[inline(always)]
fn has_path(store: &Store, swept: Filter, slot: u32) -> bool {
    store.has(slot, State::SWEPT) || swept.meets(store.filters[slot as usize])
}

/// The way that a body has come, if it has moved and that can matter.
#[inline(always)]
fn path(store: &Store, swept: Filter, slot: u32) -> Option<DVec3> {
    let displacement = || to_f64(store.spheres[slot as usize].centre) - to_f64(store.start(slot));
    has_path(store, swept, slot).then(displacement).filter(|&displacement| displacement != DVec3::ZERO)
}

/// How far rounding to f32 can move the middle of a path, and shorten it by underflow.
#[inline(always)]
fn rounding(middle: Vec3) -> f32 {
    middle.abs().element_sum() * f32::EPSILON + 1e-18
}

/// Widens the `bound` of a valid body to cover its path.
#[inline(always)]
pub fn path_bound(store: &Store, swept: Filter, slot: u32, bound: Sphere) -> Sphere {
    if !has_path(store, swept, slot) {
        return bound;
    }
    let (start, end) = (Vec3::from_array(store.start(slot)), Vec3::from_array(bound.centre));
    if start == end {
        return bound;
    }
    let middle = 0.5 * (start + end);
    let radius = (bound.radius + 0.5 * (end - start).length() + rounding(middle)) * BOUND_MARGIN;
    Sphere { centre: middle.to_array(), radius }
}

/// As [`path_bound`] for eight swept spheres, which is what bullets are. Returns false, with nothing written, unless
/// they are all such, have moved and are valid at both ends.
#[inline(always)]
pub fn bound_bullets<S: Simd>(simd: S, store: &Store, slots: &[u32; LANES], bounds: &mut [Sphere]) -> bool {
    if !slots.iter().all(|&slot| store.states[slot as usize] & (State::SWEPT | State::SHAPED) == State::SWEPT) {
        return false;
    }
    let (now, start) =
        (Spheres::gather(simd, &store.spheres, slots), Spheres::gather(simd, &store.before, slots).centre);
    let (mut valid, mut still) =
        (now.radius.simd_ge(0.0) & now.radius.simd_le(MAX_MAGNITUDE), now.radius.simd_eq(now.radius));
    let (mut middle, mut squares) = (start, start);
    for axis in 0..3 {
        let (start, end) = (start[axis], now.centre[axis]);
        valid &= start.abs().simd_le(MAX_MAGNITUDE) & end.abs().simd_le(MAX_MAGNITUDE);
        still &= start.simd_eq(end);
        (middle[axis], squares[axis]) = ((start + end) * 0.5, (end - start) * (end - start));
    }
    if !valid.all_true() || still.any_true() {
        return false;
    }
    let ([x, y, z], length) = (middle, (squares[0] + squares[1] + squares[2]).sqrt());
    let rounding = (x.abs() + y.abs() + z.abs()) * f32::EPSILON + 1e-18;
    let radius = (now.radius + length * 0.5 + rounding) * BOUND_MARGIN;
    for (lane, two) in transpose_halves(simd, [x, y, z, radius]).into_iter().enumerate() {
        [bounds[slots[lane] as usize], bounds[slots[lane + 4] as usize]] = bytemuck::cast(two.to_array());
    }
    true
}

impl Narrow<'_> {
    /// Whether a pair that does not overlap now passed through each other in this step.
    #[inline(always)]
    fn crossed(&self, shapes: &mut ShapeCache, pair: Pair) -> bool {
        let (store, Pair { a, b }) = (self.store, pair);
        if !store.has(a, State::SWEPT) && !store.has(b, State::SWEPT) {
            return false;
        }
        let Some(Impact { time, .. }) = sweep(store, shapes, pair) else { return false };
        // At the start they are judged by the test that the last step used, which may round otherwise than the cast.
        let started_inside = if store.has(a, State::SHAPED) || store.has(b, State::SHAPED) {
            let [first, second] = shapes.pair(a, b);
            overlap(&first.at(to_f64(store.start(a))), &second.at(to_f64(store.start(b))))
        } else {
            let at_start = |slot: u32| Sphere { centre: store.start(slot), ..store.spheres[slot as usize] };
            at_start(a).overlaps(&at_start(b))
        };
        if !started_inside {
            return time > 0.0
                || store.start(a) != store.spheres[a as usize].centre
                || store.start(b) != store.spheres[b as usize].centre;
        }
        // Leaving is an ordinary exit. But a body that began its life inside another has yet to enter it.
        !self.diff.may_have_ended(pair)
    }
}

impl PairFilter for Narrow<'_> {
    fn are_exact(&self, ids: &[u32]) -> bool {
        let store = self.store;
        self.all_exact
            || ids
                .iter()
                .all(|&slot| !store.has(slot, State::SHAPED | State::SWEPT) && path(store, self.swept, slot).is_none())
    }

    fn obb(&self, slot: u32) -> Option<Obb> {
        let posed = self.store.shapes().get(slot);
        match path(self.store, self.swept, slot) {
            Some(displacement) => {
                Some(Obb::new(&posed, displacement, rounding((posed.centre - 0.5 * displacement).as_vec3()).into()))
            }
            None => self.store.has(slot, State::SHAPED).then(|| Obb::new(&posed, DVec3::ZERO, 0.0)),
        }
    }

    fn keep(&self, candidates: &mut [Pair], exact: bool) -> usize {
        let store = self.store;
        let mut count = keep_unrelated(candidates, if store.owned > 0 { &store.owners } else { &[] });
        if !store.ignored.is_empty() {
            count = keep(&mut candidates[..count], |pair| !store.is_ignored(pair));
        }
        if exact {
            return count;
        }
        let shapes = &mut ShapeCache::new(store.shapes());
        keep(&mut candidates[..count], |pair| shapes.overlap(pair.a, pair.b) || self.crossed(shapes, pair))
    }
}
