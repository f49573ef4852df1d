//! The specification of each kernel: every other instruction set must give these bits.

use super::Routines;
use crate::{
    Slope,
    sinc::{LANES, Table, Taps},
};

pub(super) const ROUTINES: Routines = Routines { resample, mix, spread };

/// A blend between phases keeps 24 bits, all that converts to `f32` exactly.
pub(super) const BLEND_SCALE: f32 = 1.0 / (1 << 24) as f32;

pub(super) fn resample(table: &Table, source: &[f32], start: u64, step: u64, output: &mut [f32]) {
    for (frame, sample) in output.iter_mut().enumerate() {
        let position = start + step * frame as u64;
        let fraction = position as u32;
        let phase = (fraction >> (32 - table.phase_bits)) as usize;
        let blend = ((fraction << table.phase_bits) >> 8) as f32 * BLEND_SCALE;
        let row = &table.taps[phase * table.groups..][..table.groups];
        let window = source[(position >> 32) as usize..][..table.len()].as_chunks().0;
        let mut sums = products(&row[0], blend, &window[0]);
        for (taps, samples) in row.iter().zip(window).skip(1) {
            let more = products(taps, blend, samples);
            sums = std::array::from_fn(|lane| sums[lane] + more[lane]);
        }
        let [a, b, c, d] = std::array::from_fn(|lane| sums[lane] + sums[lane + 4]);
        *sample = (a + c) + (b + d);
    }
}

#[inline(always)]
fn products(taps: &Taps, blend: f32, samples: &[f32; LANES]) -> [f32; LANES] {
    std::array::from_fn(|lane| (taps.value[lane] + taps.delta[lane] * blend) * samples[lane])
}

#[inline(always)]
pub(super) fn mix(source: &[f32], gain: Slope, output: &mut [f32]) {
    let frames = output.iter_mut().zip(source);
    if gain.is_flat() {
        frames.for_each(|(sum, sample)| *sum += sample * gain.from);
    } else {
        let gains = gain.over(source.len());
        frames.zip(gains).for_each(|((sum, sample), gain)| *sum += sample * gain);
    }
}

#[inline(always)]
pub(super) fn spread(source: &[f32], gains: &[Slope; 2], left: &mut [f32], right: &mut [f32]) {
    mix(source, gains[0], left);
    mix(source, gains[1], right);
}
