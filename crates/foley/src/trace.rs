//! A log of decisions.

use std::fmt;

use foley_core::{Frame, Refusal};
use serde_json::{Map, Value};

/// One decision. It displays as one line of JSON, with at least `frame` and `type`.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct TraceLine(Value);

impl fmt::Display for TraceLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.0)
    }
}

/// Builds nothing while it is off, so that commands do not allocate.
#[derive(Default)]
pub(crate) struct Trace {
    pub is_on: bool,
    pub lines: Vec<TraceLine>,
    /// Counted even while it is off.
    pub refusals: u64,
    /// While recording: the lines that a replay could not work out for itself.
    pub notes: Option<Vec<Value>>,
}

impl Trace {
    /// `details` gives an object, whose null members are left out.
    pub fn add(
        &mut self,
        frame: Frame,
        kind: &str,
        refusal: Option<Refusal>,
        details: impl FnOnce() -> Value,
    ) {
        self.refusals += u64::from(refusal.is_some());
        let notes = self
            .notes
            .as_mut()
            .filter(|_| refusal.is_some() || ["post", "startLoop", "dropout"].contains(&kind));
        if !self.is_on && notes.is_none() {
            return;
        }
        let mut line = Map::from_iter([
            ("frame".to_owned(), frame.0.into()),
            ("type".to_owned(), kind.into()),
        ]);
        if let Value::Object(details) = details() {
            line.extend(details.into_iter().filter(|(_, value)| !value.is_null()));
        }
        line.extend(refusal.map(|refusal| ("refused".to_owned(), serde_json::json!(refusal))));
        line.extend(refusal.map(|refusal| ("reason".to_owned(), refusal.to_string().into())));
        notes.into_iter().for_each(|notes| notes.push(line.clone().into()));
        self.lines.extend(self.is_on.then(|| TraceLine(line.into())));
    }

    pub fn repeat(&mut self, note: &Value) {
        self.lines.extend((self.is_on && note.is_object()).then(|| TraceLine(note.clone())));
    }
}

/// `number` with the digits that it was written with, rather than those of its nearest `f64`.
pub(crate) fn short(number: f32) -> Value {
    number.to_string().parse::<f64>().map_or(Value::Null, Value::from)
}
