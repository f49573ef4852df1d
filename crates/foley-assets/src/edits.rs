//! Changes to a project's files, and taking them in.

use std::collections::BTreeSet;

use foley_core::{Problems, definition::Settings, json::Json};

use crate::{Project, SoundStore, definitions::Shelf};

/// Files that were saved together, read and decoded. Broken ones are only among the problems.
#[derive(Default)]
#[non_exhaustive]
pub struct Edits {
    /// `foley.json` as it was, and as it is. [`Project::apply`] leaves this to its caller.
    pub settings: Option<Box<(Settings, Settings)>>,
    /// What is wrong with the files.
    pub problems: Problems,
    pub(crate) definitions: Vec<(String, Json)>,
    pub(crate) sounds: SoundStore,
    pub(crate) removed: Vec<String>,
}

impl Project {
    /// The edits that lead from its files to those of `newer`. What its banks hold is left alone.
    #[doc(hidden)]
    pub fn edits_to(&mut self, newer: Self) -> Edits {
        let files_of =
            |project: &Self| Vec::from_iter(project.shelves().into_iter().flat_map(Shelf::files));
        let banks = self.banks.iter().map(|bank| &bank.contents);
        let kept: BTreeSet<_> = banks.chain([&newer]).flat_map(files_of).collect();
        let mut edits = Edits { definitions: newer.trees().collect(), ..Edits::default() };
        edits.removed.extend(files_of(self).into_iter().filter(|file| !kept.contains(file)));
        edits.problems = newer.problems;
        self.sounds.note_changes(newer.sounds, &mut edits);
        let before = self.saved_settings.replace(newer.settings.clone());
        let before = before.unwrap_or_else(|| self.settings.clone());
        edits.settings = (before != newer.settings).then(|| Box::new((before, newer.settings)));
        edits
    }

    /// Takes in `edits`, and returns the files that now differ. Where a file is broken, its last good
    /// version stays, and its faults are added to [`problems`](Self::problems).
    #[doc(hidden)]
    pub fn apply(&mut self, edits: Edits) -> Vec<String> {
        let Edits { problems, definitions, sounds, mut removed, .. } = edits;
        self.problems.extend(problems);
        removed.retain(|file| match file.strip_prefix("sounds/") {
            Some(id) => self.sounds.remove(id),
            None => self.shelves_mut().into_iter().any(|shelf| shelf.remove_file(file)),
        });
        let mut changed = removed;
        changed
            .extend(self.sounds.replace_from(sounds).into_iter().map(|id| format!("sounds/{id}")));
        for (file, tree) in definitions {
            let mut problems = Problems::default();
            if self
                .shelves_mut()
                .into_iter()
                .any(|shelf| shelf.update_file(&file, &tree, &mut problems))
            {
                changed.push(file.clone());
            }
            self.problems.extend(problems.in_file(&file));
        }
        changed
    }
}
