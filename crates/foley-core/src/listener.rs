//! The ears.

use crate::{Position, Refusal, internal::PositionExt, limits, space::dot};

/// Where a player's ears are, and which way they face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listener {
    pub(crate) position: Position,
    pub(crate) right: [f64; 3],
    pub(crate) forward: [f64; 3],
    pub(crate) camera: Option<Position>,
}

impl Default for Listener {
    fn default() -> Self {
        Self::at(Position::default())
    }
}

impl Listener {
    /// A listener that faces −Z with +Y up.
    pub fn at(position: impl Into<Position>) -> Self {
        Self {
            position: position.into(),
            right: [1.0, 0.0, 0.0],
            forward: [0.0, 0.0, -1.0],
            camera: None,
        }
    }

    /// Turns it. The directions need not be unit length, but must not be parallel.
    pub fn facing(self, forward: impl Into<Position>, up: impl Into<Position>) -> Self {
        let (forward, up) = (forward.into(), up.into());
        Self { right: forward.cross(up).unit().0, forward: forward.unit().0, ..self }
    }

    /// Has directions taken from `camera`, for a third-person game. Distances, cones and rooms still go by its own
    /// position, which is then the character's. It should face as the camera does.
    pub fn seen_from(self, camera: impl Into<Position>) -> Self {
        Self { camera: Some(camera.into()), ..self }
    }

    /// Where directions are taken from, if that is not where it is.
    pub fn camera(&self) -> Option<Position> {
        self.camera
    }

    /// Where it is.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Whether its position is valid and it faces some way.
    pub fn is_valid(&self) -> bool {
        self.position.is_valid()
            && self.camera.is_none_or(Position::is_valid)
            && Position(self.right).is_direction()
            && Position(self.forward).is_direction()
    }

    /// How far to its right, and how far ahead, the end of `offset` lies.
    #[inline]
    pub(crate) fn bearings(&self, offset: [f64; 3]) -> [f64; 2] {
        [dot(offset, self.right), dot(offset, self.forward)]
    }
}

/// Up to four listeners, for split screen. The first is always there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listeners([Option<Listener>; limits::LISTENERS]);

impl Default for Listeners {
    fn default() -> Self {
        Listener::default().into()
    }
}

impl From<Listener> for Listeners {
    fn from(first: Listener) -> Self {
        Self(std::array::from_fn(|index| (index == 0).then_some(first)))
    }
}

impl Listeners {
    /// The one at `index`.
    pub fn get(&self, index: usize) -> Option<&Listener> {
        self.0.get(index)?.as_ref()
    }

    /// Sets or removes the one at `index`, and returns what was there. Refuses an invalid listener, an
    /// index past the limit, and the removal of the first.
    pub fn set(
        &mut self,
        index: usize,
        listener: Option<Listener>,
    ) -> Result<Option<Listener>, Refusal> {
        let is_valid = listener.map_or(index != 0, |listener| listener.is_valid());
        let place = self.0.get_mut(index).filter(|_| is_valid).ok_or(Refusal::InvalidNumber)?;
        Ok(std::mem::replace(place, listener))
    }

    /// Those that are there, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Listener> + Clone {
        self.0.iter().flatten()
    }
}
