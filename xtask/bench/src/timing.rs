//! Timing mixers against each other.

use std::time::Instant;

use foley_tests::race::{REPEATS, ROUNDS, middle};
pub use foley_tests::race::{Race, Timed, nanoseconds};

use crate::mixers::Mix;

pub const BLOCK: usize = 512;

/// The median nanoseconds that one block takes, over `blocks` of them.
pub fn median(mix: &mut Mix, blocks: usize) -> f64 {
    let mut output = [0.0; 2 * BLOCK];
    let time = |_| {
        output.fill(0.0);
        let started = Instant::now();
        mix(&mut output);
        started.elapsed().as_nanos() as f64
    };
    middle((0..blocks).map(time).collect())
}

/// Races mixers, a few blocks at a time.
pub fn race(mixes: &mut [Mix]) -> Race {
    let turns = mixes.iter_mut().map(|mix| Box::new(|| median(mix, REPEATS)) as Timed<'_>);
    Race::with(ROUNDS, 1, &mut Vec::from_iter(turns))
}

/// The left channel of the next `frames` frames.
pub fn listen(mix: &mut Mix, frames: usize) -> Vec<f32> {
    let mut stereo = vec![0.0; 2 * frames];
    stereo.chunks_mut(2 * BLOCK).for_each(mix);
    foley_tests::signal::side(&stereo, 0)
}
