//! Making an event of each family of takes, such as `crash.1` and `crash_02`.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use foley_assets::{
    Project,
    internal::{ProjectExt, SoundStoreExt, read_json, scan::words},
};
use foley_core::{Problems, json::Json, limits};
use foley_json::internal::JsonExt;
use serde_json::json;

use super::{
    Generator,
    merge::{member, played_sounds, short_id},
    roles::bus_if_there,
};
use crate::internal::failure;

/// An event has room for this many takes beside the clip that picks among them.
const MOST_TAKES: usize = limits::CLIP_NODES - 1;

#[derive(Default)]
struct Family<'a> {
    name: &'a str,
    takes: Vec<&'a String>,
    has_numbers: bool,
}

/// A sound's path without its extension and its take's number, and whether it had a number.
fn family_name(path: &str) -> (&str, bool) {
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    let closed = stem.trim_end_matches(')');
    let unnumbered = closed.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let name = unnumbered.trim_end_matches(['.', '_', '-', ' ', '(', '#']);
    // Takes that have only numbers are named by their folder.
    let name = name.strip_suffix('/').unwrap_or(name);
    if unnumbered.len() == closed.len() || name.is_empty() { (stem, false) } else { (name, true) }
}

/// Numbered pieces of music are not takes of one another.
fn is_music(path: &str) -> bool {
    path.rsplit('/').skip(1).flat_map(words).any(|word| word == "music")
}

fn families(paths: &[String]) -> impl Iterator<Item = Family<'_>> {
    let mut all = BTreeMap::<String, Family<'_>>::new();
    for path in paths.iter().filter(|path| !is_music(path)) {
        let (name, has_number) = family_name(path);
        let family =
            all.entry(name.to_lowercase()).or_insert_with(|| Family { name, ..Family::default() });
        family.has_numbers |= has_number;
        family.takes.push(path);
    }
    all.into_values().filter(|family| family.has_numbers && family.takes.len() <= MOST_TAKES)
}

fn take(path: &str, project: &Project) -> Json {
    json!({ "sound": short_id(path, project) }).into()
}

impl Generator {
    /// Gives each family among `paths` an event, once, and adds later takes to it. Returns the names of
    /// those events, and the paths that are in none.
    pub fn add_events<'a>(
        &mut self,
        paths: &'a [String],
    ) -> Result<(BTreeSet<String>, Vec<&'a String>), Problems> {
        let used = self.project.named_sounds();
        let (mut events, mut taken) = (BTreeSet::new(), HashSet::new());
        // A take that sorts first may come later, and be written in other letters.
        let known: BTreeMap<_, _> =
            self.ledger.events.keys().map(|name| (name.to_lowercase(), name.clone())).collect();
        for Family { name, takes, .. } in families(paths) {
            let known = known.get(&name.to_lowercase());
            let name = known.map_or(name, String::as_str);
            let exists = self.project.events.contains(name);
            let is_theirs = exists
                || self.project.packs.contains(name)
                || takes.iter().any(|path| used.contains(*path));
            let is_event = match known {
                Some(_) if exists => self.update_event(name, &takes).map(|()| true)?,
                Some(_) => false,
                None if is_theirs => exists && takes.iter().all(|path| used.contains(*path)),
                None => {
                    self.new_event(name, &takes);
                    true
                }
            };
            if is_event {
                self.ledger
                    .events
                    .insert(name.to_owned(), takes.iter().copied().cloned().collect());
                events.insert(name.to_owned());
                taken.extend(takes);
            }
        }
        let is_left = |path: &&String| !taken.contains(path) && !used.contains(*path);
        Ok((events, paths.iter().filter(is_left).collect()))
    }

    fn new_event(&mut self, name: &str, takes: &[&String]) {
        let clips: Vec<_> =
            takes.iter().map(|path| json!({ "sound": short_id(path, &self.project) })).collect();
        let mut event = json!({ "format": 1 });
        if let Some(bus) = bus_if_there("effects", &self.project) {
            event["bus"] = bus.into();
        }
        event["clip"] = json!({ "random": clips, "avoidLast": 1 });
        self.drafts.push((self.project.events.file(name), format!("{:#}\n", Json::from(event))));
    }

    /// Adds the takes that are new, and takes out those that have gone if they are as they were written.
    fn update_event(&mut self, name: &str, takes: &[&String]) -> Result<(), Problems> {
        let offered: HashSet<_> = self.ledger.events.get(name).into_iter().flatten().collect();
        if offered.len() == takes.len() && takes.iter().all(|path| offered.contains(path)) {
            return Ok(());
        }
        let (file, project) = (self.project.events.file(name), &self.project);
        let path = self.folder.join(&file);
        let mut event =
            read_json(&path).into_result().map_err(|problems| problems.in_file(&file))?;
        let Json::Object(members) = &mut event else { return Ok(()) };
        let clip =
            members.iter_mut().find(|(key, clip)| key == "clip" && clip.get("random").is_some());
        let Some(clips) = clip.and_then(|(_, clip)| member(clip, "random")) else { return Ok(()) };

        let gone = offered.iter().filter(|path| project.sounds.find(path).is_err());
        let gone: HashSet<_> = gone.map(|path| take(path, project).to_string()).collect();
        clips.retain(|clip| !gone.contains(&clip.to_string()));
        let played = played_sounds(clips, project);
        let new =
            takes.iter().filter(|path| !offered.contains(*path) && !played.contains(path.as_str()));
        clips.extend(new.map(|path| take(path, project)));

        let old = std::fs::read(&path)
            .map_err(|error| failure(&path, format!("cannot be read: {error}")))?;
        let text = event.rewrite(&old);
        self.drafts.extend((text.as_bytes() != old).then_some((file, text)));
        Ok(())
    }
}
