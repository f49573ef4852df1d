//! The reverb.

use std::f32::consts::FRAC_1_SQRT_2;

use foley_core::{
    Block, Effect, EffectKind, EffectSetting, SampleRate, Seconds, Speakers,
    internal::{EffectKindExt, EffectSettingExt, SpeakersExt},
};
use foley_dsp::{FilterShape, Plane, Reverb, Slope};

use super::{WetDry, filter::Equaliser, line_bytes};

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

/// The block folded down to left and right.
fn front_pair(block: &Block) -> [Plane; 2] {
    let planes = block.planes();
    let mut pair = [planes[0], planes[1]];
    for (channel, plane) in planes.iter().enumerate().skip(2) {
        for (side, gain) in pair.iter_mut().zip(block.speakers().remap(channel, Speakers::Stereo)) {
            side.iter_mut().zip(plane).for_each(|(sum, sample)| *sum += sample * gain);
        }
    }
    pair
}

/// Keeps the tail out of the centre and low-frequency channels, and its power that of stereo.
fn surround(block: &mut Block) {
    let speakers = block.speakers();
    let is_used = |channel| speakers.direction(channel).is_some_and(|[side, _]| side != 0.0);
    let gain =
        (2.0 / (0..speakers.channels()).filter(|channel| is_used(*channel)).count() as f32).sqrt();
    for (channel, plane) in block.planes_mut().iter_mut().enumerate() {
        Slope::flat(if is_used(channel) { gain } else { 0.0 }).apply(plane);
    }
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
            let speakers = block.speakers();
            let mut pair = front_pair(block);
            self.tone.filter(&mut pair, &[high_cut, FRAC_1_SQRT_2]);
            self.room.process(&mut pair, block.planes_mut());
            if speakers != Speakers::Stereo {
                surround(block);
            }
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
