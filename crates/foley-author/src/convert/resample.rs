//! A sound at another rate, or in one channel.

use std::io;

use foley_assets::{SoundFile, internal::read_through};
use foley_core::internal::converted_frame;
use rubato::{
    Fft, FixedSync, Resampler, WindowFunction, audioadapter_buffers::direct::SequentialSliceOfVecs,
};

use super::Target;

/// Gives `take` all of `source` with the rate and the channels of `target`, in pieces that are never empty. It starts
/// on the same instant, and its length is the nearest to its old one.
pub(super) fn read_as(
    source: &SoundFile,
    target: Target,
    mut take: impl FnMut(&[Vec<f32>]) -> io::Result<()>,
) -> io::Result<()> {
    let read = |take: &mut dyn FnMut(&[Vec<f32>]) -> io::Result<()>| {
        read_through(source, |planes| match planes {
            [left, right] if target.channels == 1 => {
                take(&[left.iter().zip(right).map(|(a, b)| a.midpoint(*b)).collect()])
            }
            // The first channel of ambisonics hears all ways alike.
            _ => take(&planes[..target.channels]),
        })
    };
    let info = source.info();
    if target.rate == info.rate {
        return read(&mut take);
    }
    let mut converter = Converter::new(info.rate.hertz(), target)?;
    converter.left = converted_frame(info.frames, info.rate, target.rate).max(1);
    read(&mut |planes| converter.add(planes, &mut take))?;
    while converter.left > 0 {
        converter.add(&vec![vec![0.0; 4096]; target.channels], &mut take)?;
    }
    Ok(())
}

struct Converter {
    resampler: Fft<f32>,
    waiting: Vec<Vec<f32>>,
    /// The frames that are still to be dropped for the resampler's delay, and those still to be given.
    delay: usize,
    left: u64,
}

impl Converter {
    fn new(from: u32, target: Target) -> io::Result<Self> {
        // The delay is half a block at either rate, so blocks of a fifth of a second make it whole frames at both.
        let (from, to) = (from as usize, target.rate.hertz() as usize);
        let block =
            if from.is_multiple_of(10) && to.is_multiple_of(10) { from / 5 } else { 2 * from };
        let resampler = Fft::new_custom(
            from,
            to,
            block,
            1,
            target.channels,
            WindowFunction::BlackmanHarris2,
            FixedSync::Both,
        )
        .map_err(io::Error::other)?;
        Ok(Self {
            delay: resampler.output_delay(),
            resampler,
            waiting: vec![Vec::new(); target.channels],
            left: 0,
        })
    }

    fn add(
        &mut self,
        planes: &[Vec<f32>],
        take: &mut impl FnMut(&[Vec<f32>]) -> io::Result<()>,
    ) -> io::Result<()> {
        self.waiting.iter_mut().zip(planes).for_each(|(waiting, plane)| waiting.extend(plane));
        let (needed, made) =
            (self.resampler.input_frames_next(), self.resampler.output_frames_next());
        while self.waiting[0].len() >= needed {
            let mut output = vec![vec![0.0; made]; planes.len()];
            let from = SequentialSliceOfVecs::new(&self.waiting, planes.len(), needed)
                .map_err(io::Error::other)?;
            let mut to = SequentialSliceOfVecs::new_mut(&mut output, planes.len(), made)
                .map_err(io::Error::other)?;
            self.resampler.process_into_buffer(&from, &mut to, None).map_err(io::Error::other)?;
            self.waiting.iter_mut().for_each(|waiting| drop(waiting.drain(..needed)));
            let dropped = self.delay.min(made);
            let given = self.left.min((made - dropped) as u64);
            (self.delay, self.left) = (self.delay - dropped, self.left - given);
            if given > 0 {
                take(&Vec::from_iter(
                    output.iter().map(|plane| plane[dropped..][..given as usize].to_vec()),
                ))?;
            }
        }
        Ok(())
    }
}
