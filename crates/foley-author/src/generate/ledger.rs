//! `generated.json`: what has been offered already. Whatever is in it and not in the project was removed
//! by a person, and is not put back.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use foley_assets::internal::read_json;
use foley_core::{Problems, json::Document};
use foley_json::internal::Form;

use crate::internal::write_file;

/// The paths under `sounds/` that one entry has been given.
#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct Offered {
    /// Those that were named for it.
    pub sounds: Vec<String>,
    /// Those that were meant for another entry.
    pub stand_ins: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Form)]
#[form(format = 1)]
pub(crate) struct Ledger {
    /// Whether sounds that lie outside `sounds/` are copied into it.
    pub gathers: bool,
    /// The other files that have been made, in order.
    files: BTreeSet<String>,
    /// By event, the takes that it has been given.
    pub events: BTreeMap<String, Vec<String>>,
    /// By profile, then by event id and surface.
    pub profiles: BTreeMap<String, BTreeMap<String, Offered>>,
}

impl Ledger {
    pub const FILE: &str = "generated.json";

    pub fn read(folder: &Path) -> Result<Self, Problems> {
        let path = folder.join(Self::FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        let read = read_json(&path).and_then(|tree| Self::from_tree(&tree));
        // Something else's file of the same name must not be overwritten.
        read.value
            .filter(|_| read.problems.is_empty())
            .ok_or_else(|| read.problems.in_file(Self::FILE))
    }

    /// Notes in `folder` that its loose sounds are to be copied.
    pub fn begin_gathering(folder: &Path) -> Result<(), Problems> {
        let ledger = Self { gathers: true, ..Self::read(folder)? };
        write_file(&folder.join(Self::FILE), ledger.to_json().as_bytes())
    }

    /// Undoes [`note_file`](Self::note_file), for a file that could not be made.
    pub fn forget_file(&mut self, file: &str) {
        self.files.remove(file);
    }

    /// Notes that a file is being made, and returns whether that is the first time.
    pub fn note_file(&mut self, file: &str) -> bool {
        self.files.insert(file.to_owned())
    }
}
