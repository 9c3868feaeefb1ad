//! Catching neighbours that have no index. A body without user data, such as a wall, would be listed as unit 0.

use crate::{
    base::{Hit, Queries, Result, error::require},
    world::{
        World,
        store::{State, Store},
    },
};

/// The layers of the bodies whose index is 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct LayersOfZero {
    of_any: u32,
    of_several: u32,
}

impl LayersOfZero {
    fn find(store: &Store) -> Self {
        let is_zero = |&slot: &usize| store.user_data()[slot] as u32 == 0 && store.has(slot as u32, State::ALIVE);
        let layers = (0..store.ids().len()).filter(is_zero).map(|slot| store.filters()[slot].as_given().layers);
        layers.fold(Self::default(), |Self { of_any, of_several }, layers| Self {
            of_any: of_any | layers,
            of_several: of_several | (of_any & layers),
        })
    }
}

impl World {
    /// For a hit whose index is 0. Fails if its query could also find another body with that index.
    #[cold]
    pub(crate) fn check_index_zero(&self, queries: &Queries, hit: &Hit) -> Result<()> {
        let zero = self.query_index.layers_of_zero.get(|zero| {
            *zero = LayersOfZero::find(&self.store);
            Ok(())
        })?;
        let own = self.store.filters()[hit.body.slot()].as_given().layers;
        let mask = queries.shapes.masks.map_or(u32::MAX, |masks| masks.get(hit.query as usize));
        require!(
            mask & (zero.of_several | (zero.of_any & !own)) == 0,
            "several bodies in the mask of query {} would be listed as 0; give each body its index as its user data, \
             and leave out walls and the like by the mask",
            hit.query
        );
        Ok(())
    }
}
