//! What taggers and recorders put around the audio of any format.

use std::io;

use crate::internal::{Reader, little_endian};

/// So many tags and blocks of zeros are passed over at either end.
const MOST_PARTS: usize = 1024;
const BLOCK: u64 = 4096;

/// The length of the ID3v2 tag that has this header or footer.
fn id3_length(header: &[u8]) -> u64 {
    let size = header[6..10].iter().fold(0, |size, byte| size << 7 | u64::from(byte & 0x7f));
    size + if header[5] & 0x10 == 0 { 10 } else { 20 }
}

/// The first byte from `offset` on that is neither in a tag nor a zero.
pub(super) fn end_of_leading(file: &mut Reader, mut offset: u64) -> io::Result<u64> {
    for _ in 0..MOST_PARTS {
        offset += match &file.read_at(offset, 32)?[..] {
            header @ [b'I', b'D', b'3', _, _, _, _, _, _, _, ..] => id3_length(header),
            [b'T', b'A', b'G', ..] => 128,
            header if header.starts_with(b"APETAGEX") => 32 + little_endian(header, 12, 4),
            [0, ..] => {
                file.read_at(offset, BLOCK)?.iter().take_while(|byte| **byte == 0).count() as u64
            }
            _ => break,
        };
    }
    Ok(offset)
}

/// Where the tags at the end of a file start. Zeros are left, since audio can end with them.
#[cfg(feature = "symphonia")]
pub(super) fn start_of_trailing(file: &mut Reader) -> io::Result<u64> {
    let mut end = file.len;
    for _ in 0..MOST_PARTS {
        let start = end.saturating_sub(128);
        let tail = file.read_at(start, end - start)?;
        let last = |count: usize| tail.len().checked_sub(count).map_or(&[][..], |at| &tail[at..]);
        let length = if last(32).starts_with(b"APETAGEX") {
            let has_header = little_endian(last(32), 20, 4) >> 31;
            little_endian(last(32), 12, 4) + 32 * has_header
        } else if last(10).starts_with(b"3DI") {
            id3_length(last(10))
        } else if last(128).starts_with(b"TAG") {
            128
        } else if let Some(length) = trailing_id3(file, end)? {
            length
        } else {
            break;
        };
        let Some(before) = end.checked_sub(length) else { break };
        end = before;
    }
    Ok(end)
}

/// The length of an ID3v2 tag that ends at `end` and has no footer, if it is short enough to hold no picture.
#[cfg(feature = "symphonia")]
fn trailing_id3(file: &mut Reader, end: u64) -> io::Result<Option<u64>> {
    let tail = file.read_at(end.saturating_sub(4 * BLOCK), end.min(4 * BLOCK))?;
    let mut headers = tail.windows(10).zip((0..=tail.len() as u64).rev());
    Ok(headers
        .find(|(header, left)| header.starts_with(b"ID3") && id3_length(header) == *left)
        .map(|(_, left)| left))
}
