//! Recordings: scripts whose steps are what reached the audio thread, at the frames at which it did.
//!
//! A game's own calls would not do. Whether a post passes its cooldown or an emitter gets a place depends
//! on when the game thread learned of earlier ends, and no replay can repeat that.

mod file;
mod fingerprint;
mod recorder;
mod replay;
mod step;

pub(crate) use file::{Header, Recording};
pub(crate) use recorder::{Receipt, Recorder};
pub(crate) use replay::Replay;
pub(crate) use step::{BusStep, Step};
