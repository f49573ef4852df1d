//! The memory that sounds take.

use foley_core::definition::Keep;

/// Bytes of audio in memory, by how it is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoundBytes {
    /// The samples of decoded sounds.
    pub decoded: u64,
    /// The files of compressed sounds, and their decoded starts.
    pub compressed: u64,
    /// The decoded starts of streamed sounds.
    pub streamed: u64,
    /// What has been decoded ahead for the compressed and streamed sounds that are playing.
    pub buffers: u64,
}

impl SoundBytes {
    /// All of them.
    pub fn total(&self) -> u64 {
        self.decoded + self.compressed + self.streamed + self.buffers
    }

    pub(crate) fn add(&mut self, keep: Keep, bytes: u64) {
        *match keep {
            Keep::Compressed => &mut self.compressed,
            Keep::Streamed => &mut self.streamed,
            _ => &mut self.decoded,
        } += bytes;
    }

    /// Counts `after` in place of `before`.
    pub(crate) fn replace(&mut self, before: Self, after: Self) {
        self.decoded = self.decoded + after.decoded - before.decoded;
        self.compressed = self.compressed + after.compressed - before.compressed;
        self.streamed = self.streamed + after.streamed - before.streamed;
    }
}
