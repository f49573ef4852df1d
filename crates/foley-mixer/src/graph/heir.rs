//! One mixer taking over from another while it plays.

use foley_core::declick_quanta;

use super::BusGraph;
use crate::strip::{Strip, find_mut};

impl BusGraph {
    /// Takes over whatever of `old` is the same: tails, ramps, and all that the game has set. It allocates
    /// and frees nothing. This graph must come from [`MixerControl::replan`](crate::MixerControl::replan).
    #[doc(hidden)]
    pub fn inherit(&mut self, old: &mut Self) {
        let ticks = 4 * declick_quanta(self.rate);
        for strip in self.strips.iter_mut().flatten() {
            find_mut(&mut old.strips, strip.id)
                .into_iter()
                .for_each(|old| strip.inherit(old, ticks));
        }
        for overlay in &mut self.overlays {
            old.overlays
                .iter()
                .filter(|old| old.name == overlay.name)
                .for_each(|old| overlay.weight = old.weight);
        }
        for ducker in &mut self.duckers {
            old.duckers.iter().for_each(|old| ducker.inherit(old));
        }
        self.settle_ducks();
        std::mem::swap(&mut self.limiter, &mut old.limiter);
        self.has_paused = old.has_paused;
    }
}

impl Strip {
    fn inherit(&mut self, old: &mut Self, ticks: u32) {
        for knob in &mut self.knobs {
            if let Some(old) = old.knobs.iter().find(|old| old.key == knob.key) {
                knob.inherit(old, ticks);
            }
        }
        for (insert, old) in self.inserts.iter_mut().zip(&mut old.inserts) {
            insert.inherit(old);
        }
        for (outlet, old) in
            self.outlets.iter_mut().zip(&old.outlets).filter(|(new, old)| new.to == old.to)
        {
            (outlet.gate, outlet.last_gain) = (old.gate, old.last_gain);
        }
        let kept = |index: usize, own, set| {
            if self.declared[index] == old.declared[index] { set } else { own }
        };
        (self.is_muted, self.is_soloed) =
            (kept(0, self.is_muted, old.is_muted), kept(1, self.is_soloed, old.is_soloed));
        (self.player_volume, self.is_paused, self.is_awake) =
            (old.player_volume, old.is_paused, old.is_awake);
        (self.trim, self.voice_gate, self.last_gain, self.peak) =
            (old.trim, old.voice_gate, old.last_gain, old.peak);
        self.output.copy_from(&old.output);
    }
}
