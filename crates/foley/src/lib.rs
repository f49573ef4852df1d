#![doc = include_str!("../README.md")]

pub mod testing;

mod builder;
mod catalog;
mod check;
mod engine;
mod error;
mod explain;
mod link;
mod notice;
mod play;
mod recording;
mod renderer;
mod script;
mod trace;

pub use builder::EngineBuilder;
pub use check::check;
pub use engine::{Emit, EmitterMut, Engine, RigId, RigMut, Stats, TriggerMut};
pub use error::Error;
pub use explain::{Judgement, explain};
pub use notice::{Fault, Notice};
pub use play::Play;
pub use renderer::Renderer;
pub use script::{Script, ScriptPlayer};
pub use trace::TraceLine;

pub use foley_assets::{
    Bank, BankPlan, DecodeError, Definitions, Loading, Neighbour, Progress, Project, SoundFile,
    SoundInfo, SoundStore, plan_banks,
};
#[doc(hidden)]
pub use foley_assets::{FindError, Watcher, read_json, scan};
pub use foley_core::{
    AnchorId, Attenuation, Backend, Block, ChannelOrder, Clock, Decibels, Dimension, Effect,
    EffectKind, EffectSetting, Fallback, Frame, Gain, Hertz, InstanceId, Launch, Listener, Metres,
    Name, NameHash, Occluder, Outline, OutputFormat, ParameterId, Pitch, PlayableId, Position,
    Post, Problem, Problems, QUANTUM, Refusal, Render, Request, Rolloff, SampleRate, Samples,
    Seconds, Seed, Severity, Sound, SoundError, Speakers, State, Stream, StreamReader,
    StreamSource, Tag, TagError, Tags, Ticket, Unit, definition,
    json::{Document, Json, Parsed},
    limits,
};
pub use foley_core::{AnimationEvent, AnimationReceiver, Hierarchy, Lifeline, Tether};
#[doc(hidden)]
pub use foley_core::{json_object, serde_document};
pub use foley_dsp::SimdLevel;
pub use foley_mixer::{BusChange, Meter};
pub use foley_queue::{
    ByPriority, Category, Counters, Cue, JsonError, ObjectId, PlayingId, Priority, Submitter,
};
pub use foley_resolve::Verdict;
pub use foley_scene::{EmitterId, EmitterState, TriggerId, legacy};
pub use foley_voice::{Ending, Grid, InstanceStatus};
pub use {foley_ai as ai, foley_footsteps as footsteps, foley_player as player, foley_ui as ui};

/// Sound devices: listing them, and playing a [`Render`] that is not an engine's.
pub mod device {
    pub use foley_device::{Device, DeviceChange, Output, Wanted, list};
}
