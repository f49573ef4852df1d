//! The kernels in AVX2. No fused multiply-add: it would round differently from the scalar ones.

mod resample;
mod vector;

use super::{Routines, lanes, scalar};
use crate::{
    Plane, Slope,
    internal::{BATCH, Section},
};
use vector::Vector;

// SAFETY: `routines` hands these out only when the CPU has the feature that they are built for.
const ROUTINES: Routines = unsafe {
    Routines {
        resample: |table, source, path, output| resample::floats(table, source, path, output),
        resample_short: |table, source, path, output| resample::shorts(table, source, path, output),
        widen: |source, output| widen(source, output),
        mix: |source, gain, output| mix(source, gain, output),
        spread: |source, gains, left, right| spread(source, gains, left, right),
        filter: |planes, sections| filter(planes, sections),
    }
};

pub(super) fn routines() -> Option<&'static Routines> {
    is_x86_feature_detected!("avx2").then_some(&ROUTINES)
}

#[target_feature(enable = "avx2")]
fn widen(source: &[i16], output: &mut [f32]) {
    scalar::widen(source, output);
}

#[target_feature(enable = "avx2")]
fn mix(source: &[f32], gain: Slope, output: &mut [f32]) {
    scalar::mix(source, gain, output);
}

#[target_feature(enable = "avx2")]
fn spread(source: &[f32], gains: &[Slope; 2], left: &mut [f32], right: &mut [f32]) {
    lanes::spread::<Vector, 8>(source, gains, left, right);
}

#[target_feature(enable = "avx2")]
fn filter(planes: &mut [Plane; BATCH], sections: &mut [Section; BATCH]) {
    lanes::filter::<Vector, 8>(planes, sections);
}
