//! The formats that people write.

use foley_core::{
    Problems,
    definition::{Emitter, Event, Pack, Playlist, Pool, Profile, Settings, Surface, Trigger},
    json::{Document, Json},
};
use foley_json::internal::{Shape, document_shape};
use foley_script::Script;

pub(crate) struct Format {
    pub name: &'static str,
    /// The files of a project that are in it, as a text editor's pattern.
    pub files: &'static str,
    pub shape: fn(&'static str) -> Shape,
    check: fn(&Json) -> Problems,
}

const fn format<T: Document>(name: &'static str, files: &'static str) -> Format {
    Format { name, files, shape: document_shape::<T>, check: |tree| T::from_tree(tree).problems }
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

/// What each of those formats accepts, after its name.
pub fn format_shapes() -> impl Iterator<Item = (&'static str, Shape)> {
    FORMATS.iter().map(|format| (format.name, format.shape()))
}

/// What is wrong with `tree` as a file of the format with this name.
pub fn check_as(format: &str, tree: &Json) -> Problems {
    FORMATS.iter().filter(|it| it.name == format).flat_map(|it| (it.check)(tree)).collect()
}
