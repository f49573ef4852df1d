//! Rendering a stretch of a pack or of a script, with no session.
//!
//! The caller sends every press so far, and asks for a stretch of the result. The engine is deterministic,
//! so a stretch with one more press joins the last one exactly.

use foley::{
    Document, Engine, Project, Script, ScriptPlayer, Seconds, Seed, Speakers, definition::Pack,
};
use foley_assets::internal::SoundStoreExt;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::http::{Refused, Reply};

const LONGEST: f64 = 4.0 * 3600.0;
const LONGEST_STRETCH: f64 = 30.0;

/// Seconds.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Stretch {
    from: f64,
    seconds: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Press {
    Fire,
    /// Fires, and starts it over if it would end.
    Hold,
    Stop,
}

#[derive(Deserialize)]
pub(crate) struct Audition {
    pub pack: Pack,
    seed: u64,
    presses: Vec<(f64, Press)>,
    #[serde(flatten)]
    stretch: Stretch,
}

impl Audition {
    /// `project` has the settings and the sounds, and no definitions.
    pub fn render(self, mut project: Project) -> Result<Reply, Refused> {
        let mut name = "audition".to_owned();
        while !matches!(project.sounds.find(&name), Err(foley::FindError::Missing(_))) {
            name.push('_');
        }
        project.packs.insert(&name, self.pack)?;
        let step = |(at, press): &(f64, Press)| match press {
            Press::Stop => json!({ "at": at, "stopAll": "master" }),
            _ => {
                json!({ "at": at, "play": name, "rig": "hand", "loop": matches!(press, Press::Hold) })
            }
        };
        let script = json!({ "seconds": LONGEST, "rigs": { "hand": {} }, "timeline": Value::from_iter(self.presses.iter().map(step)) });
        let mut playback = Playback::new(
            Script::from_tree(&script.into()).into_result()?,
            project,
            Seed(self.seed),
        )?;
        playback.player.engine().load(&name).map_err(|it| {
            Refused::new(422, it.to_string().replace(&format!("packs/{name}.json: "), ""))
        })?;
        playback.read(self.stretch)
    }
}

/// A script, read forwards in stereo.
pub(crate) struct Playback {
    player: ScriptPlayer,
    /// Rendered, and not yet passed.
    ahead: Vec<f32>,
    passed: u64,
}

impl Playback {
    pub fn new(script: Script, project: Project, seed: Seed) -> Result<Self, Refused> {
        let player = ScriptPlayer::new(
            script,
            Engine::builder(project).speakers(Speakers::Stereo).seed(seed),
        )?;
        Ok(Self { player, ahead: Vec::new(), passed: 0 })
    }

    pub fn has_passed(&mut self, stretch: Stretch) -> bool {
        self.player.engine().rate().frames(Seconds(stretch.from)) < self.passed
    }

    /// Floats: the rate, the instances that are still playing, and then the samples.
    pub fn read(&mut self, Stretch { from, seconds }: Stretch) -> Result<Reply, Refused> {
        if !(0.0..=LONGEST).contains(&from) || !(0.0..=LONGEST_STRETCH).contains(&seconds) {
            return Err(Refused::new(422, "past the limit of 30 s at a time, within four hours"));
        }
        let rate = self.player.engine().rate();
        let (start, wanted) =
            (rate.frames(Seconds(from)), 2 * rate.frames(Seconds(seconds)) as usize);
        loop {
            let stale = (start.saturating_sub(self.passed) as usize).min(self.ahead.len() / 2);
            self.ahead.drain(..2 * stale);
            self.passed += stale as u64;
            let is_enough = self.passed >= start && self.ahead.len() >= wanted;
            let Some(chunk) = (!is_enough).then(|| self.player.next_chunk()).flatten() else {
                break;
            };
            self.ahead.extend(chunk);
        }
        let head = [rate.hertz() as f32, self.player.engine().stats().instances as f32];
        let floats = head.iter().chain(self.ahead.iter().take(wanted));
        Ok(Reply::new(
            "application/octet-stream",
            Vec::from_iter(floats.flat_map(|it| it.to_le_bytes())),
        ))
    }
}
