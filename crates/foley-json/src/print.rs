//! Writing a tree as text, with each number's own digits.

use std::fmt::{self, Write};

use crate::Json;

/// A list or an object stays on one line if that line is no longer than this.
const WIDTH: usize = 100;

/// Counts what is written, and fails once that is too much.
struct Room(usize);

impl Write for Room {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.checked_sub(text.len()).ok_or(fmt::Error)?;
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Compact,
    OneLine,
    /// At this depth.
    Indented(usize),
}

fn quoted(text: &str, out: &mut dyn Write) -> fmt::Result {
    out.write_str(&serde_json::to_string(text).map_err(|_| fmt::Error)?)
}

fn print(json: &Json, layout: Layout, out: &mut dyn Write) -> fmt::Result {
    let (brackets, items): (_, &mut dyn Iterator<Item = (Option<&String>, &Json)>) = match json {
        Json::Null => return out.write_str("null"),
        Json::Bool(flag) => return write!(out, "{flag}"),
        Json::Number(digits) if serde_json::from_str::<serde::de::IgnoredAny>(digits).is_ok() => {
            return out.write_str(digits);
        }
        // Such as NaN. As text it is refused by name when it is read.
        Json::Number(text) | Json::Text(text) => return quoted(text, out),
        Json::List(items) => (['[', ']'], &mut items.iter().map(|item| (None, item))),
        Json::Object(members) => {
            (['{', '}'], &mut members.iter().map(|(key, value)| (Some(key), value)))
        }
    };
    let layout = match layout {
        Layout::Indented(depth @ 1..)
            if print(json, Layout::OneLine, &mut Room(WIDTH.saturating_sub(2 * depth))).is_ok() =>
        {
            Layout::OneLine
        }
        other => other,
    };
    let gap = |out: &mut dyn Write, deeper: usize, is_edge: bool| match layout {
        Layout::Indented(depth) => write!(out, "\n{:1$}", "", 2 * (depth + deeper)),
        Layout::OneLine if !is_edge || brackets[0] == '{' => out.write_char(' '),
        _ => Ok(()),
    };
    out.write_char(brackets[0])?;
    let mut is_first = true;
    for (key, value) in items {
        out.write_str(if is_first { "" } else { "," })?;
        gap(out, 1, std::mem::take(&mut is_first))?;
        if let Some(key) = key {
            quoted(key, out)?;
            out.write_str(if layout == Layout::Compact { ":" } else { ": " })?;
        }
        print(
            value,
            if let Layout::Indented(depth) = layout { Layout::Indented(depth + 1) } else { layout },
            out,
        )?;
    }
    if !is_first {
        gap(out, 0, true)?;
    }
    out.write_char(brackets[1])
}

impl fmt::Display for Json {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        print(self, if out.alternate() { Layout::Indented(0) } else { Layout::Compact }, out)
    }
}
