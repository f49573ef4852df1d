//! Values that are fixed, random, or follow a parameter.

use crate::{
    Unit,
    json::{Field, Form, Json},
};

/// A fixed value, or one drawn uniformly on each play. In JSON: a number or `[min, max]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span<T> {
    /// The least.
    pub min: T,
    /// The greatest.
    pub max: T,
}

impl<T: Copy> From<T> for Span<T> {
    fn from(value: T) -> Self {
        Self { min: value, max: value }
    }
}

impl<T: Unit + Form> Form for Span<T> {
    fn read(field: &Field<'_>) -> Option<Self> {
        let (min, max) = match field.json() {
            Json::List(_) => Form::read(field)?,
            Json::Object(_) => {
                field.object(|span| span.required("min").zip(span.required("max")))??
            }
            _ => return T::read(field).map(Self::from),
        };
        if min > max {
            field.error("the range runs backwards; put the smaller number first");
        }
        Some(Self { min, max })
    }

    fn write(&self) -> Json {
        let (min, max) = (self.min.write(), self.max.write());
        if min == max { min } else { Json::List(vec![min, max]) }
    }
}

/// Maps a parameter to a value along straight lines, holding the end values beyond the ends.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Curve<T> {
    /// The parameter's name.
    pub parameter: String,
    /// The parameter's value and the result, in rising order of the first.
    pub points: Vec<(f32, T)>,
}

impl<T> Curve<T> {
    /// A curve over `parameter`.
    pub fn new(parameter: &str, points: impl IntoIterator<Item = (f32, T)>) -> Self {
        Self { parameter: parameter.to_owned(), points: points.into_iter().collect() }
    }
}

impl<T: Form> Form for Curve<T> {
    fn read(field: &Field<'_>) -> Option<Self> {
        field.object(|curve| {
            let parameter = curve.required("parameter");
            let points: Vec<(f32, T)> = curve.required("points")?;
            curve.needs_items("points");
            if !points.is_sorted_by(|a, b| a.0 < b.0) {
                curve.error(
                    "points",
                    "each point must lie further along the parameter than the last",
                );
            }
            Some(Self { parameter: parameter?, points })
        })?
    }

    fn write(&self) -> Json {
        let members = [("parameter", self.parameter.write()), ("points", self.points.write())];
        Json::Object(members.map(|(key, value)| (key.to_owned(), value)).into())
    }
}

/// A [`Span`] or a [`Curve`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Amount<T> {
    /// Settled when the clip starts.
    Span(Span<T>),
    /// Follows a parameter.
    Curve(Curve<T>),
}

impl<T: Default> Default for Amount<T> {
    fn default() -> Self {
        Self::Span(Span::default())
    }
}

impl<T: Copy> From<T> for Amount<T> {
    fn from(value: T) -> Self {
        Self::Span(value.into())
    }
}

impl<T: Unit + Form> Form for Amount<T> {
    fn read(field: &Field<'_>) -> Option<Self> {
        match field.json() {
            json @ Json::Object(_) if json.get("min").is_none() => {
                Form::read(field).map(Self::Curve)
            }
            _ => Form::read(field).map(Self::Span),
        }
    }

    fn write(&self) -> Json {
        match self {
            Self::Span(span) => span.write(),
            Self::Curve(curve) => curve.write(),
        }
    }
}
