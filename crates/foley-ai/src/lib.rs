//! Turns what characters do into requests, and keeps them from talking over one another.
//!
//! ```
//! use foley_ai::{Agent, AgentEvent, Mood, Squad};
//! use foley_core::{InstanceId, Name, Post, Refusal, Request, Seed};
//!
//! struct Heard(Vec<String>);
//! impl Post for Heard {
//!     fn post(&mut self, request: Request<'_>) -> Result<InstanceId, Refusal> {
//!         self.0.push(request.event.text().to_owned());
//!         Ok(InstanceId::new(self.0.len() as u32, 0))
//!     }
//!     fn is_alive(&self, _: InstanceId) -> bool { true }
//! #   fn start_loop(&mut self, _: Request<'_>) -> Result<InstanceId, Refusal> { Err(Refusal::NotALoop) }
//! #   fn stop_loop(&mut self, _: Name<'_>) -> bool { false }
//! }
//!
//! let (mut squad, mut rig) = (Squad::default(), Heard(Vec::new()));
//! for guard in 0..20 {
//!     let _ = Agent::new(Seed(guard)).handle(AgentEvent::Mood(Mood::Alert), &mut squad, &mut rig);
//! }
//! assert_eq!(rig.0, ["ai.alert"]);
//! ```

mod agent;
mod squad;

pub use agent::{Agent, AgentEvent, Mood};
pub use squad::Squad;

/// The event ids that an [`Agent`] posts.
pub mod ids {
    foley_core::event_ids! {
        FOOTSTEP = "ai.footstep";
        ATTACK = "ai.attack";
        IDLE = "ai.idle";
        ALERT = "ai.alert";
        SEARCH = "ai.search";
        HURT = "ai.hurt";
        DEATH = "ai.death";
        GRUNT = "ai.grunt";
        EXERTION = "ai.exertion";
        RELOAD_INSERT = "weapon.reload.insert";
        RELOAD_RACK = "weapon.reload.rack";
        RELOAD_DROP = "weapon.reload.drop";
    }
}
