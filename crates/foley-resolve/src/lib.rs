//! Decides what plays: matches requests to entries, picks variants, and compiles clips. Pure and
//! deterministic.
//!
//! ```
//! use foley_core::{Fallback, Name, State, Tag, Tags, definition::Profile, json::Document};
//! use foley_resolve::Table;
//!
//! let profile = Profile::from_json(br#"{ "entries": [
//!     { "event": "step", "variants": [ { "sound": "soft" } ] },
//!     { "event": "step", "when": ["sprinting"], "variants": [ { "sound": "hard" } ] } ] }"#)
//!     .into_result()?;
//! let table = Table::flatten("hero", &Tags::default(), |_| Ok(&profile)).into_result()?;
//!
//! let state = State::from(Tag::SPRINTING);
//! let row = table.resolve(Name::new("step.left"), state, None, Fallback::Broaden).unwrap();
//! assert_eq!(table.rows()[row].entry.variants[0].source.name(), "hard");
//! # Ok::<(), foley_core::Problems>(())
//! ```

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
