//! A world of static bodies, and the questions that the tests ask of it about one body at a time.

use glam::Vec3;
use hitpair::{BodyId, Column, Contact, Hit, Options, Plane, Queries, Separation, Terrain, World};

use crate::{
    common::body::{Body, batch},
    solids::Form,
};

/// What a cast makes of a body that it starts out touching.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    Plain,
    SkipLeaving,
    SkipInside,
}

impl Start {
    pub const ALL: [Self; 3] = [Self::Plain, Self::SkipLeaving, Self::SkipInside];
    pub const SKIPPING: [Self; 2] = [Self::SkipLeaving, Self::SkipInside];

    fn apply(self, queries: Queries) -> Queries {
        queries.skip_leaving(self == Self::SkipLeaving).skip_inside(self == Self::SkipInside)
    }
}

pub fn world() -> World {
    World::new(Options::default().threads(1))
}

pub fn separation(plane: Option<Plane>) -> Separation<'static> {
    plane.map_or(Separation::default(), |plane| Separation::default().plane(plane))
}

pub fn cast_at_terrain(terrain: &Terrain, body: Body, direction: Vec3, start: Start) -> Option<Hit> {
    let (bodies, directions, mut found) = ([body], [direction.to_array()], None);
    terrain.cast(&start.apply(Queries::new(batch(&bodies)).directions(&directions)), |hit| found = Some(hit)).unwrap();
    found
}

pub struct Stage {
    pub form: Form,
    pub world: World,
    ids: Vec<BodyId>,
}

impl Stage {
    pub fn new(form: Form) -> Self {
        let mut world = world();
        let ids = world.add(&batch(&form.bodies)).unwrap().to_vec();
        world.step().unwrap();
        Self { form, world, ids }
    }

    /// The contact with a form of one body. Its normal leads out of the form.
    pub fn contact(&mut self, body: Body, plane: Option<Plane>) -> Contact {
        let [solid] = self.ids[..] else { panic!("{} is not one body", self.form.name) };
        let id = body.add_to(&mut self.world);
        let contact = match plane {
            Some(plane) => self.world.contact_in_plane(solid, id, plane),
            None => self.world.contact(solid, id),
        };
        self.world.remove(&[id]).unwrap();
        contact.unwrap()
    }

    /// The move that one separation gives the body.
    pub fn push(&mut self, body: Body, plane: Option<Plane>) -> Vec3 {
        let id = body.add_to(&mut self.world);
        let push = self.world.separate(&[id], &separation(plane)).unwrap()[0];
        self.world.remove(&[id]).unwrap();
        push.into()
    }

    pub fn cast(&self, body: Body, direction: Vec3, start: Start) -> Option<Hit> {
        self.cast_within(body, direction, f32::INFINITY, start)
    }

    pub fn cast_within(&self, body: Body, direction: Vec3, length: f32, start: Start) -> Option<Hit> {
        let (bodies, directions, mut found) = ([body], [direction.to_array()], None);
        let queries = Queries::new(batch(&bodies)).directions(&directions).max_distances(Column::repeat(&length));
        self.world.cast(&start.apply(queries), |hit| found = Some(hit)).unwrap();
        found
    }

    pub fn overlaps(&self, body: Body) -> bool {
        let mut found = false;
        self.world.overlap(&Queries::new(batch(&[body])), |_| found = true).unwrap();
        found
    }
}
