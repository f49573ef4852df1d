//! The thread that reads pages.

use std::{
    collections::VecDeque,
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::mpsc::SyncSender,
    time::{Duration, Instant},
};

use foley_core::{Sound, Stream, StreamReader};
use rtrb::{Consumer, Producer};

use super::{Job, PAGE_FRAMES, Page};

/// Voices at more places than this in one stream share readers, and so make them seek.
const READERS_PER_STREAM: usize = 4;
/// Stays well within the files that a process may have open.
const MOST_READERS: usize = 128;
const READER_IDLE: Duration = Duration::from_secs(2);
const NAP: Duration = Duration::from_millis(200);

struct OpenReader {
    stream: u64,
    next_page: u64,
    used_at: Instant,
    reader: Box<dyn StreamReader>,
}

pub(super) fn run(
    mut jobs: Consumer<Job>,
    mut pages: Producer<Page>,
    faults: &SyncSender<io::Error>,
) {
    let mut queue = VecDeque::new();
    // The least recently used comes first.
    let mut readers: Vec<OpenReader> = Vec::new();
    let mut last_failed = None;
    while !jobs.is_abandoned() {
        // All jobs are taken before each read, so that after a stall no time goes on stale pages.
        while let Ok(job) = jobs.pop() {
            match job {
                Job::Read(stream, number) => queue.push_back((stream, number)),
                Job::Cancel(key) => queue.retain(|(stream, number)| (stream.id(), *number) != key),
                Job::Free(page) => drop(page),
            }
        }
        if pages.is_full() {
            std::thread::sleep(Duration::from_millis(1));
        } else if let Some((stream, number)) = queue.pop_front() {
            let read = catch_unwind(AssertUnwindSafe(|| read_page(&mut readers, &stream, number)));
            let read = read.unwrap_or_else(|_| Err(io::Error::other("its reader panicked")));
            let planes = read.unwrap_or_else(|error| {
                if last_failed.replace(stream.id()) != Some(stream.id()) {
                    let _ = faults.try_send(error);
                }
                Vec::new()
            });
            let _ = pages.push(Page { key: (stream.id(), number), planes });
        } else {
            readers.retain(|open| open.used_at.elapsed() < READER_IDLE);
            std::thread::park_timeout(NAP);
        }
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
    readers.push(OpenReader {
        stream: stream.id(),
        next_page: number + 1,
        used_at: Instant::now(),
        reader,
    });
    Ok(planes)
}
