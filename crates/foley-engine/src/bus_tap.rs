//! A bus's samples, for the game to keep.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use foley_core::{Frame, Name, Refusal, Seconds, limits};
use rtrb::{Consumer, RingBuffer};
use sync_wrapper::SyncWrapper;

use crate::{
    Engine,
    command::Unknown,
    link::Message,
    renderer::{Tap, TapClock},
    state::Core,
};

/// How much sound waits to be read.
const KEPT: Seconds = Seconds(4.0);

/// Copies one bus after its fader, at the engine's rate and speakers, until it is dropped. It can be sent to any thread.
///
/// Read it at least every four seconds. Whatever comes later than that is replaced by silence, so it stays in time.
pub struct BusTap {
    samples: SyncWrapper<Consumer<f32>>,
    channels: usize,
    clock: Arc<TapClock>,
    given: u64,
}

impl BusTap {
    /// Moves the oldest frames into `output`, interleaved, and returns how many. It never allocates, locks or waits.
    pub fn read(&mut self, output: &mut [f32]) -> usize {
        let ring = self.samples.get_mut();
        let frames = output.len().min(ring.slots()) / self.channels;
        if let Ok(chunk) = ring.read_chunk(frames * self.channels) {
            output.iter_mut().zip(chunk).for_each(|(to, sample)| *to = sample);
        }
        self.given += frames as u64;
        frames
    }

    /// The engine's frame after the last that has been read; `None` until some have.
    pub fn position(&self) -> Option<Frame> {
        (self.given > 0).then(|| Frame(self.clock.first.load(Relaxed) + self.given))
    }

    /// How many frames have been replaced by silence.
    pub fn lost_frames(&self) -> u64 {
        self.clock.lost.load(Relaxed)
    }
}

impl Core {
    /// Has the audio thread copy a bus, and gives the end that its samples come out of.
    pub(crate) fn tap(
        &mut self,
        name: Name<'_>,
        clock: Option<Arc<TapClock>>,
    ) -> Result<Consumer<f32>, Refusal> {
        let bus = self.bus(name).inspect_err(|_| _ = self.explain(Unknown::Bus(name.text())))?;
        if self.taps == limits::ANALYZERS {
            return Err(Refusal::Full);
        }
        let channels = self.catalog.project.settings.speakers.channels();
        let (samples, inbox) = RingBuffer::new(self.rate.frames(KEPT) as usize * channels);
        self.taps += 1;
        self.link.send(Message::Tap(Tap::new(bus, channels, samples, clock)), None);
        Ok(inbox)
    }
}

impl Engine {
    /// Starts copying a bus, as for a video. For the master, that is after the limiter. Taps count towards
    /// [`ANALYZERS`](limits::ANALYZERS).
    pub fn tap<'a>(&mut self, bus: impl Into<Name<'a>>) -> Result<BusTap, Refusal> {
        let clock = Arc::<TapClock>::default();
        let samples = self.core.tap(bus.into(), Some(clock.clone()))?.into();
        Ok(BusTap { samples, channels: self.speakers().channels(), clock, given: 0 })
    }
}
