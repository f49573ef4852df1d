//! A header that was made in memory, read as if it stood in front of a file.

use std::{
    io,
    io::{Read, Seek, SeekFrom},
};

use super::Reader;

pub(super) struct Joined {
    head: Vec<u8>,
    rest: Reader,
    position: u64,
}

impl Joined {
    pub fn new(head: Vec<u8>, rest: Reader) -> Self {
        Self { head, rest, position: 0 }
    }
}

impl Read for Joined {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = match self.position.checked_sub(self.head.len() as u64) {
            None => (&self.head[self.position as usize..]).read(buffer),
            Some(offset) => {
                self.rest.seek(SeekFrom::Start(offset)).and_then(|_| self.rest.read(buffer))
            }
        };
        read.inspect(|read| self.position += *read as u64)
    }
}

impl Seek for Joined {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(offset) => offset,
            SeekFrom::Current(offset) => self.position.saturating_add_signed(offset),
            SeekFrom::End(offset) => {
                (self.head.len() as u64 + self.rest.len).saturating_add_signed(offset)
            }
        };
        Ok(self.position)
    }
}
