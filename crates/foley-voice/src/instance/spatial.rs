//! Attenuation, panning, air absorption and occlusion of a placed instance.

use foley_core::{
    Attenuation, Gain, Metres, Position,
    internal::{MOST_CHANNELS, SpaceExt, SpeakersExt},
};
use foley_dsp::{Ramp, Slope};

use super::World;
use crate::Start;

/// At 20 °C and half humidity, air takes 3 dB off 8 kHz in about 30 m, and its loss goes with the
/// square of the frequency. So the cut-off is this, over the root of the distance.
const AIR_HERTZ_AT_A_METRE: f32 = 43_800.0;

/// An instance's level and direction, for all the listeners together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spatial {
    /// To the nearest listener.
    pub distance: f32,
    /// For the listener that hears it best.
    pub gain: f32,
    /// Each speaker's gain. Their squares add up to one.
    pub pan: [f32; MOST_CHANNELS],
}

impl Spatial {
    /// Each listener pulls the sound its own way by the power that it hears, so nothing jumps when
    /// another listener becomes the nearest.
    #[inline]
    pub fn of(start: &Start, world: &World) -> Option<Self> {
        let (position, law) = start.position.zip(start.graph.attenuation.as_ref())?;
        Some(Self::at(position, law, start, world))
    }

    /// For a play that is `offset` metres from its instance, or from the first listener if that has no place.
    pub fn scattered(offset: [f32; 3], start: &Start, world: &World) -> Option<Self> {
        let around_listener =
            || Some((world.listeners.iter().next()?.position(), &start.graph.scatter.as_ref()?.1));
        let (centre, law) =
            start.position.zip(start.graph.attenuation.as_ref()).or_else(around_listener)?;
        Some(Self::at(world.space.beside(centre, offset), law, start, world))
    }

    #[inline(always)]
    fn at(position: Position, law: &Attenuation, start: &Start, world: &World) -> Self {
        let mut heard = Self { distance: f32::INFINITY, gain: 0.0, pan: [0.0; MOST_CHANNELS] };
        let mut total = 0.0;
        for listener in world.listeners.iter() {
            let place = world.space.place(listener, position);
            let cone = start.graph.cone.zip(start.direction).map_or(1.0, |(cone, direction)| {
                cone.gain(direction, world.space.offset(position, listener.position())).0
            });
            let gain = law.gain(place.distance).0 * cone;
            heard.distance = heard.distance.min(place.distance.0);
            heard.gain = heard.gain.max(gain);
            // Where nobody hears it, it still has a direction to come back from.
            let pull = (gain * gain).max(1e-18);
            total += pull;
            let (shares, along) = (world.speakers.shares(place), pull / total);
            heard
                .pan
                .iter_mut()
                .zip(shares)
                .for_each(|(sum, share)| *sum += (share - *sum) * along);
        }
        heard.pan.iter_mut().for_each(|share| *share = share.abs().sqrt());
        heard
    }
}

/// The cut-off, in octaves above 1 Hz, at which a low-pass filter does nothing.
fn open_octaves(world: &World) -> f32 {
    libm::log2f(world.rate.hertz() as f32 / 2.0)
}

/// The cut-off that `distance` of air gives, in octaves.
pub(super) fn air_octaves(Metres(distance): Metres, strength: f32) -> f32 {
    libm::log2f(AIR_HERTZ_AT_A_METRE / (distance * strength).max(1.0).sqrt())
}

/// One quantum of an occlusion from 0 to 1: its gain, and its cut-off in octaves.
pub(super) fn occlude(amount: &mut Ramp, world: &World) -> (Slope, f32) {
    let Slope { from, to } = amount.tick();
    let gain =
        |amount: f32| Gain::from(foley_core::Decibels(world.space.occluded_level.0 * amount)).0;
    let (open, shut) = (open_octaves(world), libm::log2f(world.space.occluded_low_pass.0));
    (Slope::new(gain(from), gain(to)), open + (shut - open) * to)
}
