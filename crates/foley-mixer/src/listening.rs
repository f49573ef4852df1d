//! Folding the master's output down for headphones, or for one ear.

use foley_core::{Block, Listening, Speakers};
use foley_dsp::{Kernels, Plane, Ramp, Slope};

use crate::effects::stereo::front_pair;

/// Each ramp is from 0, for no change, to 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fold {
    to_stereo: Ramp,
    to_mono: Ramp,
}

impl Fold {
    pub fn set(&mut self, listening: Listening, ticks: u32) {
        self.to_stereo.follow(u8::from(listening != Listening::Speakers).into(), ticks);
        self.to_mono.follow(u8::from(listening == Listening::Mono).into(), ticks);
    }

    pub fn apply(&mut self, block: &mut Block, kernels: &Kernels) {
        let (to_stereo, to_mono) = (self.to_stereo.tick(), self.to_mono.tick());
        if !to_stereo.is_silent() && block.speakers() != Speakers::Stereo {
            cross_fade(&front_pair(block), to_stereo, block.planes_mut(), kernels);
        }
        if let (false, [left, right, ..]) = (to_mono.is_silent(), block.planes()) {
            let mean = std::array::from_fn(|frame| 0.5 * (left[frame] + right[frame]));
            cross_fade(&[mean; 2], to_mono, &mut block.planes_mut()[..2], kernels);
        }
    }
}

/// Fades `planes` out by `amount`, and `new` in over the first of them.
fn cross_fade(new: &[Plane], amount: Slope, planes: &mut [Plane], kernels: &Kernels) {
    planes.iter_mut().for_each(|plane| Slope::new(1.0 - amount.from, 1.0 - amount.to).apply(plane));
    new.iter().zip(planes).for_each(|(new, plane)| kernels.mix(new, amount, plane));
}
