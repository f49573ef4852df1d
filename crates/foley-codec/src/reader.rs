//! Exact frames from any decoder. Whole decodes and streams both go through here, so they agree.

use std::io;

use foley_core::StreamReader;

use super::{DecodeError, SoundFile};
use crate::decoder::{Chunk, Decoder, guarded};

/// A jump forward of fewer frames is decoded through, which is quicker than seeking.
const SHORTEST_SEEK: i64 = 16_384;

pub(crate) struct FrameReader {
    file: SoundFile,
    decoder: Box<dyn Decoder>,
    /// The latest chunk, mixed down.
    held: Chunk,
}

impl Chunk {
    fn empty_at(start: i64) -> Self {
        Self { start, planes: Vec::new() }
    }
}

impl FrameReader {
    pub fn new(file: SoundFile) -> Result<Self, DecodeError> {
        Ok(Self {
            decoder: guarded(|| (file.probed.open)(file.bytes.clone(), file.portability))?,
            file,
            held: Chunk::empty_at(0),
        })
    }

    /// Fills `planes` from `start` on, a piece at a time, so that little more than they are is ever held.
    pub fn read_into<T>(
        &mut self,
        start: usize,
        planes: &mut [&mut [T]],
        convert: impl Fn(f32) -> T,
    ) -> Result<(), DecodeError> {
        const PIECE: usize = 4096;
        let (mut piece, frames) = (vec![Vec::new(); planes.len()], planes[0].len());
        for offset in (0..frames).step_by(PIECE) {
            piece.iter_mut().for_each(|plane| plane.resize(PIECE.min(frames - offset), 0.0));
            self.fill((start + offset) as u64, &mut piece)?;
            for (plane, piece) in planes.iter_mut().zip(&piece) {
                plane[offset..].iter_mut().zip(piece).for_each(|(to, from)| *to = convert(*from));
            }
        }
        Ok(())
    }

    fn fill(&mut self, frame: u64, planes: &mut [Vec<f32>]) -> Result<(), DecodeError> {
        planes.iter_mut().for_each(|plane| plane.fill(0.0));
        let wanted = planes.first().map_or(0, Vec::len) as u64;
        let (start, end) =
            (frame as i64, frame.saturating_add(wanted).min(self.file.info().frames) as i64);
        let outcome =
            if frame < end as u64 { guarded(|| self.copy(start, end, planes)) } else { Ok(()) };
        if outcome.is_err() {
            // The decoder is nobody knows where, so the next read has to seek.
            self.held = Chunk::empty_at(i64::MAX);
        }
        outcome
    }

    fn copy(&mut self, start: i64, end: i64, planes: &mut [Vec<f32>]) -> Result<(), DecodeError> {
        if start < self.held.start || start > self.held.end() + SHORTEST_SEEK {
            self.decoder.seek(start as u64)?;
            self.held = Chunk::empty_at(start);
        }
        loop {
            let (from, to) = (start.max(self.held.start), end.min(self.held.end()));
            for (plane, held) in planes.iter_mut().zip(&self.held.planes).filter(|_| from < to) {
                let samples =
                    &held[(from - self.held.start) as usize..(to - self.held.start) as usize];
                plane[(from - start) as usize..][..samples.len()].copy_from_slice(samples);
            }
            if self.held.end() >= end {
                return Ok(());
            }
            let Some(Chunk { start, planes }) = self.decoder.next()? else { return Ok(()) };
            self.held =
                Chunk { start, planes: self.file.probed.downmix.apply(planes, self.file.surround) };
        }
    }
}

impl StreamReader for FrameReader {
    fn read(&mut self, frame: u64, planes: &mut [Vec<f32>]) -> io::Result<()> {
        let outcome = self.fill(frame, planes);
        self.decoder.rest();
        outcome.map_err(|error| self.file.named(error))
    }
}
