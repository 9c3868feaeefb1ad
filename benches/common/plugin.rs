//! Hitpair as a host gets it: through the C ABI, with input checks and copying out.
#![expect(unsafe_code, reason = "it calls the C ABI")]

use std::{ops::Range, ptr::null};

use hitpair::ffi::*;

use super::{
    Contestant,
    abi::{api, call, column, repeat},
    questions::{self, Question, Questions},
    scenes::Scene,
};

api! {
    hitpair_finder_create(*const HitpairOptions, *mut u64);
    hitpair_finder_find(u64, *const HitpairBodies, *const HitpairBodies);
    hitpair_finder_pairs(u64, *mut HitpairPair, u32, *mut u32);
    hitpair_finder_destroy(u64);
    hitpair_world_create(*const HitpairOptions, *mut u64);
    hitpair_world_add(u64, *const HitpairBodies, *mut u64);
    hitpair_world_update(u64, *const u64, *const HitpairBodies);
    hitpair_world_remove(u64, *const u64, u32);
    hitpair_world_step(u64);
    hitpair_world_events(u64, u32, *mut HitpairEvent, u32, *mut u32);
    hitpair_world_cast(u64, *const HitpairQueries, *mut HitpairHit, u32, *mut u32);
    hitpair_world_nearest(u64, *const HitpairQueries, u32, *mut HitpairHit, u32, *mut u32);
    hitpair_world_destroy(u64);
}

pub fn options(threads: u32) -> HitpairOptions {
    HitpairOptions { struct_size: size_of::<HitpairOptions>() as u32, threads, ..Default::default() }
}

pub fn batch(count: usize) -> HitpairBodies {
    HitpairBodies { struct_size: size_of::<HitpairBodies>() as u32, count: count as u32, ..Default::default() }
}

fn whole_bodies(scene: &Scene, range: Range<usize>) -> HitpairBodies {
    fn part<T>(values: &[T], range: &Range<usize>) -> HitpairColumn {
        column(values.get(range.clone()).unwrap_or_default())
    }
    HitpairBodies {
        positions: part(&scene.positions, &range),
        radii: part(&scene.radii, &range),
        layers: part(&scene.layers, &range),
        masks: part(&scene.masks, &range),
        shapes: part(&scene.shapes, &range),
        half_extents: part(&scene.half_extents, &range),
        rotations: part(&scene.rotations, &range),
        geometries: part(&scene.geometries, &range),
        ..batch(range.len())
    }
}

/// Copies out all results, growing `buffer` if they do not fit.
fn copy_out<T: Clone + Default>(buffer: &mut Vec<T>, copy: impl Fn(*mut T, u32, *mut u32)) -> usize {
    loop {
        let mut total = 0;
        copy(buffer.as_mut_ptr(), buffer.len() as u32, &raw mut total);
        if total as usize <= buffer.len() {
            return total as usize;
        }
        buffer.resize(total as usize * 3 / 2, T::default());
    }
}

pub struct PluginFinder {
    api: &'static Api,
    handle: u64,
    pairs: Vec<HitpairPair>,
}

impl PluginFinder {
    pub fn new(api: &'static Api, threads: u32) -> Self {
        let mut handle = 0;
        call!(api => hitpair_finder_create(&options(threads), &raw mut handle));
        Self { api, handle, pairs: Vec::new() }
    }
}

impl Contestant for PluginFinder {
    fn frame(&mut self, scene: &Scene) -> usize {
        call!(self.api => hitpair_finder_find(self.handle, &whole_bodies(scene, 0..scene.positions.len()), null()));
        copy_out(
            &mut self.pairs,
            |pairs, capacity, total| call!(self.api => hitpair_finder_pairs(self.handle, pairs, capacity, total)),
        )
    }
}

impl Drop for PluginFinder {
    fn drop(&mut self) {
        call!(self.api => hitpair_finder_destroy(self.handle));
    }
}

/// A frame is the update, the step, and copying out all three kinds of event.
pub struct PluginWorld {
    api: &'static Api,
    pub handle: u64,
    bullet_flags: u32,
    /// Whether any moving body has a rotation that matters.
    turning: bool,
    ids: Vec<u64>,
    events: [Vec<HitpairEvent>; 3],
}

impl PluginWorld {
    pub fn new(api: &'static Api, scene: &Scene, sweep: bool) -> Self {
        let (mut handle, count) = (0, scene.positions.len());
        call!(api => hitpair_world_create(&options(1), &raw mut handle));
        let bullet_flags = if sweep { HITPAIR_BODY_SWEPT } else { 0 };
        let turning = scene.shapes.iter().take(scene.moving()).any(|&shape| shape != hitpair::Shape::SPHERE);
        let mut world = Self { api, handle, bullet_flags, turning, ids: vec![0; count], events: Default::default() };
        world.add(scene, 0..scene.bullets, bullet_flags);
        world.add(scene, scene.bullets..scene.moving(), 0);
        world.add(scene, scene.moving()..count, HITPAIR_BODY_STATIC);
        call!(api => hitpair_world_step(handle));
        world
    }

    fn add(&mut self, scene: &Scene, range: Range<usize>, flags: u32) {
        let bodies = HitpairBodies { flags: repeat(&flags), ..whole_bodies(scene, range.clone()) };
        call!(self.api => hitpair_world_add(self.handle, &bodies, self.ids[range].as_mut_ptr()));
    }

    /// Adds bodies that no frame moves, from any scene.
    pub fn add_extra(&mut self, scene: &Scene, range: Range<usize>, flags: u32) {
        let mut ids = vec![0; range.len()];
        let bodies = HitpairBodies { flags: repeat(&flags), ..whole_bodies(scene, range) };
        call!(self.api => hitpair_world_add(self.handle, &bodies, ids.as_mut_ptr()));
    }

    pub fn remove(&mut self, range: Range<usize>) {
        call!(self.api => hitpair_world_remove(self.handle, self.ids[range.clone()].as_ptr(), range.len() as u32));
    }

    /// Returns the number of hits.
    pub fn ask(&self, questions: &Questions, hits: &mut Vec<HitpairHit>) -> usize {
        let Questions { kind, ref origins, ref directions, max_distance } = *questions;
        let (world, shapes) = (self.handle, HitpairBodies { positions: column(origins), ..batch(origins.len()) });
        let queries = HitpairQueries {
            struct_size: size_of::<HitpairQueries>() as u32,
            shapes: &shapes,
            directions: column(directions),
            max_distances: repeat(&max_distance),
            ..Default::default()
        };
        copy_out(hits, |hits, capacity, total| match kind {
            Question::Ray => call!(self.api => hitpair_world_cast(world, &queries, hits, capacity, total)),
            Question::Nearest => {
                call!(self.api => hitpair_world_nearest(world, &queries, questions::K as u32, hits, capacity, total))
            }
        })
    }

    fn update(&mut self, scene: &Scene) {
        if !scene.respawned.is_empty() {
            self.remove(scene.respawned.clone());
            self.add(scene, scene.respawned.clone(), self.bullet_flags);
        }
        let rotations = column(if self.turning { &scene.rotations[..] } else { &[] });
        let changes = HitpairBodies { positions: column(&scene.positions), rotations, ..batch(scene.moving()) };
        call!(self.api => hitpair_world_update(self.handle, self.ids.as_ptr(), &changes));
    }
}

impl Contestant for PluginWorld {
    fn frame(&mut self, scene: &Scene) -> usize {
        self.update(scene);
        call!(self.api => hitpair_world_step(self.handle));
        let [enters, stays, _exits] = [HITPAIR_EVENT_ENTER, HITPAIR_EVENT_STAY, HITPAIR_EVENT_EXIT].map(|kind| {
            copy_out(&mut self.events[kind as usize], |events, capacity, total| {
                call!(self.api => hitpair_world_events(self.handle, kind, events, capacity, total));
            })
        });
        enters + stays
    }
}

impl Drop for PluginWorld {
    fn drop(&mut self) {
        call!(self.api => hitpair_world_destroy(self.handle));
    }
}

/// A frame is the update, if anything moves, and one batch of queries.
pub struct PluginQueries {
    world: PluginWorld,
    batches: Vec<Questions>,
    hits: Vec<HitpairHit>,
}

impl PluginQueries {
    pub fn new(api: &'static Api, scene: &Scene, questions: Questions) -> Self {
        Self { world: PluginWorld::new(api, scene, false), batches: vec![questions], hits: Vec::new() }
    }

    /// With a call for each query.
    pub fn one_by_one(self) -> Self {
        Self { batches: self.batches.iter().flat_map(Questions::singly).collect(), ..self }
    }
}

impl Contestant for PluginQueries {
    fn frame(&mut self, scene: &Scene) -> usize {
        if scene.moving() > 0 {
            self.world.update(scene);
        }
        self.batches.iter().map(|batch| self.world.ask(batch, &mut self.hits)).sum()
    }
}
