//! A project whose files the game has read itself.

use std::sync::Arc;

use foley_codec::internal::Bytes;
use foley_core::{Problem, Problems, json::Json};

use crate::{
    Project,
    folder::is_hidden,
    heads::{HeadSource, is_head},
    lines::{TableSource, is_table},
    project::SETTINGS_FILE,
    sounds::{is_indexed, is_sound, path_of},
};

impl Project {
    /// The folders of a project that hold its sounds, definitions, lines and heads.
    pub const FOLDERS: &[&str] =
        &["sounds", "events", "packs", "profiles", "surfaces", "lines", "languages", "heads"];

    /// Whether the file at `path` within a project's folder is one that Foley reads.
    pub fn reads(path: &str) -> bool {
        match path.split_once(['/', '\\']) {
            _ if path.split(['/', '\\']).any(is_hidden) => false,
            Some(("sounds", id)) => is_indexed(id),
            Some(("languages", rest)) => rest.contains(['/', '\\']) && is_sound(rest),
            Some(("lines", _)) => is_table(path),
            Some(("heads", _)) => is_head(path),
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
            if let Some(sound) = path_of(path) {
                project.sounds.add_bytes(&sound, bytes.clone());
            } else if is_table(path) {
                project.tables.add(path, TableSource::Bytes(Bytes::memory(bytes.clone())));
            } else if is_head(path) {
                project.heads.add(path, HeadSource::Bytes(Bytes::memory(bytes.clone())));
            }
        }
        let Some((_, settings)) = files.iter().find(|(path, _)| path == SETTINGS_FILE) else {
            return Err(
                Problem::error("", format!("not a project: it has no {SETTINGS_FILE}")).into()
            );
        };
        let settings = project.read_settings(Json::parse(settings));
        for (path, bytes) in &files {
            project.read_definition(path, || Json::parse(bytes));
        }
        project.with_saved(settings)
    }
}
