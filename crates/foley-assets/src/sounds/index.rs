//! From an id, as a person types it, to a sound's path.

use std::{collections::BTreeSet, sync::Arc};

use foley_core::NameHash;
use unicode_normalization::UnicodeNormalization;

use crate::internal::FindError;

const USUAL: [&str; 10] =
    ["wav", "wave", "bwf", "ogg", "oga", "flac", "mp3", "aif", "aiff", "aifc"];
/// An id with no extension means one of these only if no other fits. WMA is here so that naming one says what is wrong.
const RARER: [&str; 6] = ["opus", "m4a", "aac", "wma", "caf", "w64"];

pub(super) const PLAYLIST: &str = ".playlist.json";
pub(super) const POOL: &str = ".pool.json";

fn has_extension(path: &str, among: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| {
        among.iter().any(|known| known.eq_ignore_ascii_case(extension))
    })
}

/// Whether `path` has the extension of a sound file.
pub fn is_sound(path: &str) -> bool {
    has_extension(path, &USUAL) || has_extension(path, &RARER)
}

pub(super) fn ends_with(path: &str, ending: &str) -> bool {
    path.len()
        .checked_sub(ending.len())
        .and_then(|at| path.get(at..))
        .is_some_and(|it| it.eq_ignore_ascii_case(ending))
}

pub(crate) fn is_set(path: &str) -> bool {
    ends_with(path, PLAYLIST) || ends_with(path, POOL)
}

pub(crate) fn is_indexed(path: &str) -> bool {
    is_sound(path) || is_set(path)
}

pub(super) fn stem(path: &str) -> &str {
    if let Some(ending) = [PLAYLIST, POOL].into_iter().find(|ending| ends_with(path, ending)) {
        return &path[..path.len() - ending.len()];
    }
    path.rsplit_once('.').filter(|_| is_sound(path)).map_or(path, |(stem, _)| stem)
}

/// macOS stores an accent apart from its letter, where editors type the two as one.
pub(super) fn fold(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.nfc().collect::<String>().to_lowercase()
}

pub(super) fn tidy(id: &str) -> String {
    let parts: Vec<_> =
        id.split(['/', '\\']).filter(|part| !part.is_empty() && *part != ".").collect();
    parts.join("/")
}

/// Whether `id` is absolute, or climbs out of its folder.
pub(super) fn is_outside(id: &str) -> bool {
    id.starts_with(['/', '\\'])
        || id.get(1..3).is_some_and(|drive| drive == ":\\" || drive == ":/")
        || id.split(['/', '\\']).any(|part| part == "..")
}

/// Each path, after the hash of its folded stem.
#[derive(Clone, Default)]
pub(crate) struct Index(BTreeSet<(NameHash, Arc<str>)>);

fn key(path: &str) -> NameHash {
    NameHash::of(&fold(stem(path)))
}

impl Index {
    pub fn add(&mut self, path: &Arc<str>) {
        self.0.insert((key(path), path.clone()));
    }

    pub fn add_all(&mut self, paths: &[Arc<str>]) {
        self.0.append(&mut paths.iter().map(|path| (key(path), path.clone())).collect());
    }

    fn under(&self, key: NameHash) -> impl Iterator<Item = &str> {
        let from = self.0.range((key, Arc::default())..);
        from.take_while(move |(own, _)| *own == key).map(|(_, path)| &**path)
    }

    /// The paths that fit a tidy id best, in order.
    pub fn fitting(&self, wanted: &str) -> Vec<&str> {
        let folded = fold(wanted);
        let by_stem = self.under(NameHash::of(&folded)).filter(|path| fold(stem(path)) == folded);
        let whole = self.under(key(wanted)).filter(|path| fold(path) == folded);
        let mut fitting = Vec::from_iter(by_stem.chain(whole));
        fitting.sort_unstable();
        fitting.dedup();
        let preferences: [&dyn Fn(&str) -> bool; 3] =
            [&|path| path == wanted, &|path| !has_extension(path, &RARER), &|path| {
                stem(path) == wanted
            }];
        for is_preferred in preferences {
            if fitting.iter().any(|path| is_preferred(path)) {
                fitting.retain(|path| is_preferred(path));
            }
        }
        fitting
    }

    /// Only indexed paths are ever opened, so no id can reach anything else.
    pub fn find(&self, id: &str) -> Result<&str, FindError> {
        if is_outside(id) {
            return Err(FindError::Missing(format!(
                "the sound {id:?} is outside the project; an id is a path under sounds/"
            )));
        }
        match &self.fitting(&tidy(id))[..] {
            [path] => Ok(path),
            [] => Err(FindError::Missing(format!("no sound {id:?}"))),
            fitting => Err(FindError::Ambiguous(format!(
                "the sound {id:?} could be {}",
                fitting.join(" or ")
            ))),
        }
    }

    pub fn remove(&mut self, path: &str) {
        self.0.remove(&(key(path), path.into()));
    }
}
