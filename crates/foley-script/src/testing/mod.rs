//! Asserting on a game's audio in its own tests.
//!
//! ```
//! use foley_engine::{Engine, Project, SampleRate, Seconds, Sound};
//! use foley_script::testing::Audio;
//!
//! let mut project = Project::default();
//! project.sounds.add("beep", Sound::new(SampleRate::default(), vec![vec![0.5; 4800]])?);
//! let (mut engine, mut renderer) = Engine::builder(project).offline()?;
//! let heard = Audio::render(&mut engine, &mut renderer, Seconds(1.0), |engine, frame| {
//!     if frame == 30 {
//!         engine.play("beep").unwrap();
//!     }
//! });
//! assert!((heard.first_sound().unwrap().0 - 0.5).abs() < 0.01);
//! assert_eq!(heard.between(Seconds(0.7), Seconds(1.0)).peak().0, 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod difference;

use std::{fmt, io::Cursor, path::Path};

use foley_core::{Gain, Problem, Problems, SampleRate, Seconds};
use foley_engine::{Engine, Renderer};
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

use crate::ScriptPlayer;
pub use difference::Difference;

/// Set this environment variable to have [`Audio::assert_matches`] write its file.
const UPDATE: &str = "FOLEY_UPDATE";
/// −100 dBFS.
const SILENCE: f32 = 1e-5;

/// Rendered sound.
#[derive(Clone, PartialEq)]
pub struct Audio {
    rate: SampleRate,
    channels: usize,
    samples: Vec<f32>,
}

impl Audio {
    /// From interleaved samples. A last frame that is not whole is dropped.
    pub fn new(rate: SampleRate, channels: usize, mut samples: Vec<f32>) -> Self {
        let channels = channels.max(1);
        samples.truncate(samples.len() / channels * channels);
        Self { rate, channels, samples }
    }

    /// Plays an offline engine for `length`, as a game at 60 frames a second would: `each_frame` is given
    /// the frame's number, and is followed by an update.
    pub fn render(
        engine: &mut Engine,
        renderer: &mut Renderer,
        length: Seconds,
        mut each_frame: impl FnMut(&mut Engine, usize),
    ) -> Self {
        let (rate, channels) = (engine.rate(), engine.speakers().channels());
        let mut samples = vec![0.0; rate.frames(length) as usize * channels];
        for (number, part) in samples.chunks_mut(rate.hertz() as usize / 60 * channels).enumerate()
        {
            each_frame(engine, number);
            engine.update();
            renderer.render(part);
        }
        Self::new(rate, channels, samples)
    }

    /// Plays what is left of a script or a recording.
    pub fn of_script(player: &mut ScriptPlayer) -> Self {
        let mut samples = Vec::new();
        while let Some(chunk) = player.next_chunk() {
            samples.extend_from_slice(chunk);
        }
        Self::new(player.engine().rate(), player.engine().speakers().channels(), samples)
    }

    /// Reads a PCM WAV file, with all its channels.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Problems> {
        let path = path.as_ref();
        let read = || {
            let mut reader = WavReader::open(path)?;
            let spec = reader.spec();
            let full_scale = (1u64 << (spec.bits_per_sample.clamp(1, 32) - 1)) as f32;
            // Collecting would reserve whatever the header claims.
            let mut samples = Vec::new();
            match spec.sample_format {
                SampleFormat::Float => {
                    reader.samples().try_for_each(|it| it.map(|it| samples.push(it)))
                }
                SampleFormat::Int => reader
                    .samples::<i32>()
                    .try_for_each(|it| it.map(|it| samples.push(it as f32 / full_scale))),
            }?;
            let rate = SampleRate::new(spec.sample_rate)
                .ok_or(hound::Error::FormatError("its rate is past the limit"))?;
            Ok(Self::new(rate, spec.channels.into(), samples))
        };
        read().map_err(|error: hound::Error| {
            Problem::error("", format!("cannot be read as a PCM WAV file: {error}"))
                .in_file(&path.display().to_string())
                .into()
        })
    }

    /// It as a WAV file of floats.
    pub fn to_wav(&self) -> Vec<u8> {
        let spec = WavSpec {
            channels: self.channels as u16,
            sample_rate: self.rate.hertz(),
            bits_per_sample: 32,
            sample_format: SampleFormat::Float,
        };
        let mut bytes = Cursor::new(Vec::new());
        // Writing to memory does not fail.
        let _ = WavWriter::new(&mut bytes, spec)
            .and_then(|mut wav| self.samples.iter().try_for_each(|it| wav.write_sample(*it)));
        bytes.into_inner()
    }

    /// Its samples, interleaved.
    pub fn samples(&self) -> &[f32] {
        &self.samples
    }

    /// Its length in frames.
    pub fn frames(&self) -> u64 {
        (self.samples.len() / self.channels) as u64
    }

    /// The part from `start` to `end`.
    pub fn between(&self, start: Seconds, end: Seconds) -> Self {
        let [start, end] = [start, end]
            .map(|time| self.rate.frames(time).min(self.frames()) as usize * self.channels);
        Self::new(self.rate, self.channels, self.samples[start..end.max(start)].to_vec())
    }

    /// One of its channels; empty if it has no such one.
    pub fn channel(&self, index: usize) -> Self {
        Self::new(
            self.rate,
            1,
            self.samples
                .chunks(self.channels)
                .filter_map(|frame| frame.get(index).copied())
                .collect(),
        )
    }

    /// Its highest sample.
    pub fn peak(&self) -> Gain {
        Gain(self.samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak)))
    }

    /// Its root mean square.
    pub fn rms(&self) -> Gain {
        let squares: f64 = self.samples.iter().map(|it| f64::from(it * it)).sum();
        Gain((squares / self.samples.len().max(1) as f64).sqrt() as f32)
    }

    /// When it first rises above −100 dBFS.
    pub fn first_sound(&self) -> Option<Seconds> {
        let index = self.samples.iter().position(|sample| sample.abs() > SILENCE)?;
        Some(self.rate.seconds((index / self.channels) as u64))
    }

    /// Compares it with the WAV file at `path`, sample for sample. With `FOLEY_UPDATE=1` in the
    /// environment, it writes that file instead.
    ///
    /// # Panics
    /// If they differ, saying where and by how much; or if the file cannot be read or written.
    #[track_caller]
    pub fn assert_matches(&self, path: impl AsRef<Path>) {
        let path = path.as_ref();
        if crate::internal::is_switched_on(UPDATE) {
            let written = path
                .parent()
                .map_or(Ok(()), std::fs::create_dir_all)
                .and_then(|()| std::fs::write(path, self.to_wav()));
            return written.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        }
        let fault = match Self::open(path).and_then(|kept| kept.compare(self, Gain(0.0))) {
            Ok(None) => return,
            Ok(Some(difference)) => {
                format!("the audio is not that of {}\n{difference}", path.display())
            }
            Err(problems) => problems.to_string(),
        };
        panic!("{fault}\nIf the new audio is right, run again with {UPDATE}=1.");
    }
}

impl fmt::Debug for Audio {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "Audio({} frames, {} channels, {} Hz)",
            self.frames(),
            self.channels,
            self.rate.hertz()
        )
    }
}
