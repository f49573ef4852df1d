//! Values that move by themselves.

use foley_json::{
    Json,
    internal::{Field, Form, Kinds, Object, Shape},
};

use super::{Fraction, Rate, Span};
use crate::{Decibels, Seconds};

/// Moves a value between two ends.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Modulator<T> {
    /// What moves it.
    pub kind: ModulatorKind,
    /// The value at the modulator's lowest, and at its highest.
    pub range: (T, T),
}

impl<T> Modulator<T> {
    /// One that gives `low` at its lowest and `high` at its highest.
    pub fn new(kind: ModulatorKind, low: T, high: T) -> Self {
        Self { kind, range: (low, high) }
    }
}

/// The keys of a [`Modulator`].
#[derive(Form)]
#[form(name = "modulator")]
struct ModulatorKeys<T: Default + Form> {
    #[form(flat)]
    kind: ModulatorKind,
    /// The value at the modulator's lowest, and at its highest. Either may be the greater.
    #[form(required)]
    range: (T, T),
}

/// Whether an object is meant as a modulator, rather than a range or a curve.
pub(super) fn is_modulator(json: &Json) -> bool {
    json.get("parameter").is_none()
        && ModulatorKind::KEYS.iter().chain(&["range"]).any(|key| json.get(key).is_some())
}

impl<T: Default + Form + Clone> Form for Modulator<T> {
    fn read(field: &Field<'_>) -> Option<Self> {
        field.read_valid().map(|ModulatorKeys { kind, range }| Self { kind, range })
    }

    fn write(&self) -> Json {
        let Self { kind, range } = self.clone();
        ModulatorKeys { kind, range }.write()
    }

    fn shape() -> Shape {
        ModulatorKeys::<T>::shape()
    }
}

/// What moves a [`Modulator`].
#[derive(Clone, Debug, PartialEq, Form)]
#[form(name = "modulator")]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum ModulatorKind {
    /// A wave that repeats.
    #[form(flat)]
    Lfo(Lfo),
    /// Walks smoothly to a new random value this many times a second.
    Wander(Span<Rate>),
    /// Rises and falls once.
    Envelope(Envelope),
    /// Follows how loud a bus is.
    #[form(flat)]
    Level(Level),
}

impl Default for ModulatorKind {
    fn default() -> Self {
        Self::Lfo(Lfo::default())
    }
}

/// A low-frequency oscillator.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Lfo {
    /// Repeats a wave this many times a second.
    #[form(key = "lfo", required)]
    pub rate: Span<Rate>,
    /// The wave.
    pub shape: LfoShape,
    /// How far into a cycle it starts.
    pub phase: Span<Fraction>,
}

/// The wave of an [`Lfo`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Form)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum LfoShape {
    /// It starts in the middle, going up.
    #[default]
    Sine,
    /// Likewise, in straight lines.
    Triangle,
    /// High for the first half of a cycle, and then low.
    Square,
    /// It rises over a cycle, and drops back.
    Saw,
}

/// An attack, a decay, a sustain and a release, in straight lines.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Envelope {
    /// The time to rise from its lowest to its highest.
    pub attack: Seconds,
    /// The time to fall from there to `sustain`.
    pub decay: Seconds,
    /// Where it then stays.
    #[form(default = Fraction(1.0))]
    pub sustain: Fraction,
    /// The time to fall to its lowest after a stop. A clip with no `fadeOut` sounds on for that long.
    pub release: Seconds,
}

/// A bus's RMS level, as its meter has it.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(check = Self::check)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Level {
    /// Follows the RMS level of this bus, as its meter has it.
    #[form(key = "level", required)]
    pub bus: String,
    /// The level at which the modulator is at its lowest.
    #[form(key = "quietDb", default = Decibels(-60.0))]
    pub quiet: Decibels,
    /// The level at which it is at its highest.
    #[form(key = "loudDb")]
    pub loud: Decibels,
}

impl Level {
    fn check(&self, object: &Object<'_>) {
        if object.is_valid() && self.loud <= self.quiet {
            object.error("loudDb", format!("must be above quietDb, {}", self.quiet.0));
        }
    }
}
