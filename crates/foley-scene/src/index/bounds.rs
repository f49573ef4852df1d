//! Boxes along the axes, in the game's coordinates.

use foley_core::Position;

/// Metres in one unit along each axis.
pub(super) type Scales = [f64; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub low: [f64; 3],
    pub high: [f64; 3],
}

// Coordinates are never NaN, and these compile to one instruction where `f64::min` takes several.
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

impl Bounds {
    pub const EMPTY: Self = Self { low: [f64::INFINITY; 3], high: [f64::NEG_INFINITY; 3] };

    pub fn at(Position(point): Position) -> Self {
        Self { low: point, high: point }
    }

    pub fn union(&self, other: &Self) -> Self {
        Self {
            low: std::array::from_fn(|axis| lesser(self.low[axis], other.low[axis])),
            high: std::array::from_fn(|axis| greater(self.high[axis], other.high[axis])),
        }
    }

    pub fn sides(&self, scales: &Scales) -> [f64; 3] {
        std::array::from_fn(|axis| (self.high[axis] - self.low[axis]) * scales[axis])
    }

    /// The sum of its sides. Volume would be zero for all of a flat world.
    pub fn girth(&self, scales: &Scales) -> f64 {
        self.sides(scales).iter().sum()
    }

    /// How much its girth would grow to hold `point`.
    #[inline]
    pub fn stretch(&self, Position(point): Position, scales: &Scales) -> f64 {
        let [x, y, z] = self.gaps(point, scales);
        x + y + z
    }

    #[inline(always)]
    fn gaps(&self, point: [f64; 3], scales: &Scales) -> [f64; 3] {
        std::array::from_fn(|axis| {
            greater(greater(self.low[axis] - point[axis], point[axis] - self.high[axis]), 0.0)
                * scales[axis]
        })
    }

    /// The square of the metres from `point` to the nearest point in it. It rounds as `Space::distance` does, so it
    /// is never more than the distance to anything inside.
    #[inline]
    pub fn square_to(&self, Position(point): Position, scales: &Scales) -> f64 {
        let [x, y, z] = self.gaps(point, scales);
        x * x + y * y + z * z
    }
}
