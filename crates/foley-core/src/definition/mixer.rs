//! The mixer's part of `foley.json`.

use std::collections::BTreeMap;

use super::{Amount, settings::check_unique};
use crate::{
    Decibels, Gain, Seconds,
    json::{Field, Form, Json, Members, Object},
    json_object, limits,
};

/// Buses, ducking and snapshots.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mixer {
    /// With none, there are `music`, `effects`, `ambient`, `voice` and `ui`.
    pub buses: Vec<Bus>,
    /// Rules that lower one bus while another sounds.
    pub ducking: Vec<Duck>,
    /// Sets of overrides.
    pub snapshots: Vec<Snapshot>,
    /// Whether the master ends in a limiter at full scale.
    pub limiter: bool,
}

impl Default for Mixer {
    fn default() -> Self {
        Self { buses: Vec::new(), ducking: Vec::new(), snapshots: Vec::new(), limiter: true }
    }
}

json_object!(Mixer {
    optional "buses" => buses,
    optional "ducking" => ducking,
    optional "snapshots" => snapshots,
    optional "limiter" => limiter,
} check |mixer: &Mixer, object: &Object<'_>| {
    object.limit("buses", mixer.buses.len(), limits::BUSES - 1);
    object.limit("ducking", mixer.ducking.len(), limits::SNAPSHOTS);
    object.limit("snapshots", mixer.snapshots.len(), limits::SNAPSHOTS);
    check_unique(object, "buses", ".name", mixer.buses.iter().map(|bus| &bus.name));
    check_unique(object, "snapshots", ".name", mixer.snapshots.iter().map(|snapshot| &snapshot.name));
});

/// A submix.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Bus {
    /// Its name. One called `master` sets up the root.
    pub name: String,
    /// The bus that it feeds; else the master.
    pub parent: Option<String>,
    /// Its fader.
    pub volume: Amount<Gain>,
    /// Whether it starts muted.
    pub mute: bool,
    /// Whether it starts soloed.
    pub solo: bool,
    /// Applied in order, before the fader.
    pub effects: Vec<BusEffect>,
    /// Other buses that also get it.
    pub sends: Vec<BusSend>,
}

json_object!(Bus {
    required "name" => name,
    optional "parent" => parent,
    optional "volume" => volume,
    optional "mute" => mute,
    optional "solo" => solo,
    optional "effects" => effects,
    optional "sends" => sends,
} check |bus: &Bus, object: &Object<'_>| {
    object.limit("effects", bus.effects.len(), limits::BUS_EFFECTS);
    object.limit("sends", bus.sends.len(), limits::BUS_SENDS);
});

impl Bus {
    /// The name of the root.
    pub const MASTER: &str = "master";

    /// A plain bus under the master.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}

/// A copy of a bus's or an event's signal, to a bus.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BusSend {
    /// The bus that gets it.
    pub to: String,
    /// Its level.
    pub gain: Amount<Gain>,
    /// Whether it is taken before the bus's fader, or before the instance's volume and attenuation.
    pub pre_fader: bool,
}

json_object!(BusSend { required "to" => to, optional "gain" => gain, optional "preFader" => pre_fader });

impl BusSend {
    /// A post-fader send.
    pub fn new(to: &str, gain: Gain) -> Self {
        Self { to: to.to_owned(), gain: gain.into(), pre_fader: false }
    }
}

/// One effect on a bus.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BusEffect {
    /// The name of its [`EffectKind`](crate::EffectKind).
    pub kind: String,
    /// What snapshots and the game call it; else its kind.
    pub name: Option<String>,
    /// The bus whose output it listens to.
    pub side_chain: Option<String>,
    /// Those of its kind's settings that differ from their defaults.
    pub settings: BTreeMap<String, Amount<f32>>,
}

json_object!(BusEffect {
    required "type" => kind,
    optional "name" => name,
    optional "sidechain" => side_chain,
    flat "" => settings,
});

/// An effect's settings are all its other keys. Which of them it knows is for the mixer to say.
impl Members for BTreeMap<String, Amount<f32>> {
    fn read_members(object: &Object<'_>) -> Self {
        let read = |field: &Field<'_>| {
            if let Json::Text(_) | Json::Bool(_) = field.json() {
                field.warn("ignored: an effect's setting is a number or a curve");
                return None;
            }
            Amount::read(field)
        };
        object.rest(read).into_iter().collect()
    }

    fn write_members(&self, members: &mut Vec<(String, Json)>) {
        members.extend(self.iter().map(|(key, value)| (key.clone(), value.write())));
    }
}

impl BusEffect {
    /// An effect of `kind` with default settings.
    pub fn new(kind: &str) -> Self {
        Self { kind: kind.to_owned(), ..Self::default() }
    }

    /// Changes one setting.
    pub fn with(mut self, setting: &str, value: f32) -> Self {
        self.settings.insert(setting.to_owned(), value.into());
        self
    }
}

/// Lowers one bus while another is audible.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Duck {
    /// The bus that is listened to.
    pub when: String,
    /// The bus that is lowered.
    pub duck: String,
    /// How far; the sign is ignored.
    pub by: Decibels,
    /// The time to reach that depth.
    pub attack: Seconds,
    /// The time to recover from it.
    pub release: Seconds,
    /// The wait before recovering, to bridge the gaps between words.
    pub hold: Seconds,
    /// The peak level above which `when` is audible.
    pub threshold: Decibels,
}

impl Default for Duck {
    fn default() -> Self {
        Self {
            when: String::new(),
            duck: String::new(),
            by: Decibels(12.0),
            attack: Seconds(0.05),
            release: Seconds(0.4),
            hold: Seconds(0.0),
            threshold: Decibels(-60.0),
        }
    }
}

json_object!(Duck {
    required "when" => when,
    required "duck" => duck,
    optional "byDb" => by,
    optional "attack" => attack,
    optional "release" => release,
    optional "hold" => hold,
    optional "thresholdDb" => threshold,
});

/// Mixer values that take over while it is active.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Snapshot {
    /// Its name.
    pub name: String,
    /// The time to fade in, and out unless `fade_out` is set.
    pub fade: Seconds,
    /// The time to fade out.
    pub fade_out: Option<Seconds>,
    /// Higher ones are laid over lower ones; among equals, those declared later.
    pub priority: i32,
    /// The overrides, by bus.
    pub buses: BTreeMap<String, BusOverride>,
}

json_object!(Snapshot {
    required "name" => name,
    optional "fade" => fade,
    optional "fadeOut" => fade_out,
    optional "priority" => priority,
    optional "buses" => buses,
});

/// What a snapshot changes on one bus.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BusOverride {
    /// Its fader.
    pub volume: Option<Gain>,
    /// Its sends' levels, by the bus that they go to.
    pub sends: BTreeMap<String, Gain>,
    /// Its effects' settings, by effect and setting.
    pub effects: BTreeMap<String, BTreeMap<String, f32>>,
}

json_object!(BusOverride {
    optional "volume" => volume,
    optional "sends" => sends,
    optional "effects" => effects,
});
