//! From an id, as a person types it, to a sound's path.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

const PLAYABLE: [&str; 10] =
    ["wav", "wave", "bwf", "ogg", "oga", "flac", "mp3", "aif", "aiff", "aifc"];
/// Indexed too, so that naming one gives a message about its format rather than "no such sound".
const UNPLAYABLE: [&str; 6] = ["opus", "m4a", "aac", "wma", "caf", "w64"];

pub(super) const PLAYLIST: &str = ".playlist.json";
pub(super) const POOL: &str = ".pool.json";

/// Why an id names no one sound. It displays as a full message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[doc(hidden)]
pub enum FindError {
    /// No sound fits.
    #[error("{0}")]
    Missing(String),
    /// Several do.
    #[error("{0}")]
    Ambiguous(String),
}

fn has_extension(path: &str, among: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| {
        among.iter().any(|known| known.eq_ignore_ascii_case(extension))
    })
}

pub(crate) fn is_sound(path: &str) -> bool {
    has_extension(path, &PLAYABLE) || has_extension(path, &UNPLAYABLE)
}

pub(super) fn ends_with(path: &str, ending: &str) -> bool {
    path.len()
        .checked_sub(ending.len())
        .and_then(|at| path.get(at..))
        .is_some_and(|it| it.eq_ignore_ascii_case(ending))
}

pub(super) fn is_set(path: &str) -> bool {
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
fn fold(name: &str) -> String {
    name.nfc().collect::<String>().to_lowercase()
}

pub(super) fn tidy(id: &str) -> String {
    let parts: Vec<_> =
        id.split(['/', '\\']).filter(|part| !part.is_empty() && *part != ".").collect();
    parts.join("/")
}

#[derive(Clone, Default)]
pub(super) struct Index(HashMap<String, BTreeSet<String>>);

impl Index {
    pub fn add(&mut self, path: &str) {
        for name in [path, stem(path)] {
            self.0.entry(fold(name)).or_default().insert(path.to_owned());
        }
    }

    /// Only indexed paths are ever opened, so no id can reach anything else.
    pub fn find(&self, id: &str) -> Result<&str, FindError> {
        let wanted = tidy(id);
        if id.starts_with(['/', '\\'])
            || id.get(1..3).is_some_and(|drive| drive == ":\\" || drive == ":/")
            || wanted.split('/').any(|part| part == "..")
        {
            return Err(FindError::Missing(format!(
                "the sound {id:?} is outside the project; an id is a path under sounds/"
            )));
        }
        let mut fitting: Vec<&str> =
            self.0.get(&fold(&wanted)).into_iter().flatten().map(String::as_str).collect();
        let preferences: [&dyn Fn(&str) -> bool; 3] =
            [&|path| path == wanted, &|path| !has_extension(path, &UNPLAYABLE), &|path| {
                stem(path) == wanted
            }];
        for is_preferred in preferences {
            if fitting.iter().any(|path| is_preferred(path)) {
                fitting.retain(|path| is_preferred(path));
            }
        }
        match fitting[..] {
            [path] => Ok(path),
            [] => Err(FindError::Missing(format!("no sound {id:?}"))),
            _ => Err(FindError::Ambiguous(format!(
                "the sound {id:?} could be {}",
                fitting.join(" or ")
            ))),
        }
    }

    pub fn remove(&mut self, path: &str) {
        for name in [path, stem(path)].map(fold) {
            if self.0.get_mut(&name).is_some_and(|paths| paths.remove(path) && paths.is_empty()) {
                self.0.remove(&name);
            }
        }
    }
}
