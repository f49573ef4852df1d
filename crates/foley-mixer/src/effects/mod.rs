//! The built-in effects. Each reaches the mixer as a user's own would, through an [`EffectKind`].

mod bit_crush;
mod chorus;
mod convolution;
mod delay;
mod distortion;
mod dynamics;
mod filter;
mod pitch_shift;
mod reverb;
pub(crate) mod stereo;

use foley_core::{
    Block, Decibels, EffectKind, EffectSetting, Gain, OutputFormat, Seconds,
    internal::EffectSettingExt,
};

use crate::strip::glide;

pub(crate) fn built_in() -> Vec<EffectKind> {
    let others = [
        dynamics::compressor(),
        dynamics::limiter(),
        delay::kind(),
        reverb::kind(),
        distortion::kind(),
        chorus::kind(),
        pitch_shift::kind(),
        bit_crush::kind(),
        convolution::kind(),
    ];
    filter::kinds().into_iter().chain(others).collect()
}

/// The memory that a delay line of `seconds` takes.
fn line_bytes(format: OutputFormat, seconds: f32) -> u64 {
    format.rate.frames(Seconds(seconds.into())) * size_of::<f32>() as u64
}

fn linear(decibels: f32) -> f32 {
    Gain::from(Decibels(decibels)).0
}

/// Mixes an effect's output with its input.
#[derive(Default)]
struct WetDry {
    last: [Option<f32>; 2],
}

impl WetDry {
    fn settings(wet: f32, dry: f32) -> [EffectSetting; 2] {
        [
            EffectSetting::new("wet", wet, 0.0..=4.0)
                .about("gain", "The level of the effect's output."),
            EffectSetting::new("dry", dry, 0.0..=4.0).about("gain", "The level of its input."),
        ]
    }

    fn process(&mut self, block: &mut Block, wet: f32, dry: f32, effect: impl FnOnce(&mut Block)) {
        let mut processed = block.clone();
        effect(&mut processed);
        let (wet, dry) = (glide(&mut self.last[0], wet), glide(&mut self.last[1], dry));
        for (plane, processed) in block.planes_mut().iter_mut().zip(processed.planes_mut()) {
            dry.apply(plane);
            wet.apply(processed);
            plane.iter_mut().zip(processed).for_each(|(sum, sample)| *sum += *sample);
        }
    }
}
