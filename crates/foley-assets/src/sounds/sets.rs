//! Playlists and found pools, which a store keeps among its sounds.

use foley_core::{
    Problems, SoundSet,
    definition::{Playlist, Pool},
    graph::ChoiceRule,
    json::{Document, Json, Parsed},
};

use super::{
    SoundStore,
    entry::Origin,
    index::{self, PLAYLIST, POOL},
};

impl SoundStore {
    /// Adds a playlist, which `id` then names wherever a sound can be.
    pub fn add_playlist(&mut self, id: &str, playlist: &Playlist) {
        self.insert(&format!("{id}{PLAYLIST}"), Origin::Set(playlist.to_tree()));
    }

    /// Adds a found pool, likewise.
    pub fn add_pool(&mut self, id: &str, pool: &Pool) {
        self.insert(&format!("{id}{POOL}"), Origin::Set(pool.to_tree()));
    }

    /// The sounds of the playlist or pool `id`; `None` if it names anything else.
    #[doc(hidden)]
    pub fn set(&mut self, id: &str) -> Option<Result<SoundSet, String>> {
        let path = self.find(id).ok().filter(|path| index::is_set(path))?.to_owned();
        if let Some(known) = self.sets.get(&path) {
            return Some(known.clone());
        }
        let entry = self.entries.get_mut(&path)?;
        entry.is_used = true;
        let tree = entry.tree();
        let Parsed { value, problems, .. } = tree.and_then(|tree| self.gather(&path, &tree));
        let problems = problems.in_file(&format!("sounds/{path}"));
        let set = value.ok_or_else(|| problems.to_string());
        self.warnings.extend(problems.into_iter().filter(|_| set.is_ok()));
        self.sets.insert(path, set.clone());
        Some(set)
    }

    fn gather(&mut self, path: &str, tree: &Json) -> Parsed<SoundSet> {
        let mut problems = Problems::default();
        let mut member = |store: &Self, place: String, id: &str| {
            let found = match store.find(id) {
                Ok(path) if index::is_set(path) => {
                    Err(format!("{id:?} is a playlist or a pool, where a sound is needed"))
                }
                found => found.map(str::to_owned).map_err(|error| store.explain(id, error)),
            };
            found.map_err(|cause| problems.error(place, cause)).ok()
        };
        let parsed = if index::ends_with(path, PLAYLIST) {
            Playlist::from_tree(tree).and_then(|list| {
                let found = list
                    .sounds
                    .iter()
                    .enumerate()
                    .filter_map(|(at, id)| member(self, format!("sounds[{at}]"), id));
                let rule = if list.shuffle { ChoiceRule::Shuffle } else { ChoiceRule::InOrder };
                Parsed::new(Some(SoundSet::new(found.collect(), rule)), Problems::default())
            })
        } else {
            Pool::from_tree(tree).and_then(|pool| {
                let mut faults = Problems::default();
                let set = member(self, "like".to_owned(), &pool.like).and_then(|first| {
                    let nearest = self.nearest(&first, pool.size as usize - 1);
                    let others = nearest.map_err(|cause| faults.error("like", cause)).ok()?;
                    let paths = [first].into_iter().chain(others.into_iter().map(|(_, path)| path));
                    Some(SoundSet::new(paths.collect(), ChoiceRule::AvoidLast(pool.size / 2)))
                });
                Parsed::new(set, faults)
            })
        };
        problems.extend(parsed.problems);
        Parsed::new(parsed.value, problems)
    }

    /// The paths of the sounds in the set at `path`, if that has been asked for.
    pub(crate) fn known_members(&self, path: &str) -> &[String] {
        self.sets.get(path).and_then(|set| set.as_ref().ok()).map_or(&[], |set| &set.ids)
    }
}
