//! Compiled amounts, and what they read.

use crate::{
    Rng, Seconds,
    definition::{Curve, DISTANCE, Level, Parameter, Span},
    internal::Wave,
};

/// What a curve, switch or blend reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Input {
    /// The instance's metres from the nearest listener.
    #[default]
    Distance,
    /// The seconds that it has played, at pitch 1.
    Age,
    /// How fast it moves, in metres a second.
    Speed,
    /// Its degrees from straight ahead of that listener, from 0 to 180.
    Angle,
    /// Its metres above that listener.
    Height,
    /// An index into [`Graph::parameters`](super::Graph::parameters).
    Parameter(usize),
    /// The decibels of the bus at this index in [`Graph::levels`](super::Graph::levels).
    Level(usize),
}

impl Input {
    /// The built-in parameters. A declared parameter wins over one of the same name.
    pub const BUILT_IN: [(&str, Self); 5] = [
        (DISTANCE, Self::Distance),
        ("age", Self::Age),
        ("speed", Self::Speed),
        ("angle", Self::Angle),
        ("height", Self::Height),
    ];

    /// The built-in parameter called `name`.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::BUILT_IN.into_iter().find(|(known, _)| *known == name).map(|(_, input)| input)
    }
}

/// How long a parameter takes to reach a new value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Smoothing {
    rise: Seconds,
    fall: Seconds,
}

impl Smoothing {
    /// That of `parameter`.
    pub fn of(parameter: &Parameter) -> Self {
        Self {
            rise: parameter.rise.unwrap_or(parameter.smoothing),
            fall: parameter.fall.unwrap_or(parameter.smoothing),
        }
    }

    /// The time from one value to another; `None` if it jumps.
    pub fn between(self, from: f32, to: f32) -> Option<Seconds> {
        Some(if to < from { self.fall } else { self.rise }).filter(|time| time.0 > 0.0)
    }
}

/// A compiled [`Amount`](crate::definition::Amount).
#[derive(Clone, Debug)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Control {
    /// Drawn when the node starts.
    Span(Span<f32>),
    /// Follows an input.
    Curve(Input, Polyline),
    /// Moves with time.
    Wave(Box<Wave>),
}

impl Control {
    /// The value for one play, or 0 if it moves. Always takes one draw, so that editing one value
    /// does not change those drawn after it.
    pub fn draw(&self, rng: &mut Rng) -> f32 {
        let span = if let Self::Span(span) = self { *span } else { Span::default() };
        rng.between(span.min.into(), span.max.into()) as f32
    }

    /// Its least and greatest values.
    pub fn bounds(&self) -> Span<f32> {
        let widen = |span: Span<f32>, value: f32| Span {
            min: span.min.min(value),
            max: span.max.max(value),
        };
        match self {
            Self::Span(span) => *span,
            Self::Curve(_, line) => {
                line.points.iter().map(|point| point.1).fold(line.at(0.0).into(), widen)
            }
            Self::Wave(wave) => widen(wave.ends[0].into(), wave.ends[1]),
        }
    }
}

/// Lines between points, level beyond the ends.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Polyline {
    points: Vec<(f32, f32)>,
    /// One for each stretch, or none at all.
    bends: Vec<f32>,
}

impl Polyline {
    /// Straight lines. `points` must rise in their first part.
    pub fn new(points: impl IntoIterator<Item = (f32, f32)>) -> Self {
        Self { points: points.into_iter().collect(), bends: Vec::new() }
    }

    /// `curve`, with each result turned into a `number`.
    pub fn of_curve<T: Copy>(curve: &Curve<T>, mut number: impl FnMut(T) -> f32) -> Self {
        let bends = curve.bend.iter().copied().cycle().take(curve.points.len()).collect();
        Self { bends, ..Self::new(curve.points.iter().map(|(x, y)| (*x, number(*y)))) }
    }

    /// From a bus's decibels to a modulator's `ends`.
    pub fn of_level(level: &Level, ends: [f32; 2]) -> Self {
        Self::new([(level.quiet.0, ends[0]), (level.loud.0, ends[1])])
    }

    /// The height at `x`.
    pub fn at(&self, x: f32) -> f32 {
        let next = self.points.partition_point(|point| point.0 <= x);
        match (self.points.get(next.wrapping_sub(1)), self.points.get(next)) {
            (Some(a), Some(b)) => {
                let along = (x - a.0) / (b.0 - a.0);
                let bend = self.bends.get(next - 1).filter(|bend| bend.abs() > 1e-3);
                a.1 + (b.1 - a.1)
                    * bend.map_or(along, |bend| libm::expm1f(bend * along) / libm::expm1f(*bend))
            }
            (Some(end), None) | (None, Some(end)) => end.1,
            (None, None) => 0.0,
        }
    }
}

/// What a [`Factor`]'s control is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Scale {
    /// It is the factor itself.
    Linear,
    /// Decibels.
    Decibels,
    /// Semitones.
    Semitones,
}

impl Scale {
    /// The factor that `value` stands for.
    #[inline]
    pub fn factor(self, value: f32) -> f32 {
        match self {
            Self::Linear => value,
            Self::Decibels => libm::exp10f(value / 20.0),
            Self::Semitones => libm::exp2f(value / 12.0),
        }
    }
}

/// One more factor on a node's gain or pitch.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Factor {
    /// Its value.
    pub control: Control,
    /// What that is counted in.
    pub scale: Scale,
    /// The most that it can be.
    pub highest: f32,
}

impl Factor {
    /// The factor that `control` gives.
    pub fn new(control: Control, scale: Scale) -> Self {
        let mut factor = Self { control, scale, highest: 1.0 };
        factor.highest = factor.of(factor.control.bounds().max);
        factor
    }

    /// The factor for a `value` of its control.
    #[inline]
    pub fn of(&self, value: f32) -> f32 {
        self.scale.factor(value)
    }
}
