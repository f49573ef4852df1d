//! Writing a bank.

use std::{
    collections::BTreeMap,
    fs::File,
    io,
    io::{Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use easy_ext::ext;
use foley_core::json::Json;
use foley_json::internal::Form;

use super::{CHECKED_FROM, FORMAT, MAGIC, NOTES, TIMBRES};
use crate::{internal::SoundNote, sounds::path_of};

#[derive(Clone)]
pub(super) enum Content {
    /// JSON has no layout or comments, so that a checkout's line endings change no byte.
    Bytes(Vec<u8>),
    File(PathBuf),
}

impl From<Json> for Content {
    fn from(tree: Json) -> Self {
        Self::Bytes(tree.to_string().into_bytes())
    }
}

/// One bank, ready to be written.
pub struct BankPlan {
    pub(super) name: String,
    pub(super) is_init: bool,
    pub(super) files: BTreeMap<String, Content>,
}

/// Counts and sums what passes through it.
struct Summing<W> {
    to: W,
    hasher: crc32fast::Hasher,
}

impl<W: Write> Write for Summing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.to.write(bytes).inspect(|written| self.hasher.update(&bytes[..*written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.to.flush()
    }
}

fn write_text(to: &mut impl Write, text: &str) -> io::Result<()> {
    let length = u16::try_from(text.len())
        .map_err(|_| io::Error::other("a name is longer than 65,535 bytes"))?;
    to.write_all(&length.to_le_bytes())?;
    to.write_all(text.as_bytes())
}

impl BankPlan {
    /// The bank's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The paths of the project's files in it, in order.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str).filter(|path| ![TIMBRES, NOTES].contains(path))
    }

    /// Writes it from the start of `to`, and returns its length. The same files give the same bytes.
    pub fn write(&self, to: &mut (impl Write + Seek)) -> io::Result<u64> {
        let named = |path: &str, error| io::Error::other(format!("{path}: {error}"));
        let size = |(path, content): (&String, &Content)| match content {
            Content::Bytes(bytes) => Ok(bytes.len() as u64),
            Content::File(file) => {
                file.metadata().map(|it| it.len()).map_err(|error| named(path, error))
            }
        };
        let sizes = self.files.iter().map(size).collect::<io::Result<Vec<_>>>()?;
        let labels: usize = self.files.keys().map(|path| 10 + path.len()).sum();
        let length =
            super::HEADER + (2 + self.name.len() + labels) as u64 + sizes.iter().sum::<u64>();

        let is_plain =
            !self.files.keys().any(|path| path == NOTES || path.starts_with("languages/"))
                && (!self.is_init || self.files.len() == 1);
        let format = if is_plain { 1 } else { FORMAT };
        to.rewind()?;
        to.write_all(&[&MAGIC[..], &format.to_le_bytes(), &[0; 4]].concat())?;
        let mut summed = Summing { to: &mut *to, hasher: crc32fast::Hasher::new() };
        summed.write_all(&length.to_le_bytes())?;
        summed.write_all(&[self.is_init.into()])?;
        write_text(&mut summed, &self.name)?;
        for ((path, content), size) in self.files.iter().zip(sizes) {
            write_text(&mut summed, path)?;
            summed.write_all(&size.to_le_bytes())?;
            match content {
                Content::Bytes(bytes) => summed.write_all(bytes)?,
                Content::File(file) => {
                    let mut file =
                        File::open(file).map_err(|error| named(path, error))?.take(size + 1);
                    if io::copy(&mut file, &mut summed)? != size {
                        return Err(io::Error::other(format!(
                            "{path} changed while it was being packed"
                        )));
                    }
                }
            }
        }
        let checksum = summed.hasher.finalize();
        to.seek(SeekFrom::Start(CHECKED_FROM - 4))?;
        to.write_all(&checksum.to_le_bytes())?;
        Ok(length)
    }
}

/// What converting a bank's sounds needs.
#[ext(BankPlanExt)]
pub impl BankPlan {
    /// The path within the store, and the file, of each of its sounds, playlists and pools.
    fn sounds(&self) -> impl Iterator<Item = (String, &Path)> {
        self.files.iter().filter_map(|(path, content)| match content {
            Content::File(file) => Some((path_of(path)?, file.as_path())),
            Content::Bytes(_) => None,
        })
    }

    /// Gives some of those another file, and a note.
    fn replace_sounds(&mut self, converted: &BTreeMap<String, (PathBuf, SoundNote)>) {
        let mut notes = BTreeMap::new();
        for (path, content) in &mut self.files {
            if let Some((id, (file, note))) =
                path_of(path).and_then(|id| converted.get_key_value(&id))
            {
                *content = Content::File(file.clone());
                notes.insert(id.clone(), note.clone());
            }
        }
        if !notes.is_empty() {
            self.files.insert(NOTES.to_owned(), notes.write().into());
        }
    }
}
