//! A delay with feedback.

use crate::{BLOCK, Plane, Slope, delay_line::DelayLine, level::flush};

/// A new delay time is cross-faded in over this many frames, which neither clicks nor bends pitch.
const CROSS_FADE: usize = 8 * BLOCK;

/// One channel of echoes.
#[derive(Clone, Debug)]
pub struct Echo {
    line: DelayLine,
    longest: usize,
    /// The delays being faded from and to. Zero until the first block.
    delays: (usize, usize),
    faded: usize,
}

impl Echo {
    /// An echo of up to `longest` frames.
    pub fn new(longest: usize) -> Self {
        let longest = longest.max(1);
        Self { line: DelayLine::new(longest), longest, delays: (0, 0), faded: CROSS_FADE }
    }

    /// Replaces `plane` by its echoes alone, `delay` frames apart.
    pub fn process(&mut self, plane: &mut Plane, delay: usize, feedback: Slope) {
        let delay = delay.clamp(1, self.longest);
        if self.delays.1 == 0 {
            self.delays = (delay, delay);
        } else if self.faded == CROSS_FADE && delay != self.delays.1 {
            (self.delays, self.faded) = ((self.delays.1, delay), 0);
        }
        for (sample, feedback) in plane.iter_mut().zip(feedback.over(BLOCK)) {
            let mut echo = self.line.tap(self.delays.1);
            if self.faded < CROSS_FADE {
                let old = self.line.tap(self.delays.0);
                echo = old + (echo - old) * (self.faded as f32 / CROSS_FADE as f32);
                self.faded += 1;
            }
            self.line.push(flush(*sample + echo * feedback));
            *sample = echo;
        }
    }

    /// Forgets the signal.
    pub fn reset(&mut self) {
        self.line.clear();
        (self.delays, self.faded) = ((0, 0), CROSS_FADE);
    }
}
