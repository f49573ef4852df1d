//! Boxes, and the other shapes that an emitter can have. Lengths are in the game's own units.

use foley_json::{
    Json,
    internal::{Field, Form, Object, Shape},
};

use crate::{Position, limits};

/// How a box is turned about its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Turn {
    /// Anticlockwise as seen from +Y, or from +Z in a game whose plane is `xy`.
    Degrees(f64),
    /// Any way, as `[x, y, z, w]`. It need not be one unit long.
    Quaternion([f64; 4]),
}

impl Default for Turn {
    fn default() -> Self {
        Self::Degrees(0.0)
    }
}

impl Form for Turn {
    fn read(field: &Field<'_>) -> Option<Self> {
        if !matches!(field.json(), Json::List(_)) {
            return f64::read(field).map(Self::Degrees);
        }
        let parts = <[f64; 4]>::read(field)?;
        if parts.iter().all(|part| part.abs() < 1e-9) {
            field.error("a quaternion cannot be all zeros; [0, 0, 0, 1] is no turn");
        }
        Some(Self::Quaternion(parts))
    }

    fn write(&self) -> Json {
        match self {
            Self::Degrees(degrees) => degrees.write(),
            Self::Quaternion(parts) => parts.write(),
        }
    }

    fn shape() -> Shape {
        Shape::Either(vec![
            f64::shape().in_unit("degrees"),
            Shape::Tuple("quaternion", vec![f64::shape(); 4]),
        ])
    }
}

/// A box, which may be turned.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[form(name = "box")]
#[non_exhaustive]
pub struct Cuboid {
    /// Two opposite corners, before it is turned.
    #[form(key = "box", required)]
    pub corners: [Position; 2],
    /// How it is turned about its middle: degrees about the up axis, or a quaternion.
    pub turn: Turn,
}

impl Cuboid {
    /// The box between two opposite corners.
    pub fn new(from: impl Into<Position>, to: impl Into<Position>) -> Self {
        Self { corners: [from.into(), to.into()], turn: Turn::default() }
    }

    /// Turns it about its middle.
    pub fn turned(self, turn: Turn) -> Self {
        Self { turn, ..self }
    }
}

/// What an emitter fills. Its points are counted from the emitter's position.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(name = "shape")]
#[non_exhaustive]
pub enum EmitterShape {
    /// A sphere of this radius.
    Sphere(f64),
    /// A box.
    #[form(flat)]
    Box(Cuboid),
    /// A line through these points, such as a river.
    #[form(needs_items)]
    Line(Vec<Position>),
    /// Many points that share one voice, such as a hall's torches.
    #[form(needs_items)]
    Points(Vec<Position>),
}

impl Default for EmitterShape {
    fn default() -> Self {
        Self::Sphere(0.0)
    }
}

impl EmitterShape {
    /// What is wrong with it, and the key that holds that.
    fn fault(&self) -> Option<(&'static str, String)> {
        let (key, points) = match self {
            Self::Sphere(radius) if (0.0..=1e9).contains(radius) => return None,
            Self::Sphere(_) => {
                return Some(("sphere", "a radius is from 0 to a billion".to_owned()));
            }
            Self::Box(cuboid) => ("box", &cuboid.corners[..]),
            Self::Line(points) => ("line", &points[..]),
            Self::Points(points) => ("points", &points[..]),
        };
        if points.is_empty() || points.len() > limits::SHAPE_POINTS {
            return Some((
                key,
                format!("it needs from 1 to the limit of {} points", limits::SHAPE_POINTS),
            ));
        }
        let is_turn = |turn| match turn {
            Turn::Degrees(degrees) => degrees.is_finite(),
            Turn::Quaternion(parts) => {
                parts.iter().map(|part| part * part).sum::<f64>().is_normal()
            }
        };
        let is_valid = points.iter().all(|point| point.is_valid())
            && !matches!(self, Self::Box(cuboid) if !is_turn(cuboid.turn));
        (!is_valid).then(|| (key, "its numbers must be within a billion of zero".to_owned()))
    }

    /// Whether it has from one point to [the limit](limits::SHAPE_POINTS), and each of its numbers makes sense.
    pub fn is_valid(&self) -> bool {
        self.fault().is_none()
    }
}

/// An enum is read as some of an object's keys, so it takes a struct to make it a whole one.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(name = "shape", check = Self::check)]
struct ShapeKeys {
    #[form(flat)]
    kind: EmitterShape,
}

impl ShapeKeys {
    fn check(&self, object: &Object<'_>) {
        if let Some((key, cause)) = self.kind.fault().filter(|_| object.is_valid()) {
            object.error(key, cause);
        }
    }
}

impl Form for EmitterShape {
    fn read(field: &Field<'_>) -> Option<Self> {
        ShapeKeys::read(field).map(|keys| keys.kind)
    }

    fn write(&self) -> Json {
        ShapeKeys { kind: self.clone() }.write()
    }

    fn shape() -> Shape {
        ShapeKeys::shape()
    }
}
