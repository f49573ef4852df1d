//! Saying which name a command got wrong, since a [`Refusal`](foley_core::Refusal) has no room for it.

use std::{collections::HashMap, hash::BuildHasher, sync::Arc};

use foley_core::{
    Name, ParameterId, PlayableId, Problem, definition::ParameterValue, internal::SettingsExt,
};
use foley_json::internal::did_you_mean;
use foley_mixer::internal::{BusSetting, MixerControlExt};

use super::{
    Command, ContentCommand, EmitterCommand, InstanceChange, InstanceCommand, MixerCommand,
    ParameterSetting, RigCommand, StartCommand, rig::RigChange,
};
use crate::{Play, state::Core};

/// Past this many, a game is making names up, and no more are explained.
const MOST_NAMES: usize = 4096;

/// A name that fits nothing.
#[derive(Clone, Copy, Hash)]
pub(crate) enum Unknown<'a> {
    Playable(&'a str),
    PlayableId(PlayableId),
    Parameter(&'a str),
    ParameterId(ParameterId),
    Label {
        parameter: &'a str,
        label: &'a str,
    },
    Bus(&'a str),
    /// The bus of a play, which goes ahead all the same.
    PlayBus(&'a str),
    Send {
        bus: &'a str,
        to: &'a str,
    },
    Setting {
        bus: &'a str,
        effect: &'a str,
        key: &'a str,
    },
    Snapshot(&'a str),
    Bank(&'a str),
    Room(&'a str),
    Portal(&'a str),
    /// What was to be said, and the line of it to start from.
    Line(&'a str, Option<&'a str>),
    Live(&'a str),
    Stinger(PlayableId, &'a str),
}

/// What has been said of each so far. A game may repeat its mistake in every frame.
#[derive(Default)]
pub(crate) struct UnknownNames {
    told: HashMap<u64, Arc<str>>,
    pub latest: Option<Arc<str>>,
}

impl<'a> Unknown<'a> {
    /// What it was in `command` that was refused as unknown.
    pub(super) fn of(command: Command<'a>, core: &mut Core) -> Option<Self> {
        match command {
            Command::Start(StartCommand::Play(command)) => Self::of_play(command.play, core),
            Command::Parameter(setting)
            | Command::Instance(InstanceCommand {
                change: InstanceChange::Parameter(setting),
                ..
            })
            | Command::Rig(RigCommand::Change(_, RigChange::Parameter(setting)))
            | Command::Emitter(EmitterCommand::Parameter(_, setting)) => {
                Some(Self::of_setting(setting, core))
            }
            Command::Instance(InstanceCommand {
                id,
                change: InstanceChange::Stinger(name),
                ..
            }) => Some(Self::Stinger(core.instances.get(id).ok()?.playable, name.text())),
            Command::Emitter(EmitterCommand::Add(emit)) => {
                Some(Self::of_playable(emit.name, emit.setup.playable))
            }
            Command::Mixer(command) => Self::of_mixer(command, core),
            Command::Load(super::LoadCommand::Start(name)) => {
                Some(Self::of_playable(Some(name), foley_core::PlayableId(0)))
            }
            Command::Content(ContentCommand::UnloadBank(name)) => Some(Self::Bank(name)),
            Command::Dialogue(super::DialogueCommand::Say(say, _)) => {
                Some(Self::Line(say.name, say.from))
            }
            Command::Live(super::LiveCommand::Close(name)) => Some(Self::Live(name)),
            Command::Room(super::RoomCommand::Room(name, _)) => Some(Self::Room(name)),
            Command::Room(
                super::RoomCommand::Portal(name, _) | super::RoomCommand::Open(name, _),
            ) => Some(Self::Portal(name)),
            // These have no names of their own, or are refused through the commands that they give.
            Command::Start(_)
            | Command::Instance(_)
            | Command::Space(_)
            | Command::Rig(_)
            | Command::Emitter(_)
            | Command::Trigger(_)
            | Command::Queue(_)
            | Command::Load(_)
            | Command::Dialogue(_)
            | Command::Live(_)
            | Command::Content(_) => None,
        }
    }

    fn of_playable(name: Option<Name<'a>>, id: PlayableId) -> Self {
        name.map_or(Self::PlayableId(id), |name| Self::Playable(name.text()))
    }

    fn of_play(play: &Play<'a>, core: &mut Core) -> Option<Self> {
        if play.resolve(core).and_then(|id| core.catalog.graph(id)).is_err() {
            return Some(Self::of_playable(play.name, play.launch.playable));
        }
        let mut settings =
            play.parameters.iter().map(|(name, value)| ParameterSetting::Named(name, value));
        settings
            .find(|setting| setting.resolve(&core.catalog).is_err())
            .map(|it| Self::of_setting(it, core))
    }

    fn of_setting(setting: ParameterSetting<'a>, core: &Core) -> Self {
        let is_declared = |name| core.catalog.project.settings.parameter(name).is_some();
        match setting {
            ParameterSetting::Named(parameter, ParameterValue::Label(label))
                if is_declared(parameter) =>
            {
                Self::Label { parameter, label }
            }
            ParameterSetting::Named(name, _) => Self::Parameter(name),
            ParameterSetting::ById(id, _) => Self::ParameterId(id),
        }
    }

    fn of_mixer(command: MixerCommand<'a>, core: &Core) -> Option<Self> {
        Some(match command {
            MixerCommand::Change(name, change) => match (name.text(), change.into()) {
                (bus, _) if core.mixer.bus(name.hash()).is_none() => Self::Bus(bus),
                (bus, BusSetting::Send { to, .. }) => Self::Send { bus, to },
                (bus, BusSetting::Effect { effect, key, .. }) => Self::Setting { bus, effect, key },
                _ => return None,
            },
            MixerCommand::Stop(name, _)
            | MixerCommand::Remove(name)
            | MixerCommand::Cut(name)
            | MixerCommand::Drop(name) => Self::Bus(name.text()),
            MixerCommand::Snapshot { name, .. } => Self::Snapshot(name.text()),
            MixerCommand::Add(_) | MixerCommand::Place(..) | MixerCommand::Reload(..) => {
                return None;
            }
        })
    }

    /// Its kind, its name and the nearest that there is.
    fn describe(self, core: &Core) -> String {
        let (catalog, settings) = (&core.catalog, &core.catalog.project.settings);
        let no_bus =
            |name| format!("no bus {name:?}{}", did_you_mean(name, core.mixer.bus_names()));
        match self {
            Self::Playable(name) => {
                catalog.source_named(name).err().map(|(_, cause)| cause).unwrap_or_default()
            }
            Self::PlayableId(id) => match catalog.name_of(id) {
                Some(name) => format!("{name:?} is no longer loaded"),
                None => format!("no event, pack or sound has the id {}", id.0),
            },
            Self::Parameter(name) => settings.no_parameter(name),
            Self::ParameterId(id) => format!("no parameter has the id {}", id.0),
            Self::Label { parameter, label } => {
                let labels =
                    settings.parameter(parameter).into_iter().flat_map(|(_, it)| &it.labels);
                format!(
                    "the parameter {parameter:?} has no label {label:?}{}",
                    did_you_mean(label, labels)
                )
            }
            Self::Bus(name) => no_bus(name),
            Self::PlayBus(name) => {
                format!("a sound plays through the master, as there is {}", no_bus(name))
            }
            Self::Send { bus, to } => core.mixer.no_send(bus, to),
            Self::Setting { bus, effect, key } => core.mixer.no_setting(bus, effect, key),
            Self::Snapshot(name) => {
                let known = settings.mixer.snapshots.iter().map(|snapshot| &snapshot.name);
                format!("no snapshot {name:?}{}", did_you_mean(name, known))
            }
            Self::Stinger(playable, name) => {
                let known = catalog.graph(playable).into_iter().flat_map(|graph| &graph.stingers);
                let event = catalog.name_of(playable).unwrap_or_default();
                format!("{event:?} has no stinger {name:?}{}", did_you_mean(name, known))
            }
            Self::Line(name, from) => catalog.no_line(name, from).unwrap_or_default(),
            Self::Live(name) => {
                format!(
                    "no live source {name:?} is open{}",
                    did_you_mean(name, core.sources.names())
                )
            }
            Self::Room(name) => {
                format!("no room {name:?}{}", did_you_mean(name, core.rooms.rooms.room_names()))
            }
            Self::Portal(name) => {
                format!("no portal {name:?}{}", did_you_mean(name, core.rooms.rooms.portal_names()))
            }
            Self::Bank(name) => {
                format!("no bank {name:?} is loaded{}", did_you_mean(name, catalog.project.banks()))
            }
        }
    }
}

impl Core {
    /// The sentence for a name. The first time, the game gets it in a notice; after that, this allocates
    /// nothing.
    #[cold]
    pub(crate) fn explain(&mut self, unknown: Unknown<'_>) -> Option<Arc<str>> {
        let key = self.unknown_names.told.hasher().hash_one(unknown);
        let told = &self.unknown_names.told;
        if !told.contains_key(&key) && told.len() < MOST_NAMES {
            let sentence = unknown.describe(self);
            // The catalog tells of these itself, as it looks them up.
            if !matches!(unknown, Unknown::Playable(_)) {
                self.catalog.problems.push(Problem::warning("", &sentence));
            }
            self.unknown_names.told.insert(key, sentence.into());
        }
        self.unknown_names.latest = self.unknown_names.told.get(&key).cloned();
        self.unknown_names.latest.clone()
    }
}
