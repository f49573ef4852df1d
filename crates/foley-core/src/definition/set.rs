//! Playlists and found pools: many sounds under one sound's id.

use foley_json::internal::Form;

use crate::limits;

/// A list of sounds, of which each play takes the next. Its file is `sounds/NAME.playlist.json`.
#[derive(Clone, Debug, PartialEq, Eq, Form)]
#[form(format = 1)]
#[non_exhaustive]
pub struct Playlist {
    /// The ids of its sounds. Each play takes the next.
    #[form(required, needs_items, most = limits::SET_SOUNDS)]
    pub sounds: Vec<String>,
    /// Whether the order is random, with each played once before any again.
    pub shuffle: bool,
}

/// A sound and those that sound most like it, of which each play draws one. Its file is
/// `sounds/NAME.pool.json`.
#[derive(Clone, Debug, PartialEq, Eq, Form)]
#[form(format = 1)]
#[non_exhaustive]
pub struct Pool {
    /// The id of the sound to start from.
    #[form(required)]
    pub like: String,
    /// How many sounds it has, that one included.
    #[form(default = 8, limit = limits::SET_SOUNDS as u32)]
    pub size: u32,
}

impl Pool {
    /// The `size` sounds most like `id`.
    pub fn new(id: &str, size: u32) -> Self {
        Self { like: id.to_owned(), size }
    }
}
