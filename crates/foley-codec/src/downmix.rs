//! More than two channels, down to stereo.

use std::f32::consts::FRAC_1_SQRT_2 as HALF_POWER;

const LEFT: [f32; 2] = [1.0, 0.0];
const RIGHT: [f32; 2] = [0.0, 1.0];
const CENTRE: [f32; 2] = [HALF_POWER; 2];
const SUBWOOFER: [f32; 2] = [0.0; 2];
const FAR_LEFT: [f32; 2] = [HALF_POWER, 0.0];
const FAR_RIGHT: [f32; 2] = [0.0, HALF_POWER];
const FAR_CENTRE: [f32; 2] = [0.5; 2];

/// The speakers of a WAV channel mask, by bit.
const SPEAKERS: [[f32; 2]; 18] = [
    LEFT, RIGHT, CENTRE, SUBWOOFER, FAR_LEFT, FAR_RIGHT, LEFT, RIGHT, FAR_CENTRE, FAR_LEFT,
    FAR_RIGHT, FAR_CENTRE, FAR_LEFT, FAR_CENTRE, FAR_RIGHT, FAR_LEFT, FAR_CENTRE, FAR_RIGHT,
];

/// Each channel's gain to the left and right.
pub(crate) struct Downmix(Vec<[f32; 2]>);

impl Downmix {
    /// Channels in WAV's order. A `mask` that does not fit stands for the usual layout.
    pub fn by_mask(channels: usize, mask: u64) -> Self {
        let mask = match channels {
            _ if mask.count_ones() as usize == channels => mask,
            3 => 0x7,
            4 => 0x33,
            5 => 0x37,
            6 => 0x3f,
            7 => 0x70f,
            8 => 0x63f,
            _ => 0x3,
        };
        let named = SPEAKERS.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
        let unnamed = [FAR_LEFT, FAR_RIGHT].into_iter().cycle();
        Self(named.map(|(_, gains)| *gains).chain(unnamed).take(channels).collect())
    }

    /// Each channel's speaker is given by its bit in a WAV mask. One that has no bit is heard in the middle.
    #[cfg(feature = "symphonia")]
    pub fn of_speakers(bits: &[u8]) -> Self {
        Self(
            bits.iter()
                .map(|bit| SPEAKERS.get(usize::from(*bit)).copied().unwrap_or(FAR_CENTRE))
                .collect(),
        )
    }

    /// Channels in Vorbis's order, which has the centre second and the subwoofer last.
    pub fn vorbis(channels: usize) -> Self {
        let behind: &[_] = match channels {
            3 => &[],
            5 => &[FAR_LEFT, FAR_RIGHT],
            6 => &[FAR_LEFT, FAR_RIGHT, SUBWOOFER],
            7 => &[FAR_LEFT, FAR_RIGHT, FAR_CENTRE, SUBWOOFER],
            8 => &[FAR_LEFT, FAR_RIGHT, FAR_LEFT, FAR_RIGHT, SUBWOOFER],
            _ => return Self::by_mask(channels, 0),
        };
        Self([&[LEFT, CENTRE, RIGHT], behind].concat())
    }

    pub fn apply(&self, planes: Vec<Vec<f32>>) -> Vec<Vec<f32>> {
        if planes.len() <= 2 {
            return planes;
        }
        let side = |side: usize| {
            let mut sum = vec![0.0; planes[0].len()];
            for (plane, gains) in planes.iter().zip(&self.0) {
                sum.iter_mut().zip(plane).for_each(|(sum, sample)| *sum += sample * gains[side]);
            }
            sum
        };
        vec![side(0), side(1)]
    }
}
