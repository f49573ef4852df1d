//! Soft clipping.

use crate::{BLOCK, Plane, Slope};

/// One channel of the curve `x / √(1 + x²)`. Each output is the curve's mean between two inputs,
/// which aliases far less than sampling the curve does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Distortion {
    previous: f32,
}

impl Distortion {
    /// Amplifies `plane` by `drive` and clips it softly to ±1.
    pub fn process(&mut self, plane: &mut Plane, drive: Slope) {
        let integral = |x: f32| (1.0 + x * x).sqrt();
        for (sample, drive) in plane.iter_mut().zip(drive.over(BLOCK)) {
            let driven = crate::level::flush(*sample * drive).clamp(-1e6, 1e6);
            *sample = (driven + self.previous) / (integral(driven) + integral(self.previous));
            self.previous = driven;
        }
    }
}
