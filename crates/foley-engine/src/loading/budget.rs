//! Unloading what was least recently used.

use std::collections::HashSet;

use foley_assets::{SoundBytes, internal::OnDemandExt};
use foley_core::Problem;
use serde_json::json;

use crate::state::Core;

#[derive(Default)]
pub(super) struct Budget {
    /// The catalog's revision when sounds that no playable holds were last looked for.
    swept_at: Option<u64>,
    /// The bytes and the instances that there were when nothing more could be unloaded.
    stuck_at: Option<(u64, usize)>,
    has_warned: bool,
}

impl Core {
    pub(crate) fn sound_bytes(&self) -> SoundBytes {
        let mut bytes = self.catalog.project.sounds.bytes();
        bytes.buffers = self.link.shared.stream_bytes.load(std::sync::atomic::Ordering::Relaxed);
        bytes
    }

    /// Says that a sound may have been loaded for something other than a playable.
    pub(crate) fn expect_idle_sounds(&mut self) {
        self.loader.budget.swept_at = None;
    }

    pub(super) fn keep_to_budget(&mut self) {
        let Some(mib) = self.catalog.project.settings.memory.budget_mib else { return };
        let is_over = |core: &Self| core.sound_bytes().total() as f64 > mib * f64::from(1 << 20);
        let state = |core: &Self| Some((core.sound_bytes().total(), core.instances.len()));
        if !is_over(self) || self.loader.budget.stuck_at == state(self) {
            return;
        }
        if self.loader.budget.swept_at.replace(self.catalog.revision) != Some(self.catalog.revision)
        {
            self.catalog.project.sounds.unload_all_idle();
        }
        let playing: HashSet<_> =
            self.instances.iter().map(|(_, record)| record.playable).collect();
        for id in self.catalog.least_recently_used() {
            if !is_over(self) {
                return;
            } else if !playing.contains(&id) {
                self.catalog.unload(id);
                let mut line = self.trace.begin(self.rendered());
                line.describe("unloaded", || json!({ "name": self.catalog.name_of(id) }));
                self.trace.finish(line, None);
            }
        }
        if is_over(self) {
            self.loader.budget.stuck_at = state(self);
            self.expect_idle_sounds();
            if !std::mem::replace(&mut self.loader.budget.has_warned, true) {
                let found = self.sound_bytes().total() as f64 / f64::from(1 << 20);
                let cause = format!(
                    "what is playing or loading takes {found:.1} MiB, which is past the budget of {mib} MiB"
                );
                self.catalog
                    .problems
                    .push(Problem::warning("memory.budgetMiB", cause).in_file("foley.json"));
            }
        }
    }
}
