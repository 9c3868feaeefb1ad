//! The name that a geometry has in every process and every release, which is a hash of what it was made from.

use bytemuck::Pod;
use xxhash_rust::xxh3::Xxh3Default;

/// The low and the high half of a 128-bit XXH3. Snapshots hold it, so what goes into it must never change.
pub type Content = [u64; 2];

pub struct ContentHasher(Xxh3Default);

impl ContentHasher {
    pub fn new(kind: [u8; 4]) -> Self {
        let mut hasher = Xxh3Default::new();
        hasher.update(&kind);
        Self(hasher)
    }

    /// Adds the number of items as a u32, and then their bytes.
    pub fn list<T: Pod>(mut self, items: impl ExactSizeIterator<Item = T>) -> Self {
        self.0.update(&(items.len() as u32).to_le_bytes());
        items.for_each(|item| self.0.update(bytemuck::bytes_of(&item)));
        self
    }

    pub fn finish(self) -> Content {
        bytemuck::cast(self.0.digest128())
    }
}
