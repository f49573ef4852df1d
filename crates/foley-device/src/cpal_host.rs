//! The system's outputs, through cpal.

use std::sync::atomic::Ordering::Relaxed;

use cpal::{
    BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
    SupportedBufferSize, SupportedStreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use foley_core::{ChannelOrder, OutputFormat, SampleRate, Speakers};

use crate::{
    host::{Found, Host},
    loan::Loan,
    speaker_order,
    stream_errors::StreamErrors,
};

/// Frames rendered at a time on the way to the device's own sample format.
const CONVERSION_FRAMES: usize = 1024;

/// The fewest and the most frames in a callback that are asked of any device.
const BUFFER_FRAMES: [u32; 2] = [32, 16_384];

struct Chosen {
    device: Device,
    config: SupportedStreamConfig,
    /// The device's channel for each that is rendered.
    places: Vec<usize>,
}

pub(crate) struct CpalHost {
    found: Option<Chosen>,
    /// A buffer size that could not be opened. The device's usual one is taken in its place.
    refused_size: Option<u32>,
    speakers: Speakers,
}

impl CpalHost {
    pub fn new(speakers: Speakers) -> Self {
        Self { found: None, refused_size: None, speakers }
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
        device_with_id(&system_host().ok()?, id).filter(|device| self.config(device).is_ok())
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
    #[cfg(windows)]
    keep_com_alive();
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

/// cpal keeps a COM object that belongs to the first thread to ask for a device, and can crash once that thread has
/// ended. So the first is one that never does.
#[cfg(windows)]
fn keep_com_alive() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        let (done, wait) = std::sync::mpsc::channel::<()>();
        let _ = std::thread::Builder::new().name("foley-com".to_owned()).spawn(move || {
            drop((cpal::default_host().default_output_device(), done));
            loop {
                std::thread::park();
            }
        });
        let _ = wait.recv();
    });
}

/// On ALSA, cpal's own search changes the id first, and so misses some that it lists, such as `sysdefault:CARD=PCH`.
pub(crate) fn device_with_id(host: &cpal::Host, id: &str) -> Option<Device> {
    let listed = host.devices().ok()?.find(|device| id_of(device).as_deref() == Some(id));
    listed.or_else(|| host.device_by_id(&id.parse().ok()?))
}

fn nearest_size(frames: u32, supported: &SupportedBufferSize) -> u32 {
    let frames = frames.clamp(BUFFER_FRAMES[0], BUFFER_FRAMES[1]);
    match *supported {
        SupportedBufferSize::Range { min, max } => frames.min(max).max(min),
        SupportedBufferSize::Unknown => frames,
    }
}

/// Each device that is usable, once, the default first.
pub(crate) fn described(
    default: Option<Device>,
    others: impl Iterator<Item = Device>,
    is_usable: impl Fn(&Device) -> bool,
) -> Vec<crate::Device> {
    let (default_id, mut devices) = (default.as_ref().and_then(id_of), Vec::<crate::Device>::new());
    // ALSA's `null` throws everything away, as fast as it comes.
    let others = others.filter(|device| id_of(device).as_deref() != Some("alsa:null"));
    for device in default.into_iter().chain(others).filter(is_usable) {
        if let Some(id) = id_of(&device).filter(|id| devices.iter().all(|it| it.id != *id)) {
            let name = device.description().map_or_else(|_| id.clone(), |it| it.name().to_owned());
            devices.push(crate::Device { is_default: default_id.as_ref() == Some(&id), id, name });
        }
    }
    devices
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
            let channels = usize::from(config.channels().max(1));
            let labels =
                speaker_labels(&device).filter(|labels| channels > 2 && labels.len() == channels);
            let places =
                labels.and_then(|labels| speaker_order::channels_for(self.speakers, &labels));
            let places = places.unwrap_or_else(|| (0..channels).collect());
            let format = OutputFormat::new(rate, places.len()).ordered(order);
            self.found = Some(Chosen { device, config, places });
            Ok(Found { format, is_chosen })
        })
    }

    fn open(&mut self, loan: Loan, buffer_frames: Option<u32>) -> Result<Stream, String> {
        let chosen = self.found.as_ref().ok_or("the system has no output")?;
        let frames = buffer_frames.filter(|frames| self.refused_size != Some(*frames));
        let size = frames.map(|frames| nearest_size(frames, chosen.config.buffer_size()));
        let build = match chosen.config.sample_format() {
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
        let size = size.map_or(BufferSize::Default, BufferSize::Fixed);
        let stream = with_priority(loan, |loan| hushed(|| build(chosen, size, loan)))?;
        self.refused_size = frames.filter(|_| stream.is_err());
        stream.map_err(|error| error.to_string())
    }

    fn has_changed(&mut self, chosen: Option<&str>) -> bool {
        let open = self.found.as_ref().and_then(|found| id_of(&found.device));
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

/// Has the stream's threads start with the priority that `loan` wants, where they can.
fn with_priority<T: Send>(loan: Loan, open: impl FnOnce(Loan) -> T + Send) -> Result<T, String> {
    #[cfg(target_os = "linux")]
    if loan.wants_priority {
        let mut loan = loan;
        return crate::priority::pass_on(|is_granted| {
            loan.inherits_priority = is_granted;
            open(loan)
        });
    }
    Ok(open(loan))
}

/// The labels that the system has for a device's channels.
fn speaker_labels(_device: &Device) -> Option<Vec<u32>> {
    #[cfg(target_os = "macos")]
    return crate::core_audio::labels(_device.id().ok()?.id());
    #[cfg(not(target_os = "macos"))]
    None
}

fn build<T: SizedSample + FromSample<f32>>(
    chosen: &Chosen,
    buffer_size: BufferSize,
    mut loan: Loan,
) -> Result<Stream, cpal::Error> {
    let (channels, places) = (usize::from(chosen.config.channels().max(1)), chosen.places.clone());
    let mut rendered = vec![0.0; CONVERSION_FRAMES * places.len()];
    // At exactly 1.0 the conversion to 24 bits would wrap around.
    let highest = if T::FORMAT.is_float() { f32::MAX } else { 1.0 - f32::EPSILON };
    let (health, errors) = (loan.health.clone(), StreamErrors::default());
    let earlier_errors = errors.clone();
    let fill = move |output: &mut [T], info: &cpal::OutputCallbackInfo| {
        earlier_errors.clear();
        let latency =
            info.timestamp().playback.saturating_duration_since(info.timestamp().callback);
        loan.call_back(output.len() / channels, latency, |loan| {
            output.fill(T::EQUILIBRIUM);
            for part in output.chunks_mut(CONVERSION_FRAMES * channels) {
                let rendered = &mut rendered[..part.len() / channels * places.len()];
                loan.render(rendered);
                for (frame, values) in part.chunks_mut(channels).zip(rendered.chunks(places.len()))
                {
                    for (place, value) in places.iter().zip(values) {
                        frame[*place] = T::from_sample(value.clamp(-highest, highest));
                    }
                }
            }
        });
    };
    let on_error = move |error: cpal::Error| {
        health.has_failed.fetch_or(errors.is_fatal(&error), Relaxed);
        health.ran_dry.fetch_or(error.kind() == ErrorKind::Xrun, Relaxed);
    };
    let config = StreamConfig { buffer_size, ..chosen.config.config() };
    let stream = chosen.device.build_output_stream(config, fill, on_error, None)?;
    stream.play()?;
    Ok(stream)
}

#[test]
fn a_buffer_size_is_the_nearest_that_the_device_has() {
    let range = SupportedBufferSize::Range { min: 96, max: 4096 };
    assert_eq!([1, 256, u32::MAX].map(|frames| nearest_size(frames, &range)), [96, 256, 4096]);
    assert_eq!(
        [0, u32::MAX].map(|frames| nearest_size(frames, &SupportedBufferSize::Unknown)),
        [32, 16_384]
    );
}
