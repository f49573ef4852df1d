//! Timing mixers against each other.

use std::time::Instant;

use crate::mixers::Mix;

pub const BLOCK: usize = 512;
const ROUNDS: usize = 7;
const BLOCKS: usize = 60;

/// The median nanoseconds that one block takes, over `blocks` of them.
pub fn median(mix: &mut Mix, blocks: usize) -> f64 {
    let mut output = [0.0; 2 * BLOCK];
    let mut time = |_| {
        output.fill(0.0);
        let started = Instant::now();
        mix(&mut output);
        started.elapsed().as_nanos() as f64
    };
    let mut times: Vec<f64> = (0..blocks).map(&mut time).collect();
    times.sort_by(f64::total_cmp);
    times[blocks / 2]
}

/// Each mixer's best median. They take turns, so that a busy spell on the machine hits all alike.
pub fn race(mixes: &mut [Mix]) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; mixes.len()];
    for _ in 0..ROUNDS {
        mixes.iter_mut().zip(&mut best).for_each(|(mix, best)| *best = median(mix, BLOCKS).min(*best));
    }
    best
}

/// The left channel of the next `frames` frames.
pub fn listen(mix: &mut Mix, frames: usize) -> Vec<f32> {
    let mut stereo = vec![0.0; 2 * frames];
    stereo.chunks_mut(2 * BLOCK).for_each(mix);
    foley_tests::signal::side(&stereo, 0)
}
