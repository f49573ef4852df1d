//! Event descriptions.

use std::hash::{Hash, Hasher};

use foley_json::{
    Document, Problem, Problems,
    internal::{Form, Object},
};

use super::{
    Action, ActionKind, Amount, BusEffect, BusSend, Clip, Cone, Fraction, Marker, Strength,
};
use crate::{Attenuation, Decibels, Gain, Metres, Rolloff, Seconds, limits};

/// Which instance makes way when an event's `maxInstances` is used up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Form)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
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

/// A limit that several events share.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(name = "group")]
#[non_exhaustive]
pub struct LimitGroup {
    /// What events join it by.
    #[form(required)]
    pub name: String,
    /// How many instances of its events play at once.
    #[form(required, default = 1, min = 1)]
    pub max_instances: u32,
    /// Which makes way for one more. With `none`, the newcomer is refused.
    pub steal_mode: StealMode,
}

/// An event's beat.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Tempo {
    /// Beats a minute.
    #[form(required, default = 120.0, min = 1, max = 1000)]
    pub bpm: f64,
    /// Beats in a bar.
    #[form(default = 4, min = 1, max = 64)]
    pub beats_per_bar: u32,
    /// When the first bar starts.
    pub offset: Seconds,
}

/// How something sounds. Plain data: it compares and hashes by content.
#[derive(Clone, Debug, Form)]
#[form(format = 1, check = Self::check, validate = Self::validate_size_first)]
#[non_exhaustive]
pub struct Event {
    /// The bus that it plays through; else the master. An unknown bus is a warning, and plays through
    /// the master until one of that name is added.
    pub bus: Option<String>,
    /// Other buses that also get it.
    #[form(most = limits::EVENT_SENDS)]
    pub sends: Vec<BusSend>,
    /// Effects that each instance has for itself, in order, before its volume and its place. They ring on past its clips.
    #[form(most = limits::BUS_EFFECTS)]
    pub effects: Vec<BusEffect>,
    /// Whether a position pans and attenuates it.
    #[form(key = "is3D")]
    pub is_3d: bool,
    /// It has its full level up to here.
    #[form(default = Attenuation::default().min)]
    pub distance_min: Metres,
    /// It is silent from here.
    #[form(default = Attenuation::default().max)]
    pub distance_max: Metres,
    /// How its level falls between the two. Pairs are `[distance, gain]`, both from 0 to 1, and never rise.
    pub rolloff: Rolloff,
    /// Opens it out around its direction, from a point at 0 to all around at 1, where stereo keeps its channels apart.
    pub spread: Amount<Fraction>,
    /// How much of it the subwoofer gets besides, if the speakers have one.
    #[form(default = Gain(0.0))]
    pub subwoofer: Gain,
    /// Makes it quieter away from the direction that it is given.
    pub cone: Option<Cone>,
    /// How much its pitch follows its speed towards the nearest listener. 1 or `true` is as in nature.
    pub doppler: Strength,
    /// How much distance dulls it. 1 or `true` is as in nature.
    pub air_absorption: Strength,
    /// How many play at once, counted over all events with equal content; else any number.
    #[form(min = 1, message = "at least 1; leave it out for no limit")]
    pub max_instances: Option<u32>,
    /// How many one rig, emitter, rule or object plays at once; else any number.
    #[form(min = 1, message = "at least 1; leave it out for no limit")]
    pub max_per_owner: Option<u32>,
    /// Which instance makes way for one more, under either limit. With `none`, the newcomer is refused.
    pub steal_mode: StealMode,
    /// A group in `foley.json` whose limit it shares with other events.
    pub group: Option<String>,
    /// How long after one start another is refused, whoever plays it.
    pub cooldown: Seconds,
    /// What a play does if its sounds have yet to be loaded.
    pub while_loading: super::WhileLoading,
    /// A voice whose gain is lower renders nothing.
    #[form(key = "virtualThresholdDb", default = Decibels(-60.0))]
    pub virtual_threshold: Decibels,
    /// When voices run short, the lowest priority and then the lowest gain goes virtual.
    pub priority: i32,
    /// Its beat.
    pub tempo: Option<Tempo>,
    /// Moments that are reported to the game, timed from the instance's start.
    #[form(most = limits::MARKERS)]
    pub markers: Vec<Marker>,
    /// What it does as it starts.
    #[form(most = limits::EVENT_ACTIONS)]
    pub on_start: Vec<Action>,
    /// What it does when its clips are over, however they came to end.
    #[form(most = limits::EVENT_ACTIONS)]
    pub on_end: Vec<Action>,
    /// Text for players who cannot hear it, given whenever it becomes audible. A line with its name translates that.
    pub caption: Option<String>,
    /// What plays.
    #[form(required)]
    pub clip: Clip,
}

impl Event {
    /// An event that plays `clip` with every default.
    pub fn new(clip: Clip) -> Self {
        Self { clip, ..Self::default() }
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

    /// Validating writes the event, and writing recurses, so runaway nesting has to be caught first.
    fn validate_size_first(&self) -> Problems {
        match self.size_fault() {
            Some(fault) => Problem::error("clip", fault).into(),
            None => Self::from_tree(&self.to_tree()).problems,
        }
    }

    fn check(&self, object: &Object<'_>) {
        if let Some(fault) = self.size_fault() {
            object.error("clip", fault);
        }
        if let Some(index) = self.markers.iter().position(|marker| marker.at_frame.is_some()) {
            object.error(
                &format!("markers[{index}].at"),
                "an event's marker is in seconds, not frames",
            );
        }
        if let Some(index) = self
            .on_end
            .iter()
            .position(|it| matches!(it.kind, ActionKind::Snapshot(_)))
            .filter(|_| object.is_valid())
        {
            object.error(
                &format!("onEnd[{index}]"),
                "a snapshot is held from the start; move this to onStart",
            );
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
        let is_placed = self.is_3d || self.clip.walk().any(|(clip, _)| clip.scatter.is_some());
        if !is_placed && self.spread != Amount::default() {
            object.warn("spread", "this does nothing without \"is3D\": true");
        }
    }
}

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
