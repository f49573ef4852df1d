//! Values that are fixed, random, or follow a parameter.

use foley_json::{
    Json,
    internal::{Alternative, Field, Form, Object, Shape},
};

use super::{Modulator, modulator::is_modulator};
use crate::{Seconds, Unit};

/// A fixed value, or one drawn uniformly on each play. In JSON: a number or `[min, max]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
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

impl<T: PartialOrd> Span<T> {
    /// Reports to `field` if its ends are the wrong way round.
    pub(super) fn in_order(min: T, max: T, field: &Field<'_>) -> Self {
        if min > max {
            field.error("the range runs backwards; put the smaller number first");
        }
        Self { min, max }
    }
}

/// A [`Span`] that is written as an object.
#[derive(Form)]
#[form(name = "range")]
struct SpanKeys<T: Default + Form> {
    /// The least.
    #[form(required)]
    min: T,
    /// The greatest.
    #[form(required)]
    max: T,
}

impl<T: Unit + Default + Form> Form for Span<T> {
    fn read(field: &Field<'_>) -> Option<Self> {
        let (min, max) = match field.json() {
            Json::List(_) => Form::read(field)?,
            Json::Object(_) => field.read_valid().map(|SpanKeys { min, max }| (min, max))?,
            _ => return T::read(field).map(Self::from),
        };
        Some(Self::in_order(min, max, field))
    }

    fn write(&self) -> Json {
        let (min, max) = (self.min.write(), self.max.write());
        if min == max { min } else { Json::List(vec![min, max]) }
    }

    fn shape() -> Shape {
        let pair = Shape::Tuple("range", vec![T::shape(); 2]);
        Shape::Either(vec![T::shape(), pair, SpanKeys::<T>::shape()])
    }
}

/// Maps a parameter to a value along lines that may bend, holding the end values beyond the ends.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Curve<T> {
    /// The parameter's name.
    pub parameter: String,
    /// The parameter's value and the result, in rising order of the first.
    pub points: Vec<(f32, T)>,
    /// How each stretch between two points bends; or with one number, how all do.
    pub bend: Vec<f32>,
}

impl<T> Curve<T> {
    /// A curve over `parameter`.
    pub fn new(parameter: &str, points: impl IntoIterator<Item = (f32, T)>) -> Self {
        Self {
            parameter: parameter.to_owned(),
            points: points.into_iter().collect(),
            bend: Vec::new(),
        }
    }
}

/// The keys of a [`Curve`], which has no default of its own.
#[derive(Form)]
#[form(name = "curve", check = Self::check)]
struct CurveKeys<T: Form> {
    /// The parameter that it follows.
    #[form(required)]
    parameter: String,
    /// Pairs of the parameter's value and the result, in rising order of the first.
    #[form(required, needs_items)]
    points: Vec<(f32, T)>,
    /// How it bends between points: above 0 it starts slowly, and below 0 quickly. A list has one for each stretch.
    bend: Bends,
}

#[derive(Default, PartialEq)]
struct Bends(Vec<f32>);

impl Bends {
    const RANGE: std::ops::RangeInclusive<f64> = -10.0..=10.0;
}

impl Form for Bends {
    fn read(field: &Field<'_>) -> Option<Self> {
        let bends = match field.json() {
            Json::List(_) => field.items()?.map(|item| item.number_in(Self::RANGE)).collect(),
            _ => field.number_in(Self::RANGE).map(|bend| vec![bend]),
        };
        bends.map(Self)
    }

    fn write(&self) -> Json {
        self.0.write()
    }

    fn shape() -> Shape {
        let one = Shape::Number(foley_json::internal::Numbers::real(Self::RANGE));
        Shape::Either(vec![one.clone(), Shape::list(one)])
    }
}

impl<T: Form> CurveKeys<T> {
    fn check(&self, object: &Object<'_>) {
        if !self.points.is_sorted_by(|a, b| a.0 < b.0) {
            object.error("points", "each point must lie further along the parameter than the last");
        }
        let (bends, stretches) = (self.bend.0.len(), self.points.len().saturating_sub(1));
        if object.is_valid() && bends > 1 && bends != stretches {
            object.error(
                "bend",
                format!("needs one number, or one for each stretch between points: {stretches}"),
            );
        }
    }
}

impl<T: Form + Clone> Form for Curve<T> {
    fn read(field: &Field<'_>) -> Option<Self> {
        field.read_valid().map(|CurveKeys { parameter, points, bend }| Self {
            parameter,
            points,
            bend: bend.0,
        })
    }

    fn write(&self) -> Json {
        let Self { parameter, points, bend } = self.clone();
        CurveKeys { parameter, points, bend: Bends(bend) }.write()
    }

    fn shape() -> Shape {
        CurveKeys::<T>::shape()
    }
}

/// A [`Span`], a [`Curve`] or a [`Modulator`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Amount<T> {
    /// Settled when the clip starts.
    Span(Span<T>),
    /// Follows a parameter.
    Curve(Curve<T>),
    /// Moves by itself.
    Modulator(Box<Modulator<T>>),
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

impl<T: Unit + Default + Form> Form for Amount<T> {
    fn read(field: &Field<'_>) -> Option<Self> {
        match field.json() {
            json if is_modulator(json) => Form::read(field).map(|it| Self::Modulator(Box::new(it))),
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
            Self::Modulator(modulator) => modulator.write(),
        }
    }

    fn shape() -> Shape {
        Shape::Either(vec![Span::<T>::shape(), Curve::<T>::shape(), Modulator::<T>::shape()])
    }
}

impl Alternative for Amount<Seconds> {
    fn fits(json: &Json) -> bool {
        matches!(json, Json::Object(_)) && json.get("min").is_none()
    }
}
