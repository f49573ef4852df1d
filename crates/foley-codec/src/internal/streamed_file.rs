//! A stream as plain bytes, from which another program can make the same stream.

use std::io;

use foley_core::{Stream, internal::StreamExt};

use super::{Portability, SoundFileExt, Surround};
use crate::SoundFile;

const PORTABILITIES: [Portability; 3] =
    [Portability::Off, Portability::Stereo, Portability::Wherever];
const SURROUNDS: [Surround; 5] =
    [Surround::Folded, Surround::Speakers, Surround::Ambix, Surround::Fuma, Surround::AsStored];

/// The file that a stream reads, and how it decodes that.
pub struct StreamedFile {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// Its decoder, and what becomes of its channels.
    pub settings: [u8; 2],
}

impl StreamedFile {
    /// `None` if `stream` is not a sound file's.
    pub fn of(stream: &Stream) -> Option<io::Result<Self>> {
        let file: &SoundFile = stream.known_source()?.downcast_ref()?;
        let settings = [
            PORTABILITIES.iter().position(|it| *it == file.portability)? as u8,
            SURROUNDS.iter().position(|it| *it == file.surround)? as u8,
        ];
        let bytes = file.whole.open().and_then(|mut reader| reader.read_at(0, u64::MAX));
        Some(bytes.map(|bytes| Self { bytes, settings }))
    }

    /// A stream that gives the same samples.
    pub fn into_stream(self) -> io::Result<Stream> {
        let [portability, surround] = self.settings.map(usize::from);
        let file = SoundFile::from_bytes(self.bytes).map_err(io::Error::other)?;
        let file = file.with_portability(PORTABILITIES[portability]);
        Ok(file.with_surround(SURROUNDS[surround]).stream())
    }
}
