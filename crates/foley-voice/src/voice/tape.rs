//! A leaf's audio with its loop unrolled: silence, the first pass, then lap after lap.
//!
//! The resampler only ever sees this tape, so a loop equals the same audio laid end to end.

use std::{ops::Range, sync::Arc};

use foley_core::{Samples, Sound, Sounds, graph::Leaf, shorten};

/// A stretch of tape that is one stretch of the sound.
#[derive(Clone, Copy, Debug, Default)]
struct Run {
    start: i64,
    end: i64,
    /// The sound's frame at `start`.
    source: u64,
}

#[derive(Debug)]
pub(crate) struct Tape {
    pub sound: Arc<Sound>,
    /// The run last read, which spares a division on all but a lap's first quantum.
    latest: Run,
    first: Run,
    /// The frames in a lap, and the sound's frame at which one starts.
    lap: Option<(i64, u64)>,
    /// Silent from here. `None` while it loops.
    length: Option<i64>,
}

impl Tape {
    pub fn new(leaf: &Leaf) -> Self {
        let end = leaf.frames.end.min(leaf.sound.frames());
        let first = Run {
            start: 0,
            end: end.saturating_sub(leaf.frames.start) as i64,
            source: leaf.frames.start,
        };
        let lap =
            leaf.loop_start.filter(|start| *start < end).map(|start| ((end - start) as i64, start));
        let length = lap.is_none().then_some(first.end);
        Self { sound: leaf.sound.clone(), latest: first, first, lap, length }
    }

    pub fn length(&self) -> Option<i64> {
        self.length
    }

    /// Makes the pass that ends at `frame` the last.
    pub fn end_at(&mut self, frame: i64) {
        (self.length, self.latest) = (Some(frame), self.first);
    }

    /// The end of the first pass that ends at or after `frame`.
    pub fn pass_end(&self, frame: i64) -> i64 {
        self.length.or_else(|| Some(self.run((frame - 1).max(0))?.end)).unwrap_or(frame)
    }

    /// The first frame at or after `from` that plays the sound's frame `source`.
    pub fn next_visit(&self, source: u64, from: i64) -> Option<i64> {
        let this = self.run(from.max(0))?;
        [Some(this), self.run(this.end)].into_iter().flatten().find_map(|run| {
            let frame = run.start + i64::try_from(source.checked_sub(run.source)?).ok()?;
            (from..run.end).contains(&frame).then_some(frame)
        })
    }

    #[inline]
    fn run(&self, frame: i64) -> Option<Run> {
        if (self.latest.start..self.latest.end).contains(&frame) {
            return Some(self.latest);
        } else if frame < 0 || self.length.is_some_and(|length| frame >= length) {
            return None;
        } else if frame < self.first.end {
            return Some(self.first);
        }
        let (frames, source) = self.lap?;
        let start = frame - (frame - self.first.end) % frames;
        Some(Run { start, end: start + frames, source })
    }

    /// Remembers the run that holds `frame`.
    #[inline]
    pub fn wind_to(&mut self, frame: i64) {
        if let Some(run) = self.run(frame) {
            self.latest = run;
        }
    }

    /// `len` frames from `frame`, if they lie in memory in one piece.
    #[inline]
    pub fn borrow(&self, channel: usize, frame: i64, len: usize) -> Option<Samples<'_>> {
        let run = self.latest;
        if frame < run.start || frame + len as i64 > run.end {
            return None;
        }
        self.sound.resident(channel, run.source + (frame - run.start) as u64, len)
    }

    /// Copies the frames from `frame` on, across any seams.
    pub fn copy(&self, channel: usize, frame: i64, output: &mut [f32], sounds: &mut impl Sounds) {
        output.fill(0.0);
        let mut done = usize::try_from(-frame).unwrap_or(0).min(output.len());
        for piece in self.pieces(frame..frame + output.len() as i64) {
            let output = &mut output[done..][..(piece.end - piece.start) as usize];
            done += output.len();
            if let Some(samples) = self.sound.resident(channel, piece.start, output.len()) {
                samples.copy_to(output);
            } else if let Some(stream) = self.sound.stream() {
                sounds.read(stream, channel, piece.start, output);
                if self.sound.is_16_bit() {
                    output
                        .iter_mut()
                        .for_each(|sample| *sample = f32::from(shorten(*sample)) / 32_768.0);
                }
            }
        }
    }

    /// Like [`copy`](Self::copy), for a 16-bit sound that is all in memory.
    pub fn copy_short(&self, channel: usize, frame: i64, output: &mut [i16]) {
        output.fill(0);
        let mut done = usize::try_from(-frame).unwrap_or(0).min(output.len());
        for piece in self.pieces(frame..frame + output.len() as i64) {
            let length = (piece.end - piece.start) as usize;
            if let Some(Samples::Short(samples)) = self.sound.resident(channel, piece.start, length)
            {
                output[done..][..length].copy_from_slice(samples);
            }
            done += length;
        }
    }

    /// Asks for `frames` of a streamed sound, and returns whether they can all be read.
    pub fn fetch(&self, frames: Range<i64>, sounds: &mut impl Sounds) -> bool {
        let Some(stream) = self.sound.stream() else { return true };
        let resident = self.sound.resident_frames();
        let mut ready = true;
        // The rest of this pass and one whole lap are at most two pieces each.
        for piece in self.pieces(frames).take(4) {
            if piece.start < resident.start || piece.end > resident.end {
                ready &= sounds.fetch(stream, piece);
            }
        }
        ready
    }

    /// The stretches of the sound that make up `frames`, in order. None straddles the end of the
    /// part in memory, so each is read from one place.
    fn pieces(&self, frames: Range<i64>) -> impl Iterator<Item = Range<u64>> {
        let (mut next, resident) = (frames.start.max(0), self.sound.resident_frames());
        std::iter::from_fn(move || {
            let run = self.run(next).filter(|_| next < frames.end)?;
            let start = run.source + (next - run.start) as u64;
            let mut end = start + (run.end.min(frames.end) - next) as u64;
            if resident.contains(&start) {
                end = end.min(resident.end);
            }
            next += (end - start) as i64;
            Some(start..end)
        })
    }
}
