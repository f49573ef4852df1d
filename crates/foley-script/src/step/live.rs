//! Live sources. A script has no network and no microphone, so it pushes a sound as a game would.

use std::sync::Arc;

use foley_core::{Frame, Refusal, SampleRate, Seconds, Sound, internal::read_frames};
use foley_engine::{Engine, Live, LiveWriter, internal::EngineExt};
use foley_json::internal::Form;

use super::Family;
use crate::{bindings::Bindings, names::NameCheck};

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) enum LiveStep {
    /// Opens the live source of this name, and pushes a sound into it, 60 times a second.
    Feed(String, FeedOptions),
    /// Closes this live source.
    CloseLive(String),
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct FeedOptions {
    /// The sound.
    #[form(required)]
    sound: String,
    /// Whether it starts over until the source is closed.
    #[form(key = "loop")]
    looping: bool,
    /// How much faster than the engine's its clock runs.
    #[form(min = -100_000, max = 100_000, unit = "parts per million")]
    drift: f64,
    /// How much the source keeps in hand; else 0.1.
    latency: Option<Seconds>,
}

/// A sound that is being pushed.
pub(crate) struct Feed {
    writer: LiveWriter,
    sound: Arc<Sound>,
    looping: bool,
    start: Frame,
    /// The sound's frames for each of the engine's.
    speed: f64,
    pushed: u64,
}

impl Feed {
    /// Pushes what is due by `now`. Returns whether there is more to come.
    pub fn push(&mut self, now: Frame) -> bool {
        let (due, length) =
            ((now.0.saturating_sub(self.start.0) as f64 * self.speed) as u64, self.sound.frames());
        let is_over = |pushed| length == 0 || (!self.looping && pushed >= length);
        while self.pushed < due && !is_over(self.pushed) {
            let first = self.pushed % length;
            let frames = (due - self.pushed).min(length - first);
            let Ok(planes) = read_frames(&self.sound, first..first + frames) else { return false };
            let interleaved =
                (0..frames as usize).flat_map(|at| planes.iter().map(move |it| it[at]));
            self.writer.push(&Vec::from_iter(interleaved));
            self.pushed += frames;
        }
        !is_over(self.pushed) && !self.writer.is_closed()
    }
}

impl FeedOptions {
    fn open(&self, name: &str, engine: &mut Engine) -> Result<Feed, Refusal> {
        let sounds = &mut engine.catalog().project.sounds;
        let sound = sounds.sound(&self.sound).map_err(|_| Refusal::MissingSound)?;
        let live = Live::media(sound.rate(), sound.channels());
        let writer =
            engine.open_live(name, self.latency.map_or(live, |time| live.latency(time)))?;
        let hertz = |rate: SampleRate| f64::from(rate.hertz());
        let speed = hertz(sound.rate()) / hertz(engine.rate()) * (1.0 + self.drift / 1e6);
        Ok(Feed { writer, sound, looping: self.looping, start: engine.now(), speed, pushed: 0 })
    }
}

impl Family for LiveStep {
    fn check(&self, names: &mut NameCheck<'_>) {
        match self {
            Self::Feed(name, options) => {
                names.sound(&options.sound);
                names.sources.insert(name.clone());
            }
            Self::CloseLive(name) => names.source(name),
        }
    }

    fn run(&self, engine: &mut Engine, bindings: &mut Bindings) -> Result<(), Refusal> {
        match self {
            Self::Feed(name, options) => bindings.feeds.push(options.open(name, engine)?),
            // A source whose sound is over has closed by itself.
            Self::CloseLive(name) if !engine.has_live(name) => {}
            Self::CloseLive(name) => engine.close_live(name)?,
        }
        Ok(())
    }
}
