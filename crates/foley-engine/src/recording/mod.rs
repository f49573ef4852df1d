//! Recordings: scripts whose steps are what reached the audio thread, at the frames at which it did.
//!
//! A game's own calls would not do. Whether a post passes its cooldown or an emitter gets a place depends
//! on when the game thread learned of earlier ends, and no replay can repeat that. They are kept too, for a remix, which
//! need not be exact.

pub mod fingerprint;

mod call;
mod header;
mod launch;
pub(crate) mod live;
mod log;
mod noting;
mod recorder;
mod remix;
mod space;
mod step;
mod writer;

pub use call::Call;
pub use header::{CLOSING, Header, OPENING, TIMELINE};
pub use launch::{Launched, Made};
pub(crate) use log::{Log, Receipt};
pub(crate) use noting::NotedRays;
pub(crate) use recorder::{Recorder, Relay};
pub use remix::Remix;
pub use step::{RecordedLine, ReplayIds, Step};
pub(crate) use writer::Destination;
