//! What only Foley's own crates use. None of it is promised.

mod kernels;
mod section;

pub use kernels::KernelsExt;
pub use section::{BATCH, Section};

use crate::{Filter, FilterDesign, Plane};
pub use crate::{
    chorus::MovingDelay,
    convolution::{Convolver, Response},
    kernels::ears::{EAR_FILTERS, EarInputs},
    pitch_shift::PitchShifter,
    true_peak::TruePeakLimiter,
};

/// Filters each plane with the filter at its place, while the coefficients move from `from` to `to`.
pub fn filter_planes(
    filters: &mut [Filter],
    planes: &mut [Plane],
    from: &FilterDesign,
    to: &FilterDesign,
) {
    let pairs = if from == to { filters.len().min(planes.len()) / 2 } else { 0 };
    let (filters, planes) = (filters.split_at_mut(2 * pairs), planes.split_at_mut(2 * pairs));
    for (filters, planes) in filters.0.as_chunks_mut().0.iter_mut().zip(planes.0.as_chunks_mut().0)
    {
        Filter::process_pair(filters, planes, to);
    }
    for (filter, plane) in filters.1.iter_mut().zip(planes.1) {
        filter.process(plane, from, to);
    }
}
