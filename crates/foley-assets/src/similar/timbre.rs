//! A few numbers for how a sound sounds. They depend on no other sound, so a bank agrees with its folder,
//! and on plain arithmetic alone, so every CPU agrees.

use std::f32::consts::PI;

use crate::SoundFile;

/// From 63 Hz to 13 kHz, a third of an octave and a bit apart.
const BANDS: usize = 24;
const LOWEST_HERTZ: f32 = 63.0;
const OCTAVES_APART: f32 = 0.335;
const BAND_Q: f32 = 3.0;
/// A band this far under the whole, or a moment this far under the peak, counts as silent.
const FLOOR: f32 = 1e-5;
/// The start of a sound is looked for in so many seconds, and so many from there are measured.
const SEARCHED_SECONDS: usize = 8;
const MEASURED_SECONDS: usize = 3;
const SHARES: [f32; 3] = [0.25, 0.5, 0.9];
/// Twice the length counts as much as this many decibels in every band.
const DOUBLING_DB: f32 = 1.5;
const STEPS_A_DB: f32 = 16.0;

/// Each band's share of the energy, the times by which shares of it have come, and how spiky it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timbre(pub [i16; Self::NUMBERS]);

fn decibels(power: f32) -> f32 {
    10.0 * libm::log10f(power.max(FLOOR))
}

impl Timbre {
    pub const NUMBERS: usize = BANDS + SHARES.len() + 1;

    pub fn of_file(file: &SoundFile) -> Option<Self> {
        let (stream, hertz) = (file.stream(), file.info().rate.hertz() as usize);
        let frames = file.info().frames.min((SEARCHED_SECONDS * hertz) as u64) as usize;
        let mut planes = vec![vec![0.0; frames]; stream.channels()];
        stream.open().and_then(|mut reader| reader.read(0, &mut planes)).ok()?;
        Self::of(&planes, hertz)
    }

    /// `None` for silence.
    pub fn of(planes: &[Vec<f32>], hertz: usize) -> Option<Self> {
        let frames = planes.first()?.len().min(SEARCHED_SECONDS * hertz);
        let peak = planes
            .iter()
            .flat_map(|plane| &plane[..frames])
            .fold(0f32, |peak, it| peak.max(it.abs()));
        let power =
            |at: usize| planes.iter().map(|plane| plane[at] / peak).map(|it| it * it).sum::<f32>();
        let start = (0..frames).find(|at| peak > 0.0 && power(*at) > 1e-3)?;
        let heard = start..frames.min(start + MEASURED_SECONDS * hertz);

        let mut bands = [0.0; BANDS];
        for plane in planes {
            add_energies(plane[heard.clone()].iter().map(|it| it / peak), hertz as f32, &mut bands);
        }
        let in_bands = bands.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let mut numbers = Vec::from(bands.map(|energy| decibels(energy / in_bands)));

        let sum = |sum: &mut f64, at| Some(*sum + f64::from(power(at))).inspect(|it| *sum = *it);
        let so_far: Vec<f64> = heard.clone().scan(0.0, sum).collect();
        let whole = *so_far.last()?;
        let weight = (BANDS as f32 / SHARES.len() as f32).sqrt() * DOUBLING_DB;
        numbers.extend(SHARES.map(|share| {
            let frames = so_far.partition_point(|energy| *energy < f64::from(share) * whole);
            weight * libm::log2f(frames as f32 / hertz as f32 + 0.01)
        }));
        // Crackles have a few tall samples; hiss and tones do not.
        let fourth: f64 = heard.map(|at| f64::from(power(at) * power(at))).sum();
        let spread = so_far.partition_point(|energy| *energy < 0.9 * whole) + 1;
        numbers.push(decibels((fourth * spread as f64 / (whole * whole)) as f32));
        Some(Self(std::array::from_fn(|index| libm::roundf(numbers[index] * STEPS_A_DB) as i16)))
    }

    pub fn distance(&self, other: &Self) -> f32 {
        let squares =
            self.0.iter().zip(other.0).map(|(a, b)| (i64::from(*a) - i64::from(b)).pow(2));
        (squares.sum::<i64>() as f32 / BANDS as f32).sqrt() / STEPS_A_DB
    }
}

/// Two band-pass filters in a row for each band. A band past the file's highest frequency gets nothing.
fn add_energies(samples: impl Iterator<Item = f32>, hertz: f32, energies: &mut [f32; BANDS]) {
    let (mut gain, mut pull, mut drag) = ([0.0; BANDS], [0.0; BANDS], [0.0; BANDS]);
    for band in 0..BANDS {
        let angle = 2.0 * PI * LOWEST_HERTZ * libm::exp2f(band as f32 * OCTAVES_APART) / hertz;
        if angle < 0.95 * PI {
            let width = libm::tanf(angle / (2.0 * BAND_Q));
            (gain[band], pull[band], drag[band]) = (
                width / (1.0 + width),
                2.0 * libm::cosf(angle) / (1.0 + width),
                (1.0 - width) / (1.0 + width),
            );
        }
    }
    let mut stages = [[[0f32; BANDS]; 2]; 2];
    // The zeros let the lowest band ring out. The faint buzz keeps the filters out of denormals.
    let tail = std::iter::repeat_n(0.0, hertz as usize / 20);
    for (sample, buzz) in samples.chain(tail).zip([1e-9, 0.0, -1e-9].into_iter().cycle()) {
        let mut signal = [sample + buzz; BANDS];
        for [first, second] in &mut stages {
            for band in 0..BANDS {
                let input = gain[band] * signal[band] + 1e-15;
                signal[band] = input + first[band];
                first[band] = second[band] + pull[band] * signal[band];
                second[band] = 1e-15 - input - drag[band] * signal[band];
            }
        }
        energies.iter_mut().zip(signal).for_each(|(energy, it)| *energy += it * it);
    }
}
