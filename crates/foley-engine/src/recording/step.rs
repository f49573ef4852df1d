//! A recording's steps, and the way from a command to a step and back.
//!
//! Buses and parameters go by name, and instances by their number in traces.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use foley_core::{
    Gain, InstanceId, Listener, Listening, Name, NameHash, Pitch, PlayableId, Position, Refusal,
    Seconds,
    definition::{Bus, Fade, FadeCurve, ParameterValue},
    internal::ListenerExt,
};
use foley_mixer::{BusChange, internal::BusSetting};
use foley_resolve::ChoiceMemory;
use foley_voice::internal::Surrounding;
use serde::{Deserialize, Serialize};

use super::{
    Call, Launched, Made,
    live::{LiveSamples, Playbacks},
    space::{RecordedPlace, RecordedRoute},
};
use crate::{
    Engine,
    catalog::Catalog,
    command::{
        Command, ContentCommand, InstanceChange, InstanceCommand, MixerCommand, ParameterSetting,
        SpaceCommand, usable,
    },
    state::Core,
};

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// One line of a recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordedLine {
    /// When the audio thread took it.
    pub at: f64,
    /// A command's number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub command: u64,
    /// The frame that the command was given for.
    #[serde(default, rename = "for", skip_serializing_if = "is_default")]
    pub frame: u64,
    /// What happened.
    #[serde(flatten)]
    pub step: Step,
}

/// A command that reached the audio thread, or a remark between commands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[expect(missing_docs, reason = "most are the command of the same name")]
pub enum Step {
    /// What a number plays, and a fingerprint of each of its sounds.
    Define(u32, Box<Made>, BTreeMap<String, String>),
    Launch(Box<Launched>),
    Change(u64, Changed),
    /// An instance whose sounds have been loaded, and whether it starts late.
    Release(u64, bool),
    /// Its index; its position, right and forward.
    Listen(usize, Option<Box<[[f64; 3]; 3]>>),
    /// The same for a listener that has a camera, which comes last.
    ListenFrom(usize, Box<[[f64; 3]; 4]>),
    /// The name of what the player listens on from here.
    Listening(String),
    PlaceBus(String, RecordedPlace),
    SetParameter(String, f32),
    ChangeBus(String, BusStep),
    StopBus(String, Option<Faded>),
    MakeBus(Box<Bus>),
    DropBus(String),
    SetSnapshot(String, f32, Option<f64>),
    /// Sounds play in this language from here on.
    Language(String),
    /// What a live source gave.
    Samples(Box<LiveSamples>),
    /// A source of people talking was opened, whose samples are not in the recording.
    LeftOut(String),
    /// Some of a source's samples are missing from here on, because an update came too late.
    Lost(String),
    /// `foley.json` was reloaded.
    Refitted(bool),
    Edited(Vec<String>),
    /// A line of the trace that replaying would not give: a request, a refusal or a dropout.
    Note(Box<serde_json::Value>),
    /// The fingerprints of the definitions that a bank has brought.
    Loaded(BTreeMap<String, String>),
    /// What the game asked for, which only a remix uses.
    Call(Box<Call>),
    /// The engine had mixed up to here; `false` if it then stopped.
    Running(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Faded {
    Exp(f64),
    Linear(f64),
    EqualPower(f64),
}

impl From<Fade> for Faded {
    fn from(fade: Fade) -> Self {
        match fade.curve {
            FadeCurve::Exp => Self::Exp(fade.time.0),
            FadeCurve::EqualPower => Self::EqualPower(fade.time.0),
            _ => Self::Linear(fade.time.0),
        }
    }
}

impl From<Faded> for Fade {
    fn from(faded: Faded) -> Self {
        match faded {
            Faded::Exp(time) => Self::new(Seconds(time), FadeCurve::Exp),
            Faded::Linear(time) => Self::new(Seconds(time), FadeCurve::Linear),
            Faded::EqualPower(time) => Self::new(Seconds(time), FadeCurve::EqualPower),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Changed {
    Stop(Option<Faded>),
    Finish,
    Pause(f64),
    Resume(f64),
    Seek(f64),
    Volume(f32, f64),
    Pitch(f32, f64),
    Position([f64; 3]),
    Direction([f64; 3]),
    Occlusion(f32, f64),
    Parameter(String, f32),
    Stinger(String),
    Width(f32),
    Obstruction(f32, f64),
    Route(Box<RecordedRoute>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum BusStep {
    Volume(f32, f64),
    Pitch(f32, f64),
    PlayerVolume(f32),
    Mute(bool),
    Solo(bool),
    Pause(bool),
    FadedPause(bool, f64),
    Send(String, f32, f64),
    Effect(Box<(String, String)>, f32, f64),
}

impl Step {
    /// The step for a command that is being sent. A start has [its own way](Core::record_start), and the
    /// other families reach the audio thread only through the commands that they give.
    pub(crate) fn of(command: Command<'_>, core: &Core) -> Option<Self> {
        let text = |name: Name<'_>| name.text().to_owned();
        Some(match command {
            Command::Instance(InstanceCommand { id, change, .. }) => {
                Self::Change(core.instances.get(id).ok()?.serial, Changed::of(change, core)?)
            }
            Command::Parameter(setting) => {
                let (name, value) = by_name(setting, &core.catalog)?;
                Self::SetParameter(name, value)
            }
            Command::Space(SpaceCommand::Listener(index, listener)) => {
                match listener.and_then(|it| Some((it.axes(), it.camera()?))) {
                    Some(([position, right, forward], camera)) => {
                        Self::ListenFrom(index, [position, right, forward, camera.0].into())
                    }
                    None => Self::Listen(index, listener.map(|it| it.axes().into())),
                }
            }
            Command::Space(SpaceCommand::Listening(listening)) => {
                Self::Listening(listening.name().to_owned())
            }
            Command::Mixer(command) => match command {
                MixerCommand::Change(name, change) => {
                    Self::ChangeBus(text(name), BusStep::of(change.into()))
                }
                MixerCommand::Stop(name, fade) => {
                    Self::StopBus(text(name), usable(fade).map(Into::into))
                }
                MixerCommand::Cut(name) => {
                    Self::StopBus(text(name), Some(MixerCommand::CUT.into()))
                }
                MixerCommand::Snapshot { name, intensity, fade } => {
                    Self::SetSnapshot(text(name), intensity, fade.map(|it| it.0))
                }
                MixerCommand::Add(bus) => Self::MakeBus(Box::new(bus.clone())),
                MixerCommand::Drop(name) => Self::DropBus(text(name)),
                MixerCommand::Place(bus, place) => {
                    Self::PlaceBus(core.mixer.bus_name(bus)?.to_owned(), place.into())
                }
                MixerCommand::Reload(..) => Self::Refitted(true),
                MixerCommand::Remove(_) => return None,
            },
            Command::Space(
                SpaceCommand::AddAnchor(_)
                | SpaceCommand::MoveAnchor(..)
                | SpaceCommand::RemoveAnchor(_),
            )
            | Command::Start(_)
            | Command::Room(_)
            | Command::Rig(_)
            | Command::Emitter(_)
            | Command::Trigger(_)
            | Command::Queue(_)
            | Command::Load(_)
            | Command::Dialogue(_)
            | Command::Live(_)
            | Command::Content(_) => return None,
        })
    }

    /// Gives the command of this step to `engine` again. It is checked as the game's own would be.
    pub(crate) fn replay(&self, engine: &mut Engine, ids: &mut ReplayIds) -> Result<(), Refusal> {
        match self {
            Self::Define(number, made, _) => {
                let playable = made.intern(&mut engine.core.catalog);
                engine.core.catalog.load_now(playable);
                ids.playables.insert(*number, playable);
                Ok(())
            }
            Self::Release(serial, is_late) => {
                let id = *ids.instances.get(serial).ok_or(Refusal::Stale)?;
                let graph = &engine.core.instances.get(id)?.graph.clone();
                engine.run(crate::command::LoadCommand::Release { id, graph, is_late: *is_late })
            }
            Self::Launch(launched) => launched.replay(engine, ids),
            Self::Change(serial, changed) => {
                // An instance can outlive a command by a little, as it could live, and that is no refusal.
                let id = ids.instances.get(serial).copied().filter(|id| engine.is_alive(*id));
                changed.replay(engine, id.ok_or(Refusal::Stale)?)
            }
            Self::Listen(index, axes) => engine.run(SpaceCommand::Listener(
                *index,
                axes.as_deref().copied().map(Listener::from_axes),
            )),
            Self::ListenFrom(index, axes) => {
                let [own @ .., camera] = **axes;
                engine.run(SpaceCommand::Listener(
                    *index,
                    Some(Listener::from_axes(own).seen_from(camera)),
                ))
            }
            Self::Listening(name) => {
                let known = Listening::ALL.iter().find(|it| it.name() == name);
                engine.run(SpaceCommand::Listening(*known.ok_or(Refusal::UnknownName)?))
            }
            Self::PlaceBus(name, place) => {
                engine.run(MixerCommand::Place(engine.core.bus(name.into())?, (*place).into()))
            }
            Self::SetParameter(name, value) => {
                engine.run(ParameterSetting::Named(name, &(*value).into()))
            }
            Self::ChangeBus(name, step) => {
                engine.run(MixerCommand::Change(name.into(), step.change()))
            }
            Self::StopBus(name, fade) => {
                engine.run(MixerCommand::Stop(name.into(), fade.map(Into::into)))
            }
            Self::MakeBus(bus) => engine.run(MixerCommand::Add(bus)),
            Self::DropBus(name) => engine.run(MixerCommand::Drop(name.into())),
            Self::SetSnapshot(name, intensity, fade) => engine.run(MixerCommand::Snapshot {
                name: name.into(),
                intensity: *intensity,
                fade: fade.map(Seconds),
            }),
            Self::Note(note) => {
                engine.core.trace.repeat(note);
                Ok(())
            }
            Self::Language(tag) => engine.run(ContentCommand::Language(tag)),
            Self::Samples(samples) => samples.replay(engine, &mut ids.playbacks),
            Self::Edited(_)
            | Self::Refitted(_)
            | Self::Running(_)
            | Self::Loaded(_)
            | Self::Call(_)
            | Self::LeftOut(_)
            | Self::Lost(_) => Ok(()),
        }
    }
}

/// What the numbers in a recording stand for in the engine that replays it.
#[derive(Default)]
pub struct ReplayIds {
    /// Each playable that has been defined so far.
    pub playables: HashMap<u32, PlayableId>,
    pub(crate) instances: HashMap<u64, InstanceId>,
    /// By their number and the content that they were made for.
    pub(crate) memories: HashMap<(u64, NameHash), Arc<ChoiceMemory>>,
    playbacks: Playbacks,
}

pub(super) fn by_name(setting: ParameterSetting<'_>, catalog: &Catalog) -> Option<(String, f32)> {
    let (id, number) = setting.resolve(catalog).ok()?;
    Some((catalog.parameter(id)?.name.clone(), number))
}

impl Changed {
    pub(super) fn of(change: InstanceChange<'_>, core: &Core) -> Option<Self> {
        Some(match change {
            InstanceChange::Stop(fade) => Self::Stop(usable(fade).map(Into::into)),
            InstanceChange::Finish => Self::Finish,
            InstanceChange::Stinger(name) => Self::Stinger(name.text().to_owned()),
            InstanceChange::Pause(ramp) => Self::Pause(ramp.0),
            InstanceChange::Resume(ramp) => Self::Resume(ramp.0),
            InstanceChange::Seek(time) => Self::Seek(time.0),
            InstanceChange::Volume(volume, ramp) => Self::Volume(volume.0, ramp.0),
            InstanceChange::Pitch(pitch, ramp) => Self::Pitch(pitch.0, ramp.0),
            InstanceChange::Position(position) => Self::Position(position.0),
            InstanceChange::Direction(direction) => Self::Direction(direction.0),
            InstanceChange::Occlusion(amount, ramp) => Self::Occlusion(amount, ramp.0),
            InstanceChange::Parameter(setting) => {
                let (name, value) = by_name(setting, &core.catalog)?;
                Self::Parameter(name, value)
            }
            InstanceChange::Surrounding(Surrounding::Width(width)) => Self::Width(width),
            InstanceChange::Surrounding(Surrounding::Obstruction(amount, ramp)) => {
                Self::Obstruction(amount, ramp.0)
            }
            InstanceChange::Surrounding(Surrounding::Route(route)) => {
                Self::Route(RecordedRoute::of(route, &core.mixer).into())
            }
        })
    }

    pub(super) fn replay(&self, engine: &mut Engine, id: InstanceId) -> Result<(), Refusal> {
        let change = match *self {
            Self::Stop(fade) => InstanceChange::Stop(fade.map(Into::into)),
            Self::Finish => InstanceChange::Finish,
            Self::Stinger(ref name) => InstanceChange::Stinger(name.into()),
            Self::Pause(ramp) => InstanceChange::Pause(Seconds(ramp)),
            Self::Resume(ramp) => InstanceChange::Resume(Seconds(ramp)),
            Self::Seek(time) => InstanceChange::Seek(Seconds(time)),
            Self::Volume(volume, ramp) => InstanceChange::Volume(Gain(volume), Seconds(ramp)),
            Self::Pitch(pitch, ramp) => InstanceChange::Pitch(Pitch(pitch), Seconds(ramp)),
            Self::Position(position) => InstanceChange::Position(Position(position)),
            Self::Direction(direction) => InstanceChange::Direction(Position(direction)),
            Self::Occlusion(amount, ramp) => InstanceChange::Occlusion(amount, Seconds(ramp)),
            Self::Width(width) => InstanceChange::Surrounding(Surrounding::Width(width)),
            Self::Obstruction(amount, ramp) => {
                InstanceChange::Surrounding(Surrounding::Obstruction(amount, Seconds(ramp)))
            }
            Self::Route(ref route) => {
                InstanceChange::Surrounding(Surrounding::Route(route.route(&engine.core.mixer)))
            }
            Self::Parameter(ref name, value) => InstanceChange::Parameter(ParameterSetting::Named(
                name,
                &ParameterValue::Number(value),
            )),
        };
        engine.run(change.of(id))
    }
}

impl BusStep {
    fn of(setting: BusSetting<'_>) -> Self {
        match setting {
            BusSetting::Volume(volume, ramp) => Self::Volume(volume.0, ramp.0),
            BusSetting::Pitch(pitch, ramp) => Self::Pitch(pitch.0, ramp.0),
            BusSetting::PlayerVolume(volume) => Self::PlayerVolume(volume.0),
            BusSetting::Mute(is_on) => Self::Mute(is_on),
            BusSetting::Solo(is_on) => Self::Solo(is_on),
            BusSetting::Pause(is_on, Seconds(0.0)) => Self::Pause(is_on),
            BusSetting::Pause(is_on, fade) => Self::FadedPause(is_on, fade.0),
            BusSetting::Send { to, gain, ramp } => Self::Send(to.to_owned(), gain.0, ramp.0),
            BusSetting::Effect { effect, key, value, ramp } => {
                Self::Effect(Box::new((effect.to_owned(), key.to_owned())), value, ramp.0)
            }
        }
    }

    fn change(&self) -> BusChange<'_> {
        match *self {
            Self::Volume(volume, ramp) => BusChange::Volume(Gain(volume), Seconds(ramp)),
            Self::Pitch(pitch, ramp) => BusChange::Pitch(Pitch(pitch), Seconds(ramp)),
            Self::PlayerVolume(volume) => BusChange::PlayerVolume(Gain(volume)),
            Self::Mute(is_on) => BusChange::Mute(is_on),
            Self::Solo(is_on) => BusChange::Solo(is_on),
            Self::Pause(is_on) => BusChange::Pause(is_on),
            Self::FadedPause(is_on, fade) => BusChange::FadedPause(is_on, Seconds(fade)),
            Self::Send(ref to, gain, ramp) => BusChange::Send(to, Gain(gain), Seconds(ramp)),
            Self::Effect(ref names, value, ramp) => {
                BusChange::Effect(&names.0, &names.1, value, Seconds(ramp))
            }
        }
    }
}
