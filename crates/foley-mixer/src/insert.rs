//! One effect on a bus, which cannot take the bus down with it.

use std::{
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use foley_core::{Block, BusId, Effect, NameHash, SampleRate, Seconds};
use foley_dsp::peak;

/// +180 dBFS. Anything louder, or NaN, comes from a fault.
const RUNAWAY: f32 = 1e9;
/// How long a faulty effect is bypassed before it is tried again: about a second.
const REST_QUANTA: u64 = 375;

/// Covers the pauses that any effect may have, such as a low filter's between half-waves.
const SHORTEST_WAIT: Seconds = Seconds(0.05);

pub(crate) struct Insert {
    effect: Box<dyn Effect>,
    /// As the effect last gave it.
    pub latency_frames: usize,
    /// Its name, its kind and the settings that it was made with for good.
    pub key: NameHash,
    pub knobs: Range<usize>,
    pub side_chain: Option<BusId>,
    /// Shared with the game's side. It is never cleared, so that a fault is told once.
    pub has_failed: Arc<AtomicBool>,
    rests_for: u64,
}

/// Whether a signal with this peak has not run away.
pub(crate) fn is_sane(peak: f32) -> bool {
    peak <= RUNAWAY
}

/// The most frames for which effects in a row can be silent while they still hold sound.
pub(crate) fn longest_silence(inserts: &mut [Insert], values: &[f32], rate: SampleRate) -> u64 {
    let silence = |insert: &mut Insert| {
        let own = insert.longest_silence(values);
        rate.frames(own)
            .saturating_add(rate.frames(SHORTEST_WAIT))
            .saturating_add(insert.latency_frames as u64)
    };
    inserts.iter_mut().map(silence).fold(0, u64::saturating_add)
}

impl Insert {
    pub fn new(
        effect: Box<dyn Effect>,
        key: NameHash,
        knobs: Range<usize>,
        side_chain: Option<BusId>,
    ) -> Self {
        let mut insert = Self {
            effect,
            latency_frames: 0,
            key,
            knobs,
            side_chain,
            has_failed: Arc::default(),
            rests_for: 0,
        };
        insert.latency_frames = insert.call(|effect| effect.latency_frames()).unwrap_or(0);
        insert
    }

    /// Every call to the effect goes through here. One that has panicked is never called again.
    fn call<T>(&mut self, method: impl FnOnce(&mut dyn Effect) -> T) -> Option<T> {
        if self.rests_for > REST_QUANTA {
            return None;
        }
        let result = catch_unwind(AssertUnwindSafe(|| method(&mut *self.effect)));
        if result.is_err() {
            self.rests_for = u64::MAX;
            self.has_failed.store(true, Relaxed);
        }
        result.ok()
    }

    /// Also asks for its latency afresh.
    fn longest_silence(&mut self, values: &[f32]) -> Seconds {
        let settings = &values[self.knobs.clone()];
        let answers =
            self.call(|effect| (effect.longest_silence(settings), effect.latency_frames()));
        self.latency_frames = answers.map_or(self.latency_frames, |(_, frames)| frames);
        answers.map_or(Seconds(0.0), |(silence, _)| silence)
    }

    /// Returns the new peak of `signal`. While the effect is bypassed, or if it panics or runs away, it
    /// returns `None` and leaves `signal` as it was. `spare` is overwritten.
    pub fn process(
        &mut self,
        signal: &mut Block,
        spare: &mut Block,
        values: &[f32],
        key: Option<&Block>,
    ) -> Option<f32> {
        if self.rests_for > 0 {
            self.rests_for -= 1;
            return None;
        }
        spare.copy_from(signal);
        let settings = &values[self.knobs.clone()];
        if self.call(|effect| effect.process(signal, settings, key)).is_some() {
            let level = peak(signal.planes().as_flattened());
            if is_sane(level) {
                return Some(level);
            }
            self.reset();
            self.rests_for = self.rests_for.max(REST_QUANTA);
        }
        signal.copy_from(spare);
        self.has_failed.store(true, Relaxed);
        None
    }

    /// Trades effects with `old`, and so gets its tail, if they are the same.
    pub fn inherit(&mut self, old: &mut Self) {
        if self.key == old.key {
            std::mem::swap(&mut self.effect, &mut old.effect);
            self.rests_for = old.rests_for;
        }
    }

    pub fn reset(&mut self) {
        if self.call(|effect| effect.reset()).is_some() {
            self.rests_for = 0;
        }
    }
}
