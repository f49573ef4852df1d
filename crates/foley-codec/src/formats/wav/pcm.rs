//! The samples of an uncompressed WAV file.

use hound::{
    SampleFormat,
    SampleFormat::{Float, Int},
};

use crate::{
    DecodeError,
    decoder::{Chunk, Decoder},
    internal::{Bytes, Reader},
};

const CHUNK_FRAMES: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    /// Fills this many bytes, from the top.
    Integer(u16),
    /// 24 bits at the bottom of four bytes, as ALSA records them.
    LowInteger24,
    Float32,
    Float64,
    ALaw,
    MuLaw,
}

impl Encoding {
    pub fn of(tag: u64, bits: u64, width: u64, data: &Bytes) -> Result<Self, DecodeError> {
        let uses_low_byte = || {
            Ok::<_, DecodeError>(
                data.open()?.read_at(0, 1 << 20)?.iter().step_by(4).any(|byte| *byte != 0),
            )
        };
        Ok(match (tag, width) {
            (1, 4) if bits == 24 && uses_low_byte()? => Self::LowInteger24,
            (1, 1..=4) => Self::Integer(width as u16),
            (3, 4) => Self::Float32,
            (3, 8) => Self::Float64,
            (6, 1) => Self::ALaw,
            (7, 1) => Self::MuLaw,
            _ => {
                return Err(DecodeError::codec(&format!(
                    "WAV with {bits}-bit samples of type {tag}"
                )));
            }
        })
    }

    pub fn name(self) -> String {
        match self {
            Self::Integer(width) => format!("{}-bit PCM", 8 * width),
            Self::LowInteger24 => "24-bit PCM".to_owned(),
            Self::Float32 | Self::Float64 => format!("{}-bit float", 8 * self.width()),
            Self::ALaw => "A-law".to_owned(),
            Self::MuLaw => "µ-law".to_owned(),
        }
    }

    pub fn width(self) -> u16 {
        match self {
            Self::Integer(width) => width,
            Self::LowInteger24 | Self::Float32 => 4,
            Self::Float64 => 8,
            Self::ALaw | Self::MuLaw => 1,
        }
    }
}

/// Gives all its bytes in one read of a known size, which compiles to a plain load. A slice does not.
struct OneSample<const WIDTH: usize>([u8; WIDTH]);

impl<const WIDTH: usize> std::io::Read for OneSample<WIDTH> {
    #[inline(always)]
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        Ok(buffer.first_chunk_mut().map(|room| *room = self.0).map_or(0, |()| WIDTH))
    }
}

pub(super) struct PcmDecoder {
    data: Reader,
    encoding: Encoding,
    channels: usize,
    frame: u64,
}

impl PcmDecoder {
    pub fn new(data: Reader, encoding: Encoding, channels: usize) -> Self {
        Self { data, encoding, channels, frame: 0 }
    }

    /// Hound refuses many headers that are met in the wild, so it is given only the samples. With their
    /// width a constant, its checks fall away.
    fn through_hound<S: hound::Sample, const WIDTH: usize>(
        bytes: &[u8],
        format: SampleFormat,
        convert: impl Fn(S) -> f32,
    ) -> Vec<f32> {
        let read = |sample: &[u8; WIDTH]| {
            S::read(&mut OneSample(*sample), format, WIDTH as u16, 8 * WIDTH as u16)
        };
        bytes.as_chunks().0.iter().map(|sample| read(sample).map_or(0.0, &convert)).collect()
    }
}

impl Decoder for PcmDecoder {
    fn seek(&mut self, frame: u64) -> Result<(), DecodeError> {
        self.frame = frame;
        Ok(())
    }

    fn next(&mut self) -> Result<Option<Chunk>, DecodeError> {
        let frame_bytes = u64::from(self.encoding.width()) * self.channels as u64;
        let frames = (self.data.len / frame_bytes).saturating_sub(self.frame).min(CHUNK_FRAMES);
        if frames == 0 {
            return Ok(None);
        }
        let bytes = self.data.read_at(self.frame * frame_bytes, frames * frame_bytes)?;
        // A product is quicker than a quotient, and the same for a power of two.
        let unit = |bits: u16| 1.0 / (1u64 << (bits - 1)) as f32;
        let samples = match self.encoding {
            Encoding::Integer(1) => {
                Self::through_hound::<i32, 1>(&bytes, Int, |sample| sample as f32 * unit(8))
            }
            Encoding::Integer(2) => {
                Self::through_hound::<i16, 2>(&bytes, Int, |sample| f32::from(sample) * unit(16))
            }
            Encoding::Integer(3) => {
                Self::through_hound::<i32, 3>(&bytes, Int, |sample| sample as f32 * unit(24))
            }
            Encoding::Integer(_) => {
                Self::through_hound::<i32, 4>(&bytes, Int, |sample| sample as f32 * unit(32))
            }
            Encoding::LowInteger24 => {
                Self::through_hound::<i32, 4>(&bytes, Int, |sample| (sample << 8) as f32 * unit(32))
            }
            Encoding::Float32 => Self::through_hound::<f32, 4>(&bytes, Float, |sample| sample),
            Encoding::Float64 => bytes
                .as_chunks()
                .0
                .iter()
                .map(|sample| f64::from_le_bytes(*sample) as f32)
                .collect(),
            Encoding::ALaw => bytes.iter().map(|code| a_law(*code) as f32 * unit(16)).collect(),
            Encoding::MuLaw => bytes.iter().map(|code| mu_law(*code) as f32 * unit(16)).collect(),
        };
        let plane = |channel: usize| {
            samples.chunks_exact(self.channels).map(|frame| frame[channel]).collect()
        };
        let planes = if self.channels == 1 {
            vec![samples]
        } else {
            (0..self.channels).map(plane).collect()
        };
        let chunk = Chunk { start: self.frame as i64, planes };
        self.frame += frames;
        Ok(Some(chunk))
    }
}

/// The sign, three-bit exponent and four-bit mantissa of a G.711 code.
fn g711_parts(code: u8) -> (i32, u8, i32) {
    (if code & 0x80 == 0 { 1 } else { -1 }, code >> 4 & 7, i32::from(code & 0xf))
}

fn a_law(code: u8) -> i32 {
    match g711_parts(code ^ 0xd5) {
        (sign, 0, mantissa) => sign * (2 * mantissa + 1) * 8,
        (sign, exponent, mantissa) => sign * ((2 * mantissa + 33) << exponent) * 4,
    }
}

fn mu_law(code: u8) -> i32 {
    let (sign, exponent, mantissa) = g711_parts(!code);
    sign * (((2 * mantissa + 33) << exponent) - 33) * 4
}
