//! What the engine and the tools ask of a project.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use easy_ext::ext;
use foley_core::json::{Document, Json};

use crate::{
    Definitions, Project,
    definitions::key,
    dependencies::impulses,
    folder::project_files,
    heads::HeadFile,
    internal::{OnDemandExt, SoundStoreExt},
    project::SETTINGS_FILE,
    sounds::is_own,
};

#[ext(ProjectExt)]
pub impl Project {
    /// Opens every sound on every core, and decodes those that its definitions use, keeping nothing. From then on, a
    /// sound is loaded only when it is needed.
    fn verify_sounds(
        &mut self,
        watch: impl FnMut(crate::Progress) -> std::ops::ControlFlow<()> + Send,
    ) {
        self.list_translations();
        self.settings.memory.budget_mib.get_or_insert(1_048_576.0);
        self.sounds.set_policy(super::Policy::of(&self.settings).into());
        let lines = self.tables.lines.clone();
        self.with_uses(|sounds, uses| {
            let mut ids = Vec::from_iter(uses.map(|(id, _)| id));
            ids.extend(lines.iter().map(|line| &*line.id));
            sounds.verify(ids.into_iter(), watch);
        });
    }

    /// Lists the files of every language, whichever is chosen.
    fn list_translations(&mut self) {
        self.problems.extend(self.sounds.list_all_languages());
    }

    /// The path within the project of each file in its folder that it could read. There are none if it has no folder.
    fn listed_files(&self) -> Vec<String> {
        self.folder().into_iter().flat_map(project_files).map(|(file, _)| file).collect()
    }

    /// A project of its settings, these files, and all that they and its buses name. The sounds are loaded here first, and so
    /// are kept for next time. It has the built-in head, which needs no reading.
    fn excerpt(&mut self, mut files: Vec<String>) -> Project {
        fn share<T: Document>(from: &Definitions<T>, to: &mut Definitions<T>, file: &str) {
            let name = from.name_at(file).map(key);
            to.by_name.extend(
                name.and_then(|name| Some((name.clone(), from.by_name.get(&name)?.clone()))),
            );
        }
        files.extend(self.impulses_of_buses());
        let (files, mut part) = (self.with_dependencies(files), Project::default());
        for file in &files {
            share(&self.events, &mut part.events, file);
            share(&self.packs, &mut part.packs, file);
            share(&self.profiles, &mut part.profiles, file);
        }
        part.sounds =
            self.sounds.excerpt(files.iter().filter_map(|file| file.strip_prefix("sounds/")));
        part.settings = self.settings.clone();
        part.settings.head = None;
        part
    }

    /// The file of the event or the pack called `name`, or else that of the sound.
    fn file_of_name(&self, name: &str) -> Option<String> {
        self.file_named(name)
    }

    /// The name of each folder in `languages/`.
    fn language_folders(&self) -> Vec<String> {
        self.sounds.translations.folders().cloned().collect()
    }

    /// The paths of the translations that stand for no sound and no line.
    fn stray_translations(&self) -> Vec<String> {
        let lines = self.tables.lines.iter().map(|line| &*line.id);
        let ids = Vec::from_iter(self.sounds.entries.paths().filter(is_own).chain(lines));
        let mut wanted = HashSet::new();
        for folder in self.sounds.translations.folders() {
            wanted.extend(ids.iter().filter_map(|id| self.sounds.translation_of(id, folder)));
        }
        self.sounds
            .translations()
            .filter(|path| !wanted.contains(path))
            .map(str::to_owned)
            .collect()
    }

    /// Each table that can be read, after its file. They are read now, with all their languages.
    fn sheets(&self) -> Vec<(String, super::Sheet)> {
        let known = self.known_languages();
        self.tables.sheets(&known).map(|(file, sheet)| (file.to_owned(), sheet)).collect()
    }

    /// Each line, after its file and the number of its row.
    fn line_rows(&self) -> impl Iterator<Item = (&str, u32, &Arc<foley_core::definition::Line>)> {
        self.tables.rows()
    }

    /// The paths of the sounds that the event, pack or sound called `name` can play; `None` if there is no such thing.
    fn sounds_of(&self, name: &str) -> Option<Vec<String>> {
        let files = self.with_dependencies(vec![self.file_named(name)?]);
        let paths = files.iter().filter_map(|file| super::path_of(file));
        Some(paths.filter(|path| !crate::sounds::is_set(path)).collect())
    }

    /// The path of each sound that has been opened, how it is kept once loaded, and the bytes that it then takes.
    fn sound_costs(&mut self) -> Vec<(String, foley_core::definition::Keep, u64)> {
        self.with_uses(|sounds, uses| sounds.costs(uses))
    }

    /// The folder of the project that the file or folder at `path` lies in.
    fn folder_of(path: &Path) -> Option<PathBuf> {
        let path = std::path::absolute(path).ok()?;
        path.ancestors().find(|folder| folder.join(SETTINGS_FILE).is_file()).map(Path::to_owned)
    }

    /// The folder of banks that it was opened from.
    fn bank_folder(&self) -> Option<&Path> {
        self.bank_folder.as_deref()
    }

    /// The paths of the sounds, playlists and pools that its definitions and its lines name.
    fn named_sounds(&self) -> HashSet<String> {
        let files = self.trees().flat_map(|(file, _)| self.dependencies(&file));
        let files = files.chain(self.recordings_of_lines()).chain(self.impulses_of_buses());
        files.filter_map(|file| file.strip_prefix("sounds/").map(str::to_owned)).collect()
    }

    /// The files of the impulse responses of its buses and events.
    fn impulse_files(&self) -> HashSet<String> {
        let ids = self.events.iter().flat_map(|(_, event)| impulses(&event.effects));
        let files = ids.filter_map(|id| self.sounds.find(id).ok().map(super::file_of));
        files.chain(self.impulses_of_buses()).collect()
    }

    /// The SOFA file that its settings name as their `head`, unless that is the built-in one.
    fn chosen_head(&self) -> Option<Result<HeadFile, foley_core::Problem>> {
        self.settings.head.as_deref().map(|name| self.heads.find(name))
    }

    /// The file and the JSON of its settings, and of each definition that is not disabled.
    fn documents(&self) -> impl Iterator<Item = (String, Json)> {
        [(SETTINGS_FILE.to_owned(), self.settings.to_tree())].into_iter().chain(self.trees())
    }
}

#[ext(DefinitionsExt)]
pub impl<T> Definitions<T> {
    /// The one called `name`. It is the same allocation until it is replaced.
    fn shared(&self, name: &str) -> Option<&Arc<T>> {
        self.by_name.get(&key(name))?.as_ref()
    }

    /// The name that the one called `name` is kept under, whichever way its accents and slashes are written.
    fn own_name(&self, name: &str) -> Option<&str> {
        self.by_name.get_key_value(&key(name)).map(|(name, _)| name.as_str())
    }
}
