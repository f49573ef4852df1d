//! Playlists and found pools: many sounds under one sound's id.

use crate::{
    json::{Document, Object},
    json_object, limits, serde_document,
};

/// A list of sounds, of which each play takes the next. Its file is `sounds/NAME.playlist.json`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Playlist {
    /// Their ids.
    pub sounds: Vec<String>,
    /// Whether the order is random, with each played once before any again.
    pub shuffle: bool,
}

json_object!(Playlist {
    required "sounds" => sounds,
    optional "shuffle" => shuffle,
} check |list: &Playlist, object: &Object<'_>| {
    object.needs_items("sounds");
    object.limit("sounds", list.sounds.len(), limits::SET_SOUNDS);
});

impl Document for Playlist {
    const FORMAT: u32 = 1;
}

serde_document!(Playlist);

/// A sound and those that sound most like it, of which each play draws one. Its file is
/// `sounds/NAME.pool.json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pool {
    /// The id of the sound to start from.
    pub like: String,
    /// How many sounds it has, that one included.
    pub size: u32,
}

impl Pool {
    /// The `size` sounds most like `id`.
    pub fn new(id: &str, size: u32) -> Self {
        Self { like: id.to_owned(), size }
    }
}

impl Default for Pool {
    fn default() -> Self {
        Self::new("", 8)
    }
}

json_object!(Pool {
    required "like" => like,
    optional "size" => size,
} check |pool: &Pool, object: &Object<'_>| if !(1..=limits::SET_SOUNDS).contains(&(pool.size as usize)) {
    object.error("size", format!("must be from 1 to the limit of {}", limits::SET_SOUNDS));
});

impl Document for Pool {
    const FORMAT: u32 = 1;
}

serde_document!(Pool);
