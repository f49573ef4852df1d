//! Commands whose frame has not come.

use std::{cmp::Ordering, collections::BinaryHeap};

use foley_core::Frame;

use crate::link::Timed;

const CAPACITY: usize = 65_536;

/// Sorts the earliest highest, and among those the one given first.
struct Waiting(Timed);

impl Ord for Waiting {
    fn cmp(&self, other: &Self) -> Ordering {
        (other.0.frame, other.0.serial).cmp(&(self.0.frame, self.0.serial))
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Waiting {}

pub(super) struct Schedule(BinaryHeap<Waiting>);

impl Schedule {
    pub fn new() -> Self {
        Self(BinaryHeap::with_capacity(CAPACITY))
    }

    /// If it is full, gives up its earliest command: early is better than lost.
    pub fn push(&mut self, command: Timed) -> Option<Timed> {
        let displaced =
            if self.0.len() == CAPACITY { self.0.pop().map(|waiting| waiting.0) } else { None };
        self.0.push(Waiting(command));
        displaced
    }

    pub fn pop_before(&mut self, frame: Frame) -> Option<Timed> {
        self.0.peek().filter(|next| next.0.frame < frame)?;
        self.0.pop().map(|waiting| waiting.0)
    }
}
