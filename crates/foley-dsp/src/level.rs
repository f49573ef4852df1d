//! Measuring and converting levels.

/// The largest magnitude in `samples`; NaN if any of them is NaN.
pub fn peak(samples: &[f32]) -> f32 {
    // Magnitudes order as their bits do, and NaN sorts above infinity.
    let bits = samples.iter().map(|sample| sample.abs().to_bits() as i32).fold(0, i32::max);
    f32::from_bits(bits as u32)
}

/// The mean of the squares of a block.
pub fn mean_square(plane: &crate::Plane) -> f32 {
    let mut lanes = [0.0; 8];
    for chunk in plane.as_chunks::<8>().0 {
        for (lane, sample) in lanes.iter_mut().zip(chunk) {
            let sample = flush(*sample);
            *lane += sample * sample;
        }
    }
    lanes.iter().sum::<f32>() / plane.len() as f32
}

/// −300 dB.
pub(crate) const FLUSHED: f32 = 1e-15;

/// Zero for anything under −300 dB, so that no feedback path decays into slow denormals. Done in
/// arithmetic because the CPU's own flush modes differ between architectures.
#[inline]
pub(crate) fn flush(sample: f32) -> f32 {
    if sample.abs() < FLUSHED { 0.0 } else { sample }
}

pub(crate) fn from_decibels(decibels: f32) -> f32 {
    libm::exp10f(decibels / 20.0)
}

/// The share of the remaining way that a one-pole smoother covers in one step.
pub(crate) fn approach(steps_per_time_constant: f32) -> f32 {
    1.0 - libm::expf(-1.0 / steps_per_time_constant.max(1e-3))
}
