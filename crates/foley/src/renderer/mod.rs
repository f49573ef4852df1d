//! The audio thread's half of an engine.

mod channels;
mod converter;
mod parameters;
mod quanta;
mod schedule;

use foley_core::{Block, OutputFormat, QUANTUM, Render, SampleRate, Speakers};
use foley_dsp::Kernels;

use channels::ChannelMap;
use converter::Converter;
pub(crate) use parameters::Parameters;
pub(crate) use quanta::Quanta;

/// Renders an engine. It never allocates, frees, locks or panics, and only an offline one waits.
///
/// It interleaves the engine's speakers, at its rate, until [`prepare`](Render::prepare) says otherwise.
/// The samples do not depend on the sizes of the buffers.
pub struct Renderer {
    quanta: Box<Quanta>,
    kernels: Kernels,
    rate: SampleRate,
    map: ChannelMap,
    /// Set while the output's rate is not the engine's.
    converter: Option<Converter>,
    block: Box<Block>,
    /// How much of `block` has been given out.
    given: usize,
    /// The mixer's latency is skipped at the start, so that time 0 is sample 0.
    to_skip: usize,
}

impl Renderer {
    pub(crate) fn new(
        quanta: Quanta,
        kernels: Kernels,
        rate: SampleRate,
        speakers: Speakers,
    ) -> Self {
        let to_skip = quanta.latency_frames();
        Self {
            quanta: Box::new(quanta),
            kernels,
            rate,
            map: ChannelMap::new(speakers, OutputFormat::new(rate, speakers.channels())),
            converter: None,
            block: Box::new(Block::new(speakers)),
            given: QUANTUM,
            to_skip,
        }
    }

    /// Fills `output` with the next frames, interleaved.
    pub fn render(&mut self, output: &mut [f32]) {
        Render::render(self, output);
    }

    /// Whether its engine has been dropped. The mix then fades out, and stays silent.
    pub fn is_orphaned(&self) -> bool {
        self.quanta.is_orphaned()
    }

    pub(crate) fn latency_frames(&self) -> usize {
        self.quanta.latency_frames()
    }

    pub(crate) fn is_sounding(&self) -> bool {
        self.quanta.is_sounding()
    }

    /// Mixes one of the first quanta, which only fill the mixer's latency. Returns whether there was one.
    pub(crate) fn skip_quantum(&mut self) -> bool {
        (self.to_skip >= QUANTUM).then(|| self.refill()).is_some()
    }

    fn refill(&mut self) {
        match &mut self.converter {
            Some(converter) => converter.fill(&mut self.block, &mut self.quanta),
            None => self.block.copy_from(self.quanta.next()),
        }
        self.given = self.to_skip.min(QUANTUM);
        self.to_skip -= self.given;
    }
}

impl Render for Renderer {
    /// At a rate other than the engine's, the mix is resampled, so time and pitch stay as they are.
    /// With other channels, each speaker goes to the nearest ones that there are.
    fn prepare(&mut self, format: OutputFormat) {
        let speakers = self.block.speakers();
        self.map = ChannelMap::new(speakers, format);
        self.converter = (format.rate != self.rate)
            .then(|| Converter::new(self.kernels, self.rate, format.rate, speakers));
    }

    fn render(&mut self, mut output: &mut [f32]) {
        while output.len() >= self.map.channels {
            if self.given == QUANTUM {
                self.refill();
            }
            let frames = (QUANTUM - self.given).min(output.len() / self.map.channels);
            let part;
            (part, output) = output.split_at_mut(frames * self.map.channels);
            self.map.interleave(&self.block, self.given, part);
            self.given += frames;
        }
        output.fill(0.0);
    }
}
