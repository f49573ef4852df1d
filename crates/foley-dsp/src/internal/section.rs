//! A voice's filter, in the form that a batch of them is run in.

use std::f32::consts::{PI, SQRT_2};

/// The planes that [`KernelsExt::filter`](super::KernelsExt::filter) takes at a time.
pub const BATCH: usize = 8;

/// A second-order Butterworth low- or high-pass on one channel. The default passes its input.
///
/// It is a trapezoidal state-variable filter, with each state's update written as one step. That update
/// never adds energy, and neither does any blend of two, so the cut-off can move at any speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    /// The update's coefficients at the start of a block, and at its end.
    pub(crate) from: [f32; 3],
    pub(crate) to: [f32; 3],
    /// How much of the input, the band-pass and the low-pass make the output.
    pub(crate) mix: [f32; 3],
    pub(crate) state: [f32; 2],
}

impl Default for Section {
    fn default() -> Self {
        Self { from: [0.0; 3], to: [0.0; 3], mix: [1.0, 0.0, 0.0], state: [0.0; 2] }
    }
}

fn coefficients(frequency: f32) -> [f32; 3] {
    let warp = libm::tanf(PI * frequency.clamp(1e-5, 0.499));
    let doubled = 2.0 / (1.0 + warp * (warp + SQRT_2));
    [doubled - 1.0, doubled * warp, doubled * warp * warp]
}

impl Section {
    /// A low-pass at `frequency`, in cycles per frame.
    pub fn low_pass(frequency: f32) -> Self {
        let at = coefficients(frequency);
        Self { from: at, to: at, mix: [0.0, 0.0, 0.5], state: [0.0; 2] }
    }

    /// A high-pass, likewise.
    pub fn high_pass(frequency: f32) -> Self {
        Self { mix: [1.0, -0.5 * SQRT_2, -0.5], ..Self::low_pass(frequency) }
    }

    /// Starts a block, over which the cut-off moves to `frequency`, or with `None` stays.
    #[inline]
    pub fn next_block(&mut self, frequency: Option<f32>) {
        (self.from, self.to) = (self.to, frequency.map_or(self.to, coefficients));
    }

    /// What it remembers of its signal.
    #[inline]
    pub fn state(&self) -> [f32; 2] {
        self.state
    }

    /// The same filter, for the channel that left this [`state`](Self::state).
    #[inline]
    pub fn with_state(self, state: [f32; 2]) -> Self {
        Self { state, ..self }
    }

    /// The state after `sample` has been the input for ever, to join a signal that is already sounding.
    pub fn settled_on(sample: f32) -> [f32; 2] {
        [0.0, sample]
    }
}
