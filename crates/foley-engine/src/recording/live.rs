//! What live sources gave: from the audio thread into a recording, and back.

use std::{cell::Cell, collections::HashMap};

use base64::{Engine as _, engine::general_purpose::STANDARD};
use foley_core::{Frame, Generator, QUANTUM, Refusal, SampleRate, limits};
use foley_voice::internal::{LiveQuantum, LiveSource};
use rtrb::{Consumer, Producer, RingBuffer};
use serde::{Deserialize, Serialize};
use sync_wrapper::SyncWrapper;

use super::Step;
use crate::{
    Engine,
    command::{Content, LiveCommand},
};

/// The seconds that wait for the next update.
const KEPT: usize = 4;
/// The most quanta in one step.
const STEP_QUANTA: usize = 64;

/// Some quanta of a source, one after another. Silence is left out of a recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LiveSamples {
    name: String,
    pub(crate) frame: u64,
    channels: usize,
    /// In Base64: each quantum's planes in turn, as little-endian floats.
    samples: String,
}

/// The game thread's end of the copy of one source.
pub(crate) struct Capture {
    name: String,
    channels: usize,
    quanta: SyncWrapper<Consumer<LiveQuantum>>,
    next: Option<Frame>,
}

impl Capture {
    pub fn of(name: &str, source: &mut LiveSource, rate: SampleRate) -> Self {
        let (ring, quanta) = RingBuffer::new(KEPT * rate.hertz() as usize / QUANTUM);
        source.capture_to(ring);
        Self {
            name: name.to_owned(),
            channels: source.channels(),
            quanta: quanta.into(),
            next: None,
        }
    }

    /// Gives `write` the steps for what has come, each after its frame. Returns whether more can come.
    pub fn drain(&mut self, mut write: impl FnMut(Frame, Step)) -> bool {
        let ring = self.quanta.get_mut();
        let is_open = !ring.is_abandoned();
        let quanta = Vec::from_iter(std::iter::from_fn(|| ring.pop().ok()));
        let after = |quantum: &LiveQuantum| Frame(quantum.frame.0 + QUANTUM as u64);
        for quantum in &quanta {
            if let Some(lost) = self.next.replace(after(quantum)).filter(|it| *it != quantum.frame)
            {
                write(lost, Step::Lost(self.name.clone()));
            }
        }
        let is_silent = |it: &LiveQuantum| it.planes.iter().flatten().all(|sample| *sample == 0.0);
        let runs = quanta.split(is_silent).flat_map(|run| run.chunk_by(|a, b| after(a) == b.frame));
        for run in runs.flat_map(|run| run.chunks(STEP_QUANTA)) {
            let samples = run.iter().flat_map(|it| it.planes[..self.channels].iter().flatten());
            let bytes = Vec::from_iter(samples.flat_map(|sample| sample.to_le_bytes()));
            let (name, frame, channels) = (self.name.clone(), run[0].frame.0, self.channels);
            let samples = LiveSamples { name, frame, channels, samples: STANDARD.encode(bytes) };
            write(run[0].frame, Step::Samples(samples.into()));
        }
        is_open
    }
}

/// Gives each quantum at its own frame, and silence in between.
struct Playback(Consumer<LiveQuantum>);

impl Generator for Playback {
    /// One channel is doubled, and the mean of that is the same to the bit.
    fn channels(&self) -> usize {
        2
    }

    fn generate(&mut self, first: Frame, _: SampleRate, planes: &mut [&mut [f32]]) {
        planes.iter_mut().for_each(|plane| plane.fill(0.0));
        while self.0.peek().is_ok_and(|next| next.frame <= first)
            && let Ok(quantum) = self.0.pop()
        {
            planes.iter_mut().zip(quantum.planes).for_each(|(to, from)| to.copy_from_slice(&from));
        }
    }

    fn is_over(&self) -> bool {
        self.0.is_abandoned() && self.0.is_empty()
    }
}

/// The sources of a replay, each with the frame of its latest step.
#[derive(Default)]
pub(super) struct Playbacks(HashMap<String, (SyncWrapper<Producer<LiveQuantum>>, u64)>);

impl LiveSamples {
    pub(super) fn replay(
        &self,
        engine: &mut Engine,
        sources: &mut Playbacks,
    ) -> Result<(), Refusal> {
        let bytes = STANDARD.decode(&self.samples).map_err(|_| Refusal::InvalidNumber)?;
        let planes = bytes.as_chunks::<{ 4 * QUANTUM }>().0;
        (1..=2).contains(&self.channels).then_some(()).ok_or(Refusal::InvalidNumber)?;
        if !sources.0.contains_key(&self.name) {
            // A long game can have had more sources, one after another, than can be open at once.
            if sources.0.len() >= limits::LIVE_SOURCES / 2 {
                let long = 2 * (STEP_QUANTA * QUANTUM) as u64;
                sources.0.retain(|_, (_, latest)| self.frame.saturating_sub(*latest) < long);
            }
            let (ring, quanta) = RingBuffer::new(2 * STEP_QUANTA);
            let generator = Cell::new(Some(Box::new(Playback(quanta)) as _));
            engine.run::<(), Refusal>(LiveCommand::Open(
                &self.name,
                &generator,
                Content::Replayed,
            ))?;
            sources.0.insert(self.name.clone(), (ring.into(), 0));
        }
        let (ring, latest) = sources.0.get_mut(&self.name).ok_or(Refusal::Stale)?;
        *latest = self.frame;
        for (own, index) in planes.chunks_exact(self.channels).zip(0..) {
            let plane = |channel: usize| {
                let words = own[channel % self.channels].as_chunks().0;
                std::array::from_fn(|frame| f32::from_le_bytes(words[frame]))
            };
            let frame = Frame(self.frame.saturating_add(index * QUANTUM as u64));
            let quantum = LiveQuantum { frame, planes: [plane(0), plane(1)] };
            ring.get_mut().push(quantum).map_err(|_| Refusal::Full)?;
        }
        Ok(())
    }
}
