//! Changing a store as its files are saved.

use std::{path::Path, sync::Arc};

use foley_codec::internal::Bytes;
use foley_core::Problem;

use super::{
    Policy, SoundStore, Want, entry::Entry, file_of, index, sets::SetDefinition, source::Origin,
};
use crate::internal::Edits;

impl SoundStore {
    /// Adds and decodes a file that has just been saved, unless it is broken or only partly written.
    pub(crate) fn add_saved(
        &mut self,
        id: &str,
        path: &Path,
        policy: &Policy,
    ) -> Result<(), String> {
        self.add_if_whole(id, Entry::new(Origin::Path(path.to_owned())), policy)
    }

    /// The same for a file's bytes.
    pub(crate) fn add_sent(
        &mut self,
        id: &str,
        bytes: Arc<[u8]>,
        policy: &Policy,
    ) -> Result<(), String> {
        let checksum = Some((bytes.len(), crc32fast::hash(&bytes)));
        let mut entry =
            Entry::new(Origin::Packed(Bytes::memory(bytes), Path::new(&file_of(id)).into()));
        entry.checksum = checksum;
        self.add_if_whole(id, entry, policy)
    }

    /// Adds to `edits` the files that differ in `newer`, and those that it lacks.
    pub(crate) fn note_changes(&self, newer: Self, edits: &mut Edits) {
        let is_file = |entry: &Entry| entry.path.is_some() || entry.checksum.is_some();
        let gone =
            self.entries.iter().filter(|(id, entry)| is_file(entry) && !newer.entries.contains(id));
        edits.removed.extend(gone.map(|(id, _)| file_of(id)));
        for (id, entry) in newer.entries.iter() {
            let before = self.entries.get(id).and_then(|known| known.checksum);
            if (before.is_none() || before != entry.checksum)
                && let Err(cause) =
                    edits.saved.sounds.add_if_whole(id, entry.into_owned(), &self.policy)
            {
                edits.saved.problems.push(Problem::error("", cause).in_file(&file_of(id)));
            }
        }
    }

    fn add_if_whole(&mut self, id: &str, mut entry: Entry, policy: &Policy) -> Result<(), String> {
        if !index::is_set(id) {
            entry.follow(policy.keeping(id));
            if policy.is_on_demand {
                entry.verify(true);
                entry.outline(Want::USUAL)?;
            } else {
                entry.load(Want::USUAL)?;
            }
        } else if !matches!(entry.origin, Origin::Set(_)) {
            let tree = entry.origin.tree().into_result().map_err(|it| it.to_string())?;
            entry.origin = Origin::Set(SetDefinition::read(id, &tree).into());
        }
        if entry.is_cut_short() {
            return Err("it is cut short, as if half written, so it is not reloaded".to_owned());
        }
        self.entries.insert(id.into(), entry);
        Ok(())
    }

    /// Takes all of another store's sounds, and returns their paths.
    pub(crate) fn replace_from(&mut self, other: Self) -> Vec<String> {
        for (path, entry) in other.entries.iter() {
            self.put(path.clone(), entry.into_owned());
        }
        other.entries.paths().map(str::to_owned).collect()
    }

    pub(crate) fn remove(&mut self, path: &str) -> bool {
        self.sets.clear();
        self.bytes.take();
        self.index.remove(path);
        self.entries.remove(path)
    }
}
