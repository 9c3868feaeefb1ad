//! Answering a probe's casts from Hitpair's own world and terrain.

use std::mem::offset_of;

use super::{ProbeCast, ProbeHit};
use crate::{
    base::{Bodies, Column, Hit, Queries, Result},
    terrain::Terrain,
    world::World,
};

/// What [`Probe::run`](super::Probe::run) casts against. Start from `ProbeScene::default()`, which is empty.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct ProbeScene<'a> {
    pub(crate) world: Option<&'a World>,
    pub(crate) terrain: Option<&'a Terrain>,
    pub(crate) mask: Option<u32>,
    pub(crate) owner: u64,
}

impl<'a> ProbeScene<'a> {
    /// Its bodies are solid.
    pub fn world(self, world: &'a World) -> Self {
        Self { world: Some(world), ..self }
    }

    /// It is solid, whatever the mask.
    pub fn terrain(self, terrain: &'a Terrain) -> Self {
        Self { terrain: Some(terrain), ..self }
    }

    /// Only bodies on these layers are solid. Without it: all.
    pub fn mask(self, mask: u32) -> Self {
        Self { mask: Some(mask), ..self }
    }

    /// Bodies with this owner are the character's own, and are passed over.
    pub fn owner(self, owner: u64) -> Self {
        Self { owner, ..self }
    }

    /// Replaces the misses in `hits` with what the casts of one round touch first.
    pub(super) fn cast(&self, casts: &[ProbeCast], hits: &mut [ProbeHit]) -> Result<()> {
        let mask = self.mask.unwrap_or(u32::MAX);
        let shapes = Bodies::new(casts.len())
            .positions(Column::field(casts, offset_of!(ProbeCast, origin))?)
            .radii(Column::field(casts, offset_of!(ProbeCast, radius))?);
        let queries = |shapes| -> Result<Queries> {
            Ok(Queries::new(shapes)
                .directions(Column::field(casts, offset_of!(ProbeCast, direction))?)
                .max_distances(Column::field(casts, offset_of!(ProbeCast, max_distance))?)
                .skip_inside(casts[0].skip_inside != 0))
        };
        let mut keep = |hit: Hit| {
            let first = &mut hits[hit.query as usize];
            if first.found == 0 || hit.distance < first.distance {
                *first = ProbeHit::new(hit.distance, hit.point, hit.normal);
            }
        };
        if let Some(world) = self.world {
            world
                .cast(&queries(shapes.masks(Column::repeat(&mask)).owners(Column::repeat(&self.owner)))?, &mut keep)?;
        }
        if let Some(terrain) = self.terrain {
            terrain.cast(&queries(shapes)?, &mut keep)?;
        }
        Ok(())
    }
}
