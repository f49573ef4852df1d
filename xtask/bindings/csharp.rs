//! The wrapper for C#. It keeps to what Unity's compiler and marshaller take, and needs no unsafe code.

use heck::{ToLowerCamelCase, ToShoutySnakeCase, ToUpperCamelCase};

use crate::header::{Argument, Header, Item, Member, Method, UNIT_FIELDS};

fn summary(doc: &str, indent: usize) -> String {
    format!(
        "{:indent$}/// <summary>{}</summary>\n",
        "",
        doc.replace('&', "&amp;").replace('<', "&lt;")
    )
}

fn parameter(member: &Member) -> String {
    let name = member.name.to_lower_camel_case();
    if ["event", "object"].contains(&&*name) { format!("@{name}") } else { name }
}

/// The type that a user sees.
fn public(kind: &str) -> &str {
    match kind {
        "uint8_t" => "byte",
        "uint16_t" => "ushort",
        "uint32_t" => "uint",
        "int32_t" => "int",
        "uint64_t" => "ulong",
        "FoleyText" | "const char *" => "string",
        same => same,
    }
}

/// How it is marshalled, and the type that it crosses as.
fn native<'a>(header: &Header, kind: &'a str) -> (&'static str, &'a str) {
    match kind {
        "bool" => ("[MarshalAs(UnmanagedType.I1)] ", kind),
        "FoleyText" => ("[MarshalAs(UnmanagedType.LPUTF8Str)] ", "string"),
        // As a string, the marshaller would free it.
        "const char *" => ("", "IntPtr"),
        _ if header.is_object(kind) => ("", "ulong"),
        _ => ("", public(kind)),
    }
}

fn converted(kind: &str, value: &str) -> String {
    if kind == "const char *" {
        format!("Marshal.PtrToStringUTF8({value})")
    } else {
        value.to_owned()
    }
}

fn enumeration(item: &Item) -> String {
    let prefix = item.name.to_shouty_snake_case();
    let constant = |it: &Member| {
        format!(
            "{}        {} = {},\n",
            summary(&it.doc, 8),
            it.name.trim_start_matches(&prefix).to_upper_camel_case(),
            it.kind
        )
    };
    let constants: String = item.members.iter().map(constant).collect();
    format!("\n{}    public enum {}\n    {{\n{constants}    }}\n", summary(&item.doc, 4), item.name)
}

/// A class, so that it has its usual values and can be null.
fn options(header: &Header, Item { doc, name, members }: &Item) -> String {
    let field = |it: &Member| {
        let ((marshal, kind), usual) =
            (native(header, &it.kind), if UNIT_FIELDS.contains(&&*it.name) { " = 1" } else { "" });
        format!(
            "{}        {marshal}public {kind} {}{usual};\n",
            summary(&it.doc, 8),
            it.name.to_upper_camel_case()
        )
    };
    let (doc, fields) = (
        summary(doc.split(" Start from").next().unwrap_or(doc), 4),
        String::from_iter(members.iter().map(field)),
    );
    format!(
        "\n{doc}    [StructLayout(LayoutKind.Sequential)]\n    public sealed class {name}\n    {{\n        \
         internal uint Size = (uint)Marshal.SizeOf<{name}>();\n{fields}    }}\n"
    )
}

/// A struct that has its own copies of texts, and the raw one that the library fills.
fn given(header: &Header, Item { doc, name, members }: &Item) -> String {
    let (mut fields, mut raw, mut copies) = (String::new(), String::new(), String::new());
    for it in members {
        let ((marshal, kind), field) = (native(header, &it.kind), it.name.to_upper_camel_case());
        fields += &format!(
            "{}        public readonly {} {field};\n",
            summary(&it.doc, 8),
            public(&it.kind)
        );
        raw += &format!("            {marshal}public {kind} {field};\n");
        copies +=
            &format!("            {field} = {};\n", converted(&it.kind, &format!("raw.{field}")));
    }
    format!(
        "\n{}    public struct {name}\n    {{\n{fields}\n        [StructLayout(LayoutKind.Sequential)]\n        \
         internal struct Raw\n        {{\n            public uint Size;\n{raw}        }}\n\n        \
         internal {name}(Raw raw)\n        {{\n{copies}        }}\n    }}\n",
        summary(doc, 4)
    )
}

/// The method, and its import.
fn method(header: &Header, method: &Method<'_>) -> (String, String) {
    // The parameters of each, and what the first passes to the second.
    let (mut own, mut imported, mut passed) = (Vec::new(), Vec::new(), Vec::new());
    if method.owner.is_some() {
        imported.push("ulong handle".to_owned());
        passed.push("Handle".to_owned());
    }
    for argument in &method.arguments {
        let [mine, theirs, value] = match argument {
            Argument::Value(it) => {
                let ((marshal, kind), name) = (native(header, &it.kind), parameter(it));
                [format!("{kind} {name}"), format!("{marshal}{kind} {name}"), name]
            }
            Argument::Options(it, kind) => [
                format!("{kind} {} = null", it.name),
                format!("[In] {kind} {}", it.name),
                parameter(it),
            ],
            Argument::Array(it, kind) => {
                let (array, way) = (
                    format!("{}[] {}", public(kind), it.name),
                    if it.kind.starts_with("const") { "In" } else { "Out" },
                );
                [
                    array.clone(),
                    format!("[{way}] {array}, ulong length"),
                    format!("{0}, (ulong){0}.Length", it.name),
                ]
            }
            Argument::Occluder => [
                "FoleyOccluder occluder",
                "FoleyOccluder occluder, IntPtr user",
                "occluder, IntPtr.Zero",
            ]
            .map(str::to_owned),
        };
        own.push(mine);
        imported.push(theirs);
        passed.push(value);
    }
    if let Some(kind) = method.gives {
        let ((marshal, plain), is_struct) = (native(header, kind), header.is_struct(kind));
        imported.push(if is_struct {
            format!("ref {kind}.Raw given")
        } else {
            format!("{marshal}out {plain} given")
        });
        passed.push(if is_struct { "ref given".to_owned() } else { format!("out {plain} given") });
    }
    let call = format!("Native.{}({})", method.function.name, passed.join(", "));
    let (returns, body) = match method.gives {
        None => ("bool".to_owned(), vec![format!("return Native.IsDone({call});")]),
        Some(kind) if header.is_struct(kind) => (
            format!("{kind}?"),
            vec![
                format!(
                    "var given = new {kind}.Raw {{ Size = (uint)Marshal.SizeOf<{kind}.Raw>() }};"
                ),
                format!("return Native.IsDone({call}) ? new {kind}(given) : ({kind}?)null;"),
            ],
        ),
        Some(kind) if header.is_object(kind) => (
            kind.to_owned(),
            vec![format!("Native.Need({call});"), format!("return new {kind}(given);")],
        ),
        Some(kind) if header.is_handle(kind) || kind == "const char *" => (
            public(kind).to_owned(),
            vec![
                format!("Native.IsDone({call});"),
                format!("return {};", converted(kind, "given")),
            ],
        ),
        Some(kind) => (
            format!("{}?", public(kind)),
            vec![format!("return Native.IsDone({call}) ? given : ({}?)null;", public(kind))],
        ),
    };
    let (doc, name) = (summary(&method.function.doc, 8), method.name.to_upper_camel_case());
    let (sort, body) =
        (if method.owner.is_some() { "" } else { "static " }, body.join("\n            "));
    (
        format!(
            "\n{doc}        public {sort}{returns} {name}({})\n        {{\n            {body}\n        }}\n",
            own.join(", ")
        ),
        format!(
            "\n        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]\n        internal static extern FoleyResult {}({});\n",
            method.function.name,
            imported.join(", ")
        ),
    )
}

pub fn wrapper(header: &Header) -> String {
    let methods_of = |owner: Option<&str>| {
        String::from_iter(
            header.methods().filter(|it| it.owner == owner).map(|it| method(header, &it).0),
        )
    };
    let mut text = include_str!("prelude.cs").to_owned();
    text.extend(header.enums.iter().map(enumeration));
    text.extend(
        header
            .structs
            .iter()
            .map(|it| if header.is_given(it) { given(header, it) } else { options(header, it) }),
    );
    for Member { doc, name, .. } in &header.handles {
        text += &format!("\n{}", summary(doc, 4));
        text += &if header.is_object(name) {
            format!(
                "    public sealed class {name} : IDisposable\n    {{\n        internal {name}(ulong handle) {{ Handle = handle; }}\n\n\
                 {}        public ulong Handle {{ get; private set; }}\n\n\
                 {}        public void Dispose()\n        {{\n            if (Handle != 0 && Close()) Handle = 0;\n        }}\n{}    }}\n",
                summary("What the C library knows it by.", 8),
                summary("Closes it, unless it has been disposed of already.", 8),
                methods_of(Some(name))
            )
        } else {
            format!(
                "    public enum {name} : ulong\n    {{\n{}        None,\n    }}\n",
                summary("What a refusal gives.", 8)
            )
        };
    }
    let imports = String::from_iter(header.methods().map(|it| method(header, &it).1));
    let doc = summary("The calls that need no engine.", 4);
    format!(
        "{text}\n{doc}    public static partial class FoleyLibrary\n    {{{}    }}\n\n    internal static partial class Native\n    {{{imports}    }}\n}}\n",
        methods_of(None)
    )
}
