//! Copying a bus's output for an analyzer or a tap.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use foley_core::{Block, BusId, QUANTUM};
use rtrb::Producer;

/// What the reader of a tap needs to keep time. The ring's own ordering makes it visible with the samples.
#[derive(Default)]
pub(crate) struct TapClock {
    /// The engine's frame of the first samples.
    pub first: AtomicU64,
    pub lost: AtomicU64,
}

pub(crate) struct Tap {
    pub bus: BusId,
    channels: usize,
    /// Interleaved.
    pub samples: Producer<f32>,
    /// If it is set, silence stands in for what did not fit, so that the samples stay in time.
    clock: Option<Arc<TapClock>>,
    /// The engine's frame after the last that it has written.
    written: Option<u64>,
}

impl Tap {
    pub fn new(
        bus: BusId,
        channels: usize,
        samples: Producer<f32>,
        clock: Option<Arc<TapClock>>,
    ) -> Self {
        Self { bus, channels, samples, clock, written: None }
    }

    /// `block` starts at `frame`, which is negative while the master's delay fills. A bus that has been removed is
    /// silent. A quantum that does not fit is left out whole.
    pub fn copy(&mut self, block: Option<&Block>, frame: i64) {
        let Some(clock) = self.clock.clone() else {
            self.write(QUANTUM, 0, block);
            return;
        };
        let early = usize::try_from(-frame).unwrap_or(0).min(QUANTUM);
        let frame = frame.max(0) as u64;
        let mut written = self.written.unwrap_or_else(|| {
            clock.first.store(frame, Relaxed);
            frame
        });
        let owed =
            (frame.saturating_sub(written) as usize).min(self.samples.slots() / self.channels);
        clock.lost.fetch_add(owed as u64, Relaxed);
        written += self.write(owed, 0, None);
        if written >= frame {
            written += self.write(QUANTUM - early, early, block);
        }
        self.written = Some(written);
    }

    /// Writes `frames` from `first` in `block` if they all fit, and returns how many it wrote.
    fn write(&mut self, frames: usize, first: usize, block: Option<&Block>) -> u64 {
        let channels = self.channels;
        let Ok(room) = self.samples.write_chunk_uninit(frames * channels) else { return 0 };
        let sample = |index: usize| {
            block.map_or(0.0, |block| block.planes()[index % channels][first + index / channels])
        };
        room.fill_from_iter((0..frames * channels).map(sample));
        frames as u64
    }
}
