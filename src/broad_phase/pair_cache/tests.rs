use super::{margin::Plan, moved::MovedBodies};
use crate::{
    base::{simd::SimdLevel, workers::Workers},
    broad_phase::{Index, Split, tests::plain},
    shape::{Sphere, Volumes},
};

#[test]
fn a_body_has_moved_as_soon_as_its_drift_and_its_growth_use_up_the_margin() {
    let plan = Plan { shortest_life: 4, margin: 0.5, step: 0.125, radius: 1.0, rounding: 0.0625 };
    let changes =
        [(0.0, 0.0), (0.31, 0.0), (0.43, 0.0), (0.44, 0.0), (0.2, 0.23), (0.2, 0.24), (0.9, -0.5), (0.0, 0.9)];
    let changes = [&changes[..], &[(f32::NAN, 0.0)]].concat();
    let (ids, at) = (Vec::from_iter(0..9), |id: u32, drift, radius| Sphere { centre: [id as f32, drift, 0.0], radius });
    let then: Vec<_> = ids.iter().map(|&id| at(id, 0.0, 1.0)).collect();
    let now: Vec<_> = ids.iter().zip(changes).map(|(&id, (drift, growth))| at(id, drift, 1.0 + growth)).collect();
    for level in SimdLevel::available() {
        let (workers, mut index, mut moved) = (Workers::new(1, level), Index::default(), MovedBodies::default());
        let ((scene, members), threads) = (plain(level, &then, &ids), workers.thread_group(1));
        index.build(threads, scene, members, Split::Coarse, plan.margin).unwrap();
        moved.reserve(9, 9, 9).unwrap();
        moved.start_with(&ids);
        assert_eq!(moved.add_escaped(threads, &index, Volumes::plain(&now), plan, 3), None);
        assert_eq!(moved.add_escaped(threads, &index, Volumes::plain(&now), plan, 4), Some(3));
        assert!(!moved.list(&ids, 9, 3) && moved.list(&ids, 9, 4));
        assert_eq!(moved.ids, [3, 5, 7, 8]);
    }
}
