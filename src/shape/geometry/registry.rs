//! The geometries that can be named in a batch of bodies, for the whole process.

use std::{
    collections::BTreeSet,
    sync::{Arc, LazyLock, PoisonError, RwLock, RwLockReadGuard},
};

use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use super::{Content, Shared};
use crate::base::{Error, GeometryId, Result, error::require};

/// An id is laid out as the C ABI's other handles are: a generation in its high half, a byte for the kind, and a slot.
const KIND: u64 = (GeometryId::KIND as u64) << 24;
const MOST: usize = (1 << 24) - 2;

#[derive(Default)]
struct Table {
    by_key: SlotMap<DefaultKey, Arc<Shared>>,
    /// The content and the id of each.
    by_content: BTreeSet<(Content, u64)>,
}

static TABLE: LazyLock<RwLock<Table>> = LazyLock::new(RwLock::default);

fn id_of(key: DefaultKey) -> GeometryId {
    GeometryId(key.data().as_ffi() | KIND)
}

/// `from_ffi` mends a generation that no key can have, so this compares the round trip.
fn key_of(id: GeometryId) -> Option<DefaultKey> {
    Some(KeyData::from_ffi(id.0 & !(0xff << 24)).into()).filter(|&key| id_of(key) == id)
}

pub fn register(mut shared: Shared) -> Result<GeometryId> {
    let (mut table, content) = (TABLE.write().unwrap_or_else(PoisonError::into_inner), shared.content);
    require!(table.by_key.len() < MOST, "there are {MOST} geometries; destroy some");
    let bytes = 2 * table.by_key.len() * size_of::<(DefaultKey, Arc<Shared>)>();
    table.by_key.try_reserve(1).map_err(|_| Error::OutOfMemory { bytes })?;
    let id = id_of(table.by_key.insert_with_key(|key| {
        shared.id = id_of(key);
        Arc::new(shared)
    }));
    table.by_content.insert((content, id.0));
    Ok(id)
}

/// The bodies that have the geometry keep it.
pub fn unregister(id: GeometryId) -> Result<()> {
    let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
    let removed = table.by_key.remove(key_of(id).unwrap_or_default());
    let removed = removed.ok_or_else(|| Error::UnknownGeometry { argument: "geometry".to_owned(), id: id.0 })?;
    table.by_content.remove(&(removed.content, id.0));
    Ok(())
}

/// While this lasts no geometry comes or goes, so a batch that was checked can be applied. No code of the user's may
/// run meanwhile, since it could wait for that.
pub struct Geometries(RwLockReadGuard<'static, Table>);

impl Geometries {
    pub fn lock() -> Self {
        Self(TABLE.read().unwrap_or_else(PoisonError::into_inner))
    }

    #[inline]
    pub fn get(&self, id: GeometryId) -> Option<&Arc<Shared>> {
        self.0.by_key.get(key_of(id)?)
    }

    pub fn with_content(&self, content: Content) -> Option<&Arc<Shared>> {
        self.get(GeometryId(self.0.by_content.range((content, 0)..=(content, u64::MAX)).next()?.1))
    }
}
