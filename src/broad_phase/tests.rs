//! A validator for hash grids.

use fastrand::Rng;

use super::{Index, Members, Scene, SphereBounds, Split};
use crate::{
    base::{Filter, FilterSpan, simd::*, workers::Workers},
    narrow_phase::NarrowPhase,
    shape::{Shapes, Sphere, Volumes},
};

pub fn plain<'a>(level: SimdLevel, spheres: &'a [Sphere], ids: &'a [u32]) -> (Scene<'a>, Members<'a>) {
    let shapes = Shapes { spheres, descs: &[], instances: &[] };
    let narrow_phase = NarrowPhase::new(level, shapes, Default::default());
    let (bounds, span) = (SphereBounds::of(level, spheres, ids), FilterSpan::default().with(Filter::DEFAULT));
    (
        Scene { volumes: Volumes::plain(spheres), filters: &[], narrow_phase },
        Members { ids, invalid: &[], bounds, span },
    )
}

/// Checks that each body is in the index once, with its own sphere, in the slot of its cell, and in a grid whose cells
/// are wide enough for it.
fn validate(index: &Index, spheres: &[Sphere]) {
    let mut seen = vec![false; spheres.len()];
    for grid in index.grids() {
        let (layout, bounds) = (grid.group.layout, grid.group.bounds);
        assert_eq!((grid.start(0), grid.start(layout.slots() as u32)), (0, grid.group.count as u32));
        let cell = f64::from(layout.slices) / layout.cells.scale[layout.axes[0]];
        assert!(f64::from(2.0 * bounds.max_radius()) < cell);
        for slot in 0..layout.slots() as u32 {
            assert!(grid.start(slot) <= grid.start(slot + 1));
            for place in grid.start(slot) as usize..grid.start(slot + 1) as usize {
                let (id, kept) = (grid.id(place) as usize, grid.eight::<_, false>(Fallback::new(), place).spheres);
                assert_eq!(Sphere { centre: kept.centre.map(|lanes| lanes[0]), radius: kept.radius[0] }, spheres[id]);
                assert_eq!(layout.cells.slots(kept.centre)[0], slot);
                assert!(spheres[id].radius <= bounds.max_radius() && !std::mem::replace(&mut seen[id], true));
            }
        }
    }
    assert!(seen.into_iter().all(|seen| seen));
}

#[test]
fn every_grid_is_sound_for_any_layout_and_number_of_threads() {
    let (rng, level, mut index) = (&mut Rng::with_seed(3), SimdLevel::default(), Index::default());
    for count in [1, 9, 161, 3000, 70_000] {
        for (size, largest) in [([30.0; 3], 1.0), ([900.0, 0.0, 900.0], 1.0), ([200.0, 5.0, 1e6], 100f32)] {
            let sphere =
                |_| Sphere { centre: size.map(|side| side * rng.f32()), radius: 0.3 * largest.powf(rng.f32()) };
            let (spheres, ids) = (Vec::from_iter((0..count).map(sphere)), Vec::from_iter(0..count));
            let (scene, members) = plain(level, &spheres, &ids);
            for threads in [1, 2] {
                index.build(Workers::new(threads, level).thread_group(2), scene, members, Split::Coarse, 0.0).unwrap();
                validate(&index, &spheres);
            }
        }
    }
}
