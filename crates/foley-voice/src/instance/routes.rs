//! From an instance's volume and place to its gains into buses.

use foley_core::{Buses, Rng, definition::Placement, limits::EVENT_SENDS};
use foley_dsp::{Ramp, Slope, equal_power};

use crate::{
    Start,
    tree::Inputs,
    voice::{Feed, Feeds},
};

/// The ramps that keep a jump in position or send level from clicking.
#[derive(Clone, Debug, Default)]
pub(super) struct Routes {
    /// Left and right, for the instance's own bus and then for each send.
    gains: [[Ramp; 2]; 1 + EVENT_SENDS],
    fold: Ramp,
    is_set: bool,
}

/// One quantum of [`Routes`].
pub(super) struct Routing {
    pub feeds: Feeds,
    pub fold: Slope,
    /// The level of the loudest feed, before panning.
    pub level: f32,
    pub is_moving: bool,
}

impl Routes {
    /// `volume` is this quantum's, and `volume_level` the highest that it is heading for.
    #[allow(clippy::too_many_arguments, reason = "each is a separate factor of the gains")]
    pub fn tick(
        &mut self,
        start: &Start,
        placement: Option<Placement>,
        volume: Slope,
        volume_level: f32,
        inputs: &Inputs,
        buses: &impl Buses,
        declick: u32,
    ) -> Routing {
        let ticks = if std::mem::replace(&mut self.is_set, true) { declick } else { 0 };
        let (attenuation, pan) = match placement.zip(start.graph.attenuation.as_ref()) {
            Some((place, law)) => (law.gain(place.distance).0, equal_power(0.5 + 0.5 * place.side)),
            None => (1.0, [1.0; 2]),
        };
        self.fold.follow(f32::from(u8::from(placement.is_some())), ticks);
        let fold = self.fold.tick();
        let mut routing =
            Routing { feeds: Feeds::NONE, fold, level: 0.0, is_moving: fold.from != fold.to };

        let mut rng = Rng::new(start.seed.branch(0));
        let sends = start.graph.sends.iter().zip(start.sends).map(|(tap, bus)| {
            let gain = inputs.control(&tap.gain, tap.gain.draw(&mut rng));
            bus.map(|bus| (bus, gain * buses.bypassed_gain(start.bus, bus).0, tap.pre_fader))
        });
        let routes = [Some((start.bus, 1.0, false))].into_iter().chain(sends);
        for (ramps, route) in self.gains.iter_mut().zip(routes) {
            let Some((bus, gain, pre_fader)) = route else { continue };
            let (gain, fader, fader_level) = match pre_fader {
                true => (if attenuation > 0.0 { gain } else { 0.0 }, Slope::flat(1.0), 1.0),
                false => (gain * attenuation, volume, volume_level),
            };
            let gains = [0, 1].map(|side| {
                ramps[side].follow(gain * pan[side], ticks);
                routing.is_moving |= ramps[side].is_moving();
                ramps[side].tick() * fader
            });
            routing.feeds.push(Feed { bus, gains });
            routing.level = routing.level.max(gain * fader_level);
        }
        routing
    }
}
