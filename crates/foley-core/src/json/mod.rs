//! Reading and writing JSON as people save it.
//!
//! Serde stops at the first fault and cannot suggest a key, so definitions read themselves from a
//! `Field`, which collects every problem with its path. Their serde impls go the same way.

mod field;
mod forms;
mod macros;
mod patch;
mod print;
mod text;
mod tree;

pub use field::{Field, Object};
pub use tree::Json;

use crate::Problems;

/// A value with a JSON form.
#[doc(hidden)]
pub trait Form: Sized {
    /// Reads it, reporting each fault to `field`. It is only used if no error was reported.
    fn read(field: &Field<'_>) -> Option<Self>;

    /// Writes it.
    fn write(&self) -> Json;
}

/// A value whose form is members of an object, which it may share with others.
#[doc(hidden)]
pub trait Members: Sized {
    /// Reads its members, reporting each fault to `object`.
    fn read_members(object: &Object<'_>) -> Self;

    /// Appends its members, leaving out those at their default.
    fn write_members(&self, members: &mut Vec<(String, Json)>);
}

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
    /// The version that is written, and the only one that is read.
    const FORMAT: u32;
    /// Whether a file with no `format` is refused, rather than taken as the first version.
    #[doc(hidden)]
    const FORMAT_IS_REQUIRED: bool = false;

    /// Reads a file's bytes.
    fn from_json(bytes: &[u8]) -> Parsed<Self> {
        Json::parse(bytes).and_then(|tree| Self::from_tree(&tree))
    }

    /// Reads parsed JSON.
    fn from_tree(tree: &Json) -> Parsed<Self> {
        Field::read_root(tree, Self::from_field)
    }

    /// Reads one that lies within a larger tree.
    #[doc(hidden)]
    fn from_field(field: &Field<'_>) -> Option<Self> {
        field.object(|object| {
            let readable = object.has_format(Self::FORMAT, Self::FORMAT_IS_REQUIRED);
            readable.then(|| Self::read_members(object))
        })?
    }

    /// Writes it as a tree.
    fn to_tree(&self) -> Json {
        let mut members = vec![("format".to_owned(), Self::FORMAT.write())];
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
