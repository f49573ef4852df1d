//! The steps of a script: one for each command that the engine has.

use std::collections::BTreeMap;

use foley_core::{
    Gain, Listener, Pitch, Position, Seconds,
    definition::{Bus, BusOverride, EventRef, Fade, ParameterValue},
    json::{Form, Json, Members, Object},
    json_names, json_object, limits,
};

use super::world::{EmitterStep, MessageStep, ObjectStep, PumpStep, SubmitStep, TriggerStep};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Step {
    pub at: Seconds,
    pub action: Action,
}

json_object!(Step { optional "at" => at, flat "" => action });

/// Declares [`Action`]. Each line gives a step's key and its variant, with the type of that key's
/// value and the type that holds the step's other keys.
macro_rules! actions {
    ($($key:literal => $variant:ident($subject:ty, $rest:ty)),* $(,)?) => {
        #[derive(Clone, Debug, PartialEq)]
        pub(super) enum Action {
            $($variant($subject, $rest)),*
        }

        const KEYS: &[&str] = &[$($key),*];

        impl Members for Action {
            fn read_members(object: &Object<'_>) -> Self {
                // Other steps take the last three too, so those name a step only when nothing else does.
                let (own, shared) = KEYS.split_at(KEYS.len() - 3);
                let keys = match shared.iter().find(|key| object.has(key)) {
                    Some(_) if !own.iter().any(|key| object.has(key)) => shared,
                    _ => own,
                };
                match object.kind("step", keys) {
                    $(Some($key) => Self::$variant(object.required($key).unwrap_or_default(), Members::read_members(object)),)*
                    _ => Self::default(),
                }
            }

            fn write_members(&self, members: &mut Vec<(String, Json)>) {
                match self {
                    $(Self::$variant(subject, rest) => {
                        members.push(($key.to_owned(), subject.write()));
                        rest.write_members(members);
                    })*
                }
            }
        }
    };
}

actions! {
    "play" => Play(String, PlayStep),
    "emitter" => Emitter(EventRef, EmitterStep),
    "start" => Start(String, Nothing),
    "trigger" => Trigger(String, TriggerStep),
    "message" => Message(String, MessageStep),
    "unlink" => Unlink(String, Nothing),
    "submit" => Submit(String, SubmitStep),
    "pump" => Pump(PumpStep, Nothing),
    "loadBank" => LoadBank(String, Nothing),
    "unloadBank" => UnloadBank(String, Nothing),
    "post" => Post(String, PostStep),
    "startLoop" => StartLoop(String, PostStep),
    "stopLoop" => StopLoop(String, OnRig),
    "stop" => Stop(String, Faded),
    "pause" => Pause(String, Ramped),
    "resume" => Resume(String, Ramped),
    "seek" => Seek(String, SeekStep),
    "set" => Set(String, SetStep),
    "listener" => Listener(ListenerStep, Nothing),
    "anchor" => Anchor(String, AnchorStep),
    "parameter" => Parameter(String, ParameterStep),
    "snapshot" => Snapshot(String, SnapshotStep),
    "release" => Release(String, Ramped),
    "addBus" => AddBus(Bus, Nothing),
    "removeBus" => RemoveBus(String, Nothing),
    "stopAll" => StopAll(String, Faded),
    "object" => Object(String, ObjectStep),
    "bus" => Bus(String, BusStep),
    "rig" => Rig(String, RigStep),
}

impl Default for Action {
    fn default() -> Self {
        Self::Listener(ListenerStep::default(), Nothing {})
    }
}

/// Declares a struct together with its JSON form.
macro_rules! members {
    ($name:ident { $($policy:ident $key:literal => $field:ident: $kind:ty),* $(,)? } $(check $check:expr)?) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(super) struct $name {
            $(pub $field: $kind),*
        }

        json_object!($name { $($policy $key => $field),* } $(check $check)?);
    };
}

pub(super) use members;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Nothing {}

impl Members for Nothing {
    fn read_members(_: &Object<'_>) -> Self {
        Self {}
    }

    fn write_members(&self, _: &mut Vec<(String, Json)>) {}
}

members!(Placing {
    optional "as" => handle: Option<String>,
    optional "volume" => volume: Gain,
    optional "pitch" => pitch: Pitch,
    optional "position" => position: Option<Position>,
    optional "parent" => parent: Option<String>,
});

members!(PlayStep {
    optional "rig" => rig: Option<String>,
    flat "" => placing: Placing,
    optional "direction" => direction: Option<Position>,
    optional "occlusion" => occlusion: Option<f32>,
    optional "loop" => looping: bool,
    optional "ignorePause" => ignore_pause: bool,
    optional "fadeIn" => fade_in: Seconds,
    optional "offset" => offset: Seconds,
    optional "bus" => bus: Option<String>,
    optional "sync" => sync: Option<SyncTo>,
    optional "parameters" => parameters: BTreeMap<String, ParameterValue<'static>>,
});

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum On {
    #[default]
    Beat,
    Bar,
}

json_names!(On { "beat" => Beat, "bar" => Bar });

members!(SyncTo { required "to" => to: String, optional "on" => on: On });

members!(PostStep {
    required "rig" => rig: String,
    optional "state" => state: Option<Vec<String>>,
    optional "surface" => surface: Option<String>,
    optional "fallback" => fallback: Option<bool>,
    optional "interface" => is_interface: bool,
    flat "" => placing: Placing,
});

members!(OnRig { required "rig" => rig: String });

members!(Faded { optional "fade" => fade: Option<Fade> });

members!(Ramped { optional "fade" => fade: Option<Seconds> });

members!(SeekStep { required "to" => to: Seconds });

members!(SetStep {
    optional "volume" => volume: Option<Gain>,
    optional "pitch" => pitch: Option<Pitch>,
    optional "position" => position: Option<Position>,
    optional "direction" => direction: Option<Position>,
    optional "occlusion" => occlusion: Option<f32>,
    optional "fade" => fade: Seconds,
});

members!(ListenerStep {
    optional "index" => index: u32,
    optional "remove" => remove: bool,
    optional "position" => position: Option<Position>,
    optional "forward" => forward: Option<Position>,
    optional "up" => up: Option<Position>,
} check |step: &ListenerStep, object: &Object<'_>| if step.index as usize >= limits::LISTENERS {
    object.error("index", format!("must be under the limit of {} listeners", limits::LISTENERS));
});

impl ListenerStep {
    /// Keeps from `earlier` whatever this one leaves out.
    pub fn after(&self, earlier: &Self) -> Self {
        Self {
            position: self.position.or(earlier.position),
            forward: self.forward.or(earlier.forward),
            up: self.up.or(earlier.up),
            ..*self
        }
    }

    pub fn listener(&self) -> Listener {
        let (forward, up) =
            (self.forward.unwrap_or([0, 0, -1].into()), self.up.unwrap_or([0, 1, 0].into()));
        Listener::at(self.position.unwrap_or_default()).facing(forward, up)
    }
}

members!(AnchorStep { optional "position" => position: Position, optional "remove" => remove: bool });

members!(ParameterStep {
    required "value" => value: Option<ParameterValue<'static>>,
    optional "instance" => instance: Option<String>,
    optional "rig" => rig: Option<String>,
    optional "object" => object: Option<String>,
} check |step: &ParameterStep, object: &Object<'_>| if [&step.instance, &step.rig, &step.object].into_iter().flatten().count() > 1 {
    object.error("", "a parameter is set for only one of an instance, a rig and an object");
});

members!(SnapshotStep {
    optional "intensity" => intensity: Option<f32>,
    optional "fade" => fade: Option<Seconds>,
} check |step: &SnapshotStep, object: &Object<'_>| if !step.intensity.is_none_or(|it| (0.0..=1.0).contains(&it)) {
    object.error("intensity", "must be from 0 to 1");
});

members!(BusStep {
    flat "" => values: BusOverride,
    optional "playerVolume" => player_volume: Option<Gain>,
    optional "mute" => mute: Option<bool>,
    optional "solo" => solo: Option<bool>,
    optional "paused" => paused: Option<bool>,
    optional "fade" => fade: Seconds,
});

members!(RigStep {
    optional "profile" => profile: Option<String>,
    optional "position" => position: Option<Position>,
    optional "socket" => socket: Option<String>,
    optional "state" => state: Option<Vec<String>>,
    optional "enabled" => enabled: Option<bool>,
    optional "remove" => remove: bool,
});
