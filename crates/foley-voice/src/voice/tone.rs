//! A voice's low- and high-pass filters.

use foley_core::SampleRate;
use foley_dsp::{Filter, FilterDesign, FilterShape, Plane, Ramp};

#[derive(Clone, Debug)]
pub(crate) struct Tone {
    shape: FilterShape,
    /// The cut-off, in octaves above 1 Hz.
    octaves: Ramp,
    /// `None` until the first quantum after a silence, which starts at the target.
    design: Option<FilterDesign>,
    channels: [Filter; 2],
}

impl Tone {
    pub fn new(shape: FilterShape, octaves: f32) -> Self {
        Self { shape, octaves: Ramp::at(octaves), design: None, channels: Default::default() }
    }

    pub fn aim(&mut self, octaves: f32, declick: u32) {
        self.octaves.follow(octaves, declick);
    }

    pub fn reset(&mut self) {
        *self = Self::new(self.shape, self.octaves.target());
    }

    /// The frames that it rings on after its input ends: three cycles take it under −110 dB.
    pub fn tail(&self, rate: SampleRate) -> f64 {
        f64::from(rate.hertz())
            * (3.0 / f64::from(libm::exp2f(self.octaves.target()))).clamp(0.002, 0.25)
    }

    pub fn process(&mut self, planes: &mut [Plane], rate: SampleRate) {
        let design = |octaves: f32| {
            let frequency = f64::from(libm::exp2f(octaves)) / f64::from(rate.hertz());
            FilterDesign::new(self.shape, frequency, std::f64::consts::FRAC_1_SQRT_2, 1.0)
        };
        let from = self.design.unwrap_or_else(|| design(self.octaves.value()));
        let to = if self.octaves.is_moving() { design(self.octaves.tick().to) } else { from };
        self.design = Some(to);
        for (filter, plane) in self.channels.iter_mut().zip(planes) {
            filter.process(plane, &from, &to);
        }
    }
}
