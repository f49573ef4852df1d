//! The only places where Foley's domain crates meet.

mod audio_thread;
mod effect;
mod game_thread;
mod speak;

pub use audio_thread::{
    Buses, ChannelOrder, Chooser, Generator, OutputFormat, ParameterState, Render, Sounds,
};
pub use effect::{Effect, EffectKind, EffectSetting};
pub use game_thread::{Backend, Clock, Occluder, Outline, Post, Residency, SoundLibrary, SoundSet};
pub use speak::{Speak, Utterance};
