//! A log of decisions.

use std::fmt;

use foley_core::{Frame, Refusal};
use serde_json::{Map, Value, json};

/// One decision. It displays as one line of JSON, with at least `frame` and `type`.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct TraceLine(Value);

impl fmt::Display for TraceLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.0)
    }
}

pub(crate) struct Trace {
    pub is_on: bool,
    pub lines: Vec<TraceLine>,
    /// Counted even while it is off.
    pub refusals: u64,
    /// While recording: the lines that a replay could not work out for itself.
    pub notes: Option<Vec<Value>>,
}

/// A line that is being made. One that is never described is left out, and so is its refusal.
pub(crate) struct Line {
    frame: Frame,
    kind: Option<&'static str>,
    /// `None` while nothing would read them, so that commands do not allocate.
    details: Option<Box<Map<String, Value>>>,
    is_wanted: bool,
    /// How many lines there were when it was begun.
    lines_before: usize,
    comes_first: bool,
    is_note: bool,
}

impl Line {
    /// Gives it its type. `details` gives an object, whose null members are left out.
    #[inline]
    pub fn describe(&mut self, kind: &'static str, details: impl FnOnce() -> Value) {
        self.kind = Some(kind);
        self.add(details);
    }

    /// Like [`describe`](Self::describe), for a command whose line comes before those of the commands that
    /// it gives, rather than after them.
    #[inline]
    pub fn describe_first(&mut self, kind: &'static str, details: impl FnOnce() -> Value) {
        self.comes_first = true;
        self.describe(kind, details);
    }

    /// Adds more details, or replaces some.
    #[inline]
    pub fn add(&mut self, details: impl FnOnce() -> Value) {
        if self.is_wanted
            && let Value::Object(details) = details()
        {
            self.details.get_or_insert_default().extend(details);
        }
    }

    /// Its type, once it has been described.
    pub fn kind(&self) -> Option<&'static str> {
        self.kind
    }

    /// Moves it to `frame`, if that is later.
    pub fn postpone_to(&mut self, frame: Frame) {
        self.frame = self.frame.max(frame);
    }

    /// Has a recording keep it, as it does every refusal, because a replay would not give it.
    pub fn keep_in_recording(&mut self) {
        self.is_note = true;
    }
}

impl Trace {
    pub fn new(is_recording: bool) -> Self {
        Self { is_on: false, lines: Vec::new(), refusals: 0, notes: is_recording.then(Vec::new) }
    }

    /// Whether anything reads its lines.
    #[inline]
    pub fn is_wanted(&self) -> bool {
        self.is_on || self.notes.is_some()
    }

    #[inline]
    pub fn begin(&self, frame: Frame) -> Line {
        Line {
            frame,
            kind: None,
            details: None,
            is_wanted: self.is_wanted(),
            lines_before: self.lines.len(),
            comes_first: false,
            is_note: false,
        }
    }

    #[inline]
    pub fn finish(&mut self, line: Line, refusal: Option<Refusal>) {
        let Some(kind) = line.kind else { return };
        self.refusals += u64::from(refusal.is_some());
        if line.is_wanted {
            self.write(kind, line, refusal);
        }
    }

    /// A line with nothing but a refusal.
    pub fn refuse(&mut self, frame: Frame, kind: &'static str, refusal: Refusal) {
        self.finish(Line { kind: Some(kind), ..self.begin(frame) }, Some(refusal));
    }

    fn write(&mut self, kind: &str, line: Line, refusal: Option<Refusal>) {
        let mut members = Map::new();
        members.insert("frame".to_owned(), line.frame.0.into());
        members.insert("type".to_owned(), kind.into());
        members.extend(
            line.details.unwrap_or_default().into_iter().filter(|(_, value)| !value.is_null()),
        );
        if let Some(refusal) = refusal {
            let reason =
                members.shift_remove("reason").unwrap_or_else(|| refusal.to_string().into());
            members.insert("refused".to_owned(), json!(refusal));
            members.insert("reason".to_owned(), reason);
        }
        if let Some(notes) = self.notes.as_mut().filter(|_| line.is_note || refusal.is_some()) {
            notes.push(members.clone().into());
        }
        if self.is_on {
            let place = if line.comes_first { line.lines_before } else { self.lines.len() };
            self.lines.insert(place, TraceLine(members.into()));
        }
    }

    /// Adds a line that a recording kept.
    pub fn repeat(&mut self, note: &Value) {
        self.lines.extend((self.is_on && note.is_object()).then(|| TraceLine(note.clone())));
    }
}

/// `number` with the digits that it was written with, rather than those of its nearest `f64`.
pub(crate) fn short(number: f32) -> Value {
    number.to_string().parse::<f64>().map_or(Value::Null, Value::from)
}
