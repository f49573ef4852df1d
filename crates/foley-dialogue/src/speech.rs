//! A line or a conversation that has been asked for, and those of its lines that have been started.

use std::sync::Arc;

use foley_core::{
    ActorId, Frame, InstanceId, NameHash, Position, Refusal, SpeechId, definition::Line,
};

/// How a line or a conversation came to be over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpeechEnd {
    /// Its last line ended, or was skipped.
    Finished,
    /// It was stopped, or the instance of one of its lines was.
    Stopped,
    /// A line of a higher priority cut it off. A conversation does not end that way, but waits and goes on.
    Interrupted,
    /// Its turn did not come in time.
    Dropped,
    /// When its turn came, none of it could be said.
    Refused(Refusal),
}

/// How the instance of one line ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineEnd {
    /// It played to its end.
    Finished,
    /// It was stopped, which stops its conversation too.
    Stopped,
}

/// A line, and who says it.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    pub line: Arc<Line>,
    pub actor: Option<ActorId>,
    /// Once it has, it is said again after an interruption, whatever its rules.
    pub has_started: bool,
}

impl Turn {
    /// Two actors are two speakers, whatever the table calls them.
    pub fn has_speaker_of(&self, other: &Self) -> bool {
        match self.actor.zip(other.actor) {
            Some((own, others)) => own == others,
            None => !self.line.speaker.is_empty() && self.line.speaker == other.line.speaker,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Waiting,
    /// It holds its channel, through its gaps too.
    Running,
    Paused,
    /// It is removed at the next update.
    Over(SpeechEnd),
}

#[derive(Clone, Debug)]
pub(crate) struct Speech {
    pub id: SpeechId,
    pub phase: Phase,
    pub turns: Vec<Turn>,
    pub is_conversation: bool,
    /// The turn to start next.
    pub next: usize,
    /// Whether any of its turns has ever been started.
    pub has_started: bool,
    /// The line that the next one's gap is counted from.
    pub previous: Option<Timing>,
    pub priority: i32,
    pub channel: NameHash,
    pub position: Option<Position>,
    pub asked_at: Frame,
    pub deadline: Option<Frame>,
    /// Why the latest turn that was left out was.
    pub refusal: Option<Refusal>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    pub instance: InstanceId,
    pub start: Frame,
    /// `None` while it is not known.
    pub end: Option<Frame>,
}

/// A line that has been started, and has yet to fall silent.
#[derive(Clone, Debug)]
pub(crate) struct Sounding {
    pub speech: SpeechId,
    /// Its place among its speech's turns.
    pub index: usize,
    pub turn: Turn,
    pub priority: i32,
    pub channel: NameHash,
    pub timing: Timing,
    /// Whether its end is certain.
    pub has_ended: bool,
    /// Whether it is fading out, having been cut off.
    pub is_cut: bool,
}
