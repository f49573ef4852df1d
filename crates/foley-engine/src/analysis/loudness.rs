//! Loudness by EBU R 128.

use ebur128::{Channel, EbuR128, Mode};
use foley_core::{Decibels, Gain, SampleRate, Speakers, internal::SpeakersExt};

/// A loudness, in loudness units relative to full scale.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Lufs(pub f64);

/// How loud something is. A loudness is `None` for silence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loudness {
    /// Over the latest 0.4 s.
    pub momentary: Option<Lufs>,
    /// Over the latest 3 s.
    pub short_term: Option<Lufs>,
    /// Over all of it, leaving out the quiet stretches.
    pub integrated: Option<Lufs>,
    /// How far apart its soft and its loud passages are.
    pub range: Decibels,
    /// Its highest peak, be that between two samples.
    pub true_peak: Decibels,
}

/// The standard takes anything under its gate of −70 for silence.
fn lufs(reading: Result<f64, ebur128::Error>) -> Option<Lufs> {
    reading.ok().filter(|it| *it >= -70.0).map(Lufs)
}

/// Measures interleaved samples, in one of Foley's speaker layouts, or with none in mono.
pub struct LoudnessMeter(EbuR128);

impl LoudnessMeter {
    /// One that keeps every block's loudness. `None` if the format cannot be measured.
    pub fn exact(rate: SampleRate, speakers: Option<Speakers>) -> Option<Self> {
        Self::new(rate, speakers, Mode::empty())
    }

    /// One whose memory does not grow, as it counts blocks in steps of 0.1 LU.
    pub fn endless(rate: SampleRate, speakers: Option<Speakers>) -> Option<Self> {
        Self::new(rate, speakers, Mode::HISTOGRAM)
    }

    fn new(rate: SampleRate, speakers: Option<Speakers>, mode: Mode) -> Option<Self> {
        // All that the meter takes from a channel's name is its weight: surrounds count for more, and the subwoofer not at all.
        let weight = |speakers: Speakers, channel: usize| match speakers.direction(channel) {
            None => Channel::Unused,
            Some([side, _])
                if side != 0.0 && (2..speakers.ear_level().channels()).contains(&channel) =>
            {
                Channel::LeftSurround
            }
            Some(_) => Channel::Left,
        };
        let channels = speakers.map_or(1, Speakers::channels);
        let map = Vec::from_iter(
            (0..channels).map(|channel| weight(speakers.unwrap_or_default(), channel)),
        );
        let mut meter = EbuR128::new(
            channels as u32,
            rate.hertz(),
            mode | Mode::I | Mode::LRA | Mode::TRUE_PEAK,
        )
        .ok()?;
        meter.set_channel_map(&map).ok()?;
        Some(Self(meter))
    }

    /// Adds whole frames.
    pub fn add(&mut self, interleaved: &[f32]) {
        // It fails only for a part of a frame.
        let _ = self.0.add_frames_f32(interleaved);
    }

    /// The loudness of the latest 0.4 s.
    pub fn momentary(&self) -> Option<Lufs> {
        lufs(self.0.loudness_momentary())
    }

    /// What it has measured.
    pub fn read(&self) -> Loudness {
        let meter = &self.0;

        let peak = (0..meter.channels())
            .filter_map(|channel| meter.true_peak(channel).ok())
            .fold(0.0, f64::max);
        Loudness {
            momentary: self.momentary(),
            short_term: lufs(meter.loudness_shortterm()),
            integrated: lufs(meter.loudness_global()),
            range: Decibels(meter.loudness_range().unwrap_or(0.0) as f32),
            true_peak: Gain(peak as f32).into(),
        }
    }

    /// Forgets it all.
    pub fn reset(&mut self) {
        self.0.reset();
    }
}
