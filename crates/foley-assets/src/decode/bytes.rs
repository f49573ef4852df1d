//! Where a sound file's bytes are.

use std::{
    fs::File,
    io::{self, BufReader, Cursor, Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use parking_lot::Mutex;

trait ReadSeek: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> ReadSeek for T {}

#[derive(Clone)]
enum Store {
    File(PathBuf),
    /// Kept open, and shared by all its readers.
    Held(Arc<Mutex<File>>),
    Memory(Arc<[u8]>),
    /// Some bytes, and then the rest.
    Joined(Arc<(Vec<u8>, Bytes)>),
}

/// A file or a buffer, or a part of one. It can be opened any number of times.
#[derive(Clone)]
pub(crate) struct Bytes {
    store: Store,
    range: Range<u64>,
}

impl Bytes {
    pub fn file(path: PathBuf) -> io::Result<Self> {
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("not a file"));
        }
        Ok(Self { store: Store::File(path), range: 0..metadata.len() })
    }

    pub fn held_file(path: &Path) -> io::Result<Self> {
        // Opening a pipe would wait for ever.
        Self::file(path.to_owned())?;
        let file = File::open(path)?;
        Ok(Self {
            range: 0..file.metadata()?.len(),
            store: Store::Held(Arc::new(Mutex::new(file))),
        })
    }

    pub fn memory(bytes: Arc<[u8]>) -> Self {
        Self { range: 0..bytes.len() as u64, store: Store::Memory(bytes) }
    }

    /// These bytes, with `head` in front of them.
    pub fn after(self, head: Vec<u8>) -> Self {
        Self {
            range: 0..head.len() as u64 + self.len(),
            store: Store::Joined(Arc::new((head, self))),
        }
    }

    pub fn len(&self) -> u64 {
        self.range.end - self.range.start
    }

    pub fn part(&self, range: Range<u64>) -> Self {
        let at = |offset: u64| self.range.start + offset.min(self.len());
        Self { store: self.store.clone(), range: at(range.start)..at(range.end.max(range.start)) }
    }

    pub fn open(&self) -> io::Result<Reader> {
        let mut inner: Box<dyn ReadSeek> = match &self.store {
            Store::File(path) => Box::new(BufReader::new(File::open(path)?)),
            Store::Held(file) => {
                Box::new(BufReader::new(Shared { file: file.clone(), position: 0 }))
            }
            Store::Memory(bytes) => Box::new(Cursor::new(bytes.clone())),
            Store::Joined(parts) => {
                Box::new(Joined { head: parts.0.clone(), rest: parts.1.open()?, position: 0 })
            }
        };
        inner.seek(SeekFrom::Start(self.range.start))?;
        Ok(Reader { inner, len: self.len(), position: 0 })
    }
}

/// One reader's place in a file that others read too.
struct Shared {
    file: Arc<Mutex<File>>,
    position: u64,
}

impl Read for Shared {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock();
        file.seek(SeekFrom::Start(self.position))?;
        file.read(buffer).inspect(|read| self.position += *read as u64)
    }
}

impl Seek for Shared {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Current(offset) => self.position.saturating_add_signed(offset),
            absolute => self.file.lock().seek(absolute)?,
        };
        Ok(self.position)
    }
}

struct Joined {
    head: Vec<u8>,
    rest: Reader,
    position: u64,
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

pub(crate) struct Reader {
    inner: Box<dyn ReadSeek>,
    pub len: u64,
    pub position: u64,
}

impl Reader {
    /// Up to `len` bytes from `offset`. It never allocates more than is really there.
    pub fn read_at(&mut self, offset: u64, len: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; len.min(self.len.saturating_sub(offset)) as usize];
        self.seek(SeekFrom::Start(offset.min(self.len)))?;
        self.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room = self.len.saturating_sub(self.position).min(buffer.len() as u64);
        let read = self.inner.read(&mut buffer[..room as usize])?;
        if read == 0 && room > 0 {
            // Not `UnexpectedEof`, which decoders take for the end of the sound.
            return Err(io::Error::other("it has been cut short since it was opened"));
        }
        self.position += read as u64;
        Ok(read)
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let target = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.len.checked_add_signed(offset),
        };
        let target =
            target.filter(|target| *target < 1 << 62).ok_or(io::ErrorKind::InvalidInput)?;
        // A relative seek keeps what is buffered.
        self.inner.seek_relative(target as i64 - self.position as i64)?;
        self.position = target;
        Ok(target)
    }
}

/// The little-endian number of `width` bytes at `offset`; zero if `bytes` is too short.
pub(crate) fn little_endian(bytes: &[u8], offset: usize, width: usize) -> u64 {
    let digits = bytes.get(offset..offset + width).unwrap_or_default();
    digits.iter().rev().fold(0, |number, byte| number << 8 | u64::from(*byte))
}
