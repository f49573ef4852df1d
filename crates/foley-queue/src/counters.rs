//! What became of each command.

use std::fmt;

use crate::internal::CountersExt;

/// A count for each queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByPriority {
    /// Those that are never dropped.
    pub critical: u64,
    /// Those that wait their turn.
    pub normal: u64,
    /// Those that are dropped under load.
    pub spam: u64,
}

impl ByPriority {
    /// All three together.
    pub fn total(&self) -> u64 {
        self.critical + self.normal + self.spam
    }

    pub(crate) fn from_fn(count: impl FnMut(usize) -> u64) -> Self {
        let [critical, normal, spam] = std::array::from_fn(count);
        Self { critical, normal, spam }
    }
}

/// Counts since the start. Each command that was enqueued is either pending or [settled](Self::settled).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Commands that were accepted.
    pub enqueued: ByPriority,
    /// Those that are still in a queue.
    pub pending: ByPriority,
    /// Commands that were refused at the door, for want of room.
    pub refused_full: ByPriority,
    /// Commands that were refused at the door, for a bad number, a stale object or bad JSON.
    pub refused_invalid: u64,
    /// Spam that was dropped in an overload.
    pub dropped: u64,
    /// Posts that started.
    pub posted: u64,
    /// Posts that never started, because their stop came first.
    pub cancelled: u64,
    /// Impacts that merged into a stronger one.
    pub aggregated_impacts: u64,
    /// Stops, whether or not there was still something to stop.
    pub stops: u64,
    /// Parameter values that were set.
    pub parameters_set: u64,
    /// Parameter values that a later one replaced.
    pub coalesced_parameters: u64,
    /// Positions that were set.
    pub positions_set: u64,
    /// Positions that a later one replaced.
    pub coalesced_positions: u64,
    /// Commands that the backend refused, or whose object had gone.
    pub failed: u64,
}

impl Counters {
    /// The commands that have left their queue, by what became of them.
    pub fn settled(&self) -> u64 {
        self.outcomes().iter().map(|(_, count)| count).sum()
    }

    pub(crate) fn outcomes(&self) -> [(&'static str, u64); 10] {
        [
            ("posted", self.posted),
            ("dropped", self.dropped),
            ("cancelled", self.cancelled),
            ("aggregatedImpacts", self.aggregated_impacts),
            ("stops", self.stops),
            ("parametersSet", self.parameters_set),
            ("coalescedParameters", self.coalesced_parameters),
            ("positionsSet", self.positions_set),
            ("coalescedPositions", self.coalesced_positions),
            ("failed", self.failed),
        ]
    }
}

/// One line of JSON.
impl fmt::Display for Counters {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.to_tree())
    }
}
