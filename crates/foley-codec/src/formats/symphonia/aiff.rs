//! The chunks of an AIFF file. Symphonia is given only the two that hold the audio.

use std::ops::Range;

use foley_core::FileMarker;

use super::{Optional, Reading, Survey, apple::layout};
use crate::{
    DecodeError,
    decoder::Probed,
    internal::{Bytes, Reader, big_endian},
};

const MOST_CHUNKS: usize = 4096;
/// No more of a chunk is read, other than the audio.
const LONGEST: u64 = 1 << 16;
const PLAIN_CODECS: [&[u8]; 11] = [
    b"none", b"twos", b"sowt", b"raw ", b"in24", b"in32", b"23ni", b"fl32", b"fl64", b"alaw",
    b"ulaw",
];

#[derive(Default)]
struct Chunks {
    common: Option<Vec<u8>>,
    audio: Option<Range<u64>>,
    is_cut_short: bool,
    is_in_blocks: bool,
    markers: Vec<(u64, FileMarker)>,
    instrument: Vec<u8>,
    channels: Vec<u8>,
}

pub(super) fn probe(bytes: &Bytes) -> Result<Probed, DecodeError> {
    let mut file = bytes.open()?;
    let (kind, chunks) = (file.read_at(8, 4)?, walk(&mut file)?);
    if kind != b"AIFF" && kind != b"AIFC" {
        return Err(DecodeError::Unsupported("an IFF file, but not an AIFF file".to_owned()));
    }
    let mut common = chunks.common.ok_or_else(|| DecodeError::damaged("it has no COMM chunk"))?;
    common.resize(if kind == b"AIFC" { 22 } else { 18 }, 0);
    if kind == b"AIFC" {
        check_codec(&common[18..])?;
        // The codec's name in words, left empty.
        common.extend([0, 0]);
    }
    let audio = bytes.part(chunks.audio.unwrap_or_default());
    let size = |length: u64| (length.min(u64::from(u32::MAX) - 1) as u32).to_be_bytes();
    let head = [
        &kind[..],
        b"COMM",
        &size(common.len() as u64),
        &common,
        b"SSND",
        &size(audio.len() + 8),
        &[0; 8],
    ]
    .concat();
    let head = [&b"FORM"[..], &size(head.len() as u64 + audio.len()), &head].concat();
    let mut survey = Survey::of(audio.after(head), Reading::new(Optional::Aiff))?;
    // Audio that is aligned to blocks is padded.
    if let stated @ 1.. = big_endian(&common, 2, 4)
        && chunks.is_in_blocks
    {
        survey.info.frames = survey.info.frames.min(stated);
    }
    if chunks.is_cut_short {
        survey.info.warn_cut_short(": it ends before its header says; what is there plays");
    }
    survey.downmix = layout(&chunks.channels, survey.info.channels).unwrap_or(survey.downmix);

    // The sustain loop and the release loop: each has a mode, and the ids of two markers.
    let loops =
        [8, 14].map(|at| [at, at + 2, at + 4].map(|at| big_endian(&chunks.instrument, at, 2)));
    let ends = || loops.iter().filter(|[mode, ..]| *mode > 0).map(|[_, start, end]| [*start, *end]);
    let frame =
        |id| chunks.markers.iter().find(|(own, _)| *own == id).map(|(_, marker)| marker.frame);
    survey.info.loop_region =
        ends().find_map(|[start, end]| Some(frame(start)?..frame(end)?)).filter(|it| it.end > 0);
    let others = chunks.markers.iter().filter(|(id, _)| !ends().any(|ids| ids.contains(id)));
    survey.info.markers = others.map(|(_, marker)| marker.clone()).collect();
    Ok(survey.into())
}

fn check_codec(id: &[u8]) -> Result<(), DecodeError> {
    let name = match &id.to_ascii_lowercase()[..] {
        plain if PLAIN_CODECS.contains(&plain) => return Ok(()),
        b"ima4" => "IMA ADPCM".to_owned(),
        b"mac3" | b"mac6" => "MACE".to_owned(),
        b"gsm " => "GSM".to_owned(),
        b"qdmc" | b"qdm2" => "QDesign Music".to_owned(),
        b"qclp" => "Qualcomm PureVoice".to_owned(),
        _ => format!("the codec \"{}\"", id.escape_ascii()),
    };
    Err(DecodeError::codec(&format!("{name} inside an AIFF file")))
}

fn walk(file: &mut Reader) -> Result<Chunks, DecodeError> {
    let (mut chunks, mut offset) = (Chunks::default(), 12);
    for _ in 0..MOST_CHUNKS {
        let header = file.read_at(offset, 8)?;
        let (Some(id), body) =
            (header.first_chunk::<4>().filter(|_| header.len() == 8), offset + 8)
        else {
            break;
        };
        let size = big_endian(&header, 4, 4);
        let mut read = |most: u64| file.read_at(body, size.min(most));
        match id {
            b"COMM" => chunks.common = chunks.common.or(Some(read(64)?)),
            b"MARK" if chunks.markers.is_empty() => chunks.markers = markers(&read(LONGEST)?),
            b"INST" => chunks.instrument = read(20)?,
            b"CHAN" => chunks.channels = read(1024)?,
            b"SSND" if chunks.audio.is_none() => {
                let fields = read(8)?;
                let start = body + 8 + big_endian(&fields, 0, 4);
                chunks.is_in_blocks = big_endian(&fields, 4, 4) > 0;
                // A program that writes to a pipe cannot know the size.
                if !(8..0x7f00_0000).contains(&size) && (size < 8 || body + size > file.len) {
                    chunks.audio = Some(start..file.len);
                    break;
                }
                (chunks.audio, chunks.is_cut_short) =
                    (Some(start..body + size), body + size > file.len);
            }
            _ => {}
        }
        offset = body + size.next_multiple_of(2);
    }
    Ok(chunks)
}

/// Each has an id, a frame, and a name that is padded to an even length.
fn markers(chunk: &[u8]) -> Vec<(u64, FileMarker)> {
    let mut rest = chunk.get(2..).unwrap_or_default();
    let next = || {
        let (id, frame, length) =
            (big_endian(rest, 0, 2), big_endian(rest, 2, 4), usize::from(*rest.get(6)?));
        let marker = crate::info::marker(id, rest.get(7..7 + length)?, frame);
        rest = rest.get((7 + length).next_multiple_of(2)..).unwrap_or_default();
        Some((id, marker))
    };
    std::iter::from_fn(next).collect()
}
