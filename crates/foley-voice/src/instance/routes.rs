//! From an instance's volume and place to its gains into buses.

use foley_core::{Buses, Rng, Speakers, limits::EVENT_SENDS};
use foley_dsp::{Ramp, Slope};

use super::hearing::Hearing;
use crate::{
    Start,
    tree::Inputs,
    voice::{Feed, Feeds, Pan},
};

/// A sound with no place is at unit gain in the front pair.
const UNPLACED: [f32; Speakers::MOST_CHANNELS] = [1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];

/// The ramps that keep a jump in position or send level from clicking.
#[derive(Clone, Debug, Default)]
pub(super) struct Routes {
    /// For the instance's own bus, and then for each send.
    gains: [Ramp; 1 + EVENT_SENDS],
    pan: [Ramp; Speakers::MOST_CHANNELS],
    fold: Ramp,
    is_set: bool,
}

/// One quantum of [`Routes`].
pub(super) struct Routing {
    pub feeds: Feeds,
    pub pan: Pan,
    /// The level of the loudest feed, before panning.
    pub level: f32,
    pub is_moving: bool,
}

/// An instance's volume in one quantum.
pub(super) struct Fader {
    pub gain: Slope,
    /// The highest that it is heading for.
    pub level: f32,
}

impl Routes {
    #[inline]
    pub fn tick(
        &mut self,
        start: &Start,
        hearing: Option<&Hearing>,
        fader: Fader,
        inputs: &Inputs,
        buses: &impl Buses,
        (declick, speakers): (u32, Speakers),
    ) -> Routing {
        let ticks = if std::mem::replace(&mut self.is_set, true) { declick } else { 0 };
        let mut is_moving = false;
        let mut follow = |ramp: &mut Ramp, target| {
            ramp.follow(target, ticks);
            is_moving |= ramp.is_moving();
            ramp.tick()
        };
        let (attenuation, targets) =
            hearing.map_or((1.0, UNPLACED), |heard| (heard.gain, heard.pan));
        let mut pan = Pan {
            fold: follow(&mut self.fold, u8::from(hearing.is_some()).into()),
            ..Pan::default()
        };
        let ramps = self.pan.iter_mut().zip(targets).take(speakers.channels());
        for (gain, (ramp, target)) in pan.gains.iter_mut().zip(ramps) {
            *gain = follow(ramp, target);
        }

        let mut rng = None;
        let sends = start.graph.sends.iter().zip(start.sends).map(|(tap, bus)| {
            let rng = rng.get_or_insert_with(|| Rng::new(start.seed.branch(0)));
            let gain = inputs.control(&tap.gain, tap.gain.draw(rng));
            bus.map(|bus| (bus, gain * buses.bypassed_gain(start.bus, bus).0, tap.pre_fader))
        });
        let routes = [Some((start.bus, 1.0, false))].into_iter().chain(sends);
        let (mut feeds, mut level) = (Feeds::NONE, 0.0f32);
        for (ramp, route) in self.gains.iter_mut().zip(routes) {
            let Some((bus, gain, pre_fader)) = route else { continue };
            let (gain, volume, volume_level) = match pre_fader {
                true => (if attenuation > 0.0 { gain } else { 0.0 }, Slope::flat(1.0), 1.0),
                false => (gain * attenuation, fader.gain, fader.level),
            };
            feeds.push(Feed { bus, gain: follow(ramp, gain) * volume });
            level = level.max(gain * volume_level);
        }
        Routing { feeds, pan, level, is_moving }
    }
}
