//! The text of one list or object, split so that each item has its own comments.

use jsonc_parser::{ast, common::Ranged};

/// An item or a member, with all that belongs to it and so moves with it.
#[derive(Clone, Default)]
pub(super) struct Item {
    /// The comments above it.
    notes: String,
    /// A member's text up to its value.
    pub key: String,
    pub value: String,
    before_comma: String,
    /// The comments after it on its line.
    remarks: String,
    /// The indent that its later lines were written for.
    indent: String,
}

impl Item {
    pub fn new(value: String) -> Self {
        Self { value, ..Self::default() }
    }

    /// Its value, with later lines indented as if it stood at the margin.
    pub fn unindented(&self) -> String {
        self.value.replace(&format!("\n{}", self.indent), "\n")
    }

    /// Takes a value that is written as if it stood at the margin.
    pub fn set(&mut self, value: &str) {
        self.value = value.replace('\n', &format!("\n{}", self.indent));
    }
}

pub(super) struct Container {
    pub range: std::ops::Range<usize>,
    is_object: bool,
    /// Each item, after the white space that belongs to its place.
    pub items: Vec<(String, Item)>,
    /// The comments after its opening bracket, and all that is before its closing one.
    head: String,
    tail: String,
    has_last_comma: bool,
    /// That of the line that it starts on.
    indent: String,
    newline: &'static str,
}

/// Where `wanted` first is in the text between two values, other than within a comment.
fn find(gap: &str, wanted: &[char]) -> Option<usize> {
    let mut at = 0;
    while let Some(letter) = gap[at..].chars().next() {
        let rest = &gap[at..];
        at += match letter {
            _ if wanted.contains(&letter) => return Some(at),
            _ if rest.starts_with("//") => rest.find(['\r', '\n']).unwrap_or(rest.len()),
            _ if rest.starts_with("/*") => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            _ => letter.len_utf8(),
        };
    }
    None
}

/// What is on the first line of `gap` if it has several, and the rest.
fn split_line(gap: &str) -> (&str, &str) {
    gap.split_at(find(gap, &['\r', '\n']).unwrap_or(0))
}

fn indent_at(text: &str, at: usize) -> String {
    let line = &text[text[..at].rfind('\n').map_or(0, |end| end + 1)..];
    line[..line.len() - line.trim_start_matches([' ', '\t']).len()].to_owned()
}

impl Container {
    /// `None` unless `value` is a list or an object.
    pub fn read(text: &str, value: &ast::Value<'_>) -> Option<Self> {
        // Where each item starts, where its value does, and where it ends.
        let spans: Vec<[usize; 3]> = match value {
            ast::Value::Array(list) => {
                list.elements.iter().map(|it| [it.start(), it.start(), it.end()]).collect()
            }
            ast::Value::Object(object) => object
                .properties
                .iter()
                .map(|it| [it.start(), it.value.start(), it.end()])
                .collect(),
            _ => return None,
        };
        let close = value.end() - 1;
        let next_start = |index: usize| spans.get(index).map_or(close, |span| span[0]);
        let (head, mut lead) = split_line(&text[value.start() + 1..next_start(0)]);
        let (mut items, mut has_last_comma) = (Vec::new(), false);
        for (index, &[start, value_start, end]) in spans.iter().enumerate() {
            let gap = &text[end..next_start(index + 1)];
            let comma = find(gap, &[',']);
            let (before_comma, rest) = comma.map_or(("", gap), |at| (&gap[..at], &gap[at + 1..]));
            let (remarks, next_lead) = match split_line(rest) {
                ("", all) if index + 1 == spans.len() && !all.contains('\n') => {
                    all.split_at(all.trim_end().len())
                }
                lines => lines,
            };
            let (space, notes) = lead.split_at(lead.len() - lead.trim_start().len());
            let item = Item {
                notes: notes.to_owned(),
                key: text[start..value_start].to_owned(),
                value: text[value_start..end].to_owned(),
                before_comma: before_comma.to_owned(),
                remarks: remarks.to_owned(),
                indent: indent_at(text, start),
            };
            items.push((space.to_owned(), item));
            (lead, has_last_comma) = (next_lead, comma.is_some());
        }
        Some(Self {
            range: value.start()..value.end(),
            is_object: matches!(value, ast::Value::Object(_)),
            items,
            head: head.to_owned(),
            tail: lead.to_owned(),
            has_last_comma,
            indent: indent_at(text, value.start()),
            newline: if text.contains("\r\n") { "\r\n" } else { "\n" },
        })
    }

    pub fn remove(&mut self, index: usize) -> Item {
        let (space, item) = self.items.remove(index);
        match self.items.first_mut() {
            Some(first) if index == 0 => first.0 = space,
            None if self.head.trim().is_empty() && self.tail.trim().is_empty() => self.tail.clear(),
            _ => {}
        }
        item
    }

    /// It is laid out as its neighbours are.
    pub fn insert(&mut self, index: usize, mut item: Item) {
        let own_line = |indent: &str| format!("{}{indent}", self.newline);
        let is_tall =
            item.value.contains('\n') || !(item.notes.is_empty() && item.remarks.is_empty());
        let mut space = match self.items.last() {
            Some((space, last)) if space.contains('\n') => own_line(&last.indent),
            Some(_) => " ".to_owned(),
            None if is_tall || self.tail.contains('\n') => {
                if !self.tail.contains('\n') {
                    self.tail = own_line(&self.indent) + self.tail.trim();
                }
                own_line(&format!("{}  ", self.indent))
            }
            None => {
                let padding = if self.is_object { " " } else { "" };
                self.tail = self.tail.trim().to_owned() + padding;
                padding.to_owned()
            }
        };
        let indent = space.rsplit_once('\n').map_or(&*self.indent, |(_, indent)| indent).to_owned();
        for text in [&mut item.notes, &mut item.value] {
            *text = text.replace(&format!("\n{}", item.indent), &format!("\n{indent}"));
        }
        item.indent = indent;
        if let Some(first) = self.items.first_mut().filter(|_| index == 0) {
            std::mem::swap(&mut first.0, &mut space);
        }
        self.items.insert(index, (space, item));
    }

    pub fn write(&self) -> String {
        let mut text = format!("{}{}", if self.is_object { '{' } else { '[' }, self.head);
        let mut after = &self.head;
        // A comment that runs to the end of its line must not swallow what follows.
        let go_on = |text: &mut String, after: &str, next: &str| {
            if after.contains("//") && !next.starts_with(['\r', '\n']) {
                text.extend([self.newline, &self.indent]);
            }
            text.push_str(next);
        };
        for (index, (space, item)) in self.items.iter().enumerate() {
            go_on(&mut text, after, space);
            let comma = if self.has_last_comma || index + 1 < self.items.len() { "," } else { "" };
            text.extend([
                &item.notes,
                &item.key,
                &item.value,
                &item.before_comma,
                comma,
                &item.remarks,
            ]);
            after = &item.remarks;
        }
        go_on(&mut text, after, &self.tail);
        text + if self.is_object { "}" } else { "]" }
    }
}
