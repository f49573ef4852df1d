//! Where each instance's playhead is, readable from any thread.
//!
//! A playhead is posted as a line, only when its speed changes, so a steady instance costs nothing.

use std::sync::atomic::{
    AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
    fence,
};

use foley_core::{Frame, InstanceId, SampleRate, Seconds};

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

/// A sequence lock: the writer never waits, and a reader that overlaps it reads again.
#[derive(Default)]
struct Entry {
    version: AtomicU64,
    words: [AtomicU64; 4],
}

/// The status of every instance.
pub struct Board {
    rate: SampleRate,
    entries: Box<[Entry]>,
}

impl Board {
    pub(crate) fn new(slots: usize, rate: SampleRate) -> Self {
        Self { rate, entries: (0..slots).map(|_| Entry::default()).collect() }
    }

    pub(crate) fn post(&self, id: InstanceId, line: Line) {
        let Some(entry) = self.entries.get(id.slot()) else { return };
        let identity = u64::from(id.generation()) << 1 | u64::from(line.is_virtual);
        let words = [identity, line.frame, line.position.to_bits(), line.speed.to_bits()];
        let version = entry.version.load(Relaxed);
        entry.version.store(version + 1, Relaxed);
        fence(Release);
        entry.words.iter().zip(words).for_each(|(word, value)| word.store(value, Relaxed));
        entry.version.store(version + 2, Release);
    }

    /// The status of `id` at the frame `now`; `None` before its start.
    pub fn status(&self, id: InstanceId, now: Frame) -> Option<InstanceStatus> {
        let entry = self.entries.get(id.slot())?;
        let (version, [identity, frame, position, speed]) = loop {
            let version = entry.version.load(Acquire);
            let words = entry.words.each_ref().map(|word| word.load(Relaxed));
            fence(Acquire);
            if version.is_multiple_of(2) && version == entry.version.load(Relaxed) {
                break (version, words);
            }
            std::thread::yield_now();
        };
        let speed = f64::from_bits(speed);
        let frames = f64::from_bits(position) + now.0.saturating_sub(frame) as f64 * speed;
        (version != 0 && identity >> 1 == u64::from(id.generation())).then(|| InstanceStatus {
            position: Seconds(frames.max(0.0) / f64::from(self.rate.hertz())),
            is_paused: speed == 0.0,
            is_virtual: identity & 1 == 1,
        })
    }
}
