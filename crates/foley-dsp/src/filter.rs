//! Second-order filters as a trapezoidal state-variable filter, which has the response of the usual
//! biquads but stays smooth while its settings move.

use std::f64::consts::PI;

/// What a filter does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FilterShape {
    /// Falls 12 dB an octave above the frequency.
    LowPass,
    /// Falls 12 dB an octave below the frequency.
    HighPass,
    /// Unit gain at the frequency, falling on both sides.
    BandPass,
    /// Changes the level below the frequency.
    LowShelf,
    /// Changes the level above the frequency.
    HighShelf,
    /// Changes the level around the frequency.
    Peaking,
}

/// A filter's coefficients.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FilterDesign {
    warp: f64,
    damping: f64,
    /// How much of the input, the band-pass and the low-pass make the output.
    mix: [f64; 3],
}

impl FilterDesign {
    /// `frequency` is in cycles per frame. `gain` is linear, and only shelves and peaks use it.
    pub fn new(shape: FilterShape, frequency: f64, q: f64, gain: f64) -> Self {
        let warp = libm::tan(PI * frequency.clamp(1e-5, 0.499));
        let (k, a) = (1.0 / q.max(0.01), gain.max(1e-6).sqrt());
        let (warp, damping, mix) = match shape {
            FilterShape::LowPass => (warp, k, [0.0, 0.0, 1.0]),
            FilterShape::HighPass => (warp, k, [1.0, -k, -1.0]),
            FilterShape::BandPass => (warp, k, [0.0, k, 0.0]),
            FilterShape::LowShelf => (warp / a.sqrt(), k, [1.0, k * (a - 1.0), a * a - 1.0]),
            FilterShape::HighShelf => (warp * a.sqrt(), k, [a * a, k * (1.0 - a) * a, 1.0 - a * a]),
            FilterShape::Peaking => (warp, k / a, [1.0, k / a * (a * a - 1.0), 0.0]),
        };
        Self { warp, damping, mix }
    }

    fn toward(&self, other: &Self, share: f64) -> Self {
        let between = |from: f64, to: f64| from + (to - from) * share;
        Self {
            warp: between(self.warp, other.warp),
            damping: between(self.damping, other.damping),
            mix: std::array::from_fn(|part| between(self.mix[part], other.mix[part])),
        }
    }

    fn normaliser(&self) -> f64 {
        1.0 / (1.0 + self.warp * (self.warp + self.damping))
    }
}

/// One channel's filter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter {
    band: f64,
    low: f64,
}

impl Filter {
    /// Filters `samples` in place while the coefficients move from `from` to `to`.
    pub fn process(&mut self, samples: &mut [f32], from: &FilterDesign, to: &FilterDesign) {
        if from == to {
            let normaliser = to.normaliser();
            samples.iter_mut().for_each(|sample| *sample = self.tick(*sample, to, normaliser));
        } else {
            let per_frame = 1.0 / samples.len() as f64;
            for (frame, sample) in samples.iter_mut().enumerate() {
                let design = from.toward(to, frame as f64 * per_frame);
                *sample = self.tick(*sample, &design, design.normaliser());
            }
        }
        self.settle();
    }

    /// Gives what [`process`](Self::process) would for each of two channels, with a design that stands still.
    /// Each frame has to wait for the one before, and a CPU works on the other channel in the meantime.
    pub(crate) fn process_pair(
        filters: &mut [Self; 2],
        [left, right]: &mut [crate::Plane; 2],
        design: &FilterDesign,
    ) {
        let normaliser = design.normaliser();
        for (left, right) in left.iter_mut().zip(right) {
            *left = filters[0].tick(*left, design, normaliser);
            *right = filters[1].tick(*right, design, normaliser);
        }
        filters.iter_mut().for_each(Self::settle);
    }

    fn settle(&mut self) {
        if self.band.abs() + self.low.abs() < 1e-15 {
            *self = Self::default();
        }
    }

    #[inline]
    fn tick(&mut self, sample: f32, design: &FilterDesign, normaliser: f64) -> f32 {
        let input = f64::from(sample);
        let band = normaliser * self.band + (normaliser * design.warp) * (input - self.low);
        let low = self.low + design.warp * band;
        (self.band, self.low) = (2.0 * band - self.band, 2.0 * low - self.low);
        let output = design.mix[0] * input + design.mix[1] * band + design.mix[2] * low;
        crate::level::flush(output as f32)
    }
}
