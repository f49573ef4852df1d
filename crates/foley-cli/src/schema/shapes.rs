//! The pieces that schemas are made of.

use serde_json::{Map, Value, json};

/// A key, which ends in `!` if it is required; its schema; and what it means.
pub(super) type Key = (&'static str, Value, &'static str);

pub(super) fn object(keys: impl IntoIterator<Item = Key>) -> Value {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for (key, schema, meaning) in keys {
        // Whatever stands beside a `$ref` is ignored.
        let mut schema =
            if schema.get("$ref").is_some() { json!({ "allOf": [schema] }) } else { schema };
        schema["description"] = meaning.into();
        required.extend(key.strip_suffix('!'));
        properties.insert(key.trim_end_matches('!').to_owned(), schema);
    }
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

/// `schema`, for an object that must have exactly one of `kinds`.
pub(super) fn one_of(mut schema: Value, kinds: &[&str]) -> Value {
    schema["oneOf"] = kinds.iter().map(|kind| json!({ "required": [kind] })).collect();
    schema
}

pub(super) fn either<const N: usize>(schemas: [Value; N]) -> Value {
    json!({ "anyOf": Vec::from(schemas) })
}

pub(super) fn shared(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

pub(super) fn list(item: Value) -> Value {
    json!({ "type": "array", "items": item })
}

pub(super) fn up_to(most: usize, item: Value) -> Value {
    json!({ "type": "array", "items": item, "minItems": 1, "maxItems": most })
}

pub(super) fn exactly(count: usize, item: Value) -> Value {
    json!({ "type": "array", "items": item, "minItems": count, "maxItems": count })
}

pub(super) fn by_name(value: Value) -> Value {
    json!({ "type": "object", "additionalProperties": value })
}

pub(super) fn names(names: &[&str]) -> Value {
    json!({ "enum": names })
}

pub(super) fn text() -> Value {
    json!({ "type": ["string", "number"] })
}

pub(super) fn flag() -> Value {
    json!({ "type": "boolean" })
}

pub(super) fn number() -> Value {
    json!({ "type": "number" })
}

pub(super) fn within(least: f64, most: f64) -> Value {
    json!({ "type": "number", "minimum": least, "maximum": most })
}

/// A time, a distance or a weight.
pub(super) fn size() -> Value {
    json!({ "type": "number", "minimum": 0 })
}

pub(super) fn count() -> Value {
    json!({ "type": "integer", "minimum": 0 })
}

pub(super) fn gain() -> Value {
    within(0.0, 1000.0)
}

pub(super) fn pitch() -> Value {
    within(1.0 / 64.0, 64.0)
}

pub(super) fn point() -> Value {
    exactly(3, number())
}

pub(super) fn span(value: Value) -> Value {
    either([value.clone(), exactly(2, value)])
}

pub(super) fn curved(value: Value) -> Value {
    either([
        value,
        object([
            ("parameter!", text(), "The parameter that it follows"),
            ("points!", list(exactly(2, number())), "Pairs of the parameter's value and this one"),
        ]),
    ])
}

pub(super) fn curve() -> Value {
    names(&["exp", "linear", "equalPower"])
}

pub(super) fn fade() -> Value {
    either([
        size(),
        object([("time!", size(), "Seconds"), ("curve", curve(), "Its shape; exp unless given")]),
    ])
}

pub(super) fn rolloff() -> Value {
    either([names(&["logarithmic", "linear"]), list(exactly(2, within(0.0, 1.0)))])
}

pub(super) fn sends() -> Value {
    list(object([
        ("to!", text(), "A bus"),
        ("gain", curved(span(gain())), "Its level"),
        ("preFader", flag(), "Whether it is taken before the volume"),
    ]))
}
