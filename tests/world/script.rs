//! Seeded sequences of every change to a world, with a plain record of what they should have done.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use hitpair::{Bodies, BodyFlags, BodyId, Event, Shape, World};

use crate::common::{
    body::{Body, batch, field_of},
    specimens::random_geometry,
};

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub population: usize,
    pub side: f32,
    pub shapes: bool,
    /// Geometries, and with sweeps, bodies that turn.
    pub geometries: bool,
    pub sweeps: bool,
    pub filters: bool,
    /// Whether bodies are ever invalid, or of zero radius.
    pub oddities: bool,
    /// Out of 100.
    pub statics: u32,
    /// Whether bodies move slowly and few of them change, so that a step can reuse the work of the last.
    pub calm: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Tracked {
    pub body: Body,
    /// Where it was last stepped, added or teleported.
    pub start: [f32; 3],
    /// Its rotation then, or when it became a turning body.
    pub start_rotation: [f32; 4],
}

pub const TURNING: BodyFlags = BodyFlags::SWEPT.union(BodyFlags::TURNING);

impl Tracked {
    fn new(body: Body) -> Self {
        Self { body, start: body.position, start_rotation: body.rotation }
    }
}

#[derive(Clone)]
pub struct Script {
    pub rng: Rng,
    pub style: Style,
    pub bodies: BTreeMap<BodyId, Tracked>,
    pub removed: BTreeMap<BodyId, Body>,
    pub ignored: BTreeSet<Event>,
    /// The last step's stays, for a world that is restored and so has no events.
    pub stayed: Option<Vec<Event>>,
}

impl Script {
    pub fn new(seed: u64, style: Style) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            style,
            bodies: BTreeMap::new(),
            removed: BTreeMap::new(),
            ignored: BTreeSet::new(),
            stayed: None,
        }
    }

    fn invent(&mut self) -> Body {
        let (style, rng) = (self.style, &mut self.rng);
        let mut body = Body::random(rng, style.side);
        body.user_data = rng.u64(..);
        if !style.shapes || rng.bool() {
            body.shape = Shape::SPHERE;
        }
        if rng.u32(..150) == 0 {
            (body.radius, body.half_extents[1]) = (body.radius * 6.0, body.half_extents[1] * 30.0);
        }
        body.flags.set(BodyFlags::STATIC, rng.u32(..100) < style.statics);
        body.flags.set(BodyFlags::SWEPT, style.sweeps && rng.u32(..if style.calm { 40 } else { 5 }) == 0);
        if style.geometries {
            let Body { shape, geometry, scale, .. } = random_geometry(rng, 1.0);
            body = Body { shape: if rng.bool() { shape } else { body.shape }, geometry, scale, ..body };
            body.flags.set(BodyFlags::TURNING, rng.bool());
        }
        if style.filters {
            body.flags.set(BodyFlags::PASSIVE, rng.u32(..4) == 0);
            (body.layers, body.mask, body.owner) =
                (1 << rng.u32(..3), rng.u32(1..8) | rng.u32(..8), rng.u64(..40).saturating_sub(20));
        }
        match rng.u32(..if style.oddities { 100 } else { 1 }) {
            1 => body.position[1] = f32::NAN,
            2 => body.radius = -body.radius,
            3 => body.radius = 0.0,
            4 => body.rotation = [0.0; 4],
            5 => body.radius = 2e18,
            6 if style.geometries => body.scale[0] = f32::INFINITY,
            _ => (),
        }
        body
    }

    /// Up to this share of the bodies, in any order.
    fn pick(&mut self, share: f32) -> Vec<BodyId> {
        let share = share * self.rng.f32() * if self.style.calm && share < 1.0 { 0.1 } else { 1.0 };
        let mut ids: Vec<_> = self.bodies.keys().copied().filter(|_| self.rng.f32() < share).collect();
        let turn = self.rng.u32(..=ids.len() as u32) as usize;
        ids.rotate_left(turn);
        ids
    }

    /// Makes the changes between two steps.
    pub fn play(&mut self, world: &mut World) {
        let few = self.style.population / if self.style.calm { 100 } else { 10 } + 1;
        for _ in 0..self.rng.u32(..6) {
            match self.rng.u32(..16) {
                _ if self.bodies.len() < self.style.population / 2 => self.add(world, self.style.population / 2 + 1),
                0..3 if self.bodies.len() < self.style.population => self.add(world, few),
                3..5 => self.remove(world),
                5..8 => self.rewrite(world),
                8 if self.style.filters => self.ignore(world),
                9 if self.rng.u32(..4) == 0 => self.shift(world),
                _ => self.drift(world),
            }
        }
    }

    pub fn stepped(&mut self) {
        self.bodies.values_mut().for_each(|tracked| *tracked = Tracked::new(tracked.body));
    }

    fn add(&mut self, world: &mut World, count: usize) {
        let mut bodies: Vec<_> = (0..count).map(|_| self.invent()).collect();
        // Bullets come in volleys, which are bounded eight at a time.
        for body in bodies.iter_mut().take(if self.style.sweeps && !self.style.calm { count / 4 } else { 0 }) {
            (body.shape, body.flags) = (Shape::SPHERE, BodyFlags::SWEPT);
        }
        for (&id, body) in world.add(&batch(&bodies)).unwrap().iter().zip(bodies) {
            let fresh = self.bodies.insert(id, Tracked::new(body)).is_none();
            assert!(id.0 != 0 && fresh && !self.removed.contains_key(&id), "{id:?} was used before");
        }
    }

    fn remove(&mut self, world: &mut World) {
        let ids = self.pick(0.2);
        world.remove(&ids).unwrap();
        self.removed.extend(ids.into_iter().map(|id| (id, self.bodies.remove(&id).unwrap().body)));
    }

    /// Moves most bodies a little, and hardly ever a static one.
    fn drift(&mut self, world: &mut World) {
        let (ids, walk, rng) = (self.pick(3.0), if self.style.calm { 0.02 } else { 0.4 }, &mut self.rng);
        let (mut positions, mut rotations) = (Vec::new(), Vec::new());
        for id in &ids {
            let body = &mut self.bodies.get_mut(id).unwrap().body;
            let reach = if body.flags.contains(BodyFlags::SWEPT) { 5.0 } else { walk };
            if !body.flags.contains(BodyFlags::STATIC) || rng.u32(..200) == 0 {
                body.position = body.position.map(|at| at + (rng.f32() - 0.5) * reach);
            }
            if body.flags.contains(BodyFlags::TURNING) && !body.flags.contains(BodyFlags::STATIC) {
                body.rotation = body.rotation.map(|part| part + (rng.f32() - 0.5) * 0.2 * reach);
            }
            positions.push(body.position);
            rotations.push(body.rotation);
        }
        let changes = Bodies::new(ids.len()).positions(&positions);
        world.update(&ids, &if self.style.geometries { changes.rotations(&rotations) } else { changes }).unwrap();
    }

    /// Gives some bodies new values in some columns.
    fn rewrite(&mut self, world: &mut World) {
        let (ids, teleport) = (self.pick(0.06), self.rng.u32(..3) == 0);
        let new: Vec<_> = ids.iter().map(|_| self.invent()).collect();
        let mut changes = Bodies::new(ids.len());
        for id in &ids {
            let tracked = self.bodies.get_mut(id).unwrap();
            if !tracked.body.flags.contains(TURNING) {
                tracked.start_rotation = tracked.body.rotation;
            }
        }
        macro_rules! maybe {
            ($($column:ident: $field:ident),*) => {$(
                if self.rng.u32(..3) == 0 {
                    changes = changes.$column(field_of!(&new, $field));
                    for (id, new) in ids.iter().zip(&new) {
                        self.bodies.get_mut(id).unwrap().body.$field = new.$field;
                    }
                }
            )*};
        }
        maybe!(positions: position, radii: radius, layers: layers, masks: mask, flags: flags, shapes: shape);
        maybe!(half_extents: half_extents, rotations: rotation, owners: owner, user_data: user_data);
        if self.style.geometries {
            maybe!(geometries: geometry, scales: scale);
        }
        if !teleport {
            return world.update(&ids, &changes).unwrap();
        }
        world.teleport(&ids, &changes).unwrap();
        for id in &ids {
            let tracked = self.bodies.get_mut(id).unwrap();
            *tracked = Tracked::new(tracked.body);
        }
    }

    /// Ignores some of the pairs that stayed, or lets those that are ignored meet again.
    fn ignore(&mut self, world: &mut World) {
        let (ignore, one_in) = (self.rng.bool(), if self.style.calm { 40 } else { 4 });
        let mut pairs: Vec<_> = if ignore {
            self.stayed.clone().unwrap_or_else(|| world.events(crate::KINDS[1]).iter().collect())
        } else {
            self.ignored.iter().copied().collect()
        };
        pairs.retain(|pair| {
            self.bodies.contains_key(&pair.a) && self.bodies.contains_key(&pair.b) && self.rng.u32(..one_in) == 0
        });
        world.ignore(&pairs, ignore).unwrap();
        for pair in pairs {
            _ = if ignore { self.ignored.insert(pair) } else { self.ignored.remove(&pair) };
        }
    }

    fn shift(&mut self, world: &mut World) {
        let origin = [(); 3].map(|()| self.rng.f32() * 2.0 - 1.0);
        world.shift_origin(origin).unwrap();
        for point in self.bodies.values_mut().flat_map(|tracked| [&mut tracked.start, &mut tracked.body.position]) {
            *point = [0, 1, 2].map(|axis| point[axis] - origin[axis]);
        }
    }
}
