//! Following re-exports through the crates' listings, so that it does not matter where an item is defined.

use std::collections::{BTreeMap, BTreeSet};

use crate::cargo::Outcome;

/// Each crate's lines, as `foley-api` prints them, by the crate's name in Rust.
pub type Listings = BTreeMap<String, String>;

struct Item {
    /// Its own path. For an impl, that of the type that it is listed under.
    path: String,
    line: String,
}

/// Every line of a crate, with each re-export replaced by the lines of what it names.
pub fn reachable(listings: &Listings, name: &str) -> Outcome<BTreeSet<String>> {
    Ok(items(listings, name)?.into_iter().map(|item| item.line).collect())
}

fn items(listings: &Listings, name: &str) -> Outcome<Vec<Item>> {
    let mut found = Vec::new();
    let mut path = "";
    for line in listings.get(name).map_or("", String::as_str).lines() {
        if let Some(reexport) = line.strip_prefix("pub use ") {
            found.extend(reexported(listings, reexport)?);
            continue;
        }
        if !line.starts_with("impl") {
            path = own_path(line, name);
        }
        found.push(Item { path: path.to_owned(), line: line.to_owned() });
    }
    Ok(found)
}

/// The items at and under the source of `PATH = SOURCE`, as they are seen through that path.
fn reexported(listings: &Listings, reexport: &str) -> Outcome<Vec<Item>> {
    let (path, source) = reexport.split_once(" = ").ok_or("a re-export has no source")?;
    let mut found = items(listings, source.split("::").next().unwrap_or(source))?;
    found.retain(|item| item.path == source || item.path.starts_with(&format!("{source}::")));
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
