//! Objects that change only the keys that they have.

use super::{Field, Form, Shape};
use crate::Json;

/// A struct that can take some of another's fields. `#[form(overlay)]` implements it.
pub trait Overlay {
    /// Takes from `other` each field whose key `is_given`.
    fn overlay(&mut self, other: &Self, is_given: impl Fn(&str) -> bool);
}

/// Some of the keys of a `T`. What it leaves out is not at its default, but stays as it was.
#[derive(Clone, Debug, PartialEq)]
pub struct Partial<T> {
    value: T,
    /// As it was read, since writing `value` would lose the keys that are given at their default.
    written: Json,
}

impl<T: Default> Default for Partial<T> {
    fn default() -> Self {
        Self { value: T::default(), written: Json::Object(Vec::new()) }
    }
}

impl<T: Overlay> Partial<T> {
    /// `base`, with the keys that this has.
    pub fn over(&self, mut base: T) -> T {
        base.overlay(&self.value, |key| self.written.get(key).is_some());
        base
    }
}

impl<T: Form> Form for Partial<T> {
    fn read(field: &Field<'_>) -> Option<Self> {
        Some(Self { value: T::read(field)?, written: field.json().clone() })
    }

    fn write(&self) -> Json {
        self.written.clone()
    }

    fn shape() -> Shape {
        T::shape()
    }
}
