//! Where each instance's playhead is, readable from any thread.
//!
//! A playhead is posted as a line, only when its speed changes, so a steady instance costs nothing.

use std::sync::atomic::{
    AtomicU8, AtomicU32, AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
};

use foley_core::{
    Frame, Gain, InstanceId, SampleRate, Seconds,
    definition::Tempo,
    internal::graph::{Graph, Input},
    limits::{EVENT_PARAMETERS, PLAYING_MUSIC},
};

use crate::{
    Grid,
    instance::Timeline,
    music::{Outlook, WORDS},
    playhead::{Playhead, timer_step},
    seqlock::SeqLock,
    tree::RunningMusic,
};

/// An event's switches can follow each of its parameters, and each built-in one.
const SWITCHES: usize = EVENT_PARAMETERS + Input::BUILT_IN.len();

/// For each of an event's switches, 1 more than the index of the case that plays; or else 0.
pub(crate) type Cases = [u32; SWITCHES];

/// An instance at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct InstanceStatus {
    /// How far it has played at pitch 1, since its start. Loops do not wrap it.
    pub position: Seconds,
    /// Whether its playhead is held, by its own pause or its bus's.
    pub is_paused: bool,
    /// Whether its playhead runs while it renders nothing.
    pub is_virtual: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Line {
    pub frame: u64,
    /// In frames of the instance's own time, at `frame`.
    pub position: f64,
    pub speed: f64,
    pub is_virtual: bool,
}

fn identity(id: InstanceId) -> u64 {
    (id.slot() as u64) << 32 | u64::from(id.generation())
}

/// An instance keeps its id through a hot reload, so an outlook says which graph its indices are for.
fn address(graph: &Graph) -> u64 {
    std::ptr::from_ref(graph).addr() as u64
}

/// The status of every instance.
pub struct Board {
    rate: SampleRate,
    entries: Box<[SeqLock<4>]>,
    cases: Box<[[AtomicU32; SWITCHES]]>,
    /// For each music in the pool: its instance, its graph and its outlook.
    music: Box<[SeqLock<{ 2 + WORDS }>]>,
    /// For each instance, which of those leads it.
    leaders: Box<[AtomicU8]>,
    /// For each instance that is measured: its generation, above the bits of its level.
    levels: Box<[AtomicU64]>,
}

impl Board {
    pub(crate) fn new(slots: usize, rate: SampleRate) -> Self {
        Self {
            rate,
            entries: (0..slots).map(|_| SeqLock::default()).collect(),
            cases: (0..slots).map(|_| Default::default()).collect(),
            music: (0..PLAYING_MUSIC).map(|_| SeqLock::default()).collect(),
            leaders: (0..slots).map(|_| AtomicU8::new(u8::MAX)).collect(),
            levels: (0..slots).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    pub(crate) fn post(&self, id: InstanceId, line: Line) {
        let Some(entry) = self.entries.get(id.slot()) else { return };
        let identity = u64::from(id.generation()) << 1 | u64::from(line.is_virtual);
        let words = [identity, line.frame, line.position.to_bits(), line.speed.to_bits()];
        entry.write(words);
    }

    /// Says which music in the pool leads an instance, and what its plan is.
    pub(crate) fn post_music(
        &self,
        id: InstanceId,
        graph: &Graph,
        music: Option<(usize, &RunningMusic, Line)>,
    ) {
        if let Some((number, music, line)) = music {
            let words = Outlook::words(music.score, line, &music.plan);
            self.music[number].write([identity(id), address(graph)].into_iter().chain(words));
        }
        self.leaders[id.slot()].store(music.map_or(u8::MAX, |(number, ..)| number as u8), Release);
    }

    pub(crate) fn read_music(&self, id: InstanceId, graph: &Graph) -> Option<Outlook> {
        let number = self.leaders.get(id.slot())?.load(Acquire);
        let [owner, of_graph, words @ ..] = self.music.get(usize::from(number))?.read()?;
        (owner == identity(id) && of_graph == address(graph)).then(|| Outlook::from_words(&words))
    }

    /// They are posted before the instance's first line, so a reader that has seen that has no earlier instance's.
    pub(crate) fn post_cases(&self, id: InstanceId, cases: Cases) {
        self.cases[id.slot()].iter().zip(cases).for_each(|(cell, case)| cell.store(case, Relaxed));
    }

    pub(crate) fn read_case(&self, id: InstanceId, switch: usize) -> Option<usize> {
        self.line(id)?;
        (self.cases[id.slot()].get(switch)?.load(Relaxed) as usize).checked_sub(1)
    }

    pub(crate) fn predict(
        &self,
        id: InstanceId,
        now: Frame,
        tempo: Tempo,
        grid: Grid,
    ) -> Option<Frame> {
        let line = self.line(id).filter(|line| line.speed > 0.0)?;
        let playhead =
            Playhead::new(line.frame as i64, -line.position / line.speed, timer_step(line.speed));
        let frames = Timeline { playhead, tempo: Some(tempo), rate: self.rate }
            .until_next(grid, now.0 as i64)?;
        Some(Frame(now.0 + frames.round() as u64))
    }

    pub(crate) fn reach(&self, id: InstanceId, time: Seconds) -> Option<(Frame, f64)> {
        let line = self.line(id).filter(|line| line.speed > 0.0)?;
        let frames = (time.0 * f64::from(self.rate.hertz()) - line.position) / line.speed;
        Some((Frame(line.frame.saturating_add_signed(frames.round() as i64)), line.speed))
    }

    pub(crate) fn post_level(&self, id: InstanceId, level: Gain) {
        let word = u64::from(id.generation()) << 32 | u64::from(level.0.to_bits());
        self.levels[id.slot()].store(word, Relaxed);
    }

    /// The RMS level of an instance that [is metered](crate::Start::is_metered), before its volume and its place.
    /// For any other, it is zero.
    pub fn level(&self, id: InstanceId) -> Gain {
        let word = self.levels.get(id.slot()).map_or(0, |word| word.load(Relaxed));
        Gain(if word >> 32 == u64::from(id.generation()) {
            f32::from_bits(word as u32)
        } else {
            0.0
        })
    }

    /// The status of `id` at the frame `now`; `None` before its start.
    pub fn status(&self, id: InstanceId, now: Frame) -> Option<InstanceStatus> {
        let line = self.line(id)?;
        let frames = line.position + now.0.saturating_sub(line.frame) as f64 * line.speed;
        Some(InstanceStatus {
            position: Seconds(frames.max(0.0) / f64::from(self.rate.hertz())),
            is_paused: line.speed == 0.0,
            is_virtual: line.is_virtual,
        })
    }

    fn line(&self, id: InstanceId) -> Option<Line> {
        let [identity, frame, position, speed] = self.entries.get(id.slot())?.read()?;
        (identity >> 1 == u64::from(id.generation())).then(|| Line {
            frame,
            position: f64::from_bits(position),
            speed: f64::from_bits(speed),
            is_virtual: identity & 1 == 1,
        })
    }
}
