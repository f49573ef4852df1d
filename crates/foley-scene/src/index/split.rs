//! Where to split a full node.

use super::{
    FANOUT, FEWEST,
    bounds::{Bounds, Scales},
};

const COUNT: usize = FANOUT + 1;

/// Sorts `children` along the best axis, and returns how many of them stay. The best split leaves the
/// two smallest boxes. Overlap makes both larger, so it cuts along a seam if the children have one.
pub(super) fn arrange(children: &mut [(Bounds, u32); COUNT], scales: &Scales) -> usize {
    let all = children.iter().fold(Bounds::EMPTY, |all, (bounds, _)| all.union(bounds));
    let mut best = (f64::INFINITY, COUNT / 2, *children);
    for axis in (0..3).filter(|axis| all.sides(scales)[*axis] > 0.0) {
        let middle = |bounds: &Bounds| bounds.low[axis] + bounds.high[axis];
        children.sort_unstable_by(|a, b| middle(&a.0).total_cmp(&middle(&b.0)).then(a.1.cmp(&b.1)));
        let (mut squares, mut front, mut back) = ([0.0; COUNT + 1], Bounds::EMPTY, Bounds::EMPTY);
        for count in 1..COUNT {
            (front, back) =
                (front.union(&children[count - 1].0), back.union(&children[COUNT - count].0));
            for (kept, bounds) in [(count, front), (COUNT - count, back)] {
                squares[kept] += bounds.girth(scales) * bounds.girth(scales);
            }
        }
        for (kept, cost) in squares.into_iter().enumerate().take(COUNT - FEWEST + 1).skip(FEWEST) {
            if cost < best.0 {
                best = (cost, kept, *children);
            }
        }
    }
    *children = best.2;
    best.1
}
