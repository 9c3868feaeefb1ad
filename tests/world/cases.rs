//! Situations that broke other engines and games.

use fastrand::Rng;
use hitpair::{Bodies, BodyFlags, Column, Error, Event, EventKind::*, ExitReason, Options, World};

use crate::{
    KINDS,
    common::body::{Body, batch, moved_to},
    counts, step,
};

const TRIGGER: [f32; 3] = [0.0; 3];

fn with_trigger(options: Options) -> World {
    let mut world = World::new(options);
    Body::sphere(TRIGGER, 2.0).with(BodyFlags::STATIC).add_to(&mut world);
    world
}

fn bullet(position: [f32; 3]) -> Body {
    Body::sphere(position, 0.05).with(BodyFlags::SWEPT)
}

fn times(world: &World) -> Vec<f32> {
    world.events(Enter).details().map(|detail| detail.time).collect()
}

fn reasons(world: &World) -> Vec<ExitReason> {
    world.events(Exit).details().map(|detail| detail.reason.unwrap()).collect()
}

#[test]
fn a_body_removed_inside_a_trigger_exits_once_with_its_user_data() {
    let mut world = with_trigger(Options::default());
    let id = Body { user_data: u64::MAX - 1, ..Body::sphere(TRIGGER, 0.5) }.add_to(&mut world);
    assert_eq!(step(&mut world), [1, 0, 0]);
    world.remove(&[id]).unwrap();
    assert_eq!(step(&mut world), [0, 0, 1]);
    // Its slot goes to another body before the exit is read.
    Body::sphere([9.0; 3], 0.5).add_to(&mut world);
    assert_eq!(world.events(Exit).iter().next().unwrap().b, id);
    assert_eq!(world.events(Exit).details().next().unwrap().user_data[1], u64::MAX - 1);
    assert_eq!(reasons(&world), [ExitReason::Removed]);
    assert_eq!(step(&mut world), [0, 0, 0]);
}

#[test]
fn an_exit_keeps_the_owners_and_the_user_data_of_its_step() {
    let mut world = with_trigger(Options::default());
    let id = Body { user_data: 7, owner: 3, ..Body::sphere(TRIGGER, 0.5) }.add_to(&mut world);
    step(&mut world);
    world.update(&[id], &moved_to(&[50.0; 3])).unwrap();
    assert_eq!(step(&mut world), [0, 0, 1]);
    world.update(&[id], &Bodies::new(1).user_data(&[8]).owners(&[4])).unwrap();
    let exits: Vec<_> = world.events(Exit).details().map(|exit| (exit.user_data[1], exit.owners[1])).collect();
    assert_eq!((exits, reasons(&world)), (vec![(7, 3)], vec![ExitReason::Separated]));
}

#[test]
fn an_old_id_is_an_error_and_leaves_the_bullet_in_its_slot_alone() {
    let mut world = with_trigger(Options::default());
    let old = bullet([9.0; 3]).add_to(&mut world);
    world.remove(&[old]).unwrap();
    step(&mut world);
    let new = bullet(TRIGGER).add_to(&mut world);
    assert!(new != old && new.0 >> 32 == old.0 >> 32);
    let unknown = Err(Error::UnknownId { argument: "ids", index: 0, id: old.0 });
    assert_eq!(world.teleport(&[old], &moved_to(&[50.0; 3])), unknown);
    assert_eq!(world.remove(&[old]), unknown);
    assert_eq!(step(&mut world), [1, 0, 0]);
}

#[test]
fn a_body_removed_and_added_far_away_exits_once_and_does_not_enter_at_its_old_place() {
    let mut world = with_trigger(Options::default());
    let id = bullet(TRIGGER).add_to(&mut world);
    step(&mut world);
    world.remove(&[id]).unwrap();
    bullet([500.0; 3]).add_to(&mut world);
    assert_eq!([step(&mut world), step(&mut world)], [[0, 0, 1], [0, 0, 0]]);
}

#[test]
fn a_body_that_rests_inside_a_trigger_never_exits() {
    let mut world = with_trigger(Options::default());
    world
        .add(&batch(&[Body::sphere([2.5, 0.0, 0.0], 0.5), Body::cuboid([-3.0, 0.0, 0.0], [1.0; 3]), bullet(TRIGGER)]))
        .unwrap();
    assert_eq!(step(&mut world), [3, 0, 0]);
    assert!((0..10_000).all(|_| step(&mut world) == [0, 3, 0]));
}

#[test]
fn a_swept_bullet_enters_a_thin_wall_at_its_time_of_impact_and_then_exits() {
    let mut world = World::default();
    Body::cuboid([4.1, 0.0, 0.0], [0.05, 5.0, 5.0]).with(BodyFlags::STATIC).add_to(&mut world);
    let id = bullet([0.0; 3]).add_to(&mut world);
    let mut fly_to = |x| {
        world.update(&[id], &moved_to(&[x, 0.0, 0.0])).unwrap();
        (step(&mut world), times(&world))
    };
    let (events, times) = fly_to(10.0);
    assert!(events == [1, 0, 0] && (times[0] - 0.4).abs() < 1e-6, "{events:?} {times:?}");
    assert_eq!(fly_to(20.0).0, [0, 0, 1]);
    // Crossing in two steps running is a stay.
    assert_eq!([fly_to(0.0).0, fly_to(10.0).0, fly_to(10.0).0], [[1, 0, 0], [0, 1, 0], [0, 0, 1]]);
}

#[test]
fn a_bullet_that_passes_three_enemies_enters_them_in_the_order_of_impact() {
    let mut world = World::default();
    let enemies = [7.0, 2.0, 5.0].map(|x| Body::capsule([x, 0.0, 0.0], 1.0, 0.45).add_to(&mut world));
    let id = bullet([0.0; 3]).add_to(&mut world);
    world.update(&[id], &moved_to(&[10.0, 0.0, 0.0])).unwrap();
    step(&mut world);
    assert_eq!(
        world.events(Enter).iter().map(|event| event.a).collect::<Vec<_>>(),
        [1, 2, 0].map(|enemy| enemies[enemy])
    );
    assert_eq!(times(&world), [0.15, 0.45, 0.65]);
}

#[test]
fn a_path_is_relative_to_a_target_that_moves() {
    // The target crosses the bullet's line either as the bullet passes, or well before it.
    for (from, to, expected) in [(-50.0, 50.0, [1, 0, 0]), (-10.0, 90.0, [0, 0, 0])] {
        let mut world = World::default();
        let target = Body::sphere([0.0, from, 0.0], 0.5).with(BodyFlags::SWEPT);
        let ids = [bullet([-10.0, 0.0, 0.0]), target].map(|body| body.add_to(&mut world));
        world.update(&ids, &Bodies::new(2).positions(&[[10.0, 0.0, 0.0], [0.0, to, 0.0]])).unwrap();
        assert_eq!(step(&mut world), expected);
    }
}

#[test]
fn leaving_is_an_ordinary_exit_but_a_point_blank_shot_still_enters() {
    let mut world = with_trigger(Options::default());
    let settled = bullet(TRIGGER).add_to(&mut world);
    step(&mut world);
    let fired = bullet([1.0, 0.0, 0.0]).add_to(&mut world);
    world.update(&[settled, fired], &Bodies::new(2).positions(&[[-9.0, 0.0, 0.0], [9.0, 0.0, 0.0]])).unwrap();
    assert_eq!((step(&mut world), times(&world)), ([1, 0, 1], vec![0.0]));
    assert_eq!(world.events(Enter).iter().next().unwrap().b, fired);
}

#[test]
fn a_teleport_sweeps_nothing() {
    let mut world = with_trigger(Options::default());
    let id = bullet([-9.0, 0.0, 0.0]).add_to(&mut world);
    world.teleport(&[id], &moved_to(&[9.0, 0.0, 0.0])).unwrap();
    assert_eq!(step(&mut world), [0, 0, 0]);
}

#[test]
fn a_body_of_two_shapes_enters_twice_by_shape_and_once_by_owner() {
    let mut world = with_trigger(Options::default().owner_events(true));
    let ids = [Body::sphere([0.0; 3], 0.6), Body::cuboid([0.0; 3], [0.6; 3])]
        .map(|part| Body { owner: 42, ..part }.add_to(&mut world));
    let (mut by_shape, mut by_owner) = ([0; 3], [0; 3]);
    for x in -6..7 {
        world.update(&ids, &Bodies::new(2).positions(&[[x as f32, 0.0, 0.0], [x as f32 - 1.0, 0.0, 0.0]])).unwrap();
        world.step().unwrap();
        for (index, kind) in KINDS.into_iter().enumerate() {
            by_shape[index] += world.events(kind).len();
            by_owner[index] +=
                world.owner_events(kind).unwrap().details().filter(|detail| detail.owners == [0, 42]).count();
        }
    }
    assert_eq!((by_shape, by_owner), ([2, 8, 2], [1, 5, 1]));
}

#[test]
fn one_nan_among_10000_exits_and_is_named_and_the_rest_stay() {
    let mut world = World::default();
    let row: Vec<_> = (0..10_000).map(|x| [x as f32, 0.0, 0.0]).collect();
    let id = world.add(&Bodies::spheres(&row, Column::repeat(&0.5))).unwrap()[5000];
    step(&mut world);
    world.update(&[id], &moved_to(&[f32::NAN, 0.0, 0.0])).unwrap();
    assert_eq!(step(&mut world), [0, 9997, 2]);
    assert_eq!((world.invalid(), reasons(&world)), (&[id][..], vec![ExitReason::Invalid; 2]));
    world.update(&[id], &moved_to(&row[5000])).unwrap();
    assert_eq!((step(&mut world), world.invalid().len()), ([2, 9997, 0], 0));
}

/// Twenty times the reported 25,000, which would take minutes if they were compared.
#[test]
fn bodies_at_one_point_that_are_masked_from_each_other_are_not_compared() {
    let mut world = World::default();
    let heap = Bodies::new(500_000).positions(Column::repeat(&TRIGGER)).radii(Column::repeat(&0.5));
    world.add(&heap.masks(Column::repeat(&2))).unwrap();
    assert_eq!(step(&mut world), [0, 0, 0]);
    // Nor with a static heap in the same place, which meets their layer only through a body elsewhere.
    world.add(&heap.layers(Column::repeat(&4)).flags(Column::repeat(&BodyFlags::STATIC))).unwrap();
    Body { layers: 2, ..Body::sphere([9.0; 3], 0.5).with(BodyFlags::STATIC) }.add_to(&mut world);
    assert_eq!([step(&mut world), step(&mut world)], [[0, 0, 0]; 2]);
}

#[test]
fn fifty_million_pairs_are_an_error_with_no_false_exits_and_the_next_step_works() {
    let mut world = with_trigger(Options::default());
    let [resident, leaver] = [-1.5, 1.5].map(|x| Body::sphere([x, 0.0, 0.0], 0.5).add_to(&mut world));
    assert_eq!(step(&mut world), [2, 0, 0]);
    let heap = Bodies::new(10_000).positions(Column::repeat(&[50.0; 3])).radii(Column::repeat(&0.5));
    let ids = world.add(&heap).unwrap().to_vec();
    world.remove(&[leaver]).unwrap();
    assert_eq!(world.step(), Err(Error::TooManyPairs { limit: 1 << 24 }));
    assert_eq!(counts(&world), [0, 0, 0]);
    let mut kept = 0;
    world.overlaps_of(resident, |_, _| kept += 1).unwrap();
    world.remove(&ids).unwrap();
    assert_eq!((kept, step(&mut world)), (1, [0, 1, 1]));
}

#[test]
fn shifting_the_origin_by_10_km_sweeps_nothing_and_changes_only_pairs_at_the_brink() {
    let (rng, mut world) = (&mut Rng::with_seed(6), World::default());
    let flags = [BodyFlags::empty(), BodyFlags::STATIC, BodyFlags::SWEPT];
    let bodies: Vec<_> = (0..3000).map(|index| Body::random(rng, 20.0).with(flags[index % 3])).collect();
    world.add(&batch(&bodies)).unwrap();
    let [overlaps, ..] = step(&mut world);
    world.shift_origin([10_000.0, 0.0, -10_000.0]).unwrap();
    let [enters, stays, exits] = step(&mut world);
    assert!(overlaps > 3000 && stays + exits == overlaps && enters + exits < overlaps / 100);
    for Event { a, b } in world.events(Enter).iter().chain(world.events(Exit).iter()) {
        let contact = world.contact(a, b).unwrap();
        assert!(contact.depth.abs() < 2e-3 && contact.point[0] < -9900.0, "{contact:?}");
    }
}

#[test]
fn refiltering_or_ignoring_a_pair_exits_it_with_that_reason() {
    let mut world = World::default();
    let [a, b] = [(); 2].map(|()| Body::sphere(TRIGGER, 1.0).add_to(&mut world));
    type Change<'a> = &'a dyn Fn(&mut World, bool);
    let changes: [Change; 4] = [
        &|world, on| world.ignore(&[Event { a: b, b: a }], on).unwrap(),
        &|world, on| world.update(&[a], &Bodies::new(1).masks(&[u32::from(!on)])).unwrap(),
        &|world, on| world.update(&[a, b], &Bodies::new(2).owners(&[u64::from(on); 2])).unwrap(),
        &|world, on| {
            world
                .update(&[a, b], &Bodies::new(2).flags(&[if on { BodyFlags::PASSIVE } else { BodyFlags::empty() }; 2]))
                .unwrap()
        },
    ];
    for change in changes {
        assert_eq!(step(&mut world), [1, 0, 0]);
        change(&mut world, true);
        assert_eq!((step(&mut world), reasons(&world)), ([0, 0, 1], vec![ExitReason::Filtered]));
        change(&mut world, false);
    }
}

/// Beside such a radius the exact test rounds by more than a slow body moves in many steps.
#[test]
fn slow_bodies_meet_a_vast_static_sphere_exactly_when_the_sphere_test_says() {
    for radius in [1e3, 1e5, 1e7] {
        let (mut world, centre) = (World::default(), [-radius, 0.0, 0.0]);
        world.add(&batch(&[Body::sphere(centre, radius).with(BodyFlags::STATIC)])).unwrap();
        let mut positions: Vec<_> = (0..500).map(|body| [body as f32 * 0.004, 0.0, body as f32 * 0.3]).collect();
        let ids = world.add(&Bodies::spheres(&positions, &[0.1; 500])).unwrap().to_vec();
        for _ in 0..60 {
            positions.iter_mut().for_each(|position| position[0] -= 0.003);
            world.update(&ids, &Bodies::new(500).positions(&positions)).unwrap();
            let touching = positions.iter().filter(|&&at| crate::common::crowd::spheres_touch(at, 0.1, centre, radius));
            let [enters, stays, _] = step(&mut world);
            assert_eq!(enters + stays, touching.count());
        }
    }
}
