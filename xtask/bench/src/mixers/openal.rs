//! OpenAL Soft on its loopback device, with its default resampler and its limiter off.

use std::sync::Arc;

use alto::{Alto, Context, LoopbackAttrs, LoopbackDevice, Mono, Source, Stereo};
use foley_tests::signal::RATE;

use super::Mix;
use crate::workload::Workload;

fn open() -> (LoopbackDevice<Stereo<f32>>, Context) {
    let library = std::env::var_os("OPENAL_LIBRARY").map_or_else(Alto::load_default, Alto::load);
    let library =
        library.expect("OpenAL Soft is missing: install it or micromamba, or set OPENAL_LIBRARY");
    let device = library.open_loopback(None).unwrap();
    let attributes = LoopbackAttrs {
        mono_sources: Some(1024),
        soft_hrtf: Some(false),
        soft_output_limiter: Some(false),
        ..Default::default()
    };
    let context = device.new_context(RATE as i32, Some(attributes)).unwrap();
    (device, context)
}

pub fn name() -> String {
    let (_device, context) = open();
    let default = context.new_static_source().unwrap().soft_resampler().unwrap();
    let resampler = &context.enumerate_soft_resamplers()[default as usize];
    format!("OpenAL Soft, default ({})", resampler.to_string_lossy())
}

pub fn mix(workload: &Workload) -> Mix {
    let (mut device, context) = open();
    let buffer = |clip: &Vec<f32>| {
        Arc::new(context.new_buffer::<Mono<f32>, _>(&clip[..], workload.clip_rate as i32).unwrap())
    };
    let buffers: Vec<_> = workload.clips.iter().map(buffer).collect();
    let mut sources = Vec::new();
    for voice in &workload.voices {
        let mut source = context.new_static_source().unwrap();
        source.set_buffer(buffers[voice.clip].clone()).unwrap();
        source.set_looping(true);
        source.set_pitch(voice.pitch).unwrap();
        source.set_gain(workload.gain).unwrap();
        source.set_position(voice.position.unwrap_or_default()).unwrap();
        source.play();
        sources.push(source);
    }
    Box::new(move |output| {
        let _keep = (&sources, &context);
        device.soft_render_samples(output);
    })
}
