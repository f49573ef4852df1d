//! Vectors and turned boxes, in metres.

use std::ops::{Add, Mul, Sub};

use foley_core::{
    Position,
    definition::{Cuboid, FlatPlane, Space, Turn},
    internal::{PositionExt, SpaceExt},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector(pub [f64; 3]);

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1], self.0[2] + other.0[2]])
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}

impl Vector {
    /// A point of the game's. In a flat world it loses its third axis.
    #[inline]
    pub fn of(position: Position, space: &Space) -> Self {
        Self(space.offset(Position::default(), position))
    }

    /// The axis that a box is turned about, when its turn is in degrees.
    pub fn up(space: &Space) -> Self {
        Self(if space.plane == Some(FlatPlane::Xy) { [0.0, 0.0, 1.0] } else { [0.0, 1.0, 0.0] })
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    fn cross(self, other: Self) -> Self {
        Self(Position(self.0).cross(Position(other.0)).0)
    }

    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// One unit long, or shorter if it was under `least`.
    #[inline]
    pub fn within_unit(self, least: f64) -> Self {
        self * (1.0 / self.length().max(least))
    }

    /// `share` of the way to `other`.
    #[inline]
    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

/// How wide something looks, from 0 for a point to 1 for all around, if it reaches `half` metres either way.
#[inline]
pub(crate) fn apparent_width(half: f64, distance: f64) -> f64 {
    // It is within a few degrees of the angle, over a right angle, and needs no arc tangent.
    half / (half + distance).max(1e-9)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TurnedBox {
    pub middle: Vector,
    pub axes: [Vector; 3],
    /// How far it reaches either way along each. A flat world's third is zero.
    pub halves: [f64; 3],
}

impl TurnedBox {
    pub fn of(cuboid: &Cuboid, space: &Space) -> Self {
        let [from, to] = cuboid.corners.map(|corner| Vector::of(corner, space));
        let (axis, w) = match cuboid.turn {
            Turn::Quaternion([x, y, z, w]) => (Vector([x, y, z]), w),
            Turn::Degrees(degrees) => {
                let (sine, cosine) = libm::sincos(degrees.to_radians() / 2.0);
                (Vector::up(space) * sine, cosine)
            }
            _ => (Vector::default(), 1.0),
        };
        let scale = 2.0 / (axis.dot(axis) + w * w);
        let turned = |way: Vector| way + axis.cross(axis.cross(way) + way * w) * scale;
        Self {
            middle: from.towards(to, 0.5),
            axes: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
                .map(|way| turned(Vector(way))),
            halves: (to - from).0.map(|length| length.abs() / 2.0),
        }
    }

    /// Its area, in a flat world.
    pub fn volume(&self) -> f64 {
        self.halves.iter().filter(|half| **half > 0.0).map(|half| 2.0 * half).product()
    }

    /// Its walls count as inside, give or take rounding.
    #[inline]
    pub fn contains(&self, point: Vector) -> bool {
        (0..3).all(|axis| {
            (point - self.middle).dot(self.axes[axis]).abs() <= self.halves[axis] + 1e-6
        })
    }

    /// Its point that is nearest to `point`.
    #[inline]
    pub fn nearest(&self, point: Vector) -> Vector {
        let offset = point - self.middle;
        let along = |axis: usize| {
            self.axes[axis]
                * offset.dot(self.axes[axis]).min(self.halves[axis]).max(-self.halves[axis])
        };
        self.middle + along(0) + along(1) + along(2)
    }

    /// Two opposite corners of a box around it that is not turned.
    pub fn bounds(&self) -> [[f64; 3]; 2] {
        let reach = |world: usize| {
            (0..3).map(|own| self.axes[own].0[world].abs() * self.halves[own]).sum::<f64>()
        };
        let reach = Vector(std::array::from_fn(|world| reach(world) + 1e-5));
        [(self.middle - reach).0, (self.middle + reach).0]
    }
}
