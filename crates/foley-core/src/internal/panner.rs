//! The seam between voices and whatever places them in three dimensions.

use std::ops::Range;

use super::FLAT_CHANNELS;
use crate::{BusId, Buses, Listener, QUANTUM, Speakers};

/// What the channels of a sound are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Layout {
    /// Mono or stereo.
    #[default]
    Plain,
    /// One for each of these speakers.
    Bed(Speakers),
    /// First-order ambisonics in AmbiX's order and scale. Its front is the world's −Z.
    Ambisonic,
}

/// Where a signal is to be heard from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bearing {
    /// To the listener's right, up and ahead: one unit long, or shorter close by. `None` if it has no place.
    pub direction: Option<[f32; 3]>,
    /// From 0 for a point, to 1 for all around.
    pub width: f32,
    /// If it has no place, its gains to the left and the right.
    pub front: [f32; 2],
    /// Its gain to the low-frequency channel.
    pub subwoofer: f32,
}

/// What a panner remembers one signal by. It forgets one that has missed a quantum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PannerKey(pub u64);

/// One bus that a signal is added to.
#[derive(Clone, Copy, Debug)]
pub struct PannerFeed {
    /// The bus.
    pub bus: BusId,
    /// The gain at the start of the quantum, and at its end.
    pub gain: [f32; 2],
    /// Whether it is the signal's own bus, rather than a send's.
    pub is_direct: bool,
}

/// Shares signals among speakers, or between two ears. It runs on the audio thread.
pub trait Panner {
    /// Starts a quantum, in which the first listener is `listener`.
    fn begin(&mut self, listener: &Listener);

    /// Moves a signal on by one quantum towards `bearing`. A new one starts from the speakers' gains in `before`, if
    /// it has been sounding with those.
    fn aim(
        &mut self,
        key: &mut PannerKey,
        layout: Layout,
        bearing: &Bearing,
        before: Option<[f32; FLAT_CHANNELS]>,
    );

    /// Adds this quantum of a signal that has been aimed.
    fn add(
        &mut self,
        key: PannerKey,
        planes: &[[f32; QUANTUM]],
        feed: PannerFeed,
        buses: &mut dyn Buses,
    );

    /// Says that the buses in these slots will get no more in this quantum.
    fn finish(&mut self, slots: Range<usize>, buses: &mut dyn Buses);
}

/// For voices that have no panner, and so never call it.
impl Panner for () {
    fn begin(&mut self, _: &Listener) {}

    fn aim(&mut self, _: &mut PannerKey, _: Layout, _: &Bearing, _: Option<[f32; FLAT_CHANNELS]>) {}

    fn add(&mut self, _: PannerKey, _: &[[f32; QUANTUM]], _: PannerFeed, _: &mut dyn Buses) {}

    fn finish(&mut self, _: Range<usize>, _: &mut dyn Buses) {}
}
