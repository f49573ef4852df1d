//! The specification of each kernel: every other instruction set must give these bits.

use super::Routines;
use crate::{
    Slope,
    sinc::{LANES, Line, Table},
};

type Group = [f32; LANES];

pub(super) const ROUTINES: Routines = Routines { resample, mix, spread };

/// A blend between phases keeps 24 bits, all that converts to `f32` exactly.
pub(super) const BLEND_SCALE: f32 = 1.0 / (1 << 24) as f32;

/// The phase for a position's `fraction`, and how far that is towards the next one.
#[inline(always)]
fn phase(fraction: u32, bits: u32) -> (u32, f32) {
    (fraction >> (32 - bits), ((fraction << bits) >> 8) as i32 as f32 * BLEND_SCALE)
}

pub(super) fn resample(table: &Table, source: &[f32], start: u64, step: u64, output: &mut [f32]) {
    let groups = table.groups;
    // Summing the lanes in a pass of its own lets the compiler vectorise both.
    let mut lanes = [[0.0; 4]; 32];
    let mut position = start;
    for output in output.chunks_mut(lanes.len()) {
        for four in &mut lanes[..output.len()] {
            let (phase, blend) = phase(position as u32, table.phase_bits);
            let row = &table.lines[phase as usize * groups..][..groups];
            let sums =
                lane_sums(row, &source[(position >> 32) as usize..][..groups * LANES], blend);
            *four = std::array::from_fn(|lane| sums[lane] + sums[lane + 4]);
            position += step;
        }
        for (sample, [a, b, c, d]) in output.iter_mut().zip(std::hint::black_box(&lanes)) {
            *sample = (a + c) + (b + d);
        }
    }
}

/// Even and odd groups are summed apart, as the halves of a 16-lane vector are. A row is laid out
/// as [`places`](crate::sinc::places) says.
#[inline(always)]
fn lane_sums(row: &[Line], window: &[f32], blend: f32) -> Group {
    let add = |a: Group, b: Group| std::array::from_fn(|lane| a[lane] + b[lane]);
    let products = |taps: &Group, changes: &Group, samples: &Group| {
        std::array::from_fn(|lane| (taps[lane] + changes[lane] * blend) * samples[lane])
    };
    let (line_pairs, last_line) = row.as_chunks();
    let (sample_pairs, last_samples) = window.as_chunks().0.as_chunks();
    let pairs =
        line_pairs.iter().zip(sample_pairs).map(|([Line(taps), Line(changes)], [even, odd])| {
            (products(&taps[0], &changes[0], even), products(&taps[1], &changes[1], odd))
        });
    let (mut even, odd) =
        pairs.reduce(|sums, more| (add(sums.0, more.0), add(sums.1, more.1))).unwrap_or_default();
    if let ([Line([taps, changes])], [samples]) = (last_line, last_samples) {
        even = add(even, products(taps, changes, samples));
    }
    add(even, odd)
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
