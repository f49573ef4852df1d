//! The trait that every format's decoder is behind.

use std::panic::AssertUnwindSafe;

use crate::{DecodeError, SoundInfo, downmix::Downmix, internal::Bytes};

/// Consecutive frames, a plane for each of the file's channels.
pub(crate) struct Chunk {
    /// Negative where a codec gives frames from before the sound's start.
    pub start: i64,
    pub planes: Vec<Vec<f32>>,
}

impl Chunk {
    pub fn end(&self) -> i64 {
        self.start.saturating_add(self.planes.first().map_or(0, Vec::len) as i64)
    }

    /// What it has of `frames`.
    #[cfg(any(feature = "symphonia", feature = "opus"))]
    pub fn within(mut self, frames: std::ops::Range<i64>) -> Self {
        let [start, end] =
            [self.start, self.end()].map(|frame| frame.clamp(frames.start, frames.end));
        for plane in &mut self.planes {
            plane.truncate(end.saturating_sub(self.start).max(0) as usize);
            plane.drain(..(start.saturating_sub(self.start).max(0) as usize).min(plane.len()));
        }
        Self { start, ..self }
    }
}

/// Which Ogg Vorbis files are decoded by Symphonia, whose bits are the same on every platform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Portability {
    /// None.
    #[default]
    Off,
    /// Those with one or two channels. They are refused if Symphonia is not built in.
    Stereo,
    /// All that it can decode, if it is built in.
    Wherever,
}

/// One reader of one file.
pub(crate) trait Decoder: Send {
    /// Goes to some point from which `frame` will be decoded exactly.
    fn seek(&mut self, frame: u64) -> Result<(), DecodeError>;

    fn next(&mut self) -> Result<Option<Chunk>, DecodeError>;

    /// Says that it will not be read for a while, so it can let go of what others could use.
    fn rest(&mut self) {}
}

/// It is given the [`Probed::bytes`], or a copy of them.
pub(crate) type OpenDecoder =
    dyn Fn(Bytes, Portability) -> Result<Box<dyn Decoder>, DecodeError> + Send + Sync;

/// What a format's module makes of a file.
pub(crate) struct Probed {
    pub info: SoundInfo,
    pub downmix: Downmix,
    /// The part of the file that its decoders read.
    pub bytes: Bytes,
    pub open: Box<OpenDecoder>,
}

/// The decoding libraries index by numbers from the file, and can panic on ones that make no sense.
pub(crate) fn guarded<T>(
    decode: impl FnOnce() -> Result<T, DecodeError>,
) -> Result<T, DecodeError> {
    let outcome = std::panic::catch_unwind(AssertUnwindSafe(decode));
    outcome.unwrap_or_else(|_| Err(DecodeError::damaged("the decoder gave up on it")))
}
