//! The system's default output, through cpal.

use std::sync::atomic::Ordering::Relaxed;

use cpal::{
    Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, SupportedStreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use foley_core::{ChannelOrder, OutputFormat, SampleRate};

use crate::{
    Wanted,
    host::{Host, Loan},
};

/// Frames rendered at a time on the way to the device's own sample format.
const CONVERSION_FRAMES: usize = 1024;

pub(crate) struct CpalHost {
    found: Option<(Device, SupportedStreamConfig)>,
    wanted: Wanted,
}

impl CpalHost {
    pub fn new(wanted: Wanted) -> Self {
        Self { found: None, wanted }
    }

    /// The device's usual format, but with the wanted channels if it has more than that gives.
    fn config(&self, device: &Device) -> Result<SupportedStreamConfig, cpal::Error> {
        // A device can be listed and still not exist; this is the call that tells.
        let usual = device.default_output_config()?;
        let channels = self.wanted.speakers.channels();
        if usize::from(usual.channels()) >= channels {
            return Ok(usual);
        }
        let mut fitting = device.supported_output_configs().into_iter().flatten().filter(|range| {
            usize::from(range.channels()) == channels
                && range.sample_format() == usual.sample_format()
        });
        Ok(fitting
            .find_map(|range| range.try_with_sample_rate(usual.sample_rate()))
            .unwrap_or(usual))
    }
}

/// ALSA prints to stderr each time that it is asked for a missing device, and it is asked every second.
fn hushed<T>(ask: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    let _messages = alsa::Output::local_error_handler();
    ask()
}

impl Host for CpalHost {
    type Stream = Stream;

    fn default_format(&mut self) -> Result<OutputFormat, String> {
        hushed(|| {
            let device =
                cpal::default_host().default_output_device().ok_or("the system has no output")?;
            let config = self.config(&device).map_err(|error| error.to_string())?;
            let hertz = config.sample_rate();
            let rate = SampleRate::new(hertz)
                .ok_or(format!("the device runs at {hertz} Hz, past the limit"))?;
            let order = if cfg!(target_os = "linux") && config.channels() > 4 {
                ChannelOrder::Alsa
            } else {
                ChannelOrder::Wav
            };
            let format = OutputFormat::new(rate, config.channels().into()).ordered(order);
            self.found = Some((device, config));
            Ok(format)
        })
    }

    fn open(&mut self, loan: Loan) -> Result<Stream, String> {
        let (device, config) = self.found.as_ref().ok_or("the system has no output")?;
        let build = match config.sample_format() {
            SampleFormat::F32 => build::<f32>,
            SampleFormat::F64 => build::<f64>,
            SampleFormat::I8 => build::<i8>,
            SampleFormat::I16 => build::<i16>,
            SampleFormat::I24 => build::<cpal::I24>,
            SampleFormat::I32 => build::<i32>,
            SampleFormat::I64 => build::<i64>,
            SampleFormat::U8 => build::<u8>,
            SampleFormat::U16 => build::<u16>,
            SampleFormat::U24 => build::<cpal::U24>,
            SampleFormat::U32 => build::<u32>,
            SampleFormat::U64 => build::<u64>,
            other => return Err(format!("the device's sample format, {other}, is not supported")),
        };
        hushed(|| build(device, config, loan)).map_err(|error| error.to_string())
    }

    fn default_has_changed(&mut self) -> bool {
        let default = hushed(|| cpal::default_host().default_output_device());
        default.and_then(|device| device.id().ok())
            != self.found.as_ref().and_then(|(device, _)| device.id().ok())
    }
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: &SupportedStreamConfig,
    mut loan: Loan,
) -> Result<Stream, cpal::Error> {
    let mut rendered = vec![0.0; CONVERSION_FRAMES * usize::from(config.channels().max(1))];
    // At exactly 1.0 the conversion to 24 bits would wrap around.
    let highest = if T::FORMAT.is_float() { f32::MAX } else { 1.0 - f32::EPSILON };
    let health = loan.health.clone();
    let fill = move |output: &mut [T], _: &_| {
        for part in output.chunks_mut(rendered.len()) {
            let rendered = &mut rendered[..part.len()];
            loan.render(rendered);
            for (sample, value) in part.iter_mut().zip(rendered) {
                *sample = T::from_sample(value.clamp(-highest, highest));
            }
        }
    };
    let on_error = move |error: cpal::Error| {
        if !matches!(
            error.kind(),
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
        ) {
            health.has_failed.store(true, Relaxed);
        }
    };
    let stream = device.build_output_stream(config.config(), fill, on_error, None)?;
    stream.play()?;
    Ok(stream)
}
