//! Growth of reusable buffers that reports a lack of memory where `Vec` would abort the host.

use crate::{Error, Result};

/// Makes room for `len` items in all. Repeated growth is amortised, and wastes a quarter at most.
#[inline]
pub fn reserve<T>(buffer: &mut Vec<T>, len: usize) -> Result<()> {
    if len <= buffer.capacity() { Ok(()) } else { reallocate(buffer, len) }
}

#[cold]
fn reallocate<T>(buffer: &mut Vec<T>, len: usize) -> Result<()> {
    let wanted = len.max(buffer.capacity() + buffer.capacity() / 4);
    buffer
        .try_reserve_exact(wanted - buffer.len())
        .map_err(|_| Error::OutOfMemory { bytes: wanted.saturating_mul(size_of::<T>()) })
}

/// The first `len` items of a scratch buffer, which never shrinks. They hold whatever was last written.
#[inline]
pub fn scratch<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> Result<&mut [T]> {
    if buffer.len() < len {
        reserve(buffer, len)?;
        buffer.resize(len, T::default());
    }
    Ok(&mut buffer[..len])
}

/// Appends one item.
#[inline]
pub fn push<T>(buffer: &mut Vec<T>, item: T) -> Result<()> {
    if buffer.len() == buffer.capacity() {
        reallocate(buffer, buffer.len() + 16)?;
    }
    buffer.push(item);
    Ok(())
}
