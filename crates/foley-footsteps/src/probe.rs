//! The game's ray query.

use foley_core::{Metres, Position};

/// Where a ray met a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The point on the collider.
    pub point: Position,
    /// How far along the ray that is.
    pub distance: Metres,
    /// The game's own number for the collider.
    pub collider: u64,
}

impl Hit {
    /// A hit on `collider`.
    pub fn new(point: impl Into<Position>, distance: Metres, collider: u64) -> Self {
        Self { point: point.into(), distance, collider }
    }
}

/// Casts rays for footsteps.
pub trait GroundProbe {
    /// Casts a ray along −Y for `reach`, and gives each hit to `found`, in any order.
    fn cast_down(&mut self, from: Position, reach: Metres, found: &mut dyn FnMut(Hit));

    /// The name of the surface type that the collider has at the hit's point, if it says. One voxel
    /// chunk or mesh can hold many.
    fn surface(&self, _hit: &Hit) -> Option<&str> {
        None
    }
}
