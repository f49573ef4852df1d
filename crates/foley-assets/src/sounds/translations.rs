//! Files in `languages/`, which take the place of sounds.
//!
//! A store's paths lead from `sounds/`, so theirs start with `../languages/`. No id can name one.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use foley_core::{Problems, internal::fold_language};

use super::{SoundStore, index};
use crate::folder::is_hidden;

const PREFIX: &str = "../languages/";

/// The file within a project of the store's `path`.
pub fn file_of(path: &str) -> String {
    match path.strip_prefix("../") {
        Some(file) => file.to_owned(),
        None => format!("sounds/{path}"),
    }
}

/// The other way; `None` for a file that no store holds.
pub fn path_of(file: &str) -> Option<String> {
    match file.split_once('/')? {
        ("sounds", path) => Some(path.to_owned()),
        ("languages", rest) if rest.contains('/') => Some(format!("../{file}")),
        _ => None,
    }
}

/// For the path of a translation: the name of its language's folder, and its path within that.
pub fn translation(path: &str) -> Option<(&str, &str)> {
    path.strip_prefix(PREFIX)?.split_once('/')
}

#[derive(Clone, Default)]
pub(crate) struct Translations {
    /// `languages/` on disk.
    pub root: Option<PathBuf>,
    /// The name of each language's folder, by its folded tag.
    folders: BTreeMap<String, String>,
    /// The folders that have been listed.
    listed: BTreeSet<String>,
    /// The folded tags whose files play, the nearest first.
    pub chosen: Vec<String>,
}

impl Translations {
    pub fn note(&mut self, path: &str) {
        if let Some((folder, _)) = translation(path) {
            self.folders.entry(fold_language(folder)).or_insert_with(|| folder.to_owned());
        }
    }

    pub fn folders(&self) -> impl Iterator<Item = &String> {
        self.folders.values()
    }

    pub fn find_folders(&mut self) {
        let entries = self.root.iter().flat_map(|root| root.read_dir()).flatten().flatten();
        let names = entries.filter(|it| it.path().is_dir()).map(|it| it.file_name());
        for name in BTreeSet::from_iter(names.map(|name| name.to_string_lossy().into_owned())) {
            if !is_hidden(&name) {
                self.note(&format!("{PREFIX}{name}/"));
            }
        }
    }

    fn chosen_folders(&self) -> impl Iterator<Item = &String> {
        self.chosen.iter().filter_map(|tag| self.folders.get(tag))
    }
}

impl SoundStore {
    /// The path of the file that plays for the sound at `path`.
    pub(crate) fn translated<'a>(&'a self, path: &'a str) -> &'a str {
        let mut folders = self.translations.chosen_folders();
        folders.find_map(|folder| self.in_language(folder, path)).unwrap_or(path)
    }

    /// The path of the file in a language's `folder` for the sound at `path`. Its extension may differ.
    pub(crate) fn in_language(&self, folder: &str, path: &str) -> Option<&str> {
        let fitting =
            |name| self.index.fitting(&format!("{PREFIX}{folder}/{name}")).first().copied();
        fitting(path).or_else(|| fitting(index::stem(path))).filter(|_| !index::is_set(path))
    }

    /// The path that a sound would have which `sounds/` lacks, and a chosen language has.
    pub(super) fn only_translated(&self, id: &str) -> Option<&str> {
        let (id, mut folders) = (index::tidy(id), self.translations.chosen_folders());
        Some(translation(folders.find_map(|folder| self.in_language(folder, &id))?)?.1)
    }

    /// Whether the file at `path` is there, and is the one that plays for its sound.
    pub(crate) fn plays(&self, path: &str) -> bool {
        let sound = translation(path).map_or(path, |(_, sound)| sound);
        self.entries.contains(path) && self.translated(sound) == path
    }

    /// Has the files of these languages play. Those of any other are forgotten, if they can be listed again.
    pub(crate) fn choose_languages(&mut self, tags: &[String]) -> Problems {
        if self.translations.chosen == tags {
            return Problems::default();
        }
        self.translations.chosen = tags.to_vec();
        self.translations.find_folders();
        let kept = BTreeSet::from_iter(self.translations.chosen_folders().cloned());
        let is_left = |path: &&str| {
            translation(path).is_some_and(|(folder, _)| !kept.contains(folder))
                && self.entries.is_on_disk(path)
        };
        for path in Vec::from_iter(self.entries.paths().filter(is_left).map(str::to_owned)) {
            self.remove(&path);
        }
        self.translations.listed.retain(|folder| kept.contains(folder));
        let problems = self.list_languages(kept);
        self.unload_replaced();
        problems
    }

    /// Lists the files of every language, for tools.
    pub(crate) fn list_all_languages(&mut self) -> Problems {
        self.list_languages(self.translations.folders().cloned().collect())
    }

    fn list_languages(&mut self, folders: BTreeSet<String>) -> Problems {
        let mut problems = Problems::default();
        for folder in folders {
            if let Some(root) = self.translations.root.as_ref().map(|root| root.join(&folder))
                && self.translations.listed.insert(folder.clone())
            {
                problems.extend(self.list(root, &format!("{PREFIX}{folder}/"), index::is_sound));
            }
        }
        problems
    }

    /// Lets go of what has been loaded of files that do not play in this language. An instance keeps its own.
    pub(crate) fn unload_replaced(&mut self) {
        if self.translations.folders.is_empty() {
            return;
        }
        let loaded = self.entries.made().filter(|(_, entry)| entry.bytes().total() > 0);
        let replaced = loaded.map(|(path, _)| path).filter(|path| !self.plays(path));
        for path in Vec::from_iter(replaced.map(str::to_owned)) {
            self.entries.get_mut(&path).into_iter().for_each(|entry| entry.unload(false));
        }
        self.bytes.take();
    }
}
