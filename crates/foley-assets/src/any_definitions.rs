//! What a project does alike with every kind of definition.

use std::{any::Any, sync::Arc};

use foley_core::{
    Problems,
    json::{Document, Json, Parsed},
};

use crate::{Definitions, definitions::key, internal::DefinitionsExt};

/// The [`Definitions`] of some kind. A method that takes another of these expects the same kind.
pub(crate) trait AnyDefinitions: Any {
    /// The folder of a project that they lie in.
    fn folder(&self) -> String;

    /// Whether the file at `path` within a project is of this kind.
    fn takes(&self, path: &str) -> bool;

    /// Each one's file, be it disabled or not.
    fn files(&self) -> Vec<String>;

    /// Adds or replaces the one in the file at `path`, and returns its problems. With errors it is disabled.
    fn insert_file(&mut self, path: &str, file: &Parsed<Json>) -> Problems;

    /// Whether there was one in the file at `path`.
    fn remove_file(&mut self, path: &str) -> bool;

    /// Each one's file and JSON.
    fn trees(&self) -> Vec<(String, Json)>;

    /// Takes those of `newer` that differ, and returns their files. One that is disabled there leaves
    /// the last good version here.
    fn update_from(&mut self, newer: &dyn AnyDefinitions) -> Vec<String>;

    /// Shares those of `other` whose names are free.
    fn adopt(&mut self, other: &dyn AnyDefinitions);

    /// Lots of `size` each, which share them.
    fn split(&self, size: usize) -> Vec<Box<dyn AnyDefinitions>>;

    /// Removes those that it shares with `other`.
    fn disown(&mut self, other: &dyn AnyDefinitions);
}

fn same_kind<T: 'static>(
    other: &dyn AnyDefinitions,
) -> impl Iterator<Item = (&String, &Option<Arc<T>>)> {
    let other = (other as &dyn Any).downcast_ref::<Definitions<T>>();
    other.into_iter().flat_map(|other| &other.by_name)
}

impl<T: Document + 'static> AnyDefinitions for Definitions<T> {
    fn folder(&self) -> String {
        format!("{}s", self.noun)
    }

    fn takes(&self, path: &str) -> bool {
        self.name_at(path).is_some()
    }

    fn files(&self) -> Vec<String> {
        self.names().map(|name| self.file(name)).collect()
    }

    fn insert_file(&mut self, path: &str, file: &Parsed<Json>) -> Problems {
        let mut tree = Parsed::new(None, file.problems.clone());
        // A tree can come with an error, such as a repeated key, and its other faults are wanted too.
        tree.value = file.value.as_ref();
        let Parsed { value, problems, .. } = tree.and_then(T::from_tree);
        if let Some(name) = self.name_at(path) {
            self.by_name.insert(key(name), value.map(Arc::new));
        }
        problems
    }

    fn remove_file(&mut self, path: &str) -> bool {
        self.name_at(path).is_some_and(|name| self.by_name.remove(&key(name)).is_some())
    }

    fn trees(&self) -> Vec<(String, Json)> {
        self.iter().map(|(name, definition)| (self.file(name), definition.to_tree())).collect()
    }

    fn update_from(&mut self, newer: &dyn AnyDefinitions) -> Vec<String> {
        let mut changed = Vec::new();
        for (name, new) in same_kind::<T>(newer) {
            let kept = self.by_name.entry(name.clone()).or_default();
            if let Some(new) = new
                && kept.as_ref().is_none_or(|kept| kept.to_tree() != new.to_tree())
            {
                *kept = Some(new.clone());
                changed.push(self.file(name));
            }
        }
        changed
    }

    fn adopt(&mut self, other: &dyn AnyDefinitions) {
        for (name, definition) in same_kind(other) {
            self.by_name.entry(name.clone()).or_insert_with(|| definition.clone());
        }
    }

    fn split(&self, size: usize) -> Vec<Box<dyn AnyDefinitions>> {
        let lot = |some: &[(&String, &Option<Arc<T>>)]| {
            let mut lot = Self::new(self.noun);
            lot.by_name.extend(some.iter().map(|(name, it)| ((*name).clone(), (*it).clone())));
            Box::new(lot) as _
        };
        Vec::from_iter(&self.by_name).chunks(size).map(lot).collect()
    }

    fn disown(&mut self, other: &dyn AnyDefinitions) {
        for (name, theirs) in same_kind(other) {
            let both = self.shared(name).zip(theirs.as_ref());
            if both.is_some_and(|(own, theirs)| Arc::ptr_eq(own, theirs)) {
                self.by_name.remove(name);
            }
        }
    }
}
