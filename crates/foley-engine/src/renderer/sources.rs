//! Where voices get the samples that are not in memory.

use std::ops::Range;

use foley_assets::Streamer;
use foley_core::{NameHash, QUANTUM, Sounds, Stream};
use foley_voice::internal::LiveSources;

pub(super) struct Sources {
    pub streamer: Streamer,
    pub live: LiveSources,
}

impl Sounds for Sources {
    #[inline]
    fn fetch(&mut self, stream: &Stream, frames: Range<u64>) -> bool {
        self.streamer.fetch(stream, frames)
    }

    #[inline]
    fn read(&mut self, stream: &Stream, channel: usize, frame: u64, output: &mut [f32]) {
        self.streamer.read(stream, channel, frame, output);
    }

    fn live(&self, name: NameHash) -> &[[f32; QUANTUM]] {
        self.live.planes(name)
    }
}
