//! Modulators that are functions of time, so that a seek or a late start finds them where they would be.

use std::f32::consts::TAU;

use crate::{
    Seed, Unit,
    definition::{Envelope, LfoShape, ModulatorKind, Span},
};

/// A wave's jump is spread over this many seconds, so that it does not click.
const EDGE: f64 = 0.008;

/// Where a value is read, in the life of whatever has it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// Decides its random draws.
    pub seed: Seed,
    /// The seconds since its start.
    pub age: f64,
    /// Its age when it was stopped.
    pub stopped_at: Option<f64>,
}

impl Moment {
    /// The same moment, with draws of its own for each `label`.
    #[inline]
    pub fn branch(self, label: u64) -> Self {
        Self { seed: self.seed.branch(label), ..self }
    }

    /// A number from 0 up to 1 that depends only on the seed and `label`.
    #[inline]
    pub fn unit(&self, label: u64) -> f64 {
        (self.seed.branch(label).0 >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A number within `span`, likewise.
    #[inline]
    pub fn draw<T: Unit>(&self, span: Span<T>, label: u64) -> f64 {
        let (min, max) = (span.min.number(), span.max.number());
        if min == max { min } else { min + (max - min) * self.unit(label) }
    }
}

/// A compiled LFO, random walk or envelope.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Wave {
    /// What moves it. A bus's level is not a function of time, and is compiled as a curve.
    pub kind: ModulatorKind,
    /// Its value at its lowest, and at its highest.
    pub ends: [f32; 2],
}

impl Wave {
    /// Its value.
    #[inline]
    pub fn at(&self, moment: &Moment) -> f32 {
        let ModulatorKind::Envelope(envelope) = &self.kind else {
            return self.periodic(moment.seed).map_or(self.ends[0], |wave| wave.at(moment.age));
        };
        let age = moment.age.max(0.0);
        let height = match moment.stopped_at.filter(|at| *at < age) {
            Some(at) => {
                held(envelope, at) * (1.0 - (age - at) / envelope.release.0.max(EDGE)).max(0.0)
            }
            None => held(envelope, age),
        };
        self.ends[0] + (self.ends[1] - self.ends[0]) * height as f32
    }

    /// Whether it is an LFO or a random walk.
    #[inline]
    pub fn is_periodic(&self) -> bool {
        matches!(self.kind, ModulatorKind::Lfo(_) | ModulatorKind::Wander(_))
    }

    /// If it is one of those, the play of it that `seed` draws.
    #[inline]
    pub fn periodic(&self, seed: Seed) -> Option<Periodic> {
        let moment = Moment { seed, ..Moment::default() };
        let (rate, phase, shape) = match &self.kind {
            ModulatorKind::Lfo(lfo) => {
                let rate = moment.draw(lfo.rate, 0);
                let edge = (EDGE * rate).clamp(1e-6, 0.25) as f32;
                (rate, moment.draw(lfo.phase, 1), Shape::Cycle(lfo.shape, edge))
            }
            ModulatorKind::Wander(rate) => {
                (moment.draw(*rate, 0), moment.unit(1), Shape::Wander(seed))
            }
            ModulatorKind::Envelope(_) | ModulatorKind::Level(_) => return None,
        };
        Some(Periodic { rate, phase, shape, ends: self.ends })
    }

    /// Whether its value is still moving, unless a stop moves it again.
    #[inline]
    pub fn is_moving(&self, moment: &Moment) -> bool {
        match (&self.kind, moment.stopped_at) {
            (ModulatorKind::Envelope(envelope), Some(at)) => {
                moment.age < at + envelope.release.0.max(EDGE)
            }
            (ModulatorKind::Envelope(envelope), None) => {
                moment.age < envelope.attack.0 + envelope.decay.0.max(EDGE)
            }
            _ => true,
        }
    }

    /// The seconds that it takes to come to rest after a stop.
    pub fn release(&self) -> f64 {
        if let ModulatorKind::Envelope(envelope) = &self.kind { envelope.release.0 } else { 0.0 }
    }
}

/// One play of an LFO or a random walk, with its rate and phase drawn.
#[derive(Clone, Copy, Debug)]
pub struct Periodic {
    rate: f64,
    phase: f64,
    shape: Shape,
    ends: [f32; 2],
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    /// With the share of a cycle that a jump takes.
    Cycle(LfoShape, f32),
    Wander(Seed),
}

impl Periodic {
    /// Its value `age` seconds after its start.
    #[inline]
    pub fn at(&self, age: f64) -> f32 {
        let turns = age.max(0.0) * self.rate + self.phase;
        let (whole, along) = (turns as i64 as u64, turns - turns as i64 as f64);
        let height = match self.shape {
            Shape::Cycle(shape, edge) => cycle(shape, along as f32, edge),
            Shape::Wander(seed) => {
                let moment = Moment { seed, ..Moment::default() };
                let (from, to) = (moment.unit(whole + 2), moment.unit(whole + 3));
                (from + (to - from) * along * along * (3.0 - 2.0 * along)) as f32
            }
        };
        self.ends[0] + (self.ends[1] - self.ends[0]) * height
    }
}

/// The sine of `phase` cycles, to within 4e-6. Unlike a library's, it has no branch to mispredict.
#[inline]
fn sine(phase: f32) -> f32 {
    let x = TAU * (((phase - 0.25).abs() - 0.5).abs() - 0.25);
    let square = x * x;
    let terms = [1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
    (x * terms.into_iter().fold(0.0, |sum, term| sum * square + term)).clamp(-1.0, 1.0)
}

/// A wave from 0 to 1 at `phase`. `edge` is the share of a cycle that a jump takes.
#[inline]
fn cycle(shape: LfoShape, phase: f32, edge: f32) -> f32 {
    match shape {
        LfoShape::Sine => 0.5 + 0.5 * sine(phase),
        LfoShape::Triangle => {
            (2.0 * (if phase < 0.25 { phase + 0.25 } else { phase - 0.75 })).abs()
        }
        LfoShape::Square if phase < 0.5 => ((0.5 - phase) / edge).min(1.0),
        LfoShape::Square => (1.0 - (1.0 - phase) / edge).max(0.0),
        LfoShape::Saw => (phase / (1.0 - edge)).min((1.0 - phase) / edge),
    }
}

/// An envelope's height at `age`, if it has not been released.
fn held(envelope: &Envelope, age: f64) -> f64 {
    if age < envelope.attack.0 {
        return age / envelope.attack.0;
    }
    let decayed = ((age - envelope.attack.0) / envelope.decay.0.max(EDGE)).min(1.0);
    1.0 + (f64::from(envelope.sustain.0) - 1.0) * decayed
}
