//! The bank of each language, which holds its folder of `languages/`.

use std::collections::{BTreeMap, BTreeSet};

use foley_core::internal::fold_language;

use super::Bank;
use crate::{Project, internal::SoundStoreExt, sounds::file_of};

/// What such a bank's name has before its language.
const PREFIX: &str = "language-";

impl Project {
    /// The languages that have a bank in the folder of banks that it was opened from.
    pub(crate) fn packed_languages(&self) -> BTreeSet<String> {
        let entries = self.bank_folder.iter().flat_map(|folder| folder.read_dir()).flatten();
        let language = |entry: std::fs::DirEntry| {
            let file = entry.file_name().into_string().ok()?;
            let name = file.strip_suffix(Bank::EXTENSION)?.strip_suffix('.')?;
            self.language_of_bank(name).map(str::to_owned)
        };
        entries.flatten().filter_map(language).collect()
    }

    /// `None` for a bank of content, whatever `foley.json` has called that.
    pub(super) fn language_of_bank<'a>(&self, name: &'a str) -> Option<&'a str> {
        let banks = &self.settings.banks;
        let is_named =
            name == banks.init || name == banks.default || banks.content.contains_key(name);
        name.strip_prefix(PREFIX).filter(|_| !is_named)
    }

    pub(super) fn language_banks(&self) -> impl Iterator<Item = String> {
        self.packed_languages().into_iter().map(|tag| format!("{PREFIX}{tag}"))
    }

    /// Opens the banks of these folded tags, and closes those of the languages that were chosen before.
    pub(crate) fn choose_language_banks(&mut self, tags: &[String]) {
        for name in self.language_banks().collect::<Vec<_>>() {
            let tag = fold_language(&name[PREFIX.len()..]);
            match (self.sounds.translations.chosen.contains(&tag), tags.contains(&tag)) {
                (true, false) => _ = self.remove_bank(&name),
                (false, true) if self.banks().all(|loaded| loaded != name) => {
                    let added = self.open_bank(&name).and_then(|bank| self.add_bank(bank));
                    self.problems.extend(added.err().into_iter().flatten());
                }
                _ => {}
            }
        }
    }

    /// Each language's bank, with its files for the `packed` sounds and for lines.
    pub(super) fn plan_language_banks<'a>(
        &self,
        packed: impl Iterator<Item = &'a String>,
    ) -> BTreeMap<String, BTreeSet<String>> {
        let sounds = packed.filter_map(|file| file.strip_prefix("sounds/"));
        let mut ids = BTreeSet::from_iter(sounds);
        ids.extend(self.tables.lines.iter().map(|line| &*line.id));
        let bank = |folder: &String| {
            let paths = ids.iter().filter_map(|id| self.sounds.translation_of(id, folder));
            (format!("{PREFIX}{folder}"), paths.map(file_of).collect())
        };
        self.sounds.translations.folders().map(bank).collect()
    }
}
