//! The audio thread's half of an engine.

mod converter;
mod parameters;
mod quanta;
mod schedule;

use foley_core::{Block, OutputFormat, QUANTUM, Render, SampleRate};
use foley_dsp::Kernels;

use converter::Converter;
pub(crate) use quanta::Quanta;

/// Renders an engine. It never allocates, frees, locks or panics, and only an offline one waits.
///
/// It gives interleaved stereo at the engine's rate until [`prepare`](Render::prepare) says otherwise.
/// The samples do not depend on the sizes of the buffers.
pub struct Renderer {
    quanta: Box<Quanta>,
    kernels: Kernels,
    rate: SampleRate,
    channels: usize,
    /// Set while the output's rate is not the engine's.
    converter: Option<Converter>,
    block: Block,
    /// How much of `block` has been given out.
    given: usize,
    /// The mixer's latency is skipped at the start, so that time 0 is sample 0.
    to_skip: usize,
}

impl Renderer {
    pub(crate) fn new(quanta: Quanta, kernels: Kernels, rate: SampleRate) -> Self {
        let to_skip = quanta.latency_frames();
        Self {
            quanta: Box::new(quanta),
            kernels,
            rate,
            channels: 2,
            converter: None,
            block: Block::stereo(),
            given: QUANTUM,
            to_skip,
        }
    }

    pub(crate) fn latency_frames(&self) -> usize {
        self.quanta.latency_frames()
    }

    pub(crate) fn is_sounding(&self) -> bool {
        self.quanta.is_sounding()
    }

    fn refill(&mut self) {
        match &mut self.converter {
            Some(converter) => converter.fill(&mut self.block, &mut self.quanta),
            None => self.block.clone_from(self.quanta.next()),
        }
        self.given = self.to_skip.min(QUANTUM);
        self.to_skip -= self.given;
    }
}

impl Render for Renderer {
    /// At a rate other than the engine's, the mix is resampled, so time and pitch stay as they are.
    /// One channel gets the mean of left and right; past two, the rest are silent.
    fn prepare(&mut self, format: OutputFormat) {
        self.channels = format.channels.max(1);
        self.converter = (format.rate != self.rate)
            .then(|| Converter::new(self.kernels, self.rate, format.rate));
    }

    fn render(&mut self, mut output: &mut [f32]) {
        while output.len() >= self.channels {
            if self.given == QUANTUM {
                self.refill();
            }
            let frames = (QUANTUM - self.given).min(output.len() / self.channels);
            let part;
            (part, output) = output.split_at_mut(frames * self.channels);
            let [left, right] = self.block.front_mut();
            let stereo = left[self.given..].iter().zip(&right[self.given..]);
            match self.channels {
                1 => part
                    .iter_mut()
                    .zip(stereo)
                    .for_each(|(mono, (left, right))| *mono = 0.5 * (left + right)),
                2 => part
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(stereo)
                    .for_each(|(frame, (left, right))| *frame = [*left, *right]),
                channels => {
                    part.fill(0.0);
                    for (frame, (left, right)) in part.chunks_exact_mut(channels).zip(stereo) {
                        (frame[0], frame[1]) = (*left, *right);
                    }
                }
            }
            self.given += frames;
        }
        output.fill(0.0);
    }
}
