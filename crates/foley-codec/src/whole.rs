//! Decoding a whole file.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;

use crate::{DecodeError, SoundFile, internal::SoundFileExt, reader::FrameReader};

/// A part of fewer frames would not pay for its thread and its seek.
const SHORTEST_PART: usize = 1 << 16;
const MOST_PARTS: usize = 4;

/// The files that are being decoded, in the whole process.
static DECODING: AtomicUsize = AtomicUsize::new(0);

/// A plane for each channel that is kept. Ogg Vorbis is slow to decode and quick to seek in, so a long file is
/// shared among the cores that other files leave free.
pub(crate) fn decode<T: Clone + Default + Send>(
    file: &SoundFile,
    convert: impl Fn(f32) -> T + Sync,
) -> Result<Vec<Vec<T>>, DecodeError> {
    let (info, others) = (file.info(), DECODING.fetch_add(1, Relaxed));
    let frames = info.frames as usize;
    let free_cores =
        || std::thread::available_parallelism().map_or(1, usize::from).saturating_sub(others);
    let parts = match frames / SHORTEST_PART {
        most @ 2.. if info.format == "Ogg Vorbis" && info.warnings.is_empty() => {
            free_cores().min(most).clamp(1, MOST_PARTS)
        }
        _ => 1,
    };
    let length = frames.div_ceil(parts).max(1);
    let mut planes = Vec::from_iter((0..file.kept_channels()).map(|_| vec![T::default(); frames]));
    let mut chunks = Vec::from_iter(planes.iter_mut().map(|plane| plane.chunks_mut(length)));
    let next = |start| (start, Vec::from_iter(chunks.iter_mut().filter_map(Iterator::next)));
    let (jobs, fault) =
        (Mutex::new(Vec::from_iter((0..frames).step_by(length).map(next))), Mutex::new(Ok(())));
    let take = || jobs.lock().pop();
    let work = || {
        while let Some((start, mut planes)) = take() {
            let read = FrameReader::new(file.clone())
                .and_then(|mut it| it.read_into(start, &mut planes, &convert));
            read.err().into_iter().for_each(|error| *fault.lock() = Err(error));
        }
    };
    std::thread::scope(|scope| {
        // This thread works too, so all is done even if no other can start.
        (1..parts).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, work)));
        work();
    });
    DECODING.fetch_sub(1, Relaxed);
    drop(jobs);
    fault.into_inner().map(|()| planes)
}
