//! The mixer's part of `foley.json`.

use std::collections::BTreeMap;

use foley_json::{
    Json,
    internal::{Field, Form, Object, Shape},
};

use super::{Amount, Curve, Modulator, settings::check_unique};
use crate::{Decibels, Gain, Pitch, Seconds, limits};

/// Buses, ducking and snapshots.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(check = Self::check)]
#[non_exhaustive]
pub struct Mixer {
    /// The mixer's buses. With none but the master, there are `music`, `effects`, `ambient`, `voice` and `ui`.
    #[form(most = limits::BUSES - 1)]
    pub buses: Vec<Bus>,
    /// Rules that lower one bus while another sounds.
    #[form(most = limits::SNAPSHOTS)]
    pub ducking: Vec<Duck>,
    /// Mixes that the game can fade to.
    #[form(most = limits::SNAPSHOTS)]
    pub snapshots: Vec<Snapshot>,
    /// Whether the master ends in a limiter at full scale.
    #[form(default = true)]
    pub limiter: bool,
}

impl Mixer {
    fn check(&self, object: &Object<'_>) {
        check_unique(object, "buses", ".name", self.buses.iter().map(|bus| &bus.name));
        check_unique(
            object,
            "snapshots",
            ".name",
            self.snapshots.iter().map(|snapshot| &snapshot.name),
        );
    }
}

/// The mixer draws nothing at random, so it refuses a range.
fn number_or_curve<T: Default + Form + Clone>() -> Shape {
    Shape::Either(vec![T::shape(), Curve::<T>::shape(), Modulator::<T>::shape()])
}

/// An event's effect can draw a setting from a range, and a limiter has a flag.
fn any_setting() -> Shape {
    Shape::Either(vec![Amount::<f32>::shape(), Shape::Flag])
}

/// A submix.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(serde)]
#[non_exhaustive]
pub struct Bus {
    /// Its name. One called `master` sets up the root.
    #[form(required)]
    pub name: String,
    /// The bus that it feeds; else the master.
    pub parent: Option<String>,
    /// Its fader.
    #[form(shape = number_or_curve::<Gain>)]
    pub volume: Amount<Gain>,
    /// Scales the speed of every instance on it and under it.
    #[form(shape = number_or_curve::<Pitch>)]
    pub pitch: Amount<Pitch>,
    /// Whether it starts muted.
    pub mute: bool,
    /// Whether it starts soloed.
    pub solo: bool,
    /// Its effects, in order, before the fader.
    #[form(most = limits::BUS_EFFECTS)]
    pub effects: Vec<BusEffect>,
    /// Other buses that also get it.
    #[form(most = limits::BUS_SENDS)]
    pub sends: Vec<BusSend>,
}

impl Bus {
    /// The name of the root.
    pub const MASTER: &str = "master";

    /// A plain bus under the master.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}

/// A copy of a bus's or an event's signal, to a bus.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(name = "send")]
#[non_exhaustive]
pub struct BusSend {
    /// The bus that gets it.
    #[form(required)]
    pub to: String,
    /// Its level. Only an event's can be a range.
    pub gain: Amount<Gain>,
    /// Whether it is taken before the bus's fader, or before the instance's volume and attenuation.
    pub pre_fader: bool,
}

impl BusSend {
    /// A post-fader send.
    pub fn new(to: &str, gain: Gain) -> Self {
        Self { to: to.to_owned(), gain: gain.into(), pre_fader: false }
    }
}

/// One effect on a bus or an event.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(name = "effect")]
#[non_exhaustive]
pub struct BusEffect {
    /// A built-in kind of effect, or one of the game's own.
    ///
    /// It is the name of an [`EffectKind`](crate::EffectKind).
    #[form(key = "type", required)]
    pub kind: String,
    /// What snapshots and the game call it; else its type.
    pub name: Option<String>,
    /// The bus whose output keys it, at most one quantum old.
    #[form(key = "sidechain")]
    pub side_chain: Option<String>,
    /// For a convolution, the id of the sound that is its impulse response.
    #[form(if_text)]
    pub impulse: Option<String>,
    /// Those of its kind's settings that differ from their defaults.
    #[form(rest = read_setting, shape = any_setting)]
    pub settings: BTreeMap<String, Amount<f32>>,
}

/// An effect's settings are all its other keys. Which of them it knows is for the mixer to say.
fn read_setting(field: &Field<'_>) -> Option<Amount<f32>> {
    if let Json::Bool(is_on) = field.json()
        && field.is_member("truePeak")
    {
        return Some(f32::from(*is_on).into());
    } else if let Json::Text(_) | Json::Bool(_) = field.json() {
        field.warn("ignored: an effect's setting is a number or a curve");
        return None;
    }
    Amount::read(field)
}

impl BusEffect {
    /// An effect of `kind` with default settings.
    pub fn new(kind: &str) -> Self {
        Self { kind: kind.to_owned(), ..Self::default() }
    }

    /// A convolution with the sound `impulse`.
    pub fn convolution(impulse: &str) -> Self {
        Self { impulse: Some(impulse.to_owned()), ..Self::new("convolution") }
    }

    /// Changes one setting.
    pub fn with(mut self, setting: &str, value: f32) -> Self {
        self.settings.insert(setting.to_owned(), value.into());
        self
    }
}

/// Lowers one bus while another is audible.
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Duck {
    /// The bus that is listened to.
    #[form(required)]
    pub when: String,
    /// The bus that is lowered.
    #[form(required)]
    pub duck: String,
    /// The depth, which is reached along a straight line in decibels. Its sign is ignored.
    #[form(key = "byDb", default = Decibels(12.0))]
    pub by: Decibels,
    /// The time to reach that depth.
    #[form(default = Seconds(0.05))]
    pub attack: Seconds,
    /// The time to recover from it.
    #[form(default = Seconds(0.4))]
    pub release: Seconds,
    /// The wait before recovering, to bridge the gaps between words.
    pub hold: Seconds,
    /// The peak level above which `when` counts as audible.
    #[form(key = "thresholdDb", default = Decibels(-60.0))]
    pub threshold: Decibels,
}

/// Mixer values that take over while it is active.
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Snapshot {
    /// What the game starts it by.
    #[form(required)]
    pub name: String,
    /// The time to fade in.
    pub fade: Seconds,
    /// The time to fade out; else the same.
    pub fade_out: Option<Seconds>,
    /// Higher ones are laid over lower ones; among equals, those declared later.
    pub priority: i32,
    /// What it pulls each bus towards.
    pub buses: BTreeMap<String, BusOverride>,
}

/// What a snapshot changes on one bus.
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct BusOverride {
    /// The bus's fader.
    pub volume: Option<Gain>,
    /// The bus's pitch.
    pub pitch: Option<Pitch>,
    /// Its sends' levels, by the bus that they go to.
    pub sends: BTreeMap<String, Gain>,
    /// Its effects' settings, by effect and then by setting.
    pub effects: BTreeMap<String, BTreeMap<String, f32>>,
}
