//! From snapshots to what they do to each bus's knobs.

use foley_core::{
    NameHash, Problems,
    definition::{Mixer, Snapshot},
    internal::{EffectSettingExt, FIXED_SETTING},
};
use foley_dsp::Ramp;

use super::Layout;
use crate::knob::{FADER, Overlay, Override, PITCH};

/// The snapshots as they are laid over one another, each with its index in the file.
pub(super) fn in_order(mixer: &Mixer) -> Vec<(usize, &Snapshot)> {
    let mut snapshots: Vec<_> = mixer.snapshots.iter().enumerate().collect();
    snapshots.sort_by_key(|(_, snapshot)| snapshot.priority);
    snapshots
}

pub(super) fn overlay(snapshot: &Snapshot) -> Overlay {
    Overlay {
        name: NameHash::of(&snapshot.name),
        weight: Ramp::at(0.0),
        intensity: 0.0,
        holds: 0,
        fade_in: snapshot.fade,
        fade_out: snapshot.fade_out.unwrap_or(snapshot.fade),
    }
}

/// What all the snapshots do to one bus.
pub(crate) fn overrides(mixer: &Mixer, layout: &Layout, problems: &mut Problems) -> Vec<Override> {
    let mut overrides = Vec::new();
    for (overlay, (index, snapshot)) in in_order(mixer).into_iter().enumerate() {
        let Some(changes) = snapshot.buses.get(&layout.name) else { continue };
        let mut add = |key: &str, found: Result<(usize, f32), String>| match found {
            Ok((knob, position)) => overrides.push(Override { overlay, knob, position }),
            Err(cause) => {
                problems.error(format!("snapshots[{index}].buses.{}.{key}", layout.name), cause)
            }
        };
        if let Some(volume) = changes.volume {
            add("volume", Ok((FADER, volume.0)));
        }
        if let Some(pitch) = changes.pitch {
            add("pitch", Ok((PITCH, libm::log2f(pitch.0))));
        }
        for (to, gain) in &changes.sends {
            add(
                &format!("sends.{to}"),
                layout.send(to).map(|knob| (knob, gain.0)).ok_or_else(|| layout.no_send(to)),
            );
        }
        for (effect, settings) in
            changes.effects.iter().filter(|(effect, _)| !layout.bypassed.contains(effect))
        {
            for (key, value) in settings {
                let found = match layout.setting(effect, key) {
                    None => Err(layout.no_setting(effect, key)),
                    Some((_, setting)) if setting.fixed => Err(FIXED_SETTING.to_owned()),
                    Some((knob, setting)) => {
                        setting.checked_position(*value).map(|position| (knob, position))
                    }
                };
                add(&format!("effects.{effect}.{key}"), found);
            }
        }
    }
    overrides
}
