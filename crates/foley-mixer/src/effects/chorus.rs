//! The chorus, which is also the flanger.

use std::f64::consts::TAU;

use foley_core::{
    Block, Effect, EffectKind, EffectSetting, QUANTUM, Seconds,
    internal::{EffectKindExt, EffectSettingExt},
};
use foley_dsp::internal::MovingDelay;

use super::{WetDry, line_bytes};
use crate::strip::glide;

const LONGEST_DELAY: f32 = 0.05;
const LONGEST_SECONDS: f32 = 2.0 * LONGEST_DELAY;

pub(super) fn kind() -> EffectKind {
    let own = [
        EffectSetting::new("delay", 0.015, 0.0001..=LONGEST_DELAY)
            .about("seconds", "The least that the copy is delayed."),
        EffectSetting::new("depth", 0.004, 0.0..=LONGEST_DELAY)
            .about("seconds", "How much more it is delayed at the far end of its sweep."),
        EffectSetting::new("rate", 0.8, 0.0..=20.0).about(
            "hertz",
            "Its sweeps in a second. Each channel is a quarter of one behind the last.",
        ),
        EffectSetting::new("feedback", 0.0, -0.95..=0.95)
            .about("", "How much of the copy is delayed again."),
    ];
    EffectKind::new("chorus", own.into_iter().chain(WetDry::settings(0.7, 0.7)), |format, _| {
        let longest = format.rate.frames(Seconds(LONGEST_SECONDS.into())) as usize;
        Chorus {
            hertz: format.rate.hertz().into(),
            channels: vec![(MovingDelay::new(longest), None); format.channels],
            phase: 0.0,
            last_feedback: None,
            mix: WetDry::default(),
        }
    })
    .memory(|format, _| format.channels as u64 * line_bytes(format, LONGEST_SECONDS))
    .about("Adds a copy whose delay sweeps. A delay of about 0.001 with feedback is a flanger.")
}

struct Chorus {
    hertz: f64,
    /// Each one's line, and the frames of delay that its last block ended on.
    channels: Vec<(MovingDelay, Option<f32>)>,
    phase: f64,
    last_feedback: Option<f32>,
    mix: WetDry,
}

impl Effect for Chorus {
    fn process(&mut self, block: &mut Block, settings: &[f32], _: Option<&Block>) {
        let &[delay, depth, rate, feedback, wet, dry] = settings else { return };
        self.phase = (self.phase + f64::from(rate) * QUANTUM as f64 / self.hertz) % 1.0;
        let feedback = glide(&mut self.last_feedback, feedback);
        self.mix.process(block, wet, dry, |block| {
            for (((line, last), plane), number) in
                self.channels.iter_mut().zip(block.planes_mut()).zip(0u8..)
            {
                let sweep = 0.5 - 0.5 * libm::cos(TAU * (self.phase - f64::from(number) / 4.0));
                let frames = (f64::from(delay) + f64::from(depth) * sweep) * self.hertz;
                line.process(plane, glide(last, frames as f32), feedback);
            }
        });
    }

    fn longest_silence(&self, _: &[f32]) -> Seconds {
        Seconds(LONGEST_SECONDS.into())
    }

    fn reset(&mut self) {
        for (line, last) in &mut self.channels {
            line.reset();
            *last = None;
        }
        self.phase = 0.0;
        self.last_feedback = None;
        self.mix = WetDry::default();
    }
}
