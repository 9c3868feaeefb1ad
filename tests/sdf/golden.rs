//! One hash of a field, its texture and a voyage through it. It must hold on every CPU.

use std::fmt::Write;

use fastrand::Rng;
use glam::Vec2;
use hitpair::{Boat, Bodies, Column, Helm, Queries, Sdf, SdfOptions, SimdLevel};

use crate::{common::hash::Hash, distances, heights::Heights, lift, packed};

const GOLDEN: u64 = 0xdb43_25b4_da04_02c3;

fn run(heights: &Heights, options: SdfOptions) -> u64 {
    let (mut hash, mut rng) = (Hash::default(), Rng::with_seed(6));
    let mut scatter = |count, low: f32, high: f32| -> Vec<_> {
        (0..count).map(|_| lift(low + Vec2::new(rng.f32(), rng.f32()) * (high - low))).collect()
    };
    let mut sdf = Sdf::from_heights(&heights.grid(), 0.0, options).unwrap();
    hash.add(bytemuck::cast_slice(&distances(&sdf)));
    sdf.add_obstacles(&Bodies::spheres(&scatter(20, 0.0, 500.0), Column::repeat(&6.0))).unwrap();
    hash.add(packed(&sdf, 50.0).as_flattened());

    let (starts, velocities) = (scatter(40, 0.0, 500.0), scatter(40, -4.0, 4.0));
    sdf.cast(&Queries::points(&starts).directions(&velocities), |hit| write!(hash, "{hit:?}").unwrap()).unwrap();
    let mut boats: Vec<_> = starts.iter().map(|&start| Boat::new(start, [0.0; 3])).collect();
    for _ in 0..100 {
        let helm = Helm::new(&velocities, Column::repeat(&1.5)).half_lengths(Column::repeat(&2.0));
        sdf.steer(&mut boats, &helm, 0.5).unwrap();
    }
    hash.add(bytemuck::cast_slice(&boats));
    hash.0
}

#[test]
fn the_golden_hash_holds_on_every_simd_level_and_thread_count() {
    let heights = Heights { spacing: Vec2::new(0.7, 1.1), ..Heights::islands(801, 530, 6) };
    let levels = SimdLevel::available().map(|level| SdfOptions::default().simd(level).threads(1));
    for options in levels.chain([2, 3].map(|threads| SdfOptions::default().threads(threads))) {
        let hash = run(&heights, options);
        assert!(hash == GOLDEN, "{hash:#x} with {options:?}");
    }
}
