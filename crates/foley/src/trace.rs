//! A log of decisions.

use std::fmt;

use foley_core::{Frame, Refusal};
use serde_json::{Map, Value};

/// One decision. It displays as one line of JSON, with at least `frame` and `type`.
#[derive(Clone, Debug, PartialEq)]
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
        if !self.is_on {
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
        self.lines.push(TraceLine(line.into()));
    }
}

/// `number` with the digits that it was written with, rather than those of its nearest `f64`.
pub(crate) fn short(number: f32) -> Value {
    number.to_string().parse::<f64>().map_or(Value::Null, Value::from)
}
