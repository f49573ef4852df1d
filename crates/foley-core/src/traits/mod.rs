//! The only places where Foley's domain crates meet.

mod audio_thread;
mod effect;
mod game_thread;

pub use audio_thread::{
    Buses, ChannelOrder, Chooser, OutputFormat, ParameterState, Render, Sounds,
};
pub use effect::{Effect, EffectKind, EffectSetting};
pub use game_thread::{Backend, Clock, Occluder, Outline, Post, Residency, SoundLibrary, SoundSet};
