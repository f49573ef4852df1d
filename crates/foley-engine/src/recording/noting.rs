//! From a command that the game has given to its [`Call`].

use std::collections::HashMap;

use foley_core::{
    AnchorId, Fallback, Name, Occluder, ParameterId, PlayableId, Position, Request, State,
    definition::{Emitter, EmitterShape},
};
use foley_voice::Grid;

use super::{
    Made, Step,
    call::{
        Call, EmitterCall, PlayCall, PlayOptions, Played, Point, RequestCall, RigCall, SayCall,
        SpeechCall,
    },
    step::{Changed, by_name},
};
use crate::{
    EmitterId, Play, RigId, TriggerId,
    clients::{Client, Clients},
    command::{
        Command, DialogueCommand, EmitterCommand, MixerCommand, ParameterSetting, Reply, RigChange,
        RigCommand, RoomCommand, SpaceCommand, SpeechChange, StartCommand, TriggerCommand,
    },
    state::Core,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Handle {
    Anchor(AnchorId),
    Rig(RigId),
    Emitter(EmitterId),
    Trigger(TriggerId),
}

/// The number of each handle that the game has not removed.
#[derive(Default)]
pub(crate) struct Numbers {
    known: HashMap<Handle, u64>,
    count: u64,
}

/// Passes rays on, and keeps the answers.
pub(crate) struct NotedRays<'a, O> {
    pub walls: &'a mut O,
    pub rays: Vec<(Point, f32)>,
}

impl<O: Occluder> Occluder for NotedRays<'_, O> {
    fn occlusion(&mut self, from: Position, to: Position) -> f32 {
        let amount = self.walls.occlusion(from, to);
        self.rays.push((to.0, amount));
        amount
    }
}

impl Core {
    /// Notes a call, if a recording is being made.
    #[inline]
    pub(crate) fn record(&mut self, call: impl FnOnce() -> Call) {
        let (now, scheduled) = (self.rendered(), self.scheduled);
        if let Some(log) = self.link.log() {
            log.call(call(), now, scheduled);
        }
    }

    /// `reply` is `None` if it was refused.
    pub(crate) fn record_call(
        &mut self,
        command: Command<'_>,
        reply: Option<&Reply>,
        clients: Option<&Clients>,
    ) {
        let Some(log) = self.link.log() else { return };
        let mut numbers = std::mem::take(&mut log.numbers);
        let call = Noting { core: self, numbers: &mut numbers, reply }.call(command, clients);
        if let Some(log) = self.link.log() {
            log.numbers = numbers;
        }
        if let Some(call) = call {
            self.record(|| call);
        }
    }
}

/// Its methods give `None` for what the engine has given itself, and for what can have had no effect.
struct Noting<'a> {
    core: &'a Core,
    numbers: &'a mut Numbers,
    reply: Option<&'a Reply>,
}

fn text(name: Name<'_>) -> String {
    name.text().to_owned()
}

/// A saved emitter that stands for a shape, which has no JSON of its own.
fn shaped(shape: Option<&EmitterShape>) -> Emitter {
    let mut emitter = Emitter::new("-");
    emitter.shape = shape.cloned();
    emitter
}

impl Noting<'_> {
    fn call(&mut self, command: Command<'_>, clients: Option<&Clients>) -> Option<Call> {
        Some(match command {
            Command::Start(StartCommand::Play(it)) => {
                let mut call = self.play(it.play)?;
                call.more.parameters.splice(..0, self.values(it.values));
                call.more.posted_with = it.posted_with.map(|values| self.values(values));
                call.more.queued = it.client == Client::Pump;
                Call::Play(self.made(), call.into())
            }
            Command::Instance(it) => {
                self.reply?;
                Call::Change(
                    self.core.instances.get(it.id).ok()?.serial,
                    Changed::of(it.change, self.core)?,
                )
            }
            Command::Mixer(MixerCommand::Remove(name)) => Call::RemoveBus(text(name)),
            Command::Mixer(MixerCommand::Reload(..)) => return None,
            Command::Space(SpaceCommand::AddAnchor(position)) => {
                Call::AddAnchor(self.made()?, position.0)
            }
            Command::Space(SpaceCommand::MoveAnchor(id, position)) => {
                Call::MoveAnchor(self.number(Handle::Anchor(id))?, position.checked().ok()?.0)
            }
            Command::Space(SpaceCommand::RemoveAnchor(id)) => {
                Call::RemoveAnchor(self.forget(Handle::Anchor(id))?)
            }
            Command::Parameter(_) | Command::Mixer(_) | Command::Space(_) => {
                self.reply?;
                Call::Plain(Step::of(command, self.core)?)
            }
            Command::Room(change) => match self.reply.and(Some(change))? {
                RoomCommand::Room(name, room) => Call::Room(name.to_owned(), room.cloned()),
                RoomCommand::Portal(name, portal) => Call::Portal(name.to_owned(), portal.cloned()),
                RoomCommand::Open(name, open) => Call::Open(name.to_owned(), open.0),
            },
            Command::Rig(RigCommand::Add { name, profile, .. }) => Call::AddRig {
                number: self.made()?,
                name: name.map(str::to_owned),
                profile: profile.map(str::to_owned),
            },
            Command::Rig(RigCommand::Change(id, change)) => {
                Call::Rig(self.number(Handle::Rig(id))?, self.rig(change)?)
            }
            Command::Rig(RigCommand::Remove(id)) => {
                Call::Rig(self.forget(Handle::Rig(id))?, RigCall::Remove)
            }
            Command::Emitter(change) => self.emitter(change, clients?)?,
            Command::Trigger(change) => match self.reply.and(Some(change))? {
                TriggerCommand::Add(trigger, position) => {
                    Call::AddTrigger(self.made()?, trigger.clone(), position.0)
                }
                TriggerCommand::Send(id, message) => {
                    Call::Send(self.number(Handle::Trigger(id))?, text(message))
                }
                TriggerCommand::Move(id, position) => {
                    Call::MoveTrigger(self.number(Handle::Trigger(id))?, position.0)
                }
                TriggerCommand::Remove(id) => {
                    Call::RemoveTrigger(self.forget(Handle::Trigger(id))?)
                }
            },
            Command::Dialogue(change) => self.dialogue(change)?,
            // A remix has all of today's project. Languages and live sources have steps of their own.
            Command::Start(StartCommand::Relaunch(_) | StartCommand::SwapLoop(_))
            | Command::Queue(_)
            | Command::Content(_)
            | Command::Load(_)
            | Command::Live(_) => return None,
        })
    }

    /// The number of what the command has made.
    fn made(&mut self) -> Option<u64> {
        let handle = match *self.reply? {
            Reply::Instance(id) => return Some(self.core.instances.get(id).ok()?.serial),
            Reply::Speech(id) => return Some(id.0),
            Reply::Anchor(id) => Handle::Anchor(id),
            Reply::Rig(id) => Handle::Rig(id),
            Reply::Emitter(id) => Handle::Emitter(id),
            Reply::Trigger(id) => Handle::Trigger(id),
            Reply::Done | Reply::Count(_) | Reply::Load(_) | Reply::Warnings(_) => return None,
        };
        self.numbers.count += 1;
        self.numbers.known.insert(handle, self.numbers.count);
        Some(self.numbers.count)
    }

    fn number(&self, handle: Handle) -> Option<u64> {
        self.numbers.known.get(&handle).copied()
    }

    fn forget(&mut self, handle: Handle) -> Option<u64> {
        self.numbers.known.remove(&handle)
    }

    fn anchor(&self, anchor: Option<AnchorId>) -> Option<u64> {
        self.number(Handle::Anchor(anchor?))
    }

    fn tags(&self, state: State) -> Vec<String> {
        self.core.catalog.tags.names(state).map(str::to_owned).collect()
    }

    fn values(&self, values: &[(ParameterId, f32)]) -> Vec<(String, f32)> {
        let settings = values.iter().map(|(id, value)| ParameterSetting::ById(*id, *value));
        settings.filter_map(|it| by_name(it, &self.core.catalog)).collect()
    }

    fn played(&self, name: Option<Name<'_>>, playable: PlayableId) -> Option<Played> {
        name.map(|name| Played::Name(text(name)))
            .or_else(|| Made::of(&self.core.catalog, playable).map(Played::Made))
    }

    /// One that was refused is kept, since after an edit it may not be.
    fn play(&self, play: &Play<'_>) -> Option<PlayCall> {
        let (launch, hexadecimal) = (&play.launch, |bits: u64| format!("{bits:x}"));
        play.is_valid().then_some(())?;
        let leader =
            |(id, grid)| Some((self.core.instances.get(id).ok()?.serial, grid == Grid::Bar));
        let value = |(name, value): &(&str, _)| {
            by_name(ParameterSetting::Named(name, value), &self.core.catalog)
        };
        let more = PlayOptions {
            position: launch.position.map(|it| it.0),
            parent: self.anchor(launch.parent),
            direction: launch.direction.map(|it| it.0),
            occlusion: launch.occlusion,
            width: launch.width.0,
            fade_in: launch.fade_in.0,
            offset: play.offset.0,
            frame: play.frame.map(|it| it.0),
            since: launch.since.map(|it| it.0),
            sync: play.sync.map(leader).map_or(Some(None), |found| found.map(Some))?,
            bus: play.bus.map(text),
            live: play.live.map(|it| hexadecimal(it.bits())),
            firer: launch.firer.map(hexadecimal),
            seed: launch.seed.map(|it| hexadecimal(it.0)),
            restore: play.place.cloned(),
            parameters: play.parameters.iter().map(value).collect::<Option<_>>()?,
            posted_with: None,
            queued: false,
            looping: play.looping,
            ignore_pause: launch.ignore_pause,
        };
        let plays = self.played(play.name, launch.playable)?;
        Some(PlayCall { plays, volume: launch.volume.0, pitch: launch.pitch.0, more })
    }

    fn request(&self, request: &Request<'_>) -> Option<RequestCall> {
        let is_finite = request.volume.0.is_finite() && request.pitch.0.is_finite();
        (is_finite && request.position.is_none_or(Position::is_valid)).then(|| RequestCall {
            event: text(request.event),
            volume: request.volume.0,
            pitch: request.pitch.0,
            state: request.state.map(|state| self.tags(state)),
            surface: request.surface.map(text),
            position: request.position.map(|it| it.0),
            parent: self.anchor(request.parent),
            exact: request.fallback == Fallback::Exact,
            interface: request.is_interface,
        })
    }

    fn rig(&mut self, change: RigChange<'_>) -> Option<RigCall> {
        Some(match change {
            RigChange::Post(request) => RigCall::Post(self.made(), self.request(request)?),
            RigChange::StartLoop(request) => {
                RigCall::StartLoop(self.made(), self.request(request)?)
            }
            RigChange::StopLoop(event) => RigCall::StopLoop(text(event)),
            RigChange::FinishLoop(event) => RigCall::FinishLoop(text(event)),
            RigChange::Play(play) => RigCall::Play(self.made(), self.play(play)?.into()),
            RigChange::State(state) => RigCall::State(self.tags(state)),
            RigChange::Position(position) => RigCall::Position(position.checked().ok()?.0),
            RigChange::Socket(anchor) => RigCall::Socket(self.anchor(anchor)),
            RigChange::Profile(profile) => RigCall::Profile(profile.to_owned()),
            RigChange::Enabled(is_enabled) => RigCall::Enabled(is_enabled),
            RigChange::Parameter(setting) => {
                let (name, value) = by_name(setting, &self.core.catalog)?;
                RigCall::Parameter(name, value)
            }
            // The stop that it leads to is recorded.
            RigChange::Tie(..) => return None,
        })
    }

    fn emitter(&mut self, command: EmitterCommand<'_>, clients: &Clients) -> Option<Call> {
        if !matches!(command, EmitterCommand::Play(_)) {
            self.reply?;
        }
        let (id, call) = match command {
            EmitterCommand::Add(emit) => {
                let shape = emit.shape.map(|it| clients.shapes.get(it)).transpose().ok()?;
                let (setup, mut options) = (&emit.setup, shaped(shape));
                options.autoplay = setup.autoplay;
                options.volume = setup.volume;
                options.source_radius = setup.source_radius;
                options.acoustic = setup.acoustic;
                let (plays, direction) =
                    (self.played(emit.name, setup.playable)?, setup.direction.map(|it| it.0));
                return Some(Call::AddEmitter {
                    number: self.made()?,
                    plays,
                    position: setup.position.0,
                    direction,
                    options,
                });
            }
            EmitterCommand::Remove(id) => {
                return Some(Call::Emitter(self.forget(Handle::Emitter(id))?, EmitterCall::Remove));
            }
            EmitterCommand::Play(id) => (id, EmitterCall::Play),
            EmitterCommand::Stop(id, fade) => (id, EmitterCall::Stop(fade.map(|it| it.0))),
            EmitterCommand::Finish(id) => (id, EmitterCall::Finish),
            EmitterCommand::Position(id, position) => (id, EmitterCall::Position(position.0)),
            EmitterCommand::Direction(id, direction) => (id, EmitterCall::Direction(direction.0)),
            EmitterCommand::Shape(id, shape) => (id, EmitterCall::Shape(shaped(shape))),
            EmitterCommand::Volume { id, volume, ramp } => {
                (id, EmitterCall::Volume(volume.0, ramp.0))
            }
            EmitterCommand::Parameter(id, setting) => {
                let (name, value) = by_name(setting, &self.core.catalog)?;
                (id, EmitterCall::Parameter(name, value))
            }
        };
        Some(Call::Emitter(self.number(Handle::Emitter(id))?, call))
    }

    fn dialogue(&mut self, command: DialogueCommand<'_>) -> Option<Call> {
        let rig = |rig: Option<RigId>| {
            rig.map_or(Some(None), |id| self.number(Handle::Rig(id)).map(Some))
        };
        Some(match command {
            DialogueCommand::Say(say, own) => {
                let call = SayCall {
                    name: say.name.to_owned(),
                    rig: rig(own)?,
                    channel: say.channel.map(str::to_owned),
                    from: say.from.map(str::to_owned),
                    max_wait: say.max_wait.map(|it| it.0),
                    position: say.position.map(Position::checked).transpose().ok()?.map(|it| it.0),
                    priority: say.priority,
                };
                Call::Say(self.made(), call)
            }
            DialogueCommand::Change(speech, change) => Call::Speech(
                speech.0,
                match change {
                    SpeechChange::Skip => SpeechCall::Skip,
                    SpeechChange::Pause => SpeechCall::Pause,
                    SpeechChange::Resume => SpeechCall::Resume,
                    SpeechChange::Stop => SpeechCall::Stop,
                },
            ),
            DialogueCommand::StopAll(own) => Call::StopSpeech(rig(own)?),
            DialogueCommand::Cast(id, speaker) => {
                Call::Rig(rig(Some(id))??, RigCall::Speaker(speaker.map(str::to_owned)))
            }
            DialogueCommand::Restore(said) => Call::RestoreSaid(said.clone()),
            DialogueCommand::Advance => return None,
        })
    }
}
