use fastrand::Rng;
use hitpair::{Finder, Options, Pair};
use proptest::{prelude::*, sample::select};

use crate::common::{
    back_ends,
    crowd::{Crowd, Layout, Sizes},
    seeded,
};

fn find(finder: &mut Finder, crowd: &Crowd, others: Option<&Crowd>) -> Vec<Pair> {
    match others {
        None => finder.find(&crowd.bodies()),
        Some(others) => finder.find_between(&crowd.bodies(), &others.bodies()),
    }
    .unwrap()
    .to_vec()
}

#[track_caller]
fn assert_equals_brute_force(crowd: &Crowd, others: Option<&Crowd>) {
    let expected = crowd.brute_force(others);
    let mut found = find(&mut Finder::default(), crowd, others);
    found.sort_unstable();
    assert!(found == expected, "found {} pairs, and brute force {}", found.len(), expected.len());
    assert!(
        find(&mut Finder::new(Options::default().sorted(true)), crowd, others) == expected,
        "sorted output differs"
    );
}

#[derive(Clone, Debug)]
struct Recipe(u64, usize, Layout, Sizes);

impl Recipe {
    fn cook(&self) -> Crowd {
        Crowd::new(&mut Rng::with_seed(self.0), self.1, self.2, self.3)
    }
}

fn recipe() -> impl Strategy<Value = Recipe> {
    let count = prop_oneof![1 => 0..3usize, 2 => 3..200usize, 6 => 200..2500usize];
    (any::<u64>(), count, select(&Layout::ALL), select(&Sizes::ALL)).prop_map(|(a, b, c, d)| Recipe(a, b, c, d))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn pairs_within_a_set_equal_brute_force(recipe in recipe()) {
        assert_equals_brute_force(&recipe.cook(), None);
    }

    #[test]
    fn pairs_between_two_sets_equal_brute_force(first in recipe(), second in recipe(), alike in any::<bool>()) {
        let second = if alike { Recipe(first.0, second.1, first.2, second.3) } else { second };
        assert_equals_brute_force(&first.cook(), Some(&second.cook()));
    }

    #[test]
    fn pairs_equal_brute_force_at_any_scale_and_distance_from_the_origin(
        recipe in recipe(),
        scale in select(&[1e-24, 1e-19, 1e-6, 1.0, 1.0, 1.0, 1e4, 1e15][..]),
        offset in proptest::array::uniform3(select(&[0.0, 0.0, 1e4, -65_530.0, 1e6, -2e7, 1e12, -6.8e15, 1e18][..])),
        between in any::<bool>(),
    ) {
        let crowd = Recipe(recipe.0, recipe.1 / 2, recipe.2, recipe.3).cook().moved(scale, offset);
        assert_equals_brute_force(&crowd, between.then_some(&crowd));
    }

    #[test]
    fn filtered_pairs_equal_brute_force(
        recipe in recipe(),
        others in proptest::option::weighted(0.3, recipe()),
        kinds in select(&[1, 2, 3, 5, 12, 100, 10_000][..]),
    ) {
        let rng = &mut Rng::with_seed(recipe.0);
        let others = others.map(|others| if rng.bool() { others.cook().filtered(rng, kinds) } else { others.cook() });
        assert_equals_brute_force(&recipe.cook().filtered(rng, kinds), others.as_ref());
    }

    #[test]
    fn invalid_bodies_are_listed_and_leave_the_others_alone(recipe in recipe()) {
        let (mut crowd, rng) = (recipe.cook(), &mut Rng::with_seed(recipe.0));
        for _ in 0..rng.usize(..=crowd.radii.len()).min(rng.usize(1..40)) {
            let (body, value) =
                (rng.usize(..crowd.radii.len()), [f32::NAN, f32::INFINITY, -1.1e18, 2e18][rng.usize(..4)]);
            match rng.usize(..5) {
                3 => crowd.radii[body] = value,
                4 => crowd.radii[body] = -1e-30,
                axis => crowd.positions[body][axis] = value,
            }
        }
        let expected: Vec<_> = (0..crowd.radii.len() as u32).filter(|&body| !crowd.is_valid(body as usize)).collect();
        for options in back_ends() {
            let mut finder = Finder::new(options);
            find(&mut finder, &crowd, Some(&crowd));
            assert_eq!((finder.invalid(), finder.invalid_others()), (&expected[..], &expected[..]));
        }
        assert_equals_brute_force(&crowd, None);
    }
}

#[test]
fn bytes_are_the_same_on_every_simd_level_and_thread_count_and_after_unrelated_scenes() {
    let mut finders: Vec<_> = back_ends().into_iter().map(Finder::new).collect();
    let rng = &mut Rng::with_seed(3);
    for (case, layout) in Layout::ALL.into_iter().cycle().take(20).enumerate() {
        let count = if matches!(layout, Layout::Coincident) { 900 } else { [75_000, 900, 5000][case % 3] };
        let sizes = [Sizes::Equal, Sizes::Similar, Sizes::SomeZero, Sizes::Classes][case % 4];
        let crowd = Crowd::new(rng, count, layout, sizes);
        let crowd = if case % 5 == 3 { crowd.filtered(rng, 4) } else { crowd };
        let others = (case % 7 == 2).then(|| Crowd::new(rng, 3000, layout, Sizes::LogUniform));
        let expected = find(&mut Finder::new(Options::default().threads(1)), &crowd, others.as_ref());
        for finder in &mut finders {
            assert!(find(finder, &crowd, others.as_ref()) == expected, "case {case}: {layout:?}, {sizes:?}");
        }
    }
}

#[test]
fn a_scene_large_enough_for_buckets_equals_a_sweep_along_x() {
    let crowd = Crowd::new(&mut Rng::with_seed(5), 400_000, Layout::Plane, Sizes::Similar);
    let axis = (0..3).find(|&axis| crowd.positions[0][axis] != crowd.positions[1][axis]).unwrap();
    let mut order: Vec<_> = (0..400_000).map(|id| (crowd.positions[id], crowd.radii[id], id as u32)).collect();
    order.sort_by(|a, b| a.0[axis].total_cmp(&b.0[axis]));
    let mut expected = Vec::new();
    for (rank, a) in order.iter().enumerate() {
        for b in order[rank + 1..].iter().take_while(|b| b.0[axis] - a.0[axis] < 1.25) {
            if crate::common::crowd::spheres_touch(a.0, a.1, b.0, b.1) {
                expected.push(Pair { a: a.2.min(b.2), b: a.2.max(b.2) });
            }
        }
    }
    expected.sort_unstable();
    assert!(expected.len() > 50_000);
    for threads in [1, 4] {
        assert!(find(&mut Finder::new(Options::default().sorted(true).threads(threads)), &crowd, None) == expected);
    }
}
