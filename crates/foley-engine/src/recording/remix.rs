//! Giving a recording's [`Call`]s to an engine again.

use std::collections::HashMap;

use foley_core::{
    AnchorId, Fallback, Frame, Gain, InstanceId, NameHash, Occluder, ParameterId, Pitch,
    PlayableId, Position, Problems, Refusal, Request, Say, Seconds, Seed, SpeechId, State,
    definition::Fraction,
};
use foley_voice::Grid;

use super::{
    ReplayIds,
    call::{Call, EmitterCall, PlayCall, Played, Point, RequestCall, RigCall, SpeechCall},
    launch::hexadecimal,
    noting::Handle,
};
use crate::{
    Emit, EmitterId, Engine, Notice, Play, RigId, TriggerId,
    clients::Client,
    command::{
        Command, DialogueCommand, EmitterCommand, MixerCommand, ParameterSetting, PlayCommand,
        Reply, RigChange, RigCommand, RoomCommand, SpaceCommand, SpeechChange, StartCommand,
        TriggerCommand,
    },
    internal::EngineExt,
};

type Outcome<T = ()> = Result<T, Refusal>;

/// What a recording's numbers stand for in the engine that remixes it.
#[derive(Default)]
pub struct Remix {
    instances: HashMap<u64, InstanceId>,
    speeches: HashMap<u64, SpeechId>,
    handles: HashMap<u64, Handle>,
    /// What the engine has told of since they were last taken.
    pub problems: Problems,
}

/// One update's rays. After an edit others may be cast, and each then has the answer of the nearest that was.
struct Rays<'a>(&'a [(Point, f32)]);

impl Occluder for Rays<'_> {
    fn occlusion(&mut self, _: Position, to: Position) -> f32 {
        let distance =
            |end: &Point| end.iter().zip(to.0).map(|(a, b)| (a - b) * (a - b)).sum::<f64>();
        self.0
            .iter()
            .min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0)))
            .map_or(0.0, |it| it.1)
    }
}

macro_rules! lookups {
    ($($method:ident: $variant:ident($id:ty)),*) => {$(
        fn $method(&self, number: u64) -> Outcome<$id> {
            if let Some(Handle::$variant(id)) = self.handles.get(&number) { Ok(*id) } else { Err(Refusal::Stale) }
        }
    )*};
}

fn state_of(engine: &Engine, tags: &[String]) -> Outcome<State> {
    engine.tags().state(tags).map_err(|_| Refusal::UnknownName)
}

fn playable_of(engine: &mut Engine, plays: &Played) -> PlayableId {
    match plays {
        Played::Name(_) => PlayableId(0),
        Played::Made(made) => made.intern(&mut engine.core.catalog),
    }
}

/// One that the project no longer has is left out.
fn values_of(engine: &Engine, values: &[(String, f32)]) -> Vec<(ParameterId, f32)> {
    let catalog = &engine.core.catalog;
    values
        .iter()
        .filter_map(|(name, value)| catalog.parameter_value(name, &(*value).into()).ok())
        .collect()
}

impl Remix {
    lookups!(anchor: Anchor(AnchorId), rig: Rig(RigId), emitter: Emitter(EmitterId), trigger: Trigger(TriggerId));

    /// Executes a command, and has `number` stand for what that makes.
    fn make<'a>(
        &mut self,
        engine: &mut Engine,
        number: Option<u64>,
        command: impl Into<Command<'a>>,
    ) -> Outcome {
        let reply = engine.core.execute_call(command.into(), Some(&mut engine.clients))?;
        let Some(number) = number else { return Ok(()) };
        match reply {
            Reply::Instance(id) => _ = self.instances.insert(number, id),
            Reply::Speech(id) => _ = self.speeches.insert(number, id),
            Reply::Anchor(id) => _ = self.handles.insert(number, Handle::Anchor(id)),
            Reply::Rig(id) => _ = self.handles.insert(number, Handle::Rig(id)),
            Reply::Emitter(id) => _ = self.handles.insert(number, Handle::Emitter(id)),
            Reply::Trigger(id) => _ = self.handles.insert(number, Handle::Trigger(id)),
            Reply::Done | Reply::Count(_) | Reply::Load(_) | Reply::Warnings(_) => {}
        }
        Ok(())
    }

    /// Makes the call, for `frame` unless that is 0. A refusal is in the trace, as the game's own would be.
    pub fn run(&mut self, engine: &mut Engine, call: &Call, frame: u64) {
        let outer = std::mem::replace(&mut engine.core.scheduled, Frame(frame.min(u64::MAX / 4)));
        let _ = self.try_run(engine, call);
        if frame != 0 {
            engine.core.follow_anchors();
        }
        engine.core.scheduled = outer;
    }

    fn try_run(&mut self, engine: &mut Engine, call: &Call) -> Outcome {
        let (number, command): (_, Command<'_>) = match call {
            Call::Update | Call::UpdateWith(_) | Call::UpdateWorld | Call::UpdateRest => {
                self.update(engine, call);
                return Ok(());
            }
            Call::Plain(step) => return step.replay(engine, &mut ReplayIds::default()),
            Call::Play(number, call) => return self.play(engine, *number, call, None),
            Call::Change(number, change) => {
                let id = self.instances.get(number).copied().filter(|id| engine.is_alive(*id));
                return change.replay(engine, id.ok_or(Refusal::Stale)?);
            }
            Call::RemoveBus(name) => (None, MixerCommand::Remove(name.into()).into()),
            Call::AddAnchor(number, at) => {
                (Some(*number), SpaceCommand::AddAnchor(Position(*at)).into())
            }
            Call::MoveAnchor(number, at) => {
                (None, SpaceCommand::MoveAnchor(self.anchor(*number)?, Position(*at)).into())
            }
            Call::RemoveAnchor(number) => {
                (None, SpaceCommand::RemoveAnchor(self.anchor(*number)?).into())
            }
            Call::Room(name, room) => (None, RoomCommand::Room(name, room.as_ref()).into()),
            Call::Portal(name, portal) => (None, RoomCommand::Portal(name, portal.as_ref()).into()),
            Call::Open(name, open) => (None, RoomCommand::Open(name, Fraction(*open)).into()),
            Call::AddRig { number, name, profile } => {
                let (name, profile) = (name.as_deref(), profile.as_deref());
                (Some(*number), RigCommand::Add { name, profile, needs_profile: false }.into())
            }
            Call::Rig(number, call) => return self.change_rig(engine, self.rig(*number)?, call),
            Call::AddEmitter { number, plays, position, direction, options } => {
                let mut emit = Emit::from(playable_of(engine, plays))
                    .position(*position)
                    .autoplay(options.autoplay);
                emit = emit
                    .volume(options.volume)
                    .source_radius(options.source_radius)
                    .acoustic(options.acoustic);
                emit = options.shape.as_ref().map_or(emit, |shape| emit.shape(shape));
                emit.setup.direction = direction.map(Position);
                emit.name = if let Played::Name(name) = plays { Some(name.into()) } else { None };
                return self.make(engine, Some(*number), EmitterCommand::Add(&emit));
            }
            Call::Emitter(number, call) => {
                return self.change_emitter(engine, self.emitter(*number)?, call);
            }
            Call::AddTrigger(number, trigger, at) => {
                (Some(*number), TriggerCommand::Add(trigger, Position(*at)).into())
            }
            Call::Send(number, message) => {
                (None, TriggerCommand::Send(self.trigger(*number)?, message.into()).into())
            }
            Call::MoveTrigger(number, at) => {
                (None, TriggerCommand::Move(self.trigger(*number)?, Position(*at)).into())
            }
            Call::RemoveTrigger(number) => {
                (None, TriggerCommand::Remove(self.trigger(*number)?).into())
            }
            Call::Say(number, call) => {
                let mut say = Say::new(&call.name);
                say.channel = call.channel.as_deref();
                say.from = call.from.as_deref();
                say.max_wait = call.max_wait.map(Seconds);
                say.position = call.position.map(Position);
                say.priority = call.priority;
                let rig = call.rig.map(|it| self.rig(it)).transpose()?;
                return self.make(engine, *number, DialogueCommand::Say(&say, rig));
            }
            Call::Speech(number, call) => {
                let change = match call {
                    SpeechCall::Skip => SpeechChange::Skip,
                    SpeechCall::Pause => SpeechChange::Pause,
                    SpeechCall::Resume => SpeechChange::Resume,
                    SpeechCall::Stop => SpeechChange::Stop,
                };
                (
                    None,
                    DialogueCommand::Change(
                        *self.speeches.get(number).ok_or(Refusal::Stale)?,
                        change,
                    )
                    .into(),
                )
            }
            Call::StopSpeech(rig) => {
                (None, DialogueCommand::StopAll(rig.map(|it| self.rig(it)).transpose()?).into())
            }
            Call::RestoreSaid(said) => (None, DialogueCommand::Restore(said).into()),
        };
        self.make(engine, number, command)
    }

    fn update(&mut self, engine: &mut Engine, call: &Call) {
        let notices = match call {
            Call::UpdateWorld => return engine.update_world(),
            Call::UpdateRest => engine.update_without_world(),
            Call::UpdateWith(rays) => engine.update_with(&mut Rays(rays)),
            _ => engine.update(),
        };
        for notice in notices {
            if let Notice::Problem(problem) = notice {
                self.problems.push(problem.clone());
            }
        }
    }

    fn play(
        &mut self,
        engine: &mut Engine,
        number: Option<u64>,
        call: &PlayCall,
        rig: Option<RigId>,
    ) -> Outcome {
        let (mut play, more) = (Play::from(playable_of(engine, &call.plays)), &call.more);
        let bits = |text: &Option<String>| text.as_deref().map(hexadecimal).transpose();
        let frame = |frame: u64| Frame(frame.min(u64::MAX / 4));
        play.name = if let Played::Name(name) = &call.plays { Some(name.into()) } else { None };
        play = play.volume(Gain(call.volume)).pitch(Pitch(call.pitch)).looping(more.looping);
        play = play
            .fade_in(Seconds(more.fade_in))
            .offset(Seconds(more.offset))
            .ignore_pause(more.ignore_pause);
        play.launch.position = more.position.map(Position);
        play.launch.parent = more.parent.and_then(|it| self.anchor(it).ok());
        play.launch.direction = more.direction.map(Position);
        play.launch.occlusion = more.occlusion;
        play.launch.width = Fraction(more.width);
        play.launch.since = more.since.map(frame);
        play.launch.firer = bits(&more.firer)?;
        play.launch.seed = bits(&more.seed)?.map(Seed);
        play.frame = more.frame.map(frame);
        play.sync = more.sync.and_then(|(leader, is_bar)| {
            Some((*self.instances.get(&leader)?, if is_bar { Grid::Bar } else { Grid::Beat }))
        });
        play.bus = more.bus.as_ref().map(Into::into);
        play.live = bits(&more.live)?.map(NameHash::from_bits);
        play.place = more.restore.as_ref();
        let known = more.parameters.iter().filter(|(name, _)| engine.parameter_id(name).is_some());
        let parameters =
            Vec::from_iter(known.map(|(name, value)| (name.as_str(), (*value).into())));
        let play = play.parameters(&parameters);
        if let Some(rig) = rig {
            return self.make(engine, number, RigCommand::Change(rig, RigChange::Play(&play)));
        }
        let posted_with = more.posted_with.as_ref().map(|values| values_of(engine, values));
        let client = if more.queued { Client::Pump } else { Client::Game };
        let command =
            PlayCommand { client, posted_with: posted_with.as_deref(), ..PlayCommand::new(&play) };
        self.make(engine, number, StartCommand::Play(command))
    }

    fn request<'a>(&self, engine: &Engine, call: &'a RequestCall) -> Outcome<Request<'a>> {
        let mut request =
            Request::new(&call.event).volume(Gain(call.volume)).pitch(Pitch(call.pitch));
        request.state = call.state.as_ref().map(|tags| state_of(engine, tags)).transpose()?;
        request.surface = call.surface.as_ref().map(Into::into);
        request.position = call.position.map(Position);
        request.parent = call.parent.and_then(|it| self.anchor(it).ok());
        request.fallback = if call.exact { Fallback::Exact } else { Fallback::Broaden };
        request.is_interface = call.interface;
        Ok(request)
    }

    fn change_rig(&mut self, engine: &mut Engine, id: RigId, call: &RigCall) -> Outcome {
        let (number, change) = match call {
            RigCall::Post(number, call) => (*number, RigChange::Post(&self.request(engine, call)?)),
            RigCall::StartLoop(number, call) => {
                (*number, RigChange::StartLoop(&self.request(engine, call)?))
            }
            RigCall::StopLoop(event) => (None, RigChange::StopLoop(event.into())),
            RigCall::FinishLoop(event) => (None, RigChange::FinishLoop(event.into())),
            RigCall::Play(number, call) => return self.play(engine, *number, call, Some(id)),
            RigCall::State(tags) => (None, RigChange::State(state_of(engine, tags)?)),
            RigCall::Position(at) => (None, RigChange::Position(Position(*at))),
            RigCall::Socket(anchor) => {
                (None, RigChange::Socket(anchor.and_then(|it| self.anchor(it).ok())))
            }
            RigCall::Profile(profile) => (None, RigChange::Profile(profile)),
            RigCall::Enabled(is_enabled) => (None, RigChange::Enabled(*is_enabled)),
            RigCall::Parameter(name, value) => {
                let parameter = engine.parameter_id(name).ok_or(Refusal::UnknownName)?;
                (None, RigChange::Parameter(ParameterSetting::ById(parameter, *value)))
            }
            RigCall::Speaker(speaker) => {
                return self.make(engine, None, DialogueCommand::Cast(id, speaker.as_deref()));
            }
            RigCall::Remove => return self.make(engine, None, RigCommand::Remove(id)),
        };
        self.make(engine, number, RigCommand::Change(id, change))
    }

    fn change_emitter(
        &mut self,
        engine: &mut Engine,
        id: EmitterId,
        call: &EmitterCall,
    ) -> Outcome {
        let command = match call {
            EmitterCall::Play => EmitterCommand::Play(id),
            EmitterCall::Stop(fade) => EmitterCommand::Stop(id, fade.map(Seconds)),
            EmitterCall::Finish => EmitterCommand::Finish(id),
            EmitterCall::Position(at) => EmitterCommand::Position(id, Position(*at)),
            EmitterCall::Direction(way) => EmitterCommand::Direction(id, Position(*way)),
            EmitterCall::Shape(emitter) => EmitterCommand::Shape(id, emitter.shape.as_ref()),
            EmitterCall::Volume(volume, ramp) => {
                EmitterCommand::Volume { id, volume: Gain(*volume), ramp: Seconds(*ramp) }
            }
            EmitterCall::Parameter(name, value) => {
                let parameter = engine.parameter_id(name).ok_or(Refusal::UnknownName)?;
                EmitterCommand::Parameter(id, ParameterSetting::ById(parameter, *value))
            }
            EmitterCall::Remove => EmitterCommand::Remove(id),
        };
        self.make(engine, None, command)
    }
}
