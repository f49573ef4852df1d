//! A place in a tree, from which values are read and to which faults are reported.

use std::{
    cell::{Cell, RefCell},
    ops::RangeInclusive,
    str::FromStr,
};

use super::{Form, Json, Parsed};
use crate::{Problem, Problems, Severity, did_you_mean};

/// Past this many problems in a file, more would only bury the first.
pub(super) const MOST_PROBLEMS: usize = 500;

pub(super) fn member_path(path: &str, key: &str) -> String {
    let key: String = key.chars().take(200).collect();
    if path.is_empty() { key } else { format!("{path}.{key}") }
}

#[derive(Default)]
struct Findings {
    problems: RefCell<Problems>,
    errors: Cell<usize>,
}

/// A value in a file, with its path.
#[doc(hidden)]
pub struct Field<'a> {
    json: &'a Json,
    path: String,
    findings: &'a Findings,
}

impl<'a> Field<'a> {
    /// Reads a whole tree with `read`, and collects what it reports.
    pub fn read_root<T>(tree: &Json, read: impl FnOnce(&Field<'_>) -> Option<T>) -> Parsed<T> {
        let findings = Findings::default();
        let value = read(&Field { json: tree, path: String::new(), findings: &findings });
        Parsed::new(value, findings.problems.into_inner())
    }

    /// The value.
    pub fn json(&self) -> &'a Json {
        self.json
    }

    /// Reports an error here.
    pub fn error(&self, message: impl Into<String>) {
        self.report(Problem::error(&self.path, message));
    }

    /// Reports a warning here.
    pub fn warn(&self, message: impl Into<String>) {
        self.report(Problem::warning(&self.path, message));
    }

    /// Reports that the value is not `wanted`.
    pub fn expected<T>(&self, wanted: &str) -> Option<T> {
        self.error(format!("expected {wanted}, found {}", self.json.describe()));
        None
    }

    fn report(&self, problem: Problem) {
        let is_error = problem.severity == Severity::Error;
        let errors = self.findings.errors.get() + usize::from(is_error);
        self.findings.errors.set(errors);
        let mut problems = self.findings.problems.borrow_mut();
        if problems.len() < MOST_PROBLEMS || (is_error && errors <= MOST_PROBLEMS) {
            problems.push(problem);
        }
    }

    /// A number within `range`.
    pub fn number_in<T: FromStr + Into<f64> + Copy>(
        &self,
        range: RangeInclusive<f64>,
    ) -> Option<T> {
        let Json::Number(digits) = self.json else { return self.expected("a number") };
        let number = digits.parse::<T>().ok().filter(|number| range.contains(&(*number).into()));
        number.or_else(|| {
            self.expected(&format!("a number from {} to {}", range.start(), range.end()))
        })
    }

    /// A whole number within `range`; `2.0` is one.
    pub fn integer_in(&self, range: RangeInclusive<i64>) -> Option<i64> {
        let number: f64 = self.number_in(*range.start() as f64..=*range.end() as f64)?;
        if number.fract() == 0.0 { Some(number as i64) } else { self.expected("a whole number") }
    }

    /// The value that `names` gives to this text, in any letter case.
    pub fn one_of<T: Clone>(&self, names: &[(&str, T)]) -> Option<T> {
        if let Json::Text(text) | Json::Number(text) = self.json
            && let Some((_, value)) = names.iter().find(|(name, _)| name.eq_ignore_ascii_case(text))
        {
            return Some(value.clone());
        }
        let names: Vec<_> = names.iter().map(|(name, _)| format!("{name:?}")).collect();
        self.expected(&format!("one of {}", names.join(", ")))
    }

    /// The items of a list.
    pub fn items(&self) -> Option<impl Iterator<Item = Field<'a>>> {
        let Json::List(items) = self.json else { return self.expected("a list") };
        let item = |(index, json)| Field { json, path: format!("{}[{index}]", self.path), ..*self };
        Some(items.iter().enumerate().map(item))
    }

    /// Reads an object with `read`, then warns of each key that `read` did not ask for.
    pub fn object<T>(&self, read: impl FnOnce(&Object<'_>) -> T) -> Option<T> {
        let Json::Object(members) = self.json else { return self.expected("an object") };
        let object = Object {
            field: Field { path: self.path.clone(), ..*self },
            members,
            known: RefCell::default(),
            takes_any_key: Cell::new(false),
            errors_before: self.findings.errors.get(),
        };
        let value = read(&object);
        let known = object.known.borrow();
        let unknown = members.iter().filter(|(key, _)| !known.contains(&key.as_str()));
        for (key, _) in unknown.filter(|_| !object.takes_any_key.get()).take(MOST_PROBLEMS) {
            object.warn(key, format!("unknown key{}", did_you_mean(key, known.iter())));
        }
        Some(value)
    }
}

/// An object being read. It remembers which keys were asked for.
#[doc(hidden)]
pub struct Object<'a> {
    field: Field<'a>,
    members: &'a [(String, Json)],
    known: RefCell<Vec<&'static str>>,
    takes_any_key: Cell<bool>,
    errors_before: usize,
}

impl<'a> Object<'a> {
    fn member(&self, key: &str, json: &'a Json) -> Field<'a> {
        Field { json, path: member_path(&self.field.path, key), findings: self.field.findings }
    }

    /// Whether it has `key`. This does not make the key a known one.
    pub fn has(&self, key: &str) -> bool {
        self.field.json.get(key).is_some()
    }

    /// The member `key`, if it is there and not null.
    pub fn get(&self, key: &'static str) -> Option<Field<'a>> {
        self.known.borrow_mut().push(key);
        self.field.json.get(key).map(|json| self.member(key, json))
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

    /// Reads every member that has not been asked for, in order.
    pub fn rest<T>(&self, read: impl Fn(&Field<'_>) -> Option<T>) -> Vec<(String, T)> {
        self.takes_any_key.set(true);
        let known = self.known.borrow();
        let rest = self
            .members
            .iter()
            .filter(|(key, json)| *json != Json::Null && !known.contains(&key.as_str()));
        rest.filter_map(|(key, json)| Some((key.clone(), read(&self.member(key, json))?))).collect()
    }

    /// Which one of `keys` it has. None, or more than one, is an error about a `noun`.
    pub fn kind(&self, noun: &str, keys: &[&'static str]) -> Option<&'static str> {
        let found: Vec<_> = keys.iter().copied().filter(|key| self.has(key)).collect();
        if let [key] = found[..] {
            return Some(key);
        }
        self.takes_any_key.set(true);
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
    pub fn is_sound(&self) -> bool {
        self.field.findings.errors.get() == self.errors_before
    }

    /// Reports an error at the path `below` this object, or with `""` at the object itself.
    pub fn error(&self, below: &str, message: impl Into<String>) {
        self.field.report(Problem::error(self.path(below), message));
    }

    /// Reports a warning, placed as for [`error`](Self::error).
    pub fn warn(&self, below: &str, message: impl Into<String>) {
        self.field.report(Problem::warning(self.path(below), message));
    }

    /// Reports an error if the list `key` is `length` long and that is more than `limit`.
    pub fn limit(&self, key: &str, length: usize, limit: usize) {
        if length > limit {
            self.error(key, format!("{length} are more than the limit of {limit}"));
        }
    }

    /// Reports an error if the list `key` is there and empty.
    pub fn needs_items(&self, key: &str) {
        if matches!(self.field.json.get(key), Some(Json::List(items)) if items.is_empty()) {
            self.error(key, "this list is empty; it needs at least one item");
        }
    }

    fn path(&self, below: &str) -> String {
        if below.is_empty() {
            self.field.path.clone()
        } else {
            member_path(&self.field.path, below)
        }
    }

    pub(super) fn has_format(&self, version: u32, required: bool) -> bool {
        self.get("$schema");
        let fault = match self.get("format").map(|field| field.json) {
            Some(Json::Number(digits)) if digits.parse() == Ok(f64::from(version)) => return true,
            None if !required => return true,
            Some(other) => format!("found {}", other.describe()),
            None => "it is missing".to_owned(),
        };
        self.error("format", format!("this version of Foley reads format {version}, but {fault}"));
        // The keys of another format mean nothing here.
        self.takes_any_key.set(true);
        false
    }
}
