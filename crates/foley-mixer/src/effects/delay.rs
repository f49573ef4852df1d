//! The delay.

use foley_core::{
    Block, Effect, EffectKind, EffectSetting, SampleRate, Seconds,
    internal::{EffectKindExt, EffectSettingExt},
};
use foley_dsp::Echo;

use super::{WetDry, line_bytes};
use crate::strip::glide;

const LONGEST_SECONDS: f32 = 4.0;

pub(super) fn kind() -> EffectKind {
    let own = [
        EffectSetting::new("time", 0.25, 0.001..=LONGEST_SECONDS)
            .about("seconds", "The time between echoes."),
        EffectSetting::new("feedback", 0.3, 0.0..=0.99)
            .about("", "How much of each echo makes the next."),
    ];
    EffectKind::new("delay", own.into_iter().chain(WetDry::settings(0.5, 1.0)), |format, _| {
        let rate = format.rate;
        let longest = rate.frames(Seconds(LONGEST_SECONDS.into())) as usize;
        Delay {
            rate,
            channels: (0..format.channels).map(|_| Echo::new(longest)).collect(),
            last_feedback: None,
            mix: WetDry::default(),
        }
    })
    .memory(|format, _| format.channels as u64 * line_bytes(format, LONGEST_SECONDS))
    .about("Repeats the signal.")
}

struct Delay {
    rate: SampleRate,
    channels: Vec<Echo>,
    last_feedback: Option<f32>,
    mix: WetDry,
}

impl Effect for Delay {
    fn process(&mut self, block: &mut Block, settings: &[f32], _: Option<&Block>) {
        let &[time, feedback, wet, dry] = settings else { return };
        let frames = self.rate.frames(Seconds(time.into())) as usize;
        let feedback = glide(&mut self.last_feedback, feedback);
        self.mix.process(block, wet, dry, |block| {
            for (echo, plane) in self.channels.iter_mut().zip(block.planes_mut()) {
                echo.process(plane, frames, feedback);
            }
        });
    }

    fn longest_silence(&self, settings: &[f32]) -> Seconds {
        Seconds(settings.first().copied().unwrap_or(LONGEST_SECONDS).into())
    }

    fn reset(&mut self) {
        self.channels.iter_mut().for_each(Echo::reset);
        (self.last_feedback, self.mix) = (None, WetDry::default());
    }
}
