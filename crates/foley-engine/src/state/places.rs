//! The places that instances hold under limits, and cooldowns.
//!
//! Only a refusal has to be known on this thread. Stealing is left to the audio thread, and so is a start
//! that is not soon.

use std::collections::HashMap;

use foley_core::{Frame, NameHash, Refusal, definition::StealMode, internal::graph::Graph};
use foley_voice::Start;

/// The key of each limit that an instance holds a place under.
#[derive(Clone, Copy, Default)]
pub(crate) struct Held([Option<u64>; Graph::LIMITS]);

#[derive(Default)]
pub(crate) struct Places {
    taken: HashMap<u64, u32>,
    /// The latest start of each event that has a cooldown.
    started_at: HashMap<NameHash, Frame>,
}

impl Places {
    /// How many count towards the limit of a bucket or a group, if any ever has.
    pub fn taken(&self, bucket: NameHash) -> Option<u32> {
        self.taken.get(&bucket.bits()).copied()
    }

    /// Takes a place under each of a start's limits, or under none.
    #[inline]
    pub fn take(&mut self, start: &Start, is_soon: bool) -> Result<Held, Refusal> {
        let limits = start.graph.limits(start.owner);
        for limit in limits.iter().flatten() {
            let taken = self.taken.get(&limit.key).copied().unwrap_or(0);
            if is_soon && limit.mode == StealMode::None && taken >= limit.most {
                return Err(Refusal::InstanceLimit);
            }
        }
        let [own, event, group] = limits;
        let counted = [own.filter(|limit| is_soon && limit.mode == StealMode::None), event, group];
        for limit in counted.iter().flatten() {
            *self.taken.entry(limit.key).or_default() += u32::from(is_soon);
        }
        Ok(Held(counted.map(|limit| Some(limit?.key).filter(|_| is_soon))))
    }

    #[inline]
    pub fn free(&mut self, Held(keys): Held) {
        for key in keys.iter().flatten() {
            if let Some(taken) = self.taken.get_mut(key) {
                *taken -= 1;
            }
        }
        // Owners come and go, so their counts are not kept.
        if let Some(own) = keys[0].filter(|key| self.taken.get(key) == Some(&0)) {
            self.taken.remove(&own);
        }
    }

    /// Whether a start at `frame` is within `frames` of the event's latest. A scheduled one may come before it.
    pub fn is_cooling(&self, event: NameHash, frame: Frame, frames: u64) -> bool {
        self.started_at.get(&event).is_some_and(|latest| latest.0.abs_diff(frame.0) < frames)
    }

    pub fn begin_cooling(&mut self, event: NameHash, frame: Frame) {
        self.started_at.insert(event, frame);
    }
}
