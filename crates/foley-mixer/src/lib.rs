#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod internal;

mod chain;
mod command;
mod control;
mod drive;
mod duck;
mod effects;
mod graph;
mod insert;
mod knob;
mod listening;
mod meter;
mod place;
mod plan;
mod strip;

pub use command::{BusChange, MixerCommand, RetiredBus};
pub use control::MixerControl;
pub use graph::BusGraph;
pub use meter::Meter;
pub use plan::{bus_names, check};
