//! What hound leaves wrong in a WAV file.

use std::io::{self, Seek, SeekFrom, Write};

use foley_core::{Speakers, internal::SpeakersExt};

/// Corrects the channel mask of a file that hound has finished. It names the first so many speakers, whatever they are.
pub fn name_speakers(file: &mut (impl Write + Seek), speakers: Speakers) -> io::Result<()> {
    const MASK_OFFSET: u64 = 40;
    if speakers == Speakers::Stereo {
        return Ok(());
    }
    file.seek(SeekFrom::Start(MASK_OFFSET))?;
    file.write_all(&speakers.wav_mask().to_le_bytes())
}
