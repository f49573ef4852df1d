//! The wrapper for Python. What does not depend on the header is in `_native.py`, beside it.

use heck::ToShoutySnakeCase;

use crate::header::{Argument, Header, Item, Member, Method, UNIT_FIELDS};

const PRELUDE: &str = r#""""Foley for Python. `cargo xtask capi --write` makes this file from foley.h, whose rules hold here too.

A mistake raises `Error`. A refusal does not: the call returns False or None, and `message()` says why.
"""

from __future__ import annotations

import ctypes as c
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import NewType

from . import _native as n
from ._native import Error as Error
from ._native import Vector as Vector
from ._native import message as message
"#;

fn short(name: &str) -> &str {
    name.trim_start_matches("Foley")
}

/// Its annotation, its type in `ctypes`, and its zero.
fn types<'a>(header: &Header, kind: &'a str) -> (&'a str, String, String) {
    let plain =
        |annotation, native: &str, zero: &str| (annotation, native.to_owned(), zero.to_owned());
    match kind {
        "bool" => plain("bool", "c.c_bool", "False"),
        "float" | "double" => plain("float", &format!("c.c_{kind}"), "0.0"),
        "FoleyText" => plain("str | None", "c.c_char_p", "None"),
        "const char *" => plain("str", "c.c_char_p", "\"\""),
        "FoleyVector" => plain("Vector", "n.RawVector", "(0.0, 0.0, 0.0)"),
        _ if header.is_handle(kind) => {
            plain(short(kind), "c.c_uint64", &format!("{}(0)", short(kind)))
        }
        // An enum may gain values, so it comes as a plain number, which equals the constant.
        _ if kind.starts_with("Foley") => plain("int", "c.c_int", "0"),
        _ => plain("int", &format!("c.c_{}", kind.trim_end_matches("_t")), "0"),
    }
}

fn docstring(doc: &str, indent: &str) -> String {
    format!("{indent}\"\"\"{}\"\"\"\n", doc.split(" Start from").next().unwrap_or(doc))
}

fn enumeration(item: &Item) -> String {
    let prefix = format!("{}_", item.name.to_shouty_snake_case());
    let constant = |it: &Member| {
        format!(
            "    {} = {}\n{}",
            it.name.trim_start_matches(&prefix),
            it.kind,
            docstring(&it.doc, "    ")
        )
    };
    format!(
        "\n\nclass {}(IntEnum):\n{}\n{}",
        short(&item.name),
        docstring(&item.doc, "    "),
        String::from_iter(item.members.iter().map(constant))
    )
}

fn structure(header: &Header, item: &Item) -> String {
    let (mut fields, mut layout) = (String::new(), Vec::new());
    for it in &item.members {
        let (annotation, native, zero) = types(header, &it.kind);
        let usual = if UNIT_FIELDS.contains(&&*it.name) { "1.0" } else { &zero };
        fields +=
            &format!("    {}: {annotation} = {usual}\n{}", it.name, docstring(&it.doc, "    "));
        layout.push(format!("{}={native}", it.name));
    }
    let (name, doc) = (short(&item.name), docstring(&item.doc, "    "));
    format!(
        "\n\n@dataclass\nclass {name}(n.Record):\n{doc}\n{fields}\n    RAW = n.layout({})\n",
        layout.join(", ")
    )
}

fn method(header: &Header, method: &Method<'_>) -> String {
    let (mut own, mut passed) = (Vec::new(), vec![format!("{:?}", method.function.name)]);
    if method.owner.is_some() {
        own.push("self".to_owned());
        passed.push("c.c_uint64(self.handle)".to_owned());
    }
    for argument in &method.arguments {
        let (mine, value) = match argument {
            Argument::Value(Member { kind, name, .. }) => {
                let (annotation, native, _) = types(header, kind);
                (format!("{name}: {annotation}"), format!("n.raw({native}, {name})"))
            }
            Argument::Options(Member { name, .. }, kind) => {
                (format!("{name}: {} | None = None", short(kind)), format!("n.options({name})"))
            }
            Argument::Array(Member { name, .. }, "float") => {
                (format!("{name}: n.Floats"), format!("*n.floats({name})"))
            }
            Argument::Array(Member { name, .. }, _) => {
                (format!("{name}: bytes"), format!("{name}, c.c_uint64(len({name}))"))
            }
            Argument::Occluder => (
                "occluder: Callable[[Vector, Vector], float]".to_owned(),
                "n.occluder(occluder), None".to_owned(),
            ),
        };
        own.push(mine);
        passed.push(value);
    }
    let passed = passed.join(", ");
    let (returns, value) = match method.gives {
        None => ("bool".to_owned(), format!("n.call({passed})")),
        Some(kind) if header.is_object(kind) => {
            (short(kind).to_owned(), format!("{}(n.opened({passed}))", short(kind)))
        }
        Some(kind) if header.is_struct(kind) => {
            (format!("{} | None", short(kind)), format!("n.filled({}, {passed})", short(kind)))
        }
        Some(kind) => {
            let (annotation, native, _) = types(header, kind);
            (format!("{annotation} | None"), format!("n.given({annotation}, {native}, {passed})"))
        }
    };
    let (indent, gap) = if method.owner.is_some() { ("    ", "\n") } else { ("", "\n\n") };
    let doc = docstring(&method.function.doc, &format!("{indent}    "));
    format!(
        "{gap}{indent}def {}({}) -> {returns}:\n{doc}{indent}    return {value}\n",
        method.name,
        own.join(", ")
    )
}

pub fn wrapper(header: &Header) -> String {
    let methods_of = |owner: Option<&str>| {
        String::from_iter(
            header.methods().filter(|it| it.owner == owner).map(|it| method(header, &it)),
        )
    };
    let (objects, handles): (Vec<_>, Vec<_>) =
        header.handles.iter().partition(|it| header.is_object(&it.name));
    let mut text = format!("{PRELUDE}\n");
    text.extend(handles.iter().map(|it| {
        format!("{0} = NewType({0:?}, int)\n{1}", short(&it.name), docstring(&it.doc, ""))
    }));
    text.extend(header.enums.iter().map(enumeration));
    text.extend(header.structs.iter().map(|item| structure(header, item)));
    text.extend(objects.iter().map(|it| {
        format!(
            "\n\nclass {}(n.Object):\n{}{}",
            short(&it.name),
            docstring(&it.doc, "    "),
            methods_of(Some(&it.name))
        )
    }));
    text + &methods_of(None)
}
