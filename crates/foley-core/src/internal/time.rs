//! Lengths of time, as the engine counts them.

use easy_ext::ext;

use crate::{QUANTUM, SampleRate, Seconds, Unit};

/// The quanta in the shortest ramp, about 8 ms. Every change of level takes at least this long.
pub fn declick_quanta(rate: SampleRate) -> u32 {
    (rate.hertz() / 125).div_ceil(QUANTUM as u32)
}

#[ext(SampleRateExt)]
pub impl SampleRate {
    /// The quanta in a ramp of `time`: never so few that it would click.
    fn ramp_quanta(self, time: Seconds) -> u32 {
        let quanta = self.frames(time).saturating_add(QUANTUM as u64 / 2) / QUANTUM as u64;
        u32::try_from(quanta).unwrap_or(u32::MAX).max(declick_quanta(self))
    }
}

#[ext(SecondsExt)]
pub impl Seconds {
    /// Itself as the length of a game's frame: zero for NaN or a negative time, and at most a week.
    fn elapsed(self) -> f64 {
        if self.0 > 0.0 { self.0.min(*Self::RANGE.end()) } else { 0.0 }
    }
}
