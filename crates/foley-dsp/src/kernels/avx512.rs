//! The resampler in AVX-512. Mixing is bound by memory, so it stays in AVX2.

use std::arch::x86_64::*;

use super::{
    Routines, avx2,
    plan::{self, Plan},
};
use crate::sinc::{LANES, Table};

const WIDE: usize = 2 * LANES;

pub(super) fn routines() -> Option<Routines> {
    let narrow = avx2::routines().filter(|_| is_x86_feature_detected!("avx512f"))?;
    Some(Routines {
        // SAFETY: handed out only when the CPU has the feature that the function is built for.
        resample: |table, source, start, step, output| unsafe {
            resample(table, source, start, step, output);
        },
        ..narrow
    })
}

#[target_feature(enable = "avx512f")]
fn resample(table: &Table, source: &[f32], start: u64, step: u64, output: &mut [f32]) {
    plan::each_block(table, source, start, step, output, |plan, output| match table.groups {
        2 => resample_block::<2>(plan, output),
        3 => resample_block::<3>(plan, output),
        4 => resample_block::<4>(plan, output),
        _ => resample_block::<0>(plan, output),
    });
}

/// `GROUPS` is the plan's, so that its loop unrolls; or 0, to read that at run time.
#[target_feature(enable = "avx512f")]
fn resample_block<const GROUPS: usize>(plan: &Plan<'_>, output: &mut crate::Plane) {
    let groups = plan.groups::<GROUPS>();
    for (first, sixteen) in (0..).step_by(WIDE).zip(output.as_chunks_mut::<WIDE>().0) {
        let mut frames = [_mm512_setzero_ps(); WIDE];
        for (frame, total) in frames.iter_mut().enumerate() {
            let (row, window, blend) = plan.frame(first + frame);
            let blend = _mm512_set1_ps(blend);
            // SAFETY: a plan's rows and windows are `groups` long, and `2 * pair + 1 < groups`.
            let products = |pair: usize| unsafe {
                let (taps, changes) = (
                    _mm512_loadu_ps(row.add(2 * pair * WIDE)),
                    _mm512_loadu_ps(row.add((2 * pair + 1) * WIDE)),
                );
                _mm512_mul_ps(
                    _mm512_add_ps(taps, _mm512_mul_ps(changes, blend)),
                    _mm512_loadu_ps(window.add(pair * WIDE)),
                )
            };
            let mut sums = products(0);
            for pair in 1..groups / 2 {
                sums = _mm512_add_ps(sums, products(pair));
            }
            if groups % 2 == 1 {
                // SAFETY: as above; this is the last group.
                let last = unsafe {
                    avx2::products(row, window, _mm512_castps512_ps256(blend), groups - 1, groups)
                };
                sums = _mm512_mask_add_ps(sums, 0x00ff, sums, _mm512_zextps256_ps512(last));
            }
            *total = plan::end_frame(sums);
        }
        // SAFETY: the reference covers the 64 bytes written, and this store needs no alignment.
        unsafe { _mm512_storeu_ps(sixteen.as_mut_ptr(), totals(frames)) };
        _mm_prefetch::<_MM_HINT_T1>(plan.next_block(first));
        _mm_prefetch::<_MM_HINT_T1>(plan.next_block(first + LANES));
    }
}

/// Lane `n` of the result is the total of `sums[n]`, added in the scalar kernel's order.
#[inline]
#[target_feature(enable = "avx512f")]
fn totals(sums: [__m512; WIDE]) -> __m512 {
    let halves = |a, b| {
        _mm512_add_ps(_mm512_mask_blend_ps(0xff00, a, b), _mm512_shuffle_f32x4::<0x4E>(a, b))
    };
    let quarters = |a, b| {
        _mm512_add_ps(_mm512_shuffle_f32x4::<0x88>(a, b), _mm512_shuffle_f32x4::<0xDD>(a, b))
    };
    let eighths =
        |a, b| _mm512_add_ps(_mm512_mask_blend_ps(0xcccc, a, b), _mm512_shuffle_ps::<0x4E>(a, b));
    let mut fours = [_mm512_setzero_ps(); 4];
    for (first, four) in fours.iter_mut().enumerate() {
        *four = quarters(
            halves(sums[first], sums[first + 4]),
            halves(sums[first + 8], sums[first + 12]),
        );
    }
    let (low, high) = (eighths(fours[0], fours[1]), eighths(fours[2], fours[3]));
    _mm512_add_ps(_mm512_shuffle_ps::<0x88>(low, high), _mm512_shuffle_ps::<0xDD>(low, high))
}
