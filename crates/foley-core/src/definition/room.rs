//! Rooms, and the openings between them. Lengths are in the game's own units.

use foley_json::internal::{Form, Object};

use super::{Cuboid, Fraction, Turn};
use crate::{Decibels, Gain, Position, Unit, limits};

/// A space with walls. Where rooms overlap, a point is in the one with the smallest box.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(format = 1, check = Self::check)]
#[non_exhaustive]
pub struct Room {
    /// Two opposite corners of its box, before that is turned.
    #[form(key = "box")]
    pub corners: Option<[Position; 2]>,
    /// How that box is turned about its middle: degrees about the up axis, or a quaternion.
    pub turn: Turn,
    /// More boxes, for a room of another shape.
    #[form(most = limits::ROOM_BOXES)]
    pub boxes: Vec<Cuboid>,
    /// The bus that sounds in it send to. That bus is then heard from the room.
    pub reverb: Option<String>,
    /// The level of those sends.
    pub reverb_send: Gain,
    /// An event, a pack or a sound that loops for as long as the room can be heard.
    pub tone: Option<String>,
    /// The level of a sound that comes through its walls. Between two rooms, the lower counts.
    #[form(key = "wallDb", default = Decibels(-30.0), max = 0)]
    pub wall: Decibels,
}

impl Room {
    /// The name of all that is in no room. A room of this name needs no box, and gives outdoors a reverb or a tone.
    pub const OUTDOORS: &str = "outdoors";

    /// The room between two opposite corners.
    pub fn new(from: impl Into<Position>, to: impl Into<Position>) -> Self {
        Self { corners: Some([from.into(), to.into()]), ..Self::default() }
    }

    /// Sets the bus that sounds in it send to.
    pub fn reverb(self, bus: &str) -> Self {
        Self { reverb: Some(bus.to_owned()), ..self }
    }

    /// Sets what loops in it.
    pub fn tone(self, name: &str) -> Self {
        Self { tone: Some(name.to_owned()), ..self }
    }

    /// All its boxes.
    pub fn cuboids(&self) -> impl Iterator<Item = Cuboid> {
        let own = self.corners.map(|corners| Cuboid { corners, turn: self.turn });
        own.into_iter().chain(self.boxes.iter().copied())
    }

    fn check(&self, object: &Object<'_>) {
        if self.cuboids().flat_map(|it| it.corners).any(|corner| !corner.is_valid()) {
            object.error("", "a box's corners must be within a billion of zero");
        }
    }
}

/// A door, a window or any other opening. It lies in the nearest wall of its two rooms.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(format = 1, check = Self::check)]
#[non_exhaustive]
pub struct Portal {
    /// The names of its two rooms. One may be `outdoors`.
    #[form(required)]
    pub between: [String; 2],
    /// Its middle.
    pub position: Position,
    /// Its width and its height.
    #[form(default = [1.0, 2.0])]
    pub size: [f64; 2],
    /// From 0 for shut, to 1 for wide open.
    #[form(default = Fraction(1.0))]
    pub open: Fraction,
}

impl Portal {
    /// An open door of the usual size.
    pub fn new(between: [&str; 2], position: impl Into<Position>) -> Self {
        Self { between: between.map(str::to_owned), position: position.into(), ..Self::default() }
    }

    /// Whether its rooms differ, and each of its numbers makes sense.
    pub fn is_valid(&self) -> bool {
        self.fault().is_none()
    }

    fn fault(&self) -> Option<(&'static str, &'static str)> {
        if self.between[0] == self.between[1] {
            Some(("between", "a portal joins two different rooms"))
        } else if !self.size.iter().all(|length| *length > 0.0 && *length <= 1e9) {
            Some(("size", "a width or a height is above 0, and at most a billion"))
        } else if !self.position.is_valid() || !self.open.is_valid() {
            Some(("", "a number is outside its range"))
        } else {
            None
        }
    }

    fn check(&self, object: &Object<'_>) {
        if let Some((key, cause)) = self.fault().filter(|_| object.is_valid()) {
            object.error(key, cause);
        }
    }
}
