//! What the examples share: a game loop that plays live, or renders to a WAV file.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use foley::{Engine, Project, Renderer, testing::Audio};

/// Any failure, for `?`.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The game's frames in a second.
pub const FRAME_RATE: u32 = 60;

/// Where the sound goes.
pub enum Sink {
    /// To the device. It holds when the next frame is due.
    Live(Instant),
    /// To memory, as interleaved stereo.
    Offline(Box<Renderer>, Vec<f32>),
}

impl Sink {
    /// Starts an engine on the demo project. It is live if `is_live`.
    pub fn start(is_live: bool) -> Outcome<(Engine, Self)> {
        let builder = Engine::builder(Project::open(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../fixtures/demo"
        ))?);
        if is_live {
            return Ok((builder.start()?, Self::Live(Instant::now())));
        }
        let (engine, renderer) = builder.offline()?;
        Ok((engine, Self::Offline(Box::new(renderer), Vec::new())))
    }

    /// Waits for the next frame, or renders this one.
    pub fn end_frame(&mut self, engine: &Engine) {
        match self {
            Self::Live(due) => {
                *due += Duration::from_secs(1) / FRAME_RATE;
                std::thread::sleep(due.saturating_duration_since(Instant::now()));
            }
            Self::Offline(renderer, samples) => {
                let start = samples.len();
                samples.resize(start + 2 * (engine.rate().hertz() / FRAME_RATE) as usize, 0.0);
                renderer.render(&mut samples[start..]);
            }
        }
    }

    /// What has been rendered; nothing, if it is live.
    pub fn samples(&self) -> &[f32] {
        if let Self::Offline(_, samples) = self { samples } else { &[] }
    }
}

/// Runs `game` live, or into the WAV file that the command line names.
pub fn run(game: impl FnOnce(&mut Engine, &mut Sink) -> Outcome) -> Outcome {
    let file = std::env::args_os().nth(1).map(PathBuf::from);
    let (mut engine, mut sink) = Sink::start(file.is_none())?;
    game(&mut engine, &mut sink)?;
    let Some(file) = file else { return Ok(()) };
    std::fs::write(&file, Audio::new(engine.rate(), 2, sink.samples().to_vec()).to_wav())?;
    println!("rendered to {}", file.display());
    Ok(())
}
