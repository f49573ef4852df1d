//! Output files, which appear whole or not at all.

use std::{
    fmt::Display,
    fs::File,
    io::{self, BufWriter, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::messages::Failure;

/// Written beside its target, and moved there by [`finish`](Self::finish). Dropped, it is deleted.
pub(crate) struct OutputFile {
    path: PathBuf,
    target: PathBuf,
    draft: BufWriter<NamedTempFile>,
}

impl OutputFile {
    /// Refuses a `path` that is one of `inputs`, or an existing file inside one.
    pub fn create(path: &Path, inputs: &[PathBuf]) -> Result<Self, Failure> {
        let failure =
            |error: io::Error| Failure::in_file(path, format!("cannot be written: {error}"));
        let target = resolve(path).map_err(failure)?;
        if target.is_dir() {
            return Err(Failure::in_file(path, "cannot be written: it is a folder"));
        } else if target.exists()
            && inputs
                .iter()
                .filter_map(|input| input.canonicalize().ok())
                .any(|input| target.starts_with(input))
        {
            return Err(Failure::in_file(
                path,
                "this is an input, and would be replaced; name another file",
            ));
        }
        let mut builder = tempfile::Builder::new();
        builder.prefix(".foley-");
        // The usual permissions of a new file, rather than the private ones of a temporary one.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let folder = target
            .parent()
            .filter(|_| !is_special(&target))
            .map_or_else(std::env::temp_dir, Path::to_owned);
        Ok(Self {
            path: path.to_owned(),
            draft: BufWriter::new(builder.tempfile_in(folder).map_err(failure)?),
            target,
        })
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    pub fn failure(&self, error: impl Display) -> Failure {
        Failure::in_file(&self.path, format!("cannot be written: {error}"))
    }

    pub fn finish(self) -> Result<(), Failure> {
        let Self { path, target, draft } = self;
        let publish = || {
            let mut draft = draft.into_inner()?;
            if is_special(&target) {
                draft.rewind()?;
                return io::copy(&mut draft, &mut File::options().write(true).open(&target)?)
                    .map(drop);
            }
            // Otherwise a full disk or a power cut could show only after the old file is gone.
            draft.as_file().sync_all()?;
            draft.persist(&target).map(drop).map_err(|error| error.error)
        };
        publish().map_err(|error| Failure::in_file(&path, format!("cannot be written: {error}")))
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
