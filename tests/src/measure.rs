//! Levels, spectra and clicks.

use std::f64::consts::TAU;

use crate::signal::RATE;

/// An amplitude in decibels.
pub fn decibels(amplitude: impl Into<f64>) -> f64 {
    20.0 * libm::log10(amplitude.into())
}

/// The largest magnitude.
pub fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|sample| sample.is_finite()), "a sample is not finite");
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The root mean square.
pub fn rms(samples: &[f32]) -> f64 {
    (samples.iter().map(|sample| f64::from(*sample) * f64::from(*sample)).sum::<f64>()
        / samples.len() as f64)
        .sqrt()
}

/// The largest difference between two signals of one length.
pub fn difference(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    peak(&a.iter().zip(b).map(|(a, b)| a - b).collect::<Vec<_>>())
}

/// How alike two signals of one length are: 1 for the same but for their level, and near 0 for unrelated.
pub fn correlation(a: &[f32], b: &[f32]) -> f64 {
    let together: f64 = a.iter().zip(b).map(|(a, b)| f64::from(*a) * f64::from(*b)).sum();
    together / (rms(a) * rms(b) * a.len() as f64)
}

/// The frames on which sound starts after silence.
pub fn onsets(samples: &[f32]) -> Vec<usize> {
    (0..samples.len())
        .filter(|at| samples[*at] != 0.0 && (*at == 0 || samples[at - 1] == 0.0))
        .collect()
}

/// The amplitude of the sine at `hertz` in `samples`, which should hold a whole number of its cycles.
pub fn amplitude(samples: &[f32], hertz: f64) -> f64 {
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (frame, sample) in samples.iter().enumerate() {
        let (sine, cosine) = libm::sincos(TAU * hertz * frame as f64 / f64::from(RATE));
        (real, imaginary) =
            (real + cosine * f64::from(*sample), imaginary + sine * f64::from(*sample));
    }
    2.0 * libm::hypot(real, imaginary) / samples.len() as f64
}

/// The worst click in a signal made of sines under 1 kHz, in dBFS: the peak of its fourth difference,
/// scaled so that a step reads as its own height. A steady sine at half scale reads under −85 dB.
pub fn worst_click(samples: &[f32]) -> f64 {
    let fourth =
        |five: &[f32]| (five[0] - 4.0 * five[1] + 6.0 * five[2] - 4.0 * five[3] + five[4]) / 3.0;
    decibels(peak(&samples.windows(5).map(fourth).collect::<Vec<_>>()))
}

/// The power in each bin, under a Kaiser window with β = 20.
pub fn spectrum(samples: &[f32]) -> Vec<f64> {
    let bessel = |x: f64| {
        (1..60)
            .scan(1.0, |term, k| {
                Some(std::mem::replace(term, *term * x * x / f64::from(4 * k * k)))
            })
            .sum::<f64>()
    };
    let last = (samples.len() - 1) as f64;
    let window = |at: usize| {
        let edge = 2.0 * at as f64 / last - 1.0;
        bessel(20.0 * (1.0 - edge * edge).max(0.0).sqrt())
    };
    let mut input: Vec<f64> =
        samples.iter().enumerate().map(|(at, sample)| f64::from(*sample) * window(at)).collect();
    let transform = realfft::RealFftPlanner::new().plan_fft_forward(input.len());
    let mut bins = transform.make_output_vec();
    transform.process(&mut input, &mut bins).unwrap();
    bins.iter().map(|bin| bin.norm_sqr()).collect()
}

/// A resampler's figures, in decibels.
#[derive(Debug)]
pub struct Quality {
    /// A tone above all noise and distortion, at 1, 5, 10 and 15 kHz and pitch 1.1.
    pub clean: [f64; 4],
    /// What is left of 15 kHz at pitch 2, against 1 kHz.
    pub alias: f64,
    /// The level at 15 kHz against that at 1 kHz, at pitch 1.1.
    pub droop: f64,
}

impl Quality {
    /// `play` loops a 44.1 kHz clip at a pitch, and returns that many frames of one channel at 48 kHz.
    pub fn of(mut play: impl FnMut(Vec<f32>, f32, usize) -> Vec<f32>) -> Self {
        const SETTLE: usize = 8192;
        const FRAMES: usize = 32_768;
        let mut power = |hertz: f64, pitch| {
            spectrum(
                &play(crate::signal::sine(44_100, hertz, 4.0), pitch, SETTLE + FRAMES)[SETTLE..],
            )
        };
        let ratio = |a: f64, b: f64| 10.0 * libm::log10(a / b);
        let tones = [1000.0, 5000.0, 10_000.0, 15_000.0].map(|hertz| {
            let mut bins = power(hertz, 1.1);
            let centre = (hertz * 1.1 / f64::from(RATE) * FRAMES as f64).round() as usize;
            let tone: f64 = bins.drain(centre - 12..=centre + 12).sum();
            (tone, bins.iter().sum::<f64>())
        });
        Self {
            clean: tones.map(|(tone, rest)| ratio(tone, rest)),
            alias: ratio(power(15_000.0, 2.0).iter().sum(), power(1000.0, 2.0).iter().sum()),
            droop: ratio(tones[3].0, tones[0].0),
        }
    }

    /// Whether it is at least 80 dB clean, with alias at most −75 dB and droop under 0.5 dB.
    pub fn meets_targets(&self) -> bool {
        self.clean.iter().all(|clean| *clean >= 80.0)
            && self.alias <= -75.0
            && self.droop.abs() < 0.5
    }
}
