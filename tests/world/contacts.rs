//! Impacts, and contacts in a plane.

use fastrand::Rng;
use glam::{Quat, Vec3};
use hitpair::{BodyFlags, Contact, EventKind, Plane, World};

use crate::{
    common::body::{Body, moved_to},
    model::has_jumped,
    step,
};

fn parts(contact: Contact) -> ([f32; 3], [f32; 3], f32) {
    (contact.point, contact.normal, contact.depth)
}

#[test]
fn a_swept_enter_keeps_its_impact_until_the_next_step_even_if_the_bullet_is_removed() {
    let mut world = World::default();
    let target = Body::sphere([5.0, 0.0, 0.0], 0.5).add_to(&mut world);
    let bystander = Body::sphere([5.0, 0.9, 0.0], 0.5).add_to(&mut world);
    let bullet = Body::sphere([0.0; 3], 0.25).with(BodyFlags::SWEPT).add_to(&mut world);
    world.update(&[bullet], &moved_to(&[20.0, 0.0, 0.0])).unwrap();
    assert_eq!(step(&mut world), [2, 0, 0]);
    world.remove(&[bullet]).unwrap();
    assert_eq!(world.impact(bullet, target).map(parts), Some(([4.5, 0.0, 0.0], [1.0, 0.0, 0.0], 0.0)));
    world.shift_origin([1.0, 0.0, 0.0]).unwrap();
    assert_eq!(world.impact(target, bullet).map(parts), Some(([3.5, 0.0, 0.0], [-1.0, 0.0, 0.0], 0.0)));
    assert_eq!(world.impact(target, bystander), None);
    step(&mut world);
    assert_eq!(world.impact(bullet, target), None);
}

#[test]
fn an_impact_is_on_both_bodies_as_they_were_at_its_time() {
    let (rng, mut seen) = (&mut Rng::with_seed(4), [0; 2]);
    for flags in [BodyFlags::empty(), BodyFlags::SWEPT].repeat(3000) {
        let mut world = World::default();
        let bodies = [Body::random(rng, 3.0).with(flags), Body::random(rng, 3.0).with(BodyFlags::SWEPT)];
        let (ids, ends) =
            (bodies.map(|body| body.add_to(&mut world)), [(); 2].map(|()| Body::random(rng, 3.0).position));
        (0..2).for_each(|side| world.update(&[ids[side]], &moved_to(&ends[side])).unwrap());
        step(&mut world);
        let Some(time) = world.events(EventKind::Enter).details().next().map(|enter| enter.time) else { continue };
        let impact = world.impact(ids[0], ids[1]).unwrap();
        let [a, b] = [0, 1].map(|side| {
            let (start, end) = (bodies[side].position, bodies[side].at(ends[side]));
            if has_jumped(&end, start) { end } else { end.at(Vec3::from(start).lerp(ends[side].into(), time).into()) }
        });
        assert!([a, b].iter().all(|body| body.contact(Body::sphere(impact.point, 0.0)).depth > -1e-3), "{a:?} {b:?}");
        if time > 0.0 {
            // Only along the true normal does the gap open as fast as the body moves.
            let backed_off = b.at((Vec3::from(b.position) + Vec3::from(impact.normal)).into());
            assert!((a.contact(backed_off).depth + 1.0).abs() < 2e-3, "{a:?} {b:?}");
        }
        seen[usize::from(time > 0.0)] += 1;
    }
    assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
}

#[test]
fn a_circle_in_a_thin_box_leaves_by_the_side() {
    let mut world = World::default();
    let ids =
        [Body::cuboid([0.0; 3], [2.0, 2.0, 0.5]), Body::sphere([1.0, 0.0, 7.0], 0.5)].map(|it| it.add_to(&mut world));
    let found = world.contact_in_plane(ids[0], ids[1], Plane::Xy).unwrap();
    assert_eq!(parts(found), ([1.0, 0.0, 0.0], [1.0, 0.0, 0.0], 1.5));
    world.update(&ids[1..], &moved_to(&[f32::NAN; 3])).unwrap();
    assert_eq!(world.contact_in_plane(ids[0], ids[1], Plane::Xy).unwrap().depth, f32::MIN);
}

#[test]
fn a_contact_in_a_plane_is_the_shortest_move_within_it() {
    let (rng, mut deep) = (&mut Rng::with_seed(7), 0);
    for round in 0..1500 {
        let (plane, up, other) = [(Plane::Xy, Vec3::Z, Vec3::Y), (Plane::Xz, Vec3::Y, Vec3::Z)][round % 2];
        let [a, b] = [(); 2].map(|()| {
            let (body, lying) = (
                Body::random(rng, 1.5),
                if rng.bool() { Quat::from_array([1.0, 0.0, 0.0, 1.0]) } else { Quat::IDENTITY },
            );
            let turn = Quat::from_axis_angle(up, rng.f32() * 6.3) * lying.normalize();
            body.at(Vec3::from(body.position).reject_from(up).into()).turned(turn.to_array())
        });
        let mut world = World::default();
        let ids = [a, b].map(|body| body.add_to(&mut world));
        let found = world.contact_in_plane(ids[0], ids[1], plane).unwrap();
        let depth_after = |by: Vec3| a.contact(b.at((Vec3::from(b.position) + by).into())).depth;
        let normal = Vec3::from(found.normal);
        assert!(normal.dot(up) == 0.0 && Vec3::from(found.point).dot(up) == 0.0 && normal.is_normalized());
        assert!((depth_after(normal * (found.depth + 0.1)) + 0.1).abs() < 1e-3, "{a:?} {b:?} {found:?}");
        if found.depth > 0.01 {
            deep += 1;
            let mut ways =
                (0..63).map(|step| step as f32 / 10.0).map(|angle| Vec3::X * angle.cos() + other * angle.sin());
            assert!(ways.all(|way| depth_after(way * (found.depth - 0.005)) > -1e-5), "{a:?} {b:?} {found:?}");
        }
    }
    assert!(deep > 500);
}
