//! The languages of a project, and its lines.

use std::{collections::BTreeMap, collections::BTreeSet, sync::Arc};

use foley_codec::internal::Bytes;
use foley_core::{
    Problems,
    definition::Lines,
    internal::{fold_language, language_fallbacks},
};

use crate::{Project, lines::TableSource};

/// What the game has asked for.
#[derive(Clone, Default)]
pub(crate) struct Choice {
    voices: Option<String>,
    captions: Option<String>,
}

impl Project {
    /// Its lines, with their text in the language of its captions.
    pub fn lines(&self) -> &Arc<Lines> {
        &self.tables.lines
    }

    /// Adds or replaces the table that would be the file `lines/<name>.csv`, and returns its problems.
    pub fn add_lines(&mut self, name: &str, csv: impl Into<Arc<[u8]>>) -> Problems {
        let source = TableSource::Bytes(Bytes::memory(csv.into()));
        self.tables.add(&format!("lines/{name}.csv"), source);
        let earlier = std::mem::take(&mut self.problems);
        self.follow_languages();
        std::mem::replace(&mut self.problems, earlier)
    }

    /// The tag of each language that it has sounds or text in: its own, and then the others in order.
    pub fn languages(&self) -> Vec<String> {
        let (own, packed) = (&self.settings.language, self.packed_languages());
        let others =
            self.tables.languages().chain(self.sounds.translations.folders()).chain(&packed);
        let mut others = BTreeMap::from_iter(others.map(|tag| (fold_language(tag), tag)));
        others.remove(&fold_language(own));
        [own].into_iter().chain(others.into_values()).cloned().collect()
    }

    /// The language that its sounds play in.
    pub fn language(&self) -> &str {
        self.choice.voices.as_ref().unwrap_or(&self.settings.language)
    }

    /// The language that its captions are in.
    pub fn caption_language(&self) -> &str {
        self.choice.captions.as_deref().unwrap_or(self.language())
    }

    /// Has the files of a language play in place of its sounds. What `pt-BR` lacks comes from `pt`, and then from
    /// `sounds/`. A project of banks opens the banks of those languages, and closes any others.
    pub fn set_language(&mut self, tag: &str) {
        self.choice.voices = Some(tag.to_owned());
        self.follow_languages();
    }

    /// Gives captions a language of their own. With `None`, they are in that of the sounds.
    pub fn set_caption_language(&mut self, tag: Option<&str>) {
        self.choice.captions = tag.map(str::to_owned);
        self.follow_languages();
    }

    /// The folded tags that a column of a table can have besides the usual kinds.
    pub(crate) fn known_languages(&self) -> BTreeSet<String> {
        let folders = self.sounds.translations.folders().cloned().chain(self.packed_languages());
        folders.chain([self.settings.language.clone()]).map(|tag| fold_language(&tag)).collect()
    }

    /// Brings its sounds and its lines into line with its languages. Returns the tables that have changed.
    pub(crate) fn follow_languages(&mut self) -> Vec<String> {
        let mut voices = language_fallbacks(self.language(), &self.settings.language);
        // The last is the project's own, whose files are in `sounds/`.
        voices.pop();
        self.choose_language_banks(&voices);
        self.problems.extend(self.sounds.choose_languages(&voices));
        let captions = language_fallbacks(self.caption_language(), &self.settings.language);
        self.tables.refresh(&captions, &self.known_languages(), &mut self.problems)
    }
}
