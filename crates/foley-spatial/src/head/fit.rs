//! From measurements to a head's filters, weights and delays.

use std::f32::consts::FRAC_1_SQRT_2;

use foley_core::{QUANTUM, SampleRate};
use foley_dsp::internal::EAR_FILTERS;

use super::{
    Ears, Head, Measurement, Weights,
    grid::Grid,
    spectra::{Analyser, DelayFinder, FREQUENCIES, MinimumPhase, correlate},
};

/// The filters last two thirds of a millisecond. Twice that takes only 0.01 dB off the error.
const TAPS_PER_SECOND: u32 = 1500;
/// The fit is made through a low-pass at this many hertz, since the ear's bands are narrower at low frequencies.
const EMPHASIS: f32 = 4500.0;
/// A notch counts as no deeper than this, in power beside the average.
const DEEPEST: f32 = 1e-6;

pub(super) fn fit(measurements: &[Measurement], measured_hertz: f32, rate: SampleRate) -> Head {
    let hertz = rate.hertz() as f32;
    let taps = ((rate.hertz() / TAPS_PER_SECOND) as usize).clamp(16, QUANTUM);
    let longest = measurements.iter().map(|it| it.responses[0].len()).max().unwrap_or(0);
    let (measured, fitted) = (Analyser::new(measured_hertz, longest), Analyser::new(hertz, taps));

    let pole = libm::expf(-std::f32::consts::TAU * EMPHASIS / hertz);
    let emphasised = |response: &[f32]| {
        Vec::from_iter(response.iter().scan(0.0, |sum, tap| {
            *sum = tap + pole * *sum;
            Some(*sum)
        }))
    };
    let responses = equalised(measurements, &measured, &MinimumPhase::new(hertz, taps));
    let responses = Vec::from_iter(responses.iter().map(|response| emphasised(response)));
    let components = principal_components(&responses);
    let weigh =
        |response: &[f32]| components.each_ref().map(|component| correlate(component, response));
    let filters = components.each_ref().map(|component| {
        let before = [0.0].iter().chain(component);
        Vec::from_iter(component.iter().zip(before).map(|(tap, before)| tap - pole * before))
    });

    let finder = DelayFinder::new();
    let each = measurements.iter().zip(responses.as_chunks::<2>().0).map(|(measurement, pair)| {
        let weights = pair.each_ref().map(|response| weigh(response));
        // The filters delay the far ear a little by themselves.
        let own = finder.find(&fitted, &weights.map(|weights| sum(&filters, weights)));
        let wanted = finder.find(&measured, &measurement.responses) + measurement.delay;
        (measurement.direction, Ears { weights, delay: (wanted - own) * hertz })
    });
    let grid = Grid::new(&Vec::from_iter(each));

    let mut click = vec![0.0; taps];
    click[0] = FRAC_1_SQRT_2;
    Head { filters, grid, diffuse: Ears { weights: [weigh(&emphasised(&click)); 2], delay: 0.0 } }
}

fn sum(filters: &[Vec<f32>; EAR_FILTERS], weights: Weights) -> Vec<f32> {
    let tap = |index: usize| {
        filters.iter().zip(weights).map(|(filter, weight)| filter[index] * weight).sum()
    };
    (0..filters[0].len()).map(tap).collect()
}

/// Each ear's response in turn, as minimum-phase. On average each has half the power at every frequency, so a sound is
/// as loud as between two speakers, and the measuring loudspeaker's colour is gone.
fn equalised(
    measurements: &[Measurement],
    analyser: &Analyser,
    maker: &MinimumPhase,
) -> Vec<Vec<f32>> {
    let power = |response: &Vec<f32>| {
        analyser.spectrum::<FREQUENCIES>(response).map(|[re, im]| re * re + im * im)
    };
    let powers = Vec::from_iter(measurements.iter().flat_map(|it| &it.responses).map(power));
    let mean = |index: usize| powers.iter().map(|it| it[index]).sum::<f32>() / powers.len() as f32;
    let means: [f32; FREQUENCIES] = std::array::from_fn(|index| mean(index).max(1e-30));
    let levels = |power: &[f32; FREQUENCIES]| {
        std::array::from_fn(|index| {
            0.5 * libm::logf(0.5 * (power[index] / means[index]).max(DEEPEST))
        })
    };
    powers.iter().map(|power| maker.response(&levels(power))).collect()
}

/// Each response counts alike, so the quiet ones of the far ear are fitted as well in decibels as the loud.
fn principal_components(responses: &[Vec<f32>]) -> [Vec<f32>; EAR_FILTERS] {
    const ROUNDS: usize = 200;
    let taps = responses[0].len();
    let mut covariance = vec![vec![0.0; taps]; taps];
    for response in responses {
        let energy = correlate(response, response);
        for (row, tap) in covariance.iter_mut().zip(response) {
            row.iter_mut().zip(response).for_each(|(sum, other)| *sum += tap / energy * other);
        }
    }
    // Multiplying again and again leaves the strongest component that has not been found yet.
    let mut found = Vec::<Vec<f32>>::new();
    std::array::from_fn(|index| {
        let mut component = Vec::from_iter((0..taps).map(|tap| f32::from(tap == index)));
        for _ in 0..ROUNDS {
            // Adding itself keeps it from vanishing, where a head has fewer components than are sought.
            component = covariance
                .iter()
                .zip(&component)
                .map(|(row, own)| correlate(row, &component) + 0.01 * own)
                .collect();
            for earlier in &found {
                let shared = correlate(earlier, &component);
                component
                    .iter_mut()
                    .zip(earlier)
                    .for_each(|(tap, earlier)| *tap -= shared * earlier);
            }
            let length = correlate(&component, &component).sqrt().max(1e-20);
            component.iter_mut().for_each(|tap| *tap /= length);
        }
        found.push(component.clone());
        component
    })
}
