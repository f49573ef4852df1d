//! The game's end of a live source that is pushed to.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use foley_core::{SampleRate, Seconds, Unit, internal::safe_sample};
use rtrb::Producer;
use sync_wrapper::SyncWrapper;

/// What will be pushed into a live source, and how it is buffered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Live {
    pub(super) rate: SampleRate,
    pub(super) channels: usize,
    pub(super) latency: Seconds,
    pub(super) is_voice: bool,
}

impl Live {
    /// People talking: voice chat, or a microphone. Its latency is 60 ms. After a stall it skips what has piled up,
    /// and a recording leaves it out unless the game asks.
    pub fn voice(rate: SampleRate, channels: usize) -> Self {
        Self { rate, channels, latency: Seconds(0.06), is_voice: true }
    }

    /// Anything else, such as a video's track. Its latency is 100 ms. Nothing is skipped, so it can be pushed up to
    /// four seconds ahead, and a recording holds it.
    pub fn media(rate: SampleRate, channels: usize) -> Self {
        Self { rate, channels, latency: Seconds(0.1), is_voice: false }
    }

    /// Sets how much it keeps in hand, from about 20 ms to ten seconds. That has to cover the longest wait between two pushes.
    pub fn latency(self, latency: Seconds) -> Self {
        Self { latency, ..self }
    }

    /// Whether it is people talking.
    pub fn is_voice(&self) -> bool {
        self.is_voice
    }

    pub(super) fn is_valid(&self) -> bool {
        (1..=2).contains(&self.channels) && self.latency.is_valid() && self.latency.0 <= 10.0
    }
}

/// Pushes samples into a live source, from any thread. Once it is dropped, the source plays what is left and closes.
pub struct LiveWriter {
    pub(super) samples: SyncWrapper<Producer<f32>>,
    pub(super) format: Live,
    pub(super) gaps: Arc<AtomicU64>,
}

impl LiveWriter {
    /// Adds interleaved frames, and returns how many there was room for. It never allocates, locks or waits.
    pub fn push(&mut self, samples: &[f32]) -> usize {
        let (ring, channels) = (self.samples.get_mut(), self.format.channels);
        let frames = samples.len().min(ring.slots()) / channels;
        if let Ok(room) = ring.write_chunk_uninit(frames * channels) {
            room.fill_from_iter(samples.iter().copied().map(safe_sample));
        }
        frames
    }

    /// How much has been pushed, and has yet to be played.
    pub fn buffered(&mut self) -> Seconds {
        let ring = self.samples.get_mut();
        let samples = ring.buffer().capacity() - ring.slots();
        self.format.rate.seconds((samples / self.format.channels) as u64)
    }

    /// How often it has run dry, or has skipped to catch up.
    pub fn gaps(&self) -> u64 {
        self.gaps.load(Relaxed)
    }

    /// Whether its source has been closed or replaced, so that nothing more will be played.
    pub fn is_closed(&mut self) -> bool {
        self.samples.get_mut().is_abandoned()
    }
}
