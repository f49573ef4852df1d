//! Lines that entities say, and their captions.

use std::borrow::Cow;

use bevy_ecs::prelude::*;
use foley::{Caption, Say, SpeechEnd};

/// Has an entity's [`AudioRig`](crate::AudioRig) say a line, one of a group, or a conversation, once the turn comes.
#[derive(EntityEvent, Clone, Debug, PartialEq)]
pub struct SayLine {
    entity: Entity,
    name: Cow<'static, str>,
    priority: Option<i32>,
}

impl SayLine {
    /// The line, group or conversation `name`, for the rig on `entity`.
    pub fn new(entity: Entity, name: impl Into<Cow<'static, str>>) -> Self {
        Self { entity, name: name.into(), priority: None }
    }

    /// Sets its priority, in place of its first line's own.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority: Some(priority), ..self }
    }

    pub(crate) fn say(&self) -> Say<'_> {
        let mut say = Say::new(&self.name);
        say.priority = self.priority;
        say
    }
}

/// What an entity was [told to say](SayLine) is over, or was refused.
#[derive(EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpeechEnded {
    /// The entity with the rig.
    pub entity: Entity,
    /// How it came to end.
    pub why: SpeechEnd,
}

/// Text to show, for a line or for an event that has a caption.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AudioCaption {
    /// Its speaker, its text and its times.
    pub caption: Caption,
    /// The entity whose rig or emitter makes the sound, if there is one.
    pub entity: Option<Entity>,
}
