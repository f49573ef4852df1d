//! The parts of `foley.json` for emitters, queues and banks.

use std::collections::{BTreeMap, HashSet};

use foley_json::internal::{Form, Object};

use crate::{Seconds, limits};

/// Which emitters are live.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[form(name = "scene")]
#[non_exhaustive]
pub struct SceneSettings {
    /// The most managed emitters that are live at once.
    #[form(default = 64, limit = limits::VOICES)]
    pub budget: u32,
    /// What a live emitter's distance is multiplied by when places are given out.
    #[form(default = 0.8, above = 0, max = 1)]
    pub live_stickiness: f64,
    /// The fade of an emitter that becomes live.
    #[form(key = "fadeInSeconds", default = Seconds(0.15))]
    pub fade_in: Seconds,
    /// The fade of one that loses its place.
    #[form(key = "fadeOutSeconds", default = Seconds(0.15))]
    pub fade_out: Seconds,
    /// The most rays that occlusion casts in one update.
    #[form(default = 32, limit = 65_536)]
    pub rays_per_frame: u32,
    /// How long a sound takes to follow a change in its occlusion.
    #[form(key = "occlusionSeconds", default = Seconds(0.2))]
    pub occlusion_fade: Seconds,
    /// Whether a blocked ray obstructs its sound rather than occluding it, for a game whose walls are rooms.
    pub rays_obstruct: bool,
}

/// The sizes of the command queues, and the pump's thresholds.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[form(name = "queue", check = Self::check)]
#[non_exhaustive]
pub struct QueueSettings {
    /// What is allocated at the start.
    #[form(flat)]
    pub sizes: QueueSizes,
    /// What can change while running.
    #[form(flat)]
    pub thresholds: Thresholds,
}

impl QueueSettings {
    fn check(&self, object: &Object<'_>) {
        let capacity = self.sizes.capacity;
        if self.thresholds.max_pending_spam > capacity {
            object.warn("maxPendingSpam", format!("a queue holds only its capacity, {capacity}"));
        }
    }
}

/// What the queues allocate at the start.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct QueueSizes {
    /// The commands that each of the three queues holds. It is fixed at the start.
    #[form(default = 8192, limit = limits::QUEUED)]
    pub capacity: u32,
    /// Objects that are registered at once. It is fixed at the start.
    #[form(default = 16_384, limit = limits::OBJECTS)]
    pub max_objects: u32,
}

/// How much the pump takes in an update. No count may be zero, so that every queue drains.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[form(overlay)]
#[non_exhaustive]
pub struct Thresholds {
    /// The most commands that one update takes from all queues together.
    #[form(default = 512, limit = limits::QUEUED)]
    pub max_commands_per_tick: u32,
    /// How many critical ones it takes before any other.
    #[form(default = 128, limit = limits::QUEUED)]
    pub critical_min_per_tick: u32,
    /// The most normal ones that it takes.
    #[form(default = 256, limit = limits::QUEUED)]
    pub normal_max_per_tick: u32,
    /// The most spam that it takes.
    #[form(default = 128, limit = limits::QUEUED)]
    pub spam_max_per_tick: u32,
    /// The most spam that it drops, oldest first, when more waits than it can take.
    #[form(default = 1024, limit = limits::QUEUED)]
    pub spam_drop_per_tick: u32,
    /// Spam is refused while this much of it waits.
    #[form(default = 1024, limit = limits::QUEUED)]
    pub max_pending_spam: u32,
    /// The width, in the game's units, of the cells within which impacts merge.
    #[form(key = "impactCellSize", default = 2.0, above = 0)]
    pub impact_cell: f64,
    /// Updates between two lines of counters in the trace; 0 for none.
    #[form(default = 600)]
    pub log_every_ticks: u32,
}

/// How `foley bank` packs a project.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(name = "banks", check = Self::check)]
#[non_exhaustive]
pub struct BankSettings {
    /// The folder that banks are written to, within the project.
    #[form(default = "banks".to_owned())]
    pub path: String,
    /// The name of the bank that holds `foley.json`. It is loaded first.
    #[form(default = "Init".to_owned())]
    pub init: String,
    /// The name of the bank that holds whatever no other does.
    #[form(default = "Main".to_owned())]
    pub default: String,
    /// More banks, each with the files and folders of the project that it holds.
    pub content: BTreeMap<String, Vec<String>>,
    /// Whether a sound that several banks use is packed once, in the init bank, rather than in each.
    pub share: bool,
}

impl BankSettings {
    fn check(&self, object: &Object<'_>) {
        let path = &self.path;
        if path.starts_with(['/', '\\'])
            || path.contains(':')
            || path.split(['/', '\\']).any(|part| part == "..")
        {
            object.error(
                "path",
                "must lie within the project; `foley bank --output` writes elsewhere",
            );
        }
        let own = [("init".to_owned(), &self.init), ("default".to_owned(), &self.default)];
        let content = self.content.keys().filter(|name| **name != self.default);
        let mut taken = HashSet::new();
        for (place, name) in
            own.into_iter().chain(content.map(|name| (format!("content.{name}"), name)))
        {
            // An accent may be stored apart from its letter.
            let is_plain = |letter: char| {
                letter.is_alphanumeric()
                    || "-_ .".contains(letter)
                    || ('\u{300}'..='\u{36f}').contains(&letter)
            };
            if name.is_empty()
                || name.len() > 200
                || name.starts_with('.')
                || !name.chars().all(is_plain)
            {
                object.error(&place, "a bank's name is a file's: letters, digits, spaces, - and _");
            } else if !taken.insert(name.to_lowercase()) {
                object.error(&place, format!("two banks are called {name:?}"));
            }
        }
    }
}
