#![doc = include_str!("../README.md")]

pub mod ids;

mod events;
mod feet;
mod loops;
mod player;

pub use events::{Locomotion, Movement, PlayerEvent, Posture, Tuning};
pub use player::Player;
