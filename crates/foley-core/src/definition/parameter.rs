//! Parameters: the numbers and labels that a game steers sounds with.

use std::borrow::Cow;

use foley_json::{
    Json,
    internal::{Field, Form, Object, Shape, did_you_mean},
};

use crate::{Refusal, Seconds};

/// The built-in parameter: an instance's distance from the listener, in metres.
pub const DISTANCE: &str = "distance";

/// A value for a parameter.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ParameterValue<'a> {
    /// A number, which is held to the parameter's range.
    Number(f32),
    /// One of the parameter's labels.
    Label(Cow<'a, str>),
}

impl From<f32> for ParameterValue<'_> {
    fn from(number: f32) -> Self {
        Self::Number(number)
    }
}

impl<'a> From<&'a str> for ParameterValue<'a> {
    fn from(label: &'a str) -> Self {
        Self::Label(label.into())
    }
}

impl Form for ParameterValue<'_> {
    fn read(field: &Field<'_>) -> Option<Self> {
        match field.json() {
            Json::Text(label) => Some(Self::Label(label.clone().into())),
            Json::Number(_) => f32::read(field).map(Self::Number),
            _ => field.expected("a number or a label"),
        }
    }

    fn write(&self) -> Json {
        match self {
            Self::Number(number) => number.write(),
            Self::Label(label) => Json::Text(label.to_string()),
        }
    }

    fn shape() -> Shape {
        Shape::Either(vec![f32::shape(), Shape::Label])
    }
}

/// A named number, or a choice of labels that count from 0.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(check = Self::check)]
#[non_exhaustive]
pub struct Parameter {
    /// What the game sets it by.
    #[form(required)]
    pub name: String,
    /// Its least value. A lower one is held to this.
    pub min: f32,
    /// Its greatest value. A higher one is held to this.
    #[form(default = 1.0)]
    pub max: f32,
    /// Names for its values, which count from 0. If there are any, they take the place of `min` and `max`.
    pub labels: Vec<String>,
    /// Its first value; else the nearest to 0.
    pub default: Option<ParameterValue<'static>>,
    /// How long it takes to reach a new value.
    pub smoothing: Seconds,
    /// How long it takes to reach a higher value; else `smoothing`.
    pub rise: Option<Seconds>,
    /// How long it takes to reach a lower value; else `smoothing`.
    pub fall: Option<Seconds>,
}

impl Parameter {
    /// A number from 0 to 1.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// The number that `value` stands for.
    pub fn number(&self, value: &ParameterValue<'_>) -> Result<f32, Refusal> {
        match value {
            ParameterValue::Number(number) if !number.is_finite() => Err(Refusal::InvalidNumber),
            ParameterValue::Number(number) => Ok(match self.labels.len() {
                0 => number.min(self.max).max(self.min),
                labels => number.round().clamp(0.0, (labels - 1) as f32),
            }),
            ParameterValue::Label(label) => {
                let index = self.labels.iter().position(|known| known == label);
                index.map(|index| index as f32).ok_or(Refusal::UnknownName)
            }
        }
    }

    /// Its first value, as a number.
    pub fn initial(&self) -> f32 {
        self.number(self.default.as_ref().unwrap_or(&ParameterValue::Number(0.0))).unwrap_or(0.0)
    }

    fn check(&self, object: &Object<'_>) {
        if self.name == DISTANCE {
            object.error("name", "\"distance\" is built in; use it without declaring it");
        }
        if self.min >= self.max {
            object.error("max", format!("must be above min, {}", self.min));
        }
        super::settings::check_unique(object, "labels", "", self.labels.iter());
        match &self.default {
            Some(value @ ParameterValue::Label(label)) if self.number(value).is_err() => {
                let hint = did_you_mean(label, &self.labels);
                object.error("default", format!("no label {label:?}{hint}"));
            }
            Some(ParameterValue::Number(number)) if *number != self.initial() => {
                object.error("default", "outside the parameter's range");
            }
            _ => {}
        }
    }
}
