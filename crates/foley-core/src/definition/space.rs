//! From the game's coordinates to what a listener hears.

use foley_json::{
    Json,
    internal::{Field, Form, Numbers, Object, Shape},
};

use crate::{
    Decibels, Gain, Hertz, Position,
    internal::{PositionExt, SpaceExt},
    space::dot,
};

/// The plane that a 2D game is played in. The third axis is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Form)]
#[non_exhaustive]
pub enum FlatPlane {
    /// Seen from the side, or in screen coordinates.
    Xy,
    /// Seen from above.
    Xz,
}

/// How the game's coordinates become distances, and what the air and walls do to sound.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Space {
    /// Metres in one unit of the game's coordinates.
    #[form(default = 1.0, above = 0)]
    pub distance_scale: f64,
    /// The plane of a 2D game. The third axis is then ignored.
    pub plane: Option<FlatPlane>,
    /// For Doppler.
    #[form(default = 343.0, min = 1, unit = "metres a second")]
    pub speed_of_sound: f64,
    /// The level of a sound that is wholly occluded.
    #[form(key = "occludedDb", default = Decibels(-12.0), max = 0)]
    pub occluded_level: Decibels,
    /// The cut-off of that sound's low-pass filter.
    #[form(default = Hertz(1000.0))]
    pub occluded_low_pass: Hertz,
    /// The level of a direct sound that is wholly obstructed. It is as dull as an occluded one.
    #[form(key = "obstructedDb", default = Decibels(-6.0), max = 0)]
    pub obstructed_level: Decibels,
}

impl Space {
    /// Within a metre, a sound narrows to the centre, so that it passes through the head smoothly.
    pub(crate) const NEAR_METRES: f64 = 1.0;

    /// The metres between two points.
    #[inline]
    pub fn distance(&self, from: Position, to: Position) -> f64 {
        let offset = self.offset(from, to);
        dot(offset, offset).sqrt()
    }
}

/// Makes a sound quieter away from the direction that it faces. Angles are a cone's whole width.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[form(check = Self::check)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Cone {
    /// The width of the cone within which it has its full level.
    #[form(default = 90.0, shape = Self::width_shape)]
    pub inner: f32,
    /// The width of the cone outside which it has its lowest.
    #[form(default = 270.0, shape = Self::width_shape)]
    pub outer: f32,
    /// That lowest level.
    #[form(default = Gain(0.25), min = 0, max = 1)]
    pub outer_gain: Gain,
}

impl Cone {
    const WIDEST: f32 = 360.0;

    fn width_shape() -> Shape {
        Shape::Number(Numbers::real(0.0..=Self::WIDEST.into())).in_unit("degrees")
    }

    fn check(&self, object: &Object<'_>) {
        let Self { inner, outer, .. } = *self;
        if ![0.0, inner, outer, Self::WIDEST].is_sorted() {
            object.error(
                "",
                format!("inner, {inner}, and outer, {outer}, must rise from 0 to 360 degrees"),
            );
        }
    }

    /// The level at the end of `offset`, in metres from a sound that faces along `direction`.
    pub fn gain(&self, direction: Position, offset: [f64; 3]) -> Gain {
        let distance = dot(offset, offset).sqrt();
        if distance == 0.0 {
            return Gain(1.0);
        }
        let cosine = (dot(direction.unit().0, offset) / distance).clamp(-1.0, 1.0);
        let width = 2.0 * libm::acosf(cosine as f32).to_degrees();
        let outside = ((width - self.inner) / (self.outer - self.inner).max(1e-3)).clamp(0.0, 1.0);
        // The cone opens out close by, so that walking through the sound is smooth.
        let nearness = (distance / Space::NEAR_METRES).min(1.0) as f32;
        Gain(1.0 + (self.outer_gain.0 - 1.0) * outside * nearness)
    }
}

/// How much of an effect of nature an event gets: 0 for none, 1 for the real amount, up to 10. In JSON,
/// `true` is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Strength(pub f32);

impl Strength {
    const RANGE: std::ops::RangeInclusive<f64> = 0.0..=10.0;
}

impl Form for Strength {
    fn read(field: &Field<'_>) -> Option<Self> {
        match field.json() {
            Json::Bool(is_on) => Some(Self(u8::from(*is_on).into())),
            _ => field.number_in(Self::RANGE).map(Self),
        }
    }

    fn write(&self) -> Json {
        self.0.write()
    }

    fn shape() -> Shape {
        Shape::Either(vec![Shape::Number(Numbers::real(Self::RANGE)), Shape::Flag])
    }
}
