#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod internal;

mod choice;
mod compile;
mod explain;
mod rig;
mod table;

pub use choice::{ChoiceMemory, pick_variant};
pub use compile::{Compiled, Compiler};
pub use explain::{Considered, Verdict};
pub use rig::{BoundTable, Decision, Rig};
pub use table::{Row, Table};
