//! Writing a file so that it appears whole or not at all.
//!
//! The likeness cache needs this in a running game, so it adds no dependency for temporary files.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

const DRAFT_PREFIX: &str = ".foley-";
const TIME_TO_LOCK: std::time::Duration = std::time::Duration::from_millis(200);

/// A draft beside its target, which [`finish`](Self::finish) puts in the target's place. If it is dropped
/// first, the target stays as it was. A symbolic link at the target is replaced, not followed.
pub struct SafeFile {
    // The file is closed before the draft is removed, as Windows needs.
    file: BufWriter<File>,
    draft: Draft,
    target: PathBuf,
}

/// A path that is removed when this is dropped.
struct Draft(PathBuf);

impl Drop for Draft {
    fn drop(&mut self) {
        // A draft that was put in place is gone already.
        let _ = fs::remove_file(&self.0);
    }
}

impl SafeFile {
    /// Begins a new version of `target`, whose folder must exist.
    pub fn create(target: &Path) -> io::Result<Self> {
        static DRAFTS: AtomicU64 = AtomicU64::new(0);
        Self::check_writable(target)?;
        loop {
            let name =
                format!("{DRAFT_PREFIX}{}-{}", std::process::id(), DRAFTS.fetch_add(1, Relaxed));
            let path = target.with_file_name(name);
            match File::create_new(&path) {
                // A process that had this id before may have crashed.
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => {
                    let file = BufWriter::new(created?);
                    // The lock marks it as in use. Where there are no locks, no draft is taken for abandoned.
                    let _ = file.get_ref().try_lock();
                    return Ok(Self { file, draft: Draft(path), target: target.to_owned() });
                }
            }
        }
    }

    /// Refuses a read-only file, which a rename would replace all the same. Perforce marks in that way
    /// what has not been checked out.
    pub fn check_writable(target: &Path) -> io::Result<()> {
        if target.metadata().is_ok_and(|old| old.is_file() && old.permissions().readonly()) {
            let cause = "it is read-only; check it out, or make it writable";
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
        }
        Ok(())
    }

    /// Removes the drafts in `folder` whose processes were killed.
    pub fn remove_abandoned(folder: &Path) {
        let is_number = |text: &str| text.parse::<u64>().is_ok();
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name();
            let numbers =
                name.to_str().and_then(|name| name.strip_prefix(DRAFT_PREFIX)?.split_once('-'));
            // An empty one may be so new that it has yet to be locked.
            let wait_if_empty = |it: &fs::Metadata| {
                if it.len() == 0 {
                    std::thread::sleep(TIME_TO_LOCK)
                }
            };
            if numbers.is_some_and(|(process, count)| is_number(process) && is_number(count))
                && entry
                    .metadata()
                    .ok()
                    .filter(fs::Metadata::is_file)
                    .inspect(wait_if_empty)
                    .is_some()
                && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
            {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    /// Writes all of `target` in one call.
    pub fn write_whole(target: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = Self::create(target)?;
        file.write_all(bytes)?;
        file.finish()
    }

    /// Puts it in the target's place, with the permissions that the target had.
    pub fn finish(self) -> io::Result<()> {
        let file = self.file.into_inner()?;
        if let Some(old) = self.target.symlink_metadata().ok().filter(fs::Metadata::is_file) {
            Self::check_writable(&self.target)?;
            file.set_permissions(old.permissions())?;
            // Otherwise a full disk or a power cut could show only after the old file is gone.
            file.sync_all()?;
        }
        #[cfg_attr(
            target_family = "wasm",
            allow(clippy::drop_non_drop, reason = "it has no files")
        )]
        drop(file);
        fs::rename(&self.draft.0, &self.target)
    }
}

impl Write for SafeFile {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for SafeFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
