//! Writing profiles from the names of sound files, without undoing what a person has edited.

mod feet;
mod ledger;
mod merge;
mod roles;

use std::{
    collections::BTreeSet,
    io::Write,
    path::{Path, PathBuf},
};

use foley::{Document, Json, Problems, Project, SoundFile, definition::Entry};

use crate::{
    messages::{Failure, note},
    output::OutputFile,
};
pub(crate) use feet::Feet;
use ledger::Ledger;
pub(crate) use roles::{PROFILES, Role, roles};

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
    pub fn open(folder: &Path, project: Project) -> Result<Self, Failure> {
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

    pub fn add_entries(&mut self, profile: &str, wanted: Vec<Wanted>) -> Result<(), Failure> {
        let file = self.project.profiles.file(profile);
        if self.project.profiles.contains(profile) && self.project.profiles.get(profile).is_err() {
            let mut problems: Problems =
                self.project.problems.iter().filter(|it| it.file == file).cloned().collect();
            problems.push(
                foley::Problem::error("", "mend it and run this again; nothing was changed")
                    .in_file(&file),
            );
            return Err(problems.into());
        }
        let old = match std::fs::read(self.folder.join(&file)) {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                return Err(Failure::in_file(Path::new(&file), error));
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
                    foley::footsteps::player_surface().to_json(),
                ));
            }
        }
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        let ledger = self.ledger.to_json();
        if std::fs::read(self.folder.join(Ledger::FILE))
            .ok()
            .is_none_or(|old| old != ledger.as_bytes())
        {
            // Last, so that a failure before it leaves sounds to be offered again.
            self.drafts.push((Ledger::FILE.to_owned(), ledger));
        }
        for (file, text) in &self.drafts {
            write_file(&self.folder.join(file), text.as_bytes())?;
            note(format_args!("wrote {}", file.escape_debug()));
        }
        Ok(())
    }
}

/// Writes a whole file or none of it, making its folder if need be.
pub(crate) fn write_file(path: &Path, mut bytes: impl std::io::Read) -> Result<(), Failure> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)
        .map_err(|error| Failure::in_file(folder, format!("cannot be made: {error}")))?;
    let mut file = OutputFile::create(path, &[])?;
    std::io::copy(&mut bytes, &mut file)
        .and_then(|_| file.flush())
        .map_err(|error| file.failure(error))?;
    file.finish()
}
