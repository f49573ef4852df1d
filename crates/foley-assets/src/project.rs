//! A project: settings, definitions and sounds.

use std::path::{Path, PathBuf};

use foley_core::{
    Problem, Problems,
    definition::{Event, Pack, Profile, Settings, Surface},
    json::{Document, Json, Parsed},
};

use crate::{
    Bank, Definitions, SoundStore,
    definitions::Shelf,
    folder::{files_under, read_json},
};

pub(crate) const SETTINGS_FILE: &str = "foley.json";

/// Everything that an engine plays from: a folder, or things put together in code.
#[derive(Clone)]
#[non_exhaustive]
pub struct Project {
    /// `foley.json`.
    pub settings: Settings,
    /// `events/`.
    pub events: Definitions<Event>,
    /// `packs/`.
    pub packs: Definitions<Pack>,
    /// `profiles/`.
    pub profiles: Definitions<Profile>,
    /// `surfaces/`.
    pub surfaces: Definitions<Surface>,
    /// `sounds/`.
    pub sounds: SoundStore,
    /// What was wrong in the folder.
    pub problems: Problems,
    folder: Option<PathBuf>,
    /// What its file says, whatever has been changed in code.
    pub(crate) saved_settings: Option<Settings>,
    pub(crate) banks: Vec<Bank>,
    pub(crate) bank_folder: Option<PathBuf>,
}

impl Default for Project {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            events: Definitions::new("event"),
            packs: Definitions::new("pack"),
            profiles: Definitions::new("profile"),
            surfaces: Definitions::new("surface"),
            sounds: SoundStore::default(),
            problems: Problems::default(),
            folder: None,
            saved_settings: None,
            banks: Vec::new(),
            bank_folder: None,
        }
    }
}

impl Project {
    /// Reads a project folder, or a folder of its banks. No sound is decoded yet.
    ///
    /// Only a missing or bad `foley.json` or bank fails. Any other bad file is disabled, and listed in
    /// [`problems`](Self::problems).
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Problems> {
        let folder = folder.as_ref();
        let path = folder.join(SETTINGS_FILE);
        if !path.exists() {
            if let Some(packed) = Self::open_banks(folder) {
                return packed;
            }
            let cause = if folder.is_dir() {
                format!(
                    "not a project: it has no {SETTINGS_FILE}, for which {{ \"format\": 1 }} is enough"
                )
            } else {
                "no such folder".to_owned()
            };
            return Err(Problem::error("", cause).in_file(&folder.display().to_string()).into());
        }
        let mut project = Self { folder: std::path::absolute(folder).ok(), ..Self::default() };
        project.folder.iter().for_each(|folder| project.sounds.cache_in(folder.join(".foley")));
        let settings = read_document(&path, SETTINGS_FILE, &project.sounds, &mut project.problems);
        project.problems.extend(project.sounds.add_folder(folder.join("sounds")));
        let (sounds, mut problems) =
            (std::mem::take(&mut project.sounds), std::mem::take(&mut project.problems));
        for shelf in project.shelves_mut() {
            let name = shelf.folder();
            for (file, path) in files_under(&folder.join(&name), &name, &mut problems) {
                shelf.read_file(
                    &format!("{name}/{file}"),
                    &|| read_json(&path),
                    &sounds,
                    &mut problems,
                );
            }
        }
        (project.sounds, project.problems) = (sounds, problems);
        project.with_saved(settings)
    }

    /// It with the settings that were read from its file, unless that had errors.
    pub(crate) fn with_saved(mut self, settings: Option<Settings>) -> Result<Self, Problems> {
        let Some(settings) = settings else { return Err(self.problems) };
        self.sounds.decoding = settings.decoding;
        Ok(Self { saved_settings: Some(settings.clone()), settings, ..self })
    }

    /// The folder of the project that the file or folder at `path` lies in.
    #[doc(hidden)]
    pub fn folder_of(path: &Path) -> Option<PathBuf> {
        let path = std::path::absolute(path).ok()?;
        path.ancestors().find(|folder| folder.join(SETTINGS_FILE).is_file()).map(Path::to_owned)
    }

    /// The folder that it was opened from, unless that was one of banks.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The folder of banks that it was opened from.
    #[doc(hidden)]
    pub fn bank_folder(&self) -> Option<&Path> {
        self.bank_folder.as_deref()
    }

    /// The file and the JSON of its settings, and of each definition that is not disabled.
    #[doc(hidden)]
    pub fn documents(&self) -> impl Iterator<Item = (String, Json)> {
        [(SETTINGS_FILE.to_owned(), self.settings.to_tree())].into_iter().chain(self.trees())
    }

    pub(crate) fn shelves(&self) -> [&dyn Shelf; 4] {
        [&self.events, &self.packs, &self.profiles, &self.surfaces]
    }

    pub(crate) fn shelves_mut(&mut self) -> [&mut dyn Shelf; 4] {
        [&mut self.events, &mut self.packs, &mut self.profiles, &mut self.surfaces]
    }

    /// Adds the definition in the file at `path`, and returns its problems.
    pub(crate) fn insert_file(&mut self, path: &str, json: &[u8]) -> Problems {
        let inserted =
            self.shelves_mut().into_iter().find_map(|shelf| shelf.insert_file(path, json));
        inserted.unwrap_or_else(|| {
            Problem::warning("", "not a kind of file that this version of Foley knows")
                .in_file(path)
                .into()
        })
    }

    /// The file and the JSON of each definition.
    pub(crate) fn trees(&self) -> impl Iterator<Item = (String, Json)> {
        self.shelves().into_iter().flat_map(Shelf::trees)
    }

    /// Shares those of another project's definitions and sounds whose names are free.
    pub(crate) fn adopt(&mut self, other: &Self) {
        self.shelves_mut()
            .into_iter()
            .zip(other.shelves())
            .for_each(|(own, theirs)| own.adopt(theirs));
        self.sounds.adopt(&other.sounds);
    }

    /// Removes the definitions that it shares with another project.
    pub(crate) fn disown(&mut self, other: &Self) {
        self.shelves_mut()
            .into_iter()
            .zip(other.shelves())
            .for_each(|(own, theirs)| own.disown(theirs));
    }
}

pub(crate) fn read_document<T: Document>(
    path: &Path,
    label: &str,
    sounds: &SoundStore,
    problems: &mut Problems,
) -> Option<T> {
    document_of(read_json(path), label, sounds, problems)
}

pub(crate) fn document_of<T: Document>(
    read: Parsed<Json>,
    label: &str,
    sounds: &SoundStore,
    problems: &mut Problems,
) -> Option<T> {
    let mut kept = None;
    let mut parsed: Parsed<T> = read.and_then(|tree| T::from_tree(kept.insert(tree)));
    // A definition with no fault has its sounds looked up when it is compiled.
    if let Some(tree) = kept.filter(|_| parsed.value.is_none()) {
        parsed.problems.extend(sounds.missing_from(&tree));
    }
    problems.extend(parsed.problems.in_file(label));
    parsed.value
}
