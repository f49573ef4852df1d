#![doc = include_str!("../README.md")]

pub mod legacy;

mod geometry;
mod index;
mod rooms;
mod scene;
mod slab;
mod triggers;

pub use rooms::{Heard, Rooms};
pub use scene::{EmitterEvent, EmitterId, EmitterState, Scene, Setup};
pub use triggers::{BoundRule, TriggerId, Triggers};
