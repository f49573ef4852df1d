//! What fitting a head asks of a response: its spectrum, its minimum-phase twin, and its delay from another.

use std::f64::consts::{PI, TAU};

/// The hertz between the frequencies that are looked at. The first is half as high.
pub(super) const SPACING: f32 = 187.5;
/// They reach 18 kHz, above which measurements are mostly noise.
pub(super) const FREQUENCIES: usize = 96;
/// Those under 1.5 kHz, where the delay between the ears is what places a sound.
const LOW: usize = 8;

/// The sum of products, in an order that is fixed and that vectorises.
pub(super) fn correlate(a: &[f32], b: &[f32]) -> f32 {
    let length = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) = (a[..length].as_chunks::<8>(), b[..length].as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..8 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    lanes.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// A cosine and a sine for each frequency, to correlate responses with.
pub(super) struct Analyser(Vec<[Vec<f32>; 2]>);

impl Analyser {
    /// Frequencies that are too near half of `hertz` take the value of the highest that is not.
    pub fn new(hertz: f32, frames: usize) -> Self {
        let waves = |index: usize| {
            let step = TAU * f64::from(((index as f32 + 0.5) * SPACING / hertz).min(0.45));
            [libm::cos, libm::sin]
                .map(|wave| (0..frames).map(|frame| wave(step * frame as f64) as f32).collect())
        };
        Self((0..FREQUENCIES).map(waves).collect())
    }

    /// The first `N` frequencies. A later response has a larger angle.
    pub fn spectrum<const N: usize>(&self, response: &[f32]) -> [[f32; 2]; N] {
        std::array::from_fn(|index| self.0[index].each_ref().map(|wave| correlate(wave, response)))
    }
}

/// Finds the peak of two responses' cross-correlation at low frequencies.
pub(super) struct DelayFinder(Vec<(f32, [f32; 2 * LOW])>);

impl DelayFinder {
    /// It tries every 4 µs, up to 1.2 ms either way.
    pub fn new() -> Self {
        let turns = |step: i32| {
            let seconds = f64::from(step) * 4e-6;
            let angle = |index: usize| TAU * (index as f64 + 0.5) * f64::from(SPACING) * seconds;
            (
                seconds as f32,
                std::array::from_fn(|part| {
                    [libm::cos, libm::sin][part % 2](angle(part / 2)) as f32
                }),
            )
        };
        Self((-300..=300).map(turns).collect())
    }

    /// The seconds by which the first is later than the second.
    pub fn find(&self, analyser: &Analyser, responses: &[Vec<f32>; 2]) -> f32 {
        let [a, b] = responses.each_ref().map(|response| analyser.spectrum::<LOW>(response));
        let cross: [_; LOW] = std::array::from_fn(|at| {
            [a[at][0] * b[at][0] + a[at][1] * b[at][1], a[at][1] * b[at][0] - a[at][0] * b[at][1]]
        });
        let likeness = self
            .0
            .iter()
            .map(|(seconds, turns)| (correlate(cross.as_flattened(), turns), *seconds));
        likeness.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, seconds)| seconds)
    }
}

/// Makes the response that has a given spectrum and the least delay.
pub(super) struct MinimumPhase {
    /// For each tap, what each frequency's level adds to that term of the cepstrum.
    cosines: Vec<[f32; FREQUENCIES]>,
}

impl MinimumPhase {
    pub fn new(hertz: f32, taps: usize) -> Self {
        let points = ((hertz / 2.0 / SPACING).round() as usize).max(taps);
        let term = |tap: usize| {
            let mut sums = [0.0; FREQUENCIES];
            for point in 0..points {
                let share = (point as f64 + 0.5) / points as f64;
                let index = ((share as f32 * hertz / 2.0 / SPACING) as usize).min(FREQUENCIES - 1);
                sums[index] += (libm::cos(PI * share * tap as f64) / points as f64) as f32;
            }
            sums
        };
        Self { cosines: (0..taps).map(term).collect() }
    }

    /// `levels` are the natural logarithms of the magnitudes.
    pub fn response(&self, levels: &[f32; FREQUENCIES]) -> Vec<f32> {
        let cepstrum =
            Vec::from_iter(self.cosines.iter().map(|cosines| correlate(cosines, levels)));
        let mut response = vec![libm::expf(cepstrum[0])];
        for tap in 1..cepstrum.len() {
            let terms =
                (1..=tap).map(|term| 2.0 * term as f32 * cepstrum[term] * response[tap - term]);
            response.push(terms.sum::<f32>() / tap as f32);
        }
        response
    }
}
