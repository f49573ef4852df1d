//! The reverb.

use std::f32::consts::FRAC_1_SQRT_2;

use foley_core::{
    Block, Effect, EffectKind, EffectSetting, SampleRate, Seconds,
    internal::{EffectKindExt, EffectSettingExt},
};
use foley_dsp::{FilterShape, Reverb};

use super::{
    WetDry,
    filter::Equaliser,
    line_bytes,
    stereo::{front_pair, surround},
};

pub(super) fn kind() -> EffectKind {
    let own = [
        EffectSetting::new("size", 1.0, 0.1..=4.0)
            .fixed()
            .about("", "Scales the room. It cannot change while playing."),
        EffectSetting::new("preDelay", 0.0, 0.0..=1.0)
            .fixed()
            .about("seconds", "A wait before the tail. It cannot change while playing."),
        EffectSetting::new("decay", 1.5, 0.1..=60.0)
            .geometric()
            .about("seconds", "The time to fall 60 dB at low frequencies."),
        EffectSetting::new("damping", 0.15, 0.0..=0.95)
            .about("", "The share by which that time is shorter at 8 kHz."),
        EffectSetting::new("highCut", 7000.0, 100.0..=96_000.0)
            .geometric()
            .about("hertz", "The cut-off of a low-pass filter on the tail."),
    ];
    EffectKind::new(
        "reverb",
        own.into_iter().chain(WetDry::settings(1.0, 0.0)),
        |format, settings| {
            let rate = format.rate;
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
    // Its sixteen lines add up to about a second for each unit of size, and each side has a pre-delay.
    .memory(|format, settings| line_bytes(format, settings[0] + 2.0 * settings[1] + 0.1))
    .about("A room. It is all wet by default, for use on a send.")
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
            let mut pair = front_pair(block);
            self.tone.filter(&mut pair, &[high_cut, FRAC_1_SQRT_2]);
            self.room.process(&mut pair, block.planes_mut());
            surround(block);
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
