//! MP3 files, and several of them that have been joined.

use super::{Optional, Reading, Survey};
use crate::{
    DecodeError,
    chain::probe_chain,
    decoder::Probed,
    formats::tags,
    internal::{Bytes, Reader, big_endian},
};

pub(super) fn probe(bytes: &Bytes, format: Optional) -> Result<Probed, DecodeError> {
    let bytes = bytes.part(0..tags::start_of_trailing(&mut bytes.open()?)?);
    probe_chain(&bytes, |start| {
        let next = next_file(&mut bytes.open()?, start)?;
        let part = bytes.part(start..next.unwrap_or(u64::MAX));
        let mut survey = Survey::of(part.clone(), Reading::new(format))?;
        let mut file = part.open()?;
        let first = tags::end_of_leading(&mut file, 0)?;
        if stated_bytes(&mut file, first)?.is_some_and(|stated| first + stated > file.len + SLACK) {
            survey.info.warn_cut_short(": it ends before its header says; what is there plays");
        }
        if survey.has_other_frames {
            survey.info.warnings.push(
                "some of its MP3 frames have another rate or other channels, and are silent; export it again as one WAV or Ogg Vorbis file".to_owned(),
            );
        }
        Ok((survey.into(), next))
    })
}

/// Some encoders count their tags in the length that they state.
const SLACK: u64 = 4096;

/// The length that an encoder has written in the first frame, which is at `offset`.
fn stated_bytes(file: &mut Reader, offset: u64) -> Result<Option<u64>, DecodeError> {
    let frame = file.read_at(offset, 64)?;
    let Some(at) = frame.windows(4).position(|name| name == b"Xing" || name == b"Info") else {
        return Ok(None);
    };
    let flags = big_endian(&frame, at + 4, 4);
    Ok((flags & 2 != 0)
        .then(|| big_endian(&frame, at + if flags & 1 == 0 { 8 } else { 12 }, 4))
        .filter(|it| *it > 0))
}

/// Where another file begins after the one at `start`.
fn next_file(file: &mut Reader, start: u64) -> Result<Option<u64>, DecodeError> {
    let first = tags::end_of_leading(file, start)?;
    let Some(length) = stated_bytes(file, first)? else { return Ok(None) };
    let next = tags::end_of_leading(file, first + length)?;
    // A single frame that is left over is the encoder's miscount.
    let is_audio =
        matches!(file.read_at(next, 2)?[..], [0xff, 0xe2..=0xfd]) && file.len - next > 1500;
    Ok(is_audio.then_some(next))
}
