//! The clock of the frame that is at the speakers.
//!
//! A device takes frames in bursts, and its timestamps jitter. So the renderer keeps a running mean of the moment at
//! which frame 0 was heard, and the game reads the frame from the system's clock and that.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Instant,
};

use foley_core::{Frame, SampleRate, Seconds};

/// Seconds. Jitter is averaged over about this long, and a device that drifts by 100 ppm is then 0.05 ms off.
const SMOOTHING: f64 = 0.5;
/// Seconds. A timestamp that is further off is a gap in the sound or another device, so the mean starts afresh.
const JUMP: f64 = 0.05;

/// Where the time of day comes from.
#[derive(Clone, Copy)]
pub(crate) enum Epoch {
    System(Instant),
    /// A platform's own clock, in seconds.
    #[cfg_attr(not(feature = "replica"), expect(dead_code))]
    Own(fn() -> f64),
}

impl Epoch {
    fn elapsed(self) -> f64 {
        match self {
            Self::System(start) => start.elapsed().as_secs_f64(),
            Self::Own(now) => now(),
        }
    }
}

/// What both threads share. The times are the bits of seconds.
#[derive(Default)]
pub(crate) struct HeardClock {
    /// Set after the first times. A platform with no system clock never asks for one.
    epoch: OnceLock<Epoch>,
    /// From the epoch to when frame 0 was heard.
    origin: AtomicU64,
    latency: AtomicU64,
    /// The first frame that has not been given to the output.
    pub given: AtomicU64,
    /// The highest answer so far.
    latest: AtomicU64,
}

impl HeardClock {
    pub fn frame(&self, rate: SampleRate) -> Frame {
        let by_time = self.epoch.get().map(|epoch| self.frame_after(epoch.elapsed(), rate));
        let frame = by_time.unwrap_or(u64::MAX).min(self.given.load(Relaxed));
        Frame(self.latest.fetch_max(frame, Relaxed).max(frame))
    }

    fn frame_after(&self, seconds: f64, rate: SampleRate) -> u64 {
        ((seconds - f64::from_bits(self.origin.load(Relaxed))) * f64::from(rate.hertz())) as u64
    }

    pub fn latency(&self) -> Option<Seconds> {
        self.epoch.get().map(|_| Seconds(f64::from_bits(self.latency.load(Relaxed))))
    }
}

/// The renderer's side. All times are in seconds.
#[derive(Default)]
pub(crate) struct Timestamps {
    count: f64,
    latest: f64,
    origin: f64,
    latency: f64,
}

impl Timestamps {
    /// Notes that the frame at `position` is heard after `wait`, and what is mixed next after `latency`.
    pub fn add(
        &mut self,
        clock: &HeardClock,
        first: Epoch,
        position: f64,
        wait: f64,
        latency: f64,
    ) {
        let epoch = clock.epoch.get().copied().unwrap_or(first);
        self.add_at(epoch.elapsed(), position, wait, latency);
        clock.origin.store(self.origin.to_bits(), Relaxed);
        clock.latency.store(self.latency.to_bits(), Relaxed);
        // No other thread sets it, so this never waits.
        let _ = clock.epoch.set(epoch);
    }

    fn add_at(&mut self, now: f64, position: f64, wait: f64, latency: f64) {
        let origin = now + wait - position;
        self.count = if (origin - self.origin).abs() > JUMP { 1.0 } else { self.count + 1.0 };
        let weight = ((now - std::mem::replace(&mut self.latest, now)) / SMOOTHING)
            .clamp(1.0 / self.count, 1.0);
        self.origin += (origin - self.origin) * weight;
        self.latency += (latency - self.latency) * weight;
    }
}

#[cfg(test)]
mod tests {
    use foley_core::{Rng, Seed};

    use super::*;

    #[test]
    fn jitter_is_smoothed_drift_is_followed_and_a_gap_is_taken_at_once() {
        let (mut stamps, mut rng) = (Timestamps::default(), Rng::new(Seed(1)));
        for callback in 0..6000 {
            // The device is 100 ppm slow, and stalls once for 0.2 s.
            let position = f64::from(callback) * 0.01;
            let heard = 0.03 + position * 1.0001 + if callback >= 3000 { 0.2 } else { 0.0 };
            let now = heard - 0.03 + rng.between(0.0, 0.005);
            stamps.add_at(now, position, heard - now + rng.between(-0.004, 0.004), 0.03);
            let error = (stamps.origin + position - heard).abs();
            assert!(
                error < if callback % 3000 < 50 { 0.004 } else { 0.001 },
                "{error} s at {callback}"
            );
        }
    }
}
