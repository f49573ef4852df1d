//! Whole files.

use crate::{
    Json, Problems,
    internal::{Field, Form, Members, read_document},
};

/// What came of reading a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed<T> {
    /// The value, unless there was an error.
    pub value: Option<T>,
    /// Every error and warning.
    pub problems: Problems,
}

impl<T> Parsed<T> {
    /// Keeps `value` only if `problems` holds no error.
    pub fn new(value: Option<T>, problems: Problems) -> Self {
        Self { value: value.filter(|_| !problems.has_errors()), problems }
    }

    /// Goes on to a next step, if there is a value, and gathers the problems of both.
    pub fn and_then<U>(mut self, next: impl FnOnce(T) -> Parsed<U>) -> Parsed<U> {
        let value = self.value.map(next).and_then(|parsed| {
            self.problems.extend(parsed.problems);
            parsed.value
        });
        Parsed::new(value, self.problems)
    }

    /// The value, dropping any warnings; or all the problems.
    pub fn into_result(self) -> Result<T, Problems> {
        self.value.ok_or(self.problems)
    }
}

/// A definition that makes a whole file, with a version under `format`. Only Foley's own types are.
pub trait Document: Members {
    /// The version that is written and read. Settings also read later ones, and keep the one they have.
    const FORMAT: u32;
    /// Reads a file's bytes.
    fn from_json(bytes: &[u8]) -> Parsed<Self> {
        Json::parse(bytes).and_then(|tree| Self::from_tree(&tree))
    }

    /// Reads parsed JSON.
    fn from_tree(tree: &Json) -> Parsed<Self> {
        Field::read_root(tree, read_document)
    }

    /// Writes it as a tree.
    fn to_tree(&self) -> Json {
        let format = ("format".to_owned(), Self::FORMAT.write());
        let mut members = Vec::from_iter(Self::NEWEST_FORMAT.is_none().then_some(format));
        self.write_members(&mut members);
        Json::Object(members)
    }

    /// Writes it as indented text.
    fn to_json(&self) -> String {
        format!("{:#}\n", self.to_tree())
    }

    /// The problems that a file holding this value would have. For values built in code.
    fn validate(&self) -> Problems {
        Self::from_tree(&self.to_tree()).problems
    }
}
