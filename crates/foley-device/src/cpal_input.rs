//! The system's microphones, through cpal.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use cpal::{
    Device, FromSample, SampleFormat, SizedSample, Stream, SupportedStreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use foley_core::SampleRate;

use crate::{
    cpal_host::{CpalHost, described, device_with_id, hushed, system_host},
    input::Sink,
    stream_errors::StreamErrors,
};

/// Frames that are handed on at a time.
const BLOCK: usize = 256;

fn find(id: Option<&str>) -> Result<(Device, SupportedStreamConfig), String> {
    let host = system_host()?;
    let device = match id {
        Some(id) => {
            device_with_id(&host, id).ok_or_else(|| format!("no device has the id {id:?}"))?
        }
        None => host.default_input_device().ok_or("the system has no input")?,
    };
    let config = device.default_input_config().map_err(|error| error.to_string())?;
    Ok((device, config))
}

impl CpalHost {
    pub fn microphones() -> Vec<crate::Device> {
        hushed(|| {
            let Ok(host) = system_host() else { return Vec::new() };
            let all = host.input_devices().into_iter().flatten();
            described(host.default_input_device(), all, |it| it.default_input_config().is_ok())
        })
    }

    pub fn microphone_rate(id: Option<&str>) -> Result<SampleRate, String> {
        let hertz = hushed(|| find(id))?.1.sample_rate();
        SampleRate::new(hertz).ok_or(format!("the device runs at {hertz} Hz, past the limit"))
    }

    pub fn listen(id: Option<&str>, sink: Sink, failed: Arc<AtomicBool>) -> Result<Stream, String> {
        let (device, config) = hushed(|| find(id))?;
        let build = match config.sample_format() {
            SampleFormat::F32 => build::<f32>,
            SampleFormat::F64 => build::<f64>,
            SampleFormat::I8 => build::<i8>,
            SampleFormat::I16 => build::<i16>,
            SampleFormat::I24 => build::<cpal::I24>,
            SampleFormat::I32 => build::<i32>,
            SampleFormat::U8 => build::<u8>,
            SampleFormat::U16 => build::<u16>,
            other => return Err(format!("the device's sample format, {other}, is not supported")),
        };
        hushed(|| build(&device, &config, sink, failed)).map_err(|error| error.to_string())
    }
}

fn build<T: SizedSample>(
    device: &Device,
    config: &SupportedStreamConfig,
    mut sink: Sink,
    failed: Arc<AtomicBool>,
) -> Result<Stream, cpal::Error>
where
    f32: FromSample<T>,
{
    let channels = usize::from(config.channels().max(1));
    let errors = StreamErrors::default();
    let earlier_errors = errors.clone();
    let take = move |input: &[T], _: &cpal::InputCallbackInfo| {
        earlier_errors.clear();
        for part in input.chunks(BLOCK * channels) {
            let mut means = [0.0; BLOCK];
            for (mean, frame) in means.iter_mut().zip(part.chunks_exact(channels)) {
                *mean = frame.iter().map(|it| it.to_sample::<f32>()).sum::<f32>() / channels as f32;
            }
            sink(&means[..part.len() / channels]);
        }
    };
    let on_error = move |error: cpal::Error| _ = failed.fetch_or(errors.is_fatal(&error), Relaxed);
    let stream = device.build_input_stream(config.config(), take, on_error, None)?;
    stream.play()?;
    Ok(stream)
}
