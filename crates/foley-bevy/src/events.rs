//! What a game tells its entities' audio, and what it hears back.

use std::borrow::Cow;

use bevy_app::App;
use bevy_ecs::prelude::*;
use foley::{Gain, Notice, Pitch, Request, State};

/// Gives a message to an entity's [`AudioTrigger`](crate::AudioTrigger).
#[derive(EntityEvent, Clone, Debug, PartialEq)]
pub struct TriggerMessage {
    entity: Entity,
    pub(crate) message: Cow<'static, str>,
}

impl TriggerMessage {
    /// `message`, for the trigger on `entity`.
    pub fn new(entity: Entity, message: impl Into<Cow<'static, str>>) -> Self {
        Self { entity, message: message.into() }
    }
}

/// Posts a [`Request`] to an entity's [`AudioRig`](crate::AudioRig).
#[derive(EntityEvent, Clone, Debug, PartialEq)]
pub struct RigRequest {
    entity: Entity,
    event: Cow<'static, str>,
    surface: Option<Cow<'static, str>>,
    state: Option<State>,
    volume: Gain,
    pitch: Pitch,
}

impl RigRequest {
    /// The id `event`, for the rig on `entity`.
    pub fn new(entity: Entity, event: impl Into<Cow<'static, str>>) -> Self {
        let (volume, pitch) = (Gain(1.0), Pitch(1.0));
        Self { entity, event: event.into(), surface: None, state: None, volume, pitch }
    }

    /// Sets what it happened on.
    pub fn surface(self, surface: impl Into<Cow<'static, str>>) -> Self {
        Self { surface: Some(surface.into()), ..self }
    }

    /// Sets the state to match against, in place of the rig's own.
    pub fn state(self, state: impl Into<State>) -> Self {
        Self { state: Some(state.into()), ..self }
    }

    /// Scales the variant's volume.
    pub fn volume(self, volume: Gain) -> Self {
        Self { volume, ..self }
    }

    /// Scales the variant's pitch.
    pub fn pitch(self, pitch: Pitch) -> Self {
        Self { pitch, ..self }
    }

    pub(crate) fn request(&self) -> Request<'_> {
        let mut request = Request::new(&*self.event).volume(self.volume).pitch(self.pitch);
        (request.surface, request.state) = (self.surface.as_deref().map(Into::into), self.state);
        request
    }
}

/// Ends a loop that an entity's [`AudioRig`](crate::AudioRig) has started.
#[derive(EntityEvent, Clone, Debug, PartialEq)]
pub struct EndLoop {
    entity: Entity,
    pub(crate) event: Cow<'static, str>,
    pub(crate) plays_out: bool,
}

impl EndLoop {
    /// Stops the loop that was requested as `event`.
    pub fn stop(entity: Entity, event: impl Into<Cow<'static, str>>) -> Self {
        Self { entity, event: event.into(), plays_out: false }
    }

    /// Lets it come to its own end, as a burst of fire does with its tail.
    pub fn finish(entity: Entity, event: impl Into<Cow<'static, str>>) -> Self {
        Self { plays_out: true, ..Self::stop(entity, event) }
    }
}

/// Lets an entity's [`AudioEmitter`](crate::AudioEmitter) come to its own end.
#[derive(EntityEvent, Clone, Debug, PartialEq)]
pub struct FinishEmitter {
    entity: Entity,
}

impl FinishEmitter {
    /// For the emitter on `entity`.
    pub fn new(entity: Entity) -> Self {
        Self { entity }
    }
}

/// The entity's emitter has played to its end.
#[derive(EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EmitterEnded {
    /// The entity with the emitter.
    pub entity: Entity,
}

/// The entity's emitter was stopped, stolen from or refused, and makes no sound.
#[derive(EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EmitterSilent {
    /// The entity with the emitter.
    pub entity: Entity,
}

/// Each of the engine's notices: beats, markers, faults and the rest.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct AudioNotice(pub Notice);

/// Adds to Bevy's [`App`].
pub trait AudioAppExt {
    /// Has each `E`, an event of the game's own, give `message` to its target's trigger.
    fn add_trigger_message<E: EntityEvent>(&mut self, message: &'static str) -> &mut Self;
}

impl AudioAppExt for App {
    fn add_trigger_message<E: EntityEvent>(&mut self, message: &'static str) -> &mut Self {
        self.add_observer(move |event: On<E>, mut commands: Commands| {
            commands.trigger(TriggerMessage::new(event.event().event_target(), message));
        })
    }
}
