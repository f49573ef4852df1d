//! Speaker layouts, and what a player listens on.

use foley_json::internal::Form;

/// The speakers that an engine mixes for. Channels are in WAV's order: front left, front right,
/// centre, low frequency, back left, back right, side left, side right, top front left and right, top back left and
/// right, less those that it lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Form)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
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
    /// 5.1, and a pair overhead.
    #[form(key = "5.1.2")]
    Surround512,
    /// 7.1, and four corners overhead.
    #[form(key = "7.1.4")]
    Surround714,
}

/// What a player listens on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Form)]
#[non_exhaustive]
pub enum Listening {
    /// Sounds are panned among the speakers.
    #[default]
    Speakers,
    /// Placed sounds and beds go through a measured head.
    Headphones,
    /// Left and right both get the whole mix, for a player who hears with one ear.
    Mono,
}

impl Listening {
    /// Every way, for an options menu.
    pub const ALL: &[Self] = &[Self::Speakers, Self::Headphones, Self::Mono];

    /// Its name in `foley.json`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Speakers => "speakers",
            Self::Headphones => "headphones",
            Self::Mono => "mono",
        }
    }
}

impl Speakers {
    /// Every layout, smallest first.
    pub const ALL: &[Self] = &[
        Self::Stereo,
        Self::Quad,
        Self::Surround51,
        Self::Surround71,
        Self::Surround512,
        Self::Surround714,
    ];

    /// Its name in `foley.json`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Stereo => "stereo",
            Self::Quad => "quad",
            Self::Surround51 => "5.1",
            Self::Surround71 => "7.1",
            Self::Surround512 => "5.1.2",
            Self::Surround714 => "7.1.4",
        }
    }

    /// Its channels, the low-frequency one included.
    pub const fn channels(self) -> usize {
        match self {
            Self::Stereo => 2,
            Self::Quad => 4,
            Self::Surround51 => 6,
            Self::Surround71 | Self::Surround512 => 8,
            Self::Surround714 => 12,
        }
    }
}
