#![doc = include_str!("../README.md")]

pub mod legacy;

mod index;
mod scene;
mod slab;
mod triggers;

pub use scene::{EmitterEvent, EmitterId, EmitterState, Scene, Setup};
pub use triggers::{BoundRule, TriggerId, Triggers};
