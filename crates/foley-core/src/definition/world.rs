//! The parts of `foley.json` for emitters, queues and banks.

use std::collections::{BTreeMap, HashSet};

use crate::{Seconds, json::Object, json_object, limits};

pub(super) fn check_counts<const N: usize>(object: &Object<'_>, counts: [(&str, u32, u32); N]) {
    for (key, value, limit) in counts {
        if !(1..=limit).contains(&value) {
            object.error(key, format!("must be from 1 to the limit of {limit}"));
        }
    }
}

/// Which emitters are live.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneSettings {
    /// The most managed emitters that are live at once.
    pub budget: u32,
    /// What a live emitter's distance is multiplied by when places are given out.
    pub live_stickiness: f64,
    /// The fade of an emitter that becomes live.
    pub fade_in: Seconds,
    /// The fade of one that loses its place.
    pub fade_out: Seconds,
    /// The most rays that occlusion casts in a frame.
    pub rays_per_frame: u32,
    /// How long a sound takes to follow a change in its occlusion.
    pub occlusion_fade: Seconds,
}

impl Default for SceneSettings {
    fn default() -> Self {
        Self {
            budget: 64,
            live_stickiness: 0.8,
            fade_in: Seconds(0.15),
            fade_out: Seconds(0.15),
            rays_per_frame: 32,
            occlusion_fade: Seconds(0.2),
        }
    }
}

json_object!(SceneSettings {
    optional "budget" => budget,
    optional "liveStickiness" => live_stickiness,
    optional "fadeInSeconds" => fade_in,
    optional "fadeOutSeconds" => fade_out,
    optional "raysPerFrame" => rays_per_frame,
    optional "occlusionSeconds" => occlusion_fade,
} check |scene: &SceneSettings, object: &Object<'_>| {
    check_counts(object, [("budget", scene.budget, limits::VOICES), ("raysPerFrame", scene.rays_per_frame, 65_536)]);
    if !(scene.live_stickiness > 0.0 && scene.live_stickiness <= 1.0) {
        object.error("liveStickiness", "must be above 0 and at most 1");
    }
});

/// The sizes of the command queues, and the pump's thresholds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct QueueSettings {
    /// What is allocated at the start.
    pub sizes: QueueSizes,
    /// What can change while running.
    pub thresholds: Thresholds,
}

json_object!(QueueSettings {
    flat "" => sizes,
    flat "" => thresholds,
} check |queue: &QueueSettings, object: &Object<'_>| if queue.thresholds.max_pending_spam > queue.sizes.capacity {
    object.warn("maxPendingSpam", format!("a queue holds only its capacity, {}", queue.sizes.capacity));
});

/// What the queues allocate at the start.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct QueueSizes {
    /// The commands that each of the three queues holds.
    pub capacity: u32,
    /// Objects that are registered at once.
    pub max_objects: u32,
}

impl Default for QueueSizes {
    fn default() -> Self {
        Self { capacity: 8192, max_objects: 16_384 }
    }
}

json_object!(QueueSizes {
    optional "capacity" => capacity,
    optional "maxObjects" => max_objects,
} check |sizes: &QueueSizes, object: &Object<'_>| check_counts(object, [
    ("capacity", sizes.capacity, limits::QUEUED),
    ("maxObjects", sizes.max_objects, limits::OBJECTS),
]));

/// How much the pump takes in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thresholds {
    /// From all queues together.
    pub max_commands_per_tick: u32,
    /// What critical is owed before the others get any.
    pub critical_min_per_tick: u32,
    /// The most from normal.
    pub normal_max_per_tick: u32,
    /// The most from spam.
    pub spam_max_per_tick: u32,
    /// The most spam that is dropped, oldest first, when more waits than the tick can take.
    pub spam_drop_per_tick: u32,
    /// Spam is refused while this much of it waits.
    pub max_pending_spam: u32,
    /// The width, in the game's units, of the cells within which impacts merge.
    pub impact_cell: f64,
    /// Ticks between two logs of the counters; 0 for none.
    pub log_every_ticks: u32,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self {
            max_commands_per_tick: 512,
            critical_min_per_tick: 128,
            normal_max_per_tick: 256,
            spam_max_per_tick: 128,
            spam_drop_per_tick: 1024,
            max_pending_spam: 1024,
            impact_cell: 2.0,
            log_every_ticks: 600,
        }
    }
}

json_object!(Thresholds {
    optional "maxCommandsPerTick" => max_commands_per_tick,
    optional "criticalMinPerTick" => critical_min_per_tick,
    optional "normalMaxPerTick" => normal_max_per_tick,
    optional "spamMaxPerTick" => spam_max_per_tick,
    optional "spamDropPerTick" => spam_drop_per_tick,
    optional "maxPendingSpam" => max_pending_spam,
    optional "impactCellSize" => impact_cell,
    optional "logEveryTicks" => log_every_ticks,
} check Thresholds::check);

impl Thresholds {
    /// None may be zero, so that every queue drains.
    fn check(&self, object: &Object<'_>) {
        let counts = [
            ("maxCommandsPerTick", self.max_commands_per_tick),
            ("criticalMinPerTick", self.critical_min_per_tick),
            ("normalMaxPerTick", self.normal_max_per_tick),
            ("spamMaxPerTick", self.spam_max_per_tick),
            ("spamDropPerTick", self.spam_drop_per_tick),
            ("maxPendingSpam", self.max_pending_spam),
        ];
        check_counts(object, counts.map(|(key, count)| (key, count, limits::QUEUED)));
        if self.impact_cell <= 0.0 {
            object.error("impactCellSize", "must be above 0");
        }
    }
}

/// How `foley bank` packs a project.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BankSettings {
    /// The folder that banks are written to, within the project.
    pub path: String,
    /// The name of the bank that holds `foley.json`.
    pub init: String,
    /// The name of the bank that holds whatever no other does.
    pub default: String,
    /// More banks, each with the files and folders of the project that it holds.
    pub content: BTreeMap<String, Vec<String>>,
}

impl Default for BankSettings {
    fn default() -> Self {
        let [path, init, default] = ["banks", "Init", "Main"].map(str::to_owned);
        Self { path, init, default, content: BTreeMap::new() }
    }
}

json_object!(BankSettings {
    optional "path" => path,
    optional "init" => init,
    optional "default" => default,
    optional "content" => content,
} check BankSettings::check);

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
