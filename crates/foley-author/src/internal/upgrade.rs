//! Moving a project to the latest format of `foley.json`.

use std::path::{Path, PathBuf};

use foley_assets::Project;
use foley_core::{
    Problems,
    definition::Settings,
    internal::{Behaviour, Difference},
    json::Json,
};
use foley_json::internal::{Form, JsonExt};

use super::{ProjectLock, failure, write_file};

/// A move from one format to another.
pub struct Upgrade {
    /// The format that the project has.
    pub from: u32,
    /// The one that it gets.
    pub to: u32,
    folder: PathBuf,
}

impl Upgrade {
    /// Reads the project in `folder`, and changes nothing.
    pub fn plan(folder: &Path) -> Result<Self, Problems> {
        let project = Project::open(folder)?;
        if project.folder().is_none() {
            return Err(failure(
                folder,
                "a folder of banks; upgrade their project, and pack them again",
            ));
        }
        Ok(Self {
            from: project.settings.format,
            to: Settings::LATEST_FORMAT,
            folder: folder.to_owned(),
        })
    }

    /// What will sound different.
    pub fn differences(&self) -> impl Iterator<Item = &'static Difference> {
        Behaviour::DIFFERENCES.iter().filter(|difference| difference.since > self.from)
    }

    /// Changes the number, and leaves the rest of the file as it is.
    pub fn write(&self) -> Result<(), Problems> {
        let _lock = ProjectLock::take(&self.folder)?;
        let path = self.folder.join("foley.json");
        let old = std::fs::read(&path)
            .map_err(|error| failure(&path, format!("cannot be read: {error}")))?;
        let Json::Object(mut members) =
            Json::parse(&old).into_result().map_err(|it| it.in_file("foley.json"))?
        else {
            return Err(failure(&path, "expected an object at the top of the file"));
        };
        match members.iter_mut().find(|(key, _)| key == "format") {
            Some((_, format)) => *format = self.to.write(),
            None => members.insert(0, ("format".to_owned(), self.to.write())),
        }
        write_file(&path, Json::Object(members).rewrite(&old).as_bytes())
    }
}
