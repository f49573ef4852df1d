//! Decoding many sounds at once.

use std::{collections::HashMap, ops::ControlFlow};

use foley_core::Residency;
use parking_lot::Mutex;

use super::{SoundStore, Want};
use crate::{Progress, internal::SoundStoreExt};

impl SoundStore {
    /// The paths of the files that play for these ids, and for those in the playlists and pools among them.
    pub(super) fn paths_of<'a>(
        &mut self,
        wanted: impl Iterator<Item = (&'a str, Residency)>,
    ) -> HashMap<String, Residency> {
        let mut paths = HashMap::new();
        for (id, residency) in wanted {
            let members = self.load_set(id).map(|set| set.map(|set| set.ids).unwrap_or_default());
            let own = || self.find(id).map(str::to_owned).into_iter().collect();
            for path in members.unwrap_or_else(own) {
                paths.insert(self.translated(&path).to_owned(), residency);
            }
        }
        paths
    }

    /// Loads sounds on every core, or under a budget only opens them. Faults come up when each is asked for.
    pub(crate) fn preload<'a>(
        &mut self,
        wanted: impl Iterator<Item = (&'a str, Residency)>,
        watch: impl FnMut(Progress) -> ControlFlow<()> + Send,
    ) {
        let paths = self.paths_of(wanted);
        let jobs = self
            .entries
            .select(|path| paths.contains_key(path))
            .filter_map(|(path, entry)| Some((path, entry, *paths.get(path)?)));
        on_every_core(jobs.collect(), watch, |(path, entry, residency)| {
            let want = Want { residency, ..Want::USUAL };
            entry.is_used = true;
            entry.follow(self.policy.keeping(path));
            let _ = if self.policy.is_on_demand { entry.outline(want) } else { entry.load(want) };
        });
        self.collect_all_warnings();
    }
}

/// Does `work` for each of the `jobs`, on a thread for each core. The rest are left if `watch` breaks.
pub fn on_every_core<T: Send>(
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
