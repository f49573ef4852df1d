//! Quantities, each with the range that the engine accepts.

use std::ops::RangeInclusive;

use foley_json::{
    Json,
    internal::{Field, Form, NUMBER_RANGE, Numbers, Shape},
};

use crate::Refusal;

/// A number with a meaning and a range.
pub trait Unit: Copy + PartialOrd {
    /// The values that are accepted.
    const RANGE: RangeInclusive<f64>;

    /// The bare number.
    fn number(self) -> f64;

    /// Whether it is a number within [`RANGE`](Self::RANGE).
    #[inline]
    fn is_valid(self) -> bool {
        Self::RANGE.contains(&self.number())
    }

    /// Itself if it [is valid](Self::is_valid), or else the refusal for a bad number.
    fn checked(self) -> Result<Self, Refusal> {
        self.is_valid().then_some(self).ok_or(Refusal::InvalidNumber)
    }
}

macro_rules! unit {
    ($(#[$doc:meta])* $name:ident($number:ty) = $default:expr, $range:expr, $unit:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
        #[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
        pub struct $name(pub $number);

        impl Default for $name {
            fn default() -> Self {
                Self($default)
            }
        }

        impl Unit for $name {
            const RANGE: RangeInclusive<f64> = $range;

            fn number(self) -> f64 {
                self.0.into()
            }
        }

        impl Form for $name {
            fn read(field: &Field<'_>) -> Option<Self> {
                field.number_in(Self::RANGE).map(Self)
            }

            fn write(&self) -> Json {
                self.0.write()
            }

            fn shape() -> Shape {
                Shape::Number(Numbers::of_unit($unit, Self::RANGE))
            }
        }
    };
}

unit! {
    /// A linear factor on amplitude, from 0 to 1,000. The default is 1.
    Gain(f32) = 1.0, 0.0..=1000.0, "gain"
}
unit! {
    /// A level in decibels, from −200 to 200.
    Decibels(f32) = 0.0, -200.0..=200.0, "decibels"
}
unit! {
    /// A factor on speed, from 1/64 to 64: 2 is an octave up. The default is 1.
    Pitch(f32) = 1.0, 0.015625..=64.0, "pitch"
}
unit! {
    /// A length of time, up to a week.
    Seconds(f64) = 0.0, 0.0..=604_800.0, "seconds"
}
unit! {
    /// A distance.
    Metres(f32) = 0.0, 0.0..=1e9, "metres"
}
unit! {
    /// A frequency, from 1 Hz to 192 kHz.
    Hertz(f32) = 1000.0, 1.0..=192_000.0, "hertz"
}

unit! {
    /// A change of pitch, from −72 to 72: 12 is an octave up.
    Semitones(f32) = 0.0, -72.0..=72.0, "semitones"
}

unit! {
    /// A place between the front speakers, from −1 for left to 1 for right.
    Pan(f32) = 0.0, -1.0..=1.0, "pan"
}

unit! {
    /// A share of a whole, from 0 to 1.
    Fraction(f32) = 0.0, 0.0..=1.0, "fraction"
}

unit! {
    /// How often a modulator moves, from 0 to 50 times a second. The default is 1.
    Rate(f32) = 1.0, 0.0..=50.0, "rate"
}

impl Unit for f32 {
    const RANGE: RangeInclusive<f64> = NUMBER_RANGE;

    fn number(self) -> f64 {
        self.into()
    }
}

impl From<Decibels> for Gain {
    fn from(level: Decibels) -> Self {
        Self(libm::exp10f(level.0 / 20.0))
    }
}

impl From<Gain> for Decibels {
    /// Silence is −200 dB.
    fn from(gain: Gain) -> Self {
        Self((20.0 * libm::log10f(gain.0)).max(-200.0))
    }
}

/// A moment, counted in output frames since the engine started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Frame(pub u64);

/// Frames per second, from 1,000 to 384,000. The default is 48,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct SampleRate(u32);

impl SampleRate {
    /// The rates that are accepted.
    pub const RANGE: RangeInclusive<u32> = 1_000..=384_000;

    /// The rate, if it is within [`RANGE`](Self::RANGE).
    pub fn new(hertz: u32) -> Option<Self> {
        Self::RANGE.contains(&hertz).then_some(Self(hertz))
    }

    /// Frames per second.
    pub const fn hertz(self) -> u32 {
        self.0
    }

    /// The whole number of frames nearest to `time`.
    pub fn frames(self, time: Seconds) -> u64 {
        (time.0 * f64::from(self.0) + 0.5) as u64
    }

    /// How long `frames` frames last.
    pub fn seconds(self, frames: u64) -> Seconds {
        Seconds(frames as f64 / f64::from(self.0))
    }
}

impl Default for SampleRate {
    fn default() -> Self {
        Self(48_000)
    }
}
