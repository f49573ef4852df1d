//! What travels on the queues.

use std::{
    cell::Cell,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use foley_core::{PlayableId, Position, Seconds};
use foley_json::internal::Form;

/// Which queue a command takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Form)]
pub enum Priority {
    /// Never dropped, and never merged with another post: the player's own sounds, dialogue.
    Critical,
    /// Never dropped, but it may wait some ticks.
    #[default]
    Normal,
    /// Refused or dropped when there is too much of it.
    Spam,
}

impl Priority {
    pub(crate) const ALL: [Self; 3] = [Self::Critical, Self::Normal, Self::Spam];

    /// Ids carry a priority in their two lowest bits.
    #[inline]
    fn of_bits(bits: u64) -> Self {
        Self::ALL[(bits as usize & 3).min(2)]
    }
}

/// What kind of sound a post is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Form)]
#[non_exhaustive]
pub enum Category {
    /// Anything else.
    #[default]
    General,
    /// A bed or a loop of the world.
    Ambient,
    /// Unless they are critical, those of one event in one cell and one tick merge into the strongest.
    Impact,
    /// A step or a landing.
    Footstep,
    /// A shot or a reload.
    Weapon,
    /// Speech or a bark.
    Voice,
    /// A piece or a stinger.
    Music,
    /// A menu's sound.
    Ui,
}

/// A registered game object. A stale one is harmless. Its number is exact in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub u64);

impl ObjectId {
    /// Two bits of priority, twenty of slot, and thirty of generation.
    pub(crate) fn new(slot: u32, generation: u32, priority: Priority) -> Self {
        Self(u64::from(generation % (1 << 30)) << 22 | u64::from(slot) << 2 | priority as u64)
    }

    #[inline]
    pub(crate) fn slot(self) -> usize {
        (self.0 >> 2) as usize % (1 << 20)
    }

    #[inline]
    pub(crate) fn priority(self) -> Priority {
        Priority::of_bits(self.0)
    }
}

/// One post, from the moment that it is submitted. A stale one is harmless. Its number is exact in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayingId(pub u64);

impl PlayingId {
    /// One that no other post has. Threads take numbers in batches, because a shared counter would cost
    /// as much as the queue does.
    #[inline]
    pub(crate) fn fresh(queue: Priority) -> Self {
        const BATCH: u64 = 1024;
        static BATCHES: AtomicU64 = AtomicU64::new(0);
        thread_local!(static NEXT: Cell<u64> = const { Cell::new(0) });
        let number = match NEXT.get() {
            spent if spent % BATCH == 0 => BATCHES.fetch_add(1, Relaxed) * BATCH,
            next => next,
        };
        NEXT.set(number + 1);
        Self(number << 2 | queue as u64)
    }

    pub(crate) fn queue(self) -> Priority {
        Priority::of_bits(self.0)
    }
}

/// What to post, and how. A bare [`PlayableId`] is one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub(crate) event: PlayableId,
    pub(crate) category: Category,
    pub(crate) priority: Option<Priority>,
    pub(crate) strength: f32,
    pub(crate) position: Option<Position>,
}

impl Cue {
    /// Plays `event` at full strength, where its object is, with its object's priority.
    #[inline]
    pub fn new(event: PlayableId) -> Self {
        Self { event, category: Category::General, priority: None, strength: 1.0, position: None }
    }

    /// Sets its category.
    #[inline]
    pub fn category(self, category: Category) -> Self {
        Self { category, ..self }
    }

    /// Sets its priority, in place of its object's.
    #[inline]
    pub fn priority(self, priority: Priority) -> Self {
        Self { priority: Some(priority), ..self }
    }

    /// Sets its strength, from 0 to 1,000, which is also its volume.
    #[inline]
    pub fn strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    /// Plays it at a fixed place, such as a point of contact, rather than following its object.
    #[inline]
    pub fn position(self, position: impl Into<Position>) -> Self {
        Self { position: Some(position.into()), ..self }
    }
}

impl From<PlayableId> for Cue {
    fn from(event: PlayableId) -> Self {
        Self::new(event)
    }
}

/// Flat, so that a command and its queue's own stamp fit one cache line.
#[derive(Clone, Copy)]
pub(crate) struct Posting {
    pub playing: PlayingId,
    pub object: ObjectId,
    pub position: Position,
    pub event: PlayableId,
    pub strength: f32,
    /// The low bits of its [epoch](crate::state::Epoch).
    pub epoch: u32,
    pub has_position: bool,
    pub category: Category,
}

#[derive(Clone, Copy)]
pub(crate) enum Command {
    Post(Posting),
    Stop(PlayingId, Option<Seconds>),
}
