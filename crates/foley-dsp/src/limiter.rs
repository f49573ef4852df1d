//! A brick-wall limiter that looks one block ahead.

use crate::{BLOCK, Plane, Slope, level::approach, peak};

/// Longer than half a cycle of 20 Hz, so that the gain does not follow a bass note's wave.
const HOLD_SECONDS: f32 = 0.03;

/// Delays its input by exactly [`BLOCK`] frames. A signal under the ceiling is otherwise unchanged.
#[derive(Clone, Debug)]
pub struct Limiter {
    blocks_per_second: f32,
    ceiling: f32,
    recovery: f32,
    held: Vec<Plane>,
    held_peak: f32,
    gain: f32,
    hold_blocks: u32,
}

impl Limiter {
    /// A limiter at full scale that recovers in a tenth of a second.
    pub fn new(rate: u32, channels: usize) -> Self {
        let mut limiter = Self {
            blocks_per_second: rate as f32 / BLOCK as f32,
            ceiling: 1.0,
            recovery: 0.0,
            held: vec![[0.0; BLOCK]; channels],
            held_peak: 0.0,
            gain: 1.0,
            hold_blocks: 0,
        };
        limiter.set_release_seconds(0.1);
        limiter
    }

    /// Sets the linear level that no sample passes.
    pub fn set_ceiling(&mut self, ceiling: f32) {
        self.ceiling = ceiling.max(0.0);
    }

    /// Sets the time constant of the recovery.
    pub fn set_release_seconds(&mut self, seconds: f32) {
        self.recovery = approach(seconds * self.blocks_per_second);
    }

    /// Takes a block of finite samples and leaves the previous one, limited, in its place.
    pub fn process(&mut self, planes: &mut [Plane]) {
        self.process_with_peak(planes, peak(planes.as_flattened()));
    }

    /// `coming_peak` is at least the highest sample of `planes`.
    pub(crate) fn process_with_peak(&mut self, planes: &mut [Plane], coming_peak: f32) {
        let loudest = coming_peak.max(self.held_peak);
        let allowed = if loudest > self.ceiling { self.ceiling / loudest } else { 1.0 };
        let from = self.gain;
        if allowed < 1.0 && allowed <= self.gain * 1.01 {
            self.gain = self.gain.min(allowed);
            self.hold_blocks = (HOLD_SECONDS * self.blocks_per_second) as u32;
        } else if self.hold_blocks > 0 {
            self.hold_blocks -= 1;
        } else {
            // The floor on the rise lets the gain arrive at exactly one.
            self.gain = (self.gain + ((1.0 - self.gain) * self.recovery).max(1e-4)).min(allowed);
        }
        // While the ceiling falls, the held block is measured against where the gain started.
        let bound = self.ceiling.max(if from * self.held_peak > self.ceiling * 1.0001 {
            from * self.held_peak
        } else {
            0.0
        });
        for (plane, held) in planes.iter_mut().zip(&mut self.held) {
            std::mem::swap(plane, held);
            if from < 1.0 || self.gain < 1.0 {
                Slope::new(from, self.gain).apply(plane);
                // Only rounding can be left above the bound.
                plane.iter_mut().for_each(|sample| *sample = sample.min(bound).max(-bound));
            }
        }
        self.held_peak = coming_peak;
    }

    /// Forgets the signal.
    pub fn reset(&mut self) {
        self.held.as_flattened_mut().fill(0.0);
        (self.held_peak, self.gain, self.hold_blocks) = (0.0, 1.0, 0);
    }
}
