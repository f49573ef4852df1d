//! Which sounds are alike, by their audio alone.

mod cache;
mod timbre;

pub(crate) use cache::{FileKey, Timbres, file_key, read_cache, write_cache};
pub(crate) use cache::{decode_index, encode_index};
pub(crate) use timbre::Timbre;

/// One sound's likeness to another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighbour {
    /// Its id, with the extension only where that is needed to single it out.
    pub id: String,
    /// 0 for the same audio at any level. It is roughly the decibels by which the two differ.
    pub distance: f32,
}
