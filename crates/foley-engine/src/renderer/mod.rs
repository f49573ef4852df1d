//! The audio thread's half of an engine.

mod channels;
mod converter;
mod heard;
mod mix;
mod parameters;
mod schedule;
mod sources;
mod tap;

use foley_core::{Block, OutputFormat, QUANTUM, Render, SampleRate, Seconds, Speakers, Unit};
use foley_dsp::Kernels;

use channels::ChannelMap;
use converter::Converter;
pub(crate) use heard::{Epoch, HeardClock, Timestamps};
pub(crate) use mix::Mix;
pub(crate) use parameters::Parameters;
pub(crate) use tap::{Tap, TapClock};

/// Renders an engine. It never allocates, frees, locks or panics, and only an offline one waits.
///
/// It interleaves the engine's speakers, at its rate, until [`prepare`](Render::prepare) says otherwise.
/// The samples do not depend on the sizes of the buffers.
pub struct Renderer {
    pub(crate) mix: Box<Mix>,
    kernels: Kernels,
    rate: SampleRate,
    map: ChannelMap,
    /// Set while the output's rate is not the engine's.
    converter: Option<Converter>,
    block: Box<Block>,
    /// How much of `block` has been given out.
    given: usize,
    /// The mixer's latency is skipped at the start, so that time 0 is sample 0.
    pub(crate) to_skip: usize,
    timestamps: Timestamps,
}

impl Renderer {
    pub(crate) fn new(mix: Mix, kernels: Kernels, rate: SampleRate, speakers: Speakers) -> Self {
        let to_skip = mix.latency_frames();
        Self {
            mix: Box::new(mix),
            kernels,
            rate,
            map: ChannelMap::new(speakers, OutputFormat::new(rate, speakers.channels())),
            converter: None,
            block: Box::new(Block::new(speakers)),
            given: QUANTUM,
            to_skip,
            timestamps: Default::default(),
        }
    }

    /// Fills `output` with the next frames, interleaved.
    pub fn render(&mut self, output: &mut [f32]) {
        Render::render(self, output);
    }

    /// Whether its engine has been dropped. The mix then fades out, and stays silent.
    pub fn is_orphaned(&self) -> bool {
        self.mix.is_orphaned()
    }

    /// The engine's frame that the next output frame is, and how many more have been mixed.
    fn position(&self) -> (f64, f64) {
        let waiting = (QUANTUM - self.given) as f64 - self.to_skip as f64;
        let waiting =
            self.converter.as_ref().map_or(waiting, |converter| converter.frames_ahead(waiting));
        let ahead = waiting + self.mix.latency_frames() as f64;
        (self.mix.now().0 as f64 - ahead, ahead)
    }

    pub(crate) fn refill(&mut self) {
        match &mut self.converter {
            Some(converter) => converter.fill(&mut self.block, &mut self.mix),
            None => self.block.copy_from(self.mix.next()),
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
        self.mix
            .heard_clock()
            .given
            .store(self.position().0 as u64, std::sync::atomic::Ordering::Relaxed);
    }

    /// It sets [`Engine::heard`](crate::Engine::heard) going by the system's clock.
    fn set_latency(&mut self, latency: Seconds) {
        let ((position, ahead), rate) = (self.position(), f64::from(self.rate.hertz()));
        // WebAssembly has no clock of its own.
        if latency.is_valid() && !cfg!(target_family = "wasm") {
            self.timestamps.add(
                self.mix.heard_clock(),
                Epoch::System(std::time::Instant::now()),
                position / rate,
                latency.0,
                latency.0 + ahead / rate,
            );
        }
    }
}
