//! Where the speakers stand, and how a placed sound is shared among them.

use easy_ext::ext;

use super::Placement;
use crate::Speakers;

/// The channels of the largest layout.
pub const MOST_CHANNELS: usize = 12;
/// The channels of the largest layout that has nothing overhead. No sound has more.
pub const FLAT_CHANNELS: usize = 8;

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

/// Its speakers at ear level, clockwise as seen from above.
fn ring(speakers: Speakers) -> &'static [Speaker] {
    match speakers {
        Speakers::Stereo => &[(0, [-1.0, 0.0]), (1, [1.0, 0.0])],
        Speakers::Quad => QUAD,
        Speakers::Surround51 | Speakers::Surround512 => FIVE,
        Speakers::Surround71 | Speakers::Surround714 => SEVEN,
    }
}

#[ext(SpeakersExt)]
pub impl Speakers {
    /// The largest layout with nothing overhead that fits in `channels` channels; stereo, if none does.
    fn within(channels: usize) -> Self {
        let fits = |layout: &Self| layout.channels() <= channels && layout.overhead().is_none();
        Self::ALL.iter().copied().rfind(fits).unwrap_or_default()
    }

    /// The layout of its speakers at ear level. They are its first channels.
    fn ear_level(self) -> Self {
        match self {
            Self::Surround512 => Self::Surround51,
            Self::Surround714 => Self::Surround71,
            flat => flat,
        }
    }

    /// The layout of the rest, as seen from above.
    fn overhead(self) -> Option<Speakers> {
        match self {
            Self::Surround512 => Some(Self::Stereo),
            Self::Surround714 => Some(Self::Quad),
            _ => None,
        }
    }

    /// Its speakers as the bits of a WAV file's channel mask.
    fn wav_mask(self) -> u32 {
        match self {
            Self::Stereo => 0x3,
            Self::Quad => 0x33,
            Self::Surround51 => 0x3f,
            Self::Surround71 => 0x63f,
            Self::Surround512 => 0x503f,
            Self::Surround714 => 0x2d63f,
        }
    }

    /// Its low-frequency channel.
    fn subwoofer(self) -> Option<usize> {
        (self.channels() > 4).then_some(3)
    }

    /// The unit vector, rightward and forward, to a channel's speaker; `None` for the low-frequency one.
    fn direction(self, channel: usize) -> Option<[f32; 2]> {
        if let Some(top) = channel.checked_sub(self.ear_level().channels()) {
            return self.overhead()?.direction(top);
        }
        ring(self).iter().find(|(known, _)| *known == channel).map(|(_, direction)| *direction)
    }

    /// Each channel's share of a placed sound's power, at ear level. The shares add up to one.
    ///
    /// A sound lies between its two nearest speakers, and spreads to all of them as it comes close or
    /// goes overhead.
    #[inline]
    fn shares(self, placement: Placement) -> [f32; FLAT_CHANNELS] {
        let mut shares = [0.0; FLAT_CHANNELS];
        let (side, front) = (placement.side, placement.front);
        if self == Self::Stereo {
            shares[1] = (0.5 + 0.5 * side).clamp(0.0, 1.0);
            shares[0] = 1.0 - shares[1];
            return shares;
        }
        let ring = ring(self);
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
    fn remap(self, channel: usize, other: Self) -> [f32; MOST_CHANNELS] {
        let mut gains = [0.0; MOST_CHANNELS];
        match self.direction(channel) {
            _ if channel < 2 || self == other => gains[channel] = 1.0,
            _ if self.ear_level() == other.ear_level() && channel < self.ear_level().channels() => {
                gains[channel] = 1.0
            }
            None if other.channels() > 4 => gains[channel] = 1.0,
            None => {}
            Some([side, front]) => {
                let side = if other == Self::Stereo && side != 0.0 { side.signum() } else { side };
                let shares = other.shares(Placement { side, front, ..Placement::default() });
                gains[..FLAT_CHANNELS].copy_from_slice(&shares.map(f32::sqrt));
            }
        }
        gains
    }
}
