//! Asking for something to be said.

use crate::{Position, Seconds};

/// A line, a group or a conversation to say, and how. A bare name is one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Say<'a> {
    /// A line's id, or else the name of a group, or else that of a conversation.
    pub name: &'a str,
    /// In place of its lines' own.
    pub priority: Option<i32>,
    /// In place of its first line's own.
    pub channel: Option<&'a str>,
    /// In place of its first line's own.
    pub max_wait: Option<Seconds>,
    /// The id of the line that a conversation starts from; else its first.
    pub from: Option<&'a str>,
    /// Where those of its lines come from that no rig says.
    pub position: Option<Position>,
}

impl<'a> Say<'a> {
    /// Says what is called `name`, by its own rules.
    pub fn new(name: &'a str) -> Self {
        Self { name, priority: None, channel: None, max_wait: None, from: None, position: None }
    }

    /// Has it interrupt whatever has a lower `priority`.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority: Some(priority), ..self }
    }

    /// Has it take turns only with what is in this channel.
    pub fn channel(self, channel: &'a str) -> Self {
        Self { channel: Some(channel), ..self }
    }

    /// Has it dropped if its turn has not come within `time`.
    pub fn max_wait(self, time: Seconds) -> Self {
        Self { max_wait: Some(time), ..self }
    }

    /// Starts a conversation at the line with this id.
    pub fn starting_at(self, line: &'a str) -> Self {
        Self { from: Some(line), ..self }
    }

    /// Places it.
    pub fn position(self, position: impl Into<Position>) -> Self {
        Self { position: Some(position.into()), ..self }
    }
}

impl<'a> From<&'a str> for Say<'a> {
    fn from(name: &'a str) -> Self {
        Self::new(name)
    }
}

/// One line or conversation, from when it is asked for until it is over. No id is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpeechId(pub u64);

/// One character who can speak, such as a rig. Twenty guards are one speaker in a table, and twenty actors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId(pub u64);
