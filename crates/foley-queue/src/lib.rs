//! Commands from any thread. A [`Submitter`] never blocks or allocates, and the [`Pump`] takes a bounded
//! share each tick, so a storm of impacts cannot crowd out what matters.
//!
//! ```
//! use foley_core::{Backend, InstanceId, Launch, ParameterId, PlayableId, Position, Refusal, Seconds};
//! use foley_queue::{Category, Cue, Priority, Pump};
//!
//! /// Any middleware. This one keeps the volumes that it is asked for.
//! struct Volumes(Vec<f32>);
//! impl Backend for Volumes {
//!     fn start(&mut self, launch: &Launch) -> Result<InstanceId, Refusal> {
//!         self.0.push(launch.volume.0);
//!         Ok(InstanceId::new(self.0.len() as u32, 0))
//!     }
//! #   fn stop(&mut self, _: InstanceId, _: Option<Seconds>) {}
//! #   fn set_position(&mut self, _: InstanceId, _: Position) -> Result<(), Refusal> { Ok(()) }
//! #   fn set_parameter(&mut self, _: Option<InstanceId>, _: ParameterId, _: f32) -> Result<(), Refusal> { Ok(()) }
//! }
//!
//! let mut pump = Pump::new(&Default::default());
//! let submitter = pump.submitter();
//! let crate_ = submitter.register(Priority::Spam)?;
//! for strength in [0.2, 0.9, 0.4] {
//!     submitter.post(crate_, Cue::new(PlayableId(0)).category(Category::Impact).strength(strength))?;
//! }
//! let mut heard = Volumes(Vec::new());
//! pump.tick(&mut heard);
//! assert_eq!(heard.0, [0.9]);
//! # Ok::<(), Refusal>(())
//! ```

mod command;
mod counters;
mod json;
mod pump;
mod shared;
mod submitter;

pub use command::{Category, Cue, ObjectId, PlayingId, Priority};
pub use counters::{ByPriority, Counters};
pub use json::JsonError;
pub use pump::Pump;
pub use submitter::Submitter;
