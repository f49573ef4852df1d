//! The levels of bands of frequencies.

use std::{collections::VecDeque, f32::consts::TAU};

use foley_core::{Decibels, Gain, SampleRate};

const FRAMES: usize = 4096;
const LOWEST_HERTZ: f32 = 20.0;
const HIGHEST_HERTZ: f32 = 20_000.0;
/// The power that a sine at full scale puts in the bins around it, under a Hann window.
const FULL_SCALE: f32 = 1.5 * (FRAMES as f32 / 4.0) * (FRAMES as f32 / 4.0);

/// The frequency that is `bands` up from the lowest, when there are `count`.
pub(super) fn hertz_at(bands: f32, count: usize) -> f32 {
    LOWEST_HERTZ * libm::powf(HIGHEST_HERTZ / LOWEST_HERTZ, bands / count as f32)
}

pub(super) struct Spectrum {
    rate: SampleRate,
    channels: usize,
    /// The latest frames, interleaved.
    latest: VecDeque<f32>,
    input: Box<[f32; FRAMES]>,
}

impl Spectrum {
    pub fn new(rate: SampleRate, channels: usize) -> Self {
        Self {
            rate,
            channels,
            latest: vec![0.0; FRAMES * channels].into(),
            input: Box::new([0.0; FRAMES]),
        }
    }

    pub fn add(&mut self, interleaved: &[f32]) {
        let new = &interleaved[interleaved.len().saturating_sub(self.latest.len())..];
        self.latest.drain(..new.len());
        self.latest.extend(new);
    }

    pub fn read(&mut self, bands: &mut [Decibels]) {
        // Each band holds its power until all channels have been added.
        bands.fill(Decibels(0.0));
        let (count, bins_per_hertz) = (bands.len(), FRAMES as f32 / self.rate.hertz() as f32);
        for channel in 0..self.channels {
            for (frame, sample) in self.input.iter_mut().enumerate() {
                *sample = self.latest[frame * self.channels + channel]
                    * (0.5 - 0.5 * libm::cosf(TAU * frame as f32 / FRAMES as f32));
            }
            let bins = microfft::real::rfft_4096(&mut self.input);
            // The library keeps the bin at half the rate here, and no band needs that.
            bins[0].im = 0.0;
            for (index, power) in bands.iter_mut().enumerate() {
                // A bin reaches half way to each of its neighbours, and a narrow band takes its share of one.
                let [low, high] = [index, index + 1]
                    .map(|edge| hertz_at(edge as f32, count) * bins_per_hertz + 0.5);
                for (number, bin) in
                    bins.iter().enumerate().take(high as usize + 1).skip(low as usize)
                {
                    power.0 +=
                        bin.norm_sqr() * (high.min(number as f32 + 1.0) - low.max(number as f32));
                }
            }
        }
        for band in bands {
            *band = Gain((band.0 / (FULL_SCALE * self.channels as f32)).sqrt()).into();
        }
    }
}
