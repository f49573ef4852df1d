//! A project: settings, definitions and sounds.

use std::path::{Path, PathBuf};

use foley_core::{
    Problem, Problems,
    definition::{Event, Pack, Profile, Settings, Surface},
    json::{Document, Json, Parsed},
};

use crate::{
    Bank, Definitions, SoundStore,
    any_definitions::AnyDefinitions,
    folder::files_under,
    heads::{HeadSource, Heads, is_head},
    internal::{SoundStoreExt, read_json},
    lines::{TableSource, Tables, is_table},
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
    /// `lines/`.
    pub(crate) tables: Tables,
    /// `heads/`.
    pub(crate) heads: Heads,
    pub(crate) choice: crate::languages::Choice,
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
            tables: Tables::default(),
            heads: Heads::default(),
            choice: Default::default(),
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
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            let cause =
                "a browser has no files; pack the project with `foley bank`, and fetch its banks";
            return Err(Problem::error("", cause).in_file(&folder.display().to_string()).into());
        }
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
        if let Some(folder) = &project.folder {
            project.sounds.cache_in(folder.join(".foley"));
            project.sounds.translations.root = Some(folder.join("languages"));
            project.sounds.translations.find_folders();
        }
        let settings = project.read_settings(read_json(&path));
        project.problems.extend(project.sounds.add_folder(folder.join("sounds")));
        for name in project.kinds().map(AnyDefinitions::folder) {
            for (file, path) in files_under(&folder.join(&name), &name, &mut project.problems) {
                project.read_definition(&format!("{name}/{file}"), || read_json(&path));
            }
        }
        for name in ["lines", "heads"] {
            let whole = project.folder.as_deref().unwrap_or(folder).join(name);
            for (file, path) in files_under(&whole, name, &mut project.problems) {
                let file = format!("{name}/{file}");
                if is_table(&file) {
                    project.tables.add(&file, TableSource::Path(path));
                } else if is_head(&file) {
                    project.heads.add(&file, HeadSource::Path(path));
                }
            }
        }
        project.with_saved(settings)
    }

    /// The settings in `file`, unless it has errors. Its problems join the project's.
    pub(crate) fn read_settings(&mut self, file: Parsed<Json>) -> Option<Settings> {
        let parsed = file.and_then(|tree| Settings::from_tree(&tree));
        self.problems.extend(parsed.problems.in_file(SETTINGS_FILE));
        parsed.value
    }

    /// Adds the definition in the file at `path`, and returns that file if it is disabled for its errors.
    /// A file of no known kind is not read.
    pub(crate) fn insert_definition(
        &mut self,
        path: &str,
        read: impl FnOnce() -> Parsed<Json>,
    ) -> Option<Json> {
        let kind = self.kinds_mut().into_iter().find(|kind| kind.takes(path))?;
        let file = read();
        let problems = kind.insert_file(path, &file);
        let disabled = file.value.filter(|_| problems.has_errors());
        self.problems.extend(problems.in_file(path));
        disabled
    }

    /// Like [`insert_definition`](Self::insert_definition), in a project that has all its sounds. A disabled
    /// definition is never compiled, so its missing sounds are reported here, with its other faults.
    pub(crate) fn read_definition(&mut self, path: &str, read: impl FnOnce() -> Parsed<Json>) {
        if let Some(disabled) = self.insert_definition(path, read) {
            self.problems.extend(self.sounds.missing_from(&disabled).in_file(path));
        }
    }

    /// It with the settings that were read from its file, unless that had errors.
    pub(crate) fn with_saved(mut self, settings: Option<Settings>) -> Result<Self, Problems> {
        let Some(settings) = settings else { return Err(self.problems) };
        self.sounds.set_policy(crate::internal::Policy::of(&settings).into());
        let mut project = Self { saved_settings: Some(settings.clone()), settings, ..self };
        project.follow_languages();
        Ok(project)
    }

    /// The folder that it was opened from, unless that was one of banks.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(crate) fn kinds(&self) -> [&dyn AnyDefinitions; 4] {
        [&self.events, &self.packs, &self.profiles, &self.surfaces]
    }

    pub(crate) fn kinds_mut(&mut self) -> [&mut dyn AnyDefinitions; 4] {
        [&mut self.events, &mut self.packs, &mut self.profiles, &mut self.surfaces]
    }

    /// The file and the JSON of each definition.
    pub(crate) fn trees(&self) -> impl Iterator<Item = (String, Json)> {
        self.kinds().into_iter().flat_map(AnyDefinitions::trees)
    }

    /// Shares those of another project's definitions and sounds whose names are free.
    pub(crate) fn adopt(&mut self, other: &Self) {
        self.kinds_mut().into_iter().zip(other.kinds()).for_each(|(own, theirs)| own.adopt(theirs));
        self.sounds.adopt(&other.sounds);
    }

    /// Projects of `size` sounds or definitions each, the sounds first. They are only for another to adopt.
    pub(crate) fn split(&self, size: usize) -> Vec<Self> {
        let mut parts = Vec::from_iter(
            self.sounds.split(size).into_iter().map(|sounds| Self { sounds, ..Self::default() }),
        );
        for (index, kind) in self.kinds().into_iter().enumerate() {
            parts.extend(kind.split(size).into_iter().map(|some| {
                let mut part = Self::default();
                part.kinds_mut()[index].adopt(&*some);
                part
            }));
        }
        parts
    }

    /// Removes the definitions that it shares with another project.
    pub(crate) fn disown(&mut self, other: &Self) {
        self.kinds_mut()
            .into_iter()
            .zip(other.kinds())
            .for_each(|(own, theirs)| own.disown(theirs));
    }
}
