//! parry3d iterates, and Hitpair rounds its results to f32, so the two are compared within a band. In f32 parry3d's own
//! error reaches 3e-3, so this is its f64 build.

use fastrand::Rng;
use hitpair::Shape;
use parry3d_f64::{
    math::{Pose, Rotation, Vector},
    query::{self, Ray, ShapeCastOptions},
    shape::SharedShape,
};

use crate::{cast, common::body::Body, overlap};

const BAND: f32 = 1e-4;

fn wide(vector: [f32; 3]) -> Vector {
    vector.map(f64::from).into()
}

fn narrow(vector: Vector) -> [f32; 3] {
    vector.to_array().map(|part| part as f32)
}

fn parry(body: Body) -> (Pose, SharedShape) {
    let [x, y, z] = body.half_extents.map(f64::from);
    let shape = match body.shape {
        Shape::SPHERE => SharedShape::ball(body.radius.into()),
        Shape::CAPSULE => SharedShape::capsule_y(y, body.radius.into()),
        _ => SharedShape::cuboid(x, y, z),
    };
    (Pose::from_parts(wide(body.position), Rotation::from_array(body.rotation.map(f64::from)).normalize()), shape)
}

fn distance(a: Body, b: Body) -> f32 {
    let (a, b) = (parry(a), parry(b));
    query::distance(&a.0, &*a.1, &b.0, &*b.1).unwrap().distance as f32
}

fn shifted(body: Body, way: [f32; 3], by: f32) -> Body {
    body.at(narrow(wide(body.position) + wide(way) * f64::from(by)))
}

fn point(at: [f32; 3]) -> Body {
    Body::sphere(at, 0.0)
}

/// Random pairs, among them parallel ones and ones with the same pose.
fn pairs(seed: u64, side: f32) -> impl Iterator<Item = (Body, Body)> {
    let mut rng = Rng::with_seed(seed);
    (0..20_000).map(move |_| {
        let (a, b) = (Body::random(&mut rng, side), Body::random(&mut rng, side));
        match rng.u32(..10) {
            0 => (a, b.turned(a.rotation)),
            1 => (a, b.turned(a.rotation).at(a.position)),
            2 => (a, b.at(a.position)),
            _ => (a, b),
        }
    })
}

#[test]
fn overlaps_and_gaps_agree() {
    let mut seen = [0; 2];
    for (a, b) in pairs(1, 2.5) {
        let (expected, overlaps, gap) = (distance(a, b), overlap(a, b), -a.contact(b).depth);
        assert!((gap.max(0.0) - expected).abs() <= BAND, "gap {gap}, but parry3d has {expected}: {a:?} {b:?}");
        assert!(overlaps == (gap <= 0.0) || gap.abs() < 1e-6, "gap {gap}, yet overlap is {overlaps}: {a:?} {b:?}");
        assert!(overlaps == overlap(b, a) || gap.abs() < 1e-6);
        seen[usize::from(overlaps)] += 1;
    }
    assert!(seen.iter().all(|&count| count > 5000), "{seen:?}");
}

#[test]
fn a_contact_lies_in_both_bodies_and_its_push_is_the_shortest_that_parts_them() {
    let (mut compared, mut equal) = (0, 0);
    for (a, b) in pairs(2, 1.5).filter(|&(a, b)| overlap(a, b)) {
        let (contact, cases) = (a.contact(b), format!("{a:?} {b:?}"));
        assert!((wide(contact.normal).length() - 1.0).abs() < 1e-5, "{contact:?} {cases}");
        assert!([a, b].iter().all(|&body| distance(body, point(contact.point)) <= BAND), "{contact:?} {cases}");
        let gap = distance(a, shifted(b, contact.normal, contact.depth + 0.05));
        assert!((gap - 0.05).abs() <= BAND, "the push leaves {gap}: {contact:?} {cases}");

        // With identical poses parry3d's push may be too long, or too short to part them. Where it does, ours is no
        // longer.
        let (first, second) = (parry(a), parry(b));
        let Some(theirs) = query::contact(&first.0, &*first.1, &second.0, &*second.1, 0.0).unwrap() else { continue };
        if distance(a, shifted(b, narrow(theirs.normal1), 0.05 - theirs.dist as f32)) > 0.05 - BAND {
            assert!(contact.depth <= 2.0 * BAND - theirs.dist as f32, "{contact:?} is deeper than {theirs:?}: {cases}");
        }
        compared += 1;
        equal += usize::from((contact.depth + theirs.dist as f32).abs() <= BAND);
    }
    assert!(compared > 10_000 && equal > compared * 95 / 100, "{equal} of {compared} depths are equal");
}

#[test]
fn casts_agree() {
    let (rng, mut hits) = (&mut Rng::with_seed(3), 0);
    for (moving, target) in pairs(3, 6.0) {
        let moving = if rng.u32(..4) == 0 { point(moving.position) } else { moving };
        let aim = wide(target.position) - wide(moving.position) + wide([(); 3].map(|()| rng.f32() * 3.0 - 1.5));
        let (way, limit) = (aim.normalize(), rng.f32() * 10.0);
        let ((from, shape), (at, obstacle)) = (parry(moving), parry(target));
        let theirs = if moving.radius == 0.0 {
            obstacle.cast_ray(&at, &Ray::new(from.translation, way), limit.into(), true)
        } else {
            let options = ShapeCastOptions::with_max_time_of_impact(limit.into());
            query::cast_shapes(&from, way, &*shape, &at, Vector::ZERO, &*obstacle, options)
                .unwrap()
                .map(|hit| hit.time_of_impact)
        };
        let theirs = theirs.map(|time| time as f32);
        let (ours, cases) = (cast(moving, narrow(aim), limit, target), format!("{moving:?} along {way} to {target:?}"));
        let after = |time: f32| shifted(moving, narrow(way), time);

        // At a grazing angle a small gap is a long way, so each side's time is judged by the other's distance.
        if let Some(hit) = ours {
            assert!(
                hit.distance <= limit && distance(after(hit.distance), target) <= BAND,
                "{hit:?} is early: {cases}"
            );
        }
        if let Some(time) = theirs.filter(|&time| ours.is_none_or(|hit| time < hit.distance - BAND)) {
            assert!(!overlap(after(time), target), "{ours:?} is later than {time}: {cases}");
            let until = ours.map_or(limit, |hit| hit.distance);
            let deepest = (0..200).map(|step| after(time + (until - time) * step as f32 / 200.0).contact(target).depth);
            assert!(deepest.fold(f32::MIN, f32::max) < 1e-5, "{ours:?} missed a touch after {time}: {cases}");
        }
        if let Some(hit) = ours.filter(|hit| hit.distance > 0.0) {
            let moved = after(hit.distance);
            assert!([moved, target].iter().all(|&body| distance(body, point(hit.point)) <= BAND), "{hit:?}: {cases}");
            let gap = distance(shifted(moved, hit.normal, 0.1), target);
            assert!((gap - 0.1).abs() <= BAND && way.dot(wide(hit.normal)) <= 1e-4, "{hit:?} leaves {gap}: {cases}");
            hits += usize::from(theirs.is_some_and(|time| (time - hit.distance).abs() <= BAND));
        }
    }
    assert!(hits > 4000, "{hits}");
}
