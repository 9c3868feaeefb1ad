//! Bodies walk at random through a level, moved by `update` and then by `separate`, as in a game.
//!
//! None may pass a wall, stick where it could slide, or be pushed much farther than it walked in.

mod among_outlines;
mod in_meshes;

use fastrand::Rng;
use glam::Vec3;
use hitpair::{Bodies, Plane};

use crate::{
    common::body::{Body, batch},
    movers::{describe, kind, moved, sphere},
    stage::{Stage, Start, separation, world},
    tally::Tally,
};

/// How many walk, and for how many steps.
#[derive(Clone, Copy)]
struct Effort {
    walkers: usize,
    steps: usize,
}

const QUICK: Effort = Effort { walkers: 60, steps: 400 };

/// For real levels. `PROPTEST_CASES` sets another number of walkers, of which fewer than 150 would prove too little.
fn full() -> Effort {
    Effort { walkers: crate::common::seeded(1000).cases.max(150) as usize, steps: 1000 }
}

/// A level, and the way that bodies move in it.
trait Course {
    fn stage(&self) -> &Stage;

    fn plane(&self) -> Option<Plane>;

    /// How far a walker goes in a step.
    fn stride(&self) -> f32;

    /// How far it also falls in a step.
    fn fall(&self) -> Vec3 {
        Vec3::ZERO
    }

    fn heading(&self, rng: &mut Rng) -> Vec3;

    /// Whether a walker may go to where this body is. If not, it turns away, or starts again if it has fallen there.
    fn allows(&self, body: &Body) -> bool;

    /// A flat surface that a body rests on, with nothing else in reach for a stride along a heading. This gives the
    /// surface's normal and a direction along it.
    fn free_slide(&self, body: &Body, heading: Vec3) -> Option<(Vec3, Vec3)>;
}

#[derive(Clone, Copy)]
struct Walker {
    body: Body,
    start: Body,
    heading: Vec3,
}

/// One step of one walker.
struct Step {
    before: Body,
    heading: Vec3,
    walked: Vec3,
    push: Vec3,
}

impl Step {
    fn describe(&self) -> String {
        format!("{} walked by {} and was pushed by {}", describe(&self.before), self.walked, self.push)
    }

    /// A ray between the two centres judges it. With a plane, floors and ceilings do not push, so they are no walls.
    fn passes_a_wall(&self, course: &impl Course) -> bool {
        let (ray, path) = (sphere(0.0).at(self.before.position), self.walked + self.push);
        let hit = course.stage().cast_within(ray, path, path.length(), Start::Plain);
        hit.is_some_and(|hit| course.plane() != Some(Plane::Xz) || hit.normal[1].abs() < 0.7)
    }

    /// Checks the step of a walker that nothing but the level pushes.
    fn check_alone(&self, course: &impl Course, is_sampled: bool, tally: &mut Tally) {
        let (name, stride) = (kind(&self.before), course.stride());
        if self.push != Vec3::ZERO {
            // The way that it came is always a way out.
            let is_short = self.push.length() < 2.0 * stride.hypot(course.fall().length());
            tally.check(&format!("{name}, length of a push"), is_short, || self.describe());
        }
        let Some((normal, along)) = is_sampled.then(|| course.free_slide(&self.before, self.heading)).flatten() else {
            return;
        };
        let is_square = self.push.reject_from_normalized(normal).length() < 0.01 * stride;
        tally.check(&format!("{name}, sliding by pushes"), is_square, || self.describe());
        let hit = course.stage().cast_within(self.before, along, stride, Start::SkipLeaving);
        tally.check(&format!("{name}, sliding by casts"), hit.is_none(), || {
            format!("{hit:?} along {along}, for {}", describe(&self.before))
        });
    }
}

/// Lets bodies walk in one world, where they push each other too. Returns how many steps were held back.
fn walk_together(course: &impl Course, starts: &[Body], steps: usize, rng: &mut Rng, tally: &mut Tally) -> usize {
    let (mut world, mut blocked) = (world(), 0);
    world.add(&batch(&course.stage().form.bodies)).unwrap();
    let ids = world.add(&batch(starts)).unwrap().to_vec();
    let mut walkers: Vec<_> =
        starts.iter().map(|&body| Walker { body, start: body, heading: course.heading(rng) }).collect();
    for number in 0..steps {
        let moves: Vec<_> = walkers.iter_mut().map(|walker| walker.choose_move(course, rng)).collect();
        let ends: Vec<_> = walkers.iter().zip(&moves).map(|(walker, &by)| moved(walker.body, by).position).collect();
        world.update(&ids, &Bodies::new(ids.len()).positions(&ends)).unwrap();
        let pushes = world.separate(&ids, &separation(course.plane())).unwrap();
        for ((walker, walked), &push) in walkers.iter_mut().zip(moves).zip(pushes) {
            let step = Step { before: walker.body, heading: walker.heading, walked, push: push.into() };
            let (passes, company) = (step.passes_a_wall(course), if ids.len() == 1 { "alone" } else { "in a crowd" });
            tally.check(&format!("{}, walls {company}", kind(&step.before)), !passes, || step.describe());
            if ids.len() == 1 {
                step.check_alone(course, number % 10 == 9, tally);
            }
            // One that has passed a wall starts again, so that a fault counts once.
            walker.body = if passes { walker.start } else { moved(moved(walker.body, walked), step.push) };
            blocked += usize::from(step.push.dot(step.heading) < -0.1 * course.stride());
        }
    }
    blocked
}

impl Walker {
    fn choose_move(&mut self, course: &impl Course, rng: &mut Rng) -> Vec3 {
        if rng.u8(..60) == 0 {
            self.heading = course.heading(rng);
        }
        if !course.allows(&self.body) {
            self.body = self.start;
        }
        let by = course.stride() * self.heading + course.fall();
        if course.fall() != Vec3::ZERO || course.allows(&moved(self.body, by)) {
            return by;
        }
        self.heading = course.heading(rng);
        // It has turned, and waits for a step.
        Vec3::ZERO
    }
}

/// Lets each body walk alone, and then all of them as a crowd, in which only the walls are judged.
fn check_walks(course: &impl Course, starts: impl Iterator<Item = Body>, Effort { walkers, steps }: Effort) {
    let starts: Vec<_> = starts.take(walkers).collect();
    assert_eq!(starts.len(), walkers, "the level has too little room");
    let (rng, mut tally) = (&mut Rng::with_seed(1), Tally::default());
    let blocked: usize = starts.chunks(1).map(|one| walk_together(course, one, steps, rng, &mut tally)).sum();
    walk_together(course, &starts, steps / 4, rng, &mut tally);
    assert!(blocked > walkers * steps / 200, "walls held back only {blocked} steps");
    tally.finish(10);
}
