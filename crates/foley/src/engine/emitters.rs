//! Emitters.

use foley_core::{
    Gain, Metres, Name, PlayableId, Position, Problems, Refusal, Seconds,
    definition::{Emitter, EventRef, ParameterValue},
};
use foley_scene::{EmitterId, EmitterState, Scene, Setup};
use serde_json::json;

use super::{Client, host::Host};
use crate::Engine;

/// An emitter to add. A bare name is one. Making one never allocates.
#[derive(Clone, Copy, Debug)]
pub struct Emit<'a> {
    /// If set, it takes the place of the setup's playable.
    name: Option<Name<'a>>,
    setup: Setup,
}

impl<'a> Emit<'a> {
    /// One at the origin that plays the event, pack or sound called `name` as soon as it is added.
    pub fn new(name: impl Into<Name<'a>>) -> Self {
        Self { name: Some(name.into()), ..PlayableId(0).into() }
    }

    /// Places it.
    pub fn position(mut self, position: impl Into<Position>) -> Self {
        self.setup.position = position.into();
        self
    }

    /// Sets the way that its event's cone faces.
    pub fn direction(mut self, direction: impl Into<Position>) -> Self {
        self.setup.direction = Some(direction.into());
        self
    }

    /// Whether it plays as soon as it is added, or is idle until told to.
    pub fn autoplay(mut self, autoplay: bool) -> Self {
        self.setup.autoplay = autoplay;
        self
    }

    /// Sets its volume.
    pub fn volume(mut self, volume: Gain) -> Self {
        self.setup.volume = volume;
        self
    }

    /// Sets how large it is. A larger one is occluded more gradually.
    pub fn source_radius(mut self, radius: Metres) -> Self {
        self.setup.source_radius = radius;
        self
    }

    /// Whether the rays of [`update_with`](Engine::update_with) occlude it.
    pub fn acoustic(mut self, acoustic: bool) -> Self {
        self.setup.acoustic = acoustic;
        self
    }
}

impl<'a> From<&'a str> for Emit<'a> {
    fn from(name: &'a str) -> Self {
        Self::new(name)
    }
}

impl From<PlayableId> for Emit<'_> {
    fn from(playable: PlayableId) -> Self {
        Self { name: None, setup: Setup::new(playable) }
    }
}

impl Engine {
    /// Adds a standing source of sound. A 3D loop is dormant, and costs nothing, until it is among the
    /// nearest; anything else starts at once.
    pub fn add_emitter<'a>(&mut self, emitter: impl Into<Emit<'a>>) -> Result<EmitterId, Refusal> {
        let Emit { name, mut setup } = emitter.into();
        let found = name.map_or(Ok(setup.playable), |name| self.stage.catalog.find(name));
        self.steer_scene("emitter", |scene, host| {
            setup.playable = found?;
            scene.add(&setup, host)
        })
    }

    /// Loads a saved emitter's event, and gives what adds the emitter, as often as is wanted.
    pub fn load_emitter(&mut self, emitter: &Emitter) -> Result<Emit<'static>, Problems> {
        let emit = Emit::from(self.load_ref(&emitter.event)?)
            .autoplay(emitter.autoplay)
            .volume(emitter.volume);
        Ok(emit.source_radius(emitter.source_radius).acoustic(emitter.acoustic))
    }

    pub(crate) fn load_ref(&mut self, event: &EventRef) -> Result<PlayableId, Problems> {
        match event {
            EventRef::Inline(event) => self.load_event(event),
            EventRef::Named(name) => self.load(name),
            _ => self.load(""),
        }
    }

    /// Removes an emitter, and cuts its sound. Its slot is reused, so pooled entities allocate nothing.
    pub fn remove_emitter(&mut self, id: EmitterId) {
        let _ = self.steer_scene("unlink", |scene, host| scene.remove(id, host));
    }

    /// An emitter, to steer. Each of its commands is refused as `Stale` if it has been removed.
    pub fn emitter_mut(&mut self, id: EmitterId) -> EmitterMut<'_> {
        EmitterMut { engine: self, id }
    }

    /// What an emitter is doing; `None` once it has been removed.
    pub fn emitter_state(&self, id: EmitterId) -> Option<EmitterState> {
        self.scene.state(id)
    }

    /// The 3D loops that are among the nearest, as of the last [`update`](Self::update).
    pub fn live_emitters(&self) -> impl Iterator<Item = EmitterId> {
        self.scene.live()
    }

    fn steer_scene<T>(
        &mut self,
        kind: &str,
        command: impl FnOnce(&mut Scene, &mut Host<'_>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let refusals = self.stage.trace.refusals;
        let outcome = command(
            &mut self.scene,
            &mut Host::new(&mut self.stage, &mut self.owner, Client::Scene),
        );
        // What reaches an instance is traced there, and a hundred thousand dormant ones would bury it.
        if outcome.is_err() && refusals == self.stage.trace.refusals {
            self.stage.trace.add(
                self.stage.now(),
                kind,
                outcome.as_ref().err().copied(),
                || json!({ "by": "emitter" }),
            );
        }
        outcome
    }
}

/// One emitter of an engine, borrowed.
pub struct EmitterMut<'a> {
    engine: &'a mut Engine,
    id: EmitterId,
}

impl EmitterMut<'_> {
    /// Plays its event: a one-shot once more, or a loop unless that is playing.
    pub fn play(&mut self) -> Result<(), Refusal> {
        self.engine.steer_scene("play", |scene, host| scene.play(self.id, host))
    }

    /// Stops it with its clips' own fade-outs. [`Notice::EmitterSilent`](crate::Notice) follows.
    pub fn stop(&mut self) -> Result<(), Refusal> {
        self.engine.steer_scene("stop", |scene, host| scene.stop(self.id, None, host))
    }

    /// Stops it over `time`. [`Notice::EmitterSilent`](crate::Notice) follows.
    pub fn fade_out(&mut self, time: Seconds) -> Result<(), Refusal> {
        self.engine.steer_scene("stop", |scene, host| scene.stop(self.id, Some(time), host))
    }

    /// Moves it. Emitters are never polled, so this is how the engine learns of it.
    pub fn set_position(&mut self, position: impl Into<Position>) -> Result<(), Refusal> {
        self.engine.steer_scene("position", |scene, host| {
            scene.set_position(self.id, position.into(), host)
        })
    }

    /// Turns its event's cone.
    pub fn set_direction(&mut self, direction: impl Into<Position>) -> Result<(), Refusal> {
        self.engine.steer_scene("direction", |scene, host| {
            scene.set_direction(self.id, direction.into(), host)
        })
    }

    /// Moves its volume, be it dormant or not.
    pub fn set_volume(&mut self, volume: Gain, ramp: Seconds) -> Result<(), Refusal> {
        self.engine
            .steer_scene("volume", |scene, host| scene.set_volume(self.id, volume, ramp, host))
    }

    /// Gives its instances, those playing and those to come, a value of their own for a parameter.
    pub fn set_parameter<'v>(
        &mut self,
        name: &str,
        value: impl Into<ParameterValue<'v>>,
    ) -> Result<(), Refusal> {
        let setting = self.engine.stage.parameter(name, &value.into());
        self.engine.steer_scene("parameter", |scene, host| {
            setting.and_then(|(id, number)| scene.set_parameter(self.id, id, number, host))
        })
    }
}
