//! The chunks of a WAV or Wave64 file, as real tools write them.

use std::{collections::HashMap, ops::Range};

use foley_core::FileMarker;

use crate::{
    DecodeError,
    internal::{Reader, little_endian},
};

/// No more is read of a list of markers or of their labels.
const LONGEST_LIST: u64 = 1 << 20;
/// Sizes from here up are what tools write when they cannot know the real one.
const UNKNOWN_SIZE: u64 = 0x7fff_0000;
const MOST_CHUNKS: usize = 4096;

#[derive(Default)]
pub(super) struct Chunks {
    pub format: Option<Vec<u8>>,
    pub data: Option<Range<u64>>,
    pub missing_bytes: u64,
    pub fact_frames: Option<u64>,
    pub loop_region: Option<Range<u64>>,
    pub tempo: Option<foley_core::FileTempo>,
    cues: Vec<u8>,
    labels: Vec<u8>,
}

impl Chunks {
    pub fn markers(&self) -> Vec<FileMarker> {
        let (mut labels, mut rest) = (HashMap::new(), &self.labels[..]);
        while let Some(body) =
            rest.get(8..).and_then(|after| after.get(..little_endian(rest, 4, 4) as usize))
        {
            if rest.starts_with(b"labl")
                && let Some(text) = body.get(4..)
            {
                labels.insert(little_endian(body, 0, 4), text);
            }
            rest = rest.get(8 + body.len().next_multiple_of(2)..).unwrap_or_default();
        }
        let marker = |cue: &[u8]| {
            let id = little_endian(cue, 0, 4);
            // Most tools write the frame twice, and some only in one of the two places.
            let frame = Some(little_endian(cue, 20, 4))
                .filter(|frame| *frame > 0)
                .unwrap_or(little_endian(cue, 4, 4));
            crate::info::marker(id, labels.get(&id).copied().unwrap_or_default(), frame)
        };
        self.cues.get(4..).unwrap_or_default().chunks_exact(24).map(marker).collect()
    }
}

pub(super) fn walk(file: &mut Reader) -> Result<Chunks, DecodeError> {
    // Wave64 has ids of 16 bytes, which start with WAV's, and sizes of 8 that count the header too.
    let is_wide = file.read_at(0, 4)? == b"riff";
    let header_size = if is_wide { 24 } else { 8 };
    if !file.read_at(header_size, 4)?.eq_ignore_ascii_case(b"WAVE") {
        return Err(DecodeError::Unsupported("a RIFF file, but not a WAV file".to_owned()));
    }
    let (mut chunks, mut long_data_size, mut offset) =
        (Chunks::default(), None, if is_wide { 40 } else { 12 });
    for _ in 0..MOST_CHUNKS {
        let header = file.read_at(offset, header_size)?;
        let (Some(id), body) = (
            header.first_chunk::<4>().filter(|_| header.len() as u64 == header_size),
            offset + header_size,
        ) else {
            break;
        };
        let mut size = if is_wide {
            little_endian(&header, 16, 8).saturating_sub(24)
        } else {
            little_endian(&header, 4, 4)
        };
        let left = file.len - body;
        let start = if id == b"data" { Vec::new() } else { file.read_at(body, size.min(128))? };
        match id {
            b"fmt " if size >= 14 => chunks.format = chunks.format.or(Some(start)),
            b"ds64" => long_data_size = Some(little_endian(&start, 8, 8)).filter(|size| *size > 0),
            b"fact" => chunks.fact_frames = Some(little_endian(&start, 0, 4)),
            b"acid" => chunks.tempo = crate::tempo_tags::acid_tempo(&start),
            // The stored end is the loop's last frame. Some tools write two zeros for no loop.
            b"smpl" if little_endian(&start, 28, 4) > 0 && start.len() >= 52 => {
                chunks.loop_region =
                    Some(little_endian(&start, 44, 4)..little_endian(&start, 48, 4) + 1)
                        .filter(|it| *it != (0..1));
            }
            b"cue " if chunks.cues.is_empty() => {
                chunks.cues = file.read_at(body, size.min(LONGEST_LIST))?
            }
            b"LIST" if start.starts_with(b"adtl") && chunks.labels.is_empty() => {
                chunks.labels = file.read_at(body + 4, (size - 4).min(LONGEST_LIST))?;
            }
            b"data" if chunks.data.is_none() => {
                let long_size = long_data_size.filter(|_| size == u64::from(u32::MAX));
                let is_unknown = (size >= UNKNOWN_SIZE && size > left)
                    || (size == 0 && !is_chunk_at(file, body)?);
                size = long_size.unwrap_or(if is_unknown { left } else { size });
                chunks.missing_bytes = size.saturating_sub(left);
                chunks.data = Some(body..body + size.min(left));
            }
            _ => {}
        }
        offset = body + size.min(left);
        // An odd-sized chunk should be padded, but not every tool does it.
        if is_wide {
            offset = offset.next_multiple_of(8);
        } else if size % 2 == 1 && (is_chunk_at(file, offset + 1)? || !is_chunk_at(file, offset)?) {
            offset += 1;
        }
    }
    Ok(chunks)
}

fn is_chunk_at(file: &mut Reader, offset: u64) -> Result<bool, DecodeError> {
    let header = file.read_at(offset, 8)?;
    let is_named = header.len() == 8
        && header[..4].iter().all(|byte| byte.is_ascii_alphanumeric() || b" _".contains(byte));
    Ok(is_named
        && (header.starts_with(b"data") || offset + 8 + little_endian(&header, 4, 4) <= file.len))
}
