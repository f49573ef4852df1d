#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod internal;
pub mod testing;

mod analysis;
mod bindings;
mod check;
mod explain;
mod names;
mod player;
mod recording;
mod replay;
mod script;
mod step;
mod transitions;

pub use check::check;
pub use explain::{Judgement, explain};
pub use foley_resolve::Verdict;
pub use player::ScriptPlayer;
pub use script::Script;
pub use transitions::{RuleJudgement, explain_transition};
