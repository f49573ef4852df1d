//! FLAC files, whose headers do not always agree with their frames.

use symphonia::core::{checksum::Crc16Ansi, io::Monitor};

use super::{Optional, Reading, Survey};
use crate::{
    DecodeError,
    decoder::Probed,
    formats::tags,
    internal::{Bytes, Reader, big_endian},
};

const MOST_BLOCKS: usize = 4096;
/// Where the least and the greatest block size end.
const SIZES_END: u64 = 12;

pub(super) fn probe(bytes: &Bytes) -> Result<Probed, DecodeError> {
    let bytes = bytes.part(0..tags::start_of_trailing(&mut bytes.open()?)?);
    let mut file = bytes.open()?;
    let (audio, mut head) = (start_of_audio(&mut file)?, file.read_at(0, SIZES_END)?);
    let (least, most) = (big_endian(&head, 8, 2), big_endian(&head, 10, 2));
    let counts_samples = file.read_at(audio, 2)? == [0xff, 0xf9];
    let mut reading = Reading::new(Optional::Flac);
    // Symphonia drops each frame that is not numbered as those two sizes suggest. Early encoders varied the size with
    // no mark in the frame.
    let plain = if head.len() as u64 == SIZES_END && counts_samples == (least == most) {
        let least = if counts_samples { most.saturating_sub(1).max(16) } else { most };
        head[8..10].copy_from_slice(&(least as u16).to_be_bytes());
        reading.counts_frames = !counts_samples;
        bytes.part(SIZES_END..u64::MAX).after(head)
    } else {
        bytes.clone()
    };
    let mut survey = Survey::of(plain, reading)?;
    // A frame is never longer than its samples as they are, so more than that has not been cut off, but refused.
    let longest_frame =
        most * survey.info.channels as u64 * if survey.info.is_16_bit { 2 } else { 4 } + 64;
    let unread = bytes.len().saturating_sub(audio + survey.packet_bytes);
    let is_whole = survey.stated_frames == Some(survey.info.frames);
    let is_padding =
        file.read_at(bytes.len() - unread, unread.min(4096))?.iter().all(|byte| *byte == 0);
    let is_refused =
        !is_padding && (survey.stated_frames.is_none() || unread > longest_frame || is_whole);
    if is_refused || survey.has_other_frames || holds_more_frames(&survey.last_packet) {
        survey.info.warn_unread(
            "its other frames change in rate, channels or bits, are another file's, or are damaged",
        );
        return Ok(survey.into());
    }
    Ok(survey.with_warning().into())
}

/// Symphonia takes the frames that it refuses for the end of the one before them. A frame really ends where its
/// checksum comes to 0.
fn holds_more_frames(packet: &[u8]) -> bool {
    let mut checksum = Crc16Ansi::new(0);
    packet.windows(3).any(|bytes| {
        checksum.process_byte(bytes[0]);
        checksum.crc() == 0 && matches!(bytes[1..], [0xff, 0xf8 | 0xf9])
    })
}

fn start_of_audio(file: &mut Reader) -> Result<u64, DecodeError> {
    let mut offset = 4;
    for _ in 0..MOST_BLOCKS {
        let header = file.read_at(offset, 4)?;
        offset += 4 + big_endian(&header, 1, 3);
        if header.first().is_none_or(|kind| kind & 0x80 != 0) {
            break;
        }
    }
    Ok(offset)
}
