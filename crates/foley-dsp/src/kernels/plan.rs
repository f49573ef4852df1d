//! The addresses that a block of resampling reads, worked out ahead for the vector kernels.
//!
//! The resampler is bound by how many instructions the CPU can issue. Addresses made in one
//! vectorised pass, and then merely loaded, take fewer than addresses made frame by frame.

use std::{
    arch::x86_64::*,
    mem::MaybeUninit,
    ptr,
    sync::atomic::{Ordering, compiler_fence},
};

use super::scalar;
use crate::{
    BLOCK, Plane,
    sinc::{Line, Table},
};

/// Every row in it is `groups` lines of one table, and every window `groups` groups of one source.
///
/// The arrays start unwritten, since zeroing them costs a twentieth of the whole resampler. A plan is
/// only ever lent out after [`fill`](Self::fill) has written all of them.
#[repr(C, align(64))]
pub(super) struct Plan<'a> {
    rows: [MaybeUninit<u64>; BLOCK],
    windows: [MaybeUninit<u64>; BLOCK],
    blends: [MaybeUninit<f32>; BLOCK],
    /// From a frame's window to the end of the same frame's in the next block, in bytes.
    stride: u64,
    table: &'a Table,
}

/// Resamples each whole block with `kernel`, and what is left with the scalar one.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn each_block(
    table: &Table,
    source: &[f32],
    mut start: u64,
    step: u64,
    output: &mut [f32],
    kernel: impl Fn(&Plan<'_>, &mut Plane),
) {
    let (blocks, rest) = output.as_chunks_mut();
    let mut plan = Plan {
        rows: [MaybeUninit::uninit(); BLOCK],
        windows: [MaybeUninit::uninit(); BLOCK],
        blends: [MaybeUninit::uninit(); BLOCK],
        stride: (((step * BLOCK as u64) >> 32) + table.len() as u64) * size_of::<f32>() as u64,
        table,
    };
    for block in blocks {
        let last = step.checked_mul(BLOCK as u64 - 1).and_then(|way| way.checked_add(start));
        let fits = last.is_some_and(|last| (last >> 32) as usize + table.len() <= source.len());
        if !fits || table.groups < 2 || table.lines.len() != table.groups << table.phase_bits {
            return;
        }
        plan.fill(source, start, step);
        // Left to see through the plan, the compiler would make its addresses all over again.
        kernel(std::hint::black_box(&plan), block);
        start += step * BLOCK as u64;
    }
    if !rest.is_empty() {
        scalar::resample(table, source, start, step, rest);
    }
}

impl Plan<'_> {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn fill(&mut self, source: &[f32], start: u64, step: u64) {
        let splat = |number: u64| _mm256_set1_epi64x(number as i64);
        let lines = splat(self.table.lines.as_ptr().expose_provenance() as u64);
        let samples = splat(source.as_ptr().expose_provenance() as u64);
        let row_bytes = splat((self.table.groups * size_of::<Line>()) as u64);
        let to_phase = _mm256_set1_epi32(32 - self.table.phase_bits as i32);
        let [a, b, c, d] = [0, 1, 2, 3].map(|frame| (start + frame * step) as i64);
        let mut positions = _mm256_setr_epi64x(a, b, c, d);
        for (rows, windows) in
            self.rows.as_chunks_mut::<4>().0.iter_mut().zip(self.windows.as_chunks_mut::<4>().0)
        {
            // The multiplication takes only the low half of each lane, where the phase is.
            let row_offsets = _mm256_mul_epu32(_mm256_srlv_epi32(positions, to_phase), row_bytes);
            let window_offsets = _mm256_slli_epi64::<2>(_mm256_srli_epi64::<32>(positions));
            // SAFETY: each reference covers the 32 bytes written, and this store needs no alignment.
            unsafe {
                _mm256_storeu_si256(rows.as_mut_ptr().cast(), _mm256_add_epi64(lines, row_offsets));
                _mm256_storeu_si256(
                    windows.as_mut_ptr().cast(),
                    _mm256_add_epi64(samples, window_offsets),
                );
            }
            positions = _mm256_add_epi64(positions, splat(4 * step));
        }

        // With the phase shifted out at the top, what is left of the fraction is the blend.
        let within =
            |position: u64| _mm256_set1_epi32(((position as u32) << self.table.phase_bits) as i32);
        let strides = _mm256_mullo_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), within(step));
        let (mut fractions, stride) = (_mm256_add_epi32(within(start), strides), within(8 * step));
        for blends in self.blends.as_chunks_mut::<8>().0 {
            let whole = _mm256_cvtepi32_ps(_mm256_srli_epi32::<8>(fractions));
            // SAFETY: as above.
            unsafe {
                _mm256_storeu_ps(
                    blends.as_mut_ptr().cast(),
                    _mm256_mul_ps(whole, _mm256_set1_ps(scalar::BLEND_SCALE)),
                )
            };
            fractions = _mm256_add_epi32(fractions, stride);
        }
    }

    /// The length of its rows and windows, at least 2. `KNOWN` makes that a constant, unless it is 0.
    #[inline(always)]
    pub fn groups<const KNOWN: usize>(&self) -> usize {
        if KNOWN == 0 { self.table.groups } else { KNOWN }
    }

    /// A frame's row, its window, and how far it is towards the next row.
    #[inline(always)]
    pub fn frame(&self, frame: usize) -> (*const f32, *const f32, f32) {
        // SAFETY: `fill` has written every element.
        let (row, window, blend) = unsafe {
            (
                self.rows[frame].assume_init(),
                self.windows[frame].assume_init(),
                self.blends[frame].assume_init(),
            )
        };
        (
            ptr::with_exposed_provenance(row as usize),
            ptr::with_exposed_provenance(window as usize),
            blend,
        )
    }

    /// An address to prefetch, which need not be valid. With hundreds of voices, the CPU cannot guess
    /// what the next block will read.
    #[inline(always)]
    pub fn next_block(&self, frame: usize) -> *const i8 {
        self.frame(frame).1.wrapping_byte_add(self.stride as usize).cast()
    }
}

/// Keeps the compiler from working on many frames at once, for which there are too few registers.
#[inline(always)]
pub(super) fn end_frame<T>(sums: T) -> T {
    compiler_fence(Ordering::SeqCst);
    sums
}
