//! The unit of rendering.

use crate::SampleRate;

/// The frames that the engine renders at a time, whatever the device asks for.
pub const QUANTUM: usize = 128;

/// The quanta in the shortest ramp, about 8 ms. Every change of level takes at least this long.
pub fn declick_quanta(rate: SampleRate) -> u32 {
    (rate.hertz() / 125).div_ceil(QUANTUM as u32)
}

/// One quantum of audio, a plane for each channel. Left and right come first.
#[derive(Clone, Debug, PartialEq)]
#[repr(align(64))]
pub struct Block([[f32; QUANTUM]; 2]);

impl Block {
    /// A silent stereo block.
    pub const fn stereo() -> Self {
        Self([[0.0; QUANTUM]; 2])
    }

    /// The channels.
    #[inline]
    pub fn planes(&self) -> &[[f32; QUANTUM]] {
        &self.0
    }

    /// The channels, to change.
    #[inline]
    pub fn planes_mut(&mut self) -> &mut [[f32; QUANTUM]] {
        &mut self.0
    }

    /// Left and right, to change.
    #[inline]
    pub fn front_mut(&mut self) -> &mut [[f32; QUANTUM]; 2] {
        &mut self.0
    }

    /// Makes it silent.
    #[inline]
    pub fn clear(&mut self) {
        *self = Self::stereo();
    }
}
