//! Places in a sound that are given in frames.

use foley_json::{
    Json,
    internal::{Alternative, Field, Form, Shape},
};

use super::Span;
use crate::Seconds;

/// A count of a sound's own frames, in place of a time. In JSON: `{ "frames": 44100 }`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Frames(pub u32);

/// The keys of [`Frames`].
#[derive(Form)]
#[form(name = "frames")]
struct FramesKeys {
    /// So many frames, at the sound's own sample rate.
    #[form(required)]
    frames: u32,
}

impl Form for Frames {
    fn read(field: &Field<'_>) -> Option<Self> {
        field.read_valid().map(|FramesKeys { frames }| Self(frames))
    }

    fn write(&self) -> Json {
        FramesKeys { frames: self.0 }.write()
    }

    fn shape() -> Shape {
        FramesKeys::shape()
    }
}

impl Alternative for Frames {
    fn fits(json: &Json) -> bool {
        matches!(json, Json::Object(_))
    }
}

/// How far into a sound a play starts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Offset {
    /// A time, or a range of times.
    Time(Span<Seconds>),
    /// A count of frames, or a range of them.
    Frames(Span<Frames>),
}

impl Default for Offset {
    fn default() -> Self {
        Self::Time(Span::default())
    }
}

impl Form for Offset {
    fn read(field: &Field<'_>) -> Option<Self> {
        match field.json() {
            Json::List(items) if items.first().is_some_and(Frames::fits) => {
                let (min, max) = Form::read(field)?;
                Some(Self::Frames(Span::in_order(min, max, field)))
            }
            json if json.get("frames").is_some() => {
                Frames::read(field).map(|it| Self::Frames(it.into()))
            }
            _ => Form::read(field).map(Self::Time),
        }
    }

    fn write(&self) -> Json {
        match self {
            Self::Time(span) => span.write(),
            Self::Frames(span) => (span.min, span.max).write(),
        }
    }

    fn shape() -> Shape {
        let pair = Shape::Tuple("range", vec![Frames::shape(); 2]);
        Shape::Either(vec![Span::<Seconds>::shape(), Frames::shape(), pair])
    }
}
