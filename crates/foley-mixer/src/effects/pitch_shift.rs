//! The pitch shifter.

use foley_core::{
    Block, Effect, EffectKind, EffectSetting, Seconds,
    internal::{EffectKindExt, EffectSettingExt},
};
use foley_dsp::internal::PitchShifter;

use super::{WetDry, line_bytes};

pub(super) fn kind() -> EffectKind {
    let own = [
EffectSetting::new("semitones", 0.0, -24.0..=24.0).about("semitones", "How far it shifts."),
EffectSetting::new("window", 0.04, 0.01..=0.1).fixed().about("seconds", "The most that it repeats or skips at a time. Longer suits bass, and shorter suits attacks. It cannot change while playing."),
];
    EffectKind::new(
        "pitchShift",
        own.into_iter().chain(WetDry::settings(1.0, 0.0)),
        |format, values| {
            let window = Seconds(values[1].into());
            Shifting {
                shifter: PitchShifter::new(format.rate.frames(window) as usize, format.channels),
                window,
                mix: WetDry::default(),
            }
        },
    )
    .memory(|format, values| format.channels as u64 * line_bytes(format, 2.5 * values[1]))
    .about("Changes pitch and leaves speed alone. It delays the signal by about half its window.")
}

struct Shifting {
    shifter: PitchShifter,
    window: Seconds,
    mix: WetDry,
}

impl Effect for Shifting {
    fn process(&mut self, block: &mut Block, settings: &[f32], _: Option<&Block>) {
        let &[semitones, _, wet, dry] = settings else { return };
        let ratio = libm::exp2f(semitones / 12.0);
        self.mix.process(block, wet, dry, |block| self.shifter.process(block.planes_mut(), ratio));
    }

    fn longest_silence(&self, _: &[f32]) -> Seconds {
        Seconds(2.0 * self.window.0)
    }

    fn reset(&mut self) {
        self.shifter.reset();
        self.mix = WetDry::default();
    }
}
