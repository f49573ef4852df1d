//! The descriptions of every format's keys, from which the page makes its forms.

use foley::EffectKind;
use foley_author::internal::format_shapes;
use foley_core::internal::{EffectKindExt, EffectSettingExt};
use foley_json::internal::{Key, Record, Shape};
use foley_mixer::internal::built_in_effects;
use serde_json::{Map, Value, json};

use crate::workspace::references::RULES;

pub(crate) fn describe() -> Value {
    let mut writer = Writer::default();
    let formats = Map::from_iter(
        format_shapes().map(|(name, shape)| (name.to_owned(), writer.shape(&shape))),
    );
    let effect = |kind: &EffectKind| {
        let mut keys =
            writer.keys(&Vec::from_iter(kind.settings().iter().map(EffectSettingExt::key)));
        keys.iter_mut()
            .zip(kind.settings())
            .for_each(|(key, setting)| key["isFixed"] = setting.fixed.into());
        json!({ "name": kind.name(), "sentence": kind.sentence(), "keys": keys })
    };
    let effects = Value::from_iter(built_in_effects().iter().map(effect));
    json!({ "formats": formats, "effects": effects, "records": writer.records, "references": RULES })
}

#[derive(Default)]
struct Writer {
    /// Each type of object is written once, which also lets a clip hold clips.
    records: Map<String, Value>,
}

impl Writer {
    fn shape(&mut self, shape: &Shape) -> Value {
        match shape {
            Shape::Any => json!({ "type": "any" }),
            Shape::Flag => json!({ "type": "flag" }),
            Shape::Text | Shape::Label => json!({ "type": "text" }),
            Shape::Number(it) => {
                json!({ "type": "number", "min": it.min, "max": it.max, "isWhole": it.is_whole, "unit": it.unit })
            }
            Shape::Names(names) => {
                let names =
                    names.iter().map(|it| json!({ "text": it.text, "sentence": it.sentence }));
                json!({ "type": "names", "names": Value::from_iter(names) })
            }
            Shape::List { item, limit, .. } => {
                json!({ "type": "list", "item": self.shape(item), "limit": limit })
            }
            Shape::Tuple(name, items) => {
                json!({ "type": "tuple", "name": name, "items": self.shapes(items) })
            }
            Shape::Map(value) => json!({ "type": "map", "value": self.shape(value) }),
            Shape::Record(kind) if kind.is_unique => {
                if !self.records.contains_key(kind.name) {
                    self.records.insert(kind.name.to_owned(), Value::Null);
                    self.records[kind.name] = self.record(&kind.record());
                }
                json!({ "type": "record", "name": kind.name })
            }
            Shape::Record(kind) => {
                json!({ "type": "record", "name": kind.name, "record": self.record(&kind.record()) })
            }
            Shape::Either(choices) => json!({ "type": "either", "choices": self.shapes(choices) }),
        }
    }

    fn shapes(&mut self, shapes: &[Shape]) -> Vec<Value> {
        shapes.iter().map(|shape| self.shape(shape)).collect()
    }

    fn record(&mut self, record: &Record) -> Value {
        let kinds = Value::from_iter(
            record.kinds.iter().map(|it| json!({ "key": it.key, "keys": self.keys(&it.keys) })),
        );
        json!({ "keys": self.keys(&record.keys), "kinds": kinds, "rest": record.rest.as_ref().map(|it| self.shape(it)) })
    }

    fn keys(&mut self, keys: &[Key]) -> Vec<Value> {
        let key = |key: &Key| {
            let Key { name, shape, is_required, default, sentence } = key;
            json!({ "name": name, "shape": self.shape(shape), "isRequired": is_required, "default": default, "sentence": sentence })
        };
        keys.iter().map(key).collect()
    }
}
