//! The keys that every whole file has beside its own.

use super::{Field, Key, Numbers, Object, Record, RecordType, Shape};
use crate::{Document, Json};

const SCHEMA: &str = "$schema";
const FORMAT: &str = "format";

/// Reads a document, which may lie within a larger tree.
pub fn read_document<T: Document>(field: &Field<'_>) -> Option<T> {
    field.object(|object| has_format::<T>(object).then(|| T::read_members(object)))?
}

fn has_format<T: Document>(object: &Object<'_>) -> bool {
    object.get(SCHEMA);
    let newest = T::NEWEST_FORMAT.unwrap_or(T::FORMAT);
    let is_read = |digits: &str| (T::FORMAT..=newest).any(|it| digits.parse() == Ok(f64::from(it)));
    let fault = match object.get(FORMAT).map(|field| field.json()) {
        Some(Json::Number(digits)) if is_read(digits) => return true,
        None if !T::NEEDS_FORMAT => return true,
        Some(other) => format!("found {}", other.describe()),
        None => "it is missing".to_owned(),
    };
    let later = T::NEWEST_FORMAT.map(|newest| format!(" to {newest}")).unwrap_or_default();
    let cause = format!("this version of Foley reads format {}{later}, but {fault}", T::FORMAT);
    object.error(FORMAT, cause);
    // The keys of another format mean nothing here.
    object.take_any_key();
    false
}

/// What [`read_document`] accepts. `name` is what messages and the manual call such a document.
pub fn document_shape<T: Document>(name: &'static str) -> Shape {
    let describe = |record: &mut Record| {
        let version = f64::from(T::FORMAT);
        let version = Shape::Number(Numbers::whole(version..=version));
        let format = Key::new(FORMAT, version, "The version of this format.");
        record.keys.push(Key::new(SCHEMA, Shape::Any, "Its JSON Schema, for text editors."));
        record.keys.extend(
            T::NEWEST_FORMAT.is_none().then_some(Key { is_required: T::NEEDS_FORMAT, ..format }),
        );
        T::describe(record);
    };
    Shape::Record(RecordType { name, is_unique: false, describe })
}
