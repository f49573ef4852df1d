//! Descriptions of what a reader accepts, for schemas, the manual and forms.

use std::{borrow::Cow, ops::RangeInclusive};

use super::{Form, NUMBER_RANGE};
use crate::Json;

/// The JSON that one type reads.
#[derive(Clone, Debug)]
pub enum Shape {
    /// Anything.
    Any,
    /// `true` or `false`.
    Flag,
    /// Text, or an id that was typed as a number.
    Text,
    /// Text, where a number would mean something else.
    Label,
    /// A number.
    Number(Numbers),
    /// One of a few names.
    Names(Vec<Name>),
    /// A list.
    List {
        /// What each item is.
        item: Box<Shape>,
        /// Whether it needs an item.
        needs_items: bool,
        /// The most items, if there is a limit.
        limit: Option<usize>,
    },
    /// A list of fixed length, with what people call it.
    Tuple(&'static str, Vec<Shape>),
    /// An object whose keys are names of the author's choosing.
    Map(Box<Shape>),
    /// An object with known keys.
    Record(RecordType),
    /// Any one of these.
    Either(Vec<Shape>),
}

impl Shape {
    /// A list of any length.
    pub fn list(item: Self) -> Self {
        Self::List { item: Box::new(item), needs_items: false, limit: None }
    }

    /// This list, with at least one item.
    pub fn needing_items(mut self) -> Self {
        if let Self::List { needs_items, .. } = &mut self {
            *needs_items = true;
        }
        self
    }

    /// This list, with at most `most` items.
    pub fn with_at_most(mut self, most: usize) -> Self {
        if let Self::List { limit, .. } = &mut self {
            *limit = Some(most);
        }
        self
    }

    /// These names, less any that is not that of one of `values`.
    pub fn only(mut self, values: &[impl Form]) -> Self {
        if let Self::Names(names) = &mut self {
            names.retain(|name| values.iter().any(|it| it.write() == Json::Text(name.text.into())));
        }
        self
    }

    /// This number, counted in `unit`.
    pub fn in_unit(mut self, unit: &'static str) -> Self {
        if let Self::Number(numbers) = &mut self {
            numbers.unit = unit;
        }
        self
    }
}

/// The numbers that a key takes.
#[derive(Clone, Debug, PartialEq)]
pub struct Numbers {
    /// The least, unless it [is excluded](Self::excludes_min).
    pub min: f64,
    /// The greatest.
    pub max: f64,
    /// Whether a number has to be above `min`.
    pub excludes_min: bool,
    /// Whether fractions are refused.
    pub is_whole: bool,
    /// What it is counted in, such as `seconds`; empty for a plain number.
    pub unit: &'static str,
    /// The range of its unit or type, of which the key may take only a part.
    pub of_type: RangeInclusive<f64>,
}

impl Numbers {
    /// Any number in `range`.
    pub fn real(range: RangeInclusive<f64>) -> Self {
        let (min, max) = (*range.start(), *range.end());
        Self { min, max, excludes_min: false, is_whole: false, unit: "", of_type: NUMBER_RANGE }
    }

    /// All the numbers of a unit, whose range is `range`.
    pub fn of_unit(unit: &'static str, range: RangeInclusive<f64>) -> Self {
        Self { unit, of_type: range.clone(), ..Self::real(range) }
    }

    /// Any whole number in `range`.
    pub fn whole(range: RangeInclusive<f64>) -> Self {
        Self { is_whole: true, ..Self::of_unit("", range) }
    }
}

/// One of the names that a key takes.
#[derive(Clone, Copy, Debug)]
pub struct Name {
    /// As it is written.
    pub text: &'static str,
    /// What it means.
    pub sentence: &'static str,
}

/// A type of object. It is described only when asked, since a clip holds clips.
#[derive(Clone, Copy, Debug)]
pub struct RecordType {
    /// What people call it, such as `clip`.
    pub name: &'static str,
    /// Whether no other type has that name. A curve of gains shares its name with one of pitches.
    pub is_unique: bool,
    /// Adds its keys to a record.
    pub describe: fn(&mut Record),
}

impl RecordType {
    /// Its keys.
    pub fn record(&self) -> Record {
        Record::of(self.describe)
    }
}

/// The keys of an object.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Those that it may always have, in the order in which they are written.
    pub keys: Vec<Key>,
    /// If there are any, it is one of these, and may have that one's keys too.
    pub kinds: Vec<Kind>,
    /// What any other key holds, if it takes others.
    pub rest: Option<Shape>,
}

impl Record {
    /// The keys that `describe` adds.
    pub fn of(describe: impl FnOnce(&mut Self)) -> Self {
        let mut record = Self::default();
        describe(&mut record);
        record
    }
}

/// One of the things that an object can be.
#[derive(Clone, Debug)]
pub struct Kind {
    /// The key that says so, which is among `keys`.
    pub key: &'static str,
    /// Its keys.
    pub keys: Vec<Key>,
}

/// One key of an object.
#[derive(Clone, Debug)]
pub struct Key {
    /// As it is written.
    pub name: Cow<'static, str>,
    /// What it holds.
    pub shape: Shape,
    /// Whether leaving it out is an error.
    pub is_required: bool,
    /// What leaving it out means; null if that is no value.
    pub default: Json,
    /// What it does.
    pub sentence: &'static str,
}

impl Key {
    /// One that may be left out, and then has no value.
    pub fn new(name: &'static str, shape: Shape, sentence: &'static str) -> Self {
        Self { name: name.into(), shape, is_required: false, default: Json::Null, sentence }
    }
}
