//! The compressor and the limiter.

use foley_core::{
    Block, Effect, EffectKind, EffectSetting, QUANTUM,
    internal::{EffectKindExt, EffectSettingExt},
};
use foley_dsp::{Compressor, CompressorSettings, Limiter, internal::TruePeakLimiter};

pub(super) fn compressor() -> EffectKind {
    let usual = CompressorSettings::default();
    let settings = [
        EffectSetting::new("thresholdDb", usual.threshold_db, -100.0..=0.0)
            .about("decibels", "The level above which it lowers the signal."),
        EffectSetting::new("ratio", usual.ratio, 1.0..=1000.0)
            .about("", "The decibels in for each one out, above that level."),
        EffectSetting::new("kneeDb", usual.knee_db, 0.0..=48.0)
            .about("decibels", "The width of the bend around that level."),
        EffectSetting::new("attack", usual.attack_seconds, 0.0..=2.0)
            .about("seconds", "How soon it lowers the signal."),
        EffectSetting::new("release", usual.release_seconds, 0.001..=10.0)
            .about("seconds", "How soon it lets go."),
        EffectSetting::new("makeupDb", usual.makeup_db, -48.0..=48.0)
            .about("decibels", "A gain after it."),
    ];
    EffectKind::new("compressor", settings, |format, _| {
        Compressing(Compressor::new(format.rate.hertz()))
    })
    .about("Lowers loud passages. With `sidechain`, it listens to that bus.")
}

struct Compressing(Compressor);

impl Effect for Compressing {
    fn process(&mut self, block: &mut Block, settings: &[f32], side_chain: Option<&Block>) {
        let &[threshold, ratio, knee, attack, release, makeup] = settings else { return };
        let mut now = CompressorSettings::default();
        (now.threshold_db, now.ratio, now.knee_db) = (threshold, ratio, knee);
        (now.attack_seconds, now.release_seconds, now.makeup_db) = (attack, release, makeup);
        self.0.process(&now, block.planes_mut(), side_chain.map(Block::planes));
    }

    fn reset(&mut self) {
        self.0.reset();
    }
}

pub(super) fn limiter() -> EffectKind {
    let settings = [
        EffectSetting::new("ceilingDb", 0.0, -60.0..=0.0)
            .about("decibels", "The level that nothing exceeds."),
        EffectSetting::new("release", 0.1, 0.001..=10.0).about("seconds", "How soon it lets go."),
        EffectSetting::new("truePeak", 0.0, 0.0..=1.0).fixed().about(
            "flag",
            "Whether it also holds down the peaks between samples, for 12 frames more of delay.",
        ),
    ];
    EffectKind::new("limiter", settings, |format, values| match values[2] {
0.0 => Limiting::Samples(Limiter::new(format.rate.hertz(), format.channels)),
_ => Limiting::TruePeaks(Box::new(TruePeakLimiter::new(format.rate.hertz(), format.channels))),
}).about("Holds peaks down. It delays its bus by 128 frames, which is made up for only on the master.")
}

enum Limiting {
    Samples(Limiter),
    TruePeaks(Box<TruePeakLimiter>),
}

impl Effect for Limiting {
    fn process(&mut self, block: &mut Block, settings: &[f32], _: Option<&Block>) {
        let &[ceiling_db, release, _] = settings else { return };
        let limiter = match self {
            Self::Samples(limiter) => limiter,
            Self::TruePeaks(outer) => &mut outer.limiter,
        };
        limiter.set_ceiling(super::linear(ceiling_db));
        limiter.set_release_seconds(release);
        match self {
            Self::Samples(limiter) => limiter.process(block.planes_mut()),
            Self::TruePeaks(limiter) => limiter.process(block.planes_mut()),
        }
    }

    fn latency_frames(&self) -> usize {
        match self {
            Self::Samples(_) => QUANTUM,
            Self::TruePeaks(_) => TruePeakLimiter::LATENCY,
        }
    }

    fn reset(&mut self) {
        match self {
            Self::Samples(limiter) => limiter.reset(),
            Self::TruePeaks(limiter) => limiter.reset(),
        }
    }
}
