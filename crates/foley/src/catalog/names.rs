//! From a name to what it plays.

use foley_assets::{FindError, Project};
use foley_core::{Name, PlayableId, Problem, Problems, Refusal, definition::Source, did_you_mean};

use super::{Catalog, Found, Recipe};

/// Past this many names, one that fits nothing is no longer remembered or told of.
const MOST_NAMES: usize = 65_536;

impl Catalog {
    /// What `name` plays. Allocates only the first time.
    pub fn find(&mut self, name: Name<'_>) -> Found {
        if let Some(found) = self.by_name.get(&name.hash()) {
            return *found;
        }
        let has_room = self.by_name.len() < MOST_NAMES;
        let found = self.load(name.text()).map_err(|(refusal, causes)| {
            // A definition's faults were told when it was compiled.
            let is_told = refusal == Refusal::BadDefinition
                || causes.iter().any(|cause| !cause.file.is_empty());
            self.problems.extend(causes.into_iter().filter(|_| has_room && !is_told));
            refusal
        });
        if has_room {
            self.by_name.insert(name.hash(), found);
        }
        found
    }

    /// What `name` plays, or the refusal and its causes.
    pub fn load(&mut self, name: &str) -> Result<PlayableId, (Refusal, Problems)> {
        let source = self
            .source_named(name)
            .map_err(|(refusal, cause)| (refusal, Problem::error("", cause).into()))?;
        let id = self.intern(Recipe::Source(source));
        self.problems.extend(self.project.sounds.take_warnings());
        self.usable(id)
    }

    pub fn source_named(&self, name: &str) -> Result<Source, (Refusal, String)> {
        let Project { events, packs, sounds, .. } = &self.project;
        let mut fitting = Vec::new();
        fitting.extend(
            events.contains(name).then(|| (Source::Event(name.to_owned()), events.file(name))),
        );
        fitting.extend(
            packs.contains(name).then(|| (Source::Pack(name.to_owned()), packs.file(name))),
        );
        match sounds.find(name) {
            Ok(path) => fitting.push((Source::Sound(path.to_owned()), format!("sounds/{path}"))),
            Err(FindError::Ambiguous(cause)) => return Err((Refusal::AmbiguousName, cause)),
            Err(outside) if name.contains("..") && fitting.is_empty() => {
                return Err((Refusal::UnknownName, outside.to_string()));
            }
            Err(_) => {}
        }
        if fitting.len() > 1 {
            let files: Vec<_> = fitting.into_iter().map(|(_, file)| file).collect();
            return Err((
                Refusal::AmbiguousName,
                format!("{name:?} could be {}; rename one", files.join(" or ")),
            ));
        }
        fitting.pop().map(|(source, _)| source).ok_or_else(|| {
            let hint = did_you_mean(name, events.names().chain(packs.names()).chain(sounds.ids()));
            (Refusal::UnknownName, format!("no event, pack or sound {name:?}{hint}"))
        })
    }
}
