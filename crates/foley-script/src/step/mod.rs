//! The steps of a script. Each file here is a family of them: their keys, the check of their names, and
//! the calls that they make.

mod bank;
mod dialogue;
mod instance;
mod live;
mod mixer;
mod music;
mod parameter;
mod play;
mod queue;
mod rig;
mod room;
mod space;
mod world;

use std::sync::LazyLock;

use foley_core::{Pitch, Refusal, Seconds, json::Json};
use foley_engine::Engine;
use foley_json::internal::{Form, Kinds, Members, Object, Record};

use crate::{bindings::Bindings, names::NameCheck};
pub(crate) use live::Feed;
pub(crate) use mixer::MixerStep;
use play::{PlayOptions, PlayStep};
pub(crate) use rig::RigSetup;
pub(crate) use space::ListenerChange;

/// Something to do, and when.
#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct Step {
    /// When it is done, from the script's start.
    pub at: Seconds,
    #[form(flat)]
    pub action: Action,
}

impl Step {
    pub fn setting(at: Seconds, parameter: &str, value: f32) -> Self {
        Self { at, action: Action::Parameter(parameter::ParameterStep::global(parameter, value)) }
    }

    pub fn playing(name: &str, pitch: Pitch, looping: bool) -> Self {
        let play = PlayStep::Play(name.to_owned(), PlayOptions::of(pitch, looping));
        Self { at: Seconds(0.0), action: Action::Play(play) }
    }
}

/// What every family of steps does.
pub(crate) trait Family {
    /// Checks the names that it uses, and notes those that it makes.
    fn check(&self, names: &mut NameCheck<'_>);

    fn run(&self, engine: &mut Engine, bindings: &mut Bindings) -> Result<(), Refusal>;
}

/// Other steps have these keys too, so they name a step only when no other key does.
const SHARED_KEYS: [&str; 3] = ["object", "bus", "rig"];

/// Declares [`Action`], and hands each of its methods on to the family.
macro_rules! families {
    ($($variant:ident($family:ty)),* $(,)?) => {
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) enum Action {
            $($variant($family)),*
        }

        static OWN_KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
            let keys = [$(<$family>::KEYS),*].concat();
            keys.into_iter().filter(|key| !SHARED_KEYS.contains(key)).collect()
        });

        impl Members for Action {
            fn read_members(object: &Object<'_>) -> Self {
                let has_any = |keys: &[&str]| keys.iter().any(|key| object.has(key));
                let is_shared = has_any(&SHARED_KEYS) && !has_any(&OWN_KEYS);
                let key = object.kind("step", if is_shared { &SHARED_KEYS } else { &OWN_KEYS });
                $(if let Some(step) = key.and_then(|key| Kinds::read_kind(key, object)) {
                    return Self::$variant(step);
                })*
                Self::default()
            }

            fn write_members(&self, members: &mut Vec<(String, Json)>) {
                match self {
                    $(Self::$variant(step) => step.write_kind(members)),*
                }
            }

            fn describe(record: &mut Record) {
                $(<$family>::describe_kinds(record);)*
            }
        }

        impl Family for Action {
            fn check(&self, names: &mut NameCheck<'_>) {
                match self {
                    $(Self::$variant(step) => step.check(names)),*
                }
            }

            fn run(&self, engine: &mut Engine, bindings: &mut Bindings) -> Result<(), Refusal> {
                match self {
                    $(Self::$variant(step) => step.run(engine, bindings)),*
                }
            }
        }
    };
}

families! {
    Play(PlayStep),
    World(world::WorldStep),
    Queue(queue::QueueStep),
    Bank(bank::BankStep),
    Rig(rig::RigStep),
    Instance(instance::InstanceStep),
    Music(music::MusicStep),
    Dialogue(dialogue::DialogueStep),
    Live(live::LiveStep),
    Space(space::SpaceStep),
    Room(room::RoomStep),
    Parameter(parameter::ParameterStep),
    Mixer(mixer::MixerStep),
}

/// It stands in for a step that has errors, and is never run.
impl Default for Action {
    fn default() -> Self {
        Step::playing("", Pitch::default(), false).action
    }
}
