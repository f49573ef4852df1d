//! What the engine and the tools ask of a sound store.

use std::{borrow::Cow, ops::ControlFlow, path::Path, sync::Arc};

use easy_ext::ext;
use foley_core::{Problems, Sound, json::Json};
use foley_json::internal::{Field, Form};

use crate::{Progress, SoundStore, sounds::is_own};

/// Why an id names no one sound. It displays as a full message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FindError {
    /// No sound fits.
    #[error("{0}")]
    Missing(String),
    /// Several do.
    #[error("{0}")]
    Ambiguous(String),
}

#[ext(SoundStoreExt)]
pub impl SoundStore {
    /// The full path, within the store, of the sound that `id` names.
    fn find(&self, id: &str) -> Result<&str, FindError> {
        self.path_named(id)
    }

    /// Whether `id` still gives `sound`, which it gave before.
    fn holds(&self, id: &str, sound: &Arc<Sound>) -> bool {
        self.find(id)
            .ok()
            .and_then(|path| self.entries.get(self.translated(path)))
            .is_some_and(|entry| entry.holds(sound))
    }

    /// Has what it loads from now on follow `settings`, which may have been changed in code.
    fn follow_settings(&mut self, settings: &foley_core::definition::Settings) {
        self.set_policy(super::Policy::of(settings).into());
    }

    /// Whether the file at `path` is there, and is the one that plays for its sound in this language.
    fn is_chosen(&self, path: &str) -> bool {
        self.plays(path)
    }

    /// The path of each translation that has been listed.
    fn translations(&self) -> impl Iterator<Item = &str> {
        self.entries.paths().filter(|path| !is_own(path))
    }

    /// The path of the translation of the sound `id` in a language's `folder`.
    fn translation_of(&self, id: &str, folder: &str) -> Option<&str> {
        let is_path = self.entries.contains(id);
        self.in_language(folder, if is_path { id } else { self.find(id).unwrap_or(id) })
    }

    /// The length of the file at `path`, or why it cannot be read. It keeps no samples.
    fn length_of(&mut self, path: &str) -> Result<foley_core::Seconds, foley_core::Problem> {
        self.measure_length(path)
    }

    /// A store of only `ids` and the sounds in them, which are loaded here first and then shared.
    fn excerpt<'a>(&mut self, ids: impl IntoIterator<Item = &'a str>) -> Self {
        let mut part = Self { policy: self.policy.clone(), ..Self::default() };
        for id in ids {
            let members =
                self.load_set(id).and_then(Result::ok).map(|set| set.ids).unwrap_or_default();
            for path in members.into_iter().chain(self.find(id).map(str::to_owned)) {
                let _ = self.sound(&path);
                let Some(entry) = self.entries.get(self.translated(&path)) else { continue };
                let shared = path.as_str().into();
                part.index.add(&shared);
                let mut entry = entry.into_owned();
                // A reload passes over a sound whose checksum is the same, so one excerpt can follow another with no restart.
                entry.checksum.get_or_insert((entry.serial as usize, 0));
                part.entries.insert(shared, entry);
                part.sets.extend(self.sets.get(&path).map(|set| (path.clone(), set.clone())));
            }
        }
        part
    }

    /// The full path of each sound, playlist and pool.
    fn paths(&self) -> impl Iterator<Item = &str> {
        self.entries.paths().filter(is_own)
    }

    /// The files that it reads from.
    fn files(&self) -> impl Iterator<Item = Cow<'_, Path>> {
        self.entries.files().filter_map(|(_, file)| file)
    }

    /// The full paths of the sounds that nothing has asked for.
    fn unused(&self) -> impl Iterator<Item = &str> {
        self.paths().filter(|path| self.entries.get(path).is_some_and(|entry| !entry.is_used))
    }

    /// An error for each sound that a definition's JSON names and the store lacks. For a file whose
    /// other faults keep it from being compiled, so that all are reported at once.
    fn missing_from(&self, definition: &Json) -> Problems {
        Field::read_root(definition, |root| {
            report_missing(self, root);
            Some(())
        })
        .problems
    }

    /// What was odd about the sounds opened since the last call.
    fn take_warnings(&mut self) -> Problems {
        std::mem::take(&mut self.warnings)
    }

    /// Does ahead of time the listening that [`SoundStore::similar`] needs, and tells `watch` of each sound.
    fn index_with(&mut self, watch: impl FnMut(Progress) -> ControlFlow<()> + Send) {
        self.listen_to_all(watch);
    }
}

fn report_missing(store: &SoundStore, field: &Field<'_>) {
    match field.json() {
        Json::List(_) => {
            field.items().into_iter().flatten().for_each(|item| report_missing(store, &item));
        }
        Json::Object(_) => {
            field.object(|object| {
                for id in ["id", "sound"].into_iter().filter_map(|key| object.get(key)) {
                    if let Some(text) = Field::read_root(id.json(), String::read).value
                        && let Err(error) = store.find(&text)
                    {
                        id.error(store.explain(&text, error));
                    }
                }
                object.rest(|member| {
                    report_missing(store, member);
                    Some(())
                })
            });
        }
        Json::Null | Json::Bool(_) | Json::Number(_) | Json::Text(_) => {}
    }
}
