#![doc = include_str!("../README.md")]

mod agent;
mod squad;

pub use agent::{Agent, AgentEvent, Mood};
pub use squad::Squad;

/// The event ids that an [`Agent`] posts.
pub mod ids {
    foley_core::internal::event_ids! {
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
