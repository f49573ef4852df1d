//! Where files name one another, and the buses, parameters and snapshots of `foley.json`.

use foley::{Json, Project};
use foley_assets::internal::{DefinitionsExt, ProjectExt, SoundStoreExt, file_of};
use foley_json::internal::{Path, PathStep};
use serde::{Deserialize, Serialize};

use super::document::Format;

/// What a name is the name of.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Target {
    Sound,
    Event,
    Pack,
    /// An event, a pack or a sound.
    Playable,
    Profile,
    Surface,
    Head,
    /// A path within the project.
    File,
    Bus,
    Parameter,
    Snapshot,
    Group,
}

/// The formats that a rule is for, the key above, the keys, and what their text names. Nothing means any. The key `*` is for
/// a name that is itself a key. The first rule that fits holds.
pub(crate) const RULES: &[(&str, &str, &str, Target)] = &[
    ("", "", "sound impulse", Target::Sound),
    ("pack", "variations", "id", Target::Sound),
    ("playlist pool", "", "sounds like", Target::Sound),
    ("profile", "variants", "event", Target::Event),
    ("profile", "variants", "pack", Target::Pack),
    ("profile", "", "parent", Target::Profile),
    ("script", "", "profile", Target::Profile),
    ("profile script", "", "surface", Target::Surface),
    ("", "onStart onEnd", "stop", Target::Event),
    ("event emitter trigger script", "", "event", Target::Playable),
    ("script", "timeline", "play emitter submit load", Target::Playable),
    ("script", "timeline", "tone", Target::Playable),
    ("foley", "", "head", Target::Head),
    ("foley", "content", "", Target::File),
    ("", "", "bus sidechain level", Target::Bus),
    ("", "sends", "to *", Target::Bus),
    ("foley script", "buses addBus", "name parent *", Target::Bus),
    ("foley", "ducking", "when duck", Target::Bus),
    ("script", "timeline", "removeBus stopAll reverb", Target::Bus),
    ("", "", "parameter switch blend music", Target::Parameter),
    ("foley", "parameters", "name", Target::Parameter),
    ("script", "parameters", "*", Target::Parameter),
    ("", "", "snapshot", Target::Snapshot),
    ("foley", "snapshots", "name", Target::Snapshot),
    ("script", "timeline", "release", Target::Snapshot),
    ("event emitter trigger script", "", "group", Target::Group),
    ("foley", "groups", "name", Target::Group),
];

/// Objects under these keys have names for their own keys, unless they are items of a list.
const MAPS: [&str; 3] = ["buses", "sends", "parameters"];

pub(crate) struct Reference {
    pub path: Path,
    pub target: Target,
    pub name: String,
    /// Whether the name is the key at `path`, and not its value.
    pub is_key: bool,
}

fn target_of(format: &str, above: &str, key: &str) -> Option<Target> {
    let fits = |words: &str, word| {
        (words.is_empty() && word != "*") || words.split(' ').any(|it| it == word)
    };
    RULES
        .iter()
        .find(|rule| fits(rule.0, format) && fits(rule.1, above) && fits(rule.2, key))
        .map(|rule| rule.3)
}

fn walk(format: &str, tree: &Json, keys: [&str; 2], path: &mut Path, found: &mut Vec<Reference>) {
    let [above, key] = keys;
    match tree {
        Json::Text(name) | Json::Number(name) => {
            let reference = |target| Reference {
                path: path.clone(),
                target,
                name: name.clone(),
                is_key: false,
            };
            // A `tone` that is a number is a frequency, and so on for settings: only ids are typed as numbers.
            let target = target_of(format, above, key)
                .filter(|it| matches!(tree, Json::Text(_)) || *it == Target::Sound);
            found.extend(target.map(reference));
        }
        Json::List(items) => {
            for (index, item) in items.iter().enumerate() {
                path.push(PathStep::Index(index));
                walk(format, item, keys, path, found);
                path.pop();
            }
        }
        Json::Object(members) => {
            let is_map = MAPS.contains(&key) && matches!(path.last(), Some(PathStep::Key(_)));
            for (name, member) in members {
                path.push(PathStep::Key(name.clone()));
                walk(format, member, [key, if is_map { "" } else { name }], path, found);
                // It comes after those within it, whose paths go through it.
                let reference = |target| Reference {
                    path: path.clone(),
                    target,
                    name: name.clone(),
                    is_key: true,
                };
                found.extend(target_of(format, key, "*").filter(|_| is_map).map(reference));
                path.pop();
            }
        }
        _ => {}
    }
}

fn cells(row: &Json) -> &[Json] {
    if let Json::List(cells) = row { cells } else { &[] }
}

/// Every name in `tree`. A table's are its ids.
pub(crate) fn in_tree(format: Format, tree: &Json) -> Vec<Reference> {
    let mut found = Vec::new();
    match (format, tree) {
        (Format::Table, Json::List(rows)) => {
            let is_id = |cell: &Json| matches!(cell, Json::Text(text) if text.trim().eq_ignore_ascii_case("id"));
            let Some(column) = rows.first().and_then(|header| cells(header).iter().position(is_id))
            else {
                return found;
            };
            for (index, row) in rows.iter().enumerate().skip(1) {
                if let Some(Json::Text(name)) = cells(row).get(column) {
                    let path = vec![PathStep::Index(index), PathStep::Index(column)];
                    found.push(Reference {
                        path,
                        target: Target::Playable,
                        name: name.trim().to_owned(),
                        is_key: false,
                    });
                }
            }
        }
        _ => walk(format.name(), tree, ["", ""], &mut Vec::new(), &mut found),
    }
    found
}

/// Something that has a name: a file, or what `foley.json` declares.
#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub(crate) enum Named {
    File(String),
    Declared(Target, String),
}

impl Reference {
    /// The file that it leads to.
    fn file(&self, project: &Project) -> Option<String> {
        let name = self.name.as_str();
        match self.target {
            Target::Sound => project.sounds.find(name).ok().map(file_of),
            Target::Event => project.events.own_name(name).map(|it| project.events.file(it)),
            Target::Pack => project.packs.own_name(name).map(|it| project.packs.file(it)),
            Target::Profile => project.profiles.own_name(name).map(|it| project.profiles.file(it)),
            Target::Playable => project.file_of_name(name),
            // A surface that has a tag goes by that, whatever its file is called.
            Target::Surface => project
                .surfaces
                .get(name)
                .is_ok_and(|it| it.tag.is_none())
                .then(|| project.surfaces.file(name)),
            Target::Head => Some(format!("heads/{}.sofa", name.trim_end_matches(".sofa"))),
            Target::File => Some(name.to_owned()),
            Target::Bus | Target::Parameter | Target::Snapshot | Target::Group => None,
        }
    }

    pub fn leads_to(&self, named: &Named, project: &Project) -> bool {
        match named {
            Named::File(file) => self.file(project).is_some_and(|own| own == *file),
            Named::Declared(target, name) => self.target == *target && self.name == *name,
        }
    }
}
