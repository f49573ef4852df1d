//! Decoding many sounds at once.

use std::{collections::HashMap, ops::ControlFlow};

use foley_core::{Residency, Seconds};
use parking_lot::Mutex;

use super::{SoundStore, collect_warnings};
use crate::Progress;

impl SoundStore {
    /// Loads sounds on worker threads, one for each core. Faults come up when each is asked for.
    pub(crate) fn preload<'a>(
        &mut self,
        wanted: impl IntoIterator<Item = (&'a str, Residency)>,
        watch: impl FnMut(Progress) -> ControlFlow<()> + Send,
    ) {
        let mut paths = HashMap::new();
        for (id, residency) in wanted {
            let members = self.set(id).map(|set| set.map(|set| set.ids).unwrap_or_default());
            let own = || self.find(id).map(str::to_owned).into_iter().collect();
            paths.extend(members.unwrap_or_else(own).into_iter().map(|path| (path, residency)));
        }
        let jobs =
            self.entries.iter_mut().filter_map(|(path, entry)| Some((entry, *paths.get(path)?)));
        on_every_core(jobs.collect(), watch, |(entry, residency)| {
            entry.is_used = true;
            let _ = entry.load(residency, Seconds(0.0), self.decoding);
        });
        self.entries
            .iter_mut()
            .for_each(|(path, entry)| collect_warnings(path, entry, &mut self.warnings));
    }
}

/// Leaves the rest of the `jobs` if `watch` breaks.
pub(super) fn on_every_core<T: Send>(
    jobs: Vec<T>,
    watch: impl FnMut(Progress) -> ControlFlow<()> + Send,
    work: impl Fn(T) + Sync,
) {
    let workers = std::thread::available_parallelism().map_or(1, usize::from).min(jobs.len());
    let tally = Mutex::new((Progress { done: 0, total: jobs.len() }, watch));
    let jobs = Mutex::new(jobs.into_iter());
    let next = || jobs.lock().next();
    let run = || {
        while let Some(job) = next() {
            work(job);
            let (progress, watch) = &mut *tally.lock();
            progress.done += 1;
            if watch(*progress).is_break() {
                jobs.lock().by_ref().for_each(drop);
            }
        }
    };
    std::thread::scope(|scope| {
        // This thread is one of the workers, so all is done even if no other can start.
        (1..workers).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, run)));
        run();
    });
}
