//! Timing pieces of work against each other.

use std::time::Instant;

/// The usual number of turns that each piece takes.
pub const ROUNDS: usize = 101;
/// The usual number of times that a piece is done in its turn.
pub const REPEATS: usize = 7;

/// Does one piece of work, and returns the nanoseconds of the part that counts.
pub type Timed<'a> = Box<dyn FnMut() -> f64 + 'a>;

/// How long `work` takes.
pub fn nanoseconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_nanos() as f64
}

/// The times of pieces that took short turns, so that a busy spell on the machine hit all alike.
pub struct Race(Vec<Vec<f64>>);

impl Race {
    /// With the usual rounds and repeats.
    pub fn of(pieces: &mut [Timed<'_>]) -> Self {
        Self::with(ROUNDS, REPEATS, pieces)
    }

    /// In each round, each piece of work is done `repeats` times running.
    pub fn with(rounds: usize, repeats: usize, pieces: &mut [Timed<'_>]) -> Self {
        let turn = |piece: &mut Timed<'_>| middle((0..repeats).map(|_| piece()).collect());
        Self((0..rounds).map(|_| pieces.iter_mut().map(turn).collect()).collect())
    }

    /// The median over the rounds of some figure, given each piece's time in a round.
    pub fn typical(&self, figure: impl Fn(&[f64]) -> f64) -> f64 {
        middle(self.0.iter().map(|round| figure(round)).collect())
    }
}

/// The median.
pub fn middle(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
