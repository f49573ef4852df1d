//! JSON Schemas, made from the shapes that the readers declare.

use foley_core::{
    EffectKind, EffectSetting,
    internal::{EffectKindExt, EffectSettingExt},
    json::Json,
};
use foley_json::internal::{Key, Kind, Name, Numbers, Record, RecordType, Shape};
use foley_mixer::internal::built_in_effects;
use serde_json::{Map, Value, json};

use crate::{
    formats::{FORMATS, Format},
    internal::value_words,
};

/// The JSON Schema of each format that people write, with that format's name.
pub fn schemas() -> impl Iterator<Item = (&'static str, Json)> {
    FORMATS.iter().map(|format| (format.name, of_format(format).into()))
}

fn of_format(format: &Format) -> Value {
    let mut writer = Writer::default();
    let root = writer.shape(&format.shape());
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": format!("Foley: {}", format.name),
        "allowComments": true,
        "allowTrailingCommas": true,
    });
    for (keyword, value) in root.as_object().into_iter().flatten() {
        schema[keyword] = value.clone();
    }
    if !writer.definitions.is_empty() {
        schema["definitions"] = writer.definitions.into();
    }
    schema
}

#[derive(Default)]
struct Writer {
    /// Each type of object is written once, which also lets a clip hold clips.
    definitions: Map<String, Value>,
}

impl Writer {
    fn shape(&mut self, shape: &Shape) -> Value {
        match shape {
            Shape::Any => json!({}),
            Shape::Flag => json!({ "type": "boolean" }),
            Shape::Text => json!({ "type": ["string", "number"] }),
            Shape::Label => json!({ "type": "string" }),
            Shape::Number(numbers) => {
                let mut schema = range(numbers);
                schema["type"] = if numbers.is_whole { "integer" } else { "number" }.into();
                schema
            }
            Shape::Names(names) => names_of(names),
            Shape::List { item, needs_items, limit } => {
                let mut schema = json!({ "type": "array", "items": self.shape(item) });
                if *needs_items {
                    schema["minItems"] = 1.into();
                }
                if let Some(limit) = limit {
                    schema["maxItems"] = (*limit).into();
                }
                schema
            }
            Shape::Tuple(_, items) => {
                let (count, items) = (items.len(), self.shapes(items));
                json!({ "type": "array", "items": items, "minItems": count, "maxItems": count })
            }
            Shape::Map(value) => {
                json!({ "type": "object", "additionalProperties": self.shape(value) })
            }
            Shape::Record(kind) if kind.is_unique => self.reference(kind),
            Shape::Record(kind) => self.record(&kind.record()),
            Shape::Either(choices) => json!({ "anyOf": self.shapes(choices) }),
        }
    }

    fn shapes(&mut self, shapes: &[Shape]) -> Vec<Value> {
        shapes.iter().map(|shape| self.shape(shape)).collect()
    }

    fn reference(&mut self, kind: &RecordType) -> Value {
        let name = kind.name.replace(' ', "-");
        if !self.definitions.contains_key(&name) {
            self.definitions.insert(name.clone(), Value::Null);
            let record = kind.record();
            let mut schema = self.record(&record);
            if record.rest.is_some() {
                schema["allOf"] = built_in_effects().iter().map(|it| effect(it, &record)).collect();
            }
            self.definitions[&name] = schema;
        }
        // Whatever stands beside a `$ref` is ignored, so it gets an object of its own.
        json!({ "allOf": [{ "$ref": format!("#/definitions/{name}") }] })
    }

    fn record(&mut self, record: &Record) -> Value {
        let mut schema = self.keys(&record.keys);
        schema["type"] = "object".into();
        if record.kinds.is_empty() {
            schema["additionalProperties"] =
                record.rest.as_ref().map_or(false.into(), |it| self.shape(it));
            return schema;
        }
        let kind = |kind: &Kind| {
            let mut branch = self.keys(&kind.keys);
            branch["propertyNames"] = only(record.keys.iter().chain(&kind.keys));
            branch
        };
        schema["anyOf"] = record.kinds.iter().map(kind).collect();
        schema
    }

    fn keys(&mut self, keys: &[Key]) -> Value {
        let properties: Map<_, _> =
            keys.iter().map(|key| described(key, self.shape(&key.shape))).collect();
        let required: Vec<_> =
            keys.iter().filter(|key| key.is_required).map(|key| &key.name).collect();
        json!({ "properties": properties, "required": required })
    }
}

fn described(key: &Key, mut schema: Value) -> (String, Value) {
    schema["description"] = format!("{} ({})", key.sentence, value_words(&key.shape)).into();
    if key.default != Json::Null {
        schema["default"] = json!(key.default);
    }
    (key.name.to_string(), schema)
}

fn only<'a>(keys: impl Iterator<Item = &'a Key>) -> Value {
    json!({ "enum": keys.map(|key| &key.name).collect::<Vec<_>>() })
}

fn range(numbers: &Numbers) -> Value {
    let least = if numbers.excludes_min { "exclusiveMinimum" } else { "minimum" };
    json!({ least: Json::Number(numbers.min.to_string()), "maximum": Json::Number(numbers.max.to_string()) })
}

/// A name such as `5.1` may be typed without its quotes.
fn names_of(names: &[Name]) -> Value {
    let texts = names.iter().map(|name| (json!(name.text), name.sentence));
    let numbers = names
        .iter()
        .filter_map(|name| Some((json!(name.text.parse::<f64>().ok()?), name.sentence)));
    let (values, sentences): (Vec<_>, Vec<_>) = texts.chain(numbers).unzip();
    json!({ "enum": values, "enumDescriptions": sentences })
}

/// What holds for an effect of a built-in kind. Any other kind may be the game's own, and takes any setting.
fn effect(kind: &EffectKind, record: &Record) -> Value {
    let keys: Vec<_> = kind.settings().iter().map(EffectSettingExt::key).collect();
    let setting = |(key, setting): (&Key, &EffectSetting)| {
        // Each keyword applies only to a value of its own type: a number, a range, a curve or a modulator.
        let mut schema = range(&setting.numbers());
        let number = schema.clone();
        schema["properties"] = json!({ "points": { "items": { "items": [{}, number] } }, "range": { "items": number }, "min": number, "max": number });
        schema["items"] = number;
        if setting.fixed {
            schema["type"] = if let Shape::Flag = key.shape {
                json!(["boolean", "number"])
            } else {
                "number".into()
            };
        }
        described(key, schema)
    };
    let properties: Map<_, _> = keys.iter().zip(kind.settings()).map(setting).collect();
    json!({
        "if": { "properties": { "type": { "const": kind.name(), "description": kind.sentence() } } },
        "then": { "properties": properties, "propertyNames": only(record.keys.iter().chain(&keys)) },
    })
}
