//! Changing pitch without changing speed.
//!
//! A tap moves along a delay line at the new speed. When it runs out of line it is spliced to another
//! place, which is chosen so that the waves match there. A steady tone then comes out steady.

use crate::{BLOCK, Plane, delay_line::DelayLine};

/// The frames that are compared to choose a splice.
const COMPARED: usize = 256;
/// Interpolation reads this far on either side of a tap.
const MARGIN: f32 = 4.0;

/// A tap that is fading out after a splice.
#[derive(Clone, Copy, Debug)]
struct Leaving {
    delay: f64,
    share: f32,
    step: f32,
}

/// Shifts all the channels of a signal alike, so that they stay in phase.
#[derive(Clone, Debug)]
pub struct PitchShifter {
    lines: Vec<DelayLine>,
    /// The longest splice, in frames.
    window: usize,
    delay: f64,
    leaving: Option<Leaving>,
    /// The sum of the channels, around the places that a splice can go to.
    candidates: Vec<f32>,
}

impl PitchShifter {
    /// The ratios that it can shift by.
    pub const RATIOS: [f32; 2] = [0.25, 4.0];

    /// One whose splices are up to `window` frames long.
    pub fn new(window: usize, channels: usize) -> Self {
        let window = window.max(16);
        let lines = vec![DelayLine::new(2 * window + 2 * COMPARED); channels];
        let mut shifter = Self {
            lines,
            window,
            delay: 0.0,
            leaving: None,
            candidates: vec![0.0; window / 2 + COMPARED],
        };
        shifter.reset();
        shifter
    }

    /// Multiplies the frequencies in a block by `ratio`.
    pub fn process(&mut self, planes: &mut [Plane], ratio: f32) {
        let drift = 1.0 - f64::from(ratio.clamp(Self::RATIOS[0], Self::RATIOS[1]));
        let longest = f64::from(MARGIN) + 1.5 * self.window as f64;
        for frame in 0..BLOCK {
            if self.leaving.is_none() {
                self.splice_if_due(drift);
            }
            for (line, plane) in self.lines.iter_mut().zip(&mut *planes) {
                line.push(plane[frame]);
                let current = line.tap_between(self.delay as f32);
                plane[frame] = self.leaving.map_or(current, |old| {
                    current + (line.tap_between(old.delay as f32) - current) * old.share
                });
            }
            // The ratio can change during a fade, and take a tap further than was allowed for.
            let moved = |delay: f64| (delay + drift).clamp(2.0, longest);
            self.delay = moved(self.delay);
            self.leaving = self
                .leaving
                .map(|old| Leaving { delay: moved(old.delay), share: old.share - old.step, ..old })
                .filter(|old| old.share > 0.0);
        }
    }

    fn splice_if_due(&mut self, drift: f64) {
        let (window, room) = (self.window as f64, self.delay - f64::from(MARGIN));
        let fade = window / 4.0 / drift.abs().max(1.0);
        let nearest = if drift < 0.0 && room < -drift * fade {
            self.delay as usize + self.window / 2
        } else if drift > 0.0 && room > window {
            self.delay as usize - self.window
        } else {
            return;
        };
        let matched = self.best_match(nearest) as f64 + (self.delay - (self.delay as usize) as f64);
        self.leaving = Some(Leaving { delay: self.delay, share: 1.0, step: (1.0 / fade) as f32 });
        self.delay = matched;
    }

    /// The delay, within half a window beyond `nearest`, at which the signal is most like that at the tap.
    fn best_match(&mut self, nearest: usize) -> usize {
        let summed = |delay: usize| self.lines.iter().map(|line| line.tap(delay)).sum::<f32>();
        let own: [f32; COMPARED] = std::array::from_fn(|back| summed(self.delay as usize + back));
        self.candidates
            .iter_mut()
            .zip(nearest..)
            .for_each(|(sample, delay)| *sample = summed(delay));
        let mut best = (0, f32::MIN);
        for (offset, other) in self.candidates.windows(COMPARED).enumerate() {
            let likeness = dot(&own, other) / (dot(other, other) + 1e-20).sqrt();
            if likeness > best.1 {
                best = (offset, likeness);
            }
        }
        nearest + best.0
    }

    /// Forgets the signal.
    pub fn reset(&mut self) {
        self.lines.iter_mut().for_each(DelayLine::clear);
        self.delay = f64::from(MARGIN) + (self.window / 2) as f64;
        self.leaving = None;
    }
}

/// Eight sums side by side let the compiler use vectors, and keep the order the same on every CPU.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum()
}
