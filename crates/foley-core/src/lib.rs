#![doc = include_str!("../README.md")]

pub mod definition;
pub mod graph;
#[doc(hidden)]
pub mod internal;
pub mod limits;

/// Reading and writing definitions as JSON.
pub mod json {
    pub use foley_json::{Document, Json, Parsed};
}

mod animation;
mod block;
mod ids;
mod lifeline;
mod listener;
mod path;
mod random;
mod refusal;
mod request;
mod say;
mod signal;
mod sound;
mod space;
mod speakers;
mod state;
mod traits;
mod units;

pub use animation::{AnimationEvent, AnimationReceiver, Hierarchy};
pub use block::{Block, QUANTUM};
pub use foley_json::{Problem, Problems, Severity};
pub use ids::{AnchorId, BusId, InstanceId, Name, NameHash, ParameterId, PlayableId};
pub use lifeline::{Lifeline, Tether};
pub use listener::{Listener, Listeners};
pub use path::SoundPath;
pub use random::{Rng, Seed};
pub use refusal::Refusal;
pub use request::{Fallback, Launch, Request, Ticket};
pub use say::{ActorId, Say, SpeechId};
pub use signal::Signal;
pub use sound::{
    FileMarker, FileTempo, Samples, Sound, SoundError, Stream, StreamReader, StreamSource,
};
pub use space::{Attenuation, Position, Rolloff};
pub use speakers::{Listening, Speakers};
pub use state::{Dimension, State, Tag, TagError, Tags};
pub use traits::{
    Backend, Buses, ChannelOrder, Chooser, Clock, Effect, EffectKind, EffectSetting, Generator,
    Occluder, Outline, OutputFormat, ParameterState, Post, Render, Residency, SoundLibrary,
    SoundSet, Sounds, Speak, Utterance,
};
pub use units::{Decibels, Frame, Gain, Hertz, Metres, Pitch, SampleRate, Seconds, Unit};
