//! A voice's low- and high-pass filters.

use foley_core::SampleRate;
use foley_dsp::{Plane, Ramp, internal::Section};

#[derive(Clone, Debug)]
pub(crate) struct Filters {
    design: fn(f32) -> Section,
    /// The cut-off, in octaves above 1 Hz.
    octaves: Ramp,
    /// Three cycles of the cut-off that it is heading for, which take its ringing under −110 dB.
    ringing_seconds: f32,
    /// It has yet to filter a voice that was sounding without it.
    is_joining: bool,
    /// `None` until the first quantum after a silence, which starts at the target.
    channels: Option<[Section; 2]>,
}

impl Filters {
    pub fn new(design: fn(f32) -> Section, octaves: f32, is_joining: bool) -> Self {
        Self {
            design,
            octaves: Ramp::at(octaves),
            ringing_seconds: ringing(octaves),
            is_joining,
            channels: None,
        }
    }

    #[inline]
    pub fn aim(&mut self, octaves: f32, declick: u32) {
        if octaves != self.octaves.target() {
            self.octaves.go(octaves, declick);
            self.ringing_seconds = ringing(octaves);
        }
    }

    pub fn reset(&mut self) {
        *self = Self::new(self.design, self.octaves.target(), false);
    }

    /// The frames that it rings on after its input ends.
    pub fn tail(&self, rate: SampleRate) -> f64 {
        f64::from(rate.hertz()) * f64::from(self.ringing_seconds)
    }

    /// Moves one quantum, and gives the sections to filter `planes` with.
    #[inline]
    pub fn lend(&mut self, planes: &[Plane], rate: SampleRate) -> &[Section; 2] {
        let frequency = |octaves: f32| libm::exp2f(octaves) / rate.hertz() as f32;
        let channels = self
            .channels
            .get_or_insert_with(|| [(self.design)(frequency(self.octaves.value())); 2]);
        let [first, second] = &mut *channels;
        first.next_block(self.octaves.is_moving().then(|| frequency(self.octaves.tick().to)));
        second.tune_like(first);
        if std::mem::take(&mut self.is_joining) {
            channels
                .iter_mut()
                .zip(planes)
                .for_each(|(section, plane)| section.settle_on(plane[0]));
        }
        channels
    }

    /// Takes back the sections of one or two channels, after they have run.
    #[inline]
    pub fn take_back(&mut self, sections: &[Section]) {
        if let ([first, ..], [.., last]) = (sections, sections) {
            self.channels = Some([*first, *last]);
        }
    }
}

/// Only a bound is needed, so the cut-off is rounded down to a power of two.
fn ringing(octaves: f32) -> f32 {
    (3.0 / (1u32 << (octaves as u32).min(20)) as f32).clamp(0.002, 0.25)
}
