//! One kind of definition, by name.

use std::{collections::BTreeMap, sync::Arc};

use foley_core::{Problem, Problems, json::Document};
use foley_json::internal::did_you_mean;
use unicode_normalization::UnicodeNormalization;

use crate::hints::candidates;

/// The events, packs or profiles of a project, by name.
#[derive(Clone, Debug)]
pub struct Definitions<T> {
    pub(crate) noun: &'static str,
    /// `None` for one whose file has errors.
    pub(crate) by_name: BTreeMap<String, Option<Arc<T>>>,
}

/// macOS stores an accent apart from its letter, where editors type the two as one.
pub(crate) fn key(name: &str) -> String {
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
