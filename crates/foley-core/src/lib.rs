#![doc = include_str!("../README.md")]

pub mod definition;
pub mod graph;
pub mod json;
pub mod limits;

mod animation;
mod block;
mod ids;
mod lifeline;
mod listener;
mod problem;
mod random;
mod refusal;
mod request;
mod sound;
mod space;
mod speakers;
mod state;
mod traits;
mod units;

pub use animation::{AnimationEvent, AnimationReceiver, Hierarchy};
pub use block::{Block, QUANTUM, declick_quanta};
pub use ids::{AnchorId, BusId, InstanceId, Name, NameHash, ParameterId, PlayableId};
pub use lifeline::{Lifeline, Tether};
pub use listener::{Listener, Listeners};
pub use problem::{Problem, Problems, Severity, did_you_mean};
pub use random::{Rng, Seed};
pub use refusal::Refusal;
pub use request::{Fallback, Launch, Request, Ticket};
pub use sound::{Samples, Sound, SoundError, Stream, StreamReader, StreamSource, shorten};
pub use space::{Attenuation, Position, Rolloff};
pub use speakers::Speakers;
pub use state::{Dimension, State, Tag, TagError, Tags};
pub use traits::{
    Backend, Buses, ChannelOrder, Chooser, Clock, Effect, EffectKind, EffectSetting, Occluder,
    Outline, OutputFormat, ParameterState, Post, Render, Residency, SoundLibrary, SoundSet, Sounds,
};
pub use units::{Decibels, Frame, Gain, Hertz, Metres, Pitch, SampleRate, Seconds, Unit};
