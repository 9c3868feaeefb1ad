//! The heaps here would take minutes if their bodies were compared, so a test that ends has shown that they were not.

use hitpair::{Bodies, BodyFlags, Column, Error, Finder, MAX_BODIES, Options, Pair, Shape};

use crate::common::back_ends;

const HEAP: usize = 1_000_000;

fn heap(count: usize) -> Bodies<'static> {
    Bodies::new(count).positions(Column::repeat(&[1.0, 2.0, 3.0])).radii(Column::repeat(&0.5))
}

fn message(bodies: &Bodies) -> String {
    Finder::default().find(bodies).unwrap_err().to_string()
}

#[test]
fn the_lattice_has_26460_exactly_touching_pairs() {
    let positions: Vec<_> = (0..9261).map(|site| [site / 441, site / 21 % 21, site % 21].map(|at| at as f32)).collect();
    assert_eq!(Finder::default().find(&Bodies::spheres(&positions, Column::repeat(&0.5))).unwrap().len(), 26_460);
    let smaller = 0.5f32.next_down();
    assert_eq!(Finder::default().find(&Bodies::spheres(&positions, Column::repeat(&smaller))).unwrap(), []);
}

#[test]
fn an_empty_second_set_gives_no_pairs_rather_than_those_within_the_first() {
    assert_eq!(Finder::default().find_between(&heap(3), &Bodies::new(0)).unwrap(), []);
}

#[test]
fn a_heap_that_cannot_meet_itself_is_not_compared() {
    let mut finder = Finder::default();
    assert_eq!(finder.find(&heap(HEAP).masks(Column::repeat(&2))).unwrap(), []);
    assert_eq!(finder.find(&heap(HEAP).flags(Column::repeat(&BodyFlags::STATIC))).unwrap(), []);
    assert_eq!(finder.find(&heap(HEAP).flags(&vec![BodyFlags::PASSIVE; HEAP])).unwrap(), []);
}

#[test]
fn a_heap_of_bullets_with_thousands_of_filters_meets_only_its_target() {
    let mut layers: Vec<_> = (0..HEAP as u32).map(|bullet| bullet % 0xfff + 1).collect();
    let mut masks: Vec<_> = (0..HEAP as u32).map(|bullet| (bullet % 0x7ff + 1) << 16).collect();
    (layers[77], masks[77]) = (u32::MAX, u32::MAX);
    assert_eq!(Finder::default().find(&heap(HEAP).layers(&layers).masks(&masks)).unwrap().len(), HEAP - 1);
}

#[test]
fn heaps_that_meet_only_bodies_elsewhere_are_not_compared() {
    // Each side's shots sit on its own ships, and can hit only the other side's, which are far away.
    let kind = |body: usize| [body % 4, 3 - body % 4][body / 4 % 2];
    let positions: Vec<_> = (0..HEAP).map(|body| [(kind(body) % 2 * 100) as f32, 0.0, 0.0]).collect();
    let layers: Vec<_> = (0..HEAP).map(|body| 1 << kind(body)).collect();
    let masks: Vec<_> = (0..HEAP).map(|body| 8 >> kind(body)).collect();
    for options in back_ends() {
        let bodies = heap(HEAP).positions(&positions).layers(&layers).masks(&masks);
        assert_eq!(Finder::new(options).find(&bodies).unwrap(), []);
    }
}

#[test]
fn a_million_points_of_zero_radius_are_not_all_compared() {
    let positions: Vec<_> = (0..HEAP).map(|body| [(body / 2 % 700) as f32, (body / 1400) as f32, 1e18]).collect();
    let points = Bodies::spheres(&positions, Column::repeat(&0.0));
    assert_eq!(Finder::default().find(&points).unwrap().len(), HEAP / 2);
    assert_eq!(Finder::default().find_between(&points, &points).unwrap().len(), HEAP * 2);
}

#[test]
fn too_many_pairs_is_an_error_that_leaves_empty_results_and_a_working_finder() {
    for threads in [1, 4] {
        let mut finder = Finder::new(Options::default().threads(threads));
        assert_eq!(finder.find(&heap(3)).unwrap().len(), 3);
        assert_eq!(finder.find(&heap(200_000)), Err(Error::TooManyPairs { limit: 1 << 24 }));
        assert_eq!(finder.pairs(), []);
        assert_eq!(finder.find(&heap(2)).unwrap(), [Pair { a: 0, b: 1 }]);
    }
}

#[test]
fn exactly_max_pairs_is_allowed() {
    let find = |limit| Finder::new(Options::default().max_pairs(limit)).find(&heap(300)).map(<[_]>::len);
    assert_eq!(find(44_850), Ok(44_850));
    assert_eq!(find(44_849), Err(Error::TooManyPairs { limit: 44_849 }));
}

#[test]
fn fields_of_records_are_columns() {
    let records: [[f32; 5]; 3] = [[9.0, 0.0, 0.0, 0.0, 1.0], [9.0, 5.0, 0.0, 0.0, 1.0], [9.0, 7.0, 0.0, 0.0, 1.0]];
    let bodies =
        Bodies::new(3).positions(Column::field(&records, 4).unwrap()).radii(Column::field(&records, 16).unwrap());
    assert_eq!(Finder::default().find(&bodies).unwrap(), [Pair { a: 1, b: 2 }]);
    assert!(Column::<[f32; 3]>::field(&records, 12).is_err());
}

#[test]
fn a_malformed_batch_is_an_error_that_names_the_column_and_the_index() {
    assert_eq!(message(&heap(3).radii(&[1.0, 1.0])), "bodies.radii has 2 values, but 3 are needed");
    assert!(message(&Bodies::new(1)).starts_with("bodies.positions is absent"));
    assert!(message(&Bodies::new(1).positions(&[[0.0; 3]])).starts_with("bodies.radii is absent"));
    assert!(message(&heap(2).shapes(&[Shape::SPHERE, Shape::BOX])).contains("half_extents is absent, but body 1"));
    let flags = [BodyFlags::empty(), BodyFlags::from_bits_retain(64)];
    assert!(message(&heap(2).flags(&flags)).starts_with("bodies.flags[1] is 0x40"));
    assert!(message(&heap(MAX_BODIES + 1)).contains("above the limit"));
}
