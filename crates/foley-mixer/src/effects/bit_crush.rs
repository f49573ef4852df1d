//! The bit crusher.

use foley_core::{
    Block, Effect, EffectKind, EffectSetting,
    internal::{EffectKindExt, EffectSettingExt, MOST_CHANNELS},
};

use super::WetDry;

pub(super) fn kind() -> EffectKind {
    let own = [
        EffectSetting::new("bits", 8.0, 1.0..=24.0)
            .about("", "The bits that each sample is rounded to."),
        EffectSetting::new("rate", 384_000.0, 100.0..=384_000.0).geometric().about(
            "hertz",
            "How often it takes a new sample, if that is less often than the mix does.",
        ),
    ];
    EffectKind::new("bitCrush", own.into_iter().chain(WetDry::settings(1.0, 0.0)), |format, _| {
        Crushing::new(format.rate.hertz() as f32)
    })
    .about("Lowers the bit depth and the sample rate, with no dither or filter.")
}

struct Crushing {
    hertz: f32,
    held: [f32; MOST_CHANNELS],
    /// The frames until it takes a new sample.
    wait: f32,
    mix: WetDry,
}

impl Crushing {
    fn new(hertz: f32) -> Self {
        Self { hertz, held: [0.0; MOST_CHANNELS], wait: 0.0, mix: WetDry::default() }
    }
}

impl Effect for Crushing {
    fn process(&mut self, block: &mut Block, settings: &[f32], _: Option<&Block>) {
        let &[bits, rate, wet, dry] = settings else { return };
        let (levels, period, first_wait) =
            (libm::exp2f(bits - 1.0), (self.hertz / rate).max(1.0), self.wait);
        self.mix.process(block, wet, dry, |block| {
            for (plane, held) in block.planes_mut().iter_mut().zip(&mut self.held) {
                self.wait = first_wait;
                for sample in plane {
                    if self.wait < 0.5 {
                        *held = libm::roundf(*sample * levels) / levels;
                        self.wait += period;
                    }
                    self.wait -= 1.0;
                    *sample = *held;
                }
            }
        });
    }

    fn reset(&mut self) {
        *self = Self::new(self.hertz);
    }
}
