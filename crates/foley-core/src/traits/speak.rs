//! What dialogue is played through. The game thread calls it.

use std::sync::Arc;

use crate::{
    ActorId, Clock, Frame, InstanceId, Position, Refusal, Seconds, SpeechId,
    definition::{Condition, Line},
};

/// One line whose turn has come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Utterance {
    /// What it is a part of.
    pub speech: SpeechId,
    /// The line.
    pub line: Arc<Line>,
    /// The frame of its first sample.
    pub frame: Frame,
    /// Who says it.
    pub actor: Option<ActorId>,
    /// Where it comes from, if no actor says it.
    pub position: Option<Position>,
}

impl Utterance {
    /// `line` at `frame`, from nowhere.
    pub fn new(speech: SpeechId, line: Arc<Line>, frame: Frame) -> Self {
        Self { speech, line, frame, actor: None, position: None }
    }
}

/// Plays lines. The engine answers it, and so can other middleware.
pub trait Speak: Clock {
    /// Starts a line.
    fn speak(&mut self, utterance: &Utterance) -> Result<InstanceId, Refusal>;

    /// Stops one over `fade`.
    fn cut(&mut self, instance: InstanceId, fade: Seconds);

    /// The frame at which one will end, if that is known. By default it is not, so lines cannot overlap.
    fn expected_end(&self, _instance: InstanceId) -> Option<Frame> {
        None
    }

    /// Whether `condition` holds, by the values of `actor` where that has its own. By default, none does.
    fn holds(&self, _condition: &Condition, _actor: Option<ActorId>) -> bool {
        false
    }

    /// Says that `line` will be spoken soon, so that it can be loaded. By default, nothing happens.
    fn prepare(&mut self, _line: &Line) {}
}
