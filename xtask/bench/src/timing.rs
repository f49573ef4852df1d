//! Timing mixers against each other.

use std::time::Instant;

use crate::mixers::Mix;

pub const BLOCK: usize = 512;
const ROUNDS: usize = 101;
const BLOCKS: usize = 7;

/// Does one piece of work, and returns the nanoseconds of the part that counts.
pub type Timed<'a> = Box<dyn FnMut() -> f64 + 'a>;

pub fn nanoseconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_nanos() as f64
}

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

/// The times of mixers that took short turns, so that a busy spell on the machine hit all alike.
pub struct Race(Vec<Vec<f64>>);

impl Race {
    pub fn run(mixes: &mut [Mix]) -> Self {
        Self(
            (0..ROUNDS)
                .map(|_| mixes.iter_mut().map(|mix| median(mix, BLOCKS)).collect())
                .collect(),
        )
    }

    pub fn of(pieces: &mut [Timed<'_>]) -> Self {
        Self::with(ROUNDS, BLOCKS, pieces)
    }

    /// In each round, each piece of work is done `repeats` times running.
    pub fn with(rounds: usize, repeats: usize, pieces: &mut [Timed<'_>]) -> Self {
        let turn = |piece: &mut Timed<'_>| middle((0..repeats).map(|_| piece()).collect());
        Self((0..rounds).map(|_| pieces.iter_mut().map(turn).collect()).collect())
    }

    /// The median over the rounds of some figure, given each mixer's time in a round.
    pub fn typical(&self, figure: impl Fn(&[f64]) -> f64) -> f64 {
        middle(self.0.iter().map(|round| figure(round)).collect())
    }
}

fn middle(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The left channel of the next `frames` frames.
pub fn listen(mix: &mut Mix, frames: usize) -> Vec<f32> {
    let mut stereo = vec![0.0; 2 * frames];
    stereo.chunks_mut(2 * BLOCK).for_each(mix);
    foley_tests::signal::side(&stereo, 0)
}
