//! The geometries that can be named in a batch of bodies, for the whole process.

use std::sync::{Arc, LazyLock, PoisonError, RwLock, RwLockReadGuard};

use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use super::{Form, Shared};
use crate::base::{Error, GeometryId, Result, error::require};

/// An id is laid out as the C ABI's other handles are: a generation in its high half, a byte for the kind, and a slot.
const KIND: u64 = (GeometryId::KIND as u64) << 24;
const MOST: usize = (1 << 24) - 2;

type Table = SlotMap<DefaultKey, Arc<Shared>>;

static TABLE: LazyLock<RwLock<Table>> = LazyLock::new(RwLock::default);

fn id_of(key: DefaultKey) -> GeometryId {
    GeometryId(key.data().as_ffi() | KIND)
}

/// `from_ffi` mends a generation that no key can have, so this compares the round trip.
fn key_of(id: GeometryId) -> Option<DefaultKey> {
    Some(KeyData::from_ffi(id.0 & !(0xff << 24)).into()).filter(|&key| id_of(key) == id)
}

pub fn register(form: Form) -> Result<GeometryId> {
    let mut shared = Shared::new(form);
    let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
    require!(table.len() < MOST, "there are {MOST} geometries; destroy some");
    Ok(id_of(table.insert_with_key(|key| {
        shared.id = id_of(key);
        Arc::new(shared)
    })))
}

/// The bodies that have the geometry keep it.
pub fn unregister(id: GeometryId) -> Result<()> {
    let removed = TABLE.write().unwrap_or_else(PoisonError::into_inner).remove(key_of(id).unwrap_or_default());
    removed.map(drop).ok_or_else(|| Error::UnknownGeometry { argument: "geometry".to_owned(), id: id.0 })
}

/// While this lasts no geometry comes or goes, so a batch that was checked can be applied. No code of the user's may run
/// meanwhile, since it could wait for that.
pub struct Geometries(RwLockReadGuard<'static, Table>);

impl Geometries {
    pub fn lock() -> Self {
        Self(TABLE.read().unwrap_or_else(PoisonError::into_inner))
    }

    #[inline]
    pub fn get(&self, id: GeometryId) -> Option<&Arc<Shared>> {
        self.0.get(key_of(id)?)
    }
}
