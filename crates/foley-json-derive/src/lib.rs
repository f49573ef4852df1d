#![doc = include_str!("../README.md")]

mod attributes;
mod kinds;
mod names;
mod record;

use proc_macro::TokenStream;
use syn::{Data, DeriveInput, Error, Fields, parse_macro_input};

/// Gives a type a reader, a writer and a shape, from one declaration.
///
/// A key is its field's name in camel case, and its sentence is the first paragraph of the field's doc
/// comment. Keys are written in the order of the fields, and left out at their default. A struct also
/// gets `Default`.
///
/// | on a field | |
/// |---|---|
/// | `key = "…"` | Another key |
/// | `required` | Leaving it out is an error |
/// | `always` | It is written even at its default |
/// | `default = …` | Its value when it is left out, if that is not its type's default |
/// | `min = …`, `above = …`, `max = …` | The range of a number |
/// | `limit = …` | The range of a count: from 1 to one of Foley's stated limits |
/// | `message = …` | What a number outside that range is told, in place of the range |
/// | `unit = "…"` | What a plain number is counted in |
/// | `needs_items`, `most = …` | The length of a list |
/// | `shape = …` | A function that gives its shape, where a `check` accepts less than its type does |
/// | `flat` | Its own keys are in this object |
/// | `or = …` | Its key may instead hold the value of this field or variant, which is marked `alternative` |
/// | `rest = …` | It is a map of all other keys, each read by this function |
/// | `if_text` | Its key is left to `rest`, unless it holds text |
///
/// | on a struct | |
/// |---|---|
/// | `name = "…"` | What people call it, if that is not its name in lower case |
/// | `check = …` | A `fn(&Self, &Object)`, for rules between keys |
/// | `format = …` | It is a whole file of this version, with `Document` and serde's traits |
/// | `latest_format = …` | It also reads every version up to this, and has a field `format` for its own |
/// | `needs_format` | A file has to state that version |
/// | `validate = …` | A function in place of `Document::validate` |
/// | `serde` | It has serde's traits, with no version |
/// | `overlay` | It can be read as a `Partial` |
///
/// An enum of plain variants is one of their names. In any other enum each variant is a key, which holds
/// its first field; the keys of a second field are beside it. A `flat` variant's one field has that key
/// among its own. With `name`, such an enum can be a `flat` field.
#[proc_macro_derive(Form, attributes(form))]
pub fn derive_form(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let impls = match &input.data {
        Data::Struct(data) => record::derive(&input, &data.fields),
        Data::Enum(data) if data.variants.iter().all(|it| matches!(it.fields, Fields::Unit)) => {
            names::derive(&input, data)
        }
        Data::Enum(data) => kinds::derive(&input, data),
        Data::Union(_) => Err(Error::new_spanned(&input, "a union has no JSON form")),
    };
    let scoped = impls.map(|impls| {
        quote::quote! {
            const _: () = {
                use ::foley_json::{Document, Json, internal as __form};
                #impls
            };
        }
    });
    scoped.unwrap_or_else(Error::into_compile_error).into()
}
