//! The system's outputs, through cpal.

use std::sync::atomic::Ordering::Relaxed;

use cpal::{
    Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, SupportedStreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use foley_core::{ChannelOrder, OutputFormat, SampleRate, Speakers};

use crate::host::{Found, Host, Loan};

/// Frames rendered at a time on the way to the device's own sample format.
const CONVERSION_FRAMES: usize = 1024;

pub(crate) struct CpalHost {
    found: Option<(Device, SupportedStreamConfig)>,
    speakers: Speakers,
}

impl CpalHost {
    pub fn new(speakers: Speakers) -> Self {
        Self { found: None, speakers }
    }

    pub fn list() -> Vec<crate::Device> {
        hushed(|| {
            let Ok(host) = system_host() else { return Vec::new() };
            let all = host.output_devices().into_iter().flatten();
            described(host.default_output_device(), all, |it| it.default_output_config().is_ok())
        })
    }

    /// The device with this id, if it can be opened.
    fn by_id(&self, id: &str) -> Option<Device> {
        system_host()
            .ok()?
            .device_by_id(&id.parse().ok()?)
            .filter(|device| self.config(device).is_ok())
    }

    /// The device's usual format, but with the wanted channels if it has more than that gives.
    fn config(&self, device: &Device) -> Result<SupportedStreamConfig, cpal::Error> {
        // A device can be listed and still not exist; this is the call that tells.
        let usual = device.default_output_config()?;
        let channels = self.speakers.channels();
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

/// The host that `cpal::default_host` gives. That panics when the system's sound is set up wrongly, as by
/// a typo in `.asoundrc`.
pub(crate) fn system_host() -> Result<cpal::Host, String> {
    let mut cause = "the system has no output".to_owned();
    // A game may have turned these on in cpal for its own use. They are never the default.
    let is_usual = |id: &cpal::HostId| !["JACK", "ASIO"].contains(&id.name());
    for id in cpal::available_hosts().into_iter().filter(is_usual) {
        match cpal::host_from_id(id) {
            Ok(host) => return Ok(host),
            Err(error) => cause = format!("the system's sound settings cannot be read: {error}"),
        }
    }
    Err(cause)
}

/// Each device that is usable, once, the default first.
pub(crate) fn described(
    default: Option<Device>,
    others: impl Iterator<Item = Device>,
    is_usable: impl Fn(&Device) -> bool,
) -> Vec<crate::Device> {
    let (default_id, mut devices) = (default.as_ref().and_then(id_of), Vec::<crate::Device>::new());
    for device in default.into_iter().chain(others).filter(is_usable) {
        if let Some(id) = id_of(&device).filter(|id| devices.iter().all(|it| it.id != *id)) {
            let name = device.description().map_or_else(|_| id.clone(), |it| it.name().to_owned());
            devices.push(crate::Device { is_default: default_id.as_ref() == Some(&id), id, name });
        }
    }
    devices
}

/// Whether a stream that has met `error` has stopped.
pub(crate) fn is_fatal(error: &cpal::Error) -> bool {
    !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied)
}

fn id_of(device: &Device) -> Option<String> {
    device.id().ok().map(|id| id.to_string())
}

/// ALSA prints to stderr each time that it is asked for a missing device, and it is asked every second.
pub(crate) fn hushed<T>(ask: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    let _messages = alsa::Output::local_error_handler();
    ask()
}

impl Host for CpalHost {
    type Stream = Stream;

    fn find(&mut self, chosen: Option<&str>) -> Result<Found, String> {
        hushed(|| {
            let chosen = chosen.and_then(|id| self.by_id(id));
            let is_chosen = chosen.is_some();
            let host = system_host()?;
            let device = chosen.or_else(|| host.default_output_device());
            let device = device.ok_or("the system has no output")?;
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
            Ok(Found { format, is_chosen })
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

    fn has_changed(&mut self, chosen: Option<&str>) -> bool {
        let open = self.found.as_ref().and_then(|(device, _)| id_of(device));
        // A device that is open may refuse to be probed. If it goes, its stream says so.
        if chosen.is_some() && chosen == open.as_deref() {
            return false;
        }
        hushed(|| {
            let best = chosen.and_then(|id| self.by_id(id));
            best.or_else(|| system_host().ok()?.default_output_device()).as_ref().and_then(id_of)
                != open
        })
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
    let fill = move |output: &mut [T], info: &cpal::OutputCallbackInfo| {
        let times = info.timestamp();
        loan.set_latency(times.playback.saturating_duration_since(times.callback));
        for part in output.chunks_mut(rendered.len()) {
            let rendered = &mut rendered[..part.len()];
            loan.render(rendered);
            for (sample, value) in part.iter_mut().zip(rendered) {
                *sample = T::from_sample(value.clamp(-highest, highest));
            }
        }
    };
    let on_error = move |error: cpal::Error| {
        if is_fatal(&error) {
            health.has_failed.store(true, Relaxed);
        }
    };
    let stream = device.build_output_stream(config.config(), fill, on_error, None)?;
    stream.play()?;
    Ok(stream)
}
