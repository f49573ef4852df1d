//! The levels of bands of frequencies.

use std::{collections::VecDeque, f32::consts::TAU, sync::Arc};

use foley_core::{Decibels, Gain, SampleRate};
use realfft::{RealFftPlanner, RealToComplex, num_complex::Complex};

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
    transform: Arc<dyn RealToComplex<f32>>,
    input: Vec<f32>,
    bins: Vec<Complex<f32>>,
    scratch: Vec<Complex<f32>>,
}

impl Spectrum {
    pub fn new(rate: SampleRate, channels: usize) -> Self {
        let transform = RealFftPlanner::new().plan_fft_forward(FRAMES);
        Self {
            rate,
            channels,
            latest: vec![0.0; FRAMES * channels].into(),
            input: transform.make_input_vec(),
            bins: transform.make_output_vec(),
            scratch: transform.make_scratch_vec(),
            transform,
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
            // It fails only for buffers of other lengths than its own.
            let _ = self.transform.process_with_scratch(
                &mut self.input,
                &mut self.bins,
                &mut self.scratch,
            );
            for (index, power) in bands.iter_mut().enumerate() {
                // A bin reaches half way to each of its neighbours, and a narrow band takes its share of one.
                let [low, high] = [index, index + 1]
                    .map(|edge| hertz_at(edge as f32, count) * bins_per_hertz + 0.5);
                for (number, bin) in
                    self.bins.iter().enumerate().take(high as usize + 1).skip(low as usize)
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
