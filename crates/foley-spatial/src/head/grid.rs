//! How the ears hear every direction, in a table that takes no trigonometry to look in.
//!
//! The sphere is pressed onto an octahedron, and that is unfolded into a square with straight up in its middle.

use super::{Ears, dot};

/// The cells along a side, each about four degrees.
const CELLS: usize = 48;

/// One to a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
struct Corner(Ears);

#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub(super) struct Grid(Vec<Corner>);

/// Folds the corners of the square, which are the lower half of the sphere, in or out.
#[inline]
fn fold([x, y]: [f32; 2]) -> [f32; 2] {
    [(1.0 - y.abs()).copysign(x), (1.0 - x.abs()).copysign(y)]
}

impl Grid {
    /// Each corner is a mean of all that were `measured`, in which the nearest count by far the most. So it is smooth,
    /// even where nothing was measured.
    pub fn new(measured: &[([f32; 3], Ears)]) -> Self {
        let corner = |index: usize| {
            let place = [index % (CELLS + 1), index / (CELLS + 1)]
                .map(|at| 2.0 * at as f32 / CELLS as f32 - 1.0);
            let up = 1.0 - place[0].abs() - place[1].abs();
            let [right, ahead] = if up < 0.0 { fold(place) } else { place };
            let direction = [right, up, ahead]
                .map(|part| part / (right * right + up * up + ahead * ahead).sqrt());
            let pulls = Vec::from_iter(measured.iter().map(|(own, _)| {
                let gap = (1.0 - dot(*own, direction)).abs() + 1e-4;
                1.0 / (gap * gap * gap)
            }));
            let (total, mut ears) = (pulls.iter().sum::<f32>(), Ears::default());
            for ((_, own), pull) in
                measured.iter().zip(pulls).filter(|(_, pull)| *pull > 1e-5 * total)
            {
                ears.add(own, pull / total);
            }
            Corner(ears)
        };
        Self((0..(CELLS + 1) * (CELLS + 1)).map(corner).collect())
    }

    /// Adds `share` of how a direction is heard. Its length must not be zero.
    #[inline]
    pub fn add_to(&self, sum: &mut Ears, [right, up, ahead]: [f32; 3], share: f32) {
        let scale = 1.0 / (right.abs() + up.abs() + ahead.abs());
        let place = [right * scale, ahead * scale];
        let place = if up < 0.0 { fold(place) } else { place };
        let [(column, across), (row, along)] = place.map(|part| {
            let cells = (part + 1.0) * (CELLS as f32 / 2.0);
            let whole = (cells as u32).min(CELLS as u32 - 1);
            (whole as usize, cells - whole as f32)
        });
        for (row, share) in [(row, share * (1.0 - along)), (row + 1, share * along)] {
            let corners = &self.0[row * (CELLS + 1) + column..][..2];
            sum.add(&corners[0].0, share * (1.0 - across));
            sum.add(&corners[1].0, share * across);
        }
    }
}
