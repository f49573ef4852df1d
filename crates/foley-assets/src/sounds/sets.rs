//! Playlists and found pools, which a store keeps among its sounds.

use foley_core::{
    Problems, SoundSet,
    definition::{Playlist, Pool},
    graph::ChoiceRule,
    json::{Document, Json, Parsed},
};

use super::{
    SoundStore, index,
    index::{PLAYLIST, POOL},
    source::Origin,
};
use crate::internal::SoundStoreExt;

/// A playlist or a pool.
#[derive(Clone)]
pub(crate) enum SetDefinition {
    Playlist(Playlist),
    Pool(Pool),
}

impl SetDefinition {
    /// Reads the file at `path`, whose name says which of the two it is.
    pub fn read(path: &str, tree: &Json) -> Parsed<Self> {
        let only = |set| Parsed::new(Some(set), Problems::default());
        if index::ends_with(path, PLAYLIST) {
            Playlist::from_tree(tree).and_then(|list| only(Self::Playlist(list)))
        } else {
            Pool::from_tree(tree).and_then(|pool| only(Self::Pool(pool)))
        }
    }
}

impl SoundStore {
    /// Adds a playlist, which `id` then names wherever a sound can be.
    pub fn add_playlist(&mut self, id: &str, playlist: &Playlist) {
        let set = Parsed::new(Some(SetDefinition::Playlist(playlist.clone())), playlist.validate());
        self.insert(&format!("{id}{PLAYLIST}"), Origin::Set(set.into()));
    }

    /// Adds a found pool, likewise.
    pub fn add_pool(&mut self, id: &str, pool: &Pool) {
        let set = Parsed::new(Some(SetDefinition::Pool(pool.clone())), pool.validate());
        self.insert(&format!("{id}{POOL}"), Origin::Set(set.into()));
    }

    /// The sounds of the playlist or pool `id`; `None` if it names anything else.
    pub(crate) fn load_set(&mut self, id: &str) -> Option<Result<SoundSet, String>> {
        let path = self.find(id).ok().filter(|path| index::is_set(path))?.to_owned();
        if let Some(known) = self.sets.get(&path) {
            return Some(known.clone());
        }
        let entry = self.entries.get_mut(&path)?;
        entry.is_used = true;
        let definition = match &entry.origin {
            Origin::Set(definition) => (**definition).clone(),
            _ => entry.origin.tree().and_then(|tree| SetDefinition::read(&path, &tree)),
        };
        let Parsed { value, problems, .. } = definition.and_then(|set| self.find_members(&set));
        let problems = problems.in_file(&super::file_of(&path));
        let set = value.ok_or_else(|| problems.to_string());
        self.warnings.extend(problems.into_iter().filter(|_| set.is_ok()));
        self.sets.insert(path, set.clone());
        Some(set)
    }

    fn find_members(&mut self, set: &SetDefinition) -> Parsed<SoundSet> {
        let mut problems = Problems::default();
        let found = match set {
            SetDefinition::Playlist(list) => {
                let paths = list.sounds.iter().enumerate().filter_map(|(at, id)| {
                    self.member(id)
                        .map_err(|cause| problems.error(format!("sounds[{at}]"), cause))
                        .ok()
                });
                let rule = if list.shuffle { ChoiceRule::Shuffle } else { ChoiceRule::InOrder };
                Some(SoundSet::new(paths.collect(), rule))
            }
            SetDefinition::Pool(pool) => {
                self.find_pool(pool).map_err(|cause| problems.error("like", cause)).ok()
            }
        };
        Parsed::new(found, problems)
    }

    fn find_pool(&mut self, pool: &Pool) -> Result<SoundSet, String> {
        let first = self.member(&pool.like)?;
        let others = self.nearest(&first, pool.size as usize - 1)?;
        let paths = [first].into_iter().chain(others.into_iter().map(|(_, path)| path));
        Ok(SoundSet::new(paths.collect(), ChoiceRule::AvoidLast(pool.size / 2)))
    }

    /// The path of the sound `id`, if a set can hold it.
    fn member(&self, id: &str) -> Result<String, String> {
        let path = self.find(id).map_err(|error| self.explain(id, error))?;
        if index::is_set(path) {
            return Err(format!("{id:?} is a playlist or a pool, where a sound is needed"));
        }
        Ok(path.to_owned())
    }

    /// The paths of the sounds in the set at `path`, if that has been asked for.
    pub(crate) fn known_members(&self, path: &str) -> &[String] {
        self.sets.get(path).and_then(|set| set.as_ref().ok()).map_or(&[], |set| &set.ids)
    }
}
