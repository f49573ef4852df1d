#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod internal;

mod any_definitions;
mod bank;
mod definitions;
mod dependencies;
mod folder;
mod heads;
mod hints;
mod languages;
mod lines;
mod loading;
mod memory;
mod project;
mod similar;
mod sounds;
mod stream;

pub use bank::{Bank, BankPlan, plan_banks};
pub use definitions::Definitions;
pub use foley_codec::{DecodeError, SoundFile, SoundInfo};
pub use loading::{Loading, Progress};
pub use project::Project;
pub use similar::Neighbour;
pub use sounds::{SoundBytes, SoundStore};
pub use stream::{StreamFaults, Streamer, Waiting};
