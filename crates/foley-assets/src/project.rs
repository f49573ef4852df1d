//! A project: settings, definitions and sounds.

use std::{collections::BTreeMap, path::Path};

use foley_core::{
    Problem, Problems,
    definition::{Event, Pack, Profile, Settings},
    did_you_mean,
    json::{Document, Parsed},
};

use crate::{
    SoundStore,
    folder::{files_under, read_json},
};

const SETTINGS_FILE: &str = "foley.json";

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
    /// `sounds/`.
    pub sounds: SoundStore,
    /// What was wrong in the folder.
    pub problems: Problems,
}

impl Default for Project {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            events: Definitions::new("event"),
            packs: Definitions::new("pack"),
            profiles: Definitions::new("profile"),
            sounds: SoundStore::default(),
            problems: Problems::default(),
        }
    }
}

impl Project {
    /// Reads a project folder. No sound is decoded yet.
    ///
    /// Only a missing or bad `foley.json` fails. Any other bad file is disabled, and listed in
    /// [`problems`](Self::problems).
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Problems> {
        let folder = folder.as_ref();
        let path = folder.join(SETTINGS_FILE);
        if !path.exists() {
            let cause = if folder.is_dir() {
                format!(
                    "not a project: it has no {SETTINGS_FILE}, for which {{ \"format\": 1 }} is enough"
                )
            } else {
                "no such folder".to_owned()
            };
            return Err(Problem::error("", cause).in_file(&folder.display().to_string()).into());
        }
        let mut project = Self::default();
        let settings = read_document(&path, SETTINGS_FILE, &project.sounds, &mut project.problems);
        project.problems.extend(project.sounds.add_folder(folder.join("sounds")));
        project.events.read_folder(folder, &project.sounds, &mut project.problems);
        project.packs.read_folder(folder, &project.sounds, &mut project.problems);
        project.profiles.read_folder(folder, &project.sounds, &mut project.problems);
        match settings {
            Some(settings) => Ok(Self { settings, ..project }),
            None => Err(project.problems),
        }
    }

    /// The folder of the project that the file or folder at `path` lies in.
    pub fn folder_of(path: &Path) -> Option<std::path::PathBuf> {
        let path = std::path::absolute(path).ok()?;
        path.ancestors().find(|folder| folder.join(SETTINGS_FILE).is_file()).map(Path::to_owned)
    }
}

fn read_document<T: Document>(
    path: &Path,
    label: &str,
    sounds: &SoundStore,
    problems: &mut Problems,
) -> Option<T> {
    let read = read_json(path);
    let mut kept = None;
    let mut parsed: Parsed<T> = read.and_then(|tree| T::from_tree(kept.insert(tree)));
    // A definition with no fault has its sounds looked up when it is compiled.
    if let Some(tree) = kept.filter(|_| parsed.value.is_none()) {
        parsed.problems.extend(sounds.missing_from(&tree));
    }
    problems.extend(parsed.problems.in_file(label));
    parsed.value
}

/// The events, packs or profiles of a project, by name.
#[derive(Clone, Debug)]
pub struct Definitions<T> {
    noun: &'static str,
    /// `None` for one whose file has errors.
    by_name: BTreeMap<String, Option<T>>,
}

impl<T: Document> Definitions<T> {
    fn new(noun: &'static str) -> Self {
        Self { noun, by_name: BTreeMap::new() }
    }

    fn read_folder(&mut self, project: &Path, sounds: &SoundStore, problems: &mut Problems) {
        let folder = format!("{}s", self.noun);
        for (file, path) in files_under(&project.join(&folder), &folder, problems) {
            if let Some((name, _)) =
                file.rsplit_once('.').filter(|(_, kind)| kind.eq_ignore_ascii_case("json"))
            {
                self.by_name.insert(
                    name.to_owned(),
                    read_document(&path, &format!("{folder}/{file}"), sounds, problems),
                );
            }
        }
    }

    /// Adds or replaces one. It is held to the rules of a file, and its warnings are returned.
    pub fn insert(&mut self, name: &str, definition: T) -> Result<Problems, Problems> {
        let problems = definition.validate().in_file(&self.file(name));
        if problems.has_errors() {
            return Err(problems);
        }
        self.by_name.insert(name.to_owned(), Some(definition));
        Ok(problems)
    }

    /// Adds or replaces one from a file's bytes, and returns its warnings.
    pub fn insert_json(
        &mut self,
        name: &str,
        json: impl AsRef<[u8]>,
    ) -> Result<Problems, Problems> {
        let parsed = T::from_json(json.as_ref());
        let (is_valid, problems) =
            (parsed.value.is_some(), parsed.problems.in_file(&self.file(name)));
        self.by_name.insert(name.to_owned(), parsed.value);
        if is_valid { Ok(problems) } else { Err(problems) }
    }

    /// The one called `name`, or why there is none to use.
    pub fn get(&self, name: &str) -> Result<&T, String> {
        match self.by_name.get(&name.replace('\\', "/")) {
            Some(Some(definition)) => Ok(definition),
            Some(None) => Err(format!("the {} {name:?} has errors", self.noun)),
            None => Err(format!("no {} {name:?}{}", self.noun, did_you_mean(name, self.names()))),
        }
    }

    /// Whether there is one called `name`, be it disabled or not.
    pub fn contains(&self, name: &str) -> bool {
        self.by_name.contains_key(&name.replace('\\', "/"))
    }

    /// All names in order, disabled ones included.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }

    /// Those that are not disabled, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.by_name
            .iter()
            .filter_map(|(name, definition)| Some((name.as_str(), definition.as_ref()?)))
    }

    /// The file, within a project, of the one called `name`.
    pub fn file(&self, name: &str) -> String {
        format!("{}s/{name}.json", self.noun)
    }
}
