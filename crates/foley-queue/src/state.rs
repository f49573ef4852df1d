//! Positions and parameter values on their way to the pump.
//!
//! They do not wait in the queues, where an overload would drop them. Each has a cell that holds its
//! latest value, so setting one a thousand times costs the pump no more than setting it once.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crossbeam_queue::ArrayQueue;
use foley_core::{ParameterId, Position, Refusal, Seed, limits};
use parking_lot::Mutex;

use crate::{ObjectId, Priority, shared::Busy};

/// The cells that are tried for a parameter.
const PROBES: usize = 8;

/// Orders values against posts: a post sees the values of lower epochs. Values take even epochs and
/// posts odd ones, so it rises only when one kind follows the other.
#[derive(Default)]
pub(crate) struct Epoch(Busy);

impl Epoch {
    /// The lowest that a post can have from now on.
    #[inline]
    pub fn of_next_post(&self) -> u64 {
        self.0.0.load(Relaxed) | 1
    }

    /// The epoch of a post that is being submitted. One that will be refused need not raise it.
    #[inline]
    pub fn for_post(&self, has_room: impl FnOnce() -> bool) -> u64 {
        let now = self.0.0.load(Relaxed);
        if now.is_multiple_of(2) && has_room() {
            self.0.0.fetch_max(now + 1, Relaxed);
        }
        now | 1
    }

    fn for_value(&self) -> u64 {
        let now = self.0.0.load(Relaxed);
        if !now.is_multiple_of(2) {
            self.0.0.fetch_max(now + 1, Relaxed);
        }
        now.next_multiple_of(2)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Value {
    Position(ObjectId, Position),
    /// With no object, for all.
    Parameter(Option<ObjectId>, ParameterId, f32),
}

impl Value {
    /// What it is the value of.
    pub fn target(self) -> (Option<ObjectId>, Option<ParameterId>) {
        match self {
            Self::Position(object, _) => (Some(object), None),
            Self::Parameter(object, parameter, _) => (object, Some(parameter)),
        }
    }

    /// The priority that it is counted under.
    pub fn priority(self) -> Priority {
        self.target().0.map_or(Priority::Normal, ObjectId::priority)
    }
}

/// When a value was set.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stamp {
    pub epoch: u64,
    /// Counts the values of one priority from 1. Of two for one target, the higher is the later.
    pub number: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub value: Value,
    pub stamp: Stamp,
    /// How many earlier values it has taken the place of.
    pub replaced: u64,
}

pub(crate) struct Mailbox {
    pub epoch: Epoch,
    /// One for each object's position, and then those that all parameters share.
    cells: Box<[Mutex<Option<Setting>>]>,
    objects: usize,
    /// The indices of the cells that hold a value.
    filled: ArrayQueue<u32>,
    /// Values that a post may still need although a later one has their cell, and those that found
    /// no cell.
    spilled: ArrayQueue<Setting>,
    /// By priority: the values that have been offered, and those of them that were refused.
    offered: [Busy; 3],
    refused: [AtomicU64; 3],
}

impl Mailbox {
    pub fn new(objects: usize, capacity: usize) -> Self {
        let cells = 2 * objects + limits::PARAMETERS;
        Self {
            epoch: Epoch::default(),
            cells: (0..cells).map(|_| Mutex::new(None)).collect(),
            objects,
            filled: ArrayQueue::new(cells),
            spilled: ArrayQueue::new(capacity),
            offered: Default::default(),
            refused: Default::default(),
        }
    }

    /// The values of a priority that have been accepted so far, and those that have been refused.
    pub fn counts(&self, priority: usize) -> (u64, u64) {
        let refused = self.refused[priority].load(Relaxed);
        (self.offered[priority].0.load(Relaxed).saturating_sub(refused), refused)
    }

    /// It never waits: a cell that another thread is using is passed over.
    pub fn put(&self, value: Value) -> Result<(), Refusal> {
        let priority = value.priority() as usize;
        let number = self.offered[priority].0.fetch_add(1, Relaxed) + 1;
        let setting =
            Setting { value, stamp: Stamp { epoch: self.epoch.for_value(), number }, replaced: 0 };
        let is_put = match value {
            Value::Position(object, _) => self.put_in_cell(object.slot(), setting),
            Value::Parameter(object, parameter, _) => {
                let hash = Seed(object.map_or(u64::MAX, |it| it.0)).branch(parameter.0.into()).0;
                let shared = self.cells.len() - self.objects;
                let first = (hash % shared as u64) as usize;
                (first..first + PROBES)
                    .any(|at| self.put_in_cell(self.objects + at % shared, setting))
            }
        };
        if is_put || self.spilled.push(setting).is_ok() {
            return Ok(());
        }
        self.refused[priority].fetch_add(1, Relaxed);
        Err(Refusal::Full)
    }

    fn put_in_cell(&self, index: usize, mut setting: Setting) -> bool {
        let Some(mut cell) = self.cells[index].try_lock() else { return false };
        match *cell {
            None => _ = self.filled.push(index as u32),
            Some(held) if held.value.target() != setting.value.target() => return false,
            Some(held) => {
                // A post has come between the two if their epochs differ. With no room to keep the
                // earlier value for it, the later one is better than one from before both.
                if held.stamp.epoch == setting.stamp.epoch || self.spilled.push(held).is_err() {
                    setting.stamp.epoch = held.stamp.epoch;
                    setting.replaced = held.replaced + 1;
                }
            }
        }
        *cell = Some(setting);
        true
    }

    /// Moves every value that was set before this call to `settings`, in no order.
    pub fn take(&self, settings: &mut Vec<Setting>) {
        // Cells come first, since a value leaves its cell for the other queue and never the reverse.
        let filled = (0..self.filled.len()).map_while(|_| self.filled.pop());
        settings.extend(filled.filter_map(|index| self.cells[index as usize].lock().take()));
        settings.extend((0..self.spilled.len()).map_while(|_| self.spilled.pop()));
    }
}
