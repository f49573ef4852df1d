//! What Symphonia leaves unread in Apple's formats: an encoder's delay, and the layout of the speakers.

use std::ops::Range;

use super::{Optional, Reading, Survey};
use crate::{
    DecodeError,
    decoder::Probed,
    downmix::Downmix,
    internal::{Bytes, Reader, big_endian},
};

const MOST_CHUNKS: usize = 4096;

/// The layouts that Core Audio numbers from 108 on. A digit is the bit of that speaker in a WAV mask.
const LAYOUTS: [(u64, &[u8]); 23] = [
    (108, &[0, 1, 4, 5]),
    (109, &[0, 1, 4, 5, 2]),
    (110, &[0, 1, 4, 5, 2, 8]),
    (113, &[0, 1, 2]),
    (114, &[2, 0, 1]),
    (115, &[0, 1, 2, 8]),
    (116, &[2, 0, 1, 8]),
    (117, &[0, 1, 2, 4, 5]),
    (118, &[0, 1, 4, 5, 2]),
    (119, &[0, 2, 1, 4, 5]),
    (120, &[2, 0, 1, 4, 5]),
    (121, &[0, 1, 2, 3, 4, 5]),
    (122, &[0, 1, 4, 5, 2, 3]),
    (123, &[0, 2, 1, 4, 5, 3]),
    (124, &[2, 0, 1, 4, 5, 3]),
    (125, &[0, 1, 2, 3, 4, 5, 8]),
    (126, &[0, 1, 2, 3, 4, 5, 6, 7]),
    (127, &[2, 6, 7, 0, 1, 4, 5, 3]),
    (128, &[0, 1, 2, 3, 9, 10, 4, 5]),
    (129, &[0, 1, 4, 5, 2, 3, 6, 7]),
    (132, &[0, 1, 4, 5]),
    (133, &[0, 1, 3]),
    (136, &[0, 1, 2, 3]),
];

/// What an AIFF file's `CHAN` chunk, or a CAF file's `chan`, says of its `channels`.
pub(super) fn layout(chunk: &[u8], channels: usize) -> Option<Downmix> {
    let speakers = match big_endian(chunk, 0, 2) {
        // Each channel has a label: one more than its bit, or for the rear pair, 33 and 34.
        0 => {
            let labels = (0..big_endian(chunk, 8, 4).min(64) as usize)
                .map(|index| big_endian(chunk, 12 + 20 * index, 4));
            labels
                .map(|label| {
                    if label >= 33 { label - 29 } else { label.wrapping_sub(1) }.min(255) as u8
                })
                .collect()
        }
        1 => return Some(Downmix::by_mask(channels, big_endian(chunk, 4, 4))),
        tag => LAYOUTS.iter().find(|(own, _)| *own == tag)?.1.to_vec(),
    };
    (speakers.len() == channels).then(|| Downmix::of_speakers(&speakers))
}

pub(super) fn probe_caf(bytes: Bytes) -> Result<Probed, DecodeError> {
    let (mut file, mut offset) = (bytes.open()?, 8u64);
    let mut survey = Survey::of(bytes, Reading::new(Optional::Caf))?.with_warning();
    // The decoders of other codecs put the channels in WAV's order.
    for _ in (0..MOST_CHUNKS).take_while(|_| survey.info.format.ends_with("PCM")) {
        let chunk = file.read_at(offset, 1024)?;
        if chunk.len() < 12 {
            break;
        } else if chunk.starts_with(b"chan") {
            survey.downmix = layout(&chunk[12..], survey.info.channels).unwrap_or(survey.downmix);
            break;
        }
        offset = (offset + 12).saturating_add(big_endian(&chunk, 4, 8));
    }
    Ok(survey.into())
}

/// The bodies of the boxes called `name` in a part of an MP4 file.
fn boxes(
    file: &mut Reader,
    mut within: Range<u64>,
    name: &[u8],
) -> Result<Vec<Range<u64>>, DecodeError> {
    let mut found = Vec::new();
    for _ in 0..MOST_CHUNKS {
        let header = file.read_at(within.start, 16)?;
        let size = Some(big_endian(&header, 0, 4))
            .filter(|size| *size != 1)
            .unwrap_or(big_endian(&header, 8, 8));
        if size < 8 || size > within.end - within.start {
            break;
        } else if header.get(4..8) == Some(name) {
            found.push(within.start + 8..within.start + size);
        }
        within.start += size;
    }
    Ok(found)
}

/// The frame at which the edit list of a file's only track starts to play it.
fn start_of_edit(file: &mut Reader) -> Result<Option<u64>, DecodeError> {
    let mut within = 0..file.len;
    for name in [b"moov", b"trak", b"edts", b"elst"] {
        let Ok([only]) = <[_; 1]>::try_from(boxes(file, within, name)?) else { return Ok(None) };
        within = only;
    }
    let list = file.read_at(within.start, 24)?;
    let width = if list.first() == Some(&1) { 8 } else { 4 };
    // A negative start is a wait before the track.
    Ok(Some(big_endian(&list, 8 + width, width)).filter(|start| *start < 1 << 31))
}

pub(super) fn probe_mp4(bytes: Bytes) -> Result<Probed, DecodeError> {
    let edit = start_of_edit(&mut bytes.open()?)?;
    let mut survey = Survey::of(bytes, Reading::new(Optional::Mp4))?.with_warning();
    // Apple's encoder writes its delay, its padding and the length in a tag instead.
    let tag = survey.tags.iter().find(|(key, _)| key.ends_with("iTunSMPB"));
    let field = |index| u64::from_str_radix(tag?.1.split_whitespace().nth(index)?, 16).ok();
    survey.reading.skipped = field(1).or(edit).unwrap_or(0).min(survey.info.frames);
    survey.info.frames = (survey.info.frames - survey.reading.skipped)
        .min(field(3).filter(|it| *it > 0).unwrap_or(u64::MAX));
    Ok(survey.into())
}
