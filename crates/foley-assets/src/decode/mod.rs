//! Sound files. The format is told from the bytes, never from the name.

mod bytes;
mod downmix;
mod loop_tags;
#[cfg(feature = "symphonia")]
mod other;
mod pcm;
mod reader;
mod vorbis;
mod wav;

use std::{io, ops::Range, panic::AssertUnwindSafe, path::Path, sync::Arc};

use foley_core::{SampleRate, Sound, Stream, StreamReader, StreamSource, limits};

pub(crate) use bytes::{Bytes, Reader, little_endian};
use downmix::Downmix;
use reader::FrameReader;

/// Why a sound file cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// It could not be read.
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    /// It is in a format or codec that is not supported, which the text names.
    #[error("{0}")]
    Unsupported(String),
    /// Its bytes make no sense.
    #[error("the file is damaged: {0}")]
    Damaged(String),
    /// It is past one of the [`limits`].
    #[error("{0}")]
    PastLimit(String),
}

impl DecodeError {
    fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    fn codec(name: &str) -> Self {
        Self::Unsupported(format!("{name} is not supported; convert it to PCM WAV or Ogg Vorbis"))
    }
}

/// What a sound file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoundInfo {
    /// The container and codec, in words.
    pub format: String,
    /// Its sample rate.
    pub rate: SampleRate,
    /// Its channels, before any downmix.
    pub channels: usize,
    /// Whether it is kept as 16-bit samples: it has no more bits, and needs no downmix.
    pub is_16_bit: bool,
    /// Its exact length.
    pub frames: u64,
    /// Its own loop points, in frames.
    pub loop_region: Option<Range<u64>>,
    /// What is odd about it.
    pub warnings: Vec<String>,
}

impl SoundInfo {
    fn new(format: impl Into<String>, hertz: u64, channels: usize) -> Result<Self, DecodeError> {
        let rate = u32::try_from(hertz).ok().and_then(SampleRate::new).ok_or_else(|| {
            let (least, most) = SampleRate::RANGE.into_inner();
            DecodeError::PastLimit(format!(
                "{hertz} Hz is outside the sample rate limit of {least} to {most} Hz"
            ))
        })?;
        if !(1..=limits::CHANNELS).contains(&channels) {
            let cause = format!(
                "{channels} channels are outside the channel limit of 1 to {}",
                limits::CHANNELS
            );
            return Err(DecodeError::PastLimit(cause));
        }
        Ok(Self {
            format: format.into(),
            rate,
            channels,
            is_16_bit: false,
            frames: 0,
            loop_region: None,
            warnings: Vec::new(),
        })
    }

    /// The bytes that it takes in memory once decoded.
    pub(crate) fn decoded_bytes(&self) -> u64 {
        self.frames.saturating_mul(if self.is_16_bit { 2 } else { 4 } * self.channels.min(2) as u64)
    }
}

/// Consecutive frames, a plane for each of the file's channels.
struct Chunk {
    /// Negative where a codec gives frames from before the sound's start.
    start: i64,
    planes: Vec<Vec<f32>>,
}

trait Decoder: Send {
    /// Goes to some point from which `frame` will be decoded exactly.
    fn seek(&mut self, frame: u64) -> Result<(), DecodeError>;

    fn next(&mut self) -> Result<Option<Chunk>, DecodeError>;
}

/// It is told whether to be [portable](SoundFile::portable).
type OpenDecoder = dyn Fn(bool) -> Result<Box<dyn Decoder>, DecodeError> + Send + Sync;

struct Probed {
    info: SoundInfo,
    downmix: Downmix,
    open: Box<OpenDecoder>,
}

/// A sound file whose format and exact length are known, but which is not decoded yet.
#[derive(Clone)]
pub struct SoundFile {
    probed: Arc<Probed>,
    path: Option<Arc<Path>>,
    is_portable: bool,
}

impl SoundFile {
    /// Opens the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, DecodeError> {
        Self::probe(Bytes::file(std::path::absolute(&path)?)?, Some(path.as_ref().into()))
    }

    /// Opens a file that is in memory.
    pub fn from_bytes(bytes: impl Into<Arc<[u8]>>) -> Result<Self, DecodeError> {
        Self::probe(Bytes::memory(bytes.into()), None)
    }

    pub(crate) fn probe(bytes: Bytes, path: Option<Arc<Path>>) -> Result<Self, DecodeError> {
        let mut probed = guarded(|| sniff(bytes))?;
        let info = &mut probed.info;
        info.is_16_bit &= info.channels <= 2;
        if let Some(region) = info.loop_region.take() {
            let held = region.start..region.end.min(info.frames);
            if held.is_empty() {
                info.warnings
                    .push(format!("its loop points, {region:?}, hold no audio and are ignored"));
            }
            info.loop_region = Some(held).filter(|held| !held.is_empty());
        }
        Ok(Self { probed: Arc::new(probed), path, is_portable: false })
    }

    /// Whether Ogg Vorbis is decoded by Symphonia, which gives the same samples on every platform, rather
    /// than by lewton, whose last bits depend on the platform's maths library.
    pub fn portable(self, is_portable: bool) -> Self {
        Self { is_portable, ..self }
    }

    /// What it holds.
    pub fn info(&self) -> &SoundInfo {
        &self.probed.info
    }

    /// Decodes it whole. More than two channels are mixed down to stereo.
    pub fn decode(&self) -> Result<Sound, DecodeError> {
        let info = self.info();
        if info.decoded_bytes() > limits::DECODED_BYTES {
            let (size, limit) = (info.decoded_bytes() >> 20, limits::DECODED_BYTES >> 20);
            let cause =
                format!("{size} MiB is past the decoded size limit of {limit} MiB; stream it");
            return Err(DecodeError::PastLimit(cause));
        }
        let (channels, mut reader) = (info.channels.min(2), FrameReader::new(self.clone())?);
        let sound = match info.is_16_bit {
            true => Sound::from_16_bit(info.rate, reader.collect(channels, foley_core::shorten)?),
            false => Sound::new(info.rate, reader.collect(channels, |sample| sample)?),
        };
        let sound = sound.map_err(DecodeError::damaged)?;
        Ok(sound.with_loop(info.loop_region.clone()))
    }

    /// A stream fails far from whoever opened it, so its errors have to name the file themselves.
    fn named(&self, error: DecodeError) -> io::Error {
        match &self.path {
            Some(path) => io::Error::other(format!("{}: {error}", path.display())),
            None => io::Error::other(error),
        }
    }

    /// A stream that gives the same samples as [`decode`](Self::decode), from any frame.
    pub fn stream(&self) -> Stream {
        Stream::new(Arc::new(self.clone()), self.info().channels.min(2), self.info().frames)
    }
}

impl StreamSource for SoundFile {
    fn open(&self) -> io::Result<Box<dyn StreamReader>> {
        Ok(Box::new(FrameReader::new(self.clone()).map_err(|error| self.named(error))?))
    }
}

/// The decoding libraries index by numbers from the file, and can panic on ones that make no sense.
fn guarded<T>(decode: impl FnOnce() -> Result<T, DecodeError>) -> Result<T, DecodeError> {
    let outcome = std::panic::catch_unwind(AssertUnwindSafe(decode));
    outcome.unwrap_or_else(|_| Err(DecodeError::damaged("the decoder gave up on it")))
}

fn sniff(mut bytes: Bytes) -> Result<Probed, DecodeError> {
    let mut head = bytes.open()?.read_at(0, 64)?;
    // Taggers put ID3 in front of any format.
    if let [b'I', b'D', b'3', _, _, flags, size @ ..] = &head[..head.len().min(10)] {
        let size = size.iter().fold(0, |size, byte| size << 7 | u64::from(byte & 0x7f));
        let rest = bytes.part(size + if flags & 0x10 == 0 { 10 } else { 20 }..u64::MAX);
        let after = rest.open()?.read_at(0, 64)?;
        if [b"RIFF", b"OggS"].iter().any(|magic| after.starts_with(*magic)) {
            (bytes, head) = (rest, after);
        }
    }
    let unsupported = |cause: &str| Err(DecodeError::Unsupported(cause.to_owned()));
    match &head[..] {
        [] => unsupported("the file is empty"),
        [b'R', b'I', b'F', b'F', ..]
        | [b'R', b'F', b'6', b'4', ..]
        | [b'B', b'W', b'6', b'4', ..] => wav::probe(bytes),
        [b'O', b'g', b'g', b'S', ..] => vorbis::probe(bytes),
        [b'f', b'L', b'a', b'C', ..] => probe_other(bytes, "FLAC"),
        [b'F', b'O', b'R', b'M', ..] => probe_other(bytes, "AIFF"),
        [0xff, 0xf0 | 0xf1 | 0xf8 | 0xf9, ..] | [_, _, _, _, b'f', b't', b'y', b'p', ..] => {
            Err(DecodeError::codec("AAC or MP4"))
        }
        [b'I', b'D', b'3', ..] | [0xff, 0xe2..=0xfd, ..] => probe_other(bytes, "MP3"),
        [b'R', b'I', b'F', b'X', ..] => Err(DecodeError::codec("big-endian WAV (RIFX)")),
        [b'r', b'i', b'f', b'f', ..] => Err(DecodeError::codec("Wave64")),
        [b'c', b'a', b'f', b'f', ..] => Err(DecodeError::codec("CAF")),
        text if text.starts_with(b"version https://git-lfs") => {
            unsupported("this is a Git LFS pointer, not the audio; run `git lfs pull`")
        }
        _ => unsupported("not a WAV, Ogg Vorbis, FLAC, MP3 or AIFF file"),
    }
}

#[cfg(feature = "symphonia")]
use other::probe as probe_other;

#[cfg(not(feature = "symphonia"))]
fn probe_other(_: Bytes, format: &str) -> Result<Probed, DecodeError> {
    Err(DecodeError::Unsupported(format!(
        "{format} needs Foley's `symphonia` feature, which is off"
    )))
}
