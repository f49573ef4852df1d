#![doc = include_str!("../README.md")]

/// What only Foley's own crates use. None of it is promised.
#[doc(hidden)]
pub mod internal {
    pub use crate::panner::SpatialPanner;
}

mod ambisonics;
mod ears;
mod gains;
mod head;
mod panner;
mod speakers;

pub use head::Head;
