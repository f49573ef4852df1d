#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod internal;

mod effects;
mod envelope;
mod inputs;
mod instance;
mod live;
mod music;
mod playhead;
mod pool;
mod report;
mod scheduler;
mod seqlock;
mod start;
mod status;
mod tree;
mod voice;

pub use instance::Change;
pub use live::{Live, LiveWriter};
pub use pool::{Census, Voices};
pub use report::{Ending, MusicReport, Remains, Report};
pub use start::{Grid, Start};
pub use status::{Board, InstanceStatus};

const _: () = assert!(foley_core::QUANTUM == foley_dsp::BLOCK);
