//! A place in a tree, from which values are read and to which faults are reported.

use std::{
    cell::{Cell, RefCell},
    ops::RangeInclusive,
    str::FromStr,
};

use super::{Form, Object};
use crate::{Json, Parsed, Problem, Problems, Severity};

/// Past this many problems in a file, more would only bury the first.
pub const MOST_PROBLEMS: usize = 500;

pub(crate) fn member_path(path: &str, key: &str) -> String {
    let key: String = key.chars().take(200).collect();
    if path.is_empty() { key } else { format!("{path}.{key}") }
}

#[derive(Default)]
struct Findings {
    problems: RefCell<Problems>,
    errors: Cell<usize>,
}

/// A value in a file, with its path.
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

    /// Whether it is an object's member called `key`.
    pub fn is_member(&self, key: &str) -> bool {
        self.path.rsplit('.').next() == Some(key)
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

    /// Reads a `T`, and gives it only if that reported no error.
    pub fn read_valid<T: Form>(&self) -> Option<T> {
        let errors_before = self.error_count();
        T::read(self).filter(|_| self.error_count() == errors_before)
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
        let object = Object::new(self.below(""), members);
        let value = read(&object);
        object.warn_of_unknown_keys();
        Some(value)
    }

    /// The same value under the path `below` this one, or with `""` under its own.
    pub(super) fn below(&self, below: &str) -> Self {
        let path =
            if below.is_empty() { self.path.clone() } else { member_path(&self.path, below) };
        Self { path, ..*self }
    }

    /// Its member `key`, which holds `json`.
    pub(super) fn member(&self, key: &str, json: &'a Json) -> Self {
        Self { json, path: member_path(&self.path, key), ..*self }
    }

    /// The errors in the whole file so far.
    pub(super) fn error_count(&self) -> usize {
        self.findings.errors.get()
    }
}
