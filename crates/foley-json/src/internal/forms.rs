//! The JSON forms of Rust's own types.

use std::ops::RangeInclusive;

use super::{Field, Form, Numbers, Shape};
use crate::Json;

/// The range of a number that has no unit.
pub const NUMBER_RANGE: RangeInclusive<f64> = -1e9..=1e9;

impl Form for bool {
    fn read(field: &Field<'_>) -> Option<Self> {
        match field.json() {
            Json::Bool(flag) => Some(*flag),
            _ => field.expected("true or false"),
        }
    }

    fn write(&self) -> Json {
        Json::Bool(*self)
    }

    fn shape() -> Shape {
        Shape::Flag
    }
}

macro_rules! real {
    ($($real:ty),*) => {$(
        impl Form for $real {
            fn read(field: &Field<'_>) -> Option<Self> {
                field.number_in(NUMBER_RANGE)
            }

            fn write(&self) -> Json {
                // Adding zero turns −0 into 0, so that equal values are written alike.
                Json::Number((self + 0.0).to_string())
            }

            fn shape() -> Shape {
                Shape::Number(Numbers::real(NUMBER_RANGE))
            }
        }
    )*};
}
real!(f32, f64);

macro_rules! integer {
    ($($integer:ty),*) => {$(
        impl Form for $integer {
            fn read(field: &Field<'_>) -> Option<Self> {
                field.integer_in(Self::MIN.into()..=Self::MAX.into()).map(|whole| whole as Self)
            }

            fn write(&self) -> Json {
                Json::Number(self.to_string())
            }

            fn shape() -> Shape {
                Shape::Number(Numbers::whole(Self::MIN.into()..=Self::MAX.into()))
            }
        }
    )*};
}
integer!(u32, i32);

/// Text, or an id that was typed as a number.
impl Form for String {
    fn read(field: &Field<'_>) -> Option<Self> {
        match field.json() {
            Json::Text(text) => Some(text.clone()),
            Json::Number(digits) if digits.contains(['e', 'E']) => match digits.parse::<f64>() {
                Ok(whole) if whole.fract() == 0.0 && whole.abs() < 1e15 => Some(whole.to_string()),
                _ => field.expected("text or a number with all its digits"),
            },
            Json::Number(digits) => Some(match digits.split_once('.') {
                Some((whole, zeros)) if zeros.bytes().all(|digit| digit == b'0') => {
                    whole.to_owned()
                }
                _ => digits.clone(),
            }),
            _ => field.expected("text"),
        }
    }

    fn write(&self) -> Json {
        Json::Text(self.clone())
    }

    fn shape() -> Shape {
        Shape::Text
    }
}

impl<T: Form> Form for Option<T> {
    fn read(field: &Field<'_>) -> Option<Self> {
        T::read(field).map(Some)
    }

    fn write(&self) -> Json {
        self.as_ref().map_or(Json::Null, T::write)
    }

    fn shape() -> Shape {
        T::shape()
    }
}

impl<T: Form> Form for Box<T> {
    fn read(field: &Field<'_>) -> Option<Self> {
        T::read(field).map(Self::new)
    }

    fn write(&self) -> Json {
        T::write(self)
    }

    fn shape() -> Shape {
        T::shape()
    }
}

impl<T: Form> Form for Vec<T> {
    fn read(field: &Field<'_>) -> Option<Self> {
        // Every item is read before any is found wanting, so that all faults are reported.
        let items: Vec<_> = field.items()?.map(|item| T::read(&item)).collect();
        items.into_iter().collect()
    }

    fn write(&self) -> Json {
        Json::List(self.iter().map(T::write).collect())
    }

    fn shape() -> Shape {
        Shape::list(T::shape())
    }
}

impl<T: Form, const N: usize> Form for [T; N] {
    fn read(field: &Field<'_>) -> Option<Self> {
        match field.json() {
            Json::List(items) if items.len() == N => Vec::read(field)?.try_into().ok(),
            _ => field.expected(&format!("a list of {N}")),
        }
    }

    fn write(&self) -> Json {
        Json::List(self.iter().map(T::write).collect())
    }

    fn shape() -> Shape {
        Shape::Tuple(if N == 2 { "pair" } else { "list" }, vec![T::shape(); N])
    }
}

impl<A: Form, B: Form> Form for (A, B) {
    fn read(field: &Field<'_>) -> Option<Self> {
        match &field.items()?.take(3).collect::<Vec<_>>()[..] {
            [first, second] => A::read(first).zip(B::read(second)),
            _ => field.expected("a list of 2"),
        }
    }

    fn write(&self) -> Json {
        Json::List(vec![self.0.write(), self.1.write()])
    }

    fn shape() -> Shape {
        Shape::Tuple("pair", vec![A::shape(), B::shape()])
    }
}

/// An object whose keys are names of the author's choosing.
impl<T: Form> Form for std::collections::BTreeMap<String, T> {
    fn read(field: &Field<'_>) -> Option<Self> {
        field.object(|object| object.rest(T::read).into_iter().collect())
    }

    fn write(&self) -> Json {
        Json::Object(self.iter().map(|(key, value)| (key.clone(), value.write())).collect())
    }

    fn shape() -> Shape {
        Shape::Map(Box::new(T::shape()))
    }
}

/// Any JSON, for members that are kept without being understood.
impl Form for Json {
    fn read(field: &Field<'_>) -> Option<Self> {
        Some(field.json().clone())
    }

    fn write(&self) -> Json {
        self.clone()
    }

    fn shape() -> Shape {
        Shape::Any
    }
}

/// A list whose order and repeats do not matter.
impl Form for std::collections::BTreeSet<String> {
    fn read(field: &Field<'_>) -> Option<Self> {
        Vec::read(field).map(Self::from_iter)
    }

    fn write(&self) -> Json {
        Json::List(self.iter().map(Form::write).collect())
    }

    fn shape() -> Shape {
        Vec::<String>::shape()
    }
}
