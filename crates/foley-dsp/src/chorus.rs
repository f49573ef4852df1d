//! A delay whose length moves: a chorus, or with feedback and a short delay a flanger.

use crate::{BLOCK, Plane, Slope, delay_line::DelayLine, level::flush};

/// One channel of it.
#[derive(Clone, Debug)]
pub struct MovingDelay {
    line: DelayLine,
    longest: f32,
}

impl MovingDelay {
    /// One that can delay by up to `longest` frames.
    pub fn new(longest: usize) -> Self {
        Self { line: DelayLine::new(longest + 4), longest: longest.max(2) as f32 }
    }

    /// Replaces a block by its delayed copy. `delay` is in frames.
    pub fn process(&mut self, plane: &mut Plane, delay: Slope, feedback: Slope) {
        for ((sample, delay), feedback) in
            plane.iter_mut().zip(delay.over(BLOCK)).zip(feedback.over(BLOCK))
        {
            let delayed = self.line.tap_between(delay.clamp(2.0, self.longest));
            self.line.push(flush(*sample + delayed * feedback));
            *sample = delayed;
        }
    }

    /// Forgets the signal.
    pub fn reset(&mut self) {
        self.line.clear();
    }
}
