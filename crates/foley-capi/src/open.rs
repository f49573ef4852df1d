//! Opening and closing engines.

use std::ffi::c_char;

use foley_engine::{Bank, Engine, Listening, Project, SampleRate, Seed, Speakers};
use sync_wrapper::SyncWrapper;

use crate::{
    boundary::{FoleyText, Growing, array, lend, read},
    engine::{ENGINES, FoleyEngine, Host},
    result::{Failure, FoleyResult, Outcome, answer, guard},
};

/// How an engine starts. Zero or null leaves a field at its default.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FoleyConfig {
    /// `sizeof` this struct.
    pub size: u32,
    /// The rate that it mixes at; else the device's, or 48,000.
    pub rate: u32,
    /// What every random choice follows from.
    pub seed: u64,
    /// `device`, which is the default; `manual`, for a callback of your own; or `offline`, for tests and files, which
    /// waits for streams. The last two have a renderer to take.
    pub output: FoleyText,
    /// `stereo`, `quad`, `5.1`, `7.1`, `5.1.2` or `7.1.4`; else the project's.
    pub speakers: FoleyText,
    /// `speakers`, `headphones` or `mono`; else the project's.
    pub listening: FoleyText,
    /// The language to start in; else the project's.
    pub language: FoleyText,
    /// The id of a device; else the system's default.
    pub device: FoleyText,
    /// A file to record the session in, for `foley render` to replay.
    pub recording: FoleyText,
    /// The frames in each of the device's callbacks.
    pub buffer_frames: u32,
    /// Whether what is saved in the project's folder is taken in while playing.
    pub watches: bool,
    /// Whether to do without a real-time audio thread.
    pub avoids_real_time: bool,
}

impl Growing for FoleyConfig {}

#[derive(Clone, Copy)]
enum Output {
    Device,
    Manual,
    Offline,
}

pub(crate) fn rate_of(hertz: u32) -> Outcome<SampleRate> {
    SampleRate::new(hertz)
        .ok_or(Failure::Plain(FoleyResult::BadArgument, "the sample rate is outside its limit"))
}

pub(crate) fn listening_of(text: FoleyText) -> Outcome<Option<Listening>> {
    text.word(&Vec::from_iter(Listening::ALL.iter().map(|it| (it.name(), *it))))
}

fn open(project: Project, config: Option<FoleyConfig>) -> Outcome<FoleyEngine> {
    let config = config.unwrap_or_default();
    let mut builder =
        Engine::builder(project).seed(Seed(config.seed)).real_time(!config.avoids_real_time);
    if config.rate != 0 {
        builder = builder.rate(rate_of(config.rate)?);
    }
    if let Some(speakers) =
        config.speakers.word(&Vec::from_iter(Speakers::ALL.iter().map(|it| (it.name(), *it))))?
    {
        builder = builder.speakers(speakers);
    }
    if let Some(listening) = listening_of(config.listening)? {
        builder = builder.listening(listening);
    }
    if let Some(tag) = config.language.optional()? {
        builder = builder.language(tag);
    }
    if let Some(id) = config.device.optional()? {
        builder = builder.device(id);
    }
    if let Some(path) = config.recording.optional()? {
        builder = builder.record(path);
    }
    if config.buffer_frames != 0 {
        builder = builder.buffer_frames(config.buffer_frames);
    }
    if config.watches {
        builder = builder.watch();
    }
    #[cfg(target_family = "wasm")]
    let (builder, start) = crate::web::configure(builder);
    #[cfg(not(target_family = "wasm"))]
    let start = foley_engine::EngineBuilder::start;
    let outputs =
        [("device", Output::Device), ("manual", Output::Manual), ("offline", Output::Offline)];
    let both = |(engine, renderer)| (engine, Some(SyncWrapper::new(renderer)));
    let (engine, renderer) = match config.output.word(&outputs)?.unwrap_or(Output::Device) {
        Output::Device => (start(builder)?, None),
        Output::Manual => both(builder.manual()?),
        Output::Offline => both(builder.offline()?),
    };
    ENGINES.open(Host {
        engine,
        renderer,
        things: Default::default(),
        notices: Vec::new(),
        scheduled: 0,
    })
}

/// Gives the library's version, such as `0.1.0`.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn foley_version(text: Option<&mut *const c_char>) -> FoleyResult {
    answer(text, || Ok(lend(env!("CARGO_PKG_VERSION"))))
}

/// Opens a project's folder, or a folder of its banks. `config` may be null. Up to 64 engines can be open.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_open(
    folder: FoleyText,
    config: *const FoleyConfig,
    engine: Option<&mut FoleyEngine>,
) -> FoleyResult {
    answer(engine, || {
        // SAFETY: The header has the game pass null, or as much memory as it says.
        let config = unsafe { read(config) }?;
        open(Project::open(folder.get()?)?, config)
    })
}

/// Opens an engine from the bytes of an init bank, which are copied. Load the other banks after it.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_open_init_bank(
    bytes: *const u8,
    length: u64,
    config: *const FoleyConfig,
    engine: Option<&mut FoleyEngine>,
) -> FoleyResult {
    answer(engine, || {
        // SAFETY: The header has the game pass null, or as much memory as it says.
        let (bytes, config) = unsafe { (array(bytes, length)?, read(config)?) };
        open(Project::from_init_bank(Bank::from_bytes("the init bank", bytes)?)?, config)
    })
}

/// Fades out whatever is sounding, and frees the engine. On a device it waits for the fade.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_close(engine: FoleyEngine) -> FoleyResult {
    guard(|| ENGINES.close(engine))
}
