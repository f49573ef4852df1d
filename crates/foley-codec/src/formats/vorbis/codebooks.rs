//! The tables that a stream's headers describe. They take some 200 KiB and 3 ms to build, and an encoder gives the
//! same ones to all files of one quality. So they are shared, and a file holds none while it is not being read.

use std::sync::{Arc, Weak};

use lewton::{
    audio::get_decoded_sample_count,
    header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup},
};
use parking_lot::Mutex;

use crate::DecodeError;

/// So many stay built while nothing reads with them.
const MOST_IDLE: usize = 8;
/// The length of the first header.
pub(super) const IDENT: usize = 30;

/// The most recently used comes last.
static BUILT: Mutex<Vec<Arc<Codebooks>>> = Mutex::new(Vec::new());
static KNOWN: Mutex<Vec<Weak<[u8]>>> = Mutex::new(Vec::new());

/// A stream's first and third headers, end to end. Equal ones are one allocation.
#[derive(Clone)]
pub(super) struct Headers(pub Arc<[u8]>);

impl Headers {
    pub fn new(ident: &[u8], setup: &[u8]) -> Self {
        let mut bytes = [&ident[..IDENT], setup].concat();
        // The bit rates are only hints, and differ between files that are otherwise alike.
        bytes[16..28].fill(0);
        let mut known = KNOWN.lock();
        known.retain(|other| other.strong_count() > 0);
        // A library has a few dozen kinds. Searching more than this would cost more than it saves.
        let found =
            known.iter().rev().take(256).filter_map(Weak::upgrade).find(|other| **other == bytes);
        Self(found.unwrap_or_else(|| {
            let new = Arc::from(bytes);
            known.push(Arc::downgrade(&new));
            new
        }))
    }

    /// They must have been [admitted](super::admission::admit).
    pub fn codebooks(&self) -> Result<Arc<Codebooks>, DecodeError> {
        let take = |built: &mut Vec<Arc<Codebooks>>| {
            built
                .iter()
                .rposition(|it| Arc::ptr_eq(&it.headers.0, &self.0))
                .map(|index| built.remove(index))
        };
        let mut built = BUILT.lock();
        let codebooks = match take(&mut built) {
            Some(known) => known,
            None => {
                let new =
                    parking_lot::MutexGuard::unlocked(&mut built, || Codebooks::new(self.clone()))?;
                take(&mut built).unwrap_or(Arc::new(new))
            }
        };
        forget_all_but(&mut built, MOST_IDLE);
        built.push(codebooks.clone());
        Ok(codebooks)
    }
}

fn forget_all_but(built: &mut Vec<Arc<Codebooks>>, kept: usize) {
    let is_idle = |codebooks: &Arc<Codebooks>| Arc::strong_count(codebooks) == 1;
    let surplus = built.iter().filter(|it| is_idle(it)).count().saturating_sub(kept);
    built.extract_if(.., |it| is_idle(it)).take(surplus).for_each(drop);
}

/// Frees the Vorbis codebooks that nothing is being read with.
pub(crate) fn forget_idle_codebooks() {
    forget_all_but(&mut BUILT.lock(), 0);
}

pub(super) struct Codebooks {
    pub headers: Headers,
    pub ident: IdentHeader,
    pub setup: SetupHeader,
    /// Symphonia's decoders each build tables of their own, so they are kept to be used again.
    #[cfg(feature = "portable-vorbis")]
    pub idle: Mutex<Vec<Box<dyn symphonia::core::codecs::audio::AudioDecoder>>>,
}

impl Codebooks {
    fn new(headers: Headers) -> Result<Self, DecodeError> {
        let ident = read_header_ident(&headers.0[..IDENT]).map_err(DecodeError::damaged)?;
        let sizes = (ident.blocksize_0, ident.blocksize_1);
        let setup = read_header_setup(&headers.0[IDENT..], ident.audio_channels, sizes)
            .map_err(DecodeError::damaged)?;
        Ok(Self {
            headers,
            ident,
            setup,
            #[cfg(feature = "portable-vorbis")]
            idle: Mutex::default(),
        })
    }

    /// The block size of an audio packet; `None` for any other.
    pub fn block_size(&self, packet: &[u8]) -> Option<i64> {
        let (short, long) = (1 << self.ident.blocksize_0, 1 << self.ident.blocksize_1);
        let count = get_decoded_sample_count(&self.ident, &self.setup, packet).ok()?;
        Some(if count as i64 == short / 2 { short } else { long })
    }
}
