//! Counts of what an engine is doing.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Engine;

/// Counts of what an engine is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Instances that have yet to end.
    pub instances: u64,
    /// Voices, real and virtual.
    pub voices: u64,
    /// Voices that render, those that are ramping out included.
    pub real_voices: u64,
    /// Running clips of every kind.
    pub clips: u64,
    /// Commands that wait on the game's side for room in the ring.
    pub waiting_commands: u64,
    /// Times so far that a stream did not arrive in time.
    pub dropouts: u64,
    /// Clips so far that did not play because a pool was empty.
    pub skipped_clips: u64,
    /// Notices so far that were dropped because `update` was not called. Ends never are.
    pub lost_notices: u64,
    /// Commands so far that took hold early because too many were scheduled.
    pub early_commands: u64,
    /// Requests and commands so far that were refused, for any reason. A submitter's own refusals are in
    /// [`queue_counters`](Engine::queue_counters).
    pub refusals: u64,
    /// Emitters, dormant or not.
    pub emitters: u64,
    /// The memory that sounds take.
    pub sound_bytes: foley_assets::SoundBytes,
}

impl Engine {
    /// Counts of what it is doing, as of the latest quantum.
    pub fn stats(&self) -> Stats {
        let (shared, read) = (&self.core.link.shared, |count: &AtomicU64| count.load(Relaxed));
        Stats {
            instances: self.core.instances.len() as u64,
            voices: read(&shared.voices),
            real_voices: read(&shared.real_voices),
            clips: read(&shared.clips),
            waiting_commands: self.core.link.waiting() as u64,
            dropouts: read(&shared.dropouts),
            skipped_clips: read(&shared.skipped_clips),
            lost_notices: read(&shared.lost_notices),
            early_commands: read(&shared.early_commands),
            refusals: self.core.trace.refusals,
            sound_bytes: self.core.sound_bytes(),
            emitters: self.clients.scene.len() as u64,
        }
    }
}
