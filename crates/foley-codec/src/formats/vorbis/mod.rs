//! Ogg Vorbis at its exact length, with exact seeking.
//!
//! Lewton's own reader misses the end trim of short files and seeks only to a page, so this one
//! feeds it packets and keeps count itself.

mod admission;
mod codebooks;
mod decoder;
#[cfg(feature = "portable-vorbis")]
mod portable;
mod scan;
mod synthesis;

use std::sync::Arc;

use super::Optional;
use crate::{DecodeError, decoder::Probed, downmix::Downmix, internal::Bytes};
pub(crate) use codebooks::forget_idle_codebooks;

/// Hands on an Ogg file that holds another codec.
pub(super) fn probe(bytes: Bytes) -> Result<Probed, DecodeError> {
    let (info, links) = match scan::scan(bytes.open()?)? {
        Scanned::Vorbis(info, links) => (info, Arc::<[Link]>::from(links)),
        Scanned::Other(format) => return format.probe(bytes),
    };
    // The headers are most of a short file, and need not be read again.
    let start = links.first().map_or(0, |link| link.offset);
    let open = move |bytes: Bytes, portability| {
        Ok(Box::new(decoder::VorbisDecoder::new(bytes.open()?, start, links.clone(), portability)?)
            as _)
    };
    Ok(Probed {
        downmix: Downmix::vorbis(info.channels),
        info,
        bytes: bytes.part(start..u64::MAX),
        open: Box::new(open),
    })
}

enum Scanned {
    Vorbis(crate::SoundInfo, Vec<Link>),
    Other(Optional),
}

/// One stream of a file, which may chain several.
struct Link {
    serial: u32,
    headers: codebooks::Headers,
    /// Where in the file the page starts that has its first audio.
    offset: u64,
    pages: Vec<Page>,
    /// Frames at its start that the encoder marked as not part of the sound.
    skipped: i64,
    /// Where in the whole sound it starts, and its length.
    first_frame: i64,
    frames: i64,
}

/// A page on which some audio packet ends.
#[derive(Clone, Copy)]
struct Page {
    offset: u64,
    granule: u64,
    /// The [`Count::centre`] of its last packet.
    centre: i64,
}

/// Follows a link's packets in frames. Vorbis counts from the centre of one window to the next.
#[derive(Clone, Copy, Default)]
struct Count {
    centre: i64,
    block_size: Option<i64>,
}

impl Count {
    /// Takes the next packet, and returns where the samples that lewton gives for it start.
    fn advance(&mut self, block_size: i64) -> i64 {
        let Some(previous) = self.block_size.replace(block_size) else { return self.centre };
        // Before a short block, lewton has already given out the flat part of a long window.
        let start = self.centre + (previous - block_size).max(0) / 4;
        self.centre += (previous + block_size) / 4;
        start
    }
}
