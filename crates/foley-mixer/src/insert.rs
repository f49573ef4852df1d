//! One effect on a bus, which cannot take the bus down with it.

use std::{
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use foley_core::{Block, BusId, Effect, NameHash};
use foley_dsp::peak;

/// +180 dBFS. Anything louder, or NaN, comes from a fault.
const RUNAWAY: f32 = 1e9;
/// How long a faulty effect is bypassed before it is tried again: about a second.
const REST_QUANTA: u64 = 375;

pub(crate) struct Insert {
    pub effect: Box<dyn Effect>,
    /// Its name, its kind and the settings that it was made with for good.
    pub key: NameHash,
    pub knobs: Range<usize>,
    pub side_chain: Option<BusId>,
    /// Shared with the game's side. It is never cleared, so that a fault is told once.
    pub has_failed: Arc<AtomicBool>,
    rests_for: u64,
}

/// The peak of `block`; `None` if it has run away.
pub(crate) fn sane_peak(block: &Block) -> Option<f32> {
    Some(peak(block.planes().as_flattened())).filter(|level| *level <= RUNAWAY)
}

impl Insert {
    pub fn new(
        effect: Box<dyn Effect>,
        key: NameHash,
        knobs: Range<usize>,
        side_chain: Option<BusId>,
    ) -> Self {
        Self { effect, key, knobs, side_chain, has_failed: Arc::default(), rests_for: 0 }
    }

    /// Leaves `signal` as it was if the effect panics or runs away. `spare` is overwritten.
    pub fn process(
        &mut self,
        signal: &mut Block,
        spare: &mut Block,
        values: &[f32],
        key: Option<&Block>,
    ) {
        if self.rests_for > 0 {
            return self.rests_for -= 1;
        }
        spare.copy_from(signal);
        let (effect, settings) = (&mut self.effect, &values[self.knobs.clone()]);
        match catch_unwind(AssertUnwindSafe(|| effect.process(signal, settings, key))) {
            Ok(()) if sane_peak(signal).is_some() => return,
            Ok(()) => {
                self.reset();
                self.rests_for = REST_QUANTA;
            }
            Err(_) => self.rests_for = u64::MAX,
        }
        signal.copy_from(spare);
        self.has_failed.store(true, Relaxed);
    }

    /// Trades effects with `old`, and so gets its tail, if they are the same.
    pub fn inherit(&mut self, old: &mut Self) {
        if self.key == old.key {
            std::mem::swap(&mut self.effect, &mut old.effect);
            self.rests_for = old.rests_for;
        }
    }

    /// One that has panicked is not called again.
    pub fn reset(&mut self) {
        if self.rests_for <= REST_QUANTA {
            self.effect.reset();
            self.rests_for = 0;
        }
    }
}
