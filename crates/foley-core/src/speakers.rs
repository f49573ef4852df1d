//! Speaker layouts.

use foley_json::internal::Form;

/// The speakers that an engine mixes for. Channels are in WAV's order: front left, front right,
/// centre, low frequency, back left, back right, side left, side right, less those that it lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Form)]
#[non_exhaustive]
pub enum Speakers {
    /// Left and right.
    #[default]
    Stereo,
    /// Four corners, at 45° and 135° from the front.
    Quad,
    /// The centre, 30° and 110°, and a low-frequency channel.
    #[form(key = "5.1")]
    Surround51,
    /// The centre, 30°, 90° and 150°, and a low-frequency channel.
    #[form(key = "7.1")]
    Surround71,
}

impl Speakers {
    /// Every layout, smallest first.
    pub const ALL: &[Self] = &[Self::Stereo, Self::Quad, Self::Surround51, Self::Surround71];

    /// Its name in `foley.json`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Stereo => "stereo",
            Self::Quad => "quad",
            Self::Surround51 => "5.1",
            Self::Surround71 => "7.1",
        }
    }

    /// Its channels, the low-frequency one included.
    pub const fn channels(self) -> usize {
        match self {
            Self::Stereo => 2,
            Self::Quad => 4,
            Self::Surround51 => 6,
            Self::Surround71 => 8,
        }
    }
}
