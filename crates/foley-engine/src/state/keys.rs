//! Public ids as the keys of slot maps. Both are a slot and a generation.

use slotmap::{DefaultKey, Key, KeyData};

/// The slot and the generation of a key.
#[inline]
pub(super) fn split(key: DefaultKey) -> (u32, u32) {
    let bits = key.data().as_ffi();
    (bits as u32, (bits >> 32) as u32)
}

#[inline]
pub(super) fn join(slot: usize, generation: u32) -> DefaultKey {
    KeyData::from_ffi(u64::from(generation) << 32 | slot as u64).into()
}
