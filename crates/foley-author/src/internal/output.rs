//! The files that a tool is told to write.

use std::{
    fmt::Display,
    fs::File,
    io,
    io::{BufWriter, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use foley_assets::internal::SafeFile;
use foley_core::{Problem, Problems};

/// It appears whole at [`finish`](Self::finish), or not at all. A link at its path is followed.
pub struct OutputFile {
    path: PathBuf,
    target: PathBuf,
    /// It has no name, so nothing is left of it however the process ends.
    draft: BufWriter<File>,
}

/// An [`OutputFile`] that has been written out beside its target, and has only to take its place.
pub struct StagedFile {
    path: PathBuf,
    /// `None` for a pipe, which has had it already.
    file: Option<SafeFile>,
}

impl StagedFile {
    /// Puts it in place.
    pub fn finish(self) -> Result<(), Problems> {
        self.file.map_or(Ok(()), SafeFile::finish).map_err(|error| unwritable(&self.path, error))
    }
}

impl OutputFile {
    /// Refuses a `path` that is one of `inputs`, or an existing file inside one.
    pub fn create(path: &Path, inputs: &[PathBuf]) -> Result<Self, Problems> {
        let unwritable = |error| unwritable(path, error);
        let target = resolve(path).map_err(unwritable)?;
        if target.is_dir() {
            return Err(failure(path, "cannot be written: it is a folder"));
        } else if target.exists()
            && inputs
                .iter()
                .filter_map(|input| input.canonicalize().ok())
                .any(|input| target.starts_with(input))
        {
            return Err(failure(
                path,
                "this is an input, and would be replaced; name another file",
            ));
        }
        // A WAV file's header is written last, so a pipe is fed from a draft too.
        let beside = target.parent().filter(|_| !is_special(&target));
        let draft =
            beside.map_or_else(tempfile::tempfile, tempfile::tempfile_in).map_err(unwritable)?;
        SafeFile::check_writable(&target).map_err(unwritable)?;
        beside.into_iter().for_each(SafeFile::remove_abandoned);
        Ok(Self { path: path.to_owned(), draft: BufWriter::new(draft), target })
    }

    /// Its path, with links followed.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// What to say when writing to it fails.
    pub fn failure(&self, error: impl Display) -> Problems {
        unwritable(&self.path, error)
    }

    /// Puts it in place.
    pub fn finish(self) -> Result<(), Problems> {
        self.stage()?.finish()
    }

    /// Does all that needs room on the disk, so that several files can then be put in place together.
    pub fn stage(self) -> Result<StagedFile, Problems> {
        let Self { path, target, draft } = self;
        let stage = || {
            let mut draft = draft.into_inner()?;
            draft.rewind()?;
            if is_special(&target) {
                io::copy(&mut draft, &mut File::options().write(true).open(&target)?)?;
                return Ok(None);
            }
            filled(&target, draft).map(Some)
        };
        let file = stage().map_err(|error: io::Error| unwritable(&path, error))?;
        Ok(StagedFile { path, file })
    }
}

/// A device or a pipe, which must be written to and never replaced.
fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

fn resolve(path: &Path) -> io::Result<PathBuf> {
    if is_special(path) {
        return Ok(path.to_owned());
    }
    path.canonicalize().or_else(|error| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
        Ok(folder.canonicalize()?.join(name))
    })
}

impl Write for OutputFile {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.draft.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

impl Seek for OutputFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.draft.seek(to)
    }
}

/// Writes a whole file or none of it, making its folder if need be.
pub(crate) fn write_file(path: &Path, bytes: impl io::Read) -> Result<(), Problems> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)
        .map_err(|error| failure(folder, format!("cannot be made: {error}")))?;
    let written = resolve(path).and_then(|target| filled(&target, bytes)?.finish());
    written.map_err(|error| unwritable(path, error))
}

fn filled(target: &Path, mut bytes: impl io::Read) -> io::Result<SafeFile> {
    let mut file = SafeFile::create(target)?;
    io::copy(&mut bytes, &mut file)?;
    file.flush().map(|()| file)
}

fn unwritable(path: &Path, error: impl Display) -> Problems {
    failure(path, format!("cannot be written: {error}"))
}

/// An error about a whole file.
pub(crate) fn failure(path: &Path, cause: impl Display) -> Problems {
    Problem::error("", cause.to_string()).in_file(&path.display().to_string()).into()
}
