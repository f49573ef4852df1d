#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod internal;

mod command;
mod counters;
mod json;
mod pump;
mod shared;
mod state;
mod submitter;

pub use command::{Category, Cue, ObjectId, PlayingId, Priority};
pub use counters::{ByPriority, Counters};
pub use json::JsonError;
pub use pump::Pump;
pub use submitter::Submitter;
