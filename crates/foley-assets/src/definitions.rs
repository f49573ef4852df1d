//! One kind of definition, by name.

use std::{collections::BTreeMap, sync::Arc};

use foley_core::{
    Problem, Problems, did_you_mean,
    json::{Document, Json, Parsed},
};

use unicode_normalization::UnicodeNormalization;

use crate::{SoundStore, hints::candidates, project::document_of};

/// The events, packs or profiles of a project, by name.
#[derive(Clone, Debug)]
pub struct Definitions<T> {
    noun: &'static str,
    /// `None` for one whose file has errors.
    by_name: BTreeMap<String, Option<Arc<T>>>,
}

/// macOS stores an accent apart from its letter, where editors type the two as one.
fn key(name: &str) -> String {
    name.replace('\\', "/").nfc().collect()
}

impl<T: Document> Definitions<T> {
    pub(crate) fn new(noun: &'static str) -> Self {
        Self { noun, by_name: BTreeMap::new() }
    }

    /// Adds or replaces one. It is held to the rules of a file, and its warnings are returned.
    pub fn insert(&mut self, name: &str, definition: T) -> Result<Problems, Problems> {
        let problems = definition.validate().in_file(&self.file(name));
        if problems.has_errors() {
            return Err(problems);
        }
        self.by_name.insert(key(name), Some(Arc::new(definition)));
        Ok(problems)
    }

    /// Adds or replaces one from a file's bytes, and returns its warnings.
    pub fn insert_json(
        &mut self,
        name: &str,
        json: impl AsRef<[u8]>,
    ) -> Result<Problems, Problems> {
        let parsed = T::from_json(json.as_ref());
        let (is_valid, problems) =
            (parsed.value.is_some(), parsed.problems.in_file(&self.file(name)));
        self.by_name.insert(key(name), parsed.value.map(Arc::new));
        if is_valid { Ok(problems) } else { Err(problems) }
    }

    /// The one called `name`, or why there is none to use.
    pub fn get(&self, name: &str) -> Result<&T, Problem> {
        let cause = match self.by_name.get(&key(name)) {
            Some(Some(definition)) => return Ok(definition),
            Some(None) => format!("the {} {name:?} has errors", self.noun),
            None => format!(
                "no {} {name:?}{}",
                self.noun,
                did_you_mean(name, candidates(&self.by_name, name))
            ),
        };
        Err(cause.into())
    }

    /// The one called `name`. It is the same allocation until it is replaced.
    #[doc(hidden)]
    pub fn shared(&self, name: &str) -> Option<&Arc<T>> {
        self.by_name.get(&key(name))?.as_ref()
    }

    /// Whether there is one called `name`, be it disabled or not.
    pub fn contains(&self, name: &str) -> bool {
        self.by_name.contains_key(&key(name))
    }

    /// All names in order, disabled ones included.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }

    /// Those that are not disabled, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.by_name
            .iter()
            .filter_map(|(name, definition)| Some((name.as_str(), definition.as_deref()?)))
    }

    /// The file, within a project, of the one called `name`.
    pub fn file(&self, name: &str) -> String {
        format!("{}s/{}.json", self.noun, name.replace('\\', "/"))
    }

    /// The name of the one in the file at `path`, if that is a JSON file in this kind's folder.
    pub(crate) fn name_at<'a>(&self, path: &'a str) -> Option<&'a str> {
        let (name, extension) =
            path.strip_prefix(self.noun)?.strip_prefix("s/")?.rsplit_once('.')?;
        extension.eq_ignore_ascii_case("json").then_some(name)
    }
}

/// What a project does alike with every kind of definition.
pub(crate) trait Shelf: std::any::Any {
    fn folder(&self) -> String;

    /// Each one's file, be it disabled or not.
    fn files(&self) -> Vec<String>;

    /// Calls `read` only if `path` is a file of this kind.
    fn read_file(
        &mut self,
        path: &str,
        read: &dyn Fn() -> Parsed<Json>,
        sounds: &SoundStore,
        problems: &mut Problems,
    );

    /// `None` if `path` is not a file of this kind.
    fn insert_file(&mut self, path: &str, json: &[u8]) -> Option<Problems>;

    /// Whether the file is of this kind and now differs. A faulty one leaves the last good version.
    fn update_file(&mut self, path: &str, tree: &Json, problems: &mut Problems) -> bool;

    fn remove_file(&mut self, path: &str) -> bool;

    /// Each one's file and JSON.
    fn trees(&self) -> Vec<(String, Json)>;

    /// Shares those of `other`, a shelf of the same kind, whose names are free.
    fn adopt(&mut self, other: &dyn Shelf);

    /// Removes those that it shares with `other`.
    fn disown(&mut self, other: &dyn Shelf);
}

fn same_kind<T: 'static>(other: &dyn Shelf) -> impl Iterator<Item = (&String, &Option<Arc<T>>)> {
    (other as &dyn std::any::Any)
        .downcast_ref::<Definitions<T>>()
        .into_iter()
        .flat_map(|other| &other.by_name)
}

impl<T: Document + 'static> Shelf for Definitions<T> {
    fn folder(&self) -> String {
        format!("{}s", self.noun)
    }

    fn files(&self) -> Vec<String> {
        self.names().map(|name| self.file(name)).collect()
    }

    fn read_file(
        &mut self,
        path: &str,
        read: &dyn Fn() -> Parsed<Json>,
        sounds: &SoundStore,
        problems: &mut Problems,
    ) {
        if let Some(name) = self.name_at(path) {
            self.by_name
                .insert(key(name), document_of(read(), path, sounds, problems).map(Arc::new));
        }
    }

    fn insert_file(&mut self, path: &str, json: &[u8]) -> Option<Problems> {
        Some(self.insert_json(self.name_at(path)?, json).unwrap_or_else(|errors| errors))
    }

    fn update_file(&mut self, path: &str, tree: &Json, problems: &mut Problems) -> bool {
        let Some(name) = self.name_at(path) else { return false };
        let (parsed, kept) = (T::from_tree(tree), self.by_name.entry(key(name)).or_default());
        problems.extend(parsed.problems);
        let differs = |new: &T| kept.as_ref().is_none_or(|kept| kept.to_tree() != new.to_tree());
        parsed.value.filter(differs).map(|new| *kept = Some(Arc::new(new))).is_some()
    }

    fn remove_file(&mut self, path: &str) -> bool {
        self.name_at(path).is_some_and(|name| self.by_name.remove(&key(name)).is_some())
    }

    fn trees(&self) -> Vec<(String, Json)> {
        self.iter().map(|(name, definition)| (self.file(name), definition.to_tree())).collect()
    }

    fn adopt(&mut self, other: &dyn Shelf) {
        for (name, definition) in same_kind(other) {
            self.by_name.entry(name.clone()).or_insert_with(|| definition.clone());
        }
    }

    fn disown(&mut self, other: &dyn Shelf) {
        for (name, theirs) in same_kind(other) {
            if self
                .shared(name)
                .zip(theirs.as_ref())
                .is_some_and(|(own, theirs)| Arc::ptr_eq(own, theirs))
            {
                self.by_name.remove(name);
            }
        }
    }
}
