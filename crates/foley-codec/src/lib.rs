#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod internal;

#[cfg(any(feature = "symphonia", feature = "opus"))]
mod chain;
mod decoder;
mod downmix;
mod error;
mod file;
mod formats;
mod info;
mod loop_tags;
mod reader;
#[cfg(any(feature = "symphonia", feature = "opus"))]
mod restarting;
mod tempo_tags;
mod whole;

pub use error::DecodeError;
pub use file::SoundFile;
pub use info::SoundInfo;
