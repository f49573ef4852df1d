//! The gain that brings a file to a loudness.

use std::io;

use ebur128::{EbuR128, Mode};
use foley_codec::internal::{SoundFileExt, Surround};
use foley_core::{
    Decibels,
    internal::{Layout, sanitise},
};

use crate::SoundFile;

/// A file that is little more than hiss is not made to roar.
const MOST_GAIN: f64 = 40.0;

/// Gives `take` all of a file's frames, a piece at a time, as they would play.
pub fn read_through(
    file: &SoundFile,
    mut take: impl FnMut(&[Vec<f32>]) -> io::Result<()>,
) -> io::Result<()> {
    const PIECE: u64 = 8192;
    let (stream, frames) = (file.stream(), file.info().frames);
    let (mut reader, mut planes) = (stream.open()?, vec![Vec::new(); stream.channels()]);
    for start in (0..frames).step_by(PIECE as usize) {
        planes.iter_mut().for_each(|plane| plane.resize(PIECE.min(frames - start) as usize, 0.0));
        reader.read(start, &mut planes)?;
        sanitise(&mut planes);
        take(&planes)?;
    }
    Ok(())
}

/// By EBU R 128. It is rounded to 0.01 dB, so that the last bits of the meter's arithmetic do not reach the samples.
pub fn gain_for(file: &SoundFile, lufs: f32) -> io::Result<Decibels> {
    // A bed is as loud as its fold to stereo, and ambisonics as their first channel, which hears all ways alike.
    let (file, channels) = match file.layout() {
        Layout::Ambisonic => (file, 1),
        Layout::Plain | Layout::Bed(_) => {
            (&file.clone().with_surround(Surround::Folded), file.info().channels.min(2))
        }
    };
    let info = file.info();
    let mut meter =
        EbuR128::new(channels as u32, info.rate.hertz(), Mode::I).map_err(io::Error::other)?;
    let mut add = |planes: &[Vec<f32>]| {
        meter
            .add_frames_planar_f32(&Vec::from_iter(planes.iter().take(channels).map(Vec::as_slice)))
            .map_err(io::Error::other)
    };
    read_through(file, &mut add)?;
    // The meter's blocks last 0.4 s, so a shorter sound is measured as if silence followed.
    let block = u64::from((info.rate.hertz() + 5) / 10) * 4;
    add(&vec![vec![0.0; block.saturating_sub(info.frames) as usize]; channels])?;
    let found = meter.loudness_global().map_err(io::Error::other)?;
    let gain = if found.is_finite() { (f64::from(lufs) - found).min(MOST_GAIN) } else { 0.0 };
    Ok(Decibels(((gain * 100.0).round() / 100.0) as f32))
}
