//! The unit of rendering.

use crate::{Speakers, internal::MOST_CHANNELS};

/// The frames that the engine renders at a time, whatever the device asks for.
pub const QUANTUM: usize = 128;

/// One quantum of audio, a plane for each channel of a layout. Left and right come first.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Block {
    planes: [[f32; QUANTUM]; MOST_CHANNELS],
    speakers: Speakers,
}

impl Block {
    /// A silent block.
    pub const fn new(speakers: Speakers) -> Self {
        Self { planes: [[0.0; QUANTUM]; MOST_CHANNELS], speakers }
    }

    /// Its layout.
    #[inline]
    pub fn speakers(&self) -> Speakers {
        self.speakers
    }

    /// The channels.
    #[inline]
    pub fn planes(&self) -> &[[f32; QUANTUM]] {
        &self.planes[..self.speakers.channels()]
    }

    /// The channels, to change.
    #[inline]
    pub fn planes_mut(&mut self) -> &mut [[f32; QUANTUM]] {
        &mut self.planes[..self.speakers.channels()]
    }

    /// Takes the layout and the samples of `other`. It copies less than a clone does.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.speakers = other.speakers;
        self.planes_mut().copy_from_slice(other.planes());
    }

    /// Makes it silent.
    #[inline]
    pub fn clear(&mut self) {
        self.planes_mut().as_flattened_mut().fill(0.0);
    }
}
