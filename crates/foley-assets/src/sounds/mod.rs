//! A project's sounds, by id.

mod edits;
mod entry;
mod index;
mod likeness;
mod preload;
mod sets;

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
    sync::Arc,
};

use foley_core::{
    Problem, Problems, Residency, Seconds, Sound, SoundLibrary, SoundSet,
    definition::Decoding,
    did_you_mean,
    json::{Field, Form, Json},
};

use crate::{SoundFile, decode::Bytes, folder::files_under, hints::candidates};
use entry::{Entry, Origin};
pub use index::FindError;
use index::Index;
pub(crate) use index::{is_indexed, is_sound};

/// Finds sounds by id, loads each once, and shares it.
///
/// An id is a path. Its extension is optional, either slash works, and letter case is forgiven where
/// only one sound fits.
#[derive(Clone, Default)]
pub struct SoundStore {
    index: Index,
    entries: BTreeMap<String, Entry>,
    warnings: Problems,
    /// Follows the project's settings.
    pub(crate) decoding: Decoding,
    /// By path. Any change to the store empties it.
    sets: HashMap<String, Result<SoundSet, String>>,
    cache_folder: Option<std::path::PathBuf>,
}

impl SoundStore {
    /// Adds every sound file under `folder`, without opening any.
    pub fn add_folder(&mut self, folder: impl AsRef<Path>) -> Problems {
        let mut problems = Problems::default();
        let folder = std::path::absolute(&folder).unwrap_or_else(|_| folder.as_ref().to_owned());
        for (id, path) in files_under(&folder, "sounds", &mut problems) {
            if is_indexed(&id) {
                self.insert(&id, Origin::Path(path));
            }
        }
        problems
    }

    /// Adds a file, from disk or from bytes.
    pub fn add_file(&mut self, id: &str, file: SoundFile) {
        self.insert(id, Origin::File(file.clone(), file.stream()));
    }

    /// Adds samples or a stream of the game's own.
    pub fn add(&mut self, id: &str, sound: impl Into<Arc<Sound>>) {
        self.insert(id, Origin::Given(sound.into()));
    }

    pub(crate) fn add_bytes(&mut self, id: &str, bytes: Arc<[u8]>) {
        let checksum = (bytes.len(), crc32fast::hash(&bytes));
        let origin = Origin::Packed(Bytes::memory(bytes), format!("sounds/{id}").into());
        self.insert(id, origin).checksum = Some(checksum);
    }

    pub(crate) fn add_packed(&mut self, id: &str, bytes: Bytes, bank: &str) {
        let label = format!("{bank}: sounds/{id}").into();
        self.insert(id, Origin::Packed(bytes, label)).bank = Some(bank.into());
    }

    pub(crate) fn remove_packed(&mut self, bank: &str) {
        self.sets.clear();
        self.entries.retain(|path, entry| {
            let is_packed = entry.bank.as_deref() == Some(bank);
            if is_packed {
                self.index.remove(path);
            }
            !is_packed
        });
    }

    /// Shares those of another store's sounds whose paths are free.
    pub(crate) fn adopt(&mut self, other: &Self) {
        self.sets.clear();
        for (path, entry) in &other.entries {
            self.index.add(path);
            self.entries.entry(path.clone()).or_insert_with(|| entry.clone());
        }
    }

    fn insert(&mut self, id: &str, origin: Origin) -> &mut Entry {
        let (id, mut entry) = (index::tidy(id), Entry::new(origin));
        self.sets.clear();
        self.index.add(&id);
        collect_warnings(&id, &mut entry, &mut self.warnings);
        self.entries.remove(&id);
        self.entries.entry(id).or_insert(entry)
    }

    /// Whether `id` still gives `sound`, which it gave before.
    #[doc(hidden)]
    pub fn holds(&self, id: &str, sound: &Arc<Sound>) -> bool {
        self.find(id)
            .ok()
            .and_then(|path| self.entries.get(path))
            .is_some_and(|entry| entry.holds(sound))
    }

    /// Each sound's full path within the store, and its file on disk if it has one.
    pub(crate) fn origins(&self) -> impl Iterator<Item = (&str, Option<&Path>)> {
        self.entries.iter().map(|(id, entry)| (id.as_str(), entry.path.as_deref()))
    }

    /// The message for an id that was not found, with the nearest that would be.
    fn explain(&self, id: &str, error: FindError) -> String {
        match error {
            FindError::Missing(cause) if cause.starts_with("no sound") => {
                let wanted = index::tidy(id);
                let wanted = index::stem(wanted.strip_prefix("sounds/").unwrap_or(&wanted));
                cause + &did_you_mean(wanted, candidates(&self.entries, wanted).map(index::stem))
            }
            other => other.to_string(),
        }
    }

    /// The full path, within the store, of the sound that `id` names.
    #[doc(hidden)]
    pub fn find(&self, id: &str) -> Result<&str, FindError> {
        self.index.find(id)
    }

    /// Every id in order, with its extension only where that is needed to single it out.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(|path| self.shortest_id(path))
    }

    fn shortest_id<'a>(&self, path: &'a str) -> &'a str {
        Some(index::stem(path)).filter(|stem| self.find(stem) == Ok(path)).unwrap_or(path)
    }

    /// The sound `id`, loaded if need be; or why there is none.
    pub fn sound(&mut self, id: &str) -> Result<Arc<Sound>, Problem> {
        self.load(id, Residency::Automatic, Seconds(0.0))
    }

    /// A store of only `ids` and the sounds in them, which are loaded here first and then shared.
    #[doc(hidden)]
    pub fn excerpt<'a>(&mut self, ids: impl IntoIterator<Item = &'a str>) -> Self {
        let mut part = Self { decoding: self.decoding, ..Self::default() };
        for id in ids {
            let members = self.set(id).and_then(Result::ok).map(|set| set.ids).unwrap_or_default();
            for path in members.into_iter().chain(self.find(id).map(str::to_owned)) {
                let _ = self.sound(&path);
                part.index.add(&path);
                part.sets.extend(self.sets.get(&path).map(|set| (path.clone(), set.clone())));
                part.entries.extend(self.entries.get(&path).map(|entry| (path, entry.clone())));
            }
        }
        part
    }

    /// The files that it reads from.
    #[doc(hidden)]
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.entries.values().filter_map(|entry| entry.path.as_deref())
    }

    /// The full paths of the sounds that nothing has asked for.
    #[doc(hidden)]
    pub fn unused(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|(_, entry)| !entry.is_used).map(|(path, _)| path.as_str())
    }

    /// An error for each sound that a definition's JSON names and the store lacks. For a file whose
    /// other faults keep it from being compiled, so that all are reported at once.
    #[doc(hidden)]
    pub fn missing_from(&self, definition: &Json) -> Problems {
        Field::read_root(definition, |root| {
            self.report_missing(root);
            Some(())
        })
        .problems
    }

    fn report_missing(&self, field: &Field<'_>) {
        match field.json() {
            Json::List(_) => {
                field.items().into_iter().flatten().for_each(|item| self.report_missing(&item))
            }
            Json::Object(_) => drop(field.object(|object| {
                let named = ["id", "sound"].into_iter().filter_map(|key| object.get(key));
                for id in named.filter(|id| matches!(id.json(), Json::Text(_) | Json::Number(_))) {
                    let text = Field::read_root(id.json(), String::read).value;
                    text.and_then(|text| Some(self.explain(&text, self.find(&text).err()?)))
                        .into_iter()
                        .for_each(|error| id.error(error));
                }
                object.rest(|member| {
                    self.report_missing(member);
                    Some(())
                })
            })),
            _ => {}
        }
    }

    /// What was odd about the sounds opened since the last call.
    #[doc(hidden)]
    pub fn take_warnings(&mut self) -> Problems {
        std::mem::take(&mut self.warnings)
    }
}

fn collect_warnings(path: &str, entry: &mut Entry, warnings: &mut Problems) {
    let warning = |cause| Problem::warning("", cause).in_file(&format!("sounds/{path}"));
    warnings.extend(entry.warnings.drain(..).map(warning));
}

impl SoundLibrary for SoundStore {
    fn set(&mut self, id: &str) -> Option<Result<SoundSet, Problem>> {
        Some(self.set(id)?.map_err(Problem::from))
    }

    fn load(
        &mut self,
        id: &str,
        residency: Residency,
        start: Seconds,
    ) -> Result<Arc<Sound>, Problem> {
        let path = self.index.find(id).map_err(|error| self.explain(id, error))?;
        if index::is_set(path) {
            return Err(format!("{id:?} is a playlist or a pool, where one sound is needed").into());
        }
        let entry = self.entries.get_mut(path).ok_or_else(|| format!("no sound {id:?}"))?;
        entry.is_used = true;
        let loaded = entry.load(residency, start, self.decoding);
        collect_warnings(path, entry, &mut self.warnings);
        loaded.map_err(|cause| format!("sounds/{path}: {cause}").into())
    }
}
