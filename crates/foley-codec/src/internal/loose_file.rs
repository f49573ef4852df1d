//! Any number of readers of files, within the few that a process may have open.

use std::{
    fs::File,
    io,
    io::{Read, Seek, SeekFrom},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

/// So many readers keep their file open. The rest open it for each read, which costs a few microseconds.
const MOST_OPEN: usize = 128;
static READERS: AtomicUsize = AtomicUsize::new(0);

pub(super) struct LooseFile {
    path: Arc<Path>,
    file: Option<File>,
    position: u64,
}

impl LooseFile {
    pub fn open(path: &Arc<Path>) -> io::Result<Self> {
        let file = Some(File::open(path)?).filter(|_| READERS.fetch_add(1, Relaxed) < MOST_OPEN);
        Ok(Self { path: path.clone(), file, position: 0 })
    }
}

impl Drop for LooseFile {
    fn drop(&mut self) {
        READERS.fetch_sub(1, Relaxed);
    }
}

impl Read for LooseFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = match &self.file {
            Some(file) => file,
            None => &File::open(&self.path)?,
        };
        file.seek(SeekFrom::Start(self.position))?;
        file.read(buffer).inspect(|read| self.position += *read as u64)
    }
}

impl Seek for LooseFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(offset) => offset,
            SeekFrom::Current(offset) => self.position.saturating_add_signed(offset),
            SeekFrom::End(offset) => self.path.metadata()?.len().saturating_add_signed(offset),
        };
        Ok(self.position)
    }
}
