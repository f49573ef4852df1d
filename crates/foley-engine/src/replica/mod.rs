//! Playing an engine on an audio thread that shares no memory with it, as a browser's does.
//!
//! The game's engine is an ordinary one. Each step that it would record also goes to a [`Replica`], with the graphs
//! and the sounds that the step needs. That replays the steps as they come, and its samples are the ones that are heard.
//! It reports the frames at which it took them, and the game's own renderer, in a [`Follower`], takes them at the same
//! frames. The two then agree to the bit, so notices, meters and recordings need no way back of their own.

mod content;
mod feed;
mod follower;
mod item;
mod player;

pub use follower::{Follower, ReplicaBuilderExt};
pub use player::Replica;
