//! A project whose files the game has read itself.

use std::sync::Arc;

use foley_core::{Problem, Problems, definition::Settings, json::Json};

use crate::{
    Project,
    folder::is_hidden,
    project::{SETTINGS_FILE, document_of},
    sounds::is_indexed,
};

impl Project {
    /// The folders of a project that hold its sounds and definitions.
    pub const FOLDERS: &[&str] = &["sounds", "events", "packs", "profiles", "surfaces"];

    /// Whether the file at `path` within a project's folder is one that Foley reads.
    pub fn reads(path: &str) -> bool {
        match path.split_once(['/', '\\']) {
            _ if path.split(['/', '\\']).any(is_hidden) => false,
            Some(("sounds", id)) => is_indexed(id),
            Some((folder, file)) => {
                Self::FOLDERS.contains(&folder) && file.to_lowercase().ends_with(".json")
            }
            None => path == SETTINGS_FILE,
        }
    }

    /// Like [`open`](Self::open), from each file's path within the project and its bytes. It is for
    /// games that have an archive or an asset system in place of a folder.
    pub fn from_files(
        files: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Arc<[u8]>>)>,
    ) -> Result<Self, Problems> {
        let mut files: Vec<(String, Arc<[u8]>)> = files
            .into_iter()
            .filter(|(path, _)| Self::reads(path.as_ref()))
            .map(|(path, bytes)| (path.as_ref().replace('\\', "/"), bytes.into()))
            .collect();
        files.sort_by(|a, b| a.0.cmp(&b.0));
        let mut project = Self::default();
        for (path, bytes) in &files {
            path.strip_prefix("sounds/")
                .into_iter()
                .for_each(|id| project.sounds.add_bytes(id, bytes.clone()));
        }
        let Some((_, settings)) = files.iter().find(|(path, _)| path == SETTINGS_FILE) else {
            return Err(
                Problem::error("", format!("not a project: it has no {SETTINGS_FILE}")).into()
            );
        };
        let (sounds, mut problems) = (std::mem::take(&mut project.sounds), Problems::default());
        let settings: Option<Settings> =
            document_of(Json::parse(settings), SETTINGS_FILE, &sounds, &mut problems);
        for shelf in project.shelves_mut() {
            for (path, bytes) in &files {
                shelf.read_file(path, &|| Json::parse(bytes), &sounds, &mut problems);
            }
        }
        (project.sounds, project.problems) = (sounds, problems);
        project.with_saved(settings)
    }
}
