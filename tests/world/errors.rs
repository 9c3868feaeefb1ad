use hitpair::{Bodies, BodyId, Column, Event, EventKind, Queries, Shape, World};

use crate::{common::body::Body, step};

#[test]
fn a_bad_batch_is_an_error_that_names_the_index_and_changes_nothing() {
    let mut world = World::default();
    let [a, b, stale] = [(); 3].map(|()| Body::sphere([0.0; 3], 1.0).add_to(&mut world));
    world.remove(&[stale]).unwrap();
    assert_eq!(step(&mut world), [1, 0, 0]);

    let away = Bodies::new(3).positions(&[[10.0; 3], [20.0; 3], [30.0; 3]]);
    let shapes = [Shape::SPHERE, bytemuck::cast(4u32)];
    let two = Bodies::new(2).positions(&[[10.0; 3], [20.0; 3]]).radii(Column::repeat(&1.0));
    let refusals = [
        (world.update(&[a, b, stale], &away), "ids[2] is 0x300000001, which is not a body"),
        (world.update(&[a, b, BodyId(0)], &away), "ids[2] is 0x0"),
        (world.teleport(&[b, a, b], &away), "ids[2] is 0x200000001, which is repeated"),
        (world.update(&[a, b], &away), "ids has 2 values, but 3 are needed"),
        (world.remove(&[a, stale]), "ids[1]"),
        (world.remove(&[a, a]), "ids[1] is 0x100000001, which is repeated"),
        (world.update(&[a, b], &two.shapes(&shapes)), "changes.shapes[1] is 4"),
        (world.add(&two.shapes(&shapes)).map(drop), "bodies.shapes[1] is 4"),
        (world.ignore(&[Event { a, b }, Event { a, b: stale }], true), "pairs[1]"),
        (world.ignore(&[Event { a, b }, Event { a, b: a }], true), "pairs[1] has the same id twice"),
        (world.shift_origin([0.0, f32::NAN, 0.0]), "the new origin"),
        (world.contact(a, stale).map(drop), "not a body"),
        (world.overlaps_of(stale, |_, _| ()), "not a body"),
        (world.owner_events(EventKind::Enter).map(drop), "options"),
        (world.cast(&Queries::points(&[[0.0; 3]]), drop), "queries.directions is absent"),
        (world.overlap(&Queries::points(&[[0.0; 3]]).cone_angles(&[9.0]), drop), "and a cone needs one"),
        (world.line_of_sight(&Queries::points(&[[0.0; 3]]), &[[0.0; 3]; 2], &mut [false]), "targets has 2 values"),
        (world.overlap(&Queries::new(Bodies::new(1)), drop), "queries.positions is absent"),
    ];
    for (result, words) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!((world.len(), step(&mut world)), (2, [0, 1, 0]));
    world.remove(&[b, a]).unwrap();
    assert_eq!(step(&mut world), [0, 0, 1]);
}

#[test]
fn worlds_do_not_see_each_other() {
    let mut worlds = [World::default(), World::default()];
    for (world, count) in worlds.iter_mut().zip([2, 3]) {
        (0..count).for_each(|_| _ = Body::sphere([0.0; 3], 1.0).add_to(world));
    }
    assert_eq!(worlds.each_mut().map(step), [[1, 0, 0], [3, 0, 0]]);
}

#[test]
fn a_long_batch_in_the_order_of_its_slots_is_checked_in_full() {
    let (mut world, positions) = (World::default(), vec![[0.0; 3]; 1024]);
    let bodies = Bodies::new(1024).positions(&positions).radii(Column::repeat(&1.0));
    let ids = world.add(&bodies).unwrap().to_vec();
    let twice = [&ids[..512], &ids[..512]].concat();
    let refusal = |world: &mut World, ids| world.update(ids, &bodies).unwrap_err().to_string();
    assert!(refusal(&mut world, &twice).contains("ids[512] is 0x100000001, which is repeated"));
    world.step().unwrap();
    world.remove(&ids[700..701]).unwrap();
    assert!(refusal(&mut world, &ids).contains("ids[700]"));
}
