//! A key's own range, within that of its type.

use super::Shape;
use crate::Json;

/// What a key's `min`, `above`, `max` and `limit` attributes say. The reader and the shape both go by it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    /// The least.
    pub min: Option<f64>,
    /// Whether a number has to be above `min`.
    pub excludes_min: bool,
    /// The greatest.
    pub max: Option<f64>,
    /// Whether `max` is one of Foley's stated limits.
    pub is_limit: bool,
}

impl Bounds {
    /// Whether `value` is within them. Anything but a number is.
    pub fn hold(&self, value: &Json) -> bool {
        let Json::Number(digits) = value else { return true };
        let number = digits.parse().unwrap_or(f64::NAN);
        let is_enough = |min| if self.excludes_min { number > min } else { number >= min };
        self.min.is_none_or(is_enough) && self.max.is_none_or(|max| number <= max)
    }

    /// What to tell someone whose number is not within them.
    pub fn message(&self) -> String {
        match (self.min, self.max) {
            (Some(min), Some(max)) if self.is_limit => {
                format!("must be from {min} to the limit of {max}")
            }
            (Some(min), Some(max)) if self.excludes_min => {
                format!("must be above {min} and at most {max}")
            }
            (Some(min), Some(max)) => format!("must be from {min} to {max}"),
            (Some(min), None) if self.excludes_min => format!("must be above {min}"),
            (Some(min), None) => format!("must be at least {min}"),
            (None, max) => format!("must be at most {}", max.unwrap_or(f64::INFINITY)),
        }
    }

    /// `shape`, less the numbers that are not within them.
    pub fn narrow(&self, mut shape: Shape) -> Shape {
        if let Shape::Number(numbers) = &mut shape {
            numbers.min = self.min.unwrap_or(numbers.min);
            numbers.max = self.max.unwrap_or(numbers.max);
            numbers.excludes_min = self.excludes_min;
        }
        shape
    }
}
