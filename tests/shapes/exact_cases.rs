use fastrand::Rng;
use hitpair::{Finder, Options, Pair};

use crate::{
    cast,
    common::{
        back_ends,
        body::{Body, batch},
    },
    overlap,
};

const QUARTER_TURN_ABOUT_Z: [f32; 4] = [0.0, 0.0, std::f32::consts::FRAC_1_SQRT_2, std::f32::consts::FRAC_1_SQRT_2];

#[test]
fn shapes_along_the_axes_that_exactly_touch_overlap_and_one_step_farther_do_not() {
    // Each reaches exactly 1 along x.
    let shapes = [
        Body::sphere([0.0; 3], 1.0),
        Body::capsule([0.0; 3], 3.0, 1.0),
        Body::capsule([0.0; 3], 0.75, 0.25).turned(QUARTER_TURN_ABOUT_Z),
        Body::cuboid([0.0; 3], [1.0, 2.0, 3.0]),
        Body::cuboid([0.0; 3], [5.0, 1.0, 0.0]).turned(QUARTER_TURN_ABOUT_Z),
    ];
    for (a, b) in shapes.into_iter().flat_map(|a| shapes.map(|b| (a, b))) {
        for x in [0.0, -3.0, 65_000.0f32] {
            let (a, touching) = (a.at([x, 7.0, 7.0]), x + 2.0);
            assert!(overlap(a, b.at([touching, 7.0, 7.0])), "{a:?} {b:?}");
            assert!(!overlap(a, b.at([(touching + 3e-7).next_up(), 7.0, 7.0])), "{a:?} {b:?}");
        }
    }
    let cube = Body::cuboid([0.0; 3], [0.5; 3]);
    assert!(overlap(cube, cube.at([1.0, 1.0, 0.0])) && overlap(cube, cube.at([1.0; 3])));
}

#[test]
fn a_rotation_of_any_length_is_normalised_and_a_zero_one_is_invalid() {
    let (rod, tip) = (Body::capsule([0.0; 3], 5.0, 0.1), Body::sphere([5.0, 0.0, 0.0], 0.0));
    for length in [1e-30, 0.3, 7.0, 1e18] {
        assert!(overlap(rod.turned([0.0, 0.0, length, length]), tip));
    }
    let mut finder = Finder::default();
    assert_eq!(finder.find(&batch(&[rod.turned([0.0; 4]), rod, rod])).unwrap(), [Pair { a: 1, b: 2 }]);
    assert_eq!(finder.invalid(), [0]);
    assert_eq!(finder.contact(Pair { a: 0, b: 1 }).unwrap().depth, f32::MIN);
    assert!(finder.contact(Pair { a: 0, b: 3 }).is_err());
}

#[test]
fn values_that_a_shape_does_not_use_are_ignored() {
    let bodies = [
        Body { half_extents: [f32::NAN; 3], rotation: [0.0; 4], ..Body::sphere([0.0; 3], 1.0) },
        Body { half_extents: [f32::NAN, 1.0, -1.0], ..Body::capsule([0.0; 3], 1.0, 1.0) },
        Body { radius: f32::NAN, ..Body::cuboid([0.0; 3], [1e18; 3]) },
        Body::cuboid([0.0; 3], [1.0, -1.0, 1.0]),
    ];
    let mut finder = Finder::default();
    assert_eq!(finder.find(&batch(&bodies)).unwrap().len(), 3);
    assert_eq!(finder.invalid(), [3]);
}

#[test]
fn parallel_capsules_and_stacked_boxes_meet_in_the_middle_of_what_they_share() {
    let contact = Body::capsule([0.0; 3], 2.0, 1.0).contact(Body::capsule([1.5, 2.0, 0.0], 2.0, 1.0));
    assert_eq!((contact.point, contact.normal, contact.depth), ([0.75, 1.0, 0.0], [1.0, 0.0, 0.0], 0.5));
    let contact = Body::cuboid([0.0; 3], [9.0, 1.0, 9.0]).contact(Body::cuboid([3.0, 1.75, 4.0], [1.0; 3]));
    let [x, y, z] = contact.point;
    assert_eq!((x, z, contact.normal, contact.depth), (3.0, 4.0, [0.0, 1.0, 0.0], 0.25));
    assert!(0.75 < y && y < 1.0);
}

#[test]
fn a_ray_along_a_face_an_axis_or_through_a_flat_box_hits() {
    let ray = |from, target| {
        cast(Body::sphere(from, 0.0), [0.0, 3.0, 0.0], f32::INFINITY, target).map(|hit| (hit.distance, hit.normal))
    };
    let up_from_below = |distance| Some((distance, [0.0, -1.0, 0.0]));
    assert_eq!(ray([1.0, -5.0, 0.0], Body::cuboid([0.0; 3], [1.0; 3])), up_from_below(4.0));
    assert_eq!(ray([0.0, -5.0, 0.0], Body::cuboid([0.0; 3], [1.0, 0.0, 1.0])), up_from_below(5.0));
    assert_eq!(ray([0.0, -5.0, 0.0], Body::capsule([0.0; 3], 2.0, 1.0)), up_from_below(2.0));
    assert_eq!(ray([0.0, -1e7, 0.0], Body::sphere([0.0; 3], 1.0)), up_from_below(9_999_999.0));
    assert_eq!(ray([1.001, -5.0, 0.0], Body::cuboid([0.0; 3], [1.0; 3])), None);
}

#[test]
fn a_search_among_walls_rods_and_small_shapes_equals_testing_every_pair() {
    for (seed, offset) in [(1, 0.0), (2, 30_000.0), (3, 0.0), (4, 0.0)] {
        let rng = &mut Rng::with_seed(seed);
        let mut bodies: Vec<_> = (0..2500).map(|_| Body::random(rng, 25.0)).collect();
        for (index, body) in bodies.iter_mut().enumerate() {
            body.position[0] += offset;
            match index % 100 {
                0 => body.half_extents[1] *= 10f32.powi(rng.i32(1..5)),
                1 => body.half_extents = body.half_extents.map(|size| size * 20.0),
                _ if seed == 3 => *body = Body::sphere(body.position, 0.4),
                // A few shapes among spheres of their own size.
                10.. if seed == 4 => *body = Body::sphere(body.position, 0.5 + 0.5 * rng.f32()),
                _ => (),
            }
        }
        let mut finder = Finder::new(Options::default().sorted(true));
        let found = finder.find(&batch(&bodies)).unwrap().to_vec();
        for pair in (0..2500).flat_map(|a| (a + 1..2500).map(move |b| Pair { a, b })) {
            let [a, b] = [pair.a, pair.b].map(|body| bodies[body as usize]);
            let far = pair.a % 100 > 1
                && pair.b % 100 > 1
                && (0..3).any(|axis| (a.position[axis] - b.position[axis]).abs() > 4.0);
            let depth = if far { -1.0 } else { finder.contact(pair).unwrap().depth };
            assert!(found.binary_search(&pair).is_ok() == (depth >= 0.0) || depth.abs() < 1e-6, "{depth}: {a:?} {b:?}");
        }
        let unsorted: Vec<_> = back_ends()
            .into_iter()
            .map(|options| Finder::new(options).find(&batch(&bodies)).unwrap().to_vec())
            .collect();
        assert!(found.len() > 1000 && unsorted.iter().all(|pairs| *pairs == unsorted[0]));
    }
}
