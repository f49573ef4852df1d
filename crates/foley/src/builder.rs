//! Putting an engine together: the one place where the concrete parts meet.

use foley_assets::{Project, Streamer, Waiting};
use foley_core::{EffectKind, SampleRate, Seed, Speakers};
use foley_device::{Output, Wanted};
use foley_dsp::{Kernels, SimdLevel};
use foley_mixer::MixerControl;
use foley_voice::Voices;

use crate::{
    Engine, Error, Renderer, catalog::Catalog, engine::Stage, link::link, renderer::Quanta,
};

/// Sets up an [`Engine`]. Made by [`Engine::builder`].
#[must_use]
pub struct EngineBuilder {
    project: Project,
    seed: Seed,
    rate: Option<SampleRate>,
    simd: Option<SimdLevel>,
    effects: Vec<EffectKind>,
    device: Option<String>,
}

impl EngineBuilder {
    pub(crate) fn new(project: Project) -> Self {
        Self { project, seed: Seed(0), rate: None, simd: None, effects: Vec::new(), device: None }
    }

    /// Sets what every random choice follows from. The default is 0.
    pub fn seed(self, seed: Seed) -> Self {
        Self { seed, ..self }
    }

    /// Sets the rate that it mixes at. The default is the device's own, or else 48 kHz.
    pub fn rate(self, rate: SampleRate) -> Self {
        Self { rate: Some(rate), ..self }
    }

    /// Sets the speakers that it mixes for, in place of those in `foley.json`.
    pub fn speakers(mut self, speakers: Speakers) -> Self {
        self.project.settings.speakers = speakers;
        self
    }

    /// Sets the instruction set, which changes its speed and nothing else. The default is the fastest.
    pub fn simd(self, level: SimdLevel) -> Self {
        Self { simd: Some(level), ..self }
    }

    /// Chooses a device by its [id](crate::device::Device::id). While it is missing, the default plays.
    pub fn device(self, id: &str) -> Self {
        Self { device: Some(id.to_owned()), ..self }
    }

    /// Registers an effect of the game's own, for buses to name.
    pub fn effect(mut self, kind: EffectKind) -> Self {
        self.effects.push(kind);
        self
    }

    /// Starts it on a device. With none it runs on silently, and says so in a
    /// [`Notice`](crate::Notice).
    pub fn start(mut self) -> Result<Engine, Error> {
        let mut wanted = Wanted::default();
        (wanted.speakers, wanted.device) = (self.project.settings.speakers, self.device.take());
        self.rate = self.rate.or_else(|| wanted.rate().ok());
        let (mut engine, renderer) = self.build(Waiting::Never)?;
        let output =
            Output::start(Box::new(renderer), engine.rate(), wanted).map_err(Error::Thread)?;
        engine.output = Some(output);
        Ok(engine)
    }

    /// Gives the renderer to the caller, for an audio callback of their own. It never waits for a stream.
    pub fn manual(self) -> Result<(Engine, Renderer), Error> {
        self.build(Waiting::Never)
    }

    /// Gives the renderer to the caller, for tests and files. It waits for streams, so its samples
    /// never depend on the disk.
    pub fn offline(self) -> Result<(Engine, Renderer), Error> {
        self.build(Waiting::Always)
    }

    fn build(self, waiting: Waiting) -> Result<(Engine, Renderer), Error> {
        let rate = self.rate.unwrap_or_default();
        let kernels = self
            .simd
            .map_or(Ok(Kernels::detect()), |level| Kernels::new(level).ok_or(Error::Simd(level)))?;
        let settings = self.project.settings.clone();
        let planned = MixerControl::new(&settings, &self.effects, rate, kernels);
        let mut problems = planned.problems.in_file("foley.json");
        let Some((mixer, buses)) = planned.value else { return Err(problems.into()) };
        let mut catalog = Catalog::new(self.project);
        problems.extend(std::mem::take(&mut catalog.problems));

        let (streamer, faults) = Streamer::new(waiting).map_err(Error::Thread)?;
        let voices = Voices::new(&settings, rate, kernels);
        let (game_end, audio_end) = link(&settings);
        let stage = Stage::new(catalog, game_end, mixer, voices.board(), rate);
        let quanta = Quanta::new(audio_end, voices, streamer, buses, &settings, rate);
        Ok((
            Engine::new(stage, self.seed, faults, problems),
            Renderer::new(quanta, kernels, rate, settings.speakers),
        ))
    }
}
