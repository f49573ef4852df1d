//! Built-in tones and noises. Each sample is a function of its frame, so they seek and go virtual as files do.

use std::f32::consts::{SQRT_2, TAU};

use crate::{
    Frame, Generator, Hertz, SampleRate, Seed,
    definition::{NoiseColour, Waveform},
};

/// −12 dBFS.
const NOISE_RMS: f32 = 0.25;
/// The octaves that coloured noise is summed from. At 48 kHz its slope holds down to about 20 Hz.
const OCTAVES: u32 = 11;

/// A tone or a noise: the [`Generator`] that `tone` and `noise` clips play.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Signal(Kind);

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
enum Kind {
    Tone(Hertz, Waveform),
    Noise(NoiseColour, Seed),
}

impl Signal {
    /// A tone at full scale. It starts at zero, and rises.
    pub fn tone(frequency: Hertz, wave: Waveform) -> Self {
        Self(Kind::Tone(frequency, wave))
    }

    /// Noise at −12 dBFS RMS.
    pub fn noise(colour: NoiseColour, seed: Seed) -> Self {
        Self(Kind::Noise(colour, seed))
    }

    /// The same, with another seed if it is noise.
    pub fn with_seed(self, seed: Seed) -> Self {
        match self.0 {
            Kind::Tone(..) => self,
            Kind::Noise(colour, _) => Self::noise(colour, seed),
        }
    }
}

impl Generator for Signal {
    fn generate(&mut self, first: Frame, rate: SampleRate, planes: &mut [&mut [f32]]) {
        for plane in planes {
            match self.0 {
                Kind::Tone(frequency, wave) => tone(frequency, wave, first.0, rate, plane),
                Kind::Noise(colour, seed) => noise(colour, seed, first.0, plane),
            }
        }
    }
}

fn tone(frequency: Hertz, wave: Waveform, first: u64, rate: SampleRate, output: &mut [f32]) {
    let step = (f64::from(frequency.0) / f64::from(rate.hertz())).clamp(0.0, 0.5);
    // A whole cycle is 2⁶⁴, so the phase wraps by itself and never loses precision.
    let increment = (step * 18_446_744_073_709_551_616.0) as u64;
    let step = step as f32;
    for (frame, sample) in (first..).zip(output) {
        let phase = |quarters: u64| {
            (frame.wrapping_mul(increment).wrapping_add(quarters << 62) >> 40) as f32 / 16_777_216.0
        };
        *sample = match wave {
            Waveform::Sine => libm::sinf(TAU * phase(0)),
            Waveform::Triangle => 1.0 - 4.0 * (phase(1) - 0.5).abs(),
            Waveform::Square => saw(phase(2), step) - saw(phase(0), step),
            Waveform::Saw => saw(phase(2), step),
        };
    }
}

/// A rising saw whose jump is rounded over two frames (polyBLEP), which takes away most of its aliasing.
fn saw(phase: f32, step: f32) -> f32 {
    let rounding = |distance: f32| {
        let nearness = (1.0 - distance / step).max(0.0);
        nearness * nearness
    };
    2.0 * phase - 1.0 + rounding(phase) - rounding(1.0 - phase)
}

/// White noise at each octave's own rate, joined by straight lines and summed.
fn noise(colour: NoiseColour, seed: Seed, first: u64, output: &mut [f32]) {
    let (octaves, rise) = match colour {
        NoiseColour::White => (1, 1.0),
        NoiseColour::Pink => (OCTAVES, 1.0),
        NoiseColour::Brown => (OCTAVES, SQRT_2),
    };
    output.fill(0.0);
    let (mut weight, mut power) = (1.0, 0.0);
    for octave in 0..octaves {
        let (seed, period) = (seed.branch(octave.into()), 1_u64 << octave);
        let draw = |index| weight * ((seed.branch(index).0 >> 40) as f32 / 8_388_608.0 - 1.0);
        let mut ends = [draw(first >> octave), draw((first >> octave) + 1)];
        for (frame, sample) in (first..).zip(&mut *output) {
            let along = frame & (period - 1);
            *sample += ends[0] + (ends[1] - ends[0]) * (along as f32 / period as f32);
            if along == period - 1 {
                ends = [ends[1], draw((frame >> octave) + 2)];
            }
        }
        // An even draw has a power of a third, and the lines between draws keep this share of it.
        let share = (2.0 + 1.0 / (period * period) as f32) / 3.0;
        power += weight * weight * share / 3.0;
        weight *= rise;
    }
    let gain = NOISE_RMS / power.sqrt();
    output.iter_mut().for_each(|sample| *sample *= gain);
}
