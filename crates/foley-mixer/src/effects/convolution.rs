//! Convolution with a recorded impulse response.

use std::sync::{Arc, OnceLock};

use foley_core::{
    Block, Effect, EffectKind, SampleRate, Seconds, Sound,
    internal::{EffectKindExt, read_frames},
    limits,
};
use foley_dsp::{
    Kernels, Step,
    internal::{Convolver, Response},
};

use super::{
    WetDry,
    stereo::{front_pair, surround},
};

/// It passes its input until it has been given a response.
pub(super) fn kind() -> EffectKind {
    with_response(SampleRate::default(), vec![vec![1.0]]).needing_impulse(bind)
}

fn bind(sound: &Arc<Sound>) -> Result<EffectKind, String> {
    if sound.length().0 > limits::IMPULSE_SECONDS.into() {
        let (length, limit) = (sound.length().0, limits::IMPULSE_SECONDS);
        return Err(format!(
            "lasts {length:.1} s, past the limit of {limit} s for an impulse response"
        ));
    } else if ![1, 2, 4].contains(&sound.channels()) {
        let channels = sound.channels();
        return Err(format!(
            "has {channels} channels; an impulse response has 1, 2, or 4 for true stereo"
        ));
    }
    let planes = read_frames(sound, 0..sound.frames())
        .map_err(|error| format!("cannot be read: {error}"))?;
    Ok(with_response(sound.rate(), planes))
}

fn with_response(own_rate: SampleRate, planes: Vec<Vec<f32>>) -> EffectKind {
    // All the instances of an event share its spectra.
    let shared = OnceLock::new();
    EffectKind::new("convolution", WetDry::settings(1.0, 0.0), move |format, _| {
        let prepare = || {
            let planes = Vec::from_iter(planes.iter().map(|plane| resample(plane, own_rate, format.rate)));
            Response::new(Kernels::detect(), &planes)
        };
        let (shared_rate, response) = shared.get_or_init(|| (format.rate, prepare()));
        let response = if *shared_rate == format.rate { response } else { &prepare() };
        Convolution {
            convolver: Convolver::new(response),
            length: format.rate.seconds(response.frames() as u64),
            mix: WetDry::default(),
        }
    })
    .about("A recorded room or speaker: the sound that `impulse` names. It is all wet by default, for use on a send.")
}

/// The response at another rate. More taps would add up to more, so they are scaled to keep its gain.
fn resample(plane: &[f32], from: SampleRate, to: SampleRate) -> Vec<f32> {
    if from == to {
        return plane.to_vec();
    }
    let (kernels, ratio) = (Kernels::detect(), f64::from(from.hertz()) / f64::from(to.hertz()));
    let (step, frames) = (Step::from_ratio(ratio), (plane.len() as f64 / ratio).ceil() as usize);
    let window = kernels.window(step, 0, frames);
    let mut source = [&vec![0.0; window.before], plane].concat();
    source.resize(window.len, 0.0);
    let mut output = vec![0.0; frames];
    kernels.resample(&source, 0, step, &mut output);
    output.iter_mut().for_each(|sample| *sample *= ratio as f32);
    output
}

struct Convolution {
    convolver: Convolver,
    length: Seconds,
    mix: WetDry,
}

impl Effect for Convolution {
    fn process(&mut self, block: &mut Block, settings: &[f32], _: Option<&Block>) {
        let &[wet, dry] = settings else { return };
        self.mix.process(block, wet, dry, |block| {
            let pair = self.convolver.process(&front_pair(block));
            // Left and right alternate, but for the centre and the subwoofer, which get none of it.
            for (plane, side) in block.planes_mut().iter_mut().zip(pair.iter().cycle()) {
                *plane = *side;
            }
            surround(block);
        });
    }

    /// A response can have a gap of any length before a late echo.
    fn longest_silence(&self, _: &[f32]) -> Seconds {
        self.length
    }

    fn reset(&mut self) {
        self.convolver.reset();
        self.mix = WetDry::default();
    }
}
