//! Projects made in memory, and engines to render them with.

use std::path::PathBuf;

use foley::{
    Document, Engine, EngineBuilder, Notice, Project, Renderer, Script, ScriptPlayer, SoundFile,
    definition::Settings,
};
use serde_json::{Value, json};

use crate::signal::{RATE, frame, mono, noise, side, sine, wav};

/// The demo project's folder.
pub fn demo_folder() -> PathBuf {
    // Under Wine, this gives it the drive that the build's own path lacks.
    std::path::absolute(concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/demo")).unwrap()
}

/// A temporary copy of the files that the demo project reads.
pub fn demo_copy() -> tempfile::TempDir {
    let files =
        foley_assets::internal::ProjectExt::listed_files(&Project::open(demo_folder()).unwrap());
    let with_bytes =
        |file: String| (file.clone(), std::fs::read(demo_folder().join(file)).unwrap());
    folder_of(files.into_iter().chain(["foley.json".to_owned()]).map(with_bytes))
}

/// A temporary folder that holds `files`.
pub fn folder_of<B: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (impl AsRef<std::path::Path>, B)>,
) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

/// A project being put together. It starts with these sounds at 48 kHz:
/// `tick`, one sample of 0.5; `dc`, a second of 0.5; `sine`, a second of 440 Hz at 0.5; `low`, the
/// same at 200 Hz; and `noise`, a second of it.
#[derive(Clone)]
pub struct Studio(pub Project);

impl Studio {
    /// With `settings` as its `foley.json`.
    pub fn new(settings: Value) -> Self {
        let mut project = Project::default();
        project.settings =
            Settings::from_json(settings.to_string().as_bytes()).into_result().unwrap();
        let studio = Self(project).sound("tick", vec![0.5]).sound("dc", vec![0.5; RATE as usize]);
        studio
            .sound("sine", sine(RATE, 440.0, 1.0))
            .sound("low", sine(RATE, 200.0, 1.0))
            .sound("noise", noise(0, RATE as usize))
    }

    /// With default settings.
    pub fn plain() -> Self {
        Self::new(json!({}))
    }

    /// Adds a mono sound at 48 kHz.
    pub fn sound(mut self, id: &str, samples: Vec<f32>) -> Self {
        self.0.sounds.add(id, mono(RATE, samples));
        self
    }

    /// Adds a WAV file, which can be streamed.
    pub fn file(mut self, id: &str, rate: u32, channels: u16, interleaved: &[f32]) -> Self {
        self.0
            .sounds
            .add_file(id, SoundFile::from_bytes(wav(rate, channels, interleaved)).unwrap());
        self
    }

    /// Adds an event.
    pub fn event(mut self, name: &str, event: Value) -> Self {
        self.0.events.insert_json(name, event.to_string()).unwrap();
        self
    }

    /// Adds an event that has only a clip.
    pub fn clip(self, name: &str, clip: Value) -> Self {
        self.event(name, json!({ "clip": clip }))
    }

    /// Adds a table of lines, which must have no problem.
    pub fn lines(mut self, csv: &str) -> Self {
        let problems = self.0.add_lines("main", csv.as_bytes());
        assert!(problems.is_empty(), "{problems}");
        self
    }

    /// Adds a pack of `layers`.
    pub fn pack(mut self, name: &str, layers: Value) -> Self {
        self.0
            .packs
            .insert_json(name, json!({ "format": 2, "layers": layers }).to_string())
            .unwrap();
        self
    }

    /// Adds a profile of `entries`.
    pub fn profile(mut self, name: &str, entries: Value) -> Self {
        self.0.profiles.insert_json(name, json!({ "entries": entries }).to_string()).unwrap();
        self
    }

    /// An engine builder for it.
    pub fn builder(&self) -> EngineBuilder {
        Engine::builder(self.0.clone())
    }

    /// An offline engine for it, which must have loaded with no problem.
    pub fn start(&self) -> Take {
        let take = Take::new(self.builder().offline().unwrap());
        assert!(take.engine.problems().is_empty(), "{}", take.engine.problems());
        take
    }

    /// Renders a script's `timeline` to interleaved stereo. The rig `hero` has the profile `hero`, if
    /// there is one, and `other` has too.
    pub fn stereo(&self, seconds: f64, timeline: Value) -> Vec<f32> {
        let rig = json!({ "profile": self.0.profiles.contains("hero").then_some("hero") });
        let script = json!({ "seconds": seconds, "rigs": { "hero": rig, "other": rig }, "timeline": timeline });
        let parsed = Script::from_json(script.to_string().as_bytes());
        assert!(parsed.problems.is_empty(), "{}", parsed.problems);
        let mut player = ScriptPlayer::new(parsed.value.unwrap(), self.builder()).unwrap();
        let samples = play_out(&mut player);
        let problems = player.take_problems();
        assert!(
            problems.is_empty() && player.engine().problems().is_empty(),
            "{problems}{}",
            player.engine().problems()
        );
        samples
    }

    /// Renders a whole `script`, in callbacks of `block` frames. Gives the left channel and the trace.
    pub fn traced(&self, script: &Value, block: usize) -> (Vec<f32>, Vec<Value>) {
        let script = Script::from_json(script.to_string().as_bytes()).into_result().unwrap();
        traced(script, self.builder(), block)
    }

    /// The left channel of [`stereo`](Self::stereo).
    pub fn left(&self, seconds: f64, timeline: Value) -> Vec<f32> {
        side(&self.stereo(seconds, timeline), 0)
    }
}

/// The left channel and the trace of a script that has no problem, rendered in callbacks of `block` frames.
pub fn traced(script: Script, engine: EngineBuilder, block: usize) -> (Vec<f32>, Vec<Value>) {
    let mut player = ScriptPlayer::new(script, engine).unwrap();
    player.set_callback_frames(block.try_into().unwrap());
    player.engine().set_tracing(true);
    let samples = side(&play_out(&mut player), 0);
    let problems = player.take_problems();
    assert!(problems.is_empty(), "{problems}");
    (samples, player.engine().take_trace().iter().map(|line| json!(line)).collect())
}

/// All of a script's samples.
pub fn play_out(player: &mut ScriptPlayer) -> Vec<f32> {
    foley::testing::Audio::of_script(player).samples().to_vec()
}

/// An engine driven by hand.
pub struct Take {
    /// The game's half.
    pub engine: Engine,
    /// The audio thread's half.
    pub renderer: Renderer,
    /// Every notice so far.
    pub notices: Vec<Notice>,
}

impl Take {
    /// From an engine's two halves.
    pub fn new((engine, renderer): (Engine, Renderer)) -> Self {
        Self { engine, renderer, notices: Vec::new() }
    }

    /// Renders its speakers interleaved, and then updates the engine once.
    pub fn stereo(&mut self, seconds: f64) -> Vec<f32> {
        let mut samples = vec![f32::NAN; self.engine.speakers().channels() * frame(seconds)];
        self.renderer.render(&mut samples);
        self.notices.extend_from_slice(self.engine.update());
        samples
    }

    /// The left channel of [`stereo`](Self::stereo).
    pub fn left(&mut self, seconds: f64) -> Vec<f32> {
        side(&self.stereo(seconds), 0)
    }

    /// The captions so far.
    pub fn captions(&self) -> Vec<&foley::Caption> {
        let captions = self.notices.iter().filter_map(|notice| match notice {
            Notice::Caption(caption) => Some(caption),
            _ => None,
        });
        captions.collect()
    }

    /// Their texts.
    pub fn texts(&self) -> Vec<&str> {
        self.captions().into_iter().map(|caption| &*caption.text).collect()
    }

    /// Plays `count` frames of a game that does nothing.
    pub fn wait(&mut self, count: usize) -> Vec<f32> {
        self.frames(count, |_, _| {})
    }

    /// Plays `count` frames of a game at 60 a second, and returns the left channel. `each` is the game's
    /// part of a frame, given its number, and is followed by an update.
    pub fn frames(&mut self, count: usize, each: impl FnMut(&mut Engine, usize)) -> Vec<f32> {
        side(&self.game(count, each), 0)
    }

    /// Like [`frames`](Self::frames), and returns all its speakers interleaved.
    pub fn game(&mut self, count: usize, mut each: impl FnMut(&mut Engine, usize)) -> Vec<f32> {
        let length = self.engine.speakers().channels() * RATE as usize / 60;
        let mut heard = vec![f32::NAN; count * length];
        for (number, output) in heard.chunks_mut(length).enumerate() {
            each(&mut self.engine, number);
            self.notices.extend_from_slice(self.engine.update());
            self.renderer.render(output);
        }
        heard
    }
}
