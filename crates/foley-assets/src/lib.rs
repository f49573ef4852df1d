#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod scan;

mod bank;
mod decode;
mod definitions;
mod edits;
mod folder;
mod hints;
mod loading;
mod memory;
mod needs;
mod project;
mod similar;
mod sounds;
mod stream;
mod watch;

pub use bank::{Bank, BankPlan, plan_banks};
pub use decode::{DecodeError, SoundFile, SoundInfo};
pub use definitions::Definitions;
pub use folder::read_json;
pub use loading::{Loading, Progress};
pub use project::Project;
pub use similar::Neighbour;
pub use sounds::{FindError, SoundStore};
pub use stream::{StreamFaults, Streamer, Waiting};
#[doc(hidden)]
pub use {edits::Edits, watch::Watcher};
