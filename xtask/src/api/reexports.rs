//! Following re-exports through the crates' listings, so that it does not matter where an item is defined.

use std::collections::{BTreeMap, BTreeSet};

use crate::cargo::Outcome;

/// Each crate's lines, as `foley-api` prints them, by the crate's name in Rust.
pub type Listings = BTreeMap<String, String>;

#[derive(Clone)]
struct Item {
    /// Its own path. For an impl, that of the type that it is listed under.
    path: String,
    line: String,
}

/// The items of the crates that have been gone through. A crate can have a hundred re-exports from one other.
type Known = BTreeMap<String, Vec<Item>>;

/// Every line of a crate, with each re-export replaced by the lines of what it names.
pub fn reachable(listings: &Listings, name: &str) -> Outcome<BTreeSet<String>> {
    Ok(items(listings, name, &mut Known::new())?.iter().map(|item| item.line.clone()).collect())
}

fn items<'a>(listings: &Listings, name: &str, known: &'a mut Known) -> Outcome<&'a [Item]> {
    if known.contains_key(name) {
        return Ok(&known[name]);
    }
    let mut found = Vec::new();
    let mut path = "";
    for line in listings.get(name).map_or("", String::as_str).lines() {
        if let Some(reexport) = line.strip_prefix("pub use ") {
            found.extend(reexported(listings, reexport, known)?);
            continue;
        }
        if !line.starts_with("impl") {
            path = own_path(line, name);
        }
        found.push(Item { path: path.to_owned(), line: line.to_owned() });
    }
    Ok(known.entry(name.to_owned()).or_insert(found))
}

/// The items at and under the source of `PATH = SOURCE`, as they are seen through that path.
fn reexported(listings: &Listings, reexport: &str, known: &mut Known) -> Outcome<Vec<Item>> {
    let (path, source) = reexport.split_once(" = ").ok_or("a re-export has no source")?;
    let is_within = |item: &&Item| {
        item.path.strip_prefix(source).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
    };
    let all = items(listings, source.split("::").next().unwrap_or(source), known)?;
    let mut found = Vec::from_iter(all.iter().filter(is_within).cloned());
    if found.is_empty() {
        return Err(format!("{path}: re-export it by name, from a public path of its crate").into());
    }
    for item in &mut found {
        item.path = item.path.replacen(source, path, 1);
        item.line = item.line.replacen(source, path, 1);
    }
    Ok(found)
}

fn own_path<'a>(line: &'a str, name: &str) -> &'a str {
    let mut words = line.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
    words.find(|word| word.starts_with(name)).unwrap_or_default().trim_end_matches(':')
}
