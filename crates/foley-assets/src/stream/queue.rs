//! The pages that wait to be read, the most urgent first.

use std::collections::{BTreeMap, HashMap};

use foley_core::Stream;

use super::PageKey;

#[derive(Default)]
pub(super) struct Queue {
    /// By the quantum in which each is likely to be played.
    by_time: BTreeMap<(u64, PageKey), Stream>,
    times: HashMap<PageKey, u64>,
}

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.times.is_empty()
    }

    pub fn len(&self) -> usize {
        self.times.len()
    }

    pub fn add(&mut self, stream: Stream, number: u64, due: u64) {
        let key = (stream.id(), number);
        self.remove(key);
        // A page never goes ahead of the one before it, which would make a reader seek.
        let due =
            self.times.get(&(key.0, number.wrapping_sub(1))).map_or(due, |before| due.max(*before));
        self.times.insert(key, due);
        self.by_time.insert((due, key), stream);
    }

    pub fn remove(&mut self, key: PageKey) -> Option<Stream> {
        self.by_time.remove(&(self.times.remove(&key)?, key))
    }

    /// The first whose stream is not among those that are `busy`.
    pub fn first(&self, busy: &[u64]) -> Option<PageKey> {
        self.by_time.keys().map(|(_, key)| *key).find(|key| !busy.contains(&key.0))
    }
}
