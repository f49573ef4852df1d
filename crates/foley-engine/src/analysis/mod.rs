//! A bus's loudness and spectrum. The audio thread only copies samples; whoever asks does the work.

mod loudness;
mod spectrum;

use foley_core::{Decibels, Hertz, Name, Refusal};
use rtrb::Consumer;
use sync_wrapper::SyncWrapper;

use crate::Engine;
pub use loudness::{Loudness, LoudnessMeter, Lufs};
use spectrum::Spectrum;

/// Measures one bus after its fader, until it is dropped. It can be sent to any thread.
///
/// Read it at least every four seconds. Whatever comes later than that is left out of its measurements.
pub struct Analyzer {
    samples: SyncWrapper<Consumer<f32>>,
    meter: LoudnessMeter,
    spectrum: Spectrum,
}

impl Analyzer {
    /// The bus's loudness, by EBU R 128.
    pub fn loudness(&mut self) -> Loudness {
        self.catch_up();
        self.meter.read()
    }

    /// Fills `bands` with the levels of the latest 4,096 frames, in bands of equal musical width from 20 Hz to
    /// 20 kHz. A sine at full scale in every channel reads 0 dB.
    pub fn spectrum(&mut self, bands: &mut [Decibels]) {
        self.catch_up();
        self.spectrum.read(bands);
    }

    /// The middle of the band at `index`, when there are `count`.
    pub fn band_centre(index: usize, count: usize) -> Hertz {
        Hertz(spectrum::hertz_at(index as f32 + 0.5, count))
    }

    /// Starts its integrated loudness, its range and its true peak afresh.
    pub fn reset(&mut self) {
        self.catch_up();
        self.meter.reset();
    }

    fn catch_up(&mut self) {
        let ring = self.samples.get_mut();
        let Ok(chunk) = ring.read_chunk(ring.slots()) else { return };
        // The ring's length is whole frames, so neither part splits one.
        for part in <[_; 2]>::from(chunk.as_slices()) {
            self.meter.add(part);
            self.spectrum.add(part);
        }
        chunk.commit_all();
    }
}

impl Engine {
    /// Starts measuring a bus. For the master, that is after the limiter. Past
    /// [`ANALYZERS`](crate::limits::ANALYZERS) at once it is refused as full.
    pub fn analyzer<'a>(&mut self, bus: impl Into<Name<'a>>) -> Result<Analyzer, Refusal> {
        let (rate, channels) = (self.rate(), self.speakers().channels());
        let meter =
            LoudnessMeter::endless(rate, Some(self.speakers())).ok_or(Refusal::InvalidNumber)?;
        let inbox = self.core.tap(bus.into(), None)?;
        Ok(Analyzer { samples: inbox.into(), meter, spectrum: Spectrum::new(rate, channels) })
    }
}
