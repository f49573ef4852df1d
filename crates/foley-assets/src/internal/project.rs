//! What the engine and the tools ask of a project.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use easy_ext::ext;
use foley_core::json::{Document, Json};

use crate::{
    Definitions, Project, definitions::key, internal::OnDemandExt, project::SETTINGS_FILE,
};

#[ext(ProjectExt)]
pub impl Project {
    /// Opens every sound on every core, and decodes those that its definitions use, keeping nothing. From then on, a
    /// sound is loaded only when it is needed.
    fn verify_sounds(
        &mut self,
        watch: impl FnMut(crate::Progress) -> std::ops::ControlFlow<()> + Send,
    ) {
        self.settings.memory.budget_mib.get_or_insert(1_048_576.0);
        self.sounds.set_policy(super::Policy::of(&self.settings).into());
        self.with_uses(|sounds, uses| sounds.verify(uses.map(|(id, _)| id), watch));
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

    /// The paths of the sounds, playlists and pools that its definitions name.
    fn named_sounds(&self) -> HashSet<String> {
        let files = self.trees().flat_map(|(file, _)| self.dependencies(&file));
        files.filter_map(|file| file.strip_prefix("sounds/").map(str::to_owned)).collect()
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
