//! From a file's channels to those of its sound: stereo, a speaker layout or ambisonics.

use std::f32::consts::{FRAC_1_SQRT_2 as HALF_POWER, SQRT_2};

use foley_core::{
    Speakers,
    internal::{FLAT_CHANNELS, Layout},
};

/// What becomes of a file that has more than two channels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Surround {
    /// It is folded to stereo.
    #[default]
    Folded,
    /// It is quad, 5.1 or 7.1, whichever is the smallest to hold its speakers.
    Speakers,
    /// Its first four channels are ambisonics, in AmbiX's convention.
    Ambix,
    /// The same in FuMa's, which is converted.
    Fuma,
    /// Its first channels are kept in the order that they are stored in.
    AsStored,
}

// Speakers go by their bits in a WAV channel mask.
const FRONT_LEFT: u8 = 0;
const FRONT_RIGHT: u8 = 1;
const CENTRE: u8 = 2;
const SUBWOOFER: u8 = 3;
const BACK_LEFT: u8 = 4;
const BACK_RIGHT: u8 = 5;
const BACK_CENTRE: u8 = 8;
const SIDE_LEFT: u8 = 9;
const SIDE_RIGHT: u8 = 10;
const NAMED_SPEAKERS: u8 = 18;

/// A speaker's gains to the left and the right.
fn in_stereo(speaker: u8) -> [f32; 2] {
    match speaker {
        FRONT_LEFT | 6 => [1.0, 0.0],
        FRONT_RIGHT | 7 => [0.0, 1.0],
        CENTRE => [HALF_POWER; 2],
        SUBWOOFER => [0.0; 2],
        BACK_LEFT | SIDE_LEFT | 12 | 15 => [HALF_POWER, 0.0],
        BACK_RIGHT | SIDE_RIGHT | 14 | 17 => [0.0, HALF_POWER],
        _ => [0.5; 2],
    }
}

/// A speaker's gain to each channel of `layout`. One that the layout lacks goes to the front or the back pair.
fn in_layout(speaker: u8, layout: Speakers) -> [f32; FLAT_CHANNELS] {
    let mut gains = [0.0; FLAT_CHANNELS];
    let back = if layout == Speakers::Quad { 2 } else { 4 };
    let side = if layout == Speakers::Surround71 { 6 } else { back };
    match speaker {
        CENTRE | SUBWOOFER => gains[usize::from(speaker)] = 1.0,
        BACK_LEFT | BACK_RIGHT => gains[back + usize::from(speaker - BACK_LEFT)] = 1.0,
        SIDE_LEFT | SIDE_RIGHT => gains[side + usize::from(speaker - SIDE_LEFT)] = 1.0,
        BACK_CENTRE => gains[back..back + 2].fill(HALF_POWER),
        15..NAMED_SPEAKERS => gains[back..back + 2].copy_from_slice(&in_stereo(speaker)),
        _ => gains[..2].copy_from_slice(&in_stereo(speaker)),
    }
    gains
}

/// The speaker of each of a file's channels.
pub(crate) struct Downmix(Vec<u8>);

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
        let named = (0..NAMED_SPEAKERS).filter(|bit| mask >> bit & 1 == 1);
        Self(named.chain([BACK_LEFT, BACK_RIGHT].into_iter().cycle()).take(channels).collect())
    }

    /// Each channel's speaker is given by its bit in a WAV mask. One that has no bit is heard in the middle.
    #[cfg(feature = "symphonia")]
    pub fn of_speakers(bits: &[u8]) -> Self {
        Self(bits.to_vec())
    }

    /// Channels in Vorbis's order, which has the centre second and the subwoofer last.
    pub fn vorbis(channels: usize) -> Self {
        let behind: &[_] = match channels {
            3 => &[],
            5 => &[BACK_LEFT, BACK_RIGHT],
            6 => &[BACK_LEFT, BACK_RIGHT, SUBWOOFER],
            7 => &[SIDE_LEFT, SIDE_RIGHT, BACK_CENTRE, SUBWOOFER],
            8 => &[SIDE_LEFT, SIDE_RIGHT, BACK_LEFT, BACK_RIGHT, SUBWOOFER],
            _ => return Self::by_mask(channels, 0),
        };
        Self([&[FRONT_LEFT, CENTRE, FRONT_RIGHT], behind].concat())
    }

    /// The sound's layout, and how many channels it has.
    pub fn layout(&self, surround: Surround) -> (Layout, usize) {
        let has = |speakers: &[u8]| self.0.iter().any(|own| speakers.contains(own));
        let bed = |speakers: Speakers| (Layout::Bed(speakers), speakers.channels());
        match (surround, self.0.len()) {
            (_, channels @ ..=2) => (Layout::Plain, channels),
            (Surround::Folded, _) | (Surround::Ambix | Surround::Fuma, 3) => (Layout::Plain, 2),
            (Surround::Ambix | Surround::Fuma, _) => (Layout::Ambisonic, 4),
            (Surround::AsStored, channels) => (Layout::Plain, channels.min(FLAT_CHANNELS)),
            _ if has(&[SIDE_LEFT, SIDE_RIGHT]) && has(&[BACK_LEFT, BACK_RIGHT, BACK_CENTRE]) => {
                bed(Speakers::Surround71)
            }
            _ if has(&[CENTRE, SUBWOOFER]) => bed(Speakers::Surround51),
            (Surround::Speakers, _) => bed(Speakers::Quad),
        }
    }

    pub fn apply(&self, mut planes: Vec<Vec<f32>>, surround: Surround) -> Vec<Vec<f32>> {
        if planes.len() <= 2 {
            return planes;
        }
        let mix = |gain: &dyn Fn(u8) -> f32| {
            let mut sum = vec![0.0; planes[0].len()];
            for (plane, gain) in planes.iter().zip(self.0.iter().map(|speaker| gain(*speaker))) {
                sum.iter_mut().zip(plane).for_each(|(sum, sample)| *sum += sample * gain);
            }
            sum
        };
        match self.layout(surround) {
            (Layout::Bed(layout), channels) => (0..channels)
                .map(|channel| mix(&|speaker| in_layout(speaker, layout)[channel]))
                .collect(),
            (Layout::Plain, 2) => {
                (0..2).map(|side| mix(&|speaker| in_stereo(speaker)[side])).collect()
            }
            (Layout::Plain | Layout::Ambisonic, channels) => {
                planes.truncate(channels);
                if let (Surround::Fuma, [w, others @ ..]) = (surround, &mut planes[..]) {
                    w.iter_mut().for_each(|sample| *sample *= SQRT_2);
                    others.rotate_left(1);
                }
                planes
            }
        }
    }
}
