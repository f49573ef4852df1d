//! Sharing a project's files out among banks, and writing them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::PathBuf,
};

use foley_core::{
    Problems,
    definition::Settings,
    did_you_mean,
    json::{Document, Json, Parsed},
};

use super::{CHECKED_FROM, FORMAT, MAGIC, TIMBRES};
use crate::{Project, project::SETTINGS_FILE};

#[derive(Clone)]
enum Content {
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
    name: String,
    is_init: bool,
    files: BTreeMap<String, Content>,
}

/// The banks that `foley.json` asks for, the init bank first.
///
/// Whatever a bank's definitions name comes with them, so each content bank plays with no other.
pub fn plan_banks(project: &Project) -> Parsed<Vec<BankPlan>> {
    let mut project = project.clone();
    project.sounds.index_with(|_| std::ops::ControlFlow::Continue(()));
    for path in Vec::from_iter(project.sounds.origins().map(|(path, _)| path.to_owned())) {
        project.sounds.set(&path);
    }
    let project = &project;
    let (settings, mut problems) = (&project.settings.banks, Problems::default());
    let mut files: BTreeMap<String, Content> =
        project.trees().map(|(path, tree)| (path, tree.into())).collect();
    for (id, path) in project.sounds.origins() {
        match path {
            Some(path) => {
                drop(files.insert(format!("sounds/{id}"), Content::File(path.to_owned())))
            }
            None => problems.error(
                "",
                format!("the sound {id:?} is not a file on disk, so it cannot be packed"),
            ),
        }
    }

    let mut chosen: BTreeMap<&str, Vec<String>> =
        BTreeMap::from([(settings.default.as_str(), Vec::new())]);
    for (bank, patterns) in &settings.content {
        let own = chosen.entry(bank).or_default();
        for (index, pattern) in patterns.iter().enumerate() {
            let before = own.len();
            own.extend(files.keys().filter(|path| is_under(path, pattern)).cloned());
            if own.len() == before {
                let cause =
                    format!("no file or folder {pattern:?}{}", did_you_mean(pattern, files.keys()));
                problems.error(format!("banks.content.{bank}[{index}]"), cause);
            }
        }
    }
    let mut held: BTreeMap<_, _> =
        chosen.into_iter().map(|(bank, paths)| (bank, with_needs(project, paths))).collect();
    let rest = files.keys().filter(|path| held.values().all(|paths| !paths.contains(*path)));
    let rest = with_needs(project, rest.cloned().collect());
    held.entry(&settings.default).or_default().extend(rest);

    let init = BankPlan {
        name: settings.init.clone(),
        is_init: true,
        files: BTreeMap::from([(SETTINGS_FILE.to_owned(), project.settings.to_tree().into())]),
    };
    // With this, a content bank can be decoded before it meets its project.
    let mut decoding = Settings::default();
    decoding.decoding = project.settings.decoding;
    if decoding != Settings::default() {
        files.insert(SETTINGS_FILE.to_owned(), decoding.to_tree().into());
        held.values_mut().for_each(|paths| paths.extend([SETTINGS_FILE.to_owned()]));
    }
    let content = held.into_iter().map(|(name, paths)| {
        let timbres =
            project.sounds.timbres(paths.iter().filter_map(|path| path.strip_prefix("sounds/")));
        let index = (!timbres.is_empty())
            .then(|| (TIMBRES.to_owned(), Content::Bytes(crate::similar::encode_index(&timbres))));
        let own = paths
            .into_iter()
            .filter_map(|path| files.get(&path).cloned().map(|content| (path, content)));
        BankPlan { name: name.to_owned(), is_init: false, files: own.chain(index).collect() }
    });
    Parsed::new(Some([init].into_iter().chain(content).collect()), problems.in_file(SETTINGS_FILE))
}

/// Whether `pattern` is the file at `path`, with or without its extension, or a folder above it.
fn is_under(path: &str, pattern: &str) -> bool {
    let pattern = pattern.replace('\\', "/");
    let rest = path.strip_prefix(pattern.trim_end_matches(['/', '*']));
    rest.is_some_and(|rest| {
        rest.is_empty()
            || rest.starts_with('/')
            || (rest.rfind('.') == Some(0) && !rest.contains('/'))
    })
}

fn with_needs(project: &Project, mut waiting: Vec<String>) -> BTreeSet<String> {
    let mut all = BTreeSet::new();
    while let Some(path) = waiting.pop() {
        if !all.contains(&path) {
            waiting.extend(project.needs(&path));
            all.insert(path);
        }
    }
    all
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
        self.files.keys().map(String::as_str).filter(|path| *path != TIMBRES)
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

        to.rewind()?;
        to.write_all(&[&MAGIC[..], &FORMAT.to_le_bytes(), &[0; 4]].concat())?;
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
