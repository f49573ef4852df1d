//! A bus that is heard from somewhere, as a room's reverb is through its door.

use foley_core::{
    Block, Hertz, SampleRate, Seconds,
    internal::{FLAT_CHANNELS, MOST_CHANNELS, Placement, SampleRateExt, SpeakersExt},
};
use foley_dsp::{Kernels, Plane, Ramp};

use crate::effects::stereo::front_pair;

/// Long enough to bridge the game's frames.
const GLIDE: Seconds = Seconds(0.05);

/// Where a bus is heard from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BusPlace {
    /// Its level, from 0 to 1.
    pub gain: f32,
    /// From 0 for a point, to 1 for as it is.
    pub width: f32,
    /// How far to the listener's right, and how far ahead, each from −1 to 1.
    pub direction: [f32; 2],
    /// The cut-off of a gentle low-pass filter. From half the sample rate it does nothing.
    pub low_pass: Hertz,
}

impl BusPlace {
    /// As a bus is that has never been given a place.
    pub const EVERYWHERE: Self =
        Self { gain: 1.0, width: 1.0, direction: [0.0; 2], low_pass: Hertz(200_000.0) };

    pub(crate) fn is_valid(&self) -> bool {
        [self.gain, self.width].iter().all(|share| (0.0..=1.0).contains(share))
            && self.direction.iter().all(|part| part.abs() <= 1.001)
            && self.low_pass.0 > 0.0
    }
}

/// The ramps and the filter that put a bus in its place.
#[derive(Clone)]
pub(crate) struct Placer {
    /// The gain of each channel as it is, and of all of them together to each speaker.
    own: Ramp,
    point: [Ramp; FLAT_CHANNELS],
    /// The share of the way to its input that the filter goes in one frame.
    openness: Ramp,
    filtered: [f32; MOST_CHANNELS],
}

impl Default for Placer {
    fn default() -> Self {
        Self {
            own: Ramp::at(1.0),
            point: Default::default(),
            openness: Ramp::at(1.0),
            filtered: Default::default(),
        }
    }
}

impl Placer {
    /// A bus that is silent has nothing to click, so it goes there at once.
    pub fn aim(&mut self, place: &BusPlace, block: &Block, rate: SampleRate, is_sounding: bool) {
        let ticks = if is_sounding { rate.ramp_quanta(GLIDE) } else { 0 };
        let [side, front] = place.direction;
        let shares = block.speakers().shares(Placement { side, front, ..Placement::default() });
        // The two sides of a reverb are unrelated, so both parts of a partly narrowed one hold some of each.
        let (own, point) = (place.width, 1.0 - place.width);
        let level = place.gain
            / (own * own + point * point + std::f32::consts::SQRT_2 * own * point).sqrt();
        self.own.follow(level * own, ticks);
        for (ramp, share) in self.point.iter_mut().zip(shares) {
            ramp.follow(level * point * share.sqrt(), ticks);
        }
        let cycles = (place.low_pass.0 / rate.hertz() as f32).min(0.5);
        let decay = (1.0 - 2.0 * cycles) * libm::expf(-(std::f32::consts::TAU - 2.0) * cycles);
        self.openness.follow(1.0 - decay, ticks);
    }

    pub fn apply(&mut self, block: &mut Block, kernels: &Kernels) {
        let openness = self.openness.tick().to;
        for (plane, state) in block.planes_mut().iter_mut().zip(&mut self.filtered) {
            if openness < 1.0 {
                for sample in plane.iter_mut() {
                    *state += openness * (*sample - *state);
                    *sample = *state;
                }
            }
            // A denormal would slow the next block down.
            *state = plane.last().copied().filter(|last| last.abs() > 1e-15).unwrap_or(0.0);
        }
        let ([left, right], own) = (front_pair(block), self.own.tick());
        let sum: Plane = std::array::from_fn(|frame| left[frame] + right[frame]);
        block.planes_mut().iter_mut().for_each(|plane| own.apply(plane));
        for (plane, ramp) in block.planes_mut().iter_mut().zip(&mut self.point) {
            kernels.mix(&sum, ramp.tick(), plane);
        }
    }
}
