//! Changing a file's text as little as will make it hold a new tree.

use easy_ext::ext;
use jsonc_parser::cst::{
    CstArray, CstContainerNode, CstInputValue, CstLeafNode, CstNode, CstObject, CstRootNode,
};

use crate::{
    Json,
    text::{DIALECT, decode},
};

/// Lists with more pairs of items than this are matched by position rather than by content.
const MOST_PAIRS: usize = 1 << 20;

#[ext(JsonExt)]
pub impl Json {
    /// The file `old`, changed to hold this tree. Whatever is the same keeps its comments, layout and
    /// spelling. It is UTF-8, and is written afresh if `old` is not JSON.
    fn rewrite(&self, old: &[u8]) -> String {
        let is_right = |text: &String| {
            Self::parse(text.as_bytes()).into_result().is_ok_and(|tree| tree.means(self))
        };
        patch(old, self).filter(is_right).unwrap_or_else(|| format!("{self:#}\n"))
    }

    /// The text of a file, whichever of the encodings that are read it has.
    fn text_of(bytes: &[u8]) -> Result<String, crate::Problem> {
        decode(bytes).map(Into::into)
    }

    /// Whether it reads as `other` does, whatever the order of keys and the spelling of numbers.
    fn means(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) if a.len().max(b.len()) < 16 => {
                a.parse::<f64>() == b.parse()
            }
            (Self::List(a), Self::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.means(b))
            }
            (Self::Object(a), Self::Object(b)) => {
                let holds = |members: &[(String, Self)], object: &Self| {
                    members
                        .iter()
                        .all(|(key, value)| value.means(object.get(key).unwrap_or(&Self::Null)))
                };
                holds(a, other)
                    && b.iter().all(|(key, value)| *value == Self::Null || self.get(key).is_some())
            }
            (Self::Number(digits), Self::Text(text)) | (Self::Text(text), Self::Number(digits)) => {
                digits == text
            }
            _ => self == other,
        }
    }
}

fn patch(old: &[u8], new: &Json) -> Option<String> {
    let (tree, text) = (Json::parse(old).into_result().ok()?, decode(old).ok()?);
    let body = text.trim_start_matches('\u{feff}');
    let root = CstRootNode::parse(body, &DIALECT).ok()?;
    let newline = if body.contains("\r\n") { "\r\n" } else { "\n" };
    Editor { newline }.node(&root.value()?, &tree, new);
    Some(format!("{}{root}", if body.len() < text.len() { "\u{feff}" } else { "" }))
}

struct Editor {
    newline: &'static str,
}

impl Editor {
    /// A stand-in, for [`replace`](Self::replace) to fill once its place, and so its indent, is known.
    const BLANK: CstInputValue = CstInputValue::Null;

    fn node(&self, node: &CstNode, old: &Json, new: &Json) {
        match (old, new, node.as_object(), node.as_array()) {
            _ if old.means(new) => {}
            (Json::Object(_), Json::Object(members), Some(object), _) => {
                self.object(&object, old, members)
            }
            (Json::List(old), Json::List(new), _, Some(array))
                if !old.is_empty() || node.children().iter().any(CstNode::is_comment) =>
            {
                self.list(&array, old, new)
            }
            _ => self.replace(node.clone(), new),
        }
    }

    /// The library lays every object out over several lines, so the text goes in as a raw token.
    fn replace(&self, node: CstNode, new: &Json) {
        let nested = format!("{:#}", Json::List(vec![new.clone()]));
        let inner =
            nested.strip_prefix("[\n  ").and_then(|it| it.strip_suffix("\n]")).unwrap_or(&nested);
        let raw = CstInputValue::Number(inner.replace(
            "\n  ",
            &format!("{}{}", self.newline, node.indent_text().unwrap_or_default()),
        ));
        match node {
            CstNode::Container(CstContainerNode::Object(it)) => it.replace_with(raw),
            CstNode::Container(CstContainerNode::Array(it)) => it.replace_with(raw),
            CstNode::Leaf(CstLeafNode::StringLit(it)) => it.replace_with(raw),
            CstNode::Leaf(CstLeafNode::NumberLit(it)) => it.replace_with(raw),
            CstNode::Leaf(CstLeafNode::BooleanLit(it)) => it.replace_with(raw),
            CstNode::Leaf(CstLeafNode::NullKeyword(it)) => it.replace_with(raw),
            _ => None,
        };
    }

    fn object(&self, object: &CstObject, old: &Json, new: &[(String, Json)]) {
        for property in object.properties() {
            let key = property.decoded_name().unwrap_or_default();
            if old.get(&key).is_some() && new.iter().all(|(kept, _)| *kept != key) {
                property.remove();
            }
        }
        let mut next = 0;
        for (key, value) in new {
            let property = object.get(key).unwrap_or_else(|| object.insert(next, key, Self::BLANK));
            next = property.property_index() + 1;
            if let Some(node) = property.value() {
                self.node(&node, old.get(key).unwrap_or(&Json::Null), value);
            }
        }
    }

    /// Between the items that are unchanged, old and new ones are paired in order.
    fn list(&self, array: &CstArray, old: &[Json], new: &[Json]) {
        let (nodes, mut from) = (array.elements(), (0, 0));
        for to in unchanged(old, new).into_iter().chain([(old.len(), new.len())]) {
            for offset in 0..(to.0 - from.0).max(to.1 - from.1) {
                let (before, after) = (from.0 + offset, from.1 + offset);
                match (before < to.0, after < to.1) {
                    (true, true) => self.node(&nodes[before], &old[before], &new[after]),
                    (true, false) => nodes[before].clone().remove(),
                    (false, _) => self.replace(array.insert(after, Self::BLANK), &new[after]),
                }
            }
            from = (to.0 + 1, to.1 + 1);
        }
    }
}

/// The places of a longest run of items that both lists hold in the same order.
fn unchanged(old: &[Json], new: &[Json]) -> Vec<(usize, usize)> {
    if old.len() * new.len() > MOST_PAIRS {
        return Vec::new();
    }
    let mut longest = vec![vec![0u32; new.len() + 1]; old.len() + 1];
    for (a, b) in (0..old.len()).rev().flat_map(|a| (0..new.len()).rev().map(move |b| (a, b))) {
        longest[a][b] = if old[a].means(&new[b]) {
            longest[a + 1][b + 1] + 1
        } else {
            longest[a + 1][b].max(longest[a][b + 1])
        };
    }
    let (mut a, mut b, mut pairs) = (0, 0, Vec::new());
    while a < old.len() && b < new.len() {
        if old[a].means(&new[b]) {
            pairs.push((a, b));
            (a, b) = (a + 1, b + 1);
        } else if longest[a + 1][b] >= longest[a][b + 1] {
            a += 1;
        } else {
            b += 1;
        }
    }
    pairs
}
