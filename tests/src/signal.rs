//! Signals to play.

use std::{f64::consts::TAU, path::Path};

use foley::{SampleRate, Sound};

/// The rate that tests render at.
pub const RATE: u32 = 48_000;

/// The frame at `seconds`.
pub fn frame(seconds: f64) -> usize {
    (seconds * f64::from(RATE)).round() as usize
}

/// A sine at half of full scale.
pub fn sine(rate: u32, hertz: f64, seconds: f64) -> Vec<f32> {
    let frames = (seconds * f64::from(rate)).round() as u32;
    (0..frames)
        .map(|frame| 0.5 * libm::sin(TAU * hertz * f64::from(frame) / f64::from(rate)) as f32)
        .collect()
}

/// White noise within ±0.25, the same for the same `seed`.
pub fn noise(seed: u64, frames: usize) -> Vec<f32> {
    let seed = foley::Seed(seed);
    (0..frames as u64)
        .map(|frame| (seed.branch(frame).0 >> 40) as f32 / (1 << 25) as f32 - 0.25)
        .collect()
}

/// A mono sound.
pub fn mono(rate: u32, samples: Vec<f32>) -> Sound {
    Sound::new(SampleRate::new(rate).unwrap(), vec![samples]).unwrap()
}

/// The bytes of a 32-bit float WAV file.
pub fn wav(rate: u32, channels: u16, interleaved: &[f32]) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels,
        sample_rate: rate,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    interleaved.iter().for_each(|sample| writer.write_sample(*sample).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// The interleaved samples of a 32-bit float WAV file.
pub fn read_wav(path: &Path) -> Vec<f32> {
    hound::WavReader::open(path).unwrap().samples().map(Result::unwrap).collect()
}

/// One channel of interleaved stereo: 0 for the left.
pub fn side(stereo: &[f32], channel: usize) -> Vec<f32> {
    stereo.iter().skip(channel).step_by(2).copied().collect()
}

/// Both channels of interleaved stereo.
pub fn sides(stereo: &[f32]) -> [Vec<f32>; 2] {
    [0, 1].map(|channel| side(stereo, channel))
}

/// Each of the `count` channels of `interleaved`.
pub fn channels(interleaved: &[f32], count: usize) -> Vec<Vec<f32>> {
    (0..count)
        .map(|index| interleaved.iter().skip(index).step_by(count).copied().collect())
        .collect()
}

/// Channels of one length, interleaved.
pub fn interleave(channels: &[Vec<f32>]) -> Vec<f32> {
    (0..channels[0].len()).flat_map(|frame| channels.iter().map(move |own| own[frame])).collect()
}

/// The position three metres from a listener at rest, at so many degrees clockwise from ahead.
pub fn around(degrees: f64) -> [f64; 3] {
    let (x, z) = libm::sincos(degrees.to_radians());
    [3.0 * x, 0.0, -3.0 * z]
}
