//! How far a way of rendering for headphones is from a measured head.

use realfft::{RealFftPlanner, num_complex::Complex};

use crate::signal::RATE;

/// Where Debian's `libmysofa1` puts MIT's measurements of KEMAR.
pub const KEMAR_FILE: &str = "/usr/share/libmysofa/MIT_KEMAR_normal_pinna.sofa";

/// The longest response that is looked at.
pub const FRAMES: usize = 4096;
/// Third octaves, from 250 Hz to 16 kHz.
const BANDS: usize = 19;
/// The cross-correlation is found at this many points in each frame.
const OVERSAMPLING: usize = 8;

/// What places a sound: each ear's level in each band, and the delay between the ears.
pub struct Cues {
    /// In decibels, for the left ear and the right.
    pub levels: [[f64; BANDS]; 2],
    /// The microseconds by which the left ear is later: the peak of their cross-correlation below 1.5 kHz.
    pub delay: f64,
}

impl Cues {
    /// Those of the two ears' responses to a click, at `rate`.
    pub fn of(ears: &[Vec<f32>; 2], rate: u32, planner: &mut RealFftPlanner<f64>) -> Self {
        let bin_at = |hertz: f64| (hertz / f64::from(rate) * FRAMES as f64).ceil() as usize;
        let forward = planner.plan_fft_forward(FRAMES);
        let spectra = ears.each_ref().map(|response| {
            let mut input = Vec::from_iter(response.iter().copied().map(f64::from));
            input.resize(FRAMES, 0.0);
            let mut bins = forward.make_output_vec();
            forward.process(&mut input, &mut bins).unwrap();
            bins
        });
        let levels = spectra.each_ref().map(|bins| {
            std::array::from_fn(|band| {
                let edge = |side: f64| bin_at(250.0 * libm::exp2((band as f64 + side) / 3.0));
                let own = &bins[edge(-0.5)..edge(0.5)];
                let power = own.iter().map(Complex::norm_sqr).sum::<f64>() / own.len() as f64;
                10.0 * libm::log10(power.max(1e-20))
            })
        });

        let inverse = planner.plan_fft_inverse(OVERSAMPLING * FRAMES);
        let (mut cross, mut lags) = (inverse.make_input_vec(), inverse.make_output_vec());
        for bin in 1..bin_at(1500.0) {
            cross[bin] = spectra[0][bin] * spectra[1][bin].conj();
        }
        inverse.process(&mut cross, &mut lags).unwrap();
        // If an ear is silent all lags are equal, and this order then picks zero. Negative ones are in the second half.
        let peak = (0..lags.len()).rev().max_by(|a, b| lags[*a].total_cmp(&lags[*b])).unwrap();
        let lag = peak as f64 - if 2 * peak < lags.len() { 0.0 } else { lags.len() as f64 };
        let frames = lag / OVERSAMPLING as f64;
        Self { levels, delay: 1e6 * frames / f64::from(rate) }
    }
}

/// Each is a root mean square over all directions.
#[derive(Clone, Copy, Debug)]
pub struct HeadError {
    /// Of the levels, less each band's mean over all directions and both ears. So an equaliser does not count.
    pub decibels: f64,
    /// Of the delay between the ears.
    pub microseconds: f64,
}

impl HeadError {
    /// Whether it is at most 1.5 dB and 40 µs.
    pub fn meets_targets(self) -> bool {
        self.decibels <= 1.5 && self.microseconds <= 40.0
    }
}

/// MIT's KEMAR, from all of its 710 directions.
pub struct Kemar {
    directions: Vec<[f64; 3]>,
    cues: Vec<Cues>,
}

impl Kemar {
    /// `None` if [`KEMAR_FILE`] is not there.
    pub fn read() -> Option<Self> {
        let bytes = std::fs::read(KEMAR_FILE).ok()?;
        let file = hdf5_reader::Hdf5File::from_vec(bytes).unwrap();
        let numbers =
            |name| Vec::from_iter(file.dataset(name).unwrap().read_array::<f64>().unwrap());
        let position = |&[azimuth, elevation, _]: &[f64; 3]| {
            let [(left, ahead), (up, level)] =
                [azimuth, elevation].map(|degrees| libm::sincos(degrees.to_radians()));
            [-left * level, up, -ahead * level]
        };
        let directions =
            Vec::from_iter(numbers("SourcePosition").as_chunks().0.iter().map(position));
        let (samples, mut planner) = (numbers("Data.IR"), RealFftPlanner::new());
        let cues = samples.chunks(samples.len() / directions.len()).map(|pair| {
            let ears: [_; 2] = pair.split_at(pair.len() / 2).into();
            let ears = ears.map(|ear| ear.iter().map(|sample| *sample as f32).collect());
            Cues::of(&ears, 44_100, &mut planner)
        });
        Some(Self { cues: cues.collect(), directions })
    }

    /// `click` gives what each ear hears at 48 kHz of a click in a direction, for a listener at rest.
    pub fn error(&self, mut click: impl FnMut([f64; 3]) -> [Vec<f32>; 2]) -> HeadError {
        let mut planner = RealFftPlanner::new();
        let heard = self.directions.iter().map(|it| Cues::of(&click(*it), RATE, &mut planner));
        let heard = Vec::from_iter(heard);
        let pairs = || heard.iter().zip(&self.cues);
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
        let mean_square = |values: &[f64], centre: f64| {
            mean(&Vec::from_iter(values.iter().map(|it| (it - centre) * (it - centre))))
        };
        let bands: [f64; BANDS] = std::array::from_fn(|band| {
            let gaps = pairs()
                .flat_map(|(a, b)| [0, 1].map(|ear| a.levels[ear][band] - b.levels[ear][band]));
            let gaps = Vec::from_iter(gaps);
            mean_square(&gaps, mean(&gaps))
        });
        let delays = Vec::from_iter(pairs().map(|(a, b)| a.delay - b.delay));
        HeadError { decibels: mean(&bands).sqrt(), microseconds: mean_square(&delays, 0.0).sqrt() }
    }
}
