//! `foley-api JSON` prints what a program can rely on in a crate, an item to a line.

use std::collections::BTreeSet;

use public_api::{Builder, PublicItem};

/// Marker traits that follow from a type's fields, and that no game leans on.
const UNPROMISED: [&str; 6] =
    ["Freeze", "Unpin", "UnsafeUnpin", "UnwindSafe", "RefUnwindSafe", "StructuralPartialEq"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::env::args().nth(1).ok_or("which rustdoc JSON file?")?;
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
            Some(name) => !name.starts_with('!') && !UNPROMISED.contains(&&*without_modules(name)),
            None => !line.starts_with("impl") && !is_implied(item, &line),
        };
        let line = with_short_paths(&line);
        if is_promised && seen.insert(line.clone()) {
            println!("{line}");
        }
    }
    Ok(())
}

/// The last word before `for`, if the line begins an impl of a trait.
fn trait_of(line: &str) -> Option<&str> {
    line.strip_prefix("impl")?.split_once(" for ")?.0.rsplit(' ').next()
}

/// An item's own path is promised. The private module that a type in its signature lives in is not.
fn with_short_paths(line: &str) -> String {
    let is_in_path = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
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
