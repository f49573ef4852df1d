//! The SOFA files in `heads/`. Only the one that `foley.json` names is ever read.

use std::{collections::BTreeMap, io, path::PathBuf, sync::Arc};

use foley_codec::internal::Bytes;
use foley_core::{Problem, limits};
use foley_json::internal::did_you_mean;

use crate::{Project, definitions::key, project::SETTINGS_FILE};

const FOLDER: &str = "heads/";
const EXTENSION: &str = ".sofa";

/// Whether the file at `path` within a project is a head.
pub(crate) fn is_head(path: &str) -> bool {
    let path = path.replace('\\', "/");
    path.starts_with(FOLDER) && path.to_lowercase().ends_with(EXTENSION)
}

/// What `foley.json` calls the head in a file, which it may also give whole.
fn name_of(file: &str) -> String {
    let name = file.strip_prefix(FOLDER).unwrap_or(file);
    let has_extension = name.to_lowercase().ends_with(EXTENSION);
    key(name.rsplit_once('.').filter(|_| has_extension).map_or(name, |(stem, _)| stem)).to_string()
}

pub(crate) enum HeadSource {
    Path(PathBuf),
    Bytes(Bytes),
}

/// One version of one SOFA file.
#[derive(Clone)]
pub struct HeadFile {
    /// Its path within the project.
    pub file: String,
    source: Arc<HeadSource>,
}

/// Equal if neither has been saved since the other was.
impl PartialEq for HeadFile {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
    }
}

impl HeadFile {
    /// The CRC-32 of its bytes, if they can be read.
    pub fn checksum(&self) -> Option<u32> {
        self.read().ok().map(|bytes| crc32fast::hash(&bytes))
    }

    /// Its bytes.
    pub fn read(&self) -> Result<Vec<u8>, Problem> {
        let read = || {
            let mut reader = match &*self.source {
                HeadSource::Path(path) => Bytes::file(path.clone())?.open()?,
                HeadSource::Bytes(bytes) => bytes.open()?,
            };
            if reader.len > limits::HEAD_BYTES {
                let cause =
                    format!("it is past the size limit of {} MiB", limits::HEAD_BYTES >> 20);
                return Err(io::Error::other(cause));
            }
            reader.read_at(0, limits::HEAD_BYTES)
        };
        read().map_err(|error| {
            Problem::error("", format!("cannot be read: {error}")).in_file(&self.file)
        })
    }
}

#[derive(Clone, Default)]
pub(crate) struct Heads(BTreeMap<String, HeadFile>);

impl Heads {
    pub fn add(&mut self, file: &str, source: HeadSource) {
        self.0.insert(name_of(file), HeadFile { file: file.to_owned(), source: source.into() });
    }

    pub fn remove(&mut self, file: &str) -> bool {
        self.0.remove(&name_of(file)).is_some()
    }

    pub fn files(&self) -> impl Iterator<Item = &String> {
        self.0.values().map(|head| &head.file)
    }

    /// Drops those whose bytes `known` has already.
    pub fn keep_changed(&mut self, known: &Self) {
        self.0.retain(|name, head| known.0.get(name).is_none_or(|old| old.read() != head.read()));
    }

    /// Takes all of `newer`, and returns their files.
    pub fn add_all(&mut self, newer: Self) -> Vec<String> {
        let files = newer.files().cloned().collect();
        self.0.extend(newer.0);
        files
    }

    pub fn find(&self, name: &str) -> Result<HeadFile, Problem> {
        self.0.get(&name_of(name)).cloned().ok_or_else(|| {
            let hint = did_you_mean(&name_of(name), self.0.keys());
            let cause = format!("no file \"{FOLDER}{}{EXTENSION}\"{hint}", name_of(name));
            Problem::error("head", cause).in_file(SETTINGS_FILE)
        })
    }
}

impl Project {
    /// Adds the bytes of a SOFA file, such as a player's own, for the `head` of its settings to name.
    pub fn add_head(&mut self, name: &str, sofa: impl Into<Arc<[u8]>>) {
        let file = format!("{FOLDER}{}{EXTENSION}", name_of(name));
        self.heads.add(&file, HeadSource::Bytes(Bytes::memory(sofa.into())));
    }
}
