//! The readers that are kept open between pages: one for each place that is being played.

use std::{
    collections::{HashMap, VecDeque},
    io,
    panic::{AssertUnwindSafe, catch_unwind},
};

use foley_core::{Stream, StreamReader, internal::sanitise};

use super::{PAGE_FRAMES, PageKey};

/// So many readers that no voice follows are kept, to seek with.
const MOST_SPARE: usize = 16;
/// One of those is closed after it has rested this many times.
const READER_RESTS: u32 = 400;

type Reader = Box<dyn StreamReader>;

#[derive(Default)]
pub(super) struct Readers {
    /// By the page that each has just read, for as long as that page is wanted.
    following: HashMap<PageKey, Reader>,
    /// The rest, each with that page and its rests. The oldest comes first.
    spare: VecDeque<(PageKey, u32, Reader)>,
}

impl Readers {
    pub fn has_spare(&self) -> bool {
        !self.spare.is_empty()
    }

    /// Takes out the reader to read a page with, unless a new one is needed.
    pub fn take(&mut self, (stream, page): PageKey) -> Option<Reader> {
        let before = (stream, page.wrapping_sub(1));
        self.following.remove(&before).or_else(|| {
            let in_place = self.spare.iter().position(|(key, ..)| *key == before);
            let index =
                in_place.or_else(|| self.spare.iter().position(|(key, ..)| key.0 == stream))?;
            self.spare.remove(index).map(|(.., reader)| reader)
        })
    }

    /// Keeps a reader that has just read the page `key`.
    pub fn keep(&mut self, key: PageKey, reader: Reader) {
        self.following.insert(key, reader);
    }

    /// Says that the page `key` is no longer wanted.
    pub fn release(&mut self, key: PageKey) {
        self.spare.extend(self.following.remove(&key).map(|reader| (key, 0, reader)));
        if self.spare.len() > MOST_SPARE {
            self.spare.pop_front();
        }
    }

    pub fn close_unused(&mut self) {
        self.spare.retain_mut(|(_, rests, _)| {
            *rests += 1;
            *rests < READER_RESTS
        });
    }
}

/// It runs the source's own code, so it may block for any time.
pub(super) fn read_page(
    stream: &Stream,
    page: u64,
    reader: Option<Reader>,
) -> io::Result<(Vec<Vec<f32>>, Reader)> {
    let read = || {
        let mut reader = reader.map_or_else(|| stream.open(), Ok)?;
        let mut planes = vec![vec![0.0; PAGE_FRAMES as usize]; stream.channels()];
        reader.read(page * PAGE_FRAMES, &mut planes)?;
        sanitise(&mut planes);
        Ok((planes, reader))
    };
    catch_unwind(AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err(io::Error::other("its reader panicked")))
}
