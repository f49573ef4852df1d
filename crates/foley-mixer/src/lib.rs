//! Buses, effects, sends, ducking, snapshots and meters.
//!
//! A mixer has two halves. [`MixerControl`] knows names and makes [`MixerCommand`]s; [`BusGraph`]
//! takes them on the audio thread, and never allocates, frees, locks or blocks.
//!
//! ```
//! use foley_core::{Buses, Gain, SampleRate, Seconds, definition::Settings};
//! use foley_mixer::{BusChange, MixerControl};
//!
//! let (rate, kernels) = (SampleRate::default(), foley_dsp::Kernels::detect());
//! let (control, mut graph) = MixerControl::new(&Settings::default(), &[], rate, kernels).into_result()?;
//! let music = control.bus(foley_core::NameHash::of("music")).unwrap();
//! graph.apply(control.change(music, BusChange::Volume(Gain(0.5), Seconds(0.0)))?);
//!
//! graph.input(music).unwrap().planes_mut()[0].fill(0.5);
//! graph.render(&[]);
//! // The limiter looks one quantum ahead.
//! assert_eq!(graph.render(&[]).planes()[0][0], 0.25);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod command;
mod control;
mod duck;
mod effects;
mod graph;
mod insert;
mod knob;
mod meter;
mod plan;
mod strip;

pub use command::{BusChange, MixerCommand, RetiredBus};
pub use control::MixerControl;
pub use graph::BusGraph;
pub use meter::Meter;
pub use plan::{bus_names, check};
