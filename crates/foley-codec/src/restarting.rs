//! Exact seeks in Opus and AAC.
//!
//! Their decoders have a memory that never quite fades, so the bits after a seek differ from those of reading
//! through. Here the decoder starts afresh at fixed places, however it got there.

use crate::{
    DecodeError,
    decoder::{Chunk, Decoder},
};

/// The frames between those places. A seek decodes up to this many.
const STRETCH: i64 = 1 << 17;

/// The seeks of its decoder must start afresh, and early enough for that not to be heard.
pub(crate) struct Restarting<D> {
    decoder: D,
    /// The start of the stretch that is being decoded, and the frame that has been reached.
    start: i64,
    reached: i64,
}

impl<D: Decoder> Restarting<D> {
    pub fn new(decoder: D) -> Self {
        Self { decoder, start: 0, reached: 0 }
    }
}

impl<D: Decoder> Decoder for Restarting<D> {
    fn seek(&mut self, frame: u64) -> Result<(), DecodeError> {
        self.start = frame as i64 / STRETCH * STRETCH;
        self.reached = self.start;
        self.decoder.seek(self.start as u64)
    }

    fn next(&mut self) -> Result<Option<Chunk>, DecodeError> {
        if self.reached >= self.start + STRETCH {
            self.seek((self.start + STRETCH) as u64)?;
        }
        let chunk =
            self.decoder.next()?.map(|chunk| chunk.within(self.start..self.start + STRETCH));
        Ok(chunk.inspect(|chunk| self.reached = chunk.end()))
    }
}
