//! The ring of past samples behind the echo and the reverb.

use crate::{BLOCK, Plane};

#[derive(Clone, Debug)]
pub(crate) struct DelayLine {
    samples: Vec<f32>,
    next: usize,
    /// How much has been written since the last clear. Older samples read as zero, so a clear costs
    /// nothing however long the line is.
    filled: usize,
}

impl DelayLine {
    pub fn new(longest_delay: usize) -> Self {
        let length = longest_delay.max(1).next_multiple_of(BLOCK);
        Self { samples: vec![0.0; length], next: 0, filled: 0 }
    }

    pub fn clear(&mut self) {
        self.filled = 0;
    }

    /// The sample written `delay` pushes ago; `delay` is from 1 to the line's longest.
    #[inline]
    pub fn tap(&self, delay: usize) -> f32 {
        if delay > self.filled { 0.0 } else { self.samples[self.behind(delay)] }
    }

    /// The signal `delay` pushes ago, between samples. `delay` is from 2 to two less than the line's longest.
    #[inline]
    pub fn tap_between(&self, delay: f32) -> f32 {
        let (whole, along) = (delay as usize, delay - (delay as usize) as f32);
        let [a, b, c, d] = [whole - 1, whole, whole + 1, whole + 2].map(|delay| self.tap(delay));
        // A Catmull-Rom spline, which dulls the top far less than a straight line does.
        let cubic = 3.0 * (b - c) + d - a;
        let square = 2.0 * a - 5.0 * b + 4.0 * c - d;
        b + 0.5 * along * (c - a + along * (square + along * cubic))
    }

    #[inline]
    pub fn push(&mut self, sample: f32) {
        self.samples[self.next] = sample;
        self.advance(1);
    }

    /// The block that starts `delay` frames ago; `delay` is at least a block.
    pub fn read_block(&self, delay: usize, plane: &mut Plane) {
        let start = self.behind(delay);
        let (head, tail) = plane.split_at_mut(BLOCK.min(self.samples.len() - start));
        head.copy_from_slice(&self.samples[start..start + head.len()]);
        tail.copy_from_slice(&self.samples[..tail.len()]);
        plane[..delay.saturating_sub(self.filled).min(BLOCK)].fill(0.0);
    }

    /// For a line that is only ever written in blocks.
    pub fn push_block(&mut self, plane: &Plane) {
        self.samples[self.next..self.next + BLOCK].copy_from_slice(plane);
        self.advance(BLOCK);
    }

    #[inline]
    fn behind(&self, delay: usize) -> usize {
        if delay > self.next { self.next + self.samples.len() - delay } else { self.next - delay }
    }

    #[inline]
    fn advance(&mut self, frames: usize) {
        self.next = if self.next + frames == self.samples.len() { 0 } else { self.next + frames };
        self.filled = self.filled.saturating_add(frames);
    }
}
