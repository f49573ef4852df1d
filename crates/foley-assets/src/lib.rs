//! Sound files, streaming, project folders and banks.
//!
//! ```
//! use foley_assets::SoundFile;
//!
//! // Two frames of 16-bit mono at 8 kHz.
//! let wav = b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0\
//!     data\x04\0\0\0\0\x40\0\xc0";
//! let file = SoundFile::from_bytes(wav.to_vec())?;
//! assert_eq!(file.info().frames, 2);
//! assert_eq!(file.decode()?.resident(0, 0, 2), Some(foley_core::Samples::Short(&[16_384, -16_384])));
//! # Ok::<(), foley_assets::DecodeError>(())
//! ```

pub mod scan;

mod bank;
mod decode;
mod definitions;
mod folder;
mod hints;
mod loading;
mod needs;
mod project;
mod similar;
mod sounds;
mod stream;
mod watch;

pub use bank::{Bank, BankPlan, plan_banks};
pub use decode::{DecodeError, SoundFile, SoundInfo};
pub use definitions::Definitions;
pub use folder::read_json;
pub use loading::{Loading, Progress};
pub use project::Project;
pub use similar::Neighbour;
pub use sounds::{FindError, SoundStore};
pub use stream::{StreamFaults, Streamer, Waiting};
pub use watch::{Edits, Watcher};
