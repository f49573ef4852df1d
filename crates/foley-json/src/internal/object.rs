//! An object being read.

use std::cell::{Cell, RefCell};

use super::{Alternative, Field, Form, MOST_PROBLEMS, did_you_mean};
use crate::Json;

/// An object being read. It remembers which keys were asked for.
pub struct Object<'a> {
    field: Field<'a>,
    members: &'a [(String, Json)],
    known: RefCell<Vec<&'static str>>,
    takes_any_key: Cell<bool>,
    errors_before: usize,
}

impl<'a> Object<'a> {
    pub(super) fn new(field: Field<'a>, members: &'a [(String, Json)]) -> Self {
        let errors_before = field.error_count();
        Self {
            field,
            members,
            known: RefCell::default(),
            takes_any_key: Cell::new(false),
            errors_before,
        }
    }

    pub(super) fn take_any_key(&self) {
        self.takes_any_key.set(true);
    }

    pub(super) fn warn_of_unknown_keys(&self) {
        if self.takes_any_key.get() {
            return;
        }
        let known = self.known.borrow();
        let unknown = self.members.iter().filter(|(key, _)| !known.contains(&key.as_str()));
        for (key, _) in unknown.take(MOST_PROBLEMS) {
            self.warn(key, format!("unknown key{}", did_you_mean(key, known.iter())));
        }
    }

    /// Whether it has `key`. This does not make the key a known one.
    pub fn has(&self, key: &str) -> bool {
        self.field.json().get(key).is_some()
    }

    /// The member `key`, if it is there and not null.
    pub fn get(&self, key: &'static str) -> Option<Field<'a>> {
        self.known.borrow_mut().push(key);
        self.field.json().get(key).map(|json| self.field.member(key, json))
    }

    /// Reads the member `key`, if it is there.
    pub fn optional<T: Form>(&self, key: &'static str) -> Option<T> {
        T::read(&self.get(key)?)
    }

    /// Reads the member `key`, whose absence is an error.
    pub fn required<T: Form>(&self, key: &'static str) -> Option<T> {
        if !self.has(key) {
            self.error(key, "this is required, but missing");
        }
        self.optional(key)
    }

    /// Reads the member `key` into `value` if it is meant as a `T`, and returns whether it is.
    pub fn alternative<T: Alternative>(&self, key: &'static str, value: &mut Option<T>) -> bool {
        let fits = self.field.json().get(key).is_some_and(T::fits);
        if fits {
            *value = self.optional(key);
        }
        fits
    }

    /// Whether `key` holds text.
    pub fn has_text(&self, key: &str) -> bool {
        matches!(self.field.json().get(key), Some(Json::Text(_)))
    }

    /// Reads every member that has not been asked for, in order.
    pub fn rest<T>(&self, read: impl Fn(&Field<'_>) -> Option<T>) -> Vec<(String, T)> {
        self.take_any_key();
        let known = self.known.borrow();
        let rest = self
            .members
            .iter()
            .filter(|(key, json)| *json != Json::Null && !known.contains(&key.as_str()));
        rest.filter_map(|(key, json)| Some((key.clone(), read(&self.field.member(key, json))?)))
            .collect()
    }

    /// Which one of `keys` it has. None, or more than one, is an error about a `noun`.
    pub fn kind(&self, noun: &str, keys: &[&'static str]) -> Option<&'static str> {
        let found: Vec<_> = keys.iter().copied().filter(|key| self.has(key)).collect();
        if let [key] = found[..] {
            return Some(key);
        }
        self.take_any_key();
        if found.is_empty() {
            let hints = self.members.iter().take(32).map(|(key, _)| did_you_mean(key, keys));
            let hint = hints.max_by_key(String::len).unwrap_or_default();
            self.error("", format!("a {noun} needs one of the keys {}{hint}", keys.join(", ")));
        } else {
            self.error("", format!("a {noun} takes only one of the keys {}", found.join(", ")));
        }
        None
    }

    /// Whether nothing in it has been an error so far, so that rules between members make sense.
    pub fn is_valid(&self) -> bool {
        self.field.error_count() == self.errors_before
    }

    /// Reports an error at the path `below` this object, or with `""` at the object itself.
    pub fn error(&self, below: &str, message: impl Into<String>) {
        self.field.below(below).error(message);
    }

    /// Reports a warning, placed as for [`error`](Self::error).
    pub fn warn(&self, below: &str, message: impl Into<String>) {
        self.field.below(below).warn(message);
    }

    /// Reports an error if the list `key` is `length` long and that is more than `limit`.
    pub fn limit(&self, key: &str, length: usize, limit: usize) {
        if length > limit {
            self.error(key, format!("{length} are more than the limit of {limit}"));
        }
    }

    /// Reports an error if the list `key` is there and empty.
    pub fn needs_items(&self, key: &str) {
        if matches!(self.field.json().get(key), Some(Json::List(items)) if items.is_empty()) {
            self.error(key, "this list is empty; it needs at least one item");
        }
    }
}
