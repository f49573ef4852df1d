//! Adding to a profile's JSON.

use std::collections::{BTreeMap, HashMap, HashSet};

use foley_assets::{
    Project,
    internal::{FindError, SoundStoreExt},
};
use foley_core::{
    definition::{Entry, Profile, Source, Variant},
    internal::EntryExt,
    json::{Document, Json},
    limits,
};
use foley_json::internal::JsonExt;

use super::{Wanted, ledger::Offered};

pub(super) fn member<'a>(object: &'a mut Json, key: &str) -> Option<&'a mut Vec<Json>> {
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
        .take(limits::PROFILE_DEPTH)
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

/// A sound's path, without its extension if that leaves no doubt.
pub(super) fn short_id<'a>(path: &'a str, project: &Project) -> &'a str {
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    let is_clear = project
        .sounds
        .find(stem)
        .map_or_else(|error| matches!(error, FindError::Missing(_)), |found| found == path);
    if is_clear { stem } else { path }
}

fn sound_id(variant: &Json) -> Option<&str> {
    if let Some(Json::Text(id)) = variant.get("sound") { Some(id) } else { None }
}

/// The paths of the sounds that these variants or clips name.
pub(super) fn played_sounds<'a>(variants: &[Json], project: &'a Project) -> HashSet<&'a str> {
    variants.iter().filter_map(|variant| project.sounds.find(sound_id(variant)?).ok()).collect()
}

fn variant(path: &str, entry: &Entry, project: &Project) -> Json {
    let mut variant = Variant::new(Source::Sound(short_id(path, project).to_owned()));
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
    let mut withdrawn = HashMap::new();
    let mut withdraw = |path: &String, is_due: bool| {
        let is_due = is_due || project.sounds.find(path).is_err();
        if is_due {
            withdrawn
                .insert(short_id(path, project).to_owned(), variant(path, &wanted.entry, project));
        }
        !is_due
    };
    offered.sounds.retain(|path| withdraw(path, false));
    offered.stand_ins.retain(|path| withdraw(path, has_own));
    variants.retain(|variant| {
        !sound_id(variant).and_then(|id| withdrawn.get(id)).is_some_and(|it| variant.means(it))
    });
    let has_emptied = variants.is_empty() && !had_none;

    let takes_stand_ins =
        offered.sounds.is_empty() && (variants.is_empty() || !offered.stand_ins.is_empty());
    let record = if wanted.are_stand_ins { &mut offered.stand_ins } else { &mut offered.sounds };
    let (mut recorded, played): (HashSet<_>, _) =
        (record.iter().cloned().collect(), played_sounds(variants, project));
    for path in wanted.sounds.iter().filter(|_| has_own || takes_stand_ins) {
        if recorded.insert(path.clone()) {
            record.push(path.clone());
            if !played.contains(path.as_str()) {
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
