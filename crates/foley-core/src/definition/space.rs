//! From the game's coordinates to what a listener hears.

use crate::{
    Decibels, Gain, Hertz, Listener, Listeners, Metres, Position,
    json::{Field, Form, Json, Object},
    json_names, json_object,
    space::dot,
};

/// The plane that a 2D game is played in. The third axis is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlatPlane {
    /// Seen from the side, or in screen coordinates.
    Xy,
    /// Seen from above.
    Xz,
}

json_names!(FlatPlane { "xy" => Xy, "xz" => Xz });

/// How the game's coordinates become distances, and what the air and walls do to sound.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Space {
    /// Metres in one unit of the game's coordinates.
    pub distance_scale: f64,
    /// Set for a 2D game.
    pub plane: Option<FlatPlane>,
    /// In metres a second, for Doppler.
    pub speed_of_sound: f64,
    /// The level of a sound that is wholly occluded.
    pub occluded_level: Decibels,
    /// The cut-off of its low-pass filter.
    pub occluded_low_pass: Hertz,
}

impl Default for Space {
    fn default() -> Self {
        Self {
            distance_scale: 1.0,
            plane: None,
            speed_of_sound: 343.0,
            occluded_level: Decibels(-12.0),
            occluded_low_pass: Hertz(1000.0),
        }
    }
}

json_object!(Space {
    optional "distanceScale" => distance_scale,
    optional "plane" => plane,
    optional "speedOfSound" => speed_of_sound,
    optional "occludedDb" => occluded_level,
    optional "occludedLowPass" => occluded_low_pass,
} check Space::check);

/// Where a sound is, as a listener hears it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Placement {
    /// How far away.
    pub distance: Metres,
    /// From −1 for hard left to 1 for hard right.
    pub side: f32,
    /// From −1 for straight behind to 1 for straight ahead.
    pub front: f32,
}

impl Space {
    /// Within a metre, a sound narrows to the centre, so that it passes through the head smoothly.
    const NEAR_METRES: f64 = 1.0;

    /// Metres in one unit along each axis; zero along one that is ignored.
    #[inline]
    #[doc(hidden)]
    pub fn scales(&self) -> [f64; 3] {
        let scale = self.distance_scale;
        match self.plane {
            Some(FlatPlane::Xy) => [scale, scale, 0.0],
            Some(FlatPlane::Xz) => [scale, 0.0, scale],
            None => [scale; 3],
        }
    }

    /// The way from one point to another, in metres.
    #[inline]
    #[doc(hidden)]
    pub fn offset(&self, from: Position, to: Position) -> [f64; 3] {
        let scales = self.scales();
        std::array::from_fn(|axis| (to.0[axis] - from.0[axis]) * scales[axis])
    }

    /// The metres between two points.
    #[inline]
    pub fn distance(&self, from: Position, to: Position) -> f64 {
        let offset = self.offset(from, to);
        dot(offset, offset).sqrt()
    }

    /// Where the listener nearest to `source` is, and the metres to there.
    #[inline]
    #[doc(hidden)]
    pub fn nearest(&self, listeners: &Listeners, source: Position) -> (Position, f64) {
        let each = listeners.iter().map(|it| (it.position(), self.distance(it.position(), source)));
        each.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    /// Where `source` is for `listener`.
    #[inline]
    #[doc(hidden)]
    pub fn place(&self, listener: &Listener, source: Position) -> Placement {
        let offset = self.offset(listener.position(), source);
        let distance = dot(offset, offset).sqrt();
        let [side, front] =
            listener.bearings(offset).map(|way| (way / distance.max(Self::NEAR_METRES)) as f32);
        Placement { distance: Metres(distance as f32), side, front }
    }

    fn check(&self, object: &Object<'_>) {
        if self.distance_scale <= 0.0 {
            object.error("distanceScale", "must be above 0");
        }
        if self.speed_of_sound < 1.0 {
            object.error("speedOfSound", "must be at least 1");
        }
        if self.occluded_level.0 > 0.0 {
            object.error("occludedDb", "must be at most 0");
        }
    }
}

/// Makes a sound quieter away from the direction that it faces. Angles are a cone's whole width.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cone {
    /// Full level within this many degrees.
    pub inner: f32,
    /// `outer_gain` beyond this many.
    pub outer: f32,
    /// The level outside, from 0 to 1.
    pub outer_gain: Gain,
}

impl Default for Cone {
    fn default() -> Self {
        Self { inner: 90.0, outer: 270.0, outer_gain: Gain(0.25) }
    }
}

json_object!(Cone {
    optional "inner" => inner,
    optional "outer" => outer,
    optional "outerGain" => outer_gain,
} check |cone: &Cone, object: &Object<'_>| {
    if !(0.0 <= cone.inner && cone.inner <= cone.outer && cone.outer <= 360.0) {
        object.error("", format!("inner, {}, and outer, {}, must rise from 0 to 360 degrees", cone.inner, cone.outer));
    }
    if cone.outer_gain.0 > 1.0 {
        object.error("outerGain", "must be from 0 to 1");
    }
});

impl Cone {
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

impl Form for Strength {
    fn read(field: &Field<'_>) -> Option<Self> {
        match field.json() {
            Json::Bool(is_on) => Some(Self(u8::from(*is_on).into())),
            _ => field.number_in(0.0..=10.0).map(Self),
        }
    }

    fn write(&self) -> Json {
        self.0.write()
    }
}
