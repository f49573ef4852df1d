//! The distortion.

use foley_core::{
    Block, Effect, EffectKind, EffectSetting,
    internal::{EffectKindExt, EffectSettingExt, MOST_CHANNELS},
};
use foley_dsp::Distortion;

use super::WetDry;
use crate::strip::glide;

pub(super) fn kind() -> EffectKind {
    let drive = EffectSetting::new("driveDb", 12.0, -24.0..=60.0)
        .about("decibels", "How far the signal is raised before it is clipped.");
    EffectKind::new("distortion", [drive].into_iter().chain(WetDry::settings(1.0, 0.0)), |_, _| {
        Distorting::default()
    })
    .about("Clips the signal softly.")
}

#[derive(Default)]
struct Distorting {
    channels: [Distortion; MOST_CHANNELS],
    last_drive: Option<f32>,
    mix: WetDry,
}

impl Effect for Distorting {
    fn process(&mut self, block: &mut Block, settings: &[f32], _: Option<&Block>) {
        let &[drive_db, wet, dry] = settings else { return };
        let drive = glide(&mut self.last_drive, super::linear(drive_db));
        self.mix.process(block, wet, dry, |block| {
            for (channel, plane) in self.channels.iter_mut().zip(block.planes_mut()) {
                channel.process(plane, drive);
            }
        });
    }

    fn reset(&mut self) {
        *self = Self::default();
    }
}
