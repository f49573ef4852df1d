//! Moving every knob: by its ramp and its drive, and then by the snapshots.

use foley_core::{
    NameHash, ParameterState, Pitch, QUANTUM, Seconds, Unit,
    internal::{SampleRateExt, declick_quanta},
};

use super::BusGraph;
use crate::{drive::Sources, knob::PITCH, strip::find};

impl BusGraph {
    pub(super) fn set_intensity(&mut self, name: NameHash, intensity: f32, fade: Seconds) {
        if let Some(index) = self.overlays.iter().position(|overlay| overlay.name == name) {
            self.overlays[index].intensity = intensity;
            self.aim_overlay(index, fade);
        }
    }

    pub(crate) fn count_holds(&mut self, name: NameHash, more: i32) {
        let Some(index) = self.overlays.iter().position(|overlay| overlay.name == name) else {
            return;
        };
        let overlay = &mut self.overlays[index];
        overlay.holds = overlay.holds.saturating_add_signed(more);
        let fade = if more > 0 { overlay.fade_in } else { overlay.fade_out };
        self.aim_overlay(index, fade);
        self.knobs_are_moving = true;
    }

    fn aim_overlay(&mut self, index: usize, fade: Seconds) {
        let ticks =
            if fade.0 > 0.0 || self.is_sounding() { self.rate.ramp_quanta(fade) } else { 0 };
        let overlay = &mut self.overlays[index];
        overlay.weight.follow(if overlay.holds > 0 { 1.0 } else { overlay.intensity }, ticks);
    }

    /// Does nothing the second time in a quantum. Returns whether any bus's pitch has changed.
    pub(crate) fn turn_knobs(&mut self, parameters: &[ParameterState]) -> bool {
        if std::mem::replace(&mut self.has_turned, true) || !self.knobs_are_moving {
            return false;
        }
        let mut are_moving = false;
        for overlay in &mut self.overlays {
            overlay.weight.tick();
            are_moving |= overlay.weight.is_moving();
        }
        self.levels.clear();
        self.levels.extend(
            self.names
                .iter()
                .filter_map(|(name, id)| Some((*name, find(&self.strips, *id)?.meter.rms()))),
        );
        let seconds = self.rate.seconds((self.quanta + 1) * QUANTUM as u64).0;
        for strip in self.strips.iter_mut().flatten() {
            let sources =
                Sources { parameters, levels: &self.levels, seconds, has_input: strip.has_input };
            let declick = if strip.is_awake { declick_quanta(self.rate) } else { 0 };
            for (index, knob) in strip.knobs.iter_mut().enumerate() {
                are_moving |=
                    knob.tick(&sources, if index == PITCH { 4 * declick } else { declick });
            }
            for change in &strip.overrides {
                let weight =
                    self.overlays.get(change.overlay).map_or(0.0, |overlay| overlay.weight.value());
                if weight > 0.0 {
                    let under = &mut strip.knobs[change.knob].position;
                    *under = *under * (1.0 - weight) + change.position * weight;
                }
            }
            strip
                .values
                .iter_mut()
                .zip(&strip.knobs)
                .for_each(|(value, knob)| *value = knob.value());
        }
        self.knobs_are_moving = are_moving;
        self.multiply_pitches()
    }

    fn multiply_pitches(&mut self) -> bool {
        let mut has_changed = false;
        // A bus is mixed before its parent, so backwards its parent comes first.
        for &slot in self.order.iter().rev() {
            let parent =
                self.strips[slot].as_ref().and_then(|strip| find(&self.strips, strip.parent?));
            let above = parent.map_or(1.0, |parent| parent.pitch);
            if let Some(strip) = &mut self.strips[slot] {
                let pitch = (above * strip.values[PITCH])
                    .clamp(*Pitch::RANGE.start() as f32, *Pitch::RANGE.end() as f32);
                has_changed |= std::mem::replace(&mut strip.pitch, pitch) != pitch;
            }
        }
        has_changed
    }
}
