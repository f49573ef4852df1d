//! The threads that load sounds and banks.

use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use parking_lot::Mutex;

type Job<T> = Box<dyn FnOnce() -> T + Send>;

struct Shared<T, K> {
    waiting: VecDeque<(K, Job<T>)>,
    done: VecDeque<(K, Option<T>)>,
    threads: usize,
}

/// Runs jobs that each have a key `K` and give a `T`. Its threads end when there is nothing to do.
pub(super) struct Workers<T, K> {
    shared: Arc<Mutex<Shared<T, K>>>,
    /// With none, a job is done as it is added.
    most_threads: usize,
}

impl<T: Send + 'static, K: Send + 'static> Workers<T, K> {
    pub fn new(has_threads: bool) -> Self {
        // One core is left to the game. A second thread keeps a bank from holding up a play.
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let shared = Shared { waiting: VecDeque::new(), done: VecDeque::new(), threads: 0 };
        Self {
            shared: Arc::new(Mutex::new(shared)),
            most_threads: if has_threads { (cores() - 1).clamp(2, 4) } else { 0 },
        }
    }

    pub fn add(&self, key: K, is_urgent: bool, job: impl FnOnce() -> T + Send + 'static) {
        let mut shared = self.shared.lock();
        let place = if is_urgent { 0 } else { shared.waiting.len() };
        shared.waiting.insert(place, (key, Box::new(job)));
        if shared.threads >= self.most_threads.max(1) {
            return;
        }
        shared.threads += 1;
        drop(shared);
        let own = self.shared.clone();
        let spawn =
            || std::thread::Builder::new().name("foley-load".to_owned()).spawn(move || work(&own));
        if self.most_threads == 0 || spawn().is_err() {
            work(&self.shared);
        }
    }

    /// The next job that is over, with nothing if it has panicked.
    pub fn take(&self) -> Option<(K, Option<T>)> {
        self.shared.lock().done.pop_front()
    }
}

impl<T, K> Drop for Workers<T, K> {
    fn drop(&mut self) {
        self.shared.lock().waiting.clear();
    }
}

fn work<T, K>(shared: &Mutex<Shared<T, K>>) {
    let mut shared = shared.lock();
    while let Some((key, job)) = shared.waiting.pop_front() {
        let outcome = parking_lot::MutexGuard::unlocked(&mut shared, || {
            catch_unwind(AssertUnwindSafe(job)).ok()
        });
        shared.done.push_back((key, outcome));
    }
    shared.threads -= 1;
}
