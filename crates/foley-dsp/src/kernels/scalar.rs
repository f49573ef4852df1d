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
    match table.groups {
        2 => resample_with::<2>(table, source, start, step, output),
        3 => resample_with::<3>(table, source, start, step, output),
        _ => resample_with::<0>(table, source, start, step, output),
    }
}

/// `GROUPS` is the table's, so that its loop unrolls; or 0, to read that at run time.
#[inline(never)]
fn resample_with<const GROUPS: usize>(
    table: &Table,
    source: &[f32],
    start: u64,
    step: u64,
    output: &mut [f32],
) {
    let groups = if GROUPS == 0 { table.groups } else { GROUPS };
    // Summing the lanes in a pass of its own lets the compiler vectorise both.
    let mut lanes = [[0.0; 4]; 32];
    let mut position = start;
    for output in output.chunks_mut(lanes.len()) {
        for four in &mut lanes[..output.len()] {
            let (phase, blend) = phase(position as u32, table.phase_bits);
            let row = &table.lines[phase as usize * groups..][..groups];
            let window = source[(position >> 32) as usize..][..groups * LANES].as_chunks().0;
            let sums = lane_sums(row, window, blend);
            for (lane, sum) in four.iter_mut().enumerate() {
                *sum = sums[lane] + sums[lane + 4];
            }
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
fn lane_sums(row: &[Line], window: &[Group], blend: f32) -> Group {
    let (mut even, mut odd) = (paired(row, window, blend, 0, 0), paired(row, window, blend, 0, 1));
    for pair in 1..row.len() / 2 {
        even = add(even, paired(row, window, blend, 2 * pair, 0));
        odd = add(odd, paired(row, window, blend, 2 * pair, 1));
    }
    if row.len() % 2 == 1 {
        let Line([taps, changes]) = &row[row.len() - 1];
        even = add(even, products(taps, changes, blend, &window[row.len() - 1]));
    }
    add(even, odd)
}

#[inline(always)]
fn paired(row: &[Line], window: &[Group], blend: f32, first: usize, half: usize) -> Group {
    products(&row[first].0[half], &row[first + 1].0[half], blend, &window[first + half])
}

#[inline(always)]
fn products(taps: &Group, changes: &Group, blend: f32, samples: &Group) -> Group {
    let mut products = [0.0; LANES];
    for (lane, product) in products.iter_mut().enumerate() {
        *product = (taps[lane] + changes[lane] * blend) * samples[lane];
    }
    products
}

#[inline(always)]
fn add(mut sums: Group, more: Group) -> Group {
    for (lane, sum) in sums.iter_mut().enumerate() {
        *sum += more[lane];
    }
    sums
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
