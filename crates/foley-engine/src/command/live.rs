//! Opening and closing live sources.

use std::{cell::Cell, collections::HashMap};

use foley_core::{
    Generator, NameHash, Problem, Problems, Refusal, internal::declick_quanta, limits,
};
use foley_device::Microphone;
use foley_dsp::Kernels;
use foley_voice::{
    Live, LiveWriter,
    internal::{LiveSource, jitter_buffer},
};
use serde_json::json;

use super::Reply;
use crate::{Engine, Error, Fault, link::Message, recording::Step, state::Core, trace::Line};

#[derive(Clone, Copy)]
pub(crate) enum LiveCommand<'a> {
    /// The generator is in a cell, since a command is only borrowed.
    Open(&'a str, &'a Cell<Option<Box<dyn Generator>>>, Content),
    Close(&'a str),
}

/// What a source carries, which decides what a recording does with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    Voice,
    Other,
    /// The samples of a recording that is being replayed.
    Replayed,
}

/// What the game thread knows of the live sources.
pub(crate) struct OpenSources {
    /// Each name, and how many sources the audio thread has of it. One that fades out counts too.
    by_name: HashMap<NameHash, (String, usize)>,
    count: usize,
    kernels: Kernels,
    pub records_voices: bool,
}

impl OpenSources {
    pub fn new(kernels: Kernels) -> Self {
        Self { by_name: HashMap::new(), count: 0, kernels, records_voices: false }
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.by_name.values().map(|(name, _)| name)
    }

    /// Notes a source that the audio thread is done with, and returns its fault if it had one.
    pub fn take_back(&mut self, source: &LiveSource) -> Option<Fault> {
        let (name, count) = self.by_name.get_mut(&source.name())?;
        let fault = source.has_panicked().then(|| Fault::Generator { name: name.clone() });
        (*count, self.count) = (*count - 1, self.count - 1);
        if *count == 0 {
            self.by_name.remove(&source.name());
        }
        fault
    }
}

impl LiveCommand<'_> {
    pub(super) fn run(self, core: &mut Core, line: &mut Line) -> Result<Reply, Refusal> {
        line.keep_in_recording();
        match self {
            Self::Open(name, generator, content) => {
                if content != Content::Replayed {
                    line.describe("openLive", || json!({ "live": name }));
                }
                let (sources, hash) = (&mut core.sources, NameHash::of(name));
                (sources.count < limits::LIVE_SOURCES).then_some(()).ok_or(Refusal::Full)?;
                // What was recorded has its fade in it.
                let fade = if content == Content::Replayed { 0 } else { declick_quanta(core.rate) };
                let mut source =
                    LiveSource::new(hash, generator.take().ok_or(Refusal::Stale)?, fade);
                sources.count += 1;
                sources.by_name.entry(hash).or_insert_with(|| (name.to_owned(), 0)).1 += 1;
                let is_left_out = content == Content::Voice && !sources.records_voices;
                if let Some(log) = core.link.log().filter(|_| !is_left_out) {
                    log.capture(name, &mut source);
                }
                if let Some(relay) = core.link.relay() {
                    relay.capture(name, &mut source);
                }
                let step = is_left_out.then(|| Step::LeftOut(name.to_owned()));
                core.link.send(Message::OpenLive(source), step);
            }
            Self::Close(name) => {
                line.describe("closeLive", || json!({ "live": name }));
                let hash = NameHash::of(name);
                core.sources.by_name.get(&hash).ok_or(Refusal::UnknownName)?;
                core.link.send(Message::CloseLive(hash), None);
            }
        }
        Ok(Reply::Done)
    }
}

impl Engine {
    /// Opens a source for `live` clips to play, and gives the end that samples are pushed into. It takes over from any
    /// other of its name.
    pub fn open_live(&mut self, name: &str, live: Live) -> Result<LiveWriter, Refusal> {
        let (writer, buffer) = jitter_buffer(live, self.core.rate, self.core.sources.kernels)?;
        let content = if live.is_voice() { Content::Voice } else { Content::Other };
        self.run::<(), Refusal>(LiveCommand::Open(name, &Cell::new(Some(buffer)), content))?;
        Ok(writer)
    }

    /// Opens a source whose samples `generator` makes on the audio thread. If that panics, the source is closed.
    pub fn open_generator(
        &mut self,
        name: &str,
        generator: impl Generator + 'static,
    ) -> Result<(), Refusal> {
        self.run(LiveCommand::Open(name, &Cell::new(Some(Box::new(generator))), Content::Other))
    }

    /// Opens the microphone with this [id](crate::device::microphones), or else the default, as a
    /// [voice](Live::voice) source. It is open until what this returns is dropped.
    pub fn open_microphone(&mut self, name: &str, id: Option<&str>) -> Result<Microphone, Error> {
        let sink = |rate| {
            let opened = self.open_live(name, Live::voice(rate, 1));
            let mut writer = opened.map_err(|refusal| Problem::from(refusal.to_string()))?;
            Ok(move |samples: &[f32]| _ = writer.push(samples))
        };
        Ok(Microphone::open(id, sink).map_err(Problems::from)?)
    }

    /// Fades a source out, and closes it. Clips that play it go on, in silence.
    pub fn close_live(&mut self, name: &str) -> Result<(), Refusal> {
        self.run(LiveCommand::Close(name))
    }
}
