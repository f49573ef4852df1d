//! Changing a store as its files are saved.

use std::path::Path;

use foley_core::{Residency, Seconds, definition::Decoding};

use super::{
    SoundStore, collect_warnings,
    entry::{Entry, Origin},
    index,
};

impl SoundStore {
    /// Adds and decodes a file that has just been saved, unless it is broken or only partly written.
    pub(crate) fn add_if_whole(
        &mut self,
        id: &str,
        path: &Path,
        decoding: Decoding,
    ) -> Result<(), String> {
        let mut entry = Entry::new(Origin::Path(path.to_owned()));
        if index::is_set(id) {
            entry =
                Entry::new(Origin::Set(entry.tree().into_result().map_err(|it| it.to_string())?));
            entry.path = Some(path.to_owned());
        } else {
            entry.load(Residency::Automatic, Seconds(0.0), decoding)?;
        }
        if entry.warnings.iter().any(|warning| warning.starts_with("cut short")) {
            return Err("it is cut short, as if half written, so it is not reloaded".to_owned());
        }
        self.entries.insert(id.to_owned(), entry);
        Ok(())
    }

    /// Takes all of another store's sounds, and returns their paths.
    pub(crate) fn replace_from(&mut self, other: Self) -> Vec<String> {
        let take = |(path, mut entry): (String, Entry)| {
            self.sets.clear();
            self.index.add(&path);
            collect_warnings(&path, &mut entry, &mut self.warnings);
            self.entries.insert(path.clone(), entry);
            path
        };
        other.entries.into_iter().map(take).collect()
    }

    pub(crate) fn remove(&mut self, path: &str) -> bool {
        self.sets.clear();
        self.index.remove(path);
        self.entries.remove(path).is_some()
    }
}
