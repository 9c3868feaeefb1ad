//! A body that is not swept, and has moved more than its width, counts as having been at its new place.

use hitpair::{BodyFlags, BodyId, EventKind, FillRule, Geometry, World};

use crate::{
    common::{
        body::{Body, moved_to},
        specimens::rectangle,
    },
    step,
};

/// A swept body at the origin and a target, which have been stepped.
fn scene(target: Body) -> (World, [BodyId; 2]) {
    let mut world = World::default();
    let ids = [Body::sphere([0.0; 3], 0.05).with(BodyFlags::SWEPT), target].map(|body| body.add_to(&mut world));
    step(&mut world);
    (world, ids)
}

fn move_to(world: &mut World, id: BodyId, position: [f32; 3]) {
    world.update(&[id], &moved_to(&position)).unwrap();
}

/// Calls `check` with a body of each kind, moving and static. All are 2 wide, and reach at most 1 along z.
fn each_target(check: impl Fn(Body)) {
    let corners = rectangle([-0.5, -5.0], [0.5, 5.0]);
    let points = corners.map(|[x, y]| [x, y, 0.0]);
    let geometries = [
        Geometry::from_points(&points),
        Geometry::from_triangles(&points, &[[0, 1, 2], [0, 2, 3]]),
        Geometry::from_outlines(&corners, &[4], FillRule::EvenOdd, 0.0),
    ];
    let geometries = geometries.map(Result::unwrap);
    let instances = geometries.iter().map(|geometry| Body::of(geometry, [0.0; 3]).scaled([-2.0, 1.0, 7.0]));
    let primitives = [
        Body::sphere([0.0; 3], 1.0),
        Body::capsule([0.0; 3], 50.0, 1.0),
        Body::cuboid([0.0; 3], [1.0, 50.0, 1.0]),
        Body::cuboid([0.0; 3], [1.0, 50.0, 0.0]),
    ];
    for body in instances.chain(primitives) {
        check(body);
        check(body.with(BodyFlags::STATIC));
    }
}

#[test]
fn a_jump_over_a_swept_body_is_no_enter_unless_the_jumper_is_swept_too() {
    each_target(|target| {
        for (flags, enters) in [(BodyFlags::empty(), 0), (BodyFlags::TURNING, 0), (BodyFlags::SWEPT, 1)] {
            let (mut world, [_, id]) = scene(target.at([-30.0, 0.0, 0.0]).with(target.flags | flags));
            move_to(&mut world, id, [30.0, 0.0, 0.0]);
            let (mut snapshot, mut other) = (Vec::new(), World::default());
            world.save(&mut snapshot).unwrap();
            other.restore(&snapshot).unwrap();
            assert_eq!([step(&mut world), step(&mut other)], [[enters, 0, 0]; 2], "{target:?}");
        }
    });
}

#[test]
fn a_move_of_up_to_the_width_is_a_path_and_a_longer_one_is_a_jump() {
    each_target(|target| {
        for (distance, enters) in [(2.0, 1), (2.01, 0)] {
            // The bullet comes along z, and meets the target early in the step, before that has got out of its way.
            let (mut world, [bullet, id]) = scene(target.at([0.0, 0.0, 2.0]));
            move_to(&mut world, bullet, [0.0, 0.0, 100.0]);
            move_to(&mut world, id, [distance, 0.0, 2.0]);
            assert_eq!(step(&mut world), [enters, 0, 0], "{target:?}");
        }
    });
}

#[test]
fn a_body_that_jumps_into_a_bullets_way_is_hit_as_if_it_had_stood_there() {
    each_target(|target| {
        let [jumped, stood] = [-30.0, 0.0].map(|x| {
            let (mut world, [bullet, id]) = scene(target.at([x, 0.0, 5.0]));
            move_to(&mut world, bullet, [0.0, 0.0, 20.0]);
            move_to(&mut world, id, [0.0, 0.0, 5.0]);
            assert_eq!(step(&mut world), [1, 0, 0], "{target:?}");
            let time = world.events(EventKind::Enter).details().next().unwrap().time;
            format!("{time} {:?}", world.impact(bullet, id))
        });
        assert_eq!(jumped, stood);
    });
}

#[test]
fn a_body_that_jumps_onto_a_swept_one_enters_and_exits_as_it_jumps_off() {
    each_target(|target| {
        let (mut world, [_, id]) = scene(target.at([-30.0, 0.0, 0.0]));
        for (x, events) in [(0.0, [1, 0, 0]), (30.0, [0, 0, 1]), (-30.0, [0, 0, 0])] {
            move_to(&mut world, id, [x, 0.0, 0.0]);
            assert_eq!(step(&mut world), events, "{target:?}");
        }
    });
}

#[test]
fn a_thin_wall_that_moves_more_than_its_thickness_still_meets_a_bullet() {
    let (mut world, [bullet, wall]) = scene(Body::cuboid([0.2, 0.0, 0.0], [0.01, 2.0, 2.0]));
    move_to(&mut world, bullet, [10.0, 0.0, 0.0]);
    move_to(&mut world, wall, [-0.3, 0.0, 0.0]);
    assert_eq!(step(&mut world), [1, 0, 0]);
}
