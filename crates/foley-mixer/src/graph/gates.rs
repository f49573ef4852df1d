//! What solos, mutes and the player's volumes leave open.

use foley_core::{Buses, internal::declick_quanta, limits::BUSES};

use super::BusGraph;

impl BusGraph {
    pub(super) fn set_gates(&mut self) {
        let mut soloed = [false; BUSES];
        for strip in self.in_order() {
            soloed[strip.id.slot()] = self.lineage(strip.id).any(|above| above.is_soloed);
        }
        let is_all_open = !soloed.contains(&true);
        // A soloed bus needs what feeds it, and is heard through what it feeds.
        let (mut feeds_solo, mut carries_solo) = (soloed, soloed);
        for strip in self.in_order().rev() {
            feeds_solo[strip.id.slot()] |=
                strip.outlets.iter().any(|outlet| feeds_solo[outlet.to.slot()]);
        }
        for strip in self.in_order() {
            for outlet in &strip.outlets {
                carries_solo[outlet.to.slot()] |= carries_solo[strip.id.slot()];
            }
        }

        for index in 0..self.order.len() {
            let slot = self.order[index];
            let Some(strip) = &self.strips[slot] else { continue };
            let mut gains = [0.0; 1 + foley_core::limits::BUS_SENDS];
            for (gain, outlet) in gains.iter_mut().zip(&strip.outlets) {
                if is_all_open || carries_solo[slot] || feeds_solo[outlet.to.slot()] {
                    *gain = outlet.knob.map_or(1.0, |_| self.bypassed_gain(strip.id, outlet.to).0);
                }
            }
            let Some(strip) = &mut self.strips[slot] else { continue };
            let ticks = if strip.is_awake { declick_quanta(self.rate) } else { 0 };
            strip
                .outlets
                .iter_mut()
                .zip(gains)
                .for_each(|(outlet, gain)| outlet.gate.follow(gain, ticks));
            strip.voice_gate.follow(f32::from(u8::from(is_all_open || feeds_solo[slot])), ticks);
            strip.trim.follow(strip.wanted_trim(), ticks);
        }
    }
}
