//! An engine for each thing that a page is playing. The page asks it for the next samples, and it follows every edit.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use foley::{
    Analyzer, Document, Engine, EngineBuilder, Frame, Json, Project, Renderer, Script,
    ScriptPlayer, Seconds, Seed, SoundFile, Speakers,
};
use foley_assets::internal::{ProjectExt, is_sound};
use foley_engine::internal::{EngineExt, RendererExt};
use foley_json::internal::{Edit, Path, PathStep};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    actions::{Action, Hand},
    samples_reply,
};
use crate::{
    http::{Refused, Reply},
    studio::Studio,
    workspace::{Version, Workspace, document::Format, manage::name_of},
};

const BLOCK: usize = 512;
const MOST_FRAMES: usize = 1 << 17;
const MOST_SESSIONS: usize = 8;
const MOST_ANALYZERS: usize = 16;
const MOST_WAITING: usize = 1000;
/// One that has not been asked for samples in this time has been left.
const PATIENCE: Duration = Duration::from_secs(30);
/// How much of the old piece is heard before a transition, and how long that is waited for.
const RUN_UP: Seconds = Seconds(3.0);
const LONGEST_WAIT: Seconds = Seconds(600.0);

/// A request for the next samples.
#[derive(Deserialize)]
pub(crate) struct Hearing {
    session: String,
    /// In the first request.
    start: Option<Start>,
    /// Each after so many seconds.
    actions: Vec<(f64, Action)>,
    /// The clips or layers that are silenced, without that being an edit.
    muted: Vec<Path>,
    frames: usize,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Start {
    file: String,
    seed: u64,
    has_loudness: bool,
    /// Whether it leaves out all but the last seconds before the music's first change.
    skips_to_change: bool,
}

enum Player {
    Hand(Box<(Engine, Renderer)>),
    Script(Box<ScriptPlayer>),
}

struct Session {
    file: String,
    player: Player,
    hand: Hand,
    version: Version,
    muted: Vec<Path>,
    /// Each after its frame.
    waiting: Vec<(u64, Action)>,
    analyzers: Vec<(String, Analyzer)>,
    /// Why actions have failed, since the page was last told.
    notes: Vec<String>,
    is_over: bool,
}

/// A session, after when it was last asked for samples.
type Kept = (Instant, Arc<Mutex<Session>>);

#[derive(Default)]
pub(crate) struct Sessions(Mutex<HashMap<String, Kept>>);

fn builder(project: Project, seed: u64) -> EngineBuilder {
    Engine::builder(project).speakers(Speakers::Stereo).seed(Seed(seed)).reloadable()
}

/// A definition with a gain of 0 at each of these places.
fn with_mutes<T: Document>(definition: &T, muted: &[Path]) -> Option<T> {
    let mute = |text: String, path: &Path| {
        let gain = [&path[..], &[PathStep::Key("gain".to_owned())]].concat();
        Edit::Set(gain, Json::Number("0".to_owned())).apply(&text).unwrap_or(text)
    };
    T::from_json(muted.iter().fold(definition.to_json(), mute).as_bytes()).value
}

/// As little of the project as playing `file` needs.
fn excerpt(workspace: &mut Workspace, file: &str, muted: &[Path]) -> Result<Project, Refused> {
    let (name, is_sound) = (name_of(file), is_sound(file));
    let mut part = workspace.project.excerpt(Vec::from_iter((!is_sound).then(|| file.to_owned())));
    if is_sound {
        // It is not kept in the project, where browsing would fill the memory.
        let sound = SoundFile::open(workspace.folder.0.join(file))
            .map_err(|it| Refused::new(422, format!("{file}: {it}")))?;
        part.sounds.add_file(name, sound);
    } else if !muted.is_empty() {
        if let Some(event) = part.events.get(name).ok().and_then(|it| with_mutes(it, muted)) {
            part.events.insert(name, event)?;
        } else if let Some(pack) = part.packs.get(name).ok().and_then(|it| with_mutes(it, muted)) {
            part.packs.insert(name, pack)?;
        }
    }
    Ok(part)
}

impl Player {
    fn engine(&mut self) -> &mut Engine {
        match self {
            Self::Hand(parts) => &mut parts.0,
            Self::Script(player) => player.engine(),
        }
    }
}

impl Session {
    fn new(studio: &Studio, start: &Start, hearing: &Hearing) -> Result<Self, Refused> {
        let (file, name, format) =
            (&start.file, name_of(&start.file), Format::of(&start.file).map(Format::name));
        if !studio.workspace().files.contains(file) {
            return Err(Refused::new(404, format!("there is no {file}")));
        }
        let (mut player, version) = if format == Some("script") {
            let ((project, version), script) =
                (studio.whole_project(), studio.script(file)?.into_result()?);
            (
                Player::Script(ScriptPlayer::remix(script, builder(project, start.seed))?.into()),
                version,
            )
        } else {
            let (project, version) = {
                let mut workspace = studio.workspace();
                (excerpt(&mut workspace, file, &hearing.muted)?, workspace.version)
            };
            let mut parts = builder(project, start.seed).offline()?;
            if format != Some("profile") {
                parts.0.load(name)?;
            }
            (Player::Hand(parts.into()), version)
        };
        let engine = player.engine();
        let hand = Hand::new(engine, name, (format == Some("profile")).then_some(name))
            .map_err(|it| Refused::new(422, it))?;
        let buses = Vec::from_iter(
            engine
                .buses()
                .take(if start.has_loudness { MOST_ANALYZERS } else { 0 })
                .map(str::to_owned),
        );
        let analyzers = buses
            .into_iter()
            .filter_map(|bus| engine.analyzer(&bus).ok().map(|it| (bus, it)))
            .collect();
        let (file, muted) = (file.clone(), hearing.muted.clone());
        let mut session = Self {
            file,
            player,
            hand,
            version,
            muted,
            analyzers,
            waiting: Vec::new(),
            notes: Vec::new(),
            is_over: false,
        };
        session.take_actions(&hearing.actions);
        Ok(session)
    }

    fn take_actions(&mut self, actions: &[(f64, Action)]) {
        for (delay, action) in actions {
            let engine = self.player.engine();
            if matches!(action, Action::Stop | Action::Finish) {
                self.waiting.clear();
            }
            if *delay <= 0.0 {
                self.notes.extend(self.hand.run(engine, action).err().map(|it| it.to_string()));
            } else if self.waiting.len() < MOST_WAITING {
                self.waiting.push((
                    engine.now().0 + engine.rate().frames(Seconds(delay.min(LONGEST_WAIT.0))),
                    action.clone(),
                ));
            }
        }
    }

    /// While the workspace is busy, this is left for the next request.
    fn follow_edits(&mut self, studio: &Studio, muted: &[Path]) {
        let Some(mut workspace) =
            studio.idle_workspace().filter(|it| it.version != self.version || muted != self.muted)
        else {
            return;
        };
        let seen = std::mem::replace(&mut self.version, workspace.version);
        self.muted = muted.to_vec();
        match &mut self.player {
            Player::Hand(parts) => excerpt(&mut workspace, &self.file, muted)
                .into_iter()
                .for_each(|it| parts.0.reload(it)),
            Player::Script(player) => player
                .engine()
                .change_files(workspace.changes(workspace.changed_since(seen)).read()),
        }
        if let Player::Hand(parts) = &mut self.player {
            drop(workspace);
            parts.0.update();
        }
    }

    /// Adds a block, or what a script gives at a time.
    fn render(&mut self, samples: &mut Vec<f32>) {
        let engine = self.player.engine();
        let horizon = engine.now().0 + 2 * BLOCK as u64;
        for (frame, action) in self.waiting.extract_if(.., |(frame, _)| *frame < horizon) {
            self.notes.extend(
                engine
                    .at(Frame(frame), |engine| self.hand.run(engine, &action))
                    .err()
                    .map(|it| it.to_string()),
            );
        }
        match &mut self.player {
            Player::Hand(parts) => {
                let ((engine, renderer), start) = (&mut **parts, samples.len());
                samples.resize(start + 2 * BLOCK, 0.0);
                renderer.render(&mut samples[start..]);
                engine.update();
                self.is_over = engine.stats().instances == 0
                    && !renderer.is_sounding()
                    && self.waiting.is_empty();
            }
            Player::Script(player) => {
                self.is_over = player.next_chunk().map(|it| samples.extend(it)).is_none()
            }
        }
    }

    fn music(&mut self) -> Value {
        let engine = self.player.engine();
        let Some(music) = self.hand.started.last().and_then(|id| engine.music(*id)) else {
            return Value::Null;
        };
        let time = music.time.map(|it| json!({ "bar": it.bar, "beat": it.beat, "bpm": it.bpm }));
        json!({ "piece": music.piece, "isBridge": music.is_bridge, "time": time })
    }

    /// Plays on until the music goes to a bridge or to another piece, and returns how many blocks come before the run-up to that.
    fn blocks_to_skip(mut self) -> u64 {
        let (rate, mut first) = (self.player.engine().rate(), None);
        for block in 0..rate.frames(LONGEST_WAIT) / BLOCK as u64 {
            let is_asked = self.waiting.is_empty();
            self.render(&mut Vec::new());
            let music = self.music();
            let now = (music["piece"].clone(), music["isBridge"].clone());
            if !is_asked {
                first = Some(now);
            } else if self.is_over || first.as_ref() != Some(&now) {
                return block.saturating_sub(rate.frames(RUN_UP) / BLOCK as u64);
            }
        }
        0
    }

    fn answer(&mut self, frames: usize) -> Reply {
        let mut samples = Vec::new();
        self.player.engine().prepare_picture();
        loop {
            self.render(&mut samples);
            if self.is_over || samples.len() >= 2 * frames.min(MOST_FRAMES) {
                break;
            }
        }
        let loudness = |(bus, analyzer): &mut (String, Analyzer)| {
            let it = analyzer.loudness();
            let lufs = [it.momentary, it.short_term, it.integrated].map(|it| it.map(|it| it.0));
            (
                bus.clone(),
                json!({ "momentary": lufs[0], "shortTerm": lufs[1], "integrated": lufs[2], "truePeak": it.true_peak.0 }),
            )
        };
        let head = json!({
            "hertz": self.player.engine().rate().hertz(),
            "isOver": self.is_over,
            "picture": self.player.engine().picture(),
            "music": self.music(),
            "loudness": serde_json::Map::from_iter(self.analyzers.iter_mut().map(loudness)),
            "notes": std::mem::take(&mut self.notes),
        });
        samples_reply(&head, &samples)
    }
}

impl Studio {
    /// A script with its draft, or a recording.
    pub fn script(&self, file: &str) -> Result<foley::Parsed<Script>, Refused> {
        let (path, text) = {
            let workspace = self.workspace();
            (workspace.folder.locate(file)?, workspace.text(file).ok())
        };
        let mut parsed =
            text.map_or_else(|| Script::open(path), |text| Script::from_json(text.as_bytes()));
        parsed.problems = std::mem::take(&mut parsed.problems).in_file(file);
        Ok(parsed)
    }

    pub fn hear(&self, hearing: &Hearing) -> Result<Reply, Refused> {
        if let Some(start) = &hearing.start {
            let mut session = Session::new(self, start, hearing)?;
            // The same seed and actions give the same music, so a first run can tell how much of a second to leave out.
            let skipped = if start.skips_to_change {
                Session::new(self, start, hearing)?.blocks_to_skip()
            } else {
                0
            };
            (0..skipped).for_each(|_| session.render(&mut Vec::new()));
            let mut all = self.sessions.0.lock();
            all.retain(|_, (used, _)| used.elapsed() < PATIENCE);
            let oldest = all.iter().min_by_key(|(_, (used, _))| *used).map(|(id, _)| id.clone());
            if let Some(oldest) =
                oldest.filter(|_| all.len() >= MOST_SESSIONS && !all.contains_key(&hearing.session))
            {
                all.remove(&oldest);
            }
            all.insert(hearing.session.clone(), (Instant::now(), Arc::new(session.into())));
        }
        let session = self.sessions.0.lock().get_mut(&hearing.session).map(|(used, session)| {
            *used = Instant::now();
            session.clone()
        });
        let session = session.ok_or_else(|| Refused::new(410, "it is no longer playing"))?;
        let mut session = session.lock();
        if hearing.start.is_none() {
            session.follow_edits(self, &hearing.muted);
            session.take_actions(&hearing.actions);
        }
        Ok(session.answer(hearing.frames))
    }
}
