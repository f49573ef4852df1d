//! Reading pages: on threads, or where there are no threads, whenever it is asked.
//!
//! One thread reads for all streams, or a few if it falls behind. Another only watches them, and starts one more
//! whenever all that read are stuck, so a source that blocks holds up no stream but its own.

use std::{
    collections::VecDeque,
    io,
    sync::{Arc, mpsc::SyncSender},
    time::{Duration, Instant},
};

use parking_lot::{Condvar, Mutex, MutexGuard};
use rtrb::{Consumer, Producer};

use super::{
    Job, Page, PageKey,
    queue::Queue,
    readers::{Readers, read_page},
};

/// When no read has begun or ended for this long, those that are under way count as stuck.
const PATIENCE: Duration = Duration::from_millis(20);
/// So many sources can block at once before the rest have to wait.
const MOST_THREADS: usize = 64;
/// With more pages than this to read, other cores help.
const BACKLOG: usize = 64;
/// A thread that has had nothing to read for this long ends.
const LONGEST_IDLE: Duration = Duration::from_secs(5);
/// Failed streams that are remembered, so that each is told of once.
const MOST_FAILED: usize = 4096;

struct Work {
    jobs: Consumer<Job>,
    pages: Producer<Page>,
    faults: SyncSender<io::Error>,
    queue: Queue,
    /// The streams that are being read. Each takes one thread at most.
    busy: Vec<u64>,
    /// Counts each read twice: as it begins, and as it ends.
    progress: u64,
    threads: usize,
    readers: Readers,
    failed: VecDeque<u64>,
}

impl Work {
    /// Takes all jobs, so that after a stall no time goes on stale pages. Returns the next page
    /// that can be read.
    fn next(&mut self) -> Option<PageKey> {
        while let Ok(job) = self.jobs.pop() {
            match job {
                Job::Read(stream, number, due) => self.queue.add(stream, number, due),
                Job::Cancel(key) => drop(self.queue.remove(key)),
                Job::Free(page) => self.readers.release(page.key),
            }
        }
        let has_room = self.pages.slots() > self.busy.len() && !self.jobs.is_abandoned();
        self.queue.first(&self.busy).filter(|_| has_room)
    }

    /// Reads one page with the lock let go, and returns whether there was one to read.
    fn read_next(work: &mut MutexGuard<'_, Self>) -> bool {
        let Some((stream, (id, number))) =
            work.next().and_then(|key| Some((work.queue.remove(key)?, key)))
        else {
            return false;
        };
        let reader = work.readers.take((id, number));
        work.busy.push(id);
        work.progress += 1;
        let read = MutexGuard::unlocked(work, || read_page(&stream, number, reader));
        work.busy.retain(|busy| *busy != id);
        work.progress += 1;
        let mut page = Page { key: (id, number), planes: Vec::new() };
        match read {
            Ok((planes, reader)) => {
                page.planes = planes;
                work.readers.keep((id, number), reader);
            }
            Err(_) if work.failed.contains(&id) => {}
            Err(error) => {
                work.failed.truncate(MOST_FAILED);
                work.failed.push_front(id);
                let _ = work.faults.try_send(error);
            }
        }
        work.pages.push(page).is_ok()
    }
}

#[derive(Clone)]
pub(super) struct Worker(Arc<(Mutex<Work>, Condvar)>);

impl Worker {
    pub fn new(jobs: Consumer<Job>, pages: Producer<Page>, faults: SyncSender<io::Error>) -> Self {
        let work = Work {
            jobs,
            pages,
            faults,
            queue: Queue::default(),
            busy: Vec::new(),
            progress: 0,
            threads: 0,
            readers: Readers::default(),
            failed: VecDeque::new(),
        };
        Self(Arc::new((Mutex::new(work), Condvar::new())))
    }

    /// Does all the work that there is room for the results of, on this thread.
    pub fn catch_up(&mut self) {
        let mut work = self.0.0.lock();
        while Work::read_next(&mut work) {}
        work.readers.close_unused();
    }

    /// Reads the most urgent page, on this thread.
    pub fn read_one(&mut self) {
        let mut work = self.0.0.lock();
        Work::read_next(&mut work);
        work.readers.close_unused();
    }

    /// Hands out work until the streamer is dropped.
    pub fn run(self) {
        let (mut work, has_work) = (self.0.0.lock(), &self.0.1);
        let mut seen = (0, Instant::now());
        let cores = std::thread::available_parallelism().map_or(1, usize::from).min(4);
        while !work.jobs.is_abandoned() {
            if seen.0 != work.progress {
                seen = (work.progress, Instant::now());
            }
            if work.next().is_some() && !has_work.notify_one() {
                let are_all_stuck = work.busy.len() == work.threads && seen.1.elapsed() >= PATIENCE;
                let is_behind = work.queue.len() > BACKLOG && work.threads < cores;
                if work.threads == 0 || is_behind || (are_all_stuck && work.threads < MOST_THREADS)
                {
                    self.add_thread(&mut work);
                }
            }
            work.readers.close_unused();
            // With no file open there is nothing to close, and new jobs wake it.
            let is_idle = !work.readers.has_spare() && work.queue.is_empty();
            let nap = if is_idle { 10 * PATIENCE } else { PATIENCE / 2 };
            MutexGuard::unlocked(&mut work, || std::thread::park_timeout(nap));
        }
        has_work.notify_all();
    }

    fn add_thread(&self, work: &mut MutexGuard<'_, Work>) {
        let worker = self.clone();
        match std::thread::Builder::new().name("foley-read".to_owned()).spawn(move || worker.read())
        {
            Ok(_) => work.threads += 1,
            // Reading here is better than silence, although a source that blocks then stalls all.
            Err(_) => while Work::read_next(work) {},
        }
    }

    fn read(&self) {
        let mut work = self.0.0.lock();
        while !work.jobs.is_abandoned()
            && (Work::read_next(&mut work)
                || !self.0.1.wait_for(&mut work, LONGEST_IDLE).timed_out())
        {}
        work.threads -= 1;
    }
}
