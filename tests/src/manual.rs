//! The manual's Rust examples, as doctests. `foley-bevy` has those of its own page.

#[doc = include_str!("../../README.md")]
mod readme {}
#[doc = include_str!("../../docs/banks.md")]
mod banks {}
#[doc = include_str!("../../docs/binders.md")]
mod binders {}
#[doc = include_str!("../../docs/dialogue.md")]
mod dialogue {}
#[doc = include_str!("../../docs/live.md")]
mod live {}
#[doc = include_str!("../../docs/engine.md")]
mod engine {}
#[doc = include_str!("../../docs/memory.md")]
mod memory {}
#[doc = include_str!("../../docs/mixer.md")]
mod mixer {}
#[doc = include_str!("../../docs/music.md")]
mod music {}
#[doc = include_str!("../../docs/recordings.md")]
mod recordings {}
#[doc = include_str!("../../docs/start.md")]
mod start {}
#[doc = include_str!("../../docs/threads.md")]
mod threads {}
#[doc = include_str!("../../docs/world.md")]
mod world {}
