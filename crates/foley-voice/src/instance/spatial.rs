//! Attenuation, panning, air absorption and occlusion of a placed instance.

use std::f32::consts::SQRT_2;

use foley_core::{
    Attenuation, Gain, Listener, Metres, Position,
    internal::{FLAT_CHANNELS, ListenerExt, SpaceExt, SpeakersExt},
    limits::LISTENERS,
};
use foley_dsp::{Ramp, Slope};

use super::{World, surroundings::Way};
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
    /// Each speaker's gain, if plain gains place it. Their squares add up to one.
    pub pan: [f32; FLAT_CHANNELS],
    /// To the listeners' right, up and ahead, if the panner places it.
    pub direction: [f32; 3],
}

/// The listeners that count for a way. All do, if its own has been removed since.
fn counted<'a>(way: &'a Way, world: &'a World) -> impl Iterator<Item = &'a Listener> {
    let is_there = |index: usize| way.listeners[index] && world.listeners.get(index).is_some();
    let has_own = (0..LISTENERS).any(is_there);
    (0..LISTENERS)
        .filter(move |index| way.listeners[*index] || !has_own)
        .filter_map(|index| world.listeners.get(index))
}

fn cone_gain(start: &Start, position: Position, listener: &Listener, world: &World) -> f32 {
    start.graph.cone.zip(start.direction).map_or(1.0, |(cone, direction)| {
        cone.gain(direction, world.space.offset(position, listener.position())).0
    })
}

impl Spatial {
    const UNHEARD: Self =
        Self { distance: f32::INFINITY, gain: 0.0, pan: [0.0; FLAT_CHANNELS], direction: [0.0; 3] };

    /// Each listener pulls the sound its own way by the power that it hears, so nothing jumps when
    /// another listener becomes the nearest.
    #[inline]
    pub fn of(start: &Start, way: Option<&Way>, world: &World) -> Option<Self> {
        match start.position.zip(start.graph.attenuation.as_ref()) {
            Some((position, law)) => Some(Self::at(position, law, start, way, world)),
            None => Self::of_room_tone(way.filter(|way| way.has_path)?, world),
        }
    }

    /// A room's tone is wherever its path says. Inside the room, it is as loud as a sound with no place.
    fn of_room_tone(way: &Way, world: &World) -> Option<Self> {
        let direction = counted(way, world).next()?.relative(way.bend.map(f64::from));
        Some(Self { distance: 0.0, gain: SQRT_2, direction, ..Self::UNHEARD })
    }

    /// For a play that is `offset` metres from its instance, or from the first listener if that has no place.
    pub fn scattered(
        offset: [f32; 3],
        start: &Start,
        way: Option<&Way>,
        world: &World,
    ) -> Option<Self> {
        let around_listener =
            || Some((world.listeners.iter().next()?.position(), &start.graph.scatter.as_ref()?.1));
        let (centre, law) =
            start.position.zip(start.graph.attenuation.as_ref()).or_else(around_listener)?;
        Some(Self::at(world.space.beside(centre, offset), law, start, way, world))
    }

    #[inline(always)]
    fn at(
        position: Position,
        law: &Attenuation,
        start: &Start,
        way: Option<&Way>,
        world: &World,
    ) -> Self {
        let (mut heard, mut total) = (Self::UNHEARD, 0.0);
        // Gives how far this listener pulls the sound from where the earlier ones have it.
        let mut hear = |heard: &mut Self, listener: &Listener, distance: Metres| {
            let gain = law.gain(distance).0 * cone_gain(start, position, listener, world);
            heard.distance = heard.distance.min(distance.0);
            heard.gain = heard.gain.max(gain);
            // Where nobody hears it, it still has a direction to come back from.
            let pull = (gain * gain).max(1e-18);
            total += pull;
            pull / total
        };
        let blend = |sums: &mut [f32], own: &[f32], along: f32| {
            sums.iter_mut().zip(own).for_each(|(sum, own)| *sum += (own - *sum) * along);
        };
        if let Some(way) = way {
            for listener in counted(way, world) {
                let (distance, straight) = world.space.direction(listener, position);
                let along = hear(&mut heard, listener, distance);
                let bent = std::array::from_fn(|axis| straight[axis] + f64::from(way.bend[axis]));
                blend(&mut heard.direction, &listener.relative(bent), along);
            }
            return heard;
        }
        for listener in world.listeners.iter() {
            let place = world.space.place(listener, position);
            let along = hear(&mut heard, listener, place.distance);
            blend(&mut heard.pan, &world.speakers.shares(place), along);
        }
        heard.pan.iter_mut().for_each(|share| *share = share.abs().sqrt());
        heard
    }
}

/// A cut-off in octaves above 1 Hz: at 0 one that does nothing, and at 1 that of an occluded sound.
pub(super) fn dull_octaves(dullness: f32, world: &World) -> f32 {
    let open = libm::log2f(world.rate.hertz() as f32 / 2.0);
    open + (libm::log2f(world.space.occluded_low_pass.0) - open) * dullness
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
    (Slope::new(gain(from), gain(to)), dull_octaves(to, world))
}
