//! Turns what a player does into requests, with the right state, and keeps the player's loops.
//!
//! ```
//! use foley_core::{InstanceId, Name, Post, Refusal, Request, Seconds};
//! use foley_player::{Locomotion, Movement, Player, PlayerEvent};
//!
//! struct Heard(Vec<String>);
//! impl Post for Heard {
//!     fn post(&mut self, request: Request<'_>) -> Result<InstanceId, Refusal> {
//!         self.0.push(request.event.text().to_owned());
//!         Ok(InstanceId::new(0, 0))
//!     }
//!     fn start_loop(&mut self, request: Request<'_>) -> Result<InstanceId, Refusal> { self.post(request) }
//!     fn stop_loop(&mut self, _: Name<'_>) -> bool { true }
//! }
//!
//! let (mut player, mut rig) = (Player::default(), Heard(Vec::new()));
//! player.tick(Seconds(0.016), Movement::new(Locomotion::Sprinting), &mut rig);
//! player.handle(PlayerEvent::Footstep(Some("metal".into())), &mut rig)?;
//! assert_eq!(rig.0, ["player.footstep.run.metal"]);
//! # Ok::<(), Refusal>(())
//! ```

pub mod ids;

mod events;
mod feet;
mod loops;
mod player;

pub use events::{Locomotion, Movement, PlayerEvent, Posture, Tuning};
pub use player::Player;
