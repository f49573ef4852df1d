//! Conversions of single samples.

use std::{io, ops::Range};

use crate::Sound;

/// The nearest 16-bit sample, held to full scale.
#[inline]
pub fn shorten(sample: f32) -> i16 {
    // Adding this leaves the nearest whole number in the low bits, in a way that vectorises.
    const ROUNDER: f32 = 12_582_912.0;
    ((sample * 32_768.0).clamp(-32_768.0, 32_767.0) + ROUNDER).to_bits() as i16
}

/// Makes a sample safe to mix: NaN, infinities and denormals become zero, and the rest is held to ±120 dBFS.
#[inline]
pub fn safe_sample(sample: f32) -> f32 {
    if sample.is_normal() { sample.clamp(-1e6, 1e6) } else { 0.0 }
}

/// Does that to every sample.
pub fn sanitise(planes: &mut [Vec<f32>]) {
    for sample in planes.iter_mut().flatten() {
        *sample = safe_sample(*sample);
    }
}

/// A plane of `frames` for each channel of a sound, as it would play. A stream is read here and now.
pub fn read_frames(sound: &Sound, frames: Range<u64>) -> io::Result<Vec<Vec<f32>>> {
    let mut planes = vec![vec![0.0; (frames.end - frames.start) as usize]; sound.channels()];
    if let Some(stream) = sound.stream() {
        stream.open()?.read(frames.start, &mut planes)?;
        sanitise(&mut planes);
        if sound.is_16_bit() {
            let round = |sample: &mut f32| *sample = f32::from(shorten(*sample)) / 32_768.0;
            planes.iter_mut().flatten().for_each(round);
        }
        return Ok(planes);
    }
    for (channel, plane) in planes.iter_mut().enumerate() {
        if let Some(samples) = sound.resident(channel, frames.start, plane.len()) {
            samples.copy_to(plane);
        }
    }
    Ok(planes)
}
