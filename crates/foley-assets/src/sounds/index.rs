//! From an id, as a person types it, to a sound's path.

use std::collections::HashMap;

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
pub(super) fn fold(name: &str) -> String {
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

#[derive(Clone, Default)]
pub(crate) struct Index(HashMap<String, Vec<String>>);

impl Index {
    pub fn add(&mut self, path: &str) {
        for name in [path, stem(path)] {
            let paths = self.0.entry(fold(name)).or_insert_with(|| Vec::with_capacity(1));
            if let Err(place) = paths.binary_search_by(|known| known.as_str().cmp(path)) {
                paths.insert(place, path.to_owned());
            }
        }
    }

    /// Only indexed paths are ever opened, so no id can reach anything else.
    pub fn find(&self, id: &str) -> Result<&str, FindError> {
        let wanted = tidy(id);
        if is_outside(id) {
            return Err(FindError::Missing(format!(
                "the sound {id:?} is outside the project; an id is a path under sounds/"
            )));
        }
        let mut fitting: Vec<&str> =
            self.0.get(&fold(&wanted)).into_iter().flatten().map(String::as_str).collect();
        let preferences: [&dyn Fn(&str) -> bool; 3] =
            [&|path| path == wanted, &|path| !has_extension(path, &RARER), &|path| {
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
            let Some(paths) = self.0.get_mut(&name) else { continue };
            paths.retain(|known| known != path);
            if paths.is_empty() {
                self.0.remove(&name);
            }
        }
    }
}
