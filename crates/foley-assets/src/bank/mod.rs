//! Banks: a project packed for shipping.
//!
//! A bank is a header and then files, all numbers little-endian:
//!
//! | bytes | holds |
//! |---|---|
//! | 8 | `FOLEYBNK` |
//! | 4 | The format, 1 or 2 |
//! | 4 | The CRC-32 of everything after it |
//! | 8 | The length of the whole bank |
//! | 1 | 1 for an init bank, 0 for content |
//! | 2, and that many | The bank's name |
//! | for each file: 2, and that many | Its path within the project |
//! | 8, and that many | Its bytes |

mod languages;
mod loading;
mod pack;
mod parts;
mod plan;
mod read;

use std::{
    io::{Read, Seek},
    path::Path,
    sync::Arc,
};

use foley_codec::internal::Bytes;
use foley_core::{Problem, Problems};

use crate::Project;
pub use pack::{BankPlan, BankPlanExt};
pub use parts::{BankPartsExt, PreparedBank};
pub use plan::plan_banks;

const MAGIC: &[u8; 8] = b"FOLEYBNK";
/// A bank has format 1 unless it needs what a later one added: notes, translations, or more than
/// `foley.json` in the init bank.
const FORMAT: u32 = 2;
/// The file of [notes](crate::internal::SoundNote), by the paths of their sounds.
const NOTES: &str = "notes";
/// The file that says how its sounds sound, for found pools.
const TIMBRES: &str = "timbres";
/// Where the checksummed part starts, and where the name does.
const CHECKED_FROM: u64 = 16;
const HEADER: u64 = 25;

/// A bank whose length and checksum are right. Its sounds are read from it as they are needed.
#[derive(Clone)]
pub struct Bank {
    name: String,
    is_init: bool,
    /// What it holds, as a project of its own.
    pub(crate) contents: Project,
}

impl Bank {
    /// The extension of a bank's file.
    pub const EXTENSION: &str = "bank";

    /// Opens a bank, reading it through once to check it. The file stays open while it is in use, so
    /// replacing it on disk harms nothing that plays.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Problems> {
        let label = path.as_ref().display().to_string();
        let unreadable =
            |error| Problem::error("", format!("cannot be read: {error}")).in_file(&label);
        read::read(&Bytes::held_file(path.as_ref()).map_err(unreadable)?, &label)
    }

    /// Like [`open`](Self::open), for a file in an archive or an asset system. `label` names it in messages.
    pub fn from_reader(
        label: &str,
        reader: impl Read + Seek + Send + Sync + 'static,
    ) -> Result<Self, Problems> {
        let unreadable =
            |error| Problem::error("", format!("cannot be read: {error}")).in_file(label);
        read::read(&Bytes::held(reader).map_err(unreadable)?, label)
    }

    /// Opens a bank that is in memory. `label` names it in messages.
    pub fn from_bytes(label: &str, bytes: impl Into<Arc<[u8]>>) -> Result<Self, Problems> {
        read::read(&Bytes::memory(bytes.into()), label)
    }

    /// The name that it was packed under.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is the init bank, which holds `foley.json`.
    pub fn is_init(&self) -> bool {
        self.is_init
    }

    /// Decodes the sounds that its definitions use. Done on a thread of the game's own, it leaves
    /// little for loading the bank to do.
    pub fn preload(&mut self) {
        self.contents.preload();
    }
}
