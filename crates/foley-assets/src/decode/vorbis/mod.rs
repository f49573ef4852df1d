//! Ogg Vorbis at its exact length, with exact seeking.
//!
//! Lewton's own reader misses the end trim of short files and seeks only to a page, so this one
//! feeds it packets and keeps count itself.

mod codebooks;
mod decoder;
mod scan;
mod synthesis;

use std::sync::Arc;

use lewton::{
    audio::get_decoded_sample_count,
    header::{IdentHeader, SetupHeader},
};

use super::{DecodeError, Downmix, Probed, bytes::Bytes};

pub(super) fn probe(bytes: Bytes) -> Result<Probed, DecodeError> {
    let (info, links) = scan::scan(bytes.open()?)?;
    let links: Arc<[Link]> = links.into();
    let open = move |is_portable| {
        Ok(Box::new(decoder::VorbisDecoder::new(bytes.open()?, links.clone(), is_portable)?) as _)
    };
    Ok(Probed { downmix: Downmix::vorbis(info.channels), info, open: Box::new(open) })
}

/// One stream of a file, which may chain several.
struct Link {
    serial: u32,
    ident: IdentHeader,
    setup: SetupHeader,
    /// The packets of those two, end to end.
    headers: Vec<u8>,
    /// Where in the file its headers start.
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

impl Link {
    /// The block size of an audio packet; `None` for any other.
    fn block_size(&self, packet: &[u8]) -> Option<i64> {
        let (short, long) = (1 << self.ident.blocksize_0, 1 << self.ident.blocksize_1);
        let count = get_decoded_sample_count(&self.ident, &self.setup, packet).ok()?;
        Some(if count as i64 == short / 2 { short } else { long })
    }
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
