//! A recording's steps. Buses and parameters go by name, and instances by their number in traces.

use std::collections::BTreeMap;

use foley_core::{
    Gain, Pitch, Position, Seconds,
    definition::{Event, Fade, FadeCurve},
    json::Json,
};
use foley_mixer::BusChange;
use foley_voice::Change;
use serde::{Deserialize, Serialize};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Line {
    /// When the audio thread took it.
    pub at: f64,
    /// A command's number, and the frame that it was given for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub command: u64,
    #[serde(default, rename = "for", skip_serializing_if = "is_default")]
    pub frame: u64,
    #[serde(flatten)]
    pub step: Step,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Step {
    /// What a number plays, and a fingerprint of each of its sounds.
    Define(u32, Box<Made>, BTreeMap<String, String>),
    Launch(Box<Launched>),
    Change(u64, Changed),
    /// Its index; its position, right and forward.
    Listen(usize, Option<Box<[[f64; 3]; 3]>>),
    SetParameter(String, f32),
    ChangeBus(String, BusStep),
    StopBus(String, Option<Faded>),
    MakeBus(Json),
    DropBus(String),
    SetSnapshot(String, f32, Option<f64>),
    /// `foley.json` was reloaded.
    Refitted(bool),
    Edited(Vec<String>),
    /// A line of the trace that replaying would not give: a request, a refusal or a dropout.
    Note(Box<serde_json::Value>),
    /// The engine had mixed up to here; `false` if it then stopped.
    Running(bool),
}

/// How a playable is made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Made {
    Sound(String),
    Pack(String),
    Event(String),
    LoopedSound(String),
    Inline(Box<Event>),
    /// With the sound and the size of the pool that it plays, which the game made.
    Pooled(Box<Made>, String, u32),
    Looped(Box<Made>),
    Entry(Box<Made>, Json),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(crate) struct Launched {
    pub playable: u32,
    /// In hexadecimal, as not every reader of JSON keeps 64 bits.
    pub seed: String,
    pub volume: f32,
    pub pitch: f32,
    pub bus: String,
    /// Instances with the same number share what their containers remember.
    #[serde(skip_serializing_if = "is_default")]
    pub memory: Option<u64>,
    /// The instance to wait for, and whether for its bar rather than its beat.
    #[serde(skip_serializing_if = "is_default")]
    pub sync: Option<(u64, bool)>,
    #[serde(skip_serializing_if = "is_default")]
    pub position: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "is_default")]
    pub direction: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "is_default")]
    pub occlusion: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub since: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub fade_in: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub offset: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub ignore_pause: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub parameters: BTreeMap<String, f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub retrigger: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Faded {
    Exp(f64),
    Linear(f64),
    EqualPower(f64),
}

impl From<Fade> for Faded {
    fn from(fade: Fade) -> Self {
        match fade.curve {
            FadeCurve::Exp => Self::Exp(fade.time.0),
            FadeCurve::EqualPower => Self::EqualPower(fade.time.0),
            _ => Self::Linear(fade.time.0),
        }
    }
}

impl From<Faded> for Fade {
    fn from(faded: Faded) -> Self {
        match faded {
            Faded::Exp(time) => Self::new(Seconds(time), FadeCurve::Exp),
            Faded::Linear(time) => Self::new(Seconds(time), FadeCurve::Linear),
            Faded::EqualPower(time) => Self::new(Seconds(time), FadeCurve::EqualPower),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Changed {
    Stop(Option<Faded>),
    Pause(f64),
    Resume(f64),
    Seek(f64),
    Volume(f32, f64),
    Pitch(f32, f64),
    Position([f64; 3]),
    Direction([f64; 3]),
    Occlusion(f32, f64),
    Parameter(String, f32),
}

impl Changed {
    pub fn of(
        change: Change,
        parameter: impl FnOnce(foley_core::ParameterId) -> String,
    ) -> Option<Self> {
        Some(match change {
            Change::Stop(fade) => Self::Stop(fade.map(Into::into)),
            Change::Pause(time) => Self::Pause(time.0),
            Change::Resume(time) => Self::Resume(time.0),
            Change::Seek(time) => Self::Seek(time.0),
            Change::Volume(Gain(volume), time) => Self::Volume(volume, time.0),
            Change::Pitch(Pitch(pitch), time) => Self::Pitch(pitch, time.0),
            Change::Position(Position(position)) => Self::Position(position),
            Change::Direction(Position(direction)) => Self::Direction(direction),
            Change::Occlusion(amount, time) => Self::Occlusion(amount, time.0),
            Change::Parameter(id, value) => Self::Parameter(parameter(id), value),
            _ => return None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum BusStep {
    Volume(f32, f64),
    PlayerVolume(f32),
    Mute(bool),
    Solo(bool),
    Pause(bool),
    Send(String, f32, f64),
    Effect(Box<(String, String)>, f32, f64),
}

impl BusStep {
    pub fn of(change: BusChange<'_>) -> Option<Self> {
        Some(match change {
            BusChange::Volume(volume, time) => Self::Volume(volume.0, time.0),
            BusChange::PlayerVolume(volume) => Self::PlayerVolume(volume.0),
            BusChange::Mute(is_on) => Self::Mute(is_on),
            BusChange::Solo(is_on) => Self::Solo(is_on),
            BusChange::Pause(is_on) => Self::Pause(is_on),
            BusChange::Send(to, gain, time) => Self::Send(to.to_owned(), gain.0, time.0),
            BusChange::Effect(effect, key, value, time) => {
                Self::Effect(Box::new((effect.to_owned(), key.to_owned())), value, time.0)
            }
            _ => return None,
        })
    }

    pub fn change(&self) -> BusChange<'_> {
        match *self {
            Self::Volume(volume, time) => BusChange::Volume(Gain(volume), Seconds(time)),
            Self::PlayerVolume(volume) => BusChange::PlayerVolume(Gain(volume)),
            Self::Mute(is_on) => BusChange::Mute(is_on),
            Self::Solo(is_on) => BusChange::Solo(is_on),
            Self::Pause(is_on) => BusChange::Pause(is_on),
            Self::Send(ref to, gain, time) => BusChange::Send(to, Gain(gain), Seconds(time)),
            Self::Effect(ref names, value, time) => {
                BusChange::Effect(&names.0, &names.1, value, Seconds(time))
            }
        }
    }
}
