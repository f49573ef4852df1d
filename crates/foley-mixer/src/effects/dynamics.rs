//! The compressor and the limiter.

use foley_core::{Block, Effect, EffectKind, EffectSetting, QUANTUM};
use foley_dsp::{Compressor, CompressorSettings, Limiter};

pub(super) fn compressor() -> EffectKind {
    let usual = CompressorSettings::default();
    let settings = [
        EffectSetting::new("thresholdDb", usual.threshold_db, -100.0..=0.0),
        EffectSetting::new("ratio", usual.ratio, 1.0..=1000.0),
        EffectSetting::new("kneeDb", usual.knee_db, 0.0..=48.0),
        EffectSetting::new("attack", usual.attack_seconds, 0.0..=2.0),
        EffectSetting::new("release", usual.release_seconds, 0.001..=10.0),
        EffectSetting::new("makeupDb", usual.makeup_db, -48.0..=48.0),
    ];
    EffectKind::new("compressor", settings, |format, _| {
        Compressing(Compressor::new(format.rate.hertz()))
    })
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
        EffectSetting::new("ceilingDb", 0.0, -60.0..=0.0),
        EffectSetting::new("release", 0.1, 0.001..=10.0),
    ];
    EffectKind::new("limiter", settings, |format, _| {
        Limiting(Limiter::new(format.rate.hertz(), format.channels))
    })
}

struct Limiting(Limiter);

impl Effect for Limiting {
    fn process(&mut self, block: &mut Block, settings: &[f32], _: Option<&Block>) {
        let &[ceiling_db, release] = settings else { return };
        self.0.set_ceiling(super::linear(ceiling_db));
        self.0.set_release_seconds(release);
        self.0.process(block.planes_mut());
    }

    fn latency_frames(&self) -> usize {
        QUANTUM
    }

    fn reset(&mut self) {
        self.0.reset();
    }
}
