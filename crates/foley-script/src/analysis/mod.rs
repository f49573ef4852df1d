//! Measuring a sound or a render, for `foley analyze`.

mod loops;

use std::collections::{BTreeMap, btree_map::Entry};

use foley_core::{
    Decibels, Gain, SampleRate, Seconds, Sound, Speakers,
    graph::ClipGraph,
    internal::graph::{Leaf, NodeKind},
};
use foley_engine::{Loudness, Lufs, internal::LoudnessMeter};

pub use loops::LoopClick;

/// −60 dBFS. Anything lower counts as silence at the start.
const SILENCE: f32 = 1e-3;
/// The highest 16-bit sample.
const FULL_SCALE: f32 = 32_767.0 / 32_768.0;
/// So many samples in a row at full scale are a flat top, rather than a peak.
const FLAT_TOP: u64 = 3;
/// The standard's shortest measurement.
const BLOCK: Seconds = Seconds(0.4);
/// The history has a point for each stretch this long.
const STEP: Seconds = Seconds(0.1);

/// One stretch of a signal.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    /// Its highest sample.
    pub peak: f32,
    /// The loudness of the 0.4 s up to its end.
    pub momentary: Option<Lufs>,
}

/// What a [`Measurer`] found.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// How long it is.
    pub length: Seconds,
    /// Its loudness. One that is shorter than 0.4 s is measured as if silence followed it.
    pub loudness: Loudness,
    /// Its highest sample.
    pub peak: Decibels,
    /// The samples that are past full scale, or in a flat top at it.
    pub clipped_samples: u64,
    /// The time before it first passes −60 dBFS.
    pub leading_silence: Seconds,
    /// The mean of the channel whose mean is farthest from zero.
    pub dc_offset: f64,
    /// Each of its loops.
    pub loops: Vec<LoopClick>,
    /// It, in stretches of a tenth of a second.
    pub history: Vec<Stretch>,
}

/// Takes a signal piece by piece, so one of any length needs little memory.
pub struct Measurer {
    rate: SampleRate,
    meter: LoudnessMeter,
    frames: u64,
    first_sound: Option<u64>,
    clipped_samples: u64,
    /// For each channel: the sum of its samples, and how many in a row have been at full scale.
    channels: Vec<(f64, u64)>,
    history: Vec<Stretch>,
    /// By their sound, their start and their end, and whether they are cross-faded.
    loops: BTreeMap<(String, u64, u64, bool), LoopClick>,
}

impl Measurer {
    /// With no `speakers` it measures mono. `None` if the rate cannot be measured.
    pub fn new(rate: SampleRate, speakers: Option<Speakers>) -> Option<Self> {
        Some(Self {
            rate,
            meter: LoudnessMeter::exact(rate, speakers)?,
            frames: 0,
            first_sound: None,
            clipped_samples: 0,
            channels: vec![(0.0, 0); speakers.map_or(1, Speakers::channels)],
            history: Vec::new(),
            loops: BTreeMap::new(),
        })
    }

    /// Adds whole frames.
    pub fn add(&mut self, mut interleaved: &[f32]) {
        let step = self.rate.frames(STEP);
        while interleaved.len() >= self.channels.len() {
            if self.frames.is_multiple_of(step) {
                self.history.push(Stretch { peak: 0.0, momentary: None });
            }
            let wanted = (step - self.frames % step) as usize * self.channels.len();
            let part;
            (part, interleaved) = interleaved.split_at(wanted.min(interleaved.len()));
            self.meter.add(part);
            let peak = self.count(part);
            if let Some(stretch) = self.history.last_mut() {
                stretch.peak = stretch.peak.max(peak);
                stretch.momentary = self.meter.momentary();
            }
        }
    }

    /// Returns their peak.
    fn count(&mut self, interleaved: &[f32]) -> f32 {
        let mut peak = 0.0f32;
        for frame in interleaved.chunks_exact(self.channels.len()) {
            for (sample, (sum, run)) in frame.iter().zip(&mut self.channels) {
                let level = sample.abs();
                *sum += f64::from(*sample);
                *run = if (FULL_SCALE..=1.0).contains(&level) { *run + 1 } else { 0 };
                self.clipped_samples += if *run == FLAT_TOP {
                    FLAT_TOP
                } else {
                    u64::from(*run > FLAT_TOP || level > 1.0)
                };
                peak = peak.max(level);
            }
            if peak > SILENCE {
                self.first_sound.get_or_insert(self.frames);
            }
            self.frames += 1;
        }
        peak
    }

    /// Measures each loop in `graph` that has not been.
    pub fn add_loops(&mut self, graph: &ClipGraph) -> std::io::Result<()> {
        for node in &graph.nodes {
            if let NodeKind::Sound(leaf) = &node.kind
                && leaf.generated.is_none()
            {
                self.add_loop(leaf)?;
            }
        }
        Ok(())
    }

    /// Measures a sound's own loop points; or with none, its end against its start.
    pub fn add_own_loop(&mut self, id: &str, sound: std::sync::Arc<Sound>) -> std::io::Result<()> {
        let region = sound.loop_region().unwrap_or(0..sound.frames());
        let mut leaf = Leaf::new(sound, 0..region.end);
        leaf.loop_start = Some(region.start).filter(|_| !region.is_empty());
        leaf.id = id.to_owned();
        self.add_loop(&leaf)
    }

    fn add_loop(&mut self, leaf: &Leaf) -> std::io::Result<()> {
        let Some(start) = leaf.loop_start else { return Ok(()) };
        if let Entry::Vacant(entry) =
            self.loops.entry((leaf.id.clone(), start, leaf.frames.end, leaf.seam.is_some()))
        {
            entry.insert(LoopClick::of(leaf, start)?);
        }
        Ok(())
    }

    /// All that it has found.
    pub fn finish(mut self) -> Analysis {
        // The meter's blocks are four of its own steps, which it rounds up.
        let missing = (self.rate.frames(BLOCK) + 4).saturating_sub(self.frames);
        if self.frames < self.rate.frames(BLOCK) {
            self.meter.add(&vec![0.0; missing as usize * self.channels.len()]);
        }
        let means = self.channels.iter().map(|(sum, _)| sum / self.frames.max(1) as f64);
        Analysis {
            length: self.rate.seconds(self.frames),
            loudness: self.meter.read(),
            peak: Gain(self.history.iter().map(|it| it.peak).fold(0.0, f32::max)).into(),
            clipped_samples: self.clipped_samples,
            leading_silence: self.rate.seconds(self.first_sound.unwrap_or(self.frames)),
            dc_offset: means.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0),
            loops: self.loops.into_values().collect(),
            history: self.history,
        }
    }
}
