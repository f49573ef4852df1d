//! The traits that `#[derive(Form)]` implements.

use serde::{Deserialize, Deserializer, de::Error};

use super::{Field, Object, Record, Shape};
use crate::Json;

/// A value with a JSON form.
pub trait Form: Sized {
    /// Reads it, reporting each fault to `field`. It is only used if no error was reported.
    fn read(field: &Field<'_>) -> Option<Self>;

    /// Writes it.
    fn write(&self) -> Json;

    /// What [`read`](Self::read) accepts.
    fn shape() -> Shape;
}

/// A value that a key can hold in place of its usual one.
///
/// A released field cannot change its type, so a key that comes to take more gets a second field.
pub trait Alternative: Form {
    /// Whether `json` is meant as one of these.
    fn fits(json: &Json) -> bool;
}

/// The shape of a key that holds its `usual` value, or else a `T`. The function only names that type.
pub fn or_shape<T: Form, U>(usual: Shape, _: impl Fn(T) -> U) -> Shape {
    Shape::Either(vec![usual, T::shape()])
}

/// A value whose form is members of an object, which it may share with others.
pub trait Members: Sized {
    /// For a whole file: whether one with no `format` is refused, rather than taken as the first version.
    const NEEDS_FORMAT: bool = false;
    /// Set for a document that reads several versions, and has `format` among its own members.
    const NEWEST_FORMAT: Option<u32> = None;

    /// Reads its members, reporting each fault to `object`.
    fn read_members(object: &Object<'_>) -> Self;

    /// Appends its members, leaving out those at their default.
    fn write_members(&self, members: &mut Vec<(String, Json)>);

    /// Adds its keys to `record`.
    fn describe(record: &mut Record);
}

/// An enum whose variant is told by which key an object has, as a clip's is by `sound` or `random`.
pub trait Kinds: Sized {
    /// The key of each variant.
    const KEYS: &[&str];

    /// Reads the variant that has `key`; `None` if there is no such variant.
    fn read_kind(key: &str, object: &Object<'_>) -> Option<Self>;

    /// Appends its key and its other members.
    fn write_kind(&self, members: &mut Vec<(String, Json)>);

    /// Adds each variant to the kinds of `record`.
    fn describe_kinds(record: &mut Record);
}

/// The object that holds only the members of `value`.
pub fn object_of(value: &impl Members) -> Json {
    let mut members = Vec::new();
    value.write_members(&mut members);
    Json::Object(members)
}

/// Reads a value for serde with `read`. Its errors become one message, and its warnings are dropped.
pub fn deserialize<'de, T, D: Deserializer<'de>>(
    from: D,
    read: impl FnOnce(&Field<'_>) -> Option<T>,
) -> Result<T, D::Error> {
    Field::read_root(&Json::deserialize(from)?, read).into_result().map_err(Error::custom)
}
