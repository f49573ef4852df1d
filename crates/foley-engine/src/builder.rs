//! Putting an engine together: the one place where the concrete parts meet.

use std::{io::Write, path::PathBuf, sync::Arc};

use foley_assets::{
    Project, Streamer, Waiting,
    internal::{SoundStoreExt, Watcher},
};
use foley_core::{EffectKind, Listening, Problem, Problems, SampleRate, Seed, Speakers};
use foley_device::{Output, Wanted};
use foley_dsp::{Kernels, SimdLevel};
use foley_mixer::MixerControl;
use foley_spatial::{Head, internal::SpatialPanner};
use foley_voice::Voices;

use crate::{
    Engine, Error, Renderer,
    catalog::Catalog,
    clients::Clients,
    internal::EngineExt,
    link::link,
    recording::{Destination, Log, Recorder, Relay, Step},
    renderer::Mix,
    state::Core,
    update::{EditSources, FaultWatch},
};

/// Sets up an [`Engine`]. Made by [`Engine::builder`].
#[must_use]
pub struct EngineBuilder {
    pub(crate) project: Project,
    pub(crate) seed: Seed,
    pub(crate) rate: Option<SampleRate>,
    simd: Option<SimdLevel>,
    pub(crate) effects: Vec<EffectKind>,
    /// The functions that made some of those.
    pub(crate) effect_makers: Vec<fn() -> EffectKind>,
    pub(crate) wanted: Wanted,
    /// For a replica, which is given its head ready-made.
    pub(crate) head: Option<Arc<Head>>,
    pub(crate) relay: Option<Arc<dyn Relay>>,
    pub(crate) speakers: Option<Speakers>,
    pub(crate) listening: Option<Listening>,
    recording: Option<Destination>,
    records_voices: bool,
    watches: bool,
    is_reloadable: bool,
    #[cfg(feature = "studio-link")]
    has_studio_link: bool,
}

impl EngineBuilder {
    pub(crate) fn new(project: Project) -> Self {
        Self {
            project,
            seed: Seed(0),
            rate: None,
            simd: None,
            effects: Vec::new(),
            effect_makers: Vec::new(),
            wanted: Wanted::default(),
            head: None,
            relay: None,
            speakers: None,
            listening: None,
            recording: None,
            records_voices: false,
            watches: false,
            is_reloadable: false,
            #[cfg(feature = "studio-link")]
            has_studio_link: false,
        }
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
        self.speakers = Some(speakers);
        self
    }

    /// Sets what the player listens on, in place of what `foley.json` says.
    pub fn listening(mut self, listening: Listening) -> Self {
        self.project.settings.listening = listening;
        self.listening = Some(listening);
        self
    }

    /// Records all that reaches the engine, from every thread, as a script at `path`. Rendering that gives
    /// the samples that were played. While it records, commands allocate.
    pub fn record(self, path: impl Into<PathBuf>) -> Self {
        Self { recording: Some(Destination::File(path.into())), ..self }
    }

    /// Like [`record`](Self::record), into anything that takes bytes. It is for a platform that has no files.
    pub fn record_to(self, writer: impl Write + Send + 'static) -> Self {
        let writer: Box<dyn Write + Send> = Box::new(writer);
        Self { recording: Some(Destination::Writer(writer.into())), ..self }
    }

    /// Has a recording also hold microphones and other [voice](crate::Live::voice) sources. Ask the people first.
    pub fn record_voices(self) -> Self {
        Self { records_voices: true, ..self }
    }

    /// Starts in this [language](Engine::set_language), so that no other is loaded.
    pub fn language(mut self, tag: &str) -> Self {
        self.project.set_language(tag);
        self
    }

    /// Has [`update`](Engine::update) take in whatever is saved in the project's folder, for use while a
    /// game is being made. It makes the engine [`reloadable`](Self::reloadable).
    pub fn watch(self) -> Self {
        Self { watches: true, ..self.reloadable() }
    }

    /// Lets the studio look on, and send its edits before they are saved. It listens on 127.0.0.1, for whoever has its token.
    /// It makes the engine [`reloadable`](Self::reloadable).
    #[cfg(feature = "studio-link")]
    pub fn studio_link(self) -> Self {
        Self { has_studio_link: true, ..self.reloadable() }
    }

    /// Has loops that are playing follow a [`reload`](Engine::reload). They then allocate as they start.
    pub fn reloadable(self) -> Self {
        Self { is_reloadable: true, ..self }
    }

    /// Sets the instruction set, which changes its speed and nothing else. The default is the fastest.
    pub fn simd(self, level: SimdLevel) -> Self {
        Self { simd: Some(level), ..self }
    }

    /// Chooses a device by its [id](crate::device::Device::id). While it is missing, the default plays.
    pub fn device(mut self, id: &str) -> Self {
        self.wanted.device = Some(id.to_owned());
        self
    }

    /// Asks the device for about so many frames in each callback. Fewer are heard sooner, and run dry more easily.
    pub fn buffer_frames(mut self, frames: u32) -> Self {
        self.wanted.buffer_frames = Some(frames);
        self
    }

    /// Sets whether it asks for a real-time audio thread, as it does by default.
    pub fn real_time(mut self, asks: bool) -> Self {
        self.wanted.real_time = asks;
        self
    }

    /// Registers an effect of the game's own, for buses and events to name.
    pub fn effect(mut self, kind: EffectKind) -> Self {
        self.effects.push(kind);
        self
    }

    /// Like [`effect`](Self::effect), and it also works in a browser, whose audio thread calls `make` again.
    pub fn effect_from(mut self, make: fn() -> EffectKind) -> Self {
        self.effect_makers.push(make);
        self.effect(make())
    }

    /// Starts it on a device. With none it runs on silently, and says so in a
    /// [`Notice`](crate::Notice). In a browser, call `foley_web::start` instead.
    pub fn start(mut self) -> Result<Engine, Error> {
        if cfg!(target_family = "wasm") {
            let cause = "in a browser, an engine is started by `foley_web::start`";
            return Err(Problems::from(Problem::from(cause.to_owned())).into());
        }
        let mut wanted = self.wanted.clone();
        wanted.speakers = self.project.settings.speakers;
        self.rate = self.rate.or_else(|| wanted.rate().ok());
        let (mut engine, renderer) = self.build(Waiting::Never)?;
        let output =
            Output::start(Box::new(renderer), engine.rate(), wanted).map_err(Error::of_thread)?;
        engine.set_outlet(Box::new(output));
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

    pub(crate) fn build(mut self, waiting: Waiting) -> Result<(Engine, Renderer), Error> {
        let rate = self.rate.unwrap_or_default();
        let kernels = self
            .simd
            .map_or(Ok(Kernels::detect()), |level| Kernels::new(level).ok_or(Error::Simd(level)))?;
        let settings = self.project.settings.clone();
        let sounds = &mut self.project.sounds;
        sounds.follow_settings(&settings);
        let planned = MixerControl::with_sounds(&settings, &self.effects, rate, kernels, sounds);
        let mut problems = planned.problems.in_file("foley.json");
        let Some((mixer, buses)) = planned.value else { return Err(problems.into()) };
        let watches = self.watches && !cfg!(target_family = "wasm");
        let watcher = watches.then(|| Watcher::new(&self.project)).transpose();
        let watcher =
            watcher.map_err(|cause| Error::Io { what: "cannot watch".to_owned(), cause })?;
        let mut catalog = Catalog::new(self.project, &self.effects);
        catalog.is_reloadable = self.is_reloadable;
        problems.extend(std::mem::take(&mut catalog.problems));

        let (streamer, faults) = Streamer::new(waiting).map_err(Error::of_thread)?;
        let voices = Voices::new(&settings, rate, kernels);
        let (mut game_end, mut audio_end) = link(&settings);
        let start_log = |destination: Destination| -> Result<Log, Error> {
            let (receipts, inbox) = rtrb::RingBuffer::new(settings.command_ring as usize + 2);
            audio_end.receipts = Some(receipts);
            let what = format!("{}: cannot be written", destination.label());
            let mut log = Log::create(destination, &catalog.project, (rate, self.seed), inbox)
                .map_err(|cause| Error::Io { what, cause })?;
            if catalog.project.language() != settings.language {
                log.remark(Step::Language(catalog.project.language().to_owned()));
            }
            Ok(log)
        };
        game_end.recorder = Recorder::new(self.recording.map(start_log).transpose()?, self.relay);
        let mut engine = Engine {
            output: None,
            clients: Clients::new(&catalog.project, self.seed),
            core: Core::new(
                catalog,
                game_end,
                mixer,
                voices.board(),
                (rate, kernels),
                self.seed,
                waiting == Waiting::Always,
            ),
            faults: FaultWatch::new(faults),
            edits: EditSources::new(watcher),
            ahead: Vec::new(),
            problems,
            notices: Vec::with_capacity(1024),
        };
        engine.core.sources.records_voices = self.records_voices;
        #[cfg(feature = "studio-link")]
        if self.has_studio_link {
            let link = crate::studio_link::StudioLink::open(engine.core.catalog.project.folder())
                .map_err(|cause| Error::Io {
                what: "cannot listen for the studio".to_owned(),
                cause,
            })?;
            engine.edits.studio = Some(link.into());
            engine.core.profiler = Some(Box::default());
        }
        let panner = SpatialPanner::new(&settings, rate, kernels);
        let mut mix = Mix::new(audio_end, (voices, panner), streamer, buses, &settings, rate);
        let heads = &mut engine.core.heads;
        engine.problems.extend(heads.follow(&engine.core.catalog.project, rate).err());
        heads.listening = settings.listening;
        heads.head = self.head.or(heads.head.take());
        mix.set_listening(settings.listening, heads.for_listening(settings.listening, rate));
        Ok((engine, Renderer::new(mix, kernels, rate, settings.speakers)))
    }
}
