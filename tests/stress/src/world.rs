//! A world against a model made of sets and brute force. A call that fails must leave the two in step.

use std::collections::{BTreeMap, BTreeSet};

use hitpair::ffi::*;

use crate::{
    bodies::{Batch, Body, ask},
    call,
    calls::{Handle, packed, repeated, results},
    input::Input,
    must, sized, succeeds,
};

type Pairs = BTreeSet<(u64, u64)>;

#[derive(Clone, Default)]
struct Model {
    world: u64,
    bodies: BTreeMap<u64, Body>,
    /// Every id that was ever given out.
    used: BTreeSet<u64>,
    ignored: Pairs,
    overlaps: Pairs,
    /// Where each body's path starts: where it was in the last step, or was teleported to since.
    stepped: BTreeMap<u64, [f32; 3]>,
}

/// A snapshot, the model at that time, and the world's hash then.
struct Saved(Vec<u8>, Model, u64);

pub fn run(input: &mut Input) {
    let options = crate::finder::options(input);
    let Some(world) = Handle::new(|out| call!(hitpair_world_create(&options, out)), hitpair_world_destroy) else {
        return;
    };
    let mut model = Model { world: world.0, ..Model::default() };
    let mut saved = model.keep();
    while input.has_more() {
        match input.below(32) {
            28 => saved = model.keep(),
            29 => model.restore(&saved),
            30 => restore_forged(input, &options, saved.0.clone()),
            31 => model.check_members(input),
            0..4 => model.add(input),
            4..10 => model.update(input),
            10 | 11 => model.remove(input),
            12 | 13 => model.ignore(input),
            14 | 15 => model.shift(input.point()),
            16 | 17 => model.ask(input),
            // Its crowd costs as much as hundreds of other calls.
            18 if input.below(8) == 7 => model.glide(input),
            19 | 20 => model.separate(input),
            23 | 24 => model.move_bodies(input),
            21 => must!(hitpair_world_compact(model.world)),
            22 if input.below(4) == 0 => restore_without_geometry(input, &options, &saved.0),
            _ => model.step(),
        }
    }
}

/// Changes a few words of a snapshot and mends its checksum. If a new world takes it, that world must work.
fn restore_forged(input: &mut Input, options: &HitpairOptions, mut bytes: Vec<u8>) {
    for _ in 0..=input.below(3) {
        let at = 28 + 4 * (usize::from(input.any::<u16>()) % ((bytes.len() - 28) / 4));
        let word: u32 = if input.any() { input.any() } else { input.number(8) };
        bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
    }
    let checksum = xxhash_rust::xxh3::xxh3_64(&bytes[28..]);
    bytes[20..28].copy_from_slice(&checksum.to_le_bytes());
    let world = new_world(options);
    if succeeds!(hitpair_world_restore(world.0, bytes.as_ptr().cast(), bytes.len() as u64)) {
        call!(hitpair_world_step(world.0));
        let again = Model { world: world.0, ..Model::default() }.save();
        must!(hitpair_world_restore(world.0, again.as_ptr().cast(), again.len() as u64));
    }
}

/// Adds a geometry to a snapshot's world, changes it to a sphere, and destroys it. Another world must restore that
/// state.
fn restore_without_geometry(input: &mut Input, options: &HitpairOptions, bytes: &[u8]) {
    let Some(geometry) = crate::geometries::make(input) else { return };
    let worlds = [(); 2].map(|()| new_world(options));
    let [first, mut second] = worlds.each_ref().map(|world| Model { world: world.0, ..Model::default() });
    if !succeeds!(hitpair_world_restore(first.world, bytes.as_ptr().cast(), bytes.len() as u64)) {
        return;
    }
    let (position, handle, mut id) = ([input.point()], [geometry.handle.0], 0);
    let sphere =
        sized!(HitpairBodies { count: 1, positions: packed(&position), shapes: repeated(&HITPAIR_SHAPE_SPHERE) });
    let body = HitpairBodies { shapes: repeated(&HITPAIR_SHAPE_GEOMETRY), geometries: packed(&handle), ..sphere };
    must!(hitpair_world_add(first.world, &body, &raw mut id));
    must!(hitpair_world_update(first.world, &id, &sphere));
    drop(geometry);
    second.restore(&first.keep());
    call!(hitpair_world_step(worlds[1].0));
}

fn new_world(options: &HitpairOptions) -> Handle {
    Handle::new(|out| call!(hitpair_world_create(options, out)), hitpair_world_destroy)
        .expect("the options were taken before")
}

impl Model {
    fn save(&self) -> Vec<u8> {
        let mut size = 0;
        must!(hitpair_world_save(self.world, std::ptr::null_mut(), 0, &raw mut size));
        let mut bytes = vec![0u8; size as usize];
        must!(hitpair_world_save(self.world, bytes.as_mut_ptr().cast(), size, &raw mut size));
        bytes
    }

    fn hash(&self) -> u64 {
        let mut hash = 0;
        must!(hitpair_world_state_hash(self.world, &raw mut hash));
        hash
    }

    fn keep(&self) -> Saved {
        Saved(self.save(), self.clone(), self.hash())
    }

    fn restore(&mut self, Saved(bytes, then, hash): &Saved) {
        must!(hitpair_world_restore(self.world, bytes.as_ptr().cast(), bytes.len() as u64));
        assert!(self.save() == *bytes && self.hash() == *hash);
        self.clone_from(then);
    }

    fn check_members(&self, input: &mut Input) {
        let (ids, mut count) = (self.ids(input), 0);
        let mut found = vec![0; ids.len()];
        must!(hitpair_world_count(self.world, &raw mut count));
        must!(hitpair_world_contains(self.world, ids.as_ptr(), ids.len() as u32, found.as_mut_ptr()));
        assert_eq!(count as usize, self.bodies.len());
        assert!(ids.iter().zip(found).all(|(id, found)| found == u8::from(self.bodies.contains_key(id))));
    }

    /// Straight after a step.
    fn check_partners(&self) {
        let ids = Vec::from_iter(self.bodies.keys().copied().take(8));
        let mut counts = vec![0; ids.len()];
        let (first, counts_out) = (ids.as_ptr(), counts.as_mut_ptr());
        results(|out, room, total| {
            call!(hitpair_world_overlaps_of_each(self.world, first, ids.len() as u32, counts_out, out, room, total))
        });
        for (id, count) in ids.into_iter().zip(counts) {
            let partners: Vec<u64> = results(|out, room, total| {
                call!(hitpair_world_overlaps_of(self.world, id, out, std::ptr::null_mut(), room, total))
            });
            let expected = self.overlaps.iter().filter(|&&(a, b)| a == id || b == id).map(|(a, b)| a ^ b ^ id);
            assert_eq!(count as usize, partners.len());
            assert_eq!(BTreeSet::from_iter(partners), expected.collect());
        }
        let invalid: Vec<u64> = results(|out, room, total| call!(hitpair_world_invalid(self.world, out, room, total)));
        for (id, body) in self.bodies.iter().filter(|(_, body)| !body.is_in_doubt()) {
            assert_eq!(invalid.contains(id), !body.is_valid(), "{body:?}");
        }
    }

    fn ids(&self, input: &mut Input) -> Vec<u64> {
        let known: Vec<_> =
            if input.is_odd() { self.used.iter().copied().collect() } else { self.bodies.keys().copied().collect() };
        input.ids(&known)
    }

    fn are_sound(&self, ids: &[u64]) -> bool {
        ids.iter().all(|id| self.bodies.contains_key(id)) && BTreeSet::from_iter(ids).len() == ids.len()
    }

    fn add(&mut self, input: &mut Input) {
        let mut ids = vec![0; input.count()];
        let batch = Batch::new(input, ids.len(), 0);
        if succeeds!(hitpair_world_add(self.world, &batch.raw, ids.as_mut_ptr())) {
            assert!(ids.iter().all(|&id| id != 0 && self.used.insert(id)));
            self.bodies.extend(ids.into_iter().zip(batch.bodies()));
        }
    }

    fn update(&mut self, input: &mut Input) {
        let ids = self.ids(input);
        let changes = Batch::new(input, ids.len(), 2);
        let has_path = input.any();
        let succeeded = match has_path {
            true => succeeds!(hitpair_world_update(self.world, ids.as_ptr(), &changes.raw)),
            false => succeeds!(hitpair_world_teleport(self.world, ids.as_ptr(), &changes.raw)),
        };
        if succeeded {
            assert!(self.are_sound(&ids));
            for (index, id) in ids.into_iter().enumerate() {
                self.bodies.insert(id, changes.body(index, self.bodies[&id]));
                if !has_path {
                    self.stepped.insert(id, self.bodies[&id].position);
                }
            }
        }
    }

    /// Steps a few times with the bodies moving slowly, so that a search is reused in the steps that follow.
    fn glide(&mut self, input: &mut Input) {
        // A search is only reused if most of the bodies are plain.
        if self.bodies.len() < 30 {
            let positions: [_; 200] = std::array::from_fn(|body| [body % 15, 0, body / 15].map(|at| at as f32 - 7.0));
            let (radius, mut ids) = (0.499f32, [0; 200]);
            let crowd = sized!(HitpairBodies {
                count: 200,
                positions: HitpairColumn { data: positions.as_ptr().cast(), stride: 0 },
                radii: HitpairColumn { data: (&raw const radius).cast(), stride: usize::MAX }
            });
            must!(hitpair_world_add(self.world, &crowd, ids.as_mut_ptr()));
            self.used.extend(ids);
            self.bodies.extend(ids.into_iter().zip(positions.map(|position| Body::sphere(position, radius))));
        }
        let (ids, way) = (Vec::from_iter(self.bodies.keys().copied()), input.point().map(|part| part / 1000.0));
        for _ in 0..3 + input.below(4) {
            for (index, body) in self.bodies.values_mut().enumerate().filter(|(_, body)| body.flags == 0) {
                body.position[index % 3] += way[index / 3 % 3];
            }
            let positions: Vec<_> = self.bodies.values().map(|body| body.position).collect();
            let positions = HitpairColumn { data: positions.as_ptr().cast(), stride: 0 };
            let changes = sized!(HitpairBodies { count: ids.len() as u32, positions });
            must!(hitpair_world_update(self.world, ids.as_ptr(), &changes));
            self.step();
        }
    }

    fn separate(&mut self, input: &mut Input) {
        let ids = self.ids(input);
        let weights = input.column(ids.len(), 2, |input| input.size() + 0.125).0;
        let (layers, iterations, plane) = (input.number(4), input.number(20), input.number(3));
        let flags = input.number(2);
        let separation = sized!(HitpairSeparation { layers, iterations, plane, weights, flags });
        let (count, width) = (ids.len() as u32, if flags == HITPAIR_SEPARATION_2D { 2 } else { 3 });
        let mut written = vec![0f32; width * ids.len()];
        if succeeds!(hitpair_world_separate(self.world, ids.as_ptr(), count, &separation, written.as_mut_ptr())) {
            let moves = Vec::from_iter(written.chunks(width).map(|by| [by[0], by[1], *by.get(2).unwrap_or(&0.0)]));
            assert!(self.are_sound(&ids) && moves.as_flattened().iter().all(|part| part.is_finite()), "{moves:?}");
            assert!(plane == HITPAIR_PLANE_NONE || moves.iter().all(|by| by[3 - plane as usize] == 0.0), "{moves:?}");
            for (id, by) in ids.iter().zip(moves) {
                let body = self.bodies.get_mut(id).expect("the ids are sound");
                body.position = [0, 1, 2].map(|axis| body.position[axis] + by[axis]);
            }
        }
    }

    fn move_bodies(&mut self, input: &mut Input) {
        let (ids, before) = (self.ids(input), self.hash());
        let displacements = input.points(ids.len(), 1).0;
        let weights =
            input.column(ids.len(), 2, |input| if input.is_odd() { f32::INFINITY } else { input.size() + 0.125 }).0;
        let (layers, iterations, plane) = (input.number(4), input.number(20), input.number(3));
        let rest_depth = if input.is_odd() { input.size() / 16.0 } else { 0.0 };
        let separation = sized!(HitpairSeparation { layers, iterations, plane, weights, rest_depth });
        let (count, mut moves) = (ids.len() as u32, vec![[0f32; 3]; ids.len()]);
        let (first, out) = (ids.as_ptr(), moves.as_mut_ptr().cast());
        if !succeeds!(hitpair_world_move(self.world, first, count, &displacements, &separation, out)) {
            return assert_eq!(self.hash(), before);
        }
        assert!(self.are_sound(&ids) && moves.as_flattened().iter().all(|part| part.is_finite()), "{moves:?}");
        assert!(plane == HITPAIR_PLANE_NONE || moves.iter().all(|by| by[3 - plane as usize] == 0.0), "{moves:?}");
        let mut positions = Vec::new();
        for (id, by) in ids.iter().zip(moves) {
            let body = self.bodies.get_mut(id).expect("the ids are sound");
            assert!(body.flags & HITPAIR_BODY_STATIC == 0 || by == [0.0; 3], "{by:?} for {body:?}");
            body.position = [0, 1, 2].map(|axis| body.position[axis] + by[axis]);
            positions.push(body.position);
        }
        // After a very long way, the world has the position more exactly than the sum does.
        must!(hitpair_world_update(self.world, first, &sized!(HitpairBodies { count, positions: packed(&positions) })));
    }

    fn remove(&mut self, input: &mut Input) {
        let ids = self.ids(input);
        let succeeded = succeeds!(hitpair_world_remove(self.world, ids.as_ptr(), ids.len() as u32));
        assert_eq!(succeeded, self.are_sound(&ids));
        self.bodies.retain(|id, _| !succeeded || !ids.contains(id));
    }

    fn ignore(&mut self, input: &mut Input) {
        let (ids, ignore) = ([self.ids(input), self.ids(input)], input.number(2));
        let pairs: Vec<_> = ids[0].iter().zip(&ids[1]).map(|(&a, &b)| HitpairEvent { a, b }).collect();
        if succeeds!(hitpair_world_ignore(self.world, pairs.as_ptr(), pairs.len() as u32, ignore)) {
            for pair in pairs.iter().map(|pair| (pair.a.min(pair.b), pair.a.max(pair.b))) {
                _ = if ignore == 0 { self.ignored.remove(&pair) } else { self.ignored.insert(pair) };
            }
        }
    }

    fn shift(&mut self, origin: [f32; 3]) {
        if succeeds!(hitpair_world_shift_origin(self.world, origin[0], origin[1], origin[2])) {
            for position in self.bodies.values_mut().map(|body| &mut body.position).chain(self.stepped.values_mut()) {
                *position = [0, 1, 2].map(|axis| position[axis] - origin[axis]);
            }
        }
    }

    fn ask(&self, input: &mut Input) {
        let (world, kind, k) = (self.world, input.below(4), input.number(6));
        let (most, first_query) = (input.below(4) as u32, input.number(300));
        let whole = |queries, hits, capacity, total| match kind {
            0 => call!(hitpair_world_overlap(world, queries, hits, capacity, total)),
            1 => call!(hitpair_world_cast(world, queries, hits, capacity, total)),
            2 => call!(hitpair_world_cast_all(world, queries, hits, capacity, total)),
            _ => {
                let (targets, mut clear) = (repeated(&[3.0f32, 0.5, -2.0]), [0; 5]);
                call!(hitpair_world_line_of_sight(world, queries, &targets, clear.as_mut_ptr()));
                assert!(clear.iter().all(|&is_clear| is_clear <= 1));
                call!(hitpair_world_nearest(world, queries, k, hits, capacity, total))
            }
        };
        let hits = ask(input, |queries, hits, capacity, total| {
            if hits.is_null() {
                let all = results(|hits, capacity, total| whole(queries, hits, capacity, total));
                self.check_counted(queries, kind as u32, if kind == 3 { k } else { most }, first_query, &all);
            }
            whole(queries, hits, capacity, total)
        });
        assert!(hits.iter().all(|hit| self.bodies[&hit.body].is_valid()));
    }

    /// Up to five queries, with places of their own or as a list of neighbours, must give the hits that `all` has.
    fn check_counted(&self, queries: *const HitpairQueries, kind: u32, most: u32, first: u32, all: &[HitpairHit]) {
        if most > 100 {
            return;
        }
        let (mut hits, mut counts) = (vec![HitpairHit::default(); 5 * most as usize], [0; 5]);
        let (world, places, counts_out) = (self.world, hits.as_mut_ptr(), counts.as_mut_ptr());
        if !succeeds!(hitpair_world_ask_each(world, kind, queries, first, most, places, counts_out)) {
            return assert!(all.is_empty());
        }
        for (query, count) in (0..).zip(counts) {
            let expected = all.iter().filter(|hit| hit.query == query).map(|hit| (query.wrapping_add(first), hit.body));
            let own = hits[(query * most) as usize..][..count.min(most) as usize].iter();
            assert_eq!(count as usize, expected.clone().count());
            assert!(own.map(|hit| (hit.query, hit.body)).eq(expected.take(most as usize)));
        }
        if kind == HITPAIR_ASK_OVERLAP || (kind == HITPAIR_ASK_NEAREST && most > 0) {
            let (k, mut listed) = (if kind == HITPAIR_ASK_OVERLAP { 0 } else { most }, [0; 5]);
            let counts_out = listed.as_mut_ptr();
            let indices = results(|out, room, total| {
                call!(hitpair_world_neighbours(world, queries, k, counts_out, out, room, total))
            });
            let expected = Vec::from_iter(all.iter().map(|hit| hit.user_data as u32));
            assert!((indices == expected && listed == counts) || (indices.is_empty() && expected.contains(&0)));
        }
    }

    fn events(&self, kind: u32) -> Pairs {
        let events =
            results(|out, capacity, total| call!(hitpair_world_events(self.world, kind, out, capacity, total)));
        let details =
            results(|out, capacity, total| call!(hitpair_world_event_details(self.world, kind, out, capacity, total)));
        let pairs: Pairs = events.iter().map(|event| (event.a, event.b)).collect();
        assert!(pairs.len() == events.len() && pairs.len() == details.len());
        assert!(kind == HITPAIR_EVENT_ENTER || events.is_sorted_by_key(|event| (event.a, event.b)));
        if let Some(id) = events.first().map(|event| event.b) {
            let own = results(|out, room, total| {
                call!(hitpair_world_events_of(self.world, id, kind, out, std::ptr::null_mut(), room, total))
            });
            let others = events.iter().filter(|it| it.a == id || it.b == id).map(|it| (id, it.a ^ it.b ^ id));
            assert!(own.iter().map(|event| (event.a, event.b)).eq(others));
        }
        assert!(details.iter().all(|detail| (0.0..=1.0).contains(&detail.time)), "{details:?}");
        pairs
    }

    fn step(&mut self) {
        let near: Vec<u64> =
            results(|out, room, total| call!(hitpair_world_near_statics(self.world, u32::MAX, out, room, total)));
        let succeeded = succeeds!(hitpair_world_step(self.world));
        let [enters, stays, exits] =
            [HITPAIR_EVENT_ENTER, HITPAIR_EVENT_STAY, HITPAIR_EVENT_EXIT].map(|kind| self.events(kind));
        if !succeeded {
            return assert!(enters.is_empty() && stays.is_empty() && exits.is_empty());
        }
        for &(a, b) in &enters {
            let (pair, mut found) = (HitpairEvent { a, b }, [HitpairContact::default(); 2]);
            must!(hitpair_world_impacts(self.world, &pair, 1, &raw mut found[0]));
            must!(hitpair_world_contacts_in_plane(self.world, &pair, 1, HITPAIR_PLANE_XY, &raw mut found[1]));
            let is_finite = |it: &HitpairContact| it.point.iter().chain(&it.normal).all(|part| part.is_finite());
            assert!(found.iter().all(is_finite), "{found:?}");
        }
        let (before, now) = (&self.overlaps, &enters | &stays);
        assert_eq!((enters, stays, exits), (&now - before, &now & before, before - &now));
        // Both go through the pairs in the same order.
        let (bodies, mut reported) = (Vec::from_iter(&self.bodies), now.iter().peekable());
        for (index, &(&a, one)) in bodies.iter().enumerate() {
            for &(&b, other) in &bodies[index + 1..] {
                let found = reported.next_if_eq(&&(a, b)).is_some();
                assert!(self.expect((a, b), one, other).is_none_or(|it| it == found), "{found}: {one:?} and {other:?}");
            }
        }
        assert_eq!(reported.next(), None);
        // A body's user data need not be its own, so this counts.
        let is_static = |id: &u64| self.bodies[id].flags & HITPAIR_BODY_STATIC != 0;
        // A static body that has moved or turned may have met the other on its own way, and the host knows of that
        // move.
        let stands = |id: &u64| {
            let body = &self.bodies[id];
            is_static(id) && self.stepped.get(id) == Some(&body.position) && body.flags & HITPAIR_BODY_TURNING == 0
        };
        let touched = BTreeSet::from_iter(now.iter().flat_map(|&(a, b)| [a, b]).filter(stands));
        assert!(near.len() <= self.bodies.keys().filter(|id| is_static(id)).count());
        assert!(touched.len() <= near.len(), "{near:?} for {touched:?}");
        self.stepped = self.bodies.iter().map(|(&id, body)| (id, body.position)).collect();
        self.overlaps = now;
        self.check_partners();
    }

    /// A swept pair that is apart may have crossed.
    fn expect(&self, (a, b): (u64, u64), one: &Body, other: &Body) -> Option<bool> {
        if !one.may_meet(other) || self.ignored.contains(&(a, b)) {
            return Some(false);
        }
        let contact = || {
            let mut contact = HitpairContact::default();
            must!(hitpair_world_contacts(self.world, &HitpairEvent { a, b }, 1, &raw mut contact));
            contact
        };
        one.touches(other, contact).filter(|&touches| touches || (one.flags | other.flags) & HITPAIR_BODY_SWEPT == 0)
    }
}
