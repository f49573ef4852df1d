//! Positions that move in a straight line, in exact arithmetic.
//!
//! A playhead is a function of its instance's clock: the frames that the instance has played. So it
//! needs no work to keep running, and one that nobody looked at is exactly where it would have been.

/// One frame, in the fixed point of positions and steps.
pub(crate) const ONE: i128 = 1 << 32;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Playhead {
    position: i128,
    clock: i64,
    step: u64,
}

impl Playhead {
    /// A playhead that passes zero `lead` frames after `clock`.
    pub fn new(clock: i64, lead: f64, step: u64) -> Self {
        // The whole frames are multiplied apart, so that a lead of days is still exact.
        let part = (-lead.fract() * step as f64).round() as i128;
        Self { position: part - lead as i128 * i128::from(step), clock, step }
    }

    #[inline]
    pub fn at(&self, clock: i64) -> i128 {
        self.position + i128::from(clock - self.clock) * i128::from(self.step)
    }

    pub fn step(&self) -> u64 {
        self.step
    }

    /// Goes on from `clock` at a new speed.
    pub fn set_step(&mut self, clock: i64, step: u64) {
        *self = Self { position: self.at(clock), clock, step };
    }

    pub fn shift(&mut self, frames: i128) {
        self.position += frames * ONE;
    }

    /// The output frames from `clock` until it reaches `frame`; negative if it has passed.
    pub fn until(&self, clock: i64, frame: i64) -> f64 {
        float(i128::from(frame) * ONE - self.at(clock)) / self.step as f64
    }

    /// The first whole frame that it has not yet passed at `clock`.
    pub fn next_frame(&self, clock: i64) -> i64 {
        ((self.at(clock) + ONE - 1) >> 32) as i64
    }
}

/// The nearest `f64`. CPUs convert 64 bits themselves, and nearly every position fits in them.
#[inline]
pub(crate) fn float(position: i128) -> f64 {
    #[cold]
    #[inline(never)]
    fn wide(position: i128) -> f64 {
        position as f64
    }
    i64::try_from(position).map_or_else(|_| wide(position), |narrow| narrow as f64)
}

/// The step of a timer that runs at `speed`.
pub(crate) fn timer_step(speed: f64) -> u64 {
    ((speed * ONE as f64 + 0.5) as u64).max(1)
}
