//! Peak and RMS meters, readable from any thread.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use foley_core::{Block, Gain, QUANTUM, SampleRate};

use crate::strip::SILENCE;

/// The time constant of both readings: long enough for a game to see every peak at 30 frames a
/// second.
const SECONDS: f32 = 0.1;

/// A bus's level after its fader.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Meter {
    /// The highest recent sample. It falls 8.7 dB each tenth of a second.
    pub peak: Gain,
    /// The root mean square of all channels over about a tenth of a second.
    pub rms: Gain,
}

/// Both readings in one word, so that they always belong together.
#[derive(Clone, Default)]
pub(crate) struct MeterCell(Arc<AtomicU64>);

impl MeterCell {
    pub fn read(&self) -> Meter {
        let bits = self.0.load(Relaxed);
        Meter {
            peak: Gain(f32::from_bits((bits >> 32) as u32)),
            rms: Gain(f32::from_bits(bits as u32)),
        }
    }
}

pub(crate) struct Ballistics {
    pub cell: MeterCell,
    kept: f32,
    peak: f32,
    mean_square: f32,
}

impl Ballistics {
    pub fn new(rate: SampleRate) -> Self {
        let kept = libm::expf(-(QUANTUM as f32) / (SECONDS * rate.hertz() as f32));
        Self { cell: MeterCell::default(), kept, peak: 0.0, mean_square: 0.0 }
    }

    pub fn rms(&self) -> Gain {
        Gain(self.mean_square.sqrt())
    }

    /// Goes on from the readings of `old`.
    pub fn inherit(&mut self, old: &Self) {
        self.peak = old.peak;
        self.mean_square = old.mean_square;
    }

    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.peak == 0.0
    }

    pub fn measure(&mut self, block: &Block, peak: f32) {
        let planes = block.planes();
        self.feed(
            peak,
            planes.iter().map(foley_dsp::mean_square).sum::<f32>() / planes.len() as f32,
        );
    }

    pub fn feed(&mut self, peak: f32, mean_square: f32) {
        self.peak = peak.max(self.peak * self.kept);
        self.mean_square = mean_square + (self.mean_square - mean_square) * self.kept;
        if self.peak < SILENCE {
            (self.peak, self.mean_square) = (0.0, 0.0);
        }
        let rms = self.mean_square.sqrt();
        self.cell.0.store(u64::from(self.peak.to_bits()) << 32 | u64::from(rms.to_bits()), Relaxed);
    }
}
