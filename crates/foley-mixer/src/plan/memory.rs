//! The memory that effects would take, worked out before any of them is made.

use foley_core::{
    EffectSetting, OutputFormat, Problems,
    definition::{Amount, Bus, BusEffect},
    internal::{EffectKindExt, kind_of, with_impulse},
    limits,
};

use super::Library;
use crate::MixerControl;

const MIB: u64 = 1 << 20;

pub(crate) fn of_bus(bus: &Bus, mixer: &MixerControl, sounds: &mut Library<'_>) -> u64 {
    bus.effects
        .iter()
        .filter_map(|effect| of_effect(effect, mixer, sounds))
        .fold(0, u64::saturating_add)
}

fn of_effect(effect: &BusEffect, mixer: &MixerControl, sounds: &mut Library<'_>) -> Option<u64> {
    let kind = kind_of(effect, &mixer.kinds, "", &mut Problems::default())?;
    let kind = with_impulse(kind, effect, sounds.as_deref_mut(), "", &mut Problems::default())?;
    let value = |setting: &EffectSetting| match effect.settings.get(&setting.name) {
        Some(Amount::Span(span)) if setting.range.contains(&span.max) => span.max,
        Some(Amount::Curve(_) | Amount::Modulator(_)) => *setting.range.end(),
        _ => setting.default,
    };
    let values: Vec<_> = kind.settings().iter().map(value).collect();
    Some(kind.bytes(OutputFormat::new(mixer.rate, mixer.settings.speakers.channels()), &values))
}

/// An error at the first of `buses`, each with its place, that takes a mixer which already holds
/// `taken` bytes past the limit.
pub(crate) fn check<'a>(
    mut taken: u64,
    buses: impl IntoIterator<Item = (&'a Bus, &'a str)>,
    mixer: &MixerControl,
    sounds: &mut Library<'_>,
) -> Problems {
    let (mut problems, mut first_past) = (Problems::default(), None);
    for (bus, place) in buses {
        taken = taken.saturating_add(of_bus(bus, mixer, sounds));
        first_past = first_past.or((taken > limits::MIXER_BYTES).then_some(place));
    }
    if let Some(place) = first_past {
        let cause = format!(
            "at {} Hz the mixer's effects would take {} MiB, past the limit of {} MiB; \
             have buses share a delay or a reverb through sends",
            mixer.rate.hertz(),
            taken.div_ceil(MIB),
            limits::MIXER_BYTES / MIB
        );
        problems.error(format!("{place}.effects").trim_start_matches('.'), cause);
    }
    problems
}
