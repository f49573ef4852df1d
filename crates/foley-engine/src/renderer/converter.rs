//! Resamples the mix for a device that runs at another rate than the engine was started at.

use foley_core::{Block, QUANTUM, SampleRate, Speakers};
use foley_dsp::{Kernels, Step};

use super::Mix;

pub(super) struct Converter {
    kernels: Kernels,
    step: Step,
    fraction: u32,
    /// Each channel from the start of the next window. Never grows past its first capacity.
    sources: Vec<Vec<f32>>,
}

impl Converter {
    pub fn new(kernels: Kernels, from: SampleRate, to: SampleRate, speakers: Speakers) -> Self {
        let step = Step::from_ratio(f64::from(from.hertz()) / f64::from(to.hertz()));
        let window = kernels.window(step, u32::MAX, QUANTUM);
        let sources = (0..speakers.channels()).map(|_| {
            let mut source = Vec::with_capacity(window.len + QUANTUM);
            source.resize(window.before, 0.0);
            source
        });
        Self { kernels, step, fraction: 0, sources: sources.collect() }
    }

    /// The mix's frames that it holds, with those that `waiting` frames of its output stand for.
    pub fn frames_ahead(&self, waiting: f64) -> f64 {
        let before = self.kernels.window(self.step, self.fraction, QUANTUM).before;
        let fixed = waiting * self.step.bits() as f64 - f64::from(self.fraction);
        self.sources[0].len() as f64 - before as f64 + fixed / (1u64 << 32) as f64
    }

    pub fn fill(&mut self, block: &mut Block, mix: &mut Mix) {
        while self.sources[0].len() < self.kernels.window(self.step, self.fraction, QUANTUM).len {
            self.sources
                .iter_mut()
                .zip(mix.next().planes())
                .for_each(|(source, plane)| source.extend(plane));
        }
        let end = u64::from(self.fraction) + self.step.bits() * QUANTUM as u64;
        for (source, plane) in self.sources.iter_mut().zip(block.planes_mut()) {
            self.kernels.resample(source, self.fraction, self.step, plane);
            source.drain(..source.len().min((end >> 32) as usize));
            // Between the samples of a limited mix there can be higher peaks.
            plane.iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
        }
        self.fraction = end as u32;
    }
}
