//! Writing profiles and events from the names of sound files, without undoing what a person has edited.

mod families;
mod feet;
mod ledger;
mod merge;
mod roles;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use foley_assets::{Project, SoundFile, internal::SafeFile};
use foley_core::{
    Problem, Problems,
    definition::Entry,
    json::{Document, Json},
};
use foley_json::internal::JsonExt;

use crate::internal::{ProjectLock, Step, failure, write_file};
pub(crate) use feet::Feet;
pub(crate) use ledger::Ledger;
pub(crate) use roles::{PROFILES, Role, roles};

/// More events than this are counted rather than named.
const MOST_NAMED: usize = 10;

/// An entry that the sounds call for, and the paths of those sounds under `sounds/`.
pub(crate) struct Wanted {
    pub entry: Entry,
    pub sounds: Vec<String>,
    /// The sounds were meant for another entry, and make way when this one has its own.
    pub are_stand_ins: bool,
}

/// A project that is being added to. Nothing is written before [`finish`](Self::finish).
pub(crate) struct Generator {
    folder: PathBuf,
    pub project: Project,
    pub ledger: Ledger,
    drafts: Vec<(String, String)>,
}

impl Generator {
    /// The lock has to be held from before the project is read.
    pub fn open(folder: &Path, _: &ProjectLock) -> Result<Self, Problems> {
        let project = Project::open(folder)?;
        Ok(Self {
            folder: folder.to_owned(),
            project,
            ledger: Ledger::read(folder)?,
            drafts: Vec::new(),
        })
    }

    /// Why the sound at `path` under `sounds/` cannot be played, if it cannot.
    pub fn fault(&self, path: &str) -> Option<String> {
        SoundFile::open(self.folder.join("sounds").join(path)).err().map(|error| error.to_string())
    }

    pub fn add_entries(&mut self, profile: &str, wanted: Vec<Wanted>) -> Result<(), Problems> {
        let file = self.project.profiles.file(profile);
        if self.project.profiles.contains(profile) && self.project.profiles.get(profile).is_err() {
            let mut problems: Problems =
                self.project.problems.iter().filter(|it| it.file == file).cloned().collect();
            problems.push(
                Problem::error("", "mend it and run this again; nothing was changed")
                    .in_file(&file),
            );
            return Err(problems);
        }
        let old = match std::fs::read(self.folder.join(&file)) {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                return Err(failure(Path::new(&file), error));
            }
            read => read.ok(),
        };
        let before = old.as_ref().and_then(|old| Json::parse(old).value);
        let records = self.ledger.profiles.entry(profile.to_owned()).or_default();
        if before.is_none() {
            records.clear();
        }
        let after = merge::merge(before.clone(), wanted, records, &self.project, profile);
        if before.is_none_or(|before| !before.means(&after)) {
            self.drafts.push((file, after.rewrite(&old.unwrap_or_default())));
        }
        Ok(())
    }

    /// Gives each surface a type, once: one that a person has deleted stays so.
    pub fn add_surfaces(&mut self, names: BTreeSet<String>) {
        for name in names {
            if self.ledger.note_file(&self.project.surfaces.file(&name))
                && !self.project.surfaces.contains(&name)
            {
                self.drafts.push((
                    self.project.surfaces.file(&name),
                    foley_engine::footsteps::player_surface().to_json(),
                ));
            }
        }
    }

    pub fn finish(mut self, tell: &mut dyn FnMut(Step<'_>)) -> Result<(), Problems> {
        let ledger = self.ledger.to_json();
        if std::fs::read(self.folder.join(Ledger::FILE))
            .ok()
            .is_none_or(|old| old != ledger.as_bytes())
        {
            // Last, so that a failure before it leaves sounds to be offered again.
            self.drafts.push((Ledger::FILE.to_owned(), ledger));
        }
        for path in self.drafts.iter().map(|(file, _)| self.folder.join(file)) {
            SafeFile::check_writable(&path)
                .map_err(|error| failure(&path, format!("cannot be written: {error}")))?;
        }
        let is_event = |file: &str| file.starts_with("events/");
        let events = self.drafts.iter().filter(|(file, _)| is_event(file)).count();
        for (file, text) in &self.drafts {
            write_file(&self.folder.join(file), text.as_bytes())?;
            if events <= MOST_NAMED || !is_event(file) {
                tell(Step::Wrote(file));
            }
        }
        if events > MOST_NAMED {
            tell(Step::WroteEvents(events));
        }
        Ok(())
    }
}
