//! The kernels in AVX2. No fused multiply-add: it would round differently from the scalar ones.

use std::arch::x86_64::*;

use super::{
    Routines,
    plan::{self, Plan},
    scalar,
};
use crate::{
    Slope,
    sinc::{LANES, Table, places},
};

pub(super) fn routines() -> Option<Routines> {
    is_x86_feature_detected!("avx2").then_some(Routines {
        // SAFETY: handed out only when the CPU has the features that the function is built for.
        resample: |table, source, start, step, output| unsafe {
            resample(table, source, start, step, output);
        },
        // SAFETY: as above.
        mix: |source, gain, output| unsafe { mix(source, gain, output) },
        // SAFETY: as above.
        spread: |source, gains, left, right| unsafe { spread(source, gains, left, right) },
    })
}

#[target_feature(enable = "avx2")]
fn resample(table: &Table, source: &[f32], start: u64, step: u64, output: &mut [f32]) {
    plan::each_block(table, source, start, step, output, |plan, output| match table.groups {
        2 => resample_block::<2>(plan, output),
        3 => resample_block::<3>(plan, output),
        4 => resample_block::<4>(plan, output),
        _ => resample_block::<0>(plan, output),
    });
}

/// `GROUPS` is the plan's, so that its loop unrolls; or 0, to read that at run time.
#[target_feature(enable = "avx2")]
fn resample_block<const GROUPS: usize>(plan: &Plan<'_>, output: &mut crate::Plane) {
    let groups = plan.groups::<GROUPS>();
    for (first, eight) in (0..).step_by(LANES).zip(output.as_chunks_mut().0) {
        let mut frames = [_mm256_setzero_ps(); LANES];
        for (frame, total) in frames.iter_mut().enumerate() {
            let (row, window, blend) = plan.frame(first + frame);
            let blend = _mm256_set1_ps(blend);
            // SAFETY: a plan's rows and windows are `groups` long, and no later group is asked for.
            let products = |group| unsafe { products(row, window, blend, group, groups) };
            let mut halves = [products(0), products(1)];
            for group in 2..groups {
                halves[group % 2] = _mm256_add_ps(halves[group % 2], products(group));
            }
            *total = plan::end_frame(_mm256_add_ps(halves[0], halves[1]));
        }
        store(eight, totals(frames));
        _mm_prefetch::<_MM_HINT_T1>(plan.next_block(first));
    }
}

/// One group's taps times its samples.
///
/// # Safety
/// `row` must point to `groups` lines and `window` to `groups * LANES` samples; `group < groups`.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) unsafe fn products(
    row: *const f32,
    window: *const f32,
    blend: __m256,
    group: usize,
    groups: usize,
) -> __m256 {
    let (taps, changes) = places(group, groups);
    // SAFETY: both places are under `2 * groups`, and so within the row; `group` is within the window.
    let [taps, changes, samples] = unsafe {
        [
            _mm256_loadu_ps(row.add(taps * LANES)),
            _mm256_loadu_ps(row.add(changes * LANES)),
            _mm256_loadu_ps(window.add(group * LANES)),
        ]
    };
    _mm256_mul_ps(_mm256_add_ps(taps, _mm256_mul_ps(changes, blend)), samples)
}

/// Lane `n` of the result is the total of `sums[n]`, added in the scalar kernel's order.
#[inline]
#[target_feature(enable = "avx2")]
fn totals(sums: [__m256; LANES]) -> __m256 {
    let halves =
        |a, b| _mm256_add_ps(_mm256_blend_ps::<0xF0>(a, b), _mm256_permute2f128_ps::<0x21>(a, b));
    let quarters =
        |a, b| _mm256_add_ps(_mm256_blend_ps::<0xCC>(a, b), _mm256_shuffle_ps::<0x4E>(a, b));
    let low = quarters(halves(sums[0], sums[4]), halves(sums[1], sums[5]));
    let high = quarters(halves(sums[2], sums[6]), halves(sums[3], sums[7]));
    _mm256_add_ps(_mm256_shuffle_ps::<0x88>(low, high), _mm256_shuffle_ps::<0xDD>(low, high))
}

/// The plain loop vectorises as well as intrinsics would; this builds it at full width.
#[target_feature(enable = "avx2")]
fn mix(source: &[f32], gain: Slope, output: &mut [f32]) {
    scalar::mix(source, gain, output);
}

#[target_feature(enable = "avx2")]
fn spread(source: &[f32], gains: &[Slope; 2], left: &mut [f32], right: &mut [f32]) {
    let steady = gains[0].is_flat() && gains[1].is_flat();
    let whole = (source.first_chunk(), left.first_chunk_mut(), right.first_chunk_mut());
    match whole {
        (Some(block), Some(left), Some(right)) if steady && source.len() == crate::BLOCK => {
            spread_steady(block, [gains[0].from, gains[1].from], left, right);
        }
        _ => scalar::spread(source, gains, left, right),
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn spread_steady(
    source: &crate::Plane,
    gains: [f32; 2],
    left: &mut crate::Plane,
    right: &mut crate::Plane,
) {
    let (left_gain, right_gain) = (_mm256_set1_ps(gains[0]), _mm256_set1_ps(gains[1]));
    let outputs = left.as_chunks_mut().0.iter_mut().zip(right.as_chunks_mut().0);
    for (samples, (left, right)) in source.as_chunks().0.iter().zip(outputs) {
        let samples = load(samples);
        store(left, _mm256_add_ps(load(left), _mm256_mul_ps(samples, left_gain)));
        store(right, _mm256_add_ps(load(right), _mm256_mul_ps(samples, right_gain)));
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(lanes: &[f32; LANES]) -> __m256 {
    // SAFETY: the reference covers the 32 bytes read, and this load needs no alignment.
    unsafe { _mm256_loadu_ps(lanes.as_ptr()) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn store(lanes: &mut [f32; LANES], value: __m256) {
    // SAFETY: the reference covers the 32 bytes written, and this store needs no alignment.
    unsafe { _mm256_storeu_ps(lanes.as_mut_ptr(), value) }
}
