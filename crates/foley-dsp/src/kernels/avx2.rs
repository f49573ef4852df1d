//! The kernels in AVX2. No fused multiply-add: it would round differently from the scalar ones.

use std::arch::x86_64::*;

use super::{Routines, scalar};
use crate::{
    Slope,
    sinc::{LANES, Table, Taps},
};

pub(super) fn routines() -> Option<Routines> {
    let supported = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2");
    supported.then_some(Routines {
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

#[target_feature(enable = "avx2,bmi2")]
fn resample(table: &Table, source: &[f32], start: u64, step: u64, output: &mut [f32]) {
    let (eights, rest) = output.as_chunks_mut::<LANES>();
    // Constant shapes unroll; these three cover speeds up to an octave above the output rate.
    match (table.groups, table.phase_bits) {
        (2, 7) => resample_eights::<2>(table, source, start, step, eights),
        (3, 7) => resample_eights::<3>(table, source, start, step, eights),
        (4, 7) => resample_eights::<4>(table, source, start, step, eights),
        _ => resample_eights::<0>(table, source, start, step, eights),
    }
    let done = (eights.len() * LANES) as u64;
    scalar::resample(table, source, start + step * done, step, rest);
}

/// `GROUPS` is the table's length with 7 phase bits, or 0 to read its shape at run time.
#[target_feature(enable = "avx2,bmi2")]
fn resample_eights<const GROUPS: usize>(
    table: &Table,
    source: &[f32],
    start: u64,
    step: u64,
    output: &mut [[f32; LANES]],
) {
    let (groups, bits) = if GROUPS == 0 { (table.groups, table.phase_bits) } else { (GROUPS, 7) };
    let frames = (output.len() * LANES) as u128;
    let last = u128::from(start) + u128::from(step) * frames.saturating_sub(1);
    let fits = last >> 64 == 0 && (last >> 32) as usize + groups * LANES <= source.len();
    if !fits || groups == 0 || table.taps.len() != groups << bits {
        return;
    }

    let lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    let strides = _mm256_mullo_epi32(lanes, _mm256_set1_epi32(step as i32));
    let mut position = start;
    for eight in output {
        let fractions = _mm256_add_epi32(_mm256_set1_epi32(position as i32), strides);
        let within = _mm256_sll_epi32(fractions, _mm_cvtsi32_si128(bits as i32));
        let within = _mm256_cvtepi32_ps(_mm256_srli_epi32::<8>(within));
        let mut blends = [0.0; LANES];
        store(&mut blends, _mm256_mul_ps(within, _mm256_set1_ps(scalar::BLEND_SCALE)));
        // Broadcasting from memory leaves the one shuffle port to the sums below.
        let blends = std::hint::black_box(&blends);

        let mut sums = [_mm256_setzero_ps(); LANES];
        for (sum, blend) in sums.iter_mut().zip(blends) {
            let phase = (position as u32 >> (32 - bits)) as usize;
            // SAFETY: `phase` is under `1 << bits`, and the table has `groups << bits` entries.
            // `position` is at most `last`, whose whole window was found to lie in `source`.
            *sum = unsafe {
                let row = table.taps.as_ptr().add(phase * groups);
                let window = source.as_ptr().add((position >> 32) as usize);
                lane_sums(row, window, groups, _mm256_set1_ps(*blend))
            };
            position = position.wrapping_add(step);
        }
        store(eight, totals(sums));
    }
}

/// # Safety
/// `row` must point to `groups` entries and `window` to `groups * LANES` samples; `groups` ≥ 1.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn lane_sums(row: *const Taps, window: *const f32, groups: usize, blend: __m256) -> __m256 {
    let products = |group: usize| {
        // SAFETY: called only with `group < groups`, which the caller vouches for.
        let (taps, samples) =
            unsafe { (&*row.add(group), _mm256_loadu_ps(window.add(group * LANES))) };
        let taps = _mm256_add_ps(load(&taps.value), _mm256_mul_ps(load(&taps.delta), blend));
        _mm256_mul_ps(taps, samples)
    };
    let mut sums = products(0);
    for group in 1..groups {
        sums = _mm256_add_ps(sums, products(group));
    }
    sums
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
