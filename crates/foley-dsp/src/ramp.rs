//! Values that move in straight lines.

/// A value that reaches its target in a set number of ticks, and then equals it exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ramp {
    value: f32,
    target: f32,
    ticks_left: u32,
}

impl Ramp {
    /// A ramp at rest.
    pub const fn at(value: f32) -> Self {
        Self { value, target: value, ticks_left: 0 }
    }

    /// Heads for `target`. With no ticks it jumps there.
    pub fn go(&mut self, target: f32, ticks: u32) {
        if ticks == 0 || target == self.value {
            *self = Self::at(target);
        } else {
            (self.target, self.ticks_left) = (target, ticks);
        }
    }

    /// Like [`go`](Self::go), but a ramp already heading there keeps its pace.
    #[inline]
    pub fn follow(&mut self, target: f32, ticks: u32) {
        if target != self.target {
            self.go(target, ticks);
        }
    }

    /// Moves one tick, and returns the stretch covered.
    #[inline]
    pub fn tick(&mut self) -> Slope {
        let from = self.value;
        match self.ticks_left {
            0 => {}
            1 => *self = Self::at(self.target),
            left => {
                self.value += (self.target - self.value) / left as f32;
                self.ticks_left -= 1;
            }
        }
        Slope::new(from, self.value)
    }

    /// Where it is.
    pub const fn value(&self) -> f32 {
        self.value
    }

    /// Where it is going.
    pub const fn target(&self) -> f32 {
        self.target
    }

    /// Whether it has yet to arrive.
    pub const fn is_moving(&self) -> bool {
        self.ticks_left != 0
    }
}

/// A gain over one block: `from` on its first frame, `to` on the frame after its last.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slope {
    /// The gain on the first frame.
    pub from: f32,
    /// The gain that the next block starts from.
    pub to: f32,
}

impl Slope {
    /// A gain that changes.
    pub const fn new(from: f32, to: f32) -> Self {
        Self { from, to }
    }

    /// A gain that holds.
    pub const fn flat(gain: f32) -> Self {
        Self::new(gain, gain)
    }

    /// Whether it is zero throughout.
    #[inline]
    pub fn is_silent(self) -> bool {
        self.from == 0.0 && self.to == 0.0
    }

    /// Multiplies `samples` by the gain.
    pub fn apply(self, samples: &mut [f32]) {
        if self != Self::flat(1.0) {
            let gains = self.over(samples.len());
            samples.iter_mut().zip(gains).for_each(|(sample, gain)| *sample *= gain);
        }
    }

    #[inline]
    pub(crate) fn is_flat(self) -> bool {
        self.from == self.to
    }

    #[inline]
    pub(crate) fn per_frame(self, frames: usize) -> f32 {
        (self.to - self.from) / frames as f32
    }

    /// The gain on each of `frames` frames.
    pub(crate) fn over(self, frames: usize) -> impl Iterator<Item = f32> {
        let rise = self.per_frame(frames);
        (0..frames as i32).map(move |frame| self.from + rise * frame as f32)
    }

    /// Returns the slope, and leaves it flat at its end for the next block.
    pub(crate) fn finish(&mut self) -> Self {
        std::mem::replace(self, Self::flat(self.to))
    }
}

impl std::ops::Mul for Slope {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.from * other.from, self.to * other.to)
    }
}
