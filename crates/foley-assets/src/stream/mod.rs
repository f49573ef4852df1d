//! Streaming, as a cache of pages.
//!
//! Voices ask for frames by number, so loops, seeks and returns from being virtual need no handling
//! of their own. Pages are made and freed on other threads, and only lent to the audio thread.

mod queue;
mod readers;
mod worker;

use std::{io, ops::Range, sync::mpsc, thread::JoinHandle};

use foley_core::{Sounds, Stream};
use rtrb::{Consumer, Producer, RingBuffer};

use worker::Worker;

const PAGE_FRAMES: u64 = 4096;
/// Enough for a thousand streams at once.
const MOST_PAGES: usize = 8192;
/// With less room than this, streams are read less far ahead, so that one that starts finds room.
const SPARE_PAGES: usize = 1024;
/// About how many quanta a page lasts.
const PAGE_QUANTA: u64 = PAGE_FRAMES / foley_core::QUANTUM as u64;
/// A page that nobody has asked for in this many quanta is given back.
const IDLE_QUANTA: u64 = 8;

/// A stream's id and a page's number.
type PageKey = (u64, u64);

struct Page {
    key: PageKey,
    /// Empty if it could not be read.
    planes: Vec<Vec<f32>>,
}

enum Job {
    /// A page, and the quantum in which it is likely to be played.
    Read(Stream, u64, u64),
    Cancel(PageKey),
    Free(Page),
}

impl Page {
    fn bytes(&self) -> u64 {
        self.planes.len() as u64 * PAGE_FRAMES * 4
    }
}

struct Slot {
    key: PageKey,
    page: Option<Page>,
    wanted_at: u64,
}

/// What happens when a stream's frames have not arrived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Waiting {
    /// The voice drops out and stays in time. For live output.
    Never,
    /// Rendering waits. For offline renders, whose samples must not depend on the disk.
    Always,
}

/// The game's side of streaming.
pub struct StreamFaults {
    errors: mpsc::Receiver<io::Error>,
    /// Set for live output where there are no threads.
    worker: Option<Worker>,
}

impl StreamFaults {
    /// The errors that reading streams has met since the last call. Where there are no threads, this also
    /// does the reading, so call it once a frame.
    pub fn take(&mut self) -> impl Iterator<Item = io::Error> {
        self.worker.iter_mut().for_each(Worker::catch_up);
        self.errors.try_iter()
    }
}

/// The audio thread's side of streaming. It never allocates, frees or locks.
pub struct Streamer {
    /// Sorted by key.
    slots: Vec<Slot>,
    jobs: Producer<Job>,
    arrivals: Consumer<Page>,
    thread: Option<JoinHandle<()>>,
    /// Set for offline rendering where there are no threads.
    worker: Option<Worker>,
    has_news: bool,
    waiting: Waiting,
    quantum: u64,
    bytes: u64,
}

impl Streamer {
    /// Starts the worker thread, which ends soon after the streamer is dropped.
    pub fn new(waiting: Waiting) -> io::Result<(Self, StreamFaults)> {
        let (jobs, inbox) = RingBuffer::new(MOST_PAGES);
        let (outbox, arrivals) = RingBuffer::new(MOST_PAGES);
        let (faults, errors) = mpsc::sync_channel(1024);
        let mut worker = Some(Worker::new(inbox, outbox, faults));
        let threaded = worker.take_if(|_| !cfg!(target_family = "wasm"));
        let thread = threaded
            .map(|worker| {
                std::thread::Builder::new().name("foley-stream".to_owned()).spawn(|| worker.run())
            })
            .transpose()?;
        let faults = StreamFaults { errors, worker: worker.take_if(|_| waiting == Waiting::Never) };
        let slots = Vec::with_capacity(MOST_PAGES);
        Ok((
            Self {
                slots,
                jobs,
                arrivals,
                thread,
                worker,
                has_news: false,
                waiting,
                quantum: 0,
                bytes: 0,
            },
            faults,
        ))
    }

    /// Call it after each quantum: it trades pages with the worker.
    pub fn end_quantum(&mut self) {
        self.quantum += 1;
        if self.quantum.is_multiple_of(IDLE_QUANTA) {
            let now = self.quantum;
            self.evict(|slot| slot.wanted_at + IDLE_QUANTA < now);
        }
        self.trade();
    }

    /// The bytes of audio that it holds.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    fn trade(&mut self) {
        // A page that is no longer wanted has to go back, so one is taken only if it could.
        while !self.jobs.is_full()
            && let Ok(page) = self.arrivals.pop()
        {
            match self.search(page.key).ok().map(|index| &mut self.slots[index].page) {
                Some(empty @ None) => self.bytes += empty.insert(page).bytes(),
                _ => self.has_news |= self.jobs.push(Job::Free(page)).is_ok(),
            }
        }
        if std::mem::take(&mut self.has_news) {
            self.thread.iter().for_each(|worker| worker.thread().unpark());
        }
        // One page at a time, since this may be a browser's audio thread.
        if let Some(worker) = &mut self.worker {
            worker.read_one();
        }
    }

    fn evict(&mut self, is_idle: impl Fn(&Slot) -> bool) {
        self.slots.retain_mut(|slot| {
            if !is_idle(slot) || self.jobs.is_full() {
                return true;
            }
            self.bytes -= slot.page.as_ref().map_or(0, Page::bytes);
            self.has_news |=
                self.jobs.push(slot.page.take().map_or(Job::Cancel(slot.key), Job::Free)).is_ok();
            false
        });
    }

    fn search(&self, key: PageKey) -> Result<usize, usize> {
        self.slots.binary_search_by_key(&key, |slot| slot.key)
    }

    /// Marks a page as wanted, asking for it if need be, and returns it if it has come.
    fn want(&mut self, stream: &Stream, number: u64, pages_ahead: u64) -> Option<&Page> {
        let key = (stream.id(), number);
        let index = match self.search(key) {
            Ok(index) => index,
            Err(_) if self.slots.len() == MOST_PAGES || self.jobs.is_full() => return None,
            Err(_) if pages_ahead > 1 && self.slots.len() + SPARE_PAGES > MOST_PAGES => {
                return None;
            }
            Err(index) => {
                self.has_news |= self
                    .jobs
                    .push(Job::Read(
                        stream.clone(),
                        number,
                        self.quantum + pages_ahead * PAGE_QUANTA,
                    ))
                    .is_ok();
                self.slots.insert(index, Slot { key, page: None, wanted_at: 0 });
                index
            }
        };
        self.slots[index].wanted_at = self.quantum;
        self.slots[index].page.as_ref()
    }

    fn wait_for(&mut self, stream: &Stream, number: u64) {
        while self.want(stream, number, 0).is_none()
            && !self.thread.as_ref().is_some_and(JoinHandle::is_finished)
        {
            if self.slots.len() == MOST_PAGES && self.search((stream.id(), number)).is_err() {
                self.evict(|_| true);
            }
            self.trade();
            std::thread::yield_now();
        }
    }
}

impl Sounds for Streamer {
    fn fetch(&mut self, stream: &Stream, frames: Range<u64>) -> bool {
        let mut has_all = true;
        for (number, ahead) in
            (frames.start / PAGE_FRAMES..frames.end.div_ceil(PAGE_FRAMES)).zip(0..)
        {
            has_all &= self.want(stream, number, ahead).is_some_and(|page| !page.planes.is_empty());
        }
        has_all || self.waiting == Waiting::Always
    }

    fn read(&mut self, stream: &Stream, channel: usize, mut frame: u64, mut output: &mut [f32]) {
        while !output.is_empty() {
            let (number, offset) = (frame / PAGE_FRAMES, (frame % PAGE_FRAMES) as usize);
            let part;
            (part, output) = output.split_at_mut(output.len().min(PAGE_FRAMES as usize - offset));
            frame += part.len() as u64;
            if self.waiting == Waiting::Always {
                self.wait_for(stream, number);
            }
            let plane = self.want(stream, number, 0).and_then(|page| page.planes.get(channel));
            match plane.and_then(|plane| plane.get(offset..offset + part.len())) {
                Some(samples) => part.copy_from_slice(samples),
                None => part.fill(0.0),
            }
        }
    }
}
