//! The levels of the instances that ask to be measured.

use foley_core::{Gain, QUANTUM, Sounds};

use super::Voices;

/// The time constant in seconds: short enough for syllables, and longer than a period of a low voice.
const SMOOTHING: f32 = 0.015;
/// −120 dBFS. Less than this is zero, so that a decay makes no denormals.
const LEAST_POWER: f32 = 1e-12;

impl Voices {
    pub(super) fn measure_levels(&mut self, sounds: &mut impl Sounds) {
        let quanta = SMOOTHING * self.world.rate.hertz() as f32 / QUANTUM as f32;
        self.metered.retain_mut(|(id, smoothed)| {
            let instance = self.instances[id.slot()].as_ref().filter(|it| it.start.id == *id);
            let Some(instance) = instance else { return false };
            let power = instance.power(self.world.now, &mut self.trees, sounds);
            *smoothed += (power - *smoothed) / (1.0 + quanta);
            if *smoothed < LEAST_POWER {
                *smoothed = 0.0;
            }
            self.board.post_level(*id, Gain(smoothed.sqrt()));
            true
        });
    }
}
