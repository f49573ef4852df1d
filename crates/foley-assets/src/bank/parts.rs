//! A bank that is taken into a project a little at a time, so that no frame of the game waits for it.

use std::{ops::ControlFlow, sync::Arc};

use easy_ext::ext;
use foley_core::{Problems, Residency, definition::Source};

use super::Bank;
use crate::{
    Progress, Project,
    internal::{OnDemandExt, Policy, SoundJob, SoundStoreExt},
    sounds::Want,
};

/// The sounds or definitions in one part.
const PART: usize = 32;

/// A bank whose sounds have been loaded, as far as its project loads them before they are needed.
pub struct PreparedBank {
    bank: Bank,
    /// The last is taken first.
    parts: Vec<Project>,
    /// Its events and packs.
    pub sources: Vec<Source>,
    /// The sounds that its definitions use and that it does not hold.
    borrowed: Vec<(String, Residency)>,
}

impl PreparedBank {
    /// It is the slow part of loading a bank, for any thread to do.
    pub fn new(
        mut bank: Bank,
        policy: Arc<Policy>,
        watch: impl FnMut(Progress) -> ControlFlow<()> + Send,
    ) -> Self {
        let contents = &mut bank.contents;
        contents.preload_under(policy, watch);
        let is_borrowed = |(id, _): &(&str, _)| contents.sounds.find(id).is_err();
        let borrowed = contents
            .sound_uses()
            .filter(is_borrowed)
            .map(|(id, residency)| (id.to_owned(), residency));
        let borrowed = borrowed.collect();
        let events = contents.events.iter().map(|(name, _)| Source::Event(name.to_owned()));
        let sources = events
            .chain(contents.packs.iter().map(|(name, _)| Source::Pack(name.to_owned())))
            .collect();
        let mut parts = contents.split(PART);
        parts.reverse();
        contents.sounds.unload_all();
        Self { bank, parts, sources, borrowed }
    }

    /// The bank's name.
    pub fn name(&self) -> &str {
        self.bank.name()
    }
}

/// What a project does with a [`PreparedBank`].
#[ext(BankPartsExt)]
pub impl Project {
    /// The settings that it loads sounds by.
    fn policy(&self) -> Arc<Policy> {
        self.sounds.policy.clone()
    }

    /// Why `bank` cannot be added, if it cannot.
    fn admit_bank(&self, bank: &PreparedBank) -> Result<(), Problems> {
        self.check_new_bank(&bank.bank)
    }

    /// The loading of those of its own sounds that `bank` uses.
    fn jobs_for(&self, bank: &PreparedBank) -> Vec<SoundJob> {
        let job = |(id, residency): &(String, Residency)| {
            self.sounds.job(
                &self.sounds.translated(self.sounds.find(id).ok()?).into(),
                Want { residency: *residency, ..Want::USUAL },
            )
        };
        bank.borrowed.iter().filter(|_| !self.sounds.policy.is_on_demand).filter_map(job).collect()
    }

    /// Takes in the next part of `bank`. Returns whether there was one.
    fn add_part(&mut self, bank: &mut PreparedBank) -> bool {
        bank.parts.pop().map(|part| self.adopt(&part)).is_some()
    }

    /// Lists `bank` as loaded, once all its parts are in.
    fn list_bank(&mut self, bank: PreparedBank) {
        self.problems.extend(bank.bank.contents.problems.iter().cloned());
        self.banks.push(bank.bank);
    }
}
