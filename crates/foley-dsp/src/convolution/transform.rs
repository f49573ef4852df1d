//! A Fourier transform that can be done a part at a time, and gives the same bits on every CPU.
//!
//! A block of `N` samples is taken as a polynomial, modulo `x^N − i`. In the product of two of them, the real parts
//! are then the first half of the blocks' convolution, and the imaginary parts are its second half. So real signals
//! need no padding, and no step beyond the complex transform.

use std::{f64::consts::PI, ops::Range};

use crate::{
    Kernels,
    kernels::fourier::{Row, TileTwiddles},
};

/// The rows in one part: a block's worth of bins.
pub(super) const PART: usize = crate::BLOCK / 8;

#[derive(Clone, Copy)]
pub(super) enum Way {
    Forward,
    /// It leaves the result as many times too large as there are bins.
    Inverse,
}

pub(super) struct Transform {
    kernels: Kernels,
    pub rows: usize,
    /// The factors of the modulus form a binary tree, whose node `n` has the children `2n` and `2n + 1`.
    twiddles: Vec<[f32; 2]>,
    tile_twiddles: Vec<TileTwiddles>,
}

impl Transform {
    /// `size` is a power of two, and at least a block.
    pub fn new(kernels: Kernels, size: usize) -> Self {
        let mut angles = vec![PI / 4.0; size];
        for node in 2..size {
            angles[node] = (angles[node / 2] + PI * (node % 2) as f64) / 2.0;
        }
        let on_circle = |angle: &f64| [libm::cos(*angle) as f32, libm::sin(*angle) as f32];
        let (mut twiddles, rows) = (Vec::from_iter(angles.iter().map(on_circle)), size / 8);
        let of_tile = |tile: usize| {
            std::array::from_fn(|index| {
                let depth = (index + 1).ilog2();
                let node = |lane| ((rows + 8 * tile + lane) << depth) + index + 1 - (1 << depth);
                let [re, im] =
                    [0, 1].map(|part| std::array::from_fn(|lane| twiddles[node(lane)][part]));
                Row { re, im }
            })
        };
        let tile_twiddles = (0..rows / 8).map(of_tile).collect();
        twiddles.truncate(rows);
        Self { kernels, rows, twiddles, tile_twiddles }
    }

    pub fn parts(&self) -> usize {
        self.rows / PART
    }

    /// The distance between the rows of each pass's butterflies, in forward order. The last, 0, is within rows.
    pub fn spans(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        (0..=self.rows.ilog2()).rev().map(|bits| (1 << bits) / 2)
    }

    /// Does some `parts` of one pass.
    #[inline]
    pub fn pass(&self, rows: &mut [Row], way: Way, span: usize, parts: Range<usize>) {
        let routines = &self.kernels.routines.fourier;
        if span == 0 {
            let tiles = parts.start * PART / 8..parts.end * PART / 8;
            routines.tiles[way as usize](
                &mut rows.as_chunks_mut().0[tiles.clone()],
                &self.tile_twiddles[tiles],
            );
        } else {
            let butterflies = parts.start * PART / 2..parts.end * PART / 2;
            routines.pass[way as usize](rows, &self.twiddles, span, butterflies);
        }
    }

    #[inline]
    pub fn multiply_add(&self, a: &[Row], b: &[Row], sums: &mut [Row]) {
        (self.kernels.routines.fourier.multiply_add)(a, b, sums);
    }
}
