//! Speaker layouts, and how a placed sound is shared among them.

use crate::{definition::Placement, json_names};

/// The speakers that an engine mixes for. Channels are in WAV's order: front left, front right,
/// centre, low frequency, back left, back right, side left, side right, less those that it lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Speakers {
    /// Left and right.
    #[default]
    Stereo,
    /// Four corners, at 45° and 135° from the front.
    Quad,
    /// The centre, 30° and 110°, and a low-frequency channel.
    Surround51,
    /// The centre, 30°, 90° and 150°, and a low-frequency channel.
    Surround71,
}

json_names!(Speakers { "stereo" => Stereo, "quad" => Quad, "5.1" => Surround51, "7.1" => Surround71 });

/// A channel, and the unit vector to its speaker: rightward, then forward.
type Speaker = (usize, [f32; 2]);

const DIAGONAL: f32 = std::f32::consts::FRAC_1_SQRT_2;
const COS_30: f32 = 0.866_025_4;
const AT_110: [f32; 2] = [0.939_692_6, -0.342_020_14];

const QUAD: &[Speaker] = &[
    (0, [-DIAGONAL, DIAGONAL]),
    (1, [DIAGONAL, DIAGONAL]),
    (3, [DIAGONAL, -DIAGONAL]),
    (2, [-DIAGONAL, -DIAGONAL]),
];
const FIVE: &[Speaker] = &[
    (0, [-0.5, COS_30]),
    (2, [0.0, 1.0]),
    (1, [0.5, COS_30]),
    (5, AT_110),
    (4, [-AT_110[0], AT_110[1]]),
];
const SEVEN: &[Speaker] = &[
    (0, [-0.5, COS_30]),
    (2, [0.0, 1.0]),
    (1, [0.5, COS_30]),
    (7, [1.0, 0.0]),
    (5, [0.5, -COS_30]),
    (4, [-0.5, -COS_30]),
    (6, [-1.0, 0.0]),
];

impl Speakers {
    /// The channels of the largest layout.
    #[doc(hidden)]
    pub const MOST_CHANNELS: usize = 8;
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

    /// The largest layout that fits in `channels` channels; stereo, if none does.
    #[doc(hidden)]
    pub fn within(channels: usize) -> Self {
        Self::ALL.iter().copied().rfind(|layout| layout.channels() <= channels).unwrap_or_default()
    }

    /// Clockwise, seen from above.
    fn ring(self) -> &'static [Speaker] {
        match self {
            Self::Stereo => &[(0, [-1.0, 0.0]), (1, [1.0, 0.0])],
            Self::Quad => QUAD,
            Self::Surround51 => FIVE,
            Self::Surround71 => SEVEN,
        }
    }

    /// The unit vector, rightward and forward, to a channel's speaker; `None` for the low-frequency one.
    #[doc(hidden)]
    pub fn direction(self, channel: usize) -> Option<[f32; 2]> {
        self.ring().iter().find(|(known, _)| *known == channel).map(|(_, direction)| *direction)
    }

    /// Each channel's share of a placed sound's power. The shares add up to one.
    ///
    /// A sound lies between its two nearest speakers, and spreads to all of them as it comes close or
    /// goes overhead.
    #[inline]
    #[doc(hidden)]
    pub fn shares(self, placement: Placement) -> [f32; Self::MOST_CHANNELS] {
        let mut shares = [0.0; Self::MOST_CHANNELS];
        let (side, front) = (placement.side, placement.front);
        if self == Self::Stereo {
            shares[1] = (0.5 + 0.5 * side).clamp(0.0, 1.0);
            shares[0] = 1.0 - shares[1];
            return shares;
        }
        let ring = self.ring();
        let clockwise = |from: [f32; 2], to: [f32; 2]| from[1] * to[0] - from[0] * to[1];
        let neighbours = ring.iter().zip(ring.iter().cycle().skip(1));
        let mut weighted = neighbours.map(|((first, a), (second, b))| {
            [(*first, clockwise([side, front], *b)), (*second, clockwise(*a, [side, front]))]
        });
        let pair = weighted.find(|[(_, a), (_, b)]| *a >= 0.0 && *b >= 0.0 && a + b > 0.0);
        let focus = pair.map_or(0.0, |_| (side * side + front * front).sqrt().min(1.0));
        ring.iter().for_each(|(channel, _)| shares[*channel] = (1.0 - focus) / ring.len() as f32);
        if let Some([(first, a), (second, b)]) = pair {
            shares[first] += focus * (a / (a + b));
            shares[second] += focus * (b / (a + b));
        }
        shares
    }

    /// The gains that take one of its channels to each channel of `other`, keeping its direction.
    /// The low-frequency channel is dropped if `other` has none.
    #[doc(hidden)]
    pub fn remap(self, channel: usize, other: Self) -> [f32; Self::MOST_CHANNELS] {
        let mut gains = [0.0; Self::MOST_CHANNELS];
        match self.direction(channel) {
            _ if channel < 2 || self == other => gains[channel] = 1.0,
            None if other.channels() > 4 => gains[channel] = 1.0,
            None => {}
            Some([side, front]) => {
                let side = if other == Self::Stereo && side != 0.0 { side.signum() } else { side };
                gains =
                    other.shares(Placement { side, front, ..Placement::default() }).map(f32::sqrt);
            }
        }
        gains
    }
}
