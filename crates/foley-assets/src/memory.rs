//! A project whose files the game has read itself.

use std::{
    io::{self, Read, Seek},
    sync::Arc,
};

use foley_codec::internal::Bytes;
use foley_core::{Problem, Problems, limits};

use crate::{
    Project,
    folder::is_hidden,
    heads::{HeadSource, is_head},
    lines::{TableSource, is_table},
    project::SETTINGS_FILE,
    sounds::{is_indexed, is_sound, json_in, path_of},
};

impl Project {
    /// The folders of a project that hold its sounds, definitions, lines and heads.
    pub const FOLDERS: &[&str] =
        &["sounds", "events", "packs", "profiles", "surfaces", "lines", "languages", "heads"];

    /// Whether the file at `path` within a project's folder is one that Foley reads.
    pub fn reads(path: &str) -> bool {
        match path.split_once(['/', '\\']) {
            _ if path.split(['/', '\\']).any(is_hidden) => false,
            Some(("sounds", id)) => is_indexed(id),
            Some(("languages", rest)) => rest.contains(['/', '\\']) && is_sound(rest),
            Some(("lines", _)) => is_table(path),
            Some(("heads", _)) => is_head(path),
            Some((folder, file)) => {
                Self::FOLDERS.contains(&folder) && file.to_lowercase().ends_with(".json")
            }
            None => path == SETTINGS_FILE,
        }
    }

    /// Like [`open`](Self::open), from each file's path within the project and its bytes. It is for
    /// games that have an archive or an asset system in place of a folder.
    pub fn from_files(
        files: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Arc<[u8]>>)>,
    ) -> Result<Self, Problems> {
        let in_memory = |(path, bytes): (_, Arc<[u8]>)| {
            Ok(File { path, checksum: crc32fast::hash(&bytes), bytes: Bytes::memory(bytes) })
        };
        let files = files.into_iter().filter(|(path, _)| Self::reads(path.as_ref()));
        Self::from_listed(files.map(|(path, bytes)| in_memory((tidy(path.as_ref()), bytes.into()))))
    }

    /// Like [`from_files`](Self::from_files), and holds no file in memory. `open` is called, on any thread, whenever one
    /// has to be read. Each is read through once now, so that a reload can tell what has changed.
    pub fn from_readers<R: Read + Seek + Send + Sync + 'static>(
        paths: impl IntoIterator<Item = impl AsRef<str>>,
        open: impl Fn(&str) -> io::Result<R> + Send + Sync + 'static,
    ) -> Result<Self, Problems> {
        let open = Arc::new(open);
        let list = |given: &str| {
            let (length, checksum) = open(given).and_then(sum_up).map_err(|error| {
                Problem::error("", format!("cannot be read: {error}")).in_file(&tidy(given))
            })?;
            let (open, own) = (open.clone(), given.to_owned());
            let bytes = Bytes::opened(length, move || Ok(Box::new(open(&own)?)));
            Ok(File { path: tidy(given), checksum, bytes })
        };
        let paths = paths.into_iter().filter(|path| Self::reads(path.as_ref()));
        Self::from_listed(paths.map(|path| list(path.as_ref())))
    }

    fn from_listed(listed: impl Iterator<Item = Result<File, Problem>>) -> Result<Self, Problems> {
        let (mut project, mut files) = (Self::default(), Vec::new());
        listed.for_each(|file| match file {
            Ok(file) => files.push(file),
            Err(problem) => project.problems.push(problem),
        });
        files.sort_by(|a, b| a.path.cmp(&b.path));
        for File { path, bytes, checksum } in &files {
            if let Some(sound) = path_of(path) {
                project.sounds.add_bytes(&sound, bytes.clone(), *checksum);
            } else if is_table(path) {
                project.tables.add(path, TableSource::Bytes(as_it_is_now(bytes)));
            } else if is_head(path) {
                project.heads.add(path, HeadSource::Bytes(as_it_is_now(bytes)));
            }
        }
        let Some(settings) = files.iter().find(|file| file.path == SETTINGS_FILE) else {
            project.problems.error("", format!("not a project: it has no {SETTINGS_FILE}"));
            return Err(project.problems);
        };
        let settings = project.read_settings(json_in(&settings.bytes));
        for file in &files {
            project.read_definition(&file.path, || json_in(&file.bytes));
        }
        project.with_saved(settings)
    }
}

struct File {
    path: String,
    bytes: Bytes,
    checksum: u32,
}

/// A reload compares a table or a head with its earlier bytes, so those have to be kept.
fn as_it_is_now(bytes: &Bytes) -> Bytes {
    let read = bytes.open().and_then(|mut reader| reader.read_at(0, limits::HEAD_BYTES + 1));
    read.map_or_else(|_| bytes.clone(), |read| Bytes::memory(read.into()))
}

fn tidy(path: &str) -> String {
    path.replace('\\', "/")
}

/// A file's length and its CRC-32.
fn sum_up(mut file: impl Read) -> io::Result<(u64, u32)> {
    let (mut hasher, mut buffer, mut length) = (crc32fast::Hasher::new(), vec![0; 1 << 16], 0);
    while let read @ 1.. = file.read(&mut buffer)? {
        hasher.update(&buffer[..read]);
        length += read as u64;
    }
    Ok((length, hasher.finalize()))
}
