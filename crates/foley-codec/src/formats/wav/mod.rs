//! WAV and Wave64 files, and the codecs that they can hold.

mod chunks;
mod pcm;

use super::{Optional, vorbis};
use crate::{
    DecodeError, SoundInfo,
    decoder::Probed,
    downmix::Downmix,
    internal::{Bytes, little_endian},
};
use pcm::{Encoding, PcmDecoder};

const EXTENSIBLE: u64 = 0xfffe;

pub(super) fn probe(bytes: Bytes) -> Result<Probed, DecodeError> {
    let mut file = bytes.open()?;
    let chunks = chunks::walk(&mut file)?;
    let (markers, is_wave64) = (chunks.markers(), file.read_at(0, 4)? == b"riff");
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
            if is_wave64 {
                info.frames -= padding(&data, width * channels as u64)?;
            }
            info.is_16_bit = encoding.width() <= 2;
            let open = move |data: Bytes, _| {
                Ok(Box::new(PcmDecoder::new(data.open()?, encoding, channels)) as _)
            };
            Probed {
                info,
                downmix: Downmix::by_mask(channels, mask),
                bytes: data,
                open: Box::new(open),
            }
        }
        2 | 0x11 => {
            // Symphonia would walk the chunks again in its own way, and overflows on some, so it gets
            // only the two that it needs.
            SoundInfo::new("", field(4, 4), field(2, 2) as usize)?;
            let size = |length: u64| (length.min(u32::MAX.into()) as u32).to_le_bytes();
            let mut format = format.clone();
            if field(0, 2) == EXTENSIBLE && format.len() >= 40 {
                // The codec's own fields follow those of the extension, if they are there at all.
                let own = format.drain(16..).skip(24).collect::<Vec<_>>();
                let own =
                    if own.is_empty() { (field(18, 2) as u16).to_le_bytes().to_vec() } else { own };
                format.extend((own.len() as u16).to_le_bytes().iter().chain(&own));
            }
            let block_frames = little_endian(&format, 18, 2);
            format[..2].copy_from_slice(&(tag as u16).to_le_bytes());
            format.resize(format.len().next_multiple_of(2), 0);
            let chunks_head =
                [&b"WAVEfmt "[..], &size(format.len() as u64), &format, b"data", &size(data.len())]
                    .concat();
            let head =
                [&b"RIFF"[..], &size(chunks_head.len() as u64 + data.len()), &chunks_head].concat();
            let mut probed = Optional::Adpcm.probe(data.after(head))?;
            // The last block is padded; `fact` says by how much, where it is to be believed.
            let padded = probed.info.frames.saturating_sub(block_frames)..probed.info.frames;
            probed.info.frames =
                chunks.fact_frames.filter(|frames| padded.contains(frames)).unwrap_or(padded.end);
            probed
        }
        0x55 => Optional::Mp3InWav.probe(data)?,
        0x674f..=0x6751 | 0x676f..=0x6771 => vorbis::probe(data)
            .map_err(|_| DecodeError::codec("this kind of Ogg Vorbis inside a WAV file"))?,
        0x31 => return Err(DecodeError::codec("GSM inside a WAV file")),
        0x160..=0x166 => return Err(DecodeError::codec("WMA or XMA inside a WAV file")),
        other => return Err(DecodeError::codec(&format!("the WAV codec {other:#06x}"))),
    };
    probed.info.loop_region = chunks.loop_region.or(probed.info.loop_region);
    probed.info.markers = markers;
    if is_wave64 {
        probed.info.format = probed.info.format.replace("WAV", "Wave64");
    }
    probed.info.tempo = chunks.tempo.or(probed.info.tempo);
    if chunks.missing_bytes > 0 {
        let missing = chunks.missing_bytes;
        probed.info.warn_cut_short(&format!(
            ": {missing} bytes of audio are missing; what is there plays"
        ));
    }
    Ok(probed)
}

/// FFmpeg pads a Wave64 file's audio with zeros to a multiple of 8 bytes, and counts them in its size. These are the
/// frames of silence that are few enough to be that.
fn padding(data: &Bytes, frame_bytes: u64) -> Result<u64, DecodeError> {
    let end = data.len() / frame_bytes * frame_bytes;
    let tail =
        data.open()?.read_at(end.saturating_sub(8 * frame_bytes), end.min(8 * frame_bytes))?;
    let silent = tail
        .rchunks(frame_bytes as usize)
        .take_while(|frame| frame.iter().all(|byte| *byte == 0))
        .count() as u64;
    let is_padding = data.len().is_multiple_of(8) && data.len() - end + silent * frame_bytes < 8;
    Ok(if is_padding { silent } else { 0 })
}
