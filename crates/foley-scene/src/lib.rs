//! Emitters and triggers. A frame costs what is near the listeners, however many are registered.
//!
//! ```
//! use foley_core::{Backend, Clock, Frame, InstanceId, Launch, Listeners, Metres, Outline};
//! use foley_core::{ParameterId, PlayableId, Position, Refusal, SampleRate, Seconds, Seed};
//! use foley_scene::{Scene, Setup};
//!
//! /// Any middleware. Here everything is a 3D loop, and starts are counted.
//! struct Birds(u32);
//! impl Backend for Birds {
//!     fn outline(&self, _: PlayableId) -> Result<Outline, Refusal> {
//!         let mut outline = Outline::default();
//!         (outline.reach, outline.is_endless) = (Some(Metres(25.0)), true);
//!         Ok(outline)
//!     }
//!     fn start(&mut self, _: &Launch) -> Result<InstanceId, Refusal> {
//!         self.0 += 1;
//!         Ok(InstanceId::new(self.0, 0))
//!     }
//! #   fn stop(&mut self, _: InstanceId, _: Option<Seconds>) {}
//! #   fn set_position(&mut self, _: InstanceId, _: Position) -> Result<(), Refusal> { Ok(()) }
//! #   fn set_parameter(&mut self, _: Option<InstanceId>, _: ParameterId, _: f32) -> Result<(), Refusal> { Ok(()) }
//! }
//! # impl Clock for Birds {
//! #     fn now(&self) -> Frame { Frame(0) }
//! #     fn rate(&self) -> SampleRate { SampleRate::default() }
//! # }
//!
//! let (mut scene, mut birds) = (Scene::new(&Default::default(), Seed(0)), Birds(0));
//! for index in 0..1000 {
//!     let mut setup = Setup::new(PlayableId(0));
//!     setup.position = [10 * index, 0, 0].into();
//!     scene.add(&setup, &mut birds)?;
//! }
//! scene.update(&Listeners::default(), None, &mut birds);
//! assert_eq!(birds.0, 3);
//! # Ok::<(), Refusal>(())
//! ```

pub mod legacy;

mod index;
mod scene;
mod slab;
mod triggers;

pub use scene::{EmitterEvent, EmitterId, EmitterState, Scene, Setup};
pub use triggers::{BoundRule, TriggerId, Triggers};
