//! The kernels of fast convolution: the passes of a Fourier transform, and the product of two spectra.
//!
//! A convolution never looks at single bins, so they stay in whatever order the passes leave them.

use std::ops::Range;

use super::lanes::Floats;

/// Eight complex numbers.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct Row {
    pub re: [f32; 8],
    pub im: [f32; 8],
}

/// Eight rows. The last three passes run on its transpose, so that their butterflies are whole vectors too.
pub(crate) type Tile = [Row; 8];
/// A tile's twiddles: one for the first of those passes, two for the second and four for the third.
pub(crate) type TileTwiddles = [Row; 7];

pub(crate) type Pass = fn(&mut [Row], &[[f32; 2]], usize, Range<usize>);
pub(crate) type Tiles = fn(&mut [Tile], &[TileTwiddles]);

/// Each pair is the forward kernel, and then the inverse.
#[derive(Clone, Copy)]
pub(crate) struct FourierRoutines {
    pub pass: [Pass; 2],
    pub tiles: [Tiles; 2],
    pub multiply_add: fn(&[Row], &[Row], &mut [Row]),
}

impl FourierRoutines {
    /// For vectors that need no CPU feature beyond the build's own.
    pub(super) const fn of<V: Floats<N>, const N: usize>() -> Self {
        Self {
            pass: [pass::<V, N, false>, pass::<V, N, true>],
            tiles: [tiles::<V, N, false>, tiles::<V, N, true>],
            multiply_add: multiply_add::<V, N>,
        }
    }
}

#[derive(Clone, Copy)]
struct Complex<V>(V, V);

impl<V> Complex<V> {
    #[inline(always)]
    fn load<const N: usize>(row: &Row, group: usize) -> Self
    where
        V: Floats<N>,
    {
        Self(V::load(&row.re.as_chunks().0[group]), V::load(&row.im.as_chunks().0[group]))
    }

    #[inline(always)]
    fn store<const N: usize>(self, row: &mut Row, group: usize)
    where
        V: Floats<N>,
    {
        self.0.store(&mut row.re.as_chunks_mut().0[group]);
        self.1.store(&mut row.im.as_chunks_mut().0[group]);
    }
}

#[inline(always)]
fn product<V: Floats<N>, const N: usize>(a: Complex<V>, b: Complex<V>) -> Complex<V> {
    Complex(a.0.times(b.0).minus(a.1.times(b.1)), a.0.times(b.1).plus(a.1.times(b.0)))
}

/// The inverse undoes the forward one, but for a factor of two.
#[inline(always)]
fn butterfly<V: Floats<N>, const N: usize, const INVERSE: bool>(
    a: Complex<V>,
    b: Complex<V>,
    twiddle: Complex<V>,
) -> (Complex<V>, Complex<V>) {
    if INVERSE {
        let (re, im) = (a.0.minus(b.0), a.1.minus(b.1));
        let turned = Complex(
            re.times(twiddle.0).plus(im.times(twiddle.1)),
            im.times(twiddle.0).minus(re.times(twiddle.1)),
        );
        (Complex(a.0.plus(b.0), a.1.plus(b.1)), turned)
    } else {
        let b = product(b, twiddle);
        (Complex(a.0.plus(b.0), a.1.plus(b.1)), Complex(a.0.minus(b.0), a.1.minus(b.1)))
    }
}

/// Some of the butterflies between rows that are `span` apart, which is a power of two.
#[inline(always)]
pub(super) fn pass<V: Floats<N>, const N: usize, const INVERSE: bool>(
    rows: &mut [Row],
    twiddles: &[[f32; 2]],
    span: usize,
    butterflies: Range<usize>,
) {
    let shift = span.trailing_zeros();
    let twiddles = &twiddles[rows.len() >> (shift + 1)..];
    for number in butterflies {
        let block = number >> shift;
        let (first, [re, im]) = (number + (block << shift), twiddles[block]);
        let twiddle = Complex(V::splat(re), V::splat(im));
        for group in 0..8 / N {
            let (a, b) =
                (Complex::load(&rows[first], group), Complex::load(&rows[first + span], group));
            let (a, b) = butterfly::<V, N, INVERSE>(a, b, twiddle);
            a.store(&mut rows[first], group);
            b.store(&mut rows[first + span], group);
        }
    }
}

#[inline(always)]
fn transposed<V: Floats<N>, const N: usize>(tile: &Tile) -> Tile {
    let mut result = Tile::default();
    for down in 0..8 / N {
        for across in 0..8 / N {
            let (mut re, mut im) = ([V::splat(0.0); N], [V::splat(0.0); N]);
            for row in 0..N {
                Complex(re[row], im[row]) = Complex::load(&tile[down * N + row], across);
            }
            let (re, im) = (V::transpose(re), V::transpose(im));
            for row in 0..N {
                Complex(re[row], im[row]).store(&mut result[across * N + row], down);
            }
        }
    }
    result
}

#[inline(always)]
fn tile_pass<V: Floats<N>, const N: usize, const INVERSE: bool, const SPAN: usize>(
    tile: &mut Tile,
    twiddles: &TileTwiddles,
) {
    for number in 0..4 {
        let block = number / SPAN;
        let first = number + block * SPAN;
        for group in 0..8 / N {
            let twiddle = Complex::load(&twiddles[4 / SPAN - 1 + block], group);
            let (a, b) =
                (Complex::load(&tile[first], group), Complex::load(&tile[first + SPAN], group));
            let (a, b) = butterfly::<V, N, INVERSE>(a, b, twiddle);
            a.store(&mut tile[first], group);
            b.store(&mut tile[first + SPAN], group);
        }
    }
}

/// The three passes whose butterflies lie within rows.
#[inline(always)]
pub(super) fn tiles<V: Floats<N>, const N: usize, const INVERSE: bool>(
    tiles: &mut [Tile],
    twiddles: &[TileTwiddles],
) {
    for (tile, twiddles) in tiles.iter_mut().zip(twiddles) {
        if INVERSE {
            let mut own = *tile;
            tile_pass::<V, N, true, 1>(&mut own, twiddles);
            tile_pass::<V, N, true, 2>(&mut own, twiddles);
            tile_pass::<V, N, true, 4>(&mut own, twiddles);
            *tile = transposed::<V, N>(&own);
        } else {
            let mut own = transposed::<V, N>(tile);
            tile_pass::<V, N, false, 4>(&mut own, twiddles);
            tile_pass::<V, N, false, 2>(&mut own, twiddles);
            tile_pass::<V, N, false, 1>(&mut own, twiddles);
            *tile = own;
        }
    }
}

#[inline(always)]
pub(super) fn multiply_add<V: Floats<N>, const N: usize>(a: &[Row], b: &[Row], sums: &mut [Row]) {
    for ((a, b), sum) in a.iter().zip(b).zip(sums) {
        for group in 0..8 / N {
            let more = product::<V, N>(Complex::load(a, group), Complex::load(b, group));
            let so_far = Complex::<V>::load(sum, group);
            Complex(so_far.0.plus(more.0), so_far.1.plus(more.1)).store(sum, group);
        }
    }
}
