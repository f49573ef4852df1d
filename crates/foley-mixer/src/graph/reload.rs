//! Hot reload: a newly planned mixer takes over the state of the one that is playing.

use foley_core::internal::declick_quanta;

use super::BusGraph;
use crate::strip::{Strip, find_mut};

impl BusGraph {
    pub(crate) fn take_state_from(&mut self, old: &mut Self) {
        let ticks = 4 * declick_quanta(self.rate);
        for strip in self.strips.iter_mut().flatten() {
            if let Some(old) = find_mut(&mut old.strips, strip.id) {
                strip.inherit(old, ticks);
            }
        }
        self.adopt_removed(old);
        for overlay in &mut self.overlays {
            if let Some(old) = old.overlays.iter().find(|old| old.name == overlay.name) {
                overlay.weight = old.weight;
                overlay.intensity = old.intensity;
                overlay.holds = old.holds;
            }
        }
        for ducker in &mut self.duckers {
            old.duckers.iter().for_each(|old| ducker.inherit(old));
        }
        self.settle_ducks();
        std::mem::swap(&mut self.limiter, &mut old.limiter);
        self.has_paused = old.has_paused;
        self.fold = old.fold;
        self.quanta = old.quanta;
    }

    /// Takes over the buses that the game has removed, but that are still fading or are scheduled to go
    /// later. The new plan has left their slots free.
    fn adopt_removed(&mut self, old: &mut Self) {
        for &slot in old.order.iter().rev() {
            if self.strips[slot].is_none()
                && let Some(mut strip) = old.strips[slot].take()
            {
                // Its overrides count the snapshots as they were before the edit.
                strip.overrides.clear();
                self.retiring += usize::from(strip.retires_in.is_some());
                self.strips[slot] = Some(strip);
                self.order.insert(0, slot);
            }
        }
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
            outlet.gate = old.gate;
            outlet.last_gain = old.last_gain;
        }
        // What the game set holds, unless the file has since changed that very switch.
        let kept = |index: usize, own, set| {
            if self.declared[index] == old.declared[index] { set } else { own }
        };
        self.is_muted = kept(0, self.is_muted, old.is_muted);
        self.is_soloed = kept(1, self.is_soloed, old.is_soloed);
        self.player_volume = old.player_volume;
        self.is_paused = old.is_paused;
        self.pause_fade = old.pause_fade;
        self.is_awake = old.is_awake;
        self.placer = old.placer.take();
        self.trim = old.trim;
        self.voice_gate = old.voice_gate;
        self.last_gain = old.last_gain;
        self.peak = old.peak;
        self.pitch = old.pitch;
        self.has_input = old.has_input;
        self.meter.inherit(&old.meter);
        self.output.copy_from(&old.output);
    }
}
