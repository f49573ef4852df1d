//! A project's sounds, by id.

mod bytes;
mod edits;
mod entries;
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
mod translations;

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use foley_codec::internal::Bytes;
use foley_core::{Problem, Problems, Residency, Seconds, Sound, SoundLibrary, SoundSet};
use foley_json::internal::did_you_mean;

use crate::{
    SoundFile,
    folder::files_under,
    internal::{FindError, SoundStoreExt},
};
pub use bytes::SoundBytes;
use entries::{Entries, Folder};
use entry::Entry;
pub use entry::Want;
use index::Index;
pub use index::is_sound;
pub(crate) use index::{is_indexed, is_set};
pub use loudness::{gain_for, read_through};
pub use note::SoundNote;
pub use on_demand::{OnDemandExt, Outlines, SoundJob, Wants};
pub use policy::Policy;
pub use preload::on_every_core;
use source::Origin;
pub(crate) use source::json_in;
use translations::Translations;
pub use translations::{file_of, path_of, translation};

/// Finds sounds by id, loads each once, and shares it.
///
/// An id is a path. Its extension is optional, either slash works, and letter case is forgiven where
/// only one sound fits.
#[derive(Clone, Default)]
pub struct SoundStore {
    pub(crate) index: Index,
    pub(crate) entries: Entries,
    pub(crate) translations: Translations,
    pub(crate) warnings: Problems,
    /// Follows the project's settings.
    pub(crate) policy: Arc<Policy>,
    /// What its entries have loaded. A change to many of them empties it.
    pub(crate) bytes: OnceLock<SoundBytes>,
    /// By path. Any change to the store empties it.
    pub(crate) sets: HashMap<String, Result<SoundSet, String>>,
    pub(crate) cache_folder: Option<PathBuf>,
}

impl SoundStore {
    /// Adds every sound file under `folder`, without opening any.
    pub fn add_folder(&mut self, folder: impl AsRef<Path>) -> Problems {
        let folder = std::path::absolute(&folder).unwrap_or_else(|_| folder.as_ref().to_owned());
        self.list(folder, "", is_indexed)
    }

    /// Adds the files under `folder` that are wanted, with `prefix` before their paths.
    fn list(&mut self, folder: PathBuf, prefix: &str, is_wanted: fn(&str) -> bool) -> Problems {
        let mut problems = Problems::default();
        let files = files_under(&folder, file_of(prefix).trim_end_matches('/'), &mut problems);
        let mut listed = Vec::<Arc<str>>::new();
        for (id, file) in files.into_iter().filter(|(id, _)| is_wanted(id)) {
            // With an odd name, the file's own path cannot be worked out from the store's.
            if id.contains(['\\', char::REPLACEMENT_CHARACTER]) {
                self.insert(&format!("{prefix}{id}"), Origin::Path(file));
            } else {
                listed.push(format!("{prefix}{id}").into());
            }
        }
        self.sets.clear();
        self.bytes.take();
        self.index.add_all(&listed);
        self.entries.list(listed, &Folder::new(folder, prefix));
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

    pub(crate) fn add_bytes(&mut self, path: &str, bytes: Bytes, checksum: u32) {
        let checksum = (bytes.len() as usize, checksum);
        let label = Path::new(&file_of(path)).into();
        let mut entry = Entry::new(Origin::Packed(bytes, label));
        entry.checksum = Some(checksum);
        self.put(index::tidy(path).into(), entry);
    }

    pub(crate) fn add_packed(&mut self, path: &str, bytes: Bytes, bank: &str) {
        let label = Path::new(&format!("{bank}: {}", file_of(path))).into();
        let mut entry = Entry::new(Origin::Packed(bytes, label));
        entry.bank = Some(bank.into());
        self.put(index::tidy(path).into(), entry);
    }

    /// A sound that one of the `others` has too stays as it is, and is now that one's.
    pub(crate) fn remove_packed(&mut self, bank: &str, others: &[&Self]) {
        let mut gone = Vec::new();
        for (path, entry) in self.entries.made_mut().filter(|it| it.1.bank.as_deref() == Some(bank))
        {
            match others.iter().find_map(|other| other.entries.get(path)) {
                Some(shared) => entry.bank.clone_from(&shared.bank),
                None => gone.push(path.to_owned()),
            }
        }
        gone.iter().for_each(|path| _ = self.remove(path));
    }

    /// Shares those of another store's sounds whose paths are free.
    pub(crate) fn adopt(&mut self, other: &Self) {
        self.sets.clear();
        for (path, entry) in other.entries.iter() {
            if self.entries.contains(path) {
                continue;
            }
            let mut entry = entry.into_owned();
            entry.follow(self.policy.keeping(path));
            if let Some(bytes) = self.bytes.get_mut() {
                bytes.replace(SoundBytes::default(), entry.bytes());
            }
            self.index.add(path);
            self.translations.note(path);
            self.entries.insert(path.clone(), entry);
        }
    }

    /// Stores of `size` sounds each, which share them. They are only for another to adopt.
    pub(crate) fn split(&self, size: usize) -> Vec<Self> {
        let mut parts = Vec::<Self>::new();
        for (index, (path, entry)) in self.entries.iter().enumerate() {
            parts.resize_with(index / size + 1, Self::default);
            parts[index / size].entries.insert(path.clone(), entry.into_owned());
        }
        parts
    }

    /// Lets go of all that has been loaded, so that it is freed once other stores do.
    pub(crate) fn unload_all(&mut self) {
        self.entries.made_mut().for_each(|(_, entry)| entry.unload(false));
        self.bytes.take();
    }

    /// What was loaded by other settings is forgotten.
    pub(crate) fn set_policy(&mut self, policy: Arc<Policy>) {
        if self.policy != policy {
            self.entries.made_mut().for_each(|(path, entry)| entry.follow(policy.keeping(path)));
            (self.policy, self.bytes) = (policy, OnceLock::new());
        }
    }

    /// The path of the sound that `id` names, in any language.
    pub(crate) fn path_named(&self, id: &str) -> Result<&str, FindError> {
        self.index.find(id).or_else(|error| match error {
            FindError::Missing(_) if !index::is_outside(id) => {
                self.only_translated(id).ok_or(error)
            }
            _ => Err(error),
        })
    }

    /// The path of the file that plays for the sound `id`.
    fn playing_path(&self, id: &str) -> Result<Arc<str>, Problem> {
        let path = self.find(id).map_err(|error| self.explain(id, error))?;
        if index::is_set(path) {
            return Err(format!("{id:?} is a playlist or a pool, where one sound is needed").into());
        }
        Ok(self.translated(path).into())
    }

    /// Has `load` work on the file at `path`.
    fn with_entry<T>(
        &mut self,
        path: &str,
        load: impl FnOnce(&mut Entry) -> Result<T, String>,
    ) -> Result<T, Problem> {
        let entry = self.entries.get_mut(path).ok_or_else(|| format!("no sound {path:?}"))?;
        let before = entry.bytes();
        entry.is_used = true;
        entry.follow(self.policy.keeping(path));
        let loaded = load(entry);
        self.bytes.get_mut().into_iter().for_each(|bytes| bytes.replace(before, entry.bytes()));
        collect_warnings(path, entry, &mut self.warnings);
        Ok(loaded.map_err(|cause| format!("{}: {cause}", file_of(path)))?)
    }

    pub(crate) fn measure_length(&mut self, path: &str) -> Result<Seconds, Problem> {
        let want = Want { residency: Residency::Streamed, ..Want::USUAL };
        Ok(self.with_entry(path, |entry| entry.outline(want))?.length())
    }

    fn collect_all_warnings(&mut self) {
        self.entries
            .made_mut()
            .for_each(|(path, entry)| collect_warnings(path, entry, &mut self.warnings));
        self.bytes.take();
        foley_codec::internal::forget_idle_codebooks();
    }

    pub(crate) fn take_notes(&mut self, notes: BTreeMap<String, SoundNote>) {
        for (path, note) in notes {
            if let Some(entry) = self.entries.get_mut(&path) {
                entry.note = Some(Arc::new(note));
            }
        }
    }

    fn insert(&mut self, id: &str, origin: Origin) {
        self.put(index::tidy(id).into(), Entry::new(origin));
    }

    fn put(&mut self, path: Arc<str>, mut entry: Entry) {
        self.sets.clear();
        self.bytes.take();
        self.index.add(&path);
        self.translations.note(&path);
        collect_warnings(&path, &mut entry, &mut self.warnings);
        self.entries.insert(path, entry);
    }

    /// The message for an id that was not found, with the nearest that would be.
    pub(crate) fn explain(&self, id: &str, error: FindError) -> String {
        match error {
            FindError::Missing(cause) if !index::is_outside(id) => {
                let wanted = index::tidy(id);
                let wanted = index::stem(wanted.strip_prefix("sounds/").unwrap_or(&wanted));
                cause
                    + &did_you_mean(
                        wanted,
                        self.entries.candidates(wanted).filter(is_own).map(index::stem),
                    )
            }
            other => other.to_string(),
        }
    }

    /// Every id in order, with its extension only where that is needed to single it out.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.paths().map(|path| self.shortest_id(path))
    }

    fn shortest_id<'a>(&self, path: &'a str) -> &'a str {
        Some(index::stem(path)).filter(|stem| self.find(stem) == Ok(path)).unwrap_or(path)
    }

    /// The sound `id`, loaded if need be; or why there is none.
    pub fn sound(&mut self, id: &str) -> Result<Arc<Sound>, Problem> {
        self.load(id, Residency::Automatic, Seconds(0.0))
    }
}

/// Whether `path` is that of a sound, and not that of a translation of one.
pub(crate) fn is_own(path: &&str) -> bool {
    translation(path).is_none()
}

fn collect_warnings(path: &str, entry: &mut Entry, warnings: &mut Problems) {
    let warning = |cause| Problem::warning("", cause).in_file(&file_of(path));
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
        let path = self.playing_path(id)?;
        self.with_entry(&path, |entry| entry.load(Want { residency, start }))
    }

    fn impulse(&mut self, id: &str) -> Result<Arc<Sound>, Problem> {
        let path = self.playing_path(id)?;
        self.with_entry(&path, Entry::load_impulse)
    }
}
