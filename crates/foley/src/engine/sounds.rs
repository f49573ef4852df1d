//! The project's sounds, playlists and pools.

use std::sync::Arc;

use foley_assets::Neighbour;
use foley_core::{PlayableId, Problem, Problems, Sound};

use crate::Engine;

impl Engine {
    /// Adds a sound while playing, or replaces one, for later plays to use.
    pub fn add_sound(&mut self, id: &str, sound: impl Into<Arc<Sound>>) {
        self.stage.catalog.project.sounds.add(id, sound);
        self.catch_up();
    }

    /// Up to `count` other sounds of the project, those most like `id` first. The first call listens to
    /// them all, unless the project's cache or its banks have that done.
    pub fn similar(&mut self, id: &str, count: usize) -> Result<Vec<Neighbour>, Problems> {
        Ok(self.stage.catalog.project.sounds.similar(id, count)?)
    }

    /// A found pool: each play draws one of the `size` sounds most like `id`, that one included.
    pub fn found_pool(&mut self, id: &str, size: u32) -> Result<PlayableId, Problems> {
        let path = self.stage.catalog.add_pool(id, size);
        self.load(&path)
    }

    /// The ids in the playlist or pool `id`, in order; or `id` alone, if it is a sound.
    pub fn members(&mut self, id: &str) -> Result<Vec<String>, Problems> {
        let sounds = &mut self.stage.catalog.project.sounds;
        let set = sounds.set(id).map(|set| set.map(|set| set.ids));
        let found = set.unwrap_or_else(|| {
            sounds.find(id).map(|path| vec![path.to_owned()]).map_err(|it| it.to_string())
        });
        Ok(found.map_err(Problem::from)?)
    }

    /// The sound `id`, for its exact length, rate and loop points. Loads it if need be.
    pub fn sound(&mut self, id: &str) -> Result<Arc<Sound>, Problems> {
        Ok(self.stage.catalog.project.sounds.sound(id)?)
    }
}
