//! Adding to a profile's JSON.

use std::collections::BTreeMap;

use foley::{
    Document, Json, Project,
    definition::{Entry, Profile, Source, Variant},
};

use super::{Wanted, ledger::Offered};

fn member<'a>(object: &'a mut Json, key: &str) -> Option<&'a mut Vec<Json>> {
    let Json::Object(members) = object else { return None };
    let place = members.iter().position(|(known, _)| known == key).unwrap_or_else(|| {
        members.push((key.to_owned(), Json::Null));
        members.len() - 1
    });
    if members[place].1 == Json::Null {
        members[place].1 = Json::List(Vec::new());
    }
    if let Json::List(items) = &mut members[place].1 { Some(items) } else { None }
}

/// An entry's JSON, which is only to be had as part of a profile's.
fn tree_of(entry: Entry) -> Json {
    let mut profile = Profile::default();
    profile.entries.push(entry);
    member(&mut profile.to_tree(), "entries").and_then(Vec::pop).unwrap_or(Json::Null)
}

fn is_same(a: &Entry, b: &Entry) -> bool {
    (&a.event, &a.when, &a.surface) == (&b.event, &b.when, &b.surface)
}

/// The profile with each entry and sound that has not been offered before.
pub(super) fn merge(
    tree: Option<Json>,
    wanted: Vec<Wanted>,
    records: &mut BTreeMap<String, Offered>,
    project: &Project,
    name: &str,
) -> Json {
    let mut tree = tree.unwrap_or_else(|| Profile::default().to_tree());
    let own = project.profiles.get(name).ok();
    let ancestors =
        std::iter::successors(own, |profile| project.profiles.get(profile.parent.as_ref()?).ok());
    let inherited: Vec<_> = ancestors
        .skip(1)
        .take(foley::limits::PROFILE_DEPTH)
        .flat_map(|profile| &profile.entries)
        .collect();
    let Some(entries) = member(&mut tree, "entries") else { return tree };
    for wanted in wanted {
        let key = format!("{} {}", wanted.entry.event, wanted.entry.surface).trim_end().to_owned();
        let is_new = !records.contains_key(&key);
        let offered = records.entry(key).or_default();
        let found = own.and_then(|profile| {
            profile.entries.iter().enumerate().find(|(_, entry)| is_same(entry, &wanted.entry))
        });
        let mut scrap = Json::Null;
        let entry = match found {
            // A person's own entry is left as it is. Only sounds that arrive later are added to it.
            Some((_, theirs)) if is_new && !theirs.is_vacant() => &mut scrap,
            Some((place, _)) => &mut entries[place],
            None if is_new && !inherited.iter().any(|entry| is_same(entry, &wanted.entry)) => {
                entries.push(tree_of(wanted.entry.clone()));
                entries.last_mut().unwrap_or(&mut scrap)
            }
            None => &mut scrap,
        };
        update(entry, &wanted, offered, project);
    }
    tree
}

fn variant(path: &str, entry: &Entry, project: &Project) -> Json {
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    let is_clear = project
        .sounds
        .find(stem)
        .map_or_else(|error| matches!(error, foley::FindError::Missing(_)), |found| found == path);
    let mut variant = Variant::new(Source::Sound(if is_clear { stem } else { path }.to_owned()));
    if entry.event.contains("footstep") {
        (variant.pitch.min, variant.pitch.max) = (0.95, 1.05);
    }
    member(&mut tree_of(Entry::new("", [variant])), "variants")
        .and_then(Vec::pop)
        .unwrap_or(Json::Null)
}

fn update(entry: &mut Json, wanted: &Wanted, offered: &mut Offered, project: &Project) {
    let mut scrap = Vec::new();
    let variants = member(entry, "variants").unwrap_or(&mut scrap);
    let has_own = !wanted.are_stand_ins && !wanted.sounds.is_empty();
    let had_none = variants.is_empty();
    // Only a variant that is exactly as it was written is ever taken out.
    let mut withdraw = |path: &String, is_due: bool| {
        let is_due = is_due || project.sounds.find(path).is_err();
        if is_due {
            let written = variant(path, &wanted.entry, project);
            variants.retain(|variant| !variant.means(&written));
        }
        !is_due
    };
    offered.sounds.retain(|path| withdraw(path, false));
    offered.stand_ins.retain(|path| withdraw(path, has_own));
    let has_emptied = variants.is_empty() && !had_none;

    let takes_stand_ins =
        offered.sounds.is_empty() && (variants.is_empty() || !offered.stand_ins.is_empty());
    let record = if wanted.are_stand_ins { &mut offered.stand_ins } else { &mut offered.sounds };
    for path in wanted.sounds.iter().filter(|_| has_own || takes_stand_ins) {
        let plays_it = |variant: &Json| matches!(variant.get("sound"), Some(Json::Text(id)) if project.sounds.find(id) == Ok(path));
        if !record.contains(path) {
            record.push(path.clone());
            if !variants.iter().any(plays_it) {
                variants.push(variant(path, &wanted.entry, project));
            }
        }
    }
    let is_empty = variants.is_empty();
    if let Json::Object(members) = entry {
        if had_none && !is_empty {
            members.retain(|(key, _)| key != "placeholder");
        } else if has_emptied && is_empty && members.iter().all(|(key, _)| key != "placeholder") {
            members.push(("placeholder".to_owned(), Json::Bool(true)));
        }
    }
}
