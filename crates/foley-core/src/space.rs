//! Places, and how level falls with distance.

use foley_json::{
    Json,
    internal::{Field, Form, Numbers, Shape},
};

use crate::{Gain, Metres};

/// A point in metres. Space is right-handed: a listener at rest faces −Z, with +X to its right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position(pub [f64; 3]);

impl Position {
    /// Whether each coordinate is a number within a billion metres of the origin.
    #[inline]
    pub fn is_valid(self) -> bool {
        let [x, y, z] = self.0;
        x.abs() <= 1e9 && y.abs() <= 1e9 && z.abs() <= 1e9
    }

    /// Whether, taken as the way from the origin, it is valid and points somewhere.
    pub fn is_direction(self) -> bool {
        self.is_valid() && dot(self.0, self.0) > 1e-30
    }

    /// Itself if it [is valid](Self::is_valid), or else the refusal for a bad number.
    pub fn checked(self) -> Result<Self, crate::Refusal> {
        self.is_valid().then_some(self).ok_or(crate::Refusal::InvalidNumber)
    }
}

impl<T: Into<f64>> From<[T; 3]> for Position {
    fn from(point: [T; 3]) -> Self {
        Self(point.map(Into::into))
    }
}

impl<T: Into<f64>> From<mint::Point3<T>> for Position {
    fn from(point: mint::Point3<T>) -> Self {
        [point.x, point.y, point.z].into()
    }
}

impl<T: Into<f64>> From<mint::Vector3<T>> for Position {
    fn from(point: mint::Vector3<T>) -> Self {
        [point.x, point.y, point.z].into()
    }
}

impl Form for Position {
    fn read(field: &Field<'_>) -> Option<Self> {
        Form::read(field).map(Self)
    }

    fn write(&self) -> Json {
        self.0.write()
    }

    fn shape() -> Shape {
        Shape::Tuple("position", vec![f64::shape(); 3])
    }
}

#[inline]
pub(crate) fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The shape of the fall in level between the least and the greatest distance.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Rolloff {
    /// 6 dB for each doubling of distance, tapering to silence over the last fifth of the range.
    #[default]
    Logarithmic,
    /// A straight line in amplitude.
    Linear,
    /// `[distance, gain]` points, both from 0 to 1, on a line from `[0, 1]` to `[1, 0]`.
    Curve(Vec<[f32; 2]>),
}

/// The rolloffs that are written as names.
#[derive(Clone, Copy, Form)]
enum Law {
    /// 6 dB for each doubling of distance, tapering to silence over the last fifth of the range.
    Logarithmic,
    /// A straight line in amplitude.
    Linear,
}

impl Form for Rolloff {
    fn read(field: &Field<'_>) -> Option<Self> {
        if !matches!(field.json(), Json::List(_)) {
            return Law::read(field).map(|law| match law {
                Law::Logarithmic => Self::Logarithmic,
                Law::Linear => Self::Linear,
            });
        }
        let points: Vec<[f32; 2]> = Form::read(field)?;
        let path: Vec<_> = whole_curve(&points).collect();
        if path.windows(2).any(|pair| pair[1][0] < pair[0][0] || pair[1][1] > pair[0][1]) {
            field.error("from [0, 1] to [1, 0], distance must never fall and gain must never rise");
        }
        Some(Self::Curve(points))
    }

    fn write(&self) -> Json {
        match self {
            Self::Logarithmic => Law::Logarithmic.write(),
            Self::Linear => Law::Linear.write(),
            Self::Curve(points) => points.write(),
        }
    }

    fn shape() -> Shape {
        let point = Shape::Tuple("pair", vec![Shape::Number(Numbers::real(0.0..=1.0)); 2]);
        Shape::Either(vec![Law::shape(), Shape::list(point)])
    }
}

fn whole_curve(points: &[[f32; 2]]) -> impl Iterator<Item = [f32; 2]> {
    [[0.0, 1.0]].into_iter().chain(points.iter().copied()).chain([[1.0, 0.0]])
}

/// How a placed sound's level depends on its distance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Attenuation {
    /// Full level up to here.
    pub min: Metres,
    /// Silent from here.
    pub max: Metres,
    /// The way between.
    pub rolloff: Rolloff,
}

impl Default for Attenuation {
    fn default() -> Self {
        Self { min: Metres(1.0), max: Metres(50.0), rolloff: Rolloff::Logarithmic }
    }
}

impl Attenuation {
    /// The level at `distance`. It never rises as the distance grows.
    #[inline]
    pub fn gain(&self, Metres(distance): Metres) -> Gain {
        let (min, max) = (self.min.0, self.max.0);
        if distance >= max {
            return Gain(0.0);
        } else if distance <= min {
            return Gain(1.0);
        }
        let along = (distance - min) / (max - min);
        Gain(match &self.rolloff {
            Rolloff::Linear => 1.0 - along,
            // An inverse law from zero would be silent everywhere.
            Rolloff::Logarithmic => {
                (min.max(max / 1e4) / distance).min(1.0) * (5.0 * (1.0 - along)).min(1.0)
            }
            Rolloff::Curve(points) => {
                let mut segments = whole_curve(points).zip(whole_curve(points).skip(1));
                segments.find(|(_, end)| along < end[0]).map_or(0.0, |(start, end)| {
                    let share = (along - start[0]) / (end[0] - start[0]);
                    (start[1] + (end[1] - start[1]) * share).max(end[1])
                })
            }
        })
    }
}
