//! A quantum in which only an instance's place has changed.
//!
//! That is most quanta for most instances in a moving scene, and it needs no walk of the tree: the voices
//! keep their own gains, and are only routed afresh.

use foley_core::{Buses, QUANTUM};
use foley_dsp::Slope;

use super::{Instance, World, hearing::Hearing, routes::Fader};
use crate::{
    agenda::Alarm,
    tree::{Forest, Inputs},
};

/// What a full tick leaves for the shifts that may follow it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Steady {
    /// The frame from which the tree needs a walk, whatever moves. Zero if it needs one now.
    pub until: u64,
    pub volume: f32,
}

impl Instance {
    pub(super) fn shift(
        &mut self,
        world: &World,
        forest: &mut Forest,
        buses: &impl Buses,
    ) -> Alarm {
        let hearing = Hearing::of(&self.start, world);
        let fader = Fader { gain: Slope::flat(self.steady.volume), level: self.steady.volume };
        let output = (forest.bank.bench.declick, world.speakers);
        let routing = self.routes.tick(
            &self.start,
            hearing.as_ref(),
            fader,
            &Inputs::default(),
            buses,
            output,
        );
        let threshold = self.start.graph.threshold;
        forest.each_voice(self.roots, &mut |bank, key| {
            bank.route(key, &routing.feeds, &routing.pan, routing.level, threshold)
        });
        let frame = if routing.is_moving { world.now + QUANTUM as u64 } else { self.steady.until };
        Alarm { frame, listener_slack: self.listener_slack(hearing), ..Alarm::OFF }
    }

    /// How far a listener must move to matter to its level.
    pub(super) fn listener_slack(&self, hearing: Option<Hearing>) -> f64 {
        // A little less than the gap, to allow for the rounding of distances.
        let gap = |(heard, law): (Hearing, &foley_core::Attenuation)| {
            (f64::from(heard.distance) * 0.9999 - f64::from(law.max.0)).max(0.0)
        };
        hearing.zip(self.start.graph.attenuation.as_ref()).map_or(f64::INFINITY, gap)
    }
}
