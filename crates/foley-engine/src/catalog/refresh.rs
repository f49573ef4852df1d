//! Catching up with a project that has changed: at once, or for a bank, in small steps.

use std::sync::Arc;

use foley_assets::internal::{BankPartsExt, DefinitionsExt, PreparedBank, SoundStoreExt};
use foley_core::definition::Source;

use super::{Catalog, Recipe};

/// What is left of catching up, in the order in which it is done.
pub(super) struct Refresh {
    bank: Option<PreparedBank>,
    /// For each playable that has been looked at. A playable comes after the one that it is made from.
    has_changed: Vec<bool>,
    playables: usize,
    sources: std::vec::IntoIter<Source>,
    profiles: Option<std::vec::IntoIter<String>>,
}

impl Catalog {
    /// Catches up with changes to the project.
    pub(crate) fn refresh(&mut self) {
        self.project.preload();
        self.begin_refresh(None, self.definitions());
        self.finish_adopting();
    }

    /// Compiles whatever has other sounds in this language. What that finds is added to its problems.
    pub fn set_language(&mut self, tag: &str) {
        self.project.set_language(tag);
        self.refresh();
    }

    pub(crate) fn begin_adopting(&mut self, mut bank: PreparedBank) {
        let sources = std::mem::take(&mut bank.sources);
        self.begin_refresh(Some(bank), sources);
    }

    /// Takes in the rest of a bank at once, so that the project can be changed in another way.
    pub(crate) fn finish_adopting(&mut self) {
        while self.adopt_some() {}
    }

    /// Whether some of a bank's definitions are in the project, and others are not yet.
    pub(crate) fn has_part_of_a_bank(&self) -> bool {
        self.refresh.as_ref().is_some_and(|it| it.bank.is_some())
    }

    fn begin_refresh(&mut self, bank: Option<PreparedBank>, sources: Vec<Source>) {
        self.problems.extend(std::mem::take(&mut self.project.problems));
        let playables = self.playables.len();
        self.refresh = Some(Box::new(Refresh {
            bank,
            has_changed: Vec::with_capacity(playables),
            playables,
            sources: sources.into_iter(),
            profiles: None,
        }));
    }

    /// Takes one step. Returns whether there was one to take.
    pub(crate) fn adopt_some(&mut self) -> bool {
        let Some(mut refresh) = self.refresh.take() else { return false };
        let names = |catalog: &Self| {
            Vec::from_iter(catalog.project.profiles.iter().map(|(name, _)| name.to_owned()))
                .into_iter()
        };
        if let Some(bank) = &mut refresh.bank {
            if !self.project.add_part(bank) {
                refresh.bank.take().into_iter().for_each(|bank| self.project.list_bank(bank));
                self.problems.extend(std::mem::take(&mut self.project.problems));
            }
        } else if refresh.has_changed.len() < refresh.playables {
            let has_changed = self.refresh_playable(&refresh.has_changed);
            refresh.has_changed.push(has_changed);
        } else if let Some(source) = refresh.sources.next() {
            self.intern(Recipe::Source(source), self.depth());
        } else if let Some(profile) = refresh.profiles.get_or_insert_with(|| names(self)).next() {
            self.bind_table(profile);
        } else {
            self.tables.retain(|name, _| self.project.profiles.shared(name).is_some());
            self.by_name.clear();
            self.revision += 1;
            self.problems.extend(self.project.sounds.take_warnings());
            return true;
        }
        self.refresh = Some(refresh);
        true
    }

    /// Compiles the next playable again if need be, and returns whether its graph has changed.
    fn refresh_playable(&mut self, earlier: &[bool]) -> bool {
        let index = earlier.len();
        let before = self.playables[index].graph.clone().ok();
        if !self.is_stale(index, earlier) {
            return false;
        }
        self.recompile(index);
        !before
            .zip(self.playables[index].graph.as_ref().ok())
            .is_some_and(|(a, b)| Arc::ptr_eq(&a, b))
    }
}
