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
};

/// Submits commands from any thread. Cloning it is cheap. No method takes a lock, allocates or panics.
///
/// A command that finds its queue full is refused with [`Refusal::Full`], and counted. The commands
/// that one thread gives to one queue take effect in their order.
#[derive(Clone)]
pub struct Submitter(pub(crate) Arc<Shared>);

impl Submitter {
    /// Registers an object. Its commands take the queue for `priority`, unless a post says otherwise.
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
        self.submit(
            queue,
            Command::Post(Posting {
                playing,
                object,
                position,
                event,
                strength,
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
        self.submit(object.priority(), Command::Parameter(Some(object), parameter, value))
    }

    /// Sets a parameter for everything that has no value of its own. It takes the normal queue.
    pub fn set_global_parameter(&self, parameter: ParameterId, value: f32) -> Result<(), Refusal> {
        self.require(value.is_valid(), Refusal::InvalidNumber)?;
        self.submit(Priority::Normal, Command::Parameter(None, parameter, value))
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
        self.submit(object.priority(), Command::Position(object, position))
    }

    #[inline]
    pub(crate) fn require(&self, is_met: bool, refusal: Refusal) -> Result<(), Refusal> {
        if !is_met {
            self.0.refused_invalid.0.fetch_add(1, Relaxed);
        }
        is_met.then_some(()).ok_or(refusal)
    }

    #[inline(always)]
    fn submit(&self, priority: Priority, command: Command) -> Result<(), Refusal> {
        let (shared, queue) = (&*self.0, &self.0.queues[priority as usize]);
        let has_room =
            priority != Priority::Spam || queue.len() < shared.max_pending_spam.load(Relaxed);
        if has_room && queue.push(command).is_ok() {
            return Ok(());
        }
        shared.refused_full[priority as usize].0.fetch_add(1, Relaxed);
        Err(Refusal::Full)
    }
}
