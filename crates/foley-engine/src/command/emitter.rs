//! Emitters.

use foley_core::{
    Gain, InstanceId, Position, Problems, Refusal, Seconds,
    definition::{Emitter, EmitterShape, ParameterValue},
};
use foley_scene::{EmitterId, EmitterState};
use serde_json::json;

use super::{ParameterSetting, Reply};
use crate::{
    Emit, Engine,
    clients::{Client, Clients, Host},
    state::Core,
    trace::Line,
};

#[derive(Clone, Copy)]
pub(crate) enum EmitterCommand<'a> {
    Add(&'a Emit<'a>),
    Play(EmitterId),
    /// Over this time, or with its clips' own fade-outs.
    Stop(EmitterId, Option<Seconds>),
    Finish(EmitterId),
    Position(EmitterId, Position),
    Direction(EmitterId, Position),
    Shape(EmitterId, Option<&'a EmitterShape>),
    Volume {
        id: EmitterId,
        volume: Gain,
        ramp: Seconds,
    },
    Parameter(EmitterId, ParameterSetting<'a>),
    Remove(EmitterId),
}

impl EmitterCommand<'_> {
    pub(super) fn run(
        self,
        core: &mut Core,
        clients: &mut Clients,
        line: &mut Line,
    ) -> Result<Reply, Refusal> {
        let refusals = core.trace.refusals;
        let outcome = self.steer(clients, core);
        // What reaches an instance is traced there, and a hundred thousand dormant ones would bury it.
        if outcome.is_err() && refusals == core.trace.refusals {
            line.describe(self.kind(), || json!({ "by": "emitter" }));
        }
        outcome
    }

    #[inline]
    fn steer(
        self,
        Clients { scene, shapes, .. }: &mut Clients,
        core: &mut Core,
    ) -> Result<Reply, Refusal> {
        if let Self::Add(Emit { shape: Some(_), .. }) | Self::Shape(..) | Self::Play(_) = self {
            // A one-shot starts at once, so its shape cannot wait for the next update to learn of a move.
            let listeners = core.listeners;
            scene.follow_listeners(&listeners, &mut Host::new(core, Client::Scene));
        }
        let host = |core| Host::new(core, Client::Scene);
        match self {
            Self::Add(&Emit { name, mut setup, shape }) => {
                let shape = shape.map(|shape| shapes.get(shape)).transpose()?;
                setup.playable = name.map_or(Ok(setup.playable), |name| core.find(name, false))?;
                return scene.add_shaped(&setup, shape, &mut host(core)).map(Reply::Emitter);
            }
            Self::Play(id) => scene.play(id, &mut host(core)),
            Self::Stop(id, fade) => scene.stop(id, fade, &mut host(core)),
            Self::Finish(id) => scene.finish(id, &mut host(core)),
            Self::Position(id, position) => scene.set_position(id, position, &mut host(core)),
            Self::Direction(id, direction) => scene.set_direction(id, direction, &mut host(core)),
            Self::Shape(id, shape) => scene.set_shape(id, shape, &mut host(core)),
            Self::Volume { id, volume, ramp } => {
                scene.set_volume(id, volume, ramp, &mut host(core))
            }
            Self::Parameter(id, setting) => {
                let (parameter, number) = setting.resolve(&core.catalog)?;
                scene.set_parameter(id, parameter, number, &mut host(core))
            }
            Self::Remove(id) => scene.remove(id, &mut host(core)),
        }
        .map(|()| Reply::Done)
    }

    /// The type of its line in the trace.
    fn kind(self) -> &'static str {
        match self {
            Self::Add(_) => "emitter",
            Self::Play(_) => "play",
            Self::Stop(..) => "stop",
            Self::Finish(_) => "finish",
            Self::Position(..) => "position",
            Self::Direction(..) => "direction",
            Self::Shape(..) => "shape",
            Self::Volume { .. } => "volume",
            Self::Parameter(..) => "parameter",
            Self::Remove(_) => "unlink",
        }
    }
}

impl Engine {
    /// Adds a standing source of sound. A 3D loop is dormant, and costs nothing, until it is among the
    /// nearest; anything else starts at once.
    pub fn add_emitter<'a>(&mut self, emitter: impl Into<Emit<'a>>) -> Result<EmitterId, Refusal> {
        self.run(EmitterCommand::Add(&emitter.into()))
    }

    /// Loads a saved emitter's event, and gives what adds the emitter, as often as is wanted.
    pub fn load_emitter(&mut self, emitter: &Emitter) -> Result<Emit<'static>, Problems> {
        let emit = Emit::from(self.core.catalog.load_ref(&emitter.event)?)
            .autoplay(emitter.autoplay)
            .volume(emitter.volume);
        let shape = emitter.shape.as_ref().map(|shape| self.clients.shapes.add(shape));
        Ok(Emit { shape, ..emit.source_radius(emitter.source_radius).acoustic(emitter.acoustic) })
    }

    /// Removes an emitter, and cuts its sound. Its slot is reused, so pooled entities allocate nothing.
    pub fn remove_emitter(&mut self, id: EmitterId) {
        self.tell(EmitterCommand::Remove(id));
    }

    /// An emitter, to steer. Each of its commands is refused as `Stale` if it has been removed.
    pub fn emitter_mut(&mut self, id: EmitterId) -> EmitterMut<'_> {
        EmitterMut { engine: self, id }
    }

    /// What an emitter is doing; `None` once it has been removed.
    pub fn emitter_state(&self, id: EmitterId) -> Option<EmitterState> {
        self.clients.scene.state(id)
    }

    /// The latest instance that an emitter plays, such as for a stinger or for its beats. `None` while it is dormant.
    pub fn emitter_instance(&self, id: EmitterId) -> Option<InstanceId> {
        self.clients.scene.instance(id)
    }

    /// The 3D loops that are among the nearest, as of the last [`update`](Self::update).
    pub fn live_emitters(&self) -> impl Iterator<Item = EmitterId> {
        self.clients.scene.live()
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
        self.engine.run(EmitterCommand::Play(self.id))
    }

    /// Stops it with its clips' own fade-outs. [`Notice::EmitterSilent`](crate::Notice) follows.
    pub fn stop(&mut self) -> Result<(), Refusal> {
        self.engine.run(EmitterCommand::Stop(self.id, None))
    }

    /// Stops it over `time`. [`Notice::EmitterSilent`](crate::Notice) follows.
    pub fn fade_out(&mut self, time: Seconds) -> Result<(), Refusal> {
        self.engine.run(EmitterCommand::Stop(self.id, Some(time)))
    }

    /// Lets it come to its own end, as [`Engine::finish`] does. [`Notice::EmitterEnded`](crate::Notice) follows; or for
    /// one that is dormant, `EmitterSilent`.
    pub fn finish(&mut self) -> Result<(), Refusal> {
        self.engine.run(EmitterCommand::Finish(self.id))
    }

    /// Moves it. Emitters are never polled, so this is how the engine learns of it.
    pub fn set_position(&mut self, position: impl Into<Position>) -> Result<(), Refusal> {
        self.engine.run(EmitterCommand::Position(self.id, position.into()))
    }

    /// Turns its event's cone.
    pub fn set_direction(&mut self, direction: impl Into<Position>) -> Result<(), Refusal> {
        self.engine.run(EmitterCommand::Direction(self.id, direction.into()))
    }

    /// Gives it a shape around its position, or with `None` makes it a point.
    pub fn set_shape(&mut self, shape: Option<&EmitterShape>) -> Result<(), Refusal> {
        self.engine.run(EmitterCommand::Shape(self.id, shape))
    }

    /// Moves its volume, be it dormant or not.
    pub fn set_volume(&mut self, volume: Gain, ramp: Seconds) -> Result<(), Refusal> {
        self.engine.run(EmitterCommand::Volume { id: self.id, volume, ramp })
    }

    /// Gives its instances, those playing and those to come, a value of their own for a parameter.
    pub fn set_parameter<'v>(
        &mut self,
        name: &str,
        value: impl Into<ParameterValue<'v>>,
    ) -> Result<(), Refusal> {
        self.engine
            .run(EmitterCommand::Parameter(self.id, ParameterSetting::Named(name, &value.into())))
    }
}
