//! Loading and unloading banks while playing.

use foley_assets::Bank;
use foley_core::{Problems, Refusal, Seconds};
use serde_json::json;

use super::{Client, host::Host};
use crate::Engine;

/// How long the sounds of an unloaded bank take to fade.
const UNLOAD_FADE: Seconds = Seconds(0.1);

impl Engine {
    /// Loads a content bank. Rigs and emitters that were waiting for what it holds come to life.
    ///
    /// Its sounds are decoded here, unless [`Bank::preload`] has done that on another thread.
    pub fn load_bank(&mut self, bank: Bank) -> Result<(), Problems> {
        let name = bank.name().to_owned();
        let added = self.stage.catalog.project.add_bank(bank);
        let refusal = added.is_err().then_some(Refusal::BadDefinition);
        self.stage.trace.add(self.now(), "loadBank", refusal, || json!({ "bank": name }));
        added.map(|()| self.catch_up())
    }

    /// Opens the content bank called `name`, from the folder of banks that the project came from.
    pub fn open_bank(&self, name: &str) -> Result<Bank, Problems> {
        self.stage.catalog.project.open_bank(name)
    }

    /// Unloads a bank. Whatever plays from it fades out, and a later [`update`](Self::update) frees
    /// its memory. Its ids are refused until it is loaded again.
    pub fn unload_bank(&mut self, name: &str) -> Result<(), Refusal> {
        let removed =
            self.stage.catalog.project.remove_bank(name).then_some(()).ok_or(Refusal::UnknownName);
        self.stage.trace.add(self.now(), "unloadBank", removed.err(), || json!({ "bank": name }));
        removed.map(|()| self.catch_up())
    }

    /// The names of the content banks that are loaded.
    pub fn banks(&self) -> impl Iterator<Item = &str> {
        self.stage.catalog.project.banks()
    }

    /// It changes whenever a name that was missing may have come.
    #[doc(hidden)]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Brings everything into line with a project that has changed.
    pub(super) fn catch_up(&mut self) {
        self.revision += 1;
        self.stage.catalog.refresh();
        for index in 0..self.stage.records.len() {
            let (instance, record) = self.stage.nth_record(index);
            if self.stage.catalog.graph(record.playable).is_err() {
                self.stop_instance(instance, Some(UNLOAD_FADE.into()));
            }
        }
        self.rigs.values_mut().for_each(|rig| rig.follow_profile(&self.stage));
        self.scene.refresh(&mut Host::new(&mut self.stage, &mut self.owner, Client::Scene));
    }
}
