//! Event descriptions.

use std::hash::{Hash, Hasher};

use super::{BusSend, Clip, Cone, Marker, Strength};
use crate::{
    Attenuation, Decibels, Metres, NameHash, Problem, Problems, Rolloff, Seconds,
    json::{Document, Object},
    json_names, json_object, limits, serde_document,
};

/// Which instance makes way when an event's `maxInstances` is used up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StealMode {
    /// The one that started first.
    #[default]
    Oldest,
    /// The one at the lowest gain.
    Quietest,
    /// The one farthest from the listener.
    Farthest,
    /// None: the newcomer is refused.
    None,
}

json_names!(StealMode {
    "oldest" => Oldest, "quietest" => Quietest, "farthest" => Farthest, "none" => None,
});

/// An event's beat.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tempo {
    /// Beats per minute, from 1 to 1,000.
    pub bpm: f64,
    /// Beats in a bar.
    pub beats_per_bar: u32,
    /// When the first bar starts.
    pub offset: Seconds,
}

impl Default for Tempo {
    fn default() -> Self {
        Self { bpm: 120.0, beats_per_bar: 4, offset: Seconds(0.0) }
    }
}

json_object!(Tempo {
    required "bpm" => bpm,
    optional "beatsPerBar" => beats_per_bar,
    optional "offset" => offset,
} check |tempo: &Tempo, object: &Object<'_>| {
    if !(1.0..=1000.0).contains(&tempo.bpm) {
        object.error("bpm", "must be from 1 to 1000");
    }
    if !(1..=64).contains(&tempo.beats_per_bar) {
        object.error("beatsPerBar", "must be from 1 to 64");
    }
});

/// How something sounds. Plain data: it compares and hashes by content.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Event {
    /// What plays.
    pub clip: Clip,
    /// The bus that it plays through; else the master.
    pub bus: Option<String>,
    /// Other buses that also get it.
    pub sends: Vec<BusSend>,
    /// Whether it is panned and attenuated by its position.
    pub is_3d: bool,
    /// Full level up to here.
    pub distance_min: Metres,
    /// Silent from here.
    pub distance_max: Metres,
    /// The fall in level between the two.
    pub rolloff: Rolloff,
    /// Makes it quieter away from the direction that it is given.
    pub cone: Option<Cone>,
    /// How much its pitch follows its speed towards the nearest listener.
    pub doppler: Strength,
    /// How much distance dulls it.
    pub air_absorption: Strength,
    /// How many of it, and of events equal to it, play at once.
    pub max_instances: Option<u32>,
    /// Which makes way for one more.
    pub steal_mode: StealMode,
    /// Under this gain a voice renders nothing.
    pub virtual_threshold: Decibels,
    /// When voices run short, higher numbers keep theirs.
    pub priority: i32,
    /// Its beat.
    pub tempo: Option<Tempo>,
    /// Moments since its start, reported to the game.
    pub markers: Vec<Marker>,
}

impl Default for Event {
    fn default() -> Self {
        let Attenuation { min, max, rolloff } = Attenuation::default();
        Self {
            clip: Clip::default(),
            bus: None,
            sends: Vec::new(),
            is_3d: false,
            distance_min: min,
            distance_max: max,
            rolloff,
            cone: None,
            doppler: Strength(0.0),
            air_absorption: Strength(0.0),
            max_instances: None,
            steal_mode: StealMode::Oldest,
            virtual_threshold: Decibels(-60.0),
            priority: 0,
            tempo: None,
            markers: Vec::new(),
        }
    }
}

json_object!(Event {
    optional "bus" => bus,
    optional "sends" => sends,
    optional "is3D" => is_3d,
    optional "distanceMin" => distance_min,
    optional "distanceMax" => distance_max,
    optional "rolloff" => rolloff,
    optional "cone" => cone,
    optional "doppler" => doppler,
    optional "airAbsorption" => air_absorption,
    optional "maxInstances" => max_instances,
    optional "stealMode" => steal_mode,
    optional "virtualThresholdDb" => virtual_threshold,
    optional "priority" => priority,
    optional "tempo" => tempo,
    optional "markers" => markers,
    required "clip" => clip,
} check Event::check);

impl Event {
    /// An event that plays `clip` with every default.
    pub fn new(clip: Clip) -> Self {
        Self { clip, ..Self::default() }
    }

    /// The same for equal events, in every build.
    #[doc(hidden)]
    pub fn content_hash(&self) -> NameHash {
        NameHash::of(&self.to_tree().to_string())
    }

    fn size_fault(&self) -> Option<String> {
        self.clip.walk().enumerate().find_map(|(index, (_, depth))| {
            if depth > limits::CLIP_DEPTH {
                Some(format!("clips nest deeper than the depth limit of {}", limits::CLIP_DEPTH))
            } else if index >= limits::CLIP_NODES {
                Some(format!("more clips than the node limit of {}", limits::CLIP_NODES))
            } else {
                None
            }
        })
    }

    fn check(&self, object: &Object<'_>) {
        object.limit("sends", self.sends.len(), limits::EVENT_SENDS);
        object.limit("markers", self.markers.len(), limits::MARKERS);
        if let Some(fault) = self.size_fault() {
            object.error("clip", fault);
        }
        if self.distance_max <= self.distance_min {
            object.error(
                "distanceMax",
                format!("must be above distanceMin, {}", self.distance_min.0),
            );
        }
        if !self.is_3d
            && (self.cone.is_some() || self.doppler.0 > 0.0 || self.air_absorption.0 > 0.0)
        {
            object.warn("", "cone, doppler and airAbsorption do nothing without \"is3D\": true");
        }
        if self.max_instances == Some(0) {
            object.error("maxInstances", "at least 1; leave it out for no limit");
        }
    }
}

impl Document for Event {
    const FORMAT: u32 = 1;

    fn validate(&self) -> Problems {
        // Writing recurses, so runaway nesting has to be caught first.
        match self.size_fault() {
            Some(fault) => Problem::error("clip", fault).into(),
            None => Self::from_tree(&self.to_tree()).problems,
        }
    }
}

serde_document!(Event);

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.to_tree() == other.to_tree()
    }
}

impl Eq for Event {}

impl Hash for Event {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_tree().hash(state);
    }
}
