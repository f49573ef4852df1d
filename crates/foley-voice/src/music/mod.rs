//! What a music clip plays when, apart from the clips that play it.
//!
//! Times are frames of the music's own time, which runs at its pitch. They keep their fractions, and are
//! rounded only where something is started or told, so that the error never adds up.

mod change;
mod cursor;
mod outlook;
mod place;
mod plan;
mod points;
mod turn;
mod words;

use foley_core::{SampleRate, internal::graph::Score};

pub(crate) use change::Goal;
pub use cursor::{Cursor, Part};
pub use outlook::{Leading, Outlook};
pub use place::{Place, Spot};
pub(crate) use plan::MusicPlan;
pub use points::MusicEvent;
pub(crate) use turn::{Arrival, Turn};
pub(crate) use words::WORDS;

/// A score at one sample rate.
#[derive(Clone, Copy)]
pub struct Timing<'a> {
    pub(crate) score: &'a Score,
    rate: f64,
}

impl<'a> Timing<'a> {
    /// `rate` is the engine's.
    pub fn new(score: &'a Score, rate: SampleRate) -> Self {
        Self { score, rate: rate.hertz().into() }
    }

    /// A multiple of 2⁻¹⁶, so that sums are exact, and a jump over many passes lands where playing them would.
    pub(crate) fn frames(self, seconds: f64) -> f64 {
        (seconds * self.rate * 65_536.0).round() / 65_536.0
    }
}
