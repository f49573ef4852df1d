//! Reading pages: on a thread of its own, or where there are no threads, whenever it is asked.

use std::{
    collections::VecDeque,
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::mpsc::SyncSender,
    time::Duration,
};

use foley_core::{Sound, Stream, StreamReader};
use rtrb::{Consumer, Producer};

use super::{Job, PAGE_FRAMES, Page};

/// Voices at more places than this in one stream share readers, and so make them seek.
const READERS_PER_STREAM: usize = 4;
/// Stays well within the files that a process may have open.
const MOST_READERS: usize = 128;
/// A reader that has rested this many times without being used is closed.
const READER_RESTS: u32 = 100;
const NAP: Duration = Duration::from_millis(25);
/// Failed streams that are remembered, so that each is told of once.
const MOST_FAILED: usize = 4096;

struct OpenReader {
    stream: u64,
    next_page: u64,
    rests: u32,
    reader: Box<dyn StreamReader>,
}

pub(super) struct Worker {
    jobs: Consumer<Job>,
    pages: Producer<Page>,
    faults: SyncSender<io::Error>,
    queue: VecDeque<(Stream, u64)>,
    /// The least recently used comes first.
    readers: Vec<OpenReader>,
    failed: VecDeque<u64>,
}

impl Worker {
    pub fn new(jobs: Consumer<Job>, pages: Producer<Page>, faults: SyncSender<io::Error>) -> Self {
        Self {
            jobs,
            pages,
            faults,
            queue: VecDeque::new(),
            readers: Vec::new(),
            failed: VecDeque::new(),
        }
    }

    pub fn run(mut self) {
        while !self.jobs.is_abandoned() {
            self.catch_up();
            // With no file open there is nothing to close, and new jobs wake it.
            std::thread::park_timeout(if self.readers.is_empty() && self.queue.is_empty() {
                8 * NAP
            } else {
                NAP
            });
        }
    }

    /// Does all the work that there is room for the results of.
    pub fn catch_up(&mut self) {
        while !self.jobs.is_abandoned() && self.step() {}
        self.readers.retain_mut(|open| {
            open.rests += 1;
            open.rests < READER_RESTS
        });
    }

    fn step(&mut self) -> bool {
        // All jobs are taken before each read, so that after a stall no time goes on stale pages.
        while let Ok(job) = self.jobs.pop() {
            match job {
                Job::Read(stream, number) => self.queue.push_back((stream, number)),
                Job::Cancel(key) => {
                    self.queue.retain(|(stream, number)| (stream.id(), *number) != key)
                }
                Job::Free(page) => drop(page),
            }
        }
        let Some((stream, number)) = self.queue.pop_front_if(|_| !self.pages.is_full()) else {
            return false;
        };
        let read = catch_unwind(AssertUnwindSafe(|| read_page(&mut self.readers, &stream, number)));
        let planes = read
            .unwrap_or_else(|_| Err(io::Error::other("its reader panicked")))
            .unwrap_or_else(|error| {
                if !self.failed.contains(&stream.id()) {
                    self.failed.truncate(MOST_FAILED);
                    self.failed.push_front(stream.id());
                    let _ = self.faults.try_send(error);
                }
                Vec::new()
            });
        self.pages.push(Page { key: (stream.id(), number), planes }).is_ok()
    }
}

fn read_page(
    readers: &mut Vec<OpenReader>,
    stream: &Stream,
    number: u64,
) -> io::Result<Vec<Vec<f32>>> {
    let own = || readers.iter().enumerate().filter(|(_, open)| open.stream == stream.id());
    let in_place = own().find(|(_, open)| open.next_page == number);
    let spare = own().next().filter(|_| own().count() >= READERS_PER_STREAM);
    let mut reader = match in_place.or(spare).map(|(index, _)| index) {
        Some(index) => readers.remove(index).reader,
        None => stream.open()?,
    };
    let mut planes = vec![vec![0.0; PAGE_FRAMES as usize]; stream.channels()];
    reader.read(number * PAGE_FRAMES, &mut planes)?;
    Sound::sanitise(&mut planes);
    if readers.len() == MOST_READERS {
        readers.remove(0);
    }
    readers.push(OpenReader { stream: stream.id(), next_page: number + 1, rests: 0, reader });
    Ok(planes)
}
