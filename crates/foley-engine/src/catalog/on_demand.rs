//! Playables whose sounds are not always loaded.
//!
//! Such a playable has two graphs of one shape. Its outline has sounds with no samples, and answers every question
//! about it. The other is compiled once the sounds have been loaded, and is dropped to unload them.

use std::sync::Arc;

use foley_assets::internal::{OnDemandExt, SoundJob, SoundStoreExt, Wants};
use foley_core::{PlayableId, definition::Source, graph::ClipGraph};

use super::{Catalog, Playable, Recipe};

/// How much of its sounds a graph is compiled with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// Not even their lengths, so that no file is opened. It is only for a sound that is played by its name.
    Guess,
    Outline,
    Samples,
}

#[derive(Clone)]
pub(super) struct Outline {
    pub graph: Arc<ClipGraph>,
    pub wants: Wants,
    pub is_guess: bool,
}

impl Playable {
    #[inline]
    pub(super) fn is_loaded(&self) -> bool {
        self.outline
            .as_ref()
            .zip(self.graph.as_ref().ok())
            .is_none_or(|(outline, graph)| !Arc::ptr_eq(&outline.graph, graph))
    }
}

impl Catalog {
    /// What a new playable is compiled with.
    pub(crate) fn depth(&self) -> Depth {
        if self.project.settings.memory.budget_mib.is_some() {
            Depth::Outline
        } else {
            Depth::Samples
        }
    }

    /// Notes that `id` is being used, and returns whether it is loaded.
    #[inline]
    pub(crate) fn touch(&mut self, id: PlayableId) -> bool {
        self.uses += 1;
        self.playables.get_mut(id.0 as usize).is_none_or(|playable| {
            playable.used_at = self.uses;
            playable.is_loaded()
        })
    }

    pub(crate) fn is_loaded(&self, name: &str) -> bool {
        let id = self.source_named(name).ok().and_then(|source| self.compiled_id(source));
        id.is_some_and(|id| self.playables[id.0 as usize].is_loaded())
    }

    pub(crate) fn jobs_for(&self, id: PlayableId) -> Vec<SoundJob> {
        let wants = self.playables[id.0 as usize].outline.iter().flat_map(|outline| &outline.wants);
        wants.filter_map(|(path, want)| self.project.sounds.job(path, *want)).collect()
    }

    /// Loads its sounds on this thread, as far as they have not been.
    pub fn load_now(&mut self, id: PlayableId) {
        if self.touch(id) {
            return;
        }
        let index = id.0 as usize;
        let (graph, causes, _) = self.follow(&self.playables[index].recipe.clone(), Depth::Samples);
        self.problems.extend(self.project.sounds.take_warnings());
        if graph.is_err() {
            self.problems.extend(causes.iter().cloned());
            (self.playables[index].causes, self.playables[index].outline) = (causes, None);
        }
        self.playables[index].graph = graph.map(Arc::new);
        self.loaded.insert(id);
    }

    /// Opens the file of a playable that was only guessed at, for a caller that needs its length.
    pub(super) fn firm_up(&mut self, id: PlayableId) {
        let playable = &self.playables[id.0 as usize];
        if playable.outline.as_ref().is_some_and(|outline| outline.is_guess)
            && !playable.is_loaded()
        {
            self.compile(id.0 as usize, self.depth());
        }
    }

    /// The graph with sounds for an instance that was started with `outline`; `None` if there is none that fits.
    pub(crate) fn loaded_version(
        &self,
        id: PlayableId,
        outline: &Arc<ClipGraph>,
    ) -> Option<&Arc<ClipGraph>> {
        let playable = self.playable(id).ok()?;
        let is_one_sound =
            matches!(playable.recipe, Recipe::Source(Source::Sound(_)) | Recipe::LoopedSound(_));
        let is_alike = is_one_sound
            || playable.outline.as_ref().is_some_and(|own| Arc::ptr_eq(&own.graph, outline));
        playable.graph.as_ref().ok().filter(|_| is_alike)
    }

    /// Those that can be unloaded, in the order in which they should be.
    pub(crate) fn least_recently_used(&self) -> Vec<PlayableId> {
        let mut ids = Vec::from_iter(self.loaded.iter().copied());
        ids.sort_unstable_by_key(|id| self.playables[id.0 as usize].used_at);
        ids
    }

    /// Its sounds are freed, but for those that something else holds.
    pub(crate) fn unload(&mut self, id: PlayableId) {
        self.loaded.remove(&id);
        let playable = &mut self.playables[id.0 as usize];
        if let Some(outline) = playable.outline.as_ref().filter(|_| playable.graph.is_ok()) {
            playable.graph = Ok(outline.graph.clone());
            outline.wants.iter().for_each(|(path, _)| self.project.sounds.unload_idle(path));
        }
    }
}
