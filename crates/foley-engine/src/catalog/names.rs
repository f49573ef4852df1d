//! From a name to what it plays.

use foley_assets::{
    Project,
    internal::{FindError, SoundStoreExt},
};
use foley_core::{
    Name, PlayableId, Problem, Problems, Refusal,
    definition::{EventRef, Source},
};
use foley_json::internal::did_you_mean;

use super::{Catalog, Depth, Recipe};

/// Past this many names, one that fits nothing is no longer remembered or told of.
const MOST_NAMES: usize = 65_536;

impl Catalog {
    /// What `name` plays. Allocates only the first time.
    pub fn find(&mut self, name: Name<'_>) -> Result<PlayableId, Refusal> {
        self.find_at(name, self.depth(), false)
    }

    /// The same, with its sound known to this `depth`.
    /// While a bank `is_coming`, a name that it may hold is not taken for a mistake.
    #[inline]
    pub(crate) fn find_at(
        &mut self,
        name: Name<'_>,
        depth: Depth,
        is_coming: bool,
    ) -> Result<PlayableId, Refusal> {
        match self.by_name.get(&name.hash()).copied() {
            Some(Ok(id))
                if depth != Depth::Guess && self.playables[id.0 as usize].outline.is_some() =>
            {
                self.firm_up(id);
                Ok(id)
            }
            Some(found) if found.is_ok() || !is_coming => found,
            _ => self.find_new(name, depth, is_coming),
        }
    }

    fn find_new(
        &mut self,
        name: Name<'_>,
        depth: Depth,
        is_coming: bool,
    ) -> Result<PlayableId, Refusal> {
        let is_unsure = |source: Source| {
            self.has_part_of_a_bank() && !self.by_recipe.contains_key(&Recipe::Source(source))
        };
        if is_coming
            && (!self.has_name(name.text())
                || self
                    .source_named(name.text())
                    .is_ok_and(|it| !matches!(it, Source::Sound(_)) && is_unsure(it)))
        {
            return Err(Refusal::NotLoaded);
        }
        let has_room = self.by_name.len() < MOST_NAMES;
        let found = self.load_at(name.text(), depth).map_err(|(refusal, causes)| {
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

    /// Whether an event, a pack or a sound is called `name`. It looks for no like name.
    pub fn has_name(&self, name: &str) -> bool {
        let Project { events, packs, sounds, .. } = &self.project;
        events.contains(name) || packs.contains(name) || sounds.find(name).is_ok()
    }

    /// Why `name` cannot be said, or not starting `from` that line; `None` if it can.
    pub fn no_line(&self, name: &str, from: Option<&str>) -> Option<String> {
        let lines = self.project.lines();
        if lines.get(name).is_some() || lines.group(name).is_some() {
            return None;
        }
        let Some(conversation) = lines.conversation(name) else {
            let hint = did_you_mean(name, lines.names());
            return Some(format!("no line, group or conversation {name:?}{hint}"));
        };
        let ids = || conversation.iter().map(|line| &*line.id);
        let from = from.filter(|from| ids().all(|id| id != *from))?;
        Some(format!("{name:?} has no line {from:?}{}", did_you_mean(from, ids())))
    }

    /// What `name` plays, or the refusal and its causes.
    pub fn load(&mut self, name: &str) -> Result<PlayableId, (Refusal, Problems)> {
        self.load_at(name, self.depth())
    }

    fn load_at(&mut self, name: &str, depth: Depth) -> Result<PlayableId, (Refusal, Problems)> {
        let source = self
            .source_named(name)
            .map_err(|(refusal, cause)| (refusal, Problem::error("", cause).into()))?;
        let depth = if matches!(source, Source::Sound(_)) { depth } else { self.depth() };
        let id = self.intern(Recipe::Source(source), depth);
        if depth != Depth::Guess {
            self.firm_up(id);
        }
        self.problems.extend(self.project.sounds.take_warnings());
        self.usable(id)
    }

    /// What an emitter or a rule plays, or why it cannot.
    pub fn load_ref(&mut self, event: &EventRef) -> Result<PlayableId, Problems> {
        let name = match event {
            EventRef::Inline(event) => return self.inline(event),
            EventRef::Named(name) => name,
            _ => "",
        };
        self.load(name).map_err(|(_, causes)| causes)
    }

    /// The event or pack called `name`, or else the sound; or the refusal and its cause.
    pub fn source_named(&self, name: &str) -> Result<Source, (Refusal, String)> {
        let Project { events, packs, sounds, .. } = &self.project;
        match (events.contains(name), packs.contains(name)) {
            (true, true) => {
                let files = format!("{} or {}", events.file(name), packs.file(name));
                Err((Refusal::AmbiguousName, format!("{name:?} could be {files}; rename one")))
            }
            (true, false) => Ok(Source::Event(name.to_owned())),
            (false, true) => Ok(Source::Pack(name.to_owned())),
            (false, false) => {
                sounds.find(name).map(|path| Source::Sound(path.to_owned())).map_err(|error| {
                    match error {
                        FindError::Ambiguous(cause) => (Refusal::AmbiguousName, cause),
                        outside if name.contains("..") => {
                            (Refusal::UnknownName, outside.to_string())
                        }
                        _ => {
                            let hint = did_you_mean(
                                name,
                                events.names().chain(packs.names()).chain(sounds.ids()),
                            );
                            (
                                Refusal::UnknownName,
                                format!("no event, pack or sound {name:?}{hint}"),
                            )
                        }
                    }
                })
            }
        }
    }
}
