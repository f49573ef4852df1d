#![doc = include_str!("../README.md")]

mod agenda;
mod board;
mod envelope;
mod instance;
mod playhead;
mod pool;
mod report;
mod start;
mod tree;
mod voice;

pub use board::{Board, InstanceStatus};
pub use pool::{Census, Voices};
pub use report::{Ending, Remains, Report};
pub use start::{Change, Grid, Start};

const _: () = assert!(foley_core::QUANTUM == foley_dsp::BLOCK);
