//! Changes to a project's files, and taking them in.

use std::{collections::BTreeSet, sync::Arc};

use easy_ext::ext;
use foley_codec::internal::Bytes;
use foley_core::{Problem, definition::Settings, json::Json};

use crate::{
    Project,
    any_definitions::AnyDefinitions,
    heads::{HeadSource, is_head},
    lines::{TableSource, is_table},
    project::SETTINGS_FILE,
    sounds::{file_of, path_of},
};

/// Files that were saved together, read and decoded.
#[derive(Default)]
pub struct Edits {
    /// `foley.json` as it was, and as it is. [`ProjectEditExt::apply`] leaves this to its caller.
    pub settings: Option<Box<(Settings, Settings)>>,
    /// The definitions and sounds that were saved, and what is wrong with the files.
    pub(crate) saved: Project,
    pub(crate) removed: Vec<String>,
    /// Every file that was read or removed, even if it is broken or the same. It is empty for those of `edits_to`.
    pub touched: Vec<String>,
}

/// A file's path within a project, and its bytes or that it has been removed.
pub type FileChange = (String, Option<Arc<[u8]>>);

fn definition_files(project: &Project) -> Vec<String> {
    let definitions = project.kinds().into_iter().flat_map(AnyDefinitions::files);
    definitions.chain(project.tables.files().chain(project.heads.files()).cloned()).collect()
}

#[ext(ProjectEditExt)]
pub impl Project {
    /// The edits that lead from its files to those of `newer`. What its banks hold is left alone.
    fn edits_to(&mut self, mut newer: Project) -> Edits {
        newer.set_language(self.language());
        let banks = self.banks.iter().map(|bank| &bank.contents);
        let kept: BTreeSet<_> = banks.chain([&newer]).flat_map(definition_files).collect();
        let removed = definition_files(self).into_iter().filter(|file| !kept.contains(file));
        let (sounds, settings) = (std::mem::take(&mut newer.sounds), newer.settings.clone());
        newer.heads.keep_changed(&self.heads);
        let mut edits = Edits { saved: newer, removed: removed.collect(), ..Edits::default() };
        self.sounds.note_changes(sounds, &mut edits);
        let before = self.saved_settings.replace(settings.clone());
        let before = before.unwrap_or_else(|| self.settings.clone());
        edits.settings = (before != settings).then(|| Box::new((before, settings)));
        edits
    }

    /// The edits that these changes make, as if they had been saved. A file that no project reads is left out.
    fn edits_of(&mut self, changes: Vec<FileChange>) -> Edits {
        let mut edits = Edits::default();
        for (file, bytes) in changes.into_iter().filter(|(file, _)| Project::reads(file)) {
            edits.touched.push(file.clone());
            let (saved, Some(bytes)) = (&mut edits.saved, bytes) else {
                edits.removed.push(file);
                continue;
            };
            if file == SETTINGS_FILE {
                let Some(now) = saved.read_settings(Json::parse(&bytes)) else { continue };
                let before = self.saved_settings.replace(now.clone());
                let before = before.unwrap_or_else(|| self.settings.clone());
                edits.settings = (before != now).then(|| Box::new((before, now)));
            } else if let Some(id) = path_of(&file) {
                if let Err(cause) = saved.sounds.add_sent(&id, bytes, &self.sounds.policy) {
                    saved.problems.push(Problem::error("", cause).in_file(&file));
                }
            } else if is_table(&file) {
                saved.tables.add(&file, TableSource::Bytes(Bytes::memory(bytes)));
            } else if is_head(&file) {
                saved.heads.add(&file, HeadSource::Bytes(Bytes::memory(bytes)));
            } else {
                saved.insert_definition(&file, || Json::parse(&bytes));
            }
        }
        edits
    }

    /// Takes in `edits`, and returns the files that now differ. Where a file is broken, its last good
    /// version stays, and its faults are added to the project's problems.
    fn apply(&mut self, edits: Edits) -> Vec<String> {
        let Edits { mut saved, removed: mut changed, .. } = edits;
        self.problems.extend(std::mem::take(&mut saved.problems));
        changed.retain(|file| match path_of(file) {
            Some(path) => self.sounds.remove(&path),
            None if is_table(file) => self.tables.remove(file),
            None if is_head(file) => self.heads.remove(file),
            None => self.kinds_mut().into_iter().any(|kind| kind.remove_file(file)),
        });
        let sounds = self.sounds.replace_from(std::mem::take(&mut saved.sounds));
        changed.extend(sounds.into_iter().map(|path| file_of(&path)));
        self.sounds.unload_replaced();
        self.tables.add_all(std::mem::take(&mut saved.tables));
        changed.extend(self.heads.add_all(std::mem::take(&mut saved.heads)));
        changed.extend(self.follow_languages());
        for (own, newer) in self.kinds_mut().into_iter().zip(saved.kinds()) {
            changed.extend(own.update_from(newer));
        }
        changed
    }
}
