//! `foley-api JSON` prints what a program can rely on in a crate, an item to a line.
//!
//! Besides the items themselves there are two kinds of line. `pub use PATH = SOURCE` is an item of another
//! crate. `closed PATH { … }` lists all that a program has to implement, match or construct, so that
//! one more of those changes the line.

use std::collections::BTreeSet;

use public_api::{Builder, PublicItem};
use rustdoc_types::{Attribute, Crate, Id, Item, ItemEnum, StructKind, VariantKind};

/// Marker traits that follow from a type's fields, and that no game leans on.
/// Bevy derives `ReadOnlySystemParam` with a bound for each private field, even where those can never hold.
const UNPROMISED: [&str; 7] = [
    "ReadOnlySystemParam",
    "Freeze",
    "Unpin",
    "UnsafeUnpin",
    "UnwindSafe",
    "RefUnwindSafe",
    "StructuralPartialEq",
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1).ok_or("which rustdoc JSON file?")?;
    let docs: Crate = serde_json::from_slice(&std::fs::read(&file)?)?;
    let api = Builder::from_rustdoc_json(file).omit_blanket_impls(true).build()?;
    let is_trait_impl = |item: &&PublicItem| trait_of(&item.to_string()).is_some();
    let trait_impls: BTreeSet<_> = api.items().filter(is_trait_impl).map(|it| it.id().0).collect();
    // A trait says what methods its impls have.
    let is_implied = |item: &PublicItem, line: &str| {
        (line.starts_with("pub fn") || line.starts_with("pub unsafe fn"))
            && item.parent_id().is_some_and(|it| trait_impls.contains(&it.0))
    };
    let mut seen = BTreeSet::new();
    for item in api.items() {
        let line = item.to_string();
        let is_promised = match trait_of(&line) {
            Some(name) => is_promised_trait(name) && !line.contains("::internal::"),
            None => !line.starts_with("impl") && !is_implied(item, &line),
        };
        let line = with_short_paths(&line);
        if !is_promised || !seen.insert(line.clone()) {
            continue;
        }
        let documented = docs.index.get(&item.id());
        match documented.map(|it| &it.inner) {
            Some(ItemEnum::Use(import)) => println!("{line} = {}", import.source),
            _ => println!("{line}"),
        }
        if let Some(members) = documented.and_then(|it| closed_members(&docs, it)) {
            println!("closed {} {{ {} }}", own_path(&line), members.join(", "));
        }
    }
    Ok(())
}

fn is_promised_trait(name: &str) -> bool {
    // Those of Borsh, and the builder's own, come with the feature `replica`.
    !name.starts_with('!')
        && !["Borsh", "EnumExt", "ReplicaBuilderExt"].iter().any(|part| name.contains(part))
        && !UNPROMISED.contains(&&*without_modules(name))
}

/// What a program that implements, matches or constructs `item` has to name, if it has to name them all.
fn closed_members(docs: &Crate, item: &Item) -> Option<Vec<String>> {
    let ids: &[Id] = match &item.inner {
        _ if item.attrs.contains(&Attribute::NonExhaustive) => return None,
        ItemEnum::Trait(it) => &it.items,
        ItemEnum::Enum(it) if !it.has_stripped_variants => &it.variants,
        ItemEnum::Struct(it) => match &it.kind {
            StructKind::Plain { fields, has_stripped_fields: false } => fields,
            _ => return None,
        },
        ItemEnum::Variant(it) => match &it.kind {
            VariantKind::Struct { fields, has_stripped_fields: false } => fields,
            _ => return None,
        },
        _ => return None,
    };
    let has_no_default = |member: &&Item| match &member.inner {
        ItemEnum::Function(it) => !it.has_body,
        ItemEnum::AssocConst { value, .. } => value.is_none(),
        _ => true,
    };
    let members = ids.iter().filter_map(|id| docs.index.get(id)).filter(has_no_default);
    let names: BTreeSet<_> = members.filter_map(|member| member.name.clone()).collect();
    Some(names.into_iter().collect())
}

/// The last word before `for`, if the line begins an impl of a trait.
fn trait_of(line: &str) -> Option<&str> {
    line.strip_prefix("impl")?.split_once(" for ")?.0.rsplit(' ').next()
}

fn is_in_path(letter: char) -> bool {
    letter.is_alphanumeric() || "_:".contains(letter)
}

fn own_path(line: &str) -> &str {
    let mut words = line.split(|letter| !is_in_path(letter));
    words.find(|word| word.contains("::")).unwrap_or_default().trim_end_matches(':')
}

/// An item's own path is promised. The private module that a type in its signature lives in is not.
fn with_short_paths(line: &str) -> String {
    let mut is_own = !line.starts_with("impl");
    let shorten = |piece: &str| {
        let keeps = piece.contains("::") && std::mem::take(&mut is_own);
        if keeps { piece.to_owned() } else { without_modules(piece) }
    };
    line.split_inclusive(|letter| !is_in_path(letter)).map(shorten).collect()
}

fn without_modules(mut path: &str) -> String {
    while let Some((module, rest)) = path.split_once("::")
        && module.starts_with(char::is_lowercase)
    {
        path = rest;
    }
    path.to_owned()
}

#[test]
fn only_an_items_own_path_keeps_its_modules() {
    let line = "pub fn foley::Engine::now(&self) -> core::option::Option<foley_core::units::Frame>";
    assert_eq!(with_short_paths(line), "pub fn foley::Engine::now(&self) -> Option<Frame>");
}
