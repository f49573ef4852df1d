//! A store's sounds, by how alike they are.

use std::{ops::ControlFlow, path::PathBuf};

use super::{SoundStore, index, is_own, preload::on_every_core};
use crate::{
    Neighbour, Progress,
    internal::SoundStoreExt,
    similar::{Timbres, file_key, read_cache, write_cache},
};

impl SoundStore {
    /// Listens to every sound that it has not heard yet, on every core, and tells `watch` of each. In a
    /// project folder, what it finds is cached under `.foley`.
    pub(crate) fn listen_to_all(&mut self, watch: impl FnMut(Progress) -> ControlFlow<()> + Send) {
        let sounds = self.entries.select(|path| is_own(&path) && !index::is_set(path));
        let due = Vec::from_iter(sounds.map(|(_, entry)| entry).filter(|it| it.timbre.is_none()));
        if due.is_empty() {
            return;
        }
        let cached = self.cache_folder.as_deref().map(read_cache).unwrap_or_default();
        on_every_core(due, watch, |entry| {
            entry.file_key = entry.path.as_deref().and_then(file_key);
            let known = entry.file_key.as_ref().and_then(|key| cached.get(key).copied());
            entry.timbre = Some(known.or_else(|| entry.origin.listen()));
        });
        let keyed =
            self.entries.made().filter_map(|(_, entry)| entry.file_key.clone().zip(entry.timbre?));
        let timbres: Timbres = keyed.collect();
        if let Some(folder) = self.cache_folder.as_deref().filter(|_| timbres != cached) {
            // A project that cannot be written to is only slower.
            let _ = write_cache(folder, &timbres);
        }
    }

    /// Up to `count` other sounds, those that sound most like `id` first. Names and levels play no part.
    pub fn similar(
        &mut self,
        id: &str,
        count: usize,
    ) -> Result<Vec<Neighbour>, foley_core::Problem> {
        let nearest = self.nearest(id, count)?.into_iter();
        Ok(nearest
            .map(|(distance, path)| Neighbour { id: self.shortest_id(&path).to_owned(), distance })
            .collect())
    }

    pub(super) fn nearest(&mut self, id: &str, count: usize) -> Result<Vec<(f32, String)>, String> {
        let own = self.find(id).map_err(|error| self.explain(id, error))?.to_owned();
        self.listen_to_all(|_| ControlFlow::Continue(()));
        let Some(timbre) = self.entries.get(&own).and_then(|entry| entry.timbre?) else {
            foley_core::SoundLibrary::load(self, &own, Default::default(), Default::default())
                .map_err(|it| it.message)?;
            return Err(format!("sounds/{own}: it is silent, so nothing is like it"));
        };
        let others = self.entries.made().filter(|(path, _)| *path != own);
        let mut nearest: Vec<_> = others
            .filter_map(|(path, entry)| Some((timbre.distance(&entry.timbre??), path)))
            .collect();
        nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(nearest
            .into_iter()
            .take(count)
            .map(|(distance, path)| (distance, path.to_owned()))
            .collect())
    }

    /// Those of the sounds at `paths` that have been listened to.
    pub(crate) fn timbres<'a>(&self, paths: impl Iterator<Item = &'a str>) -> Timbres {
        paths.filter_map(|path| Some((path.to_owned(), self.entries.get(path)?.timbre??))).collect()
    }

    pub(crate) fn take_timbres(&mut self, timbres: Timbres) {
        for (path, timbre) in timbres {
            if let Some(entry) = self.entries.get_mut(&path) {
                entry.timbre = Some(Some(timbre));
            }
        }
    }

    pub(crate) fn cache_in(&mut self, folder: PathBuf) {
        self.cache_folder = Some(folder);
    }
}
