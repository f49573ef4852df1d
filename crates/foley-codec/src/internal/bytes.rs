//! Where a sound file's bytes are.

use std::{
    fs::File,
    io,
    io::{BufReader, Cursor, Read, Seek, SeekFrom},
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use parking_lot::Mutex;

use super::{held_file::HeldFile, joined::Joined, loose_file::LooseFile};

/// An open file of any kind.
pub trait ReadSeek: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> ReadSeek for T {}

#[derive(Clone)]
enum Store {
    File(Arc<Path>),
    /// Kept open, and shared by all its readers.
    Held(Arc<Mutex<dyn ReadSeek>>),
    /// Opened by the game, for each reader.
    Opened(Arc<dyn Fn() -> io::Result<Box<dyn ReadSeek>> + Send + Sync>),
    Memory(Arc<[u8]>),
    /// Some bytes, and then the rest.
    Joined(Arc<(Vec<u8>, Bytes)>),
}

/// A file or a buffer, or a part of one. It can be opened any number of times.
#[derive(Clone)]
pub struct Bytes {
    store: Store,
    range: Range<u64>,
}

impl Bytes {
    /// A file, which each reader opens anew.
    pub fn file(path: PathBuf) -> io::Result<Self> {
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("not a file"));
        }
        Ok(Self { store: Store::File(path.into()), range: 0..metadata.len() })
    }

    /// A file that stays open, so that replacing it on disk changes nothing.
    pub fn held_file(path: &Path) -> io::Result<Self> {
        // Opening a pipe would wait for ever.
        Self::file(path.to_owned())?;
        Self::held(File::open(path)?)
    }

    /// The same for a file that is open already.
    pub fn held(mut file: impl ReadSeek + 'static) -> io::Result<Self> {
        let range = 0..file.seek(SeekFrom::End(0))?;
        Ok(Self { range, store: Store::Held(Arc::new(Mutex::new(file))) })
    }

    /// A file of this length, which `open` gives for each reader.
    pub fn opened(
        length: u64,
        open: impl Fn() -> io::Result<Box<dyn ReadSeek>> + Send + Sync + 'static,
    ) -> Self {
        Self { range: 0..length, store: Store::Opened(Arc::new(open)) }
    }

    /// A buffer.
    pub fn memory(bytes: Arc<[u8]>) -> Self {
        Self { range: 0..bytes.len() as u64, store: Store::Memory(bytes) }
    }

    /// These bytes, with `head` in front of them.
    pub(crate) fn after(self, head: Vec<u8>) -> Self {
        Self {
            range: 0..head.len() as u64 + self.len(),
            store: Store::Joined(Arc::new((head, self))),
        }
    }

    /// How many there are.
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> u64 {
        self.range.end - self.range.start
    }

    /// As much of `range` as there is.
    pub fn part(&self, range: Range<u64>) -> Self {
        let at = |offset: u64| self.range.start + offset.min(self.len());
        Self { store: self.store.clone(), range: at(range.start)..at(range.end.max(range.start)) }
    }

    /// A reader at their start.
    pub fn open(&self) -> io::Result<Reader> {
        let mut inner: Box<dyn ReadSeek> = match &self.store {
            Store::File(path) => Box::new(BufReader::new(LooseFile::open(path)?)),
            Store::Held(file) => Box::new(BufReader::new(HeldFile::new(file.clone()))),
            Store::Opened(open) => Box::new(BufReader::new(open()?)),
            Store::Memory(bytes) => Box::new(Cursor::new(bytes.clone())),
            Store::Joined(parts) => Box::new(Joined::new(parts.0.clone(), parts.1.open()?)),
        };
        inner.seek(SeekFrom::Start(self.range.start))?;
        Ok(Reader { inner, len: self.len(), position: 0 })
    }
}

/// Reads some [`Bytes`], and never past their end.
pub struct Reader {
    inner: Box<dyn ReadSeek>,
    /// How many there are.
    pub len: u64,
    /// Where the next read starts.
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
pub fn little_endian(bytes: &[u8], offset: usize, width: usize) -> u64 {
    let digits = bytes.get(offset..offset + width).unwrap_or_default();
    digits.iter().rev().fold(0, |number, byte| number << 8 | u64::from(*byte))
}

/// The same for a big-endian number.
#[cfg(feature = "symphonia")]
pub(crate) fn big_endian(bytes: &[u8], offset: usize, width: usize) -> u64 {
    let digits = bytes.get(offset..offset + width).unwrap_or_default();
    digits.iter().fold(0, |number, byte| number << 8 | u64::from(*byte))
}
