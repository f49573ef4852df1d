//! The calls of the npm package. What does not depend on the header is in the other files of its folder.

use heck::{ToLowerCamelCase, ToShoutySnakeCase};

use crate::header::{Argument, Header, Item, Member, Method, UNIT_FIELDS};

const PRELUDE: &str = r#"// `cargo xtask capi --write` makes this file from foley.h.

import type { Json, Layout, Library, Vector } from "./library.js";

/** Something that has to be closed. */
abstract class Closable {
  /** @internal */
  constructor(
    /** @internal */ protected readonly library: Library,
    /** @internal */ protected readonly handle: bigint,
  ) {}
}
"#;

/// A browser has no files and no list of devices, and `index.ts` has its own way to open and to update.
const LEFT_OUT: [&str; 14] = [
    "foley_open",
    "foley_open_init_bank",
    "foley_version",
    "foley_load_bank",
    "foley_start_loading_bank",
    "foley_list_devices",
    "foley_list_microphones",
    "foley_open_microphone",
    "foley_microphone_has_failed",
    "foley_microphone_close",
    "foley_set_buffer_frames",
    "foley_update",
    "foley_update_with",
    "foley_notice",
];

fn short(name: &str) -> &str {
    name.trim_start_matches("Foley")
}

/// Its type in TypeScript, and its `Kind` in `library.ts`.
fn types(header: &Header, kind: &str, name: &str) -> (String, String) {
    let (annotation, native) = match kind {
        "bool" => ("boolean", "bool"),
        "FoleyText" if ["json", "shape", "parameters"].contains(&name) => ("Json", "text"),
        "FoleyText" | "const char *" => ("string", "text"),
        "FoleyVector" => ("Vector", "vector"),
        "float" => ("number", "f32"),
        "double" => ("number", "f64"),
        "int32_t" => ("number", "i32"),
        "uint16_t" => ("number", "u16"),
        "uint64_t" if ["subject", "object", "playing"].contains(&name) => ("bigint", "handle"),
        "uint64_t" => ("number", "u64"),
        _ if header.is_handle(kind) => (short(kind), "handle"),
        _ if kind.starts_with("Foley") => {
            return (short(kind).to_owned(), format!("{{ names: {} }}", constant(kind)));
        }
        _ => ("number", "u32"),
    };
    (annotation.to_owned(), format!("{native:?}"))
}

fn constant(name: &str) -> String {
    short(name).to_shouty_snake_case()
}

/// Without the sentences that only C needs.
fn comment(doc: &str, indent: &str) -> String {
    let doc = doc.split(" Threads: ").next().unwrap_or(doc);
    let is_for_c = |sentence: &&str| {
        sentence.starts_with("Start from")
            || (sentence.starts_with('`') && sentence.contains("may be null"))
    };
    let kept = String::from_iter(doc.split_inclusive(". ").filter(|it| !is_for_c(it)));
    format!("{indent}/** {} */\n", kept.trim_end())
}

/// An enum that is given to the game is a list of words, in the order of their numbers.
fn enumeration(item: &Item) -> String {
    let prefix = format!("{}_", item.name.to_shouty_snake_case());
    let word = |it: &Member| {
        let word = it.name.trim_start_matches(&prefix).to_lower_camel_case();
        format!("{}  {word:?},\n", comment(&it.doc, "  "))
    };
    let (list, words) = (constant(&item.name), String::from_iter(item.members.iter().map(word)));
    format!(
        "\nconst {list} = [\n{words}] as const;\n{}export type {} = (typeof {list})[number];\n",
        comment(&item.doc, ""),
        short(&item.name)
    )
}

/// The field that a flag says is given, if it is such a flag.
fn flagged<'a>(item: &Item, flag: &'a Member) -> Option<&'a str> {
    let field =
        if flag.name == "is_placed" { "position" } else { flag.name.strip_prefix("has_")? };
    item.members.iter().any(|it| it.name == field).then_some(field)
}

fn structure(header: &Header, item: &Item) -> String {
    let (mut fields, mut layout) = (String::new(), String::new());
    let optional = if header.is_given(item) { "" } else { "?" };
    for it in &item.members {
        let ((annotation, native), name) =
            (types(header, &it.kind, &it.name), it.name.to_lower_camel_case());
        let more = match flagged(item, it) {
            Some(field) => format!(", tellsOf: {:?}", field.to_lower_camel_case()),
            None => {
                fields += &format!("{}  {name}{optional}: {annotation};\n", comment(&it.doc, "  "));
                if UNIT_FIELDS.contains(&&*it.name) { ", usual: 1" } else { "" }.to_owned()
            }
        };
        layout += &format!("  {{ name: {name:?}, kind: {native}{more} }},\n");
    }
    format!(
        "\n{}export interface {} {{\n{fields}}}\n/** @internal */\nexport const {}: Layout = [\n{layout}];\n",
        comment(&item.doc, ""),
        short(&item.name),
        constant(&item.name)
    )
}

fn method(header: &Header, method: &Method<'_>) -> String {
    let Item { doc, name: function, members } = method.function;
    let (mut own, mut passed) = (Vec::new(), vec![r#"["handle", this.handle]"#.to_owned()]);
    let last_text = members.iter().rfind(|it| it.kind == "FoleyText").map(|it| &it.name);
    for argument in &method.arguments {
        let (Argument::Value(member) | Argument::Options(member, _) | Argument::Array(member, _)) =
            argument
        else {
            continue;
        };
        let name = member.name.to_lower_camel_case();
        let (annotation, native) = match argument {
            Argument::Options(_, kind) if member.name == "options" => {
                (format!("?: {}", short(kind)), constant(kind))
            }
            Argument::Options(_, kind) => (format!(": {} | null", short(kind)), constant(kind)),
            Argument::Array(_, "float") if member.kind.starts_with("const") => {
                (": Float32Array".into(), r#""input""#.into())
            }
            Argument::Array(_, "float") => (": Float32Array".into(), r#""output""#.into()),
            Argument::Array(..) => (": Uint8Array".into(), r#""input""#.into()),
            Argument::Value(_) | Argument::Occluder => {
                let (annotation, native) = types(header, &member.kind, &member.name);
                let allows_null = doc.contains("with null") || doc.contains("which may be null");
                let is_optional = allows_null && last_text == Some(&member.name);
                (
                    if is_optional {
                        format!("?: {annotation} | null")
                    } else {
                        format!(": {annotation}")
                    },
                    native,
                )
            }
        };
        own.push(format!("{name}{annotation}"));
        passed.push(format!("[{native}, {name}]"));
    }
    let call = |verb: &str| format!("this.library.{verb}({function:?}, [{}]", passed.join(", "));
    let (returns, value) = match method.gives {
        None => ("boolean".to_owned(), format!("{})", call("call"))),
        Some(kind) if header.is_object(kind) => (
            short(kind).to_owned(),
            format!("new {}(this.library, {}))", short(kind), call("open")),
        ),
        Some(kind) => {
            let (annotation, native) = match header.is_struct(kind) {
                true => (short(kind).to_owned(), constant(kind)),
                false => types(header, kind, members.last().map_or("", |it| &it.name)),
            };
            (format!("{annotation} | undefined"), format!("{}, {native})", call("give")))
        }
    };
    let (name, own) = (method.name.to_lower_camel_case(), own.join(", "));
    format!("\n{}  {name}({own}): {returns} {{\n    return {value};\n  }}\n", comment(doc, "  "))
}

pub fn wrapper(header: &Header) -> String {
    let mut text = format!("{PRELUDE}\n");
    for it in header.handles.iter().filter(|it| !header.is_object(&it.name)) {
        let name = short(&it.name);
        text += &format!(
            "{}export type {name} = bigint & {{ readonly handleOf: {name:?} }};\n",
            comment(&it.doc, "")
        );
    }
    text.extend(header.enums.iter().filter(|it| it.name != "FoleyResult").map(enumeration));
    text.extend(header.structs.iter().map(|item| structure(header, item)));
    for it in &header.handles {
        let is_offered = |method: &Method<'_>| {
            method.owner == Some(&it.name) && !LEFT_OUT.contains(&&*method.function.name)
        };
        let methods =
            String::from_iter(header.methods().filter(is_offered).map(|it| method(header, &it)));
        if !methods.is_empty() {
            let (doc, name) = (comment(&it.doc, ""), short(&it.name));
            text += &format!("\n{doc}export class {name} extends Closable {{{methods}}}\n");
        }
    }
    text
}
