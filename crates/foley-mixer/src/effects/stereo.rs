//! For effects that work in stereo, whatever the speakers are.

use foley_core::{Block, Speakers, internal::SpeakersExt};
use foley_dsp::{Plane, Slope};

/// The block folded down to left and right.
pub(crate) fn front_pair(block: &Block) -> [Plane; 2] {
    let planes = block.planes();
    let mut pair = [planes[0], planes[1]];
    for (channel, plane) in planes.iter().enumerate().skip(2) {
        for (side, gain) in pair.iter_mut().zip(block.speakers().remap(channel, Speakers::Stereo)) {
            side.iter_mut().zip(plane).for_each(|(sum, sample)| *sum += sample * gain);
        }
    }
    pair
}

/// Keeps the tail out of the centre and low-frequency channels, and its power that of stereo.
pub(crate) fn surround(block: &mut Block) {
    let speakers = block.speakers();
    if speakers == Speakers::Stereo {
        return;
    }
    let is_used = |channel| speakers.direction(channel).is_some_and(|[side, _]| side != 0.0);
    let gain =
        (2.0 / (0..speakers.channels()).filter(|channel| is_used(*channel)).count() as f32).sqrt();
    for (channel, plane) in block.planes_mut().iter_mut().enumerate() {
        Slope::flat(if is_used(channel) { gain } else { 0.0 }).apply(plane);
    }
}
