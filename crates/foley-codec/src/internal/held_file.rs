//! Several readers of one open file.

use std::{
    io,
    io::{Read, Seek, SeekFrom},
    sync::Arc,
};

use parking_lot::Mutex;

use super::ReadSeek;

/// One reader's place in a file that others read too.
pub(super) struct HeldFile {
    file: Arc<Mutex<dyn ReadSeek>>,
    position: u64,
}

impl HeldFile {
    pub fn new(file: Arc<Mutex<dyn ReadSeek>>) -> Self {
        Self { file, position: 0 }
    }
}

impl Read for HeldFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock();
        file.seek(SeekFrom::Start(self.position))?;
        file.read(buffer).inspect(|read| self.position += *read as u64)
    }
}

impl Seek for HeldFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Current(offset) => self.position.saturating_add_signed(offset),
            absolute => self.file.lock().seek(absolute)?,
        };
        Ok(self.position)
    }
}
