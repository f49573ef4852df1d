//! The side that any thread holds.

use std::sync::{
    Arc,
    atomic::Ordering::{Relaxed, SeqCst},
};

use foley_core::{Gain, ParameterId, Position, Refusal, Seconds, Unit};

use crate::{
    Cue, ObjectId, PlayingId, Priority,
    command::{Command, Posting},
    shared::{Shared, VACANT},
    state::Value,
};

/// Submits commands from any thread. Cloning it is cheap. No method waits for a lock, allocates or panics.
///
/// A post or a stop that finds its queue full is refused with [`Refusal::Full`], and counted. Those that
/// one thread gives to one queue take effect in their order. Positions and parameters do not queue: they
/// take effect at the next tick, and a post starts with those that were set before it.
#[derive(Clone)]
pub struct Submitter(pub(crate) Arc<Shared>);

impl Submitter {
    /// Registers an object. Its posts take the queue for `priority`, unless a post says otherwise.
    pub fn register(&self, priority: Priority) -> Result<ObjectId, Refusal> {
        let (slot, generation) = self.0.vacancies.pop().ok_or(Refusal::Full)?;
        let object = ObjectId::new(slot, generation, priority);
        self.0.objects[slot as usize].store(object.0, SeqCst);
        Ok(object)
    }

    /// Unregisters an object. What it has submitted still plays; then its loops stop, and its one-shots
    /// ring out where it was.
    pub fn unregister(&self, object: ObjectId) -> Result<(), Refusal> {
        self.require(self.0.is_registered(object), Refusal::Stale)?;
        let taken =
            self.0.objects[object.slot()].compare_exchange(object.0, VACANT, SeqCst, SeqCst);
        self.require(taken.is_ok(), Refusal::Stale)?;
        self.0.retired.push(object).map_err(|_| Refusal::Full)
    }

    /// Plays an event on an object, and gives the id to stop it by.
    #[inline]
    pub fn post(&self, object: ObjectId, cue: impl Into<Cue>) -> Result<PlayingId, Refusal> {
        let Cue { event, category, priority, strength, position } = cue.into();
        self.require(self.0.is_registered(object), Refusal::Stale)?;
        self.require(
            Gain(strength).is_valid() && position.is_none_or(Position::is_valid),
            Refusal::InvalidNumber,
        )?;
        let (has_position, position) = (position.is_some(), position.unwrap_or_default());
        let queue = priority.unwrap_or(object.priority());
        let playing = PlayingId::fresh(queue);
        let has_room = || self.admits(queue) && !self.0.queues[queue as usize].is_full();
        let epoch = self.0.values.epoch.for_post(has_room) as u32;
        self.submit(
            queue,
            Command::Post(Posting {
                playing,
                object,
                position,
                event,
                strength,
                epoch,
                has_position,
                category,
            }),
        )
        .map(|()| playing)
    }

    /// Stops a post over `fade`, or with its own fade-outs, even if it is still in a queue. A stop is
    /// always critical.
    pub fn stop(&self, playing: PlayingId, fade: Option<Seconds>) -> Result<(), Refusal> {
        self.require(fade.is_none_or(Unit::is_valid), Refusal::InvalidNumber)?;
        self.submit(Priority::Critical, Command::Stop(playing, fade))
    }

    /// Gives an object's sounds, those playing and those to come, a value of their own for a parameter.
    #[inline]
    pub fn set_parameter(
        &self,
        object: ObjectId,
        parameter: ParameterId,
        value: f32,
    ) -> Result<(), Refusal> {
        self.require(self.0.is_registered(object), Refusal::Stale)?;
        self.require(value.is_valid(), Refusal::InvalidNumber)?;
        self.0.values.put(Value::Parameter(Some(object), parameter, value))
    }

    /// Sets a parameter for everything that has no value of its own.
    pub fn set_global_parameter(&self, parameter: ParameterId, value: f32) -> Result<(), Refusal> {
        self.require(value.is_valid(), Refusal::InvalidNumber)?;
        self.0.values.put(Value::Parameter(None, parameter, value))
    }

    /// Moves an object, and the sounds that follow it. Until it has a position, they are not placed.
    #[inline]
    pub fn set_position(
        &self,
        object: ObjectId,
        position: impl Into<Position>,
    ) -> Result<(), Refusal> {
        let position = position.into();
        self.require(self.0.is_registered(object), Refusal::Stale)?;
        self.require(position.is_valid(), Refusal::InvalidNumber)?;
        self.0.values.put(Value::Position(object, position))
    }

    #[inline]
    pub(crate) fn require(&self, is_met: bool, refusal: Refusal) -> Result<(), Refusal> {
        if !is_met {
            self.0.refused_invalid.0.fetch_add(1, Relaxed);
        }
        is_met.then_some(()).ok_or(refusal)
    }

    /// Spam has a limit of its own, below its queue's capacity.
    #[inline(always)]
    fn admits(&self, priority: Priority) -> bool {
        priority != Priority::Spam
            || self.0.queues[priority as usize].len() < self.0.max_pending_spam.load(Relaxed)
    }

    #[inline(always)]
    fn submit(&self, priority: Priority, command: Command) -> Result<(), Refusal> {
        if self.admits(priority) && self.0.queues[priority as usize].push(command).is_ok() {
            return Ok(());
        }
        self.0.refused_full[priority as usize].0.fetch_add(1, Relaxed);
        Err(Refusal::Full)
    }
}
