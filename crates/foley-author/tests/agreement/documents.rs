//! Documents made from a JSON Schema alone, each to try one place in it.

use foley_core::{Rng, Seed};
use serde_json::{Map, Value, json};

/// A document with a plain value at some place, and others with values at and past that place's bounds.
pub struct Probe {
    pub place: String,
    pub plain: Value,
    pub others: Vec<Value>,
}

impl Probe {
    /// The same values, each put within a larger document.
    fn within(self, step: &str, wrap: impl Fn(Value) -> Value) -> Self {
        let others = self.others.into_iter().map(&wrap).collect();
        Self { place: format!("/{step}{}", self.place), plain: wrap(self.plain), others }
    }
}

pub struct Maker<'a> {
    root: &'a Value,
    rng: Rng,
    /// The definitions that have been gone through. Once is enough, and clips can nest in very many orders.
    probed: Vec<&'a str>,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn with(object: &Value, key: &str, value: Value) -> Value {
    let mut object = object.clone();
    object[key] = value;
    object
}

impl<'a> Maker<'a> {
    pub fn new(root: &'a Value, seed: Seed) -> Self {
        Self { root, rng: Rng::new(seed), probed: Vec::new() }
    }

    fn definition(&self, schema: &'a Value) -> Option<(&'a str, &'a Value)> {
        let pointer = schema["allOf"][0]["$ref"].as_str()?;
        Some((pointer, self.root.pointer(&pointer[1..]).unwrap()))
    }

    fn range(schema: &Value) -> Option<(f64, f64)> {
        let min = schema["minimum"].as_f64().or(schema["exclusiveMinimum"].as_f64())?;
        Some((min, schema["maximum"].as_f64()?))
    }

    /// A value that `schema` accepts, with no more than it requires.
    fn plain(&mut self, schema: &'a Value) -> Value {
        if let Some((_, definition)) = self.definition(schema) {
            return self.plain(definition);
        } else if let Some((min, max)) = Self::range(schema) {
            // Small numbers seldom break a rule between keys.
            let number = self.rng.between(min.max(-1.0), max.min(min.max(0.0) + 20.0));
            let number = if schema["type"] == "integer" { number.ceil() } else { number };
            return json!(number.clamp(min, max));
        }
        match schema["type"].as_str() {
            Some("object") => self.plain_object(&[schema, &schema["anyOf"][0]]),
            Some("array") if schema["items"].is_array() => {
                list(&schema["items"]).iter().map(|item| self.plain(item)).collect()
            }
            Some("array") => json!([self.plain(&schema["items"])]),
            Some("boolean") => json!(self.rng.unit() < 0.5),
            _ if schema["anyOf"].is_array() => self.plain(&schema["anyOf"][0]),
            _ if schema["enum"].is_array() => schema["enum"][0].clone(),
            _ => json!("a"),
        }
    }

    fn plain_object(&mut self, parts: &[&'a Value]) -> Value {
        let mut object = Map::new();
        for part in parts {
            for key in list(&part["required"]).iter().filter_map(Value::as_str) {
                object.insert(key.to_owned(), self.plain(&part["properties"][key]));
            }
        }
        object.into()
    }

    /// One for each number, name, list and object in `schema`.
    pub fn probes(&mut self, schema: &'a Value) -> Vec<Probe> {
        if let Some((name, definition)) = self.definition(schema) {
            if self.probed.contains(&name) {
                return Vec::new();
            }
            self.probed.push(name);
            return self.probes(definition);
        }
        let plain = self.plain(schema);
        let here = |others| vec![Probe { place: String::new(), plain: plain.clone(), others }];
        if let Some((min, max)) = Self::range(schema) {
            // The margin is more than a 32-bit number can round away.
            let margin = |end: f64| {
                if schema["type"] == "integer" { 1.0 } else { 1e-3 * end.abs().max(0.1) }
            };
            let numbers =
                [min, max, min - margin(min), max + margin(max), (min + max) / 2.0 + 0.25];
            return here(numbers.map(Value::from).into());
        }
        match schema["type"].as_str() {
            Some("object") => self.object_probes(schema),
            Some("array") => self.list_probes(schema, &plain),
            _ if schema["anyOf"].is_array() => {
                list(&schema["anyOf"]).iter().flat_map(|choice| self.probes(choice)).collect()
            }
            _ if schema["enum"].is_array() => {
                here([list(&schema["enum"]), &[json!("nonsense")]].concat())
            }
            _ => here(vec![json!([[]])]),
        }
    }

    fn list_probes(&mut self, schema: &'a Value, plain: &Value) -> Vec<Probe> {
        let most = schema["maxItems"].as_u64().map(|most| most as usize);
        let lengths = [Some(0), most, most.map(|most| most + 1)].into_iter().flatten();
        let others =
            lengths.map(|length| list(plain).iter().cycle().take(length).cloned().collect());
        let mut probes =
            vec![Probe { place: String::new(), plain: plain.clone(), others: others.collect() }];
        let items =
            schema["items"].as_array().map_or(vec![&schema["items"]], |it| it.iter().collect());
        for (index, item) in items.into_iter().enumerate() {
            let wrap = |value| {
                let mut list = plain.clone();
                list[index] = value;
                list
            };
            probes.extend(
                self.probes(item).into_iter().map(|it| it.within(&index.to_string(), wrap)),
            );
        }
        probes
    }

    fn object_probes(&mut self, schema: &'a Value) -> Vec<Probe> {
        let mut probes = Vec::new();
        let kinds =
            if schema["anyOf"].is_array() { list(&schema["anyOf"]) } else { &[Value::Null] };
        for (index, kind) in kinds.iter().enumerate() {
            let plain = self.plain_object(&[schema, kind]);
            // Each key left out, an unknown one, and each that only another kind has.
            let mut others = vec![with(&plain, "nonsense", json!(1))];
            for (key, _) in members(&plain) {
                others.push(
                    members(&plain)
                        .filter(|it| it.0 != key)
                        .map(|(k, v)| (k.clone(), v.clone()))
                        .collect(),
                );
            }
            for (key, value) in kinds.iter().flat_map(|other| members(&other["properties"])) {
                if kind["properties"][key].is_null() {
                    others.push(with(&plain, key, self.plain(value)));
                }
            }
            probes.push(Probe { place: String::new(), plain: plain.clone(), others });

            let shared = members(&schema["properties"]).filter(|_| index == 0);
            let any = Some(&schema["additionalProperties"]).filter(|it| it.is_object());
            let keys = shared
                .chain(members(&kind["properties"]))
                .map(|(key, value)| (key.as_str(), value));
            for (key, value) in keys.chain(any.map(|value| ("a", value))) {
                let wrap = |value| with(&plain, key, value);
                probes.extend(self.probes(value).into_iter().map(|it| it.within(key, wrap)));
            }
        }
        for effect in list(&schema["allOf"]) {
            probes.extend(self.effect_probes(effect));
        }
        probes
    }

    /// Each setting of a built-in effect, as a number and on a curve.
    fn effect_probes(&mut self, effect: &'a Value) -> Vec<Probe> {
        let plain = json!({ "type": effect["if"]["properties"]["type"]["const"] });
        let others = vec![with(&plain, "nonsense", json!(1))];
        let mut probes = vec![Probe { place: String::new(), plain: plain.clone(), others }];
        for (key, setting) in members(&effect["then"]["properties"]) {
            let curve = |value| json!({ "parameter": "a", "points": [[0, value]] });
            for mut probe in self.probes(setting) {
                probe.others.extend(probe.others.clone().into_iter().map(curve));
                probes.push(probe.within(key, |value| with(&plain, key, value)));
            }
        }
        probes
    }
}
