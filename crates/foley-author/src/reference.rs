//! The manual's tables of keys, made from the shapes that the readers declare.

use std::{collections::BTreeMap, fmt::Write};

use foley_core::{
    EffectKind,
    internal::{Behaviour, Difference, EffectKindExt, EffectSettingExt},
    json::Json,
};
use foley_json::internal::{Key, Numbers, Record, Shape};
use foley_mixer::internal::built_in_effects;

use crate::formats::FORMATS;

/// Every type of object in every format, by its name.
pub struct Reference(BTreeMap<&'static str, Record>);

impl Default for Reference {
    fn default() -> Self {
        let mut reference = Self(BTreeMap::new());
        FORMATS.iter().for_each(|format| reference.gather(&format.shape()));
        reference
    }
}

impl Reference {
    fn gather(&mut self, shape: &Shape) {
        match shape {
            Shape::Any
            | Shape::Flag
            | Shape::Text
            | Shape::Label
            | Shape::Number(_)
            | Shape::Names(_) => {}
            Shape::List { item, .. } | Shape::Map(item) => self.gather(item),
            Shape::Tuple(_, shapes) | Shape::Either(shapes) => {
                shapes.iter().for_each(|it| self.gather(it))
            }
            Shape::Record(kind) if self.0.contains_key(kind.name) => {}
            Shape::Record(kind) => {
                let record = kind.record();
                self.0.insert(kind.name, record.clone());
                let keys =
                    record.keys.iter().chain(record.kinds.iter().flat_map(|kind| &kind.keys));
                keys.for_each(|key| self.gather(&key.shape));
            }
        }
    }

    /// A Markdown table of what sounds different in each format of `foley.json`.
    pub fn differences() -> String {
        let row = |it: &Difference| format!("| {} | {} | {} |\n", it.since, it.subject, it.effect);
        let head = "| from format | in | what is different |\n|---|---|---|\n".to_owned();
        Behaviour::DIFFERENCES.iter().map(row).fold(head, |table, row| table + &row)
    }

    /// The name of each type of object.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys().copied()
    }

    /// A Markdown table of the keys of these types of object; `None` if one is unknown. A type can be
    /// given as `case - clip`, for those of its keys that the second does not have.
    pub fn table(&self, names: &[&str]) -> Option<String> {
        let mut groups = Vec::new();
        for name in names {
            let (name, less) = name.split_once(" - ").unwrap_or((name, ""));
            let record = self.0.get(name)?;
            let less = if less.is_empty() { &Record::default() } else { self.0.get(less)? };
            for kind in record.kinds.iter().filter(|_| less.kinds.is_empty()) {
                groups.push((format!("`{}`", kind.key), rows(&kind.keys)));
            }
            // The manual says once that every file has these two.
            let is_own = |key: &&Key| {
                !["$schema", "format"].contains(&&*key.name)
                    && less.keys.iter().all(|it| it.name != key.name)
            };
            let any = if record.kinds.len() > less.kinds.len() { "any " } else { "" };
            groups.push((format!("{any}{name}"), rows(record.keys.iter().filter(is_own))));
        }
        Some(table("in", groups))
    }

    /// A Markdown table of the built-in effects and their settings.
    pub fn effects() -> String {
        let group = |kind: EffectKind| {
            let keys: Vec<_> = kind.settings().iter().map(EffectSettingExt::key).collect();
            let own = format!("| | | {}", kind.sentence());
            (format!("`{}`", kind.name()), [own].into_iter().chain(rows(&keys)).collect())
        };
        table("`type`", built_in_effects().into_iter().map(group).collect())
    }
}

fn rows<'a>(keys: impl IntoIterator<Item = &'a Key>) -> Vec<String> {
    let row = |key: &Key| {
        let default = match &key.default {
            _ if key.is_required => "required".to_owned(),
            Json::Number(digits) => digits.replace('-', "−"),
            Json::Bool(flag) => flag.to_string(),
            Json::Text(text) if !text.is_empty() => format!("`{text}`"),
            Json::Null | Json::Text(_) | Json::List(_) | Json::Object(_) => String::new(),
        };
        let (value, sentence) = (value_words(&key.shape), key.sentence.trim_end_matches('.'));
        format!("`{}` | {value} | {default} | {sentence}", key.name)
    };
    keys.into_iter().map(row).collect()
}

/// Each group is a name and its rows. One whose later rows repeat those of the group before says so.
fn table(heading: &str, mut groups: Vec<(String, Vec<String>)>) -> String {
    const COLUMNS: &str = "key | value | default | meaning |";
    groups.retain(|(_, rows)| !rows.is_empty());
    if let [(_, rows)] = &groups[..] {
        let rows: String = rows.iter().map(|row| format!("| {row} |\n")).collect();
        return format!("| {COLUMNS}\n|---|---|---|---|\n{rows}").replace("|  |", "| |");
    }
    let mut text = format!("| {heading} | {COLUMNS}\n|---|---|---|---|---|\n");
    for (index, (name, rows)) in groups.iter().enumerate() {
        let _ = writeln!(text, "| {name} | {} |", rows[0].trim_end_matches('.'));
        let twin =
            groups[..index].iter().find(|(_, earlier)| rows.len() > 2 && earlier[1..] == rows[1..]);
        if let Some((twin, _)) = twin {
            let _ = writeln!(text, "| | | | | Its other keys are those of {twin} |");
        } else {
            rows[1..].iter().for_each(|row| _ = writeln!(text, "| | {row} |"));
        }
    }
    text.replace("|  |", "| |")
}

/// What a key of this shape holds, in a few words.
pub fn value_words(shape: &Shape) -> String {
    let mut choices = Vec::new();
    add_choices(shape, &mut choices);
    match choices.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => choices.concat(),
    }
}

fn add_choices(shape: &Shape, choices: &mut Vec<String>) {
    let words = match shape {
        Shape::Either(shapes) => return shapes.iter().for_each(|it| add_choices(it, choices)),
        Shape::Names(names) => {
            return choices.extend(names.iter().map(|name| format!("`{}`", name.text)));
        }
        Shape::Any => "anything".to_owned(),
        Shape::Flag => "flag".to_owned(),
        Shape::Text => "text".to_owned(),
        Shape::Label => "label".to_owned(),
        Shape::Number(numbers) => number_words(numbers),
        Shape::List { item, limit, .. } => {
            let limit = limit.map(|most| format!(", up to {most}")).unwrap_or_default();
            format!("[{}, …]{limit}", value_words(item))
        }
        Shape::Tuple(name, _) => (*name).to_owned(),
        Shape::Map(value) => format!("{{name: {}}}", value_words(value)),
        Shape::Record(kind) => kind.name.to_owned(),
    };
    if !choices.contains(&words) {
        choices.push(words);
    }
}

/// The manual gives each unit's own range once, so only a narrower one is spelt out.
fn number_words(numbers: &Numbers) -> String {
    let [min, max] = [numbers.min, numbers.max].map(|end| end.to_string().replace('-', "−"));
    let has_min = numbers.excludes_min || numbers.min > *numbers.of_type.start();
    let has_max = numbers.max < *numbers.of_type.end();
    let noun = match numbers.unit {
        "" if numbers.is_whole => "whole number",
        "" => "number",
        unit => unit,
    };
    let from = if numbers.excludes_min { "above" } else { "from" };
    match (has_min, has_max) {
        _ if numbers.min == numbers.max => min,
        (false, false) => noun.to_owned(),
        (true, false) => format!("{noun} {from} {min}"),
        (false, true) => format!("{noun} up to {max}"),
        (true, true) if numbers.excludes_min => format!("{noun} above {min}, up to {max}"),
        (true, true) => format!("{noun} from {min} to {max}"),
    }
}
