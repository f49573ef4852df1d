//! The table of `foley check --memory`.

use std::cmp::Reverse;

use foley::{Project, definition::Keep};
use foley_assets::internal::ProjectExt;
use serde_json::{Value, json};

use crate::messages::{answer, printable};

const KINDS: [(Keep, &str); 3] =
    [(Keep::Decoded, "decoded"), (Keep::Compressed, "compressed"), (Keep::Streamed, "streamed")];
const LARGEST: usize = 10;

/// What a project's sounds would take if all were loaded at once.
pub(crate) struct MemoryTable {
    /// The largest comes first.
    sounds: Vec<(String, Keep, u64)>,
    budget_mib: Option<f64>,
}

fn name(keep: Keep) -> &'static str {
    KINDS.iter().find(|(kind, _)| *kind == keep).map_or("", |(_, name)| name)
}

fn mib(bytes: u64) -> f64 {
    bytes as f64 / f64::from(1 << 20)
}

impl MemoryTable {
    /// The project's sounds must have been opened.
    pub fn of(project: &mut Project, budget_mib: Option<f64>) -> Self {
        let mut sounds = project.sound_costs();
        sounds.sort_by_key(|(.., bytes)| Reverse(*bytes));
        Self { sounds, budget_mib }
    }

    /// The name, the count of sounds and the bytes of each kind, and of all.
    fn rows(&self) -> impl Iterator<Item = (&str, usize, u64)> {
        let kinds =
            KINDS.into_iter().map(|(keep, name)| (Some(keep), name)).chain([(None, "total")]);
        kinds.map(|(kind, name)| {
            let sizes = self
                .sounds
                .iter()
                .filter(|(_, keep, _)| kind.is_none_or(|it| it == *keep))
                .map(|it| it.2);
            (name, sizes.clone().count(), sizes.sum())
        })
    }

    pub fn to_json(&self) -> Value {
        let rows = self
            .rows()
            .map(|(name, sounds, bytes)| (name, json!({ "sounds": sounds, "bytes": bytes })));
        let largest = self.sounds.iter().take(LARGEST);
        let largest = largest.map(
            |(path, keep, bytes)| json!({ "sound": path, "keep": name(*keep), "bytes": bytes }),
        );
        rows.chain([("budgetMiB", json!(self.budget_mib)), ("largest", largest.collect())])
            .collect()
    }

    pub fn print(&self) {
        answer(format_args!("{:<12}{:>8}{:>10}", "kept", "sounds", "MiB"));
        self.rows().for_each(|(name, sounds, bytes)| {
            answer(format_args!("{name:<12}{sounds:>8}{:>10.2}", mib(bytes)))
        });
        self.budget_mib
            .iter()
            .for_each(|budget| answer(format_args!("{:<20}{budget:>10.2}", "budget")));
        answer(format_args!("\n{:<20}{:>10}", "largest", "MiB"));
        for (path, keep, bytes) in self.sounds.iter().take(LARGEST) {
            answer(format_args!("{:<20}{:>10.2}  {}", name(*keep), mib(*bytes), printable(path)));
        }
    }
}
