//! The chunks of a WAV file, as real tools write them.

use std::ops::Range;

use super::{
    DecodeError, Downmix, Probed, SoundInfo,
    bytes::{Bytes, Reader, little_endian},
    pcm::{Encoding, PcmDecoder},
    probe_other, vorbis,
};

const EXTENSIBLE: u64 = 0xfffe;
/// Sizes from here up are what tools write when they cannot know the real one.
const UNKNOWN_SIZE: u64 = 0x7fff_0000;
const MOST_CHUNKS: usize = 4096;

#[derive(Default)]
struct Chunks {
    format: Option<Vec<u8>>,
    data: Option<Range<u64>>,
    missing_bytes: u64,
    fact_frames: Option<u64>,
    loop_region: Option<Range<u64>>,
}

pub(super) fn probe(bytes: Bytes) -> Result<Probed, DecodeError> {
    let chunks = walk(&mut bytes.open()?)?;
    let format = chunks.format.ok_or_else(|| DecodeError::damaged("it has no fmt chunk"))?;
    let data = bytes.part(chunks.data.ok_or_else(|| DecodeError::damaged("it has no data chunk"))?);
    let field = |offset, width| little_endian(&format, offset, width);
    let (tag, mask) =
        if field(0, 2) == EXTENSIBLE { (field(24, 2), field(20, 4)) } else { (field(0, 2), 0) };

    let mut probed = match tag {
        1 | 3 | 6 | 7 => {
            let (channels, bits) = (field(2, 2) as usize, field(14, 2));
            let mut info = SoundInfo::new("", field(4, 4), channels)?;
            // The block size gives the width of padded samples, but some tools get it wrong.
            let width = (field(12, 2) / channels as u64).max(bits.div_ceil(8));
            let width = if width > 4 && bits <= 32 { bits.div_ceil(8) } else { width };
            let encoding = Encoding::of(tag, bits, width, &data)?;
            info.format = format!("WAV, {}", encoding.name());
            info.frames = data.len() / (width * channels as u64);
            info.is_16_bit = encoding.width() <= 2;
            let open =
                move |_| Ok(Box::new(PcmDecoder::new(data.open()?, encoding, channels)) as _);
            Probed { info, downmix: Downmix::by_mask(channels, mask), open: Box::new(open) }
        }
        2 | 0x11 => {
            // Symphonia would walk the chunks again in its own way, and overflows on some, so it gets
            // only the two that it needs.
            SoundInfo::new("", field(4, 4), field(2, 2) as usize)?;
            let size = |length: u64| (length.min(u32::MAX.into()) as u32).to_le_bytes();
            let mut format = format.clone();
            format[..2].copy_from_slice(&(tag as u16).to_le_bytes());
            format.resize(format.len().next_multiple_of(2), 0);
            let chunks_head =
                [&b"WAVEfmt "[..], &size(format.len() as u64), &format, b"data", &size(data.len())]
                    .concat();
            let head =
                [&b"RIFF"[..], &size(chunks_head.len() as u64 + data.len()), &chunks_head].concat();
            let mut probed = probe_other(data.after(head), "WAV, ADPCM")?;
            // The last block is padded; `fact` says by how much, where it is to be believed.
            let padded = probed.info.frames.saturating_sub(field(18, 2))..probed.info.frames;
            probed.info.frames =
                chunks.fact_frames.filter(|frames| padded.contains(frames)).unwrap_or(padded.end);
            probed
        }
        0x55 => probe_other(data, "WAV, MP3")?,
        0x674f..=0x6751 | 0x676f..=0x6771 => vorbis::probe(data)
            .map_err(|_| DecodeError::codec("this kind of Ogg Vorbis inside a WAV file"))?,
        0x31 => return Err(DecodeError::codec("GSM inside a WAV file")),
        0x160..=0x166 => return Err(DecodeError::codec("WMA or XMA inside a WAV file")),
        other => return Err(DecodeError::codec(&format!("the WAV codec {other:#06x}"))),
    };
    probed.info.loop_region = chunks.loop_region.or(probed.info.loop_region);
    if chunks.missing_bytes > 0 {
        let missing = chunks.missing_bytes;
        probed
            .info
            .warnings
            .push(format!("cut short: {missing} bytes of audio are missing; what is there plays"));
    }
    Ok(probed)
}

fn walk(file: &mut Reader) -> Result<Chunks, DecodeError> {
    if file.read_at(8, 4)? != b"WAVE" {
        return Err(DecodeError::Unsupported("a RIFF file, but not a WAV file".to_owned()));
    }
    let (mut chunks, mut long_data_size, mut offset) = (Chunks::default(), None, 12);
    for _ in 0..MOST_CHUNKS {
        let header = file.read_at(offset, 8)?;
        let (Some(id), body) =
            (header.first_chunk::<4>().filter(|_| header.len() == 8), offset + 8)
        else {
            break;
        };
        let (mut size, left) = (little_endian(&header, 4, 4), file.len - body);
        let start = if id == b"data" { Vec::new() } else { file.read_at(body, size.min(64))? };
        match id {
            b"fmt " if size >= 14 => chunks.format = chunks.format.or(Some(start)),
            b"ds64" => long_data_size = Some(little_endian(&start, 8, 8)).filter(|size| *size > 0),
            b"fact" => chunks.fact_frames = Some(little_endian(&start, 0, 4)),
            // The stored end is the loop's last frame.
            b"smpl" if little_endian(&start, 28, 4) > 0 && start.len() >= 52 => {
                chunks.loop_region =
                    Some(little_endian(&start, 44, 4)..little_endian(&start, 48, 4) + 1);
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
        if size % 2 == 1 && (is_chunk_at(file, offset + 1)? || !is_chunk_at(file, offset)?) {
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
