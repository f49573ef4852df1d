//! `generated.json`: what has been offered already. Whatever is in it and not in the project was removed
//! by a person, and is not put back.

use std::{collections::BTreeMap, path::Path};

use foley::{Document, json_object, read_json};

use crate::messages::Failure;

/// The paths under `sounds/` that one entry has been given.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Offered {
    pub sounds: Vec<String>,
    pub stand_ins: Vec<String>,
}

json_object!(Offered { optional "sounds" => sounds, optional "standIns" => stand_ins });

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Ledger {
    /// Whether sounds that lie outside `sounds/` are copied into it.
    pub gathers: bool,
    /// The other files that have been made, in order.
    files: Vec<String>,
    /// By profile, then by event id and surface.
    pub profiles: BTreeMap<String, BTreeMap<String, Offered>>,
}

json_object!(Ledger { optional "gathers" => gathers, optional "files" => files, optional "profiles" => profiles });

impl Document for Ledger {
    const FORMAT: u32 = 1;
}

impl Ledger {
    pub const FILE: &str = "generated.json";

    pub fn read(folder: &Path) -> Result<Self, Failure> {
        let path = folder.join(Self::FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        let read = read_json(&path).and_then(|tree| Self::from_tree(&tree));
        // Something else's file of the same name must not be overwritten.
        let mut ledger = read
            .value
            .filter(|_| read.problems.is_empty())
            .ok_or_else(|| read.problems.in_file(Self::FILE))?;
        ledger.files.sort();
        Ok(ledger)
    }

    /// Notes that a file is being made, and returns whether that is the first time.
    pub fn note_file(&mut self, file: &str) -> bool {
        let place = self.files.binary_search_by(|known| known.as_str().cmp(file));
        place.map_err(|place| self.files.insert(place, file.to_owned())).is_err()
    }
}
