//! Copying a bus's output for an analyzer.

use foley_core::{Block, BusId, QUANTUM};
use rtrb::Producer;

pub(crate) struct Tap {
    pub bus: BusId,
    pub channels: usize,
    /// Interleaved.
    pub samples: Producer<f32>,
}

impl Tap {
    /// A bus that has been removed is silent. A quantum that does not fit is left out whole.
    pub fn copy(&mut self, block: Option<&Block>) {
        let Ok(room) = self.samples.write_chunk_uninit(QUANTUM * self.channels) else { return };
        let sample = |index: usize| {
            block.map_or(0.0, |block| block.planes()[index % self.channels][index / self.channels])
        };
        room.fill_from_iter((0..QUANTUM * self.channels).map(sample));
    }
}
