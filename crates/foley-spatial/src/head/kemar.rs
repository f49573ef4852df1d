//! The built-in measurements: KEMAR with its normal pinna, by Bill Gardner and Keith Martin, MIT Media Laboratory, 1994.
//!
//! `kemar.bin` has the left ear's response from each direction, ring by ring from the lowest and anticlockwise from
//! ahead. Each is frames 20 to 147 of the original, as little-endian 16-bit samples. The right ear is its mirror image.

use super::Measurement;

pub(super) const HERTZ: f32 = 44_100.0;
const FRAMES: usize = 128;
/// The directions in each ring. They are ten degrees apart, from 40 below the ears.
const RINGS: [usize; 14] = [56, 60, 72, 72, 72, 72, 72, 60, 56, 45, 36, 24, 12, 1];
static SAMPLES: &[u8; 710 * FRAMES * 2] = include_bytes!("kemar.bin");

pub(super) fn measurements() -> Vec<Measurement> {
    let response = |index: usize| {
        let samples = &SAMPLES.as_chunks().0[index * FRAMES..][..FRAMES];
        samples.iter().map(|bytes| f32::from(i16::from_le_bytes(*bytes)) / 32_768.0).collect()
    };
    let mut all = Vec::new();
    for (ring, count) in RINGS.into_iter().enumerate() {
        let first = all.len();
        all.extend((0..count).map(|place| Measurement {
            direction: Measurement::direction(
                360.0 * place as f64 / count as f64,
                10.0 * ring as f64 - 40.0,
            ),
            responses: [place, (count - place) % count].map(|place| response(first + place)),
            delay: 0.0,
        }));
    }
    all
}
