//! The game's own calls, as a recording keeps them. A remix gives them to an engine again, so that edits to the project
//! change all that follows from them.
//!
//! An instance goes by its number in traces, and a speech by its id. Rigs, emitters, anchors and triggers are numbered in
//! the order in which they were made.

use foley_core::definition::{Emitter, Portal, Room, Trigger};
use foley_dialogue::Said;
use serde::{Deserialize, Serialize};

use super::{
    Made, Step,
    step::{Changed, is_default},
};
use crate::MusicPlace;

pub(super) type Point = [f64; 3];

/// One call. The first number of one that makes something is that thing's; it has none if it was refused.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Call {
    Update,
    /// With where each ray ended, and how blocked it was.
    UpdateWith(Vec<(Point, f32)>),
    /// The two halves of an update, which a script makes apart.
    UpdateWorld,
    UpdateRest,
    /// One whose own step says all of it, such as a parameter or a listener.
    Plain(Step),
    Play(Option<u64>, Box<PlayCall>),
    Change(u64, Changed),
    RemoveBus(String),
    AddAnchor(u64, Point),
    MoveAnchor(u64, Point),
    RemoveAnchor(u64),
    Room(String, Option<Room>),
    Portal(String, Option<Portal>),
    Open(String, f32),
    AddRig {
        number: u64,
        name: Option<String>,
        profile: Option<String>,
    },
    Rig(u64, RigCall),
    AddEmitter {
        number: u64,
        plays: Played,
        position: Point,
        direction: Option<Point>,
        options: Emitter,
    },
    Emitter(u64, EmitterCall),
    AddTrigger(u64, Trigger, Point),
    Send(u64, String),
    MoveTrigger(u64, Point),
    RemoveTrigger(u64),
    Say(Option<u64>, SayCall),
    Speech(u64, SpeechCall),
    StopSpeech(Option<u64>),
    RestoreSaid(Said),
}

/// What a call plays: a name, or something that the game had loaded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Played {
    Name(String),
    Made(Made),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PlayCall {
    pub(super) plays: Played,
    pub(super) volume: f32,
    pub(super) pitch: f32,
    #[serde(default, flatten)]
    pub(super) more: PlayOptions,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct PlayOptions {
    #[serde(skip_serializing_if = "is_default")]
    pub position: Option<Point>,
    #[serde(skip_serializing_if = "is_default")]
    pub parent: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub direction: Option<Point>,
    #[serde(skip_serializing_if = "is_default")]
    pub occlusion: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub width: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub fade_in: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub offset: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub frame: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub since: Option<u64>,
    /// The instance to wait for, and whether for its bar rather than its beat.
    #[serde(skip_serializing_if = "is_default")]
    pub sync: Option<(u64, bool)>,
    #[serde(skip_serializing_if = "is_default")]
    pub bus: Option<String>,
    /// These three are in hexadecimal, as not every reader of JSON keeps 64 bits.
    #[serde(skip_serializing_if = "is_default")]
    pub live: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub firer: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub seed: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub restore: Option<MusicPlace>,
    #[serde(skip_serializing_if = "is_default")]
    pub parameters: Vec<(String, f32)>,
    /// For a post from a queue: the global values of its time that had changed by its start.
    #[serde(skip_serializing_if = "is_default")]
    pub posted_with: Option<Vec<(String, f32)>>,
    #[serde(skip_serializing_if = "is_default")]
    pub queued: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub looping: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub ignore_pause: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct RequestCall {
    pub(super) event: String,
    pub(super) volume: f32,
    pub(super) pitch: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) state: Option<Vec<String>>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) surface: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) position: Option<Point>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) parent: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) exact: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) interface: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum RigCall {
    Post(Option<u64>, RequestCall),
    StartLoop(Option<u64>, RequestCall),
    StopLoop(String),
    FinishLoop(String),
    Play(Option<u64>, Box<PlayCall>),
    State(Vec<String>),
    Position(Point),
    Socket(Option<u64>),
    Profile(String),
    Enabled(bool),
    Parameter(String, f32),
    Speaker(Option<String>),
    Remove,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum EmitterCall {
    Play,
    Stop(Option<f64>),
    Finish,
    Position(Point),
    Direction(Point),
    /// Only its shape counts.
    Shape(Emitter),
    Volume(f32, f64),
    Parameter(String, f32),
    Remove,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct SayCall {
    pub(super) name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) rig: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) channel: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) from: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) max_wait: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) position: Option<Point>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) priority: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SpeechCall {
    Skip,
    Pause,
    Resume,
    Stop,
}
