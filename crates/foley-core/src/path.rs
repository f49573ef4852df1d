//! How a sound gets to the listeners from another room.

use crate::{Metres, definition::Fraction, limits};

/// What rooms and portals do to a sound, as changes to the straight way. The default changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoundPath {
    /// A factor on the level that it would have in the open.
    pub gain: Fraction,
    /// How much longer it is than the straight way.
    pub detour: Metres,
    /// What is added to the unit vector towards the sound, in the world's axes, to give the way that it comes from.
    pub bend: [f32; 3],
    /// How wide it is, as an event's `spread` counts.
    pub width: Fraction,
    /// How dull it is. At 1 it is as dull as an occluded sound.
    pub dullness: Fraction,
    /// Which listeners hear it so. The others hear it less, and do not count.
    pub listeners: [bool; limits::LISTENERS],
}

impl SoundPath {
    /// The straight way.
    pub const DIRECT: Self = Self {
        gain: Fraction(1.0),
        detour: Metres(0.0),
        bend: [0.0; 3],
        width: Fraction(0.0),
        dullness: Fraction(0.0),
        listeners: [true; limits::LISTENERS],
    };

    /// Whether each of its numbers is within its range.
    pub fn is_valid(&self) -> bool {
        use crate::Unit;
        [self.gain, self.width, self.dullness].into_iter().all(Unit::is_valid)
            && self.detour.is_valid()
            && self.bend.iter().all(|part| part.abs() <= 4.0)
    }
}

impl Default for SoundPath {
    fn default() -> Self {
        Self::DIRECT
    }
}
