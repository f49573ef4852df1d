//! A limiter that also holds down the peaks between samples.

use std::f32::consts::PI;

use crate::{BLOCK, Limiter, Plane, peak};

const TAPS: usize = 24;
/// The points that are looked at between two samples.
const BETWEEN: usize = 7;

/// Delays its input by [`LATENCY`](Self::LATENCY) frames.
#[derive(Clone, Debug)]
pub struct TruePeakLimiter {
    /// Does the limiting, and has the settings.
    pub limiter: Limiter,
    filters: [[f32; TAPS]; BETWEEN],
    /// The latest samples of each channel.
    history: Vec<[f32; TAPS]>,
}

impl TruePeakLimiter {
    /// The limiter's own block, and the frames that interpolation looks ahead.
    pub const LATENCY: usize = BLOCK + TAPS / 2;

    /// One at full scale.
    pub fn new(rate: u32, channels: usize) -> Self {
        // Each is a sinc under a Hann window, for one point between the middle two taps.
        let filter = |point: usize| {
            std::array::from_fn(|tap| {
                let away =
                    (TAPS / 2 - 1) as f32 + (point + 1) as f32 / (BETWEEN + 1) as f32 - tap as f32;
                libm::sinf(PI * away) / (PI * away)
                    * (0.5 + 0.5 * libm::cosf(2.0 * PI * away / TAPS as f32))
            })
        };
        Self {
            limiter: Limiter::new(rate, channels),
            filters: std::array::from_fn(filter),
            history: vec![[0.0; TAPS]; channels],
        }
    }

    /// Limits a block of finite samples.
    pub fn process(&mut self, planes: &mut [Plane]) {
        let mut highest = 0.0f32;
        for (plane, history) in planes.iter_mut().zip(&mut self.history) {
            let mut samples = [0.0; TAPS + BLOCK];
            samples[..TAPS].copy_from_slice(history);
            samples[TAPS..].copy_from_slice(plane);
            history.copy_from_slice(&samples[BLOCK..]);
            plane.copy_from_slice(&samples[TAPS / 2..][..BLOCK]);
            highest = highest.max(peak(plane));
            for filter in &self.filters {
                let mut between = [0.0; BLOCK];
                for (weight, source) in filter.iter().zip(samples.windows(BLOCK)) {
                    between
                        .iter_mut()
                        .zip(source)
                        .for_each(|(sum, sample)| *sum += weight * sample);
                }
                highest = highest.max(peak(&between));
            }
        }
        self.limiter.process_with_peak(planes, highest);
    }

    /// Forgets the signal.
    pub fn reset(&mut self) {
        self.limiter.reset();
        self.history.as_flattened_mut().fill(0.0);
    }
}
