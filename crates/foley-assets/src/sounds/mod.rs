//! A project's sounds, by id.

mod bytes;
mod edits;
mod entry;
mod index;
mod likeness;
mod loudness;
mod note;
mod on_demand;
mod policy;
mod preload;
mod sets;
mod source;

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
    sync::{Arc, OnceLock},
};

use foley_codec::internal::Bytes;
use foley_core::{Problem, Problems, Residency, Seconds, Sound, SoundLibrary, SoundSet};
use foley_json::internal::did_you_mean;

use crate::{
    SoundFile,
    folder::files_under,
    hints::candidates,
    internal::{FindError, SoundStoreExt},
};
pub use bytes::SoundBytes;
use entry::Entry;
pub use entry::Want;
use index::Index;
pub(crate) use index::is_indexed;
pub use index::is_sound;
pub use loudness::{gain_for, read_through};
pub use note::SoundNote;
pub use on_demand::{OnDemandExt, Outlines, SoundJob, Wants};
pub use policy::Policy;
pub use preload::on_every_core;
use source::Origin;

/// Finds sounds by id, loads each once, and shares it.
///
/// An id is a path. Its extension is optional, either slash works, and letter case is forgiven where
/// only one sound fits.
#[derive(Clone, Default)]
pub struct SoundStore {
    pub(crate) index: Index,
    pub(crate) entries: BTreeMap<String, Entry>,
    pub(crate) warnings: Problems,
    /// Follows the project's settings.
    pub(crate) policy: Arc<Policy>,
    /// What its entries have loaded. A change to many of them empties it.
    pub(crate) bytes: OnceLock<SoundBytes>,
    /// By path. Any change to the store empties it.
    pub(crate) sets: HashMap<String, Result<SoundSet, String>>,
    pub(crate) cache_folder: Option<std::path::PathBuf>,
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
        self.insert(id, Origin::File(file));
    }

    /// Adds samples or a stream of the game's own.
    pub fn add(&mut self, id: &str, sound: impl Into<Arc<Sound>>) {
        self.insert(id, Origin::Given(sound.into()));
    }

    pub(crate) fn add_bytes(&mut self, id: &str, bytes: Arc<[u8]>) {
        let checksum = (bytes.len(), crc32fast::hash(&bytes));
        let origin =
            Origin::Packed(Bytes::memory(bytes), Path::new(&format!("sounds/{id}")).into());
        self.insert(id, origin).checksum = Some(checksum);
    }

    pub(crate) fn add_packed(&mut self, id: &str, bytes: Bytes, bank: &str) {
        let label = Path::new(&format!("{bank}: sounds/{id}")).into();
        self.insert(id, Origin::Packed(bytes, label)).bank = Some(bank.into());
    }

    /// A sound that one of the `others` has too stays as it is, and is now that one's.
    pub(crate) fn remove_packed(&mut self, bank: &str, others: &[&Self]) {
        self.sets.clear();
        self.bytes.take();
        self.entries.retain(|path, entry| {
            let heir = others.iter().find_map(|other| other.entries.get(path));
            if let Some(heir) = heir.filter(|_| entry.bank.as_deref() == Some(bank)) {
                entry.bank.clone_from(&heir.bank);
            }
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
            self.entries.entry(path.clone()).or_insert_with(|| {
                let mut entry = entry.clone();
                entry.follow(self.policy.keeping(path));
                self.bytes
                    .get_mut()
                    .into_iter()
                    .for_each(|bytes| bytes.replace(SoundBytes::default(), entry.bytes()));
                entry
            });
        }
    }

    /// Stores of `size` sounds each, which share them. They are only for another to adopt.
    pub(crate) fn split(&self, size: usize) -> Vec<Self> {
        let part = |entries: &[(&String, &Entry)]| Self {
            entries: entries
                .iter()
                .map(|(path, entry)| ((*path).clone(), (*entry).clone()))
                .collect(),
            ..Self::default()
        };
        Vec::from_iter(&self.entries).chunks(size).map(part).collect()
    }

    /// Lets go of all that has been loaded, so that it is freed once other stores do.
    pub(crate) fn unload_all(&mut self) {
        self.entries.values_mut().for_each(|entry| entry.unload(false));
        self.bytes.take();
    }

    /// What was loaded by other settings is forgotten.
    pub(crate) fn set_policy(&mut self, policy: Arc<Policy>) {
        if self.policy != policy {
            self.entries.iter_mut().for_each(|(path, entry)| entry.follow(policy.keeping(path)));
            (self.policy, self.bytes) = (policy, OnceLock::new());
        }
    }

    /// Has `load` work on the sound `id`, and gives its path too.
    fn with_entry<T>(
        &mut self,
        id: &str,
        load: impl FnOnce(&mut Entry) -> Result<T, String>,
    ) -> Result<(&str, T), Problem> {
        let path = self.index.find(id).map_err(|error| self.explain(id, error))?;
        if index::is_set(path) {
            return Err(format!("{id:?} is a playlist or a pool, where one sound is needed").into());
        }
        let entry = self.entries.get_mut(path).ok_or_else(|| format!("no sound {id:?}"))?;
        let before = entry.bytes();
        entry.is_used = true;
        entry.follow(self.policy.keeping(path));
        let loaded = load(entry);
        self.bytes.get_mut().into_iter().for_each(|bytes| bytes.replace(before, entry.bytes()));
        collect_warnings(path, entry, &mut self.warnings);
        Ok((path, loaded.map_err(|cause| format!("sounds/{path}: {cause}"))?))
    }

    fn collect_all_warnings(&mut self) {
        self.entries
            .iter_mut()
            .for_each(|(path, entry)| collect_warnings(path, entry, &mut self.warnings));
        self.bytes.take();
        foley_codec::internal::forget_idle_codebooks();
    }

    pub(crate) fn take_notes(&mut self, notes: BTreeMap<String, SoundNote>) {
        for (path, note) in notes {
            self.entries.entry(path).and_modify(|entry| entry.note = Some(Arc::new(note)));
        }
    }

    fn insert(&mut self, id: &str, origin: Origin) -> &mut Entry {
        let (id, mut entry) = (index::tidy(id), Entry::new(origin));
        self.sets.clear();
        self.bytes.take();
        self.index.add(&id);
        collect_warnings(&id, &mut entry, &mut self.warnings);
        self.entries.remove(&id);
        self.entries.entry(id).or_insert(entry)
    }

    /// Each sound's full path within the store, and its file on disk if it has one.
    pub(crate) fn origins(&self) -> impl Iterator<Item = (&str, Option<&Path>)> {
        self.entries.iter().map(|(id, entry)| (id.as_str(), entry.path.as_deref()))
    }

    /// The message for an id that was not found, with the nearest that would be.
    pub(crate) fn explain(&self, id: &str, error: FindError) -> String {
        match error {
            FindError::Missing(cause) if !index::is_outside(id) => {
                let wanted = index::tidy(id);
                let wanted = index::stem(wanted.strip_prefix("sounds/").unwrap_or(&wanted));
                cause + &did_you_mean(wanted, candidates(&self.entries, wanted).map(index::stem))
            }
            other => other.to_string(),
        }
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
}

fn collect_warnings(path: &str, entry: &mut Entry, warnings: &mut Problems) {
    let warning = |cause| Problem::warning("", cause).in_file(&format!("sounds/{path}"));
    warnings.extend(entry.warnings.drain(..).map(warning));
}

impl SoundLibrary for SoundStore {
    fn set(&mut self, id: &str) -> Option<Result<SoundSet, Problem>> {
        Some(self.load_set(id)?.map_err(Problem::from))
    }

    fn load(
        &mut self,
        id: &str,
        residency: Residency,
        start: Seconds,
    ) -> Result<Arc<Sound>, Problem> {
        Ok(self.with_entry(id, |entry| entry.load(Want { residency, start }))?.1)
    }
}
