//! OpenAL Soft on its loopback device, with its limiter off.

use std::sync::Arc;

use alto::{Alto, Context, LoopbackAttrs, LoopbackDevice, Mono, Source, StaticSource, Stereo};
use foley_tests::signal::RATE;

use super::Mix;
use crate::workload::Workload;

pub fn open() -> (LoopbackDevice<Stereo<f32>>, Context) {
    open_with(false)
}

pub fn open_with(has_hrtf: bool) -> (LoopbackDevice<Stereo<f32>>, Context) {
    let library = std::env::var_os("OPENAL_LIBRARY").map_or_else(Alto::load_default, Alto::load);
    let library =
        library.expect("OpenAL Soft is missing: install it or micromamba, or set OPENAL_LIBRARY");
    let device = library.open_loopback(None).unwrap();
    let attributes = LoopbackAttrs {
        mono_sources: Some(1024),
        stereo_sources: Some(256),
        soft_hrtf: Some(has_hrtf),
        soft_output_limiter: Some(false),
        ..Default::default()
    };
    let context = device.new_context(RATE as i32, Some(attributes)).unwrap();
    (device, context)
}

/// Starts the workload's voices. With no `resampler`, it uses its default.
pub fn start(context: &Context, workload: &Workload, resampler: Option<&str>) -> Vec<StaticSource> {
    let buffer = |clip: &Vec<f32>| {
        Arc::new(context.new_buffer::<Mono<f32>, _>(&clip[..], workload.clip_rate as i32).unwrap())
    };
    let buffers: Vec<_> = workload.clips.iter().map(buffer).collect();
    let named = |name: &str| {
        context
            .enumerate_soft_resamplers()
            .iter()
            .position(|known| known.to_str() == Ok(name))
            .expect(name)
    };
    let (resampler, mut sources) = (resampler.map(named), Vec::new());
    for voice in &workload.voices {
        let mut source = context.new_static_source().unwrap();
        source.set_buffer(buffers[voice.clip].clone()).unwrap();
        resampler.into_iter().for_each(|index| source.set_soft_resampler(index as i32).unwrap());
        source.set_looping(true);
        source.set_pitch(voice.pitch).unwrap();
        source.set_gain(workload.gain).unwrap();
        source.set_position(voice.position.unwrap_or_default()).unwrap();
        source.play();
        sources.push(source);
    }
    sources
}

pub fn mix(workload: &Workload, resampler: Option<&str>) -> Mix {
    let (mut device, context) = open();
    let sources = start(&context, workload, resampler);
    Box::new(move |output| {
        let _keep = (&sources, &context);
        device.soft_render_samples(output);
    })
}
