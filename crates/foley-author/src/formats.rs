//! The formats that people write.

use foley_core::{
    definition::{Emitter, Event, Pack, Playlist, Pool, Profile, Settings, Surface, Trigger},
    json::Document,
};
use foley_json::internal::{Shape, document_shape};
use foley_script::Script;

pub(crate) struct Format {
    pub name: &'static str,
    /// The files of a project that are in it, as a text editor's pattern.
    pub files: &'static str,
    pub shape: fn(&'static str) -> Shape,
}

const fn format<T: Document>(name: &'static str, files: &'static str) -> Format {
    Format { name, files, shape: document_shape::<T> }
}

pub(crate) const FORMATS: [Format; 10] = [
    format::<Settings>("foley", "foley.json"),
    format::<Event>("event", "events/**/*.json"),
    format::<Pack>("pack", "packs/**/*.json"),
    format::<Profile>("profile", "profiles/**/*.json"),
    format::<Surface>("surface", "surfaces/**/*.json"),
    format::<Playlist>("playlist", "*.playlist.json"),
    format::<Pool>("pool", "*.pool.json"),
    format::<Emitter>("emitter", "*.emitter.json"),
    format::<Trigger>("trigger", "*.trigger.json"),
    format::<Script>("script", "scripts/**/*.json"),
];

impl Format {
    pub fn shape(&self) -> Shape {
        (self.shape)(self.name)
    }
}

/// The name of each format that has a schema.
pub fn format_names() -> [&'static str; FORMATS.len()] {
    FORMATS.map(|format| format.name)
}
