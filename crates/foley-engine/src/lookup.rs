//! Asking an engine what its project holds. None of this changes what is heard.

use std::sync::Arc;

use foley_assets::{Bank, Neighbour, internal::SoundStoreExt};
use foley_core::{
    PlayableId, Problem, Problems, Sound, SoundLibrary, Tags,
    definition::{Event, Surface},
};

use crate::Engine;

impl Engine {
    /// Loads the event, pack or sound called `name` now, and gives an id that plays it with no look-up.
    /// Sounds that no definition uses are otherwise decoded when first played.
    pub fn load(&mut self, name: &str) -> Result<PlayableId, Problems> {
        let catalog = &mut self.core.catalog;
        catalog
            .load(name)
            .and_then(|id| {
                catalog.load_now(id);
                catalog.usable(id)
            })
            .map_err(|(_, causes)| causes)
    }

    /// Compiles an event that is in no project, such as one from a saved scene.
    pub fn load_event(&mut self, event: &Event) -> Result<PlayableId, Problems> {
        self.core.catalog.inline(event)
    }

    /// The names of the project's tags.
    pub fn tags(&self) -> &Tags {
        &self.core.catalog.tags
    }

    /// The project's surface types, for [`Ground::new`](crate::footsteps::Ground::new).
    pub fn surfaces(&self) -> impl Iterator<Item = (&str, &Surface)> {
        self.core.catalog.project.surfaces.iter()
    }

    /// Opens the content bank called `name`, from the folder of banks that the project came from.
    pub fn open_bank(&self, name: &str) -> Result<Bank, Problems> {
        self.core.catalog.project.open_bank(name)
    }

    /// The tag of each language that the project has sounds or text in, its own first.
    pub fn languages(&self) -> Vec<String> {
        self.core.catalog.project.languages()
    }

    /// The language that sounds play in.
    pub fn language(&self) -> &str {
        self.core.catalog.project.language()
    }

    /// The language that captions are in.
    pub fn caption_language(&self) -> &str {
        self.core.catalog.project.caption_language()
    }

    /// The names of the content banks that are loaded.
    pub fn banks(&self) -> impl Iterator<Item = &str> {
        self.core.catalog.project.banks()
    }

    /// Up to `count` other sounds of the project, those most like `id` first. The first call listens to
    /// them all, unless the project's cache or its banks have that done.
    pub fn similar(&mut self, id: &str, count: usize) -> Result<Vec<Neighbour>, Problems> {
        Ok(self.core.catalog.project.sounds.similar(id, count)?)
    }

    /// A found pool: each play draws one of the `size` sounds most like `id`, that one included.
    pub fn found_pool(&mut self, id: &str, size: u32) -> Result<PlayableId, Problems> {
        let path = self.core.catalog.add_pool(id, size);
        self.load(&path)
    }

    /// The ids in the playlist or pool `id`, in order; or `id` alone, if it is a sound.
    pub fn members(&mut self, id: &str) -> Result<Vec<String>, Problems> {
        let sounds = &mut self.core.catalog.project.sounds;
        if let Some(set) = sounds.set(id) {
            return Ok(set?.ids);
        }
        let path = sounds.find(id).map_err(|error| Problem::from(error.to_string()))?;
        Ok(vec![path.to_owned()])
    }

    /// The sound `id`, for its exact length, rate and loop points. Loads it if need be.
    pub fn sound(&mut self, id: &str) -> Result<Arc<Sound>, Problems> {
        self.core.expect_idle_sounds();
        Ok(self.core.catalog.project.sounds.sound(id)?)
    }
}
