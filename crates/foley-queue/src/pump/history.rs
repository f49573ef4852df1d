//! The values that one position or parameter has had, for as long as a waiting post may need them.

use std::collections::VecDeque;

use foley_core::ParameterId;

use crate::state::Stamp;

pub(super) struct History<T> {
    latest: Option<(Stamp, T)>,
    /// Oldest first. It stays empty unless a post comes between two values.
    earlier: VecDeque<(Stamp, T)>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { latest: None, earlier: VecDeque::new() }
    }
}

impl<T: Copy> History<T> {
    pub fn clear(&mut self) {
        self.latest = None;
        self.earlier.clear();
    }

    pub fn latest(&self) -> Option<T> {
        self.latest.map(|(_, value)| value)
    }

    pub fn is_latest(&self, stamp: Stamp) -> bool {
        self.latest.is_some_and(|(latest, _)| latest.number == stamp.number)
    }

    /// Corrects the latest value, which something other than the pump has changed.
    pub fn correct(&mut self, value: T) {
        self.latest = Some((self.latest.map(|(stamp, _)| stamp).unwrap_or_default(), value));
    }

    /// No waiting post has an epoch below `oldest_post`.
    pub fn add(&mut self, stamp: Stamp, value: T, oldest_post: u64) {
        match self.latest {
            // Values can reach the pump out of order while threads set them during a tick.
            Some((latest, _)) if latest.number > stamp.number => {
                let place = self.earlier.partition_point(|(known, _)| known.number < stamp.number);
                self.earlier.insert(place, (stamp, value));
                return;
            }
            _ if stamp.epoch < oldest_post => self.earlier.clear(),
            Some(latest) if latest.0.epoch != stamp.epoch => self.earlier.push_back(latest),
            _ => {}
        }
        self.latest = Some((stamp, value));
        while self.earlier.get(1).is_some_and(|(next, _)| next.epoch < oldest_post) {
            self.earlier.pop_front();
        }
    }

    /// Whether it has been set since a post of this epoch.
    pub fn has_changed_since(&self, post: u64) -> bool {
        self.latest.is_some_and(|(stamp, _)| stamp.epoch > post)
    }

    /// The value that a post of this epoch sees.
    pub fn before(&self, post: u64) -> Option<T> {
        if !self.has_changed_since(post) {
            return self.latest();
        }
        let count = self.earlier.partition_point(|(stamp, _)| stamp.epoch < post);
        Some(self.earlier[count.checked_sub(1)?].1)
    }
}

/// The histories of several parameters.
#[derive(Default)]
pub(super) struct Parameters(pub Vec<(ParameterId, History<f32>)>);

impl Parameters {
    pub fn of(&mut self, id: ParameterId) -> &mut History<f32> {
        let index = self.0.iter().position(|(known, _)| *known == id).unwrap_or_else(|| {
            self.0.push((id, History::default()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }

    /// Those that have been set since a post of this epoch.
    pub fn changed_since(&self, post: u64) -> impl Iterator<Item = &(ParameterId, History<f32>)> {
        self.0.iter().filter(move |(_, history)| history.has_changed_since(post))
    }
}
