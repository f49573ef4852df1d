//! What buses and events share in setting up effects, and what the built-in ones say of themselves.

use std::sync::Arc;

use easy_ext::ext;
use foley_json::internal::{Form, Key, Numbers, Shape, did_you_mean};

use crate::{
    Block, Buses, EffectKind, EffectSetting, OutputFormat, Problems, Sound, SoundLibrary,
    definition::BusEffect,
};

/// The message for a fixed setting that is given anything but a number.
pub const FIXED_SETTING: &str = "this setting cannot change while playing";

/// One instance's effects, in order. The mixer makes it, and the voices run it.
pub trait EffectChain: Send {
    /// Changes `block` in place. `settings` has those of each effect in turn. Returns whether it still holds
    /// sound; once it does not, it has forgotten the signal.
    fn process(&mut self, block: &mut Block, settings: &[f32], buses: &dyn Buses) -> bool;

    /// Forgets the signal.
    fn reset(&mut self);

    /// The place of an effect that has panicked or run away, if there is one.
    fn failed(&self) -> Option<usize>;
}

/// The kind that `effect` names. The user's kinds come last, and may stand in for built-in ones. An
/// unknown kind and unknown settings are warnings under `place`.
pub fn kind_of<'a>(
    effect: &BusEffect,
    kinds: &'a [EffectKind],
    place: &str,
    problems: &mut Problems,
) -> Option<&'a EffectKind> {
    let plain = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
    let name = plain(&effect.kind);
    let Some(kind) = kinds.iter().rfind(|kind| plain(kind.name()) == name) else {
        let hint = did_you_mean(&effect.kind, kinds.iter().map(EffectKind::name));
        let cause =
            format!("bypassed, as no effect {:?} is built in or registered{hint}", effect.kind);
        problems.warn(format!("{place}.type"), cause);
        return None;
    };
    for key in
        effect.settings.keys().filter(|key| kind.settings().iter().all(|known| known.name != **key))
    {
        problems.warn(format!("{place}.{key}"), format!("unknown key{}", kind.setting_hint(key)));
    }
    Some(kind)
}

/// `kind` with the impulse response that `effect` names, if it needs one. `None` means that the effect is bypassed, for
/// a cause that is among the `problems`, or because there are no `sounds` to look in.
pub fn with_impulse(
    kind: &EffectKind,
    effect: &BusEffect,
    sounds: Option<&mut (dyn SoundLibrary + '_)>,
    place: &str,
    problems: &mut Problems,
) -> Option<EffectKind> {
    let at = format!("{place}.impulse");
    let (bind, id) = match (kind.bind, &effect.impulse) {
        (Some(bind), Some(id)) => (bind, id),
        (Some(_), None) => {
            problems.warn(place, "bypassed, as it has no \"impulse\": the id of a sound");
            return None;
        }
        (None, id) => {
            if id.is_some() {
                problems.warn(at, "ignored: only a convolution has an impulse response");
            }
            return Some(kind.clone());
        }
    };
    let bound = sounds?.impulse(id).map_err(|cause| cause.to_string()).and_then(|sound| {
        let mut bound = bind(&sound).map_err(|cause| format!("{id:?} {cause}"))?;
        bound.impulse = Some(sound);
        Ok(bound)
    });
    bound.map_err(|cause| problems.error(at, cause)).ok()
}

#[ext(EffectSettingExt)]
pub impl EffectSetting {
    /// Says what it is counted in, which is empty for a plain number, and what it does.
    fn about(self, unit: &'static str, sentence: &'static str) -> EffectSetting {
        Self { unit, sentence, ..self }
    }

    /// The scale that it moves along: a frequency's is in octaves.
    fn position(&self, value: f32) -> f32 {
        if self.geometric { libm::log2f(value) } else { value }
    }

    /// The position of `value`, or why it cannot have that value.
    fn checked_position(&self, value: f32) -> Result<f32, String> {
        let refusal = || format!("must be from {} to {}", self.range.start(), self.range.end());
        self.range.contains(&value).then(|| self.position(value)).ok_or_else(refusal)
    }

    /// The numbers that it takes.
    fn numbers(&self) -> Numbers {
        // Widening 0.001 would give digits that nobody typed.
        let typed = |end: &f32| end.to_string().parse().unwrap_or(f64::from(*end));
        Numbers {
            unit: self.unit,
            ..Numbers::real(typed(self.range.start())..=typed(self.range.end()))
        }
    }

    /// It as a key of its effect.
    fn key(&self) -> Key {
        if self.unit == "flag" {
            let key = Key::new("", Shape::Flag, self.sentence);
            return Key {
                name: self.name.clone().into(),
                default: (self.default != 0.0).write(),
                ..key
            };
        }
        let key = Key::new("", Shape::Number(self.numbers()), self.sentence);
        Key { name: self.name.clone().into(), default: self.default.write(), ..key }
    }
}

#[ext(EffectKindExt)]
pub impl EffectKind {
    /// Says what it does.
    fn about(mut self, sentence: &'static str) -> EffectKind {
        self.sentence = sentence;
        self
    }

    /// The end of a message about `key`, which is not one of its settings.
    fn setting_hint(&self, key: &str) -> String {
        let names: Vec<_> = self.settings().iter().map(|setting| setting.name.as_str()).collect();
        match did_you_mean(key, &names) {
            hint if hint.is_empty() => format!("; {} has {}", self.name(), names.join(", ")),
            hint => hint,
        }
    }

    /// About how much memory one takes.
    fn bytes(&self, format: OutputFormat, settings: &[f32]) -> u64 {
        // The spectra of each channel of a response, and of two channels of input, take eight bytes for a frame.
        let spectra = |sound: &Arc<Sound>| {
            format.rate.frames(sound.length()) * 8 * (sound.channels() as u64 + 2)
        };
        (self.bytes)(format, settings).saturating_add(self.impulse.as_ref().map_or(0, spectra))
    }

    /// Makes it a kind that needs an impulse response. `bind` gives the kind that has one, or says why it cannot.
    fn needing_impulse(
        mut self,
        bind: fn(&Arc<Sound>) -> Result<EffectKind, String>,
    ) -> EffectKind {
        self.bind = Some(bind);
        self
    }

    /// The impulse response that it has been given.
    fn impulse(&self) -> Option<&Arc<Sound>> {
        self.impulse.as_ref()
    }

    /// What it does; empty if it has not said.
    fn sentence(&self) -> &'static str {
        self.sentence
    }
}
