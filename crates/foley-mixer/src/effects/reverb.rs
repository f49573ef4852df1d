//! The reverb.

use std::f32::consts::FRAC_1_SQRT_2;

use foley_core::{Block, Effect, EffectKind, EffectSetting, SampleRate, Seconds};
use foley_dsp::{FilterShape, Reverb};

use super::{WetDry, filter::Equaliser};

pub(super) fn kind() -> EffectKind {
    let own = [
        EffectSetting::new("size", 1.0, 0.1..=4.0).fixed(),
        EffectSetting::new("preDelay", 0.0, 0.0..=1.0).fixed(),
        EffectSetting::new("decay", 1.5, 0.1..=60.0).geometric(),
        EffectSetting::new("damping", 0.15, 0.0..=0.95),
        EffectSetting::new("highCut", 7000.0, 100.0..=96_000.0).geometric(),
    ];
    EffectKind::new(
        "reverb",
        own.into_iter().chain(WetDry::settings(1.0, 0.0)),
        |rate, settings| {
            let (size, pre_delay, decay) = (settings[0], settings[1], settings[2]);
            // A short decay needs short lines, or it is over before its echoes are dense.
            let mut room = Reverb::new(rate.hertz(), size * decay.sqrt().min(1.0), pre_delay);
            room.set_decay(decay, settings[3]);
            room.reset();
            let tone = Equaliser::new(FilterShape::LowPass, rate);
            Reverberation {
                rate,
                room,
                tone,
                last_decay: [decay, settings[3]],
                mix: WetDry::default(),
            }
        },
    )
}

struct Reverberation {
    rate: SampleRate,
    room: Reverb,
    tone: Equaliser,
    last_decay: [f32; 2],
    mix: WetDry,
}

impl Effect for Reverberation {
    fn process(&mut self, block: &mut Block, settings: &[f32], _: Option<&Block>) {
        let &[_, _, decay, damping, high_cut, wet, dry] = settings else { return };
        if std::mem::replace(&mut self.last_decay, [decay, damping]) != [decay, damping] {
            self.room.set_decay(decay, damping);
        }
        self.mix.process(block, wet, dry, |block| {
            self.tone.process(block, &[high_cut, FRAC_1_SQRT_2], None);
            self.room.process(block.front_mut());
        });
    }

    fn longest_silence(&self, _: &[f32]) -> Seconds {
        self.rate.seconds(self.room.longest_silence_frames() as u64)
    }

    fn reset(&mut self) {
        self.room.reset();
        self.tone.reset();
        self.mix = WetDry::default();
    }
}
