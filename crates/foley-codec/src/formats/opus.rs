//! Ogg Opus. Ropus decodes in whole numbers, so its bits do not depend on floating-point rounding.

use std::{io::SeekFrom, sync::Arc};

use ogg::{OggReadError, Packet, PacketReader};
use ropus::{OpusMSDecoder, opus::decoder::opus_packet_get_nb_samples};

use super::comments::comments;
use crate::{
    DecodeError, SoundInfo,
    chain::probe_chain,
    decoder::{Chunk, Decoder, Probed},
    downmix::Downmix,
    internal::{Bytes, Reader, little_endian},
    restarting::Restarting,
};

const HERTZ: i32 = 48_000;
/// The most frames in a packet.
const LONGEST: usize = 5760;
/// A seek lands this early, which is four times what the standard asks for.
const RUN_UP: i64 = 16_384;

/// One stream of a file.
struct Link {
    serial: u32,
    head: Vec<u8>,
    /// Pages that start with a new packet of audio: the offset of each, and its first frame.
    pages: Vec<(u64, i64)>,
}

impl Link {
    fn channels(&self) -> usize {
        little_endian(&self.head, 9, 1) as usize
    }

    fn decoder(&self) -> Result<OpusMSDecoder, DecodeError> {
        let channels = self.channels();
        let plain = [1, channels.saturating_sub(1) as u8, 0, 1];
        let table = match self.head.get(18..) {
            Some([0, ..]) if channels <= 2 => &plain,
            Some([1 | 255, table @ ..]) if table.len() >= 2 + channels => table,
            _ => return Err(DecodeError::codec("Opus with this mapping of channels")),
        };
        let decoder = OpusMSDecoder::new(
            HERTZ,
            channels as i32,
            table[0].into(),
            table[1].into(),
            &table[2..],
        );
        let mut decoder =
            decoder.map_err(|_| DecodeError::damaged("its Opus header makes no sense"))?;
        decoder.set_gain((little_endian(&self.head, 16, 2) as i16).into());
        Ok(decoder)
    }
}

fn frames_in(packet: &Packet) -> i64 {
    let frames = (!packet.data.is_empty()).then(|| opus_packet_get_nb_samples(&packet.data, HERTZ));
    frames.and_then(Result::ok).unwrap_or(0).into()
}

/// `None` at the end of the file, and where it is damaged.
fn read(packets: &mut PacketReader<Reader>) -> Result<Option<Packet>, DecodeError> {
    match packets.read_packet() {
        Err(OggReadError::ReadError(error))
            if error.kind() != std::io::ErrorKind::UnexpectedEof =>
        {
            Err(error.into())
        }
        other => Ok(other.unwrap_or(None)),
    }
}

pub(super) fn probe(bytes: Bytes) -> Result<Probed, DecodeError> {
    probe_chain(&bytes, |start| {
        let (probed, length) = probe_link(bytes.part(start..u64::MAX))?;
        let has_more =
            bytes.open()?.read_at(start + length, 4)? == b"OggS" && !probed.info.is_cut_short;
        Ok((probed, has_more.then_some(start + length)))
    })
}

/// Also gives the stream's length in bytes.
fn probe_link(bytes: Bytes) -> Result<(Probed, u64), DecodeError> {
    let mut packets = PacketReader::new(bytes.open()?);
    let mut link = loop {
        let packet =
            read(&mut packets)?.ok_or_else(|| DecodeError::damaged("it has no Opus header"))?;
        if packet.data.starts_with(b"OpusHead") {
            break Link { serial: packet.stream_serial(), head: packet.data, pages: Vec::new() };
        }
    };
    let mut info = SoundInfo::new("Ogg Opus", HERTZ as u64, link.channels())?;
    link.decoder()?;
    let skipped = little_endian(&link.head, 10, 2) as i64;
    let (mut reached, mut offset, mut shift, mut is_closed) = (-skipped, 0, None, false);
    while !is_closed && let Some(packet) = read(&mut packets)? {
        if packet.stream_serial() != link.serial {
            continue;
        }
        is_closed = packet.last_in_stream();
        match packet.data.strip_prefix(b"OpusTags").filter(|_| link.pages.is_empty()) {
            Some(header) => info.take_tags(&comments(header)),
            None => {
                if link.pages.is_empty() {
                    link.pages.push((offset, reached));
                }
                reached += frames_in(&packet);
            }
        }
        if packet.last_in_page() {
            offset = packets.get_mut().position;
        }
        if packet.last_in_page() && !link.pages.is_empty() {
            // A stream that was cut from a longer one does not count from 0. Only its last page can end early.
            let stated = (packet.absgp_page() as i64).saturating_sub(skipped);
            let shift = *shift.get_or_insert(stated.saturating_sub(reached).max(0));
            if is_closed {
                reached = reached.min(stated.saturating_sub(shift));
            } else if starts_afresh(&bytes, offset, link.serial)? {
                link.pages.push((offset, reached));
            }
        }
    }
    if link.pages.is_empty() {
        return Err(DecodeError::damaged("it ends before any audio"));
    } else if !is_closed && offset < bytes.len() {
        info.warn_cut_short(&format!(" or damaged after byte {offset}; what comes before plays"));
    }
    (info.frames, info.is_16_bit) = (reached.max(0) as u64, true);
    link.pages.shrink_to_fit();
    let link = Arc::new(link);
    let open = move |bytes: Bytes, _| {
        let mut decoder = OpusDecoder {
            packets: PacketReader::new(bytes.open()?),
            opus: link.decoder()?,
            link: link.clone(),
            frame: 0,
            first: 0,
        };
        decoder.seek(0)?;
        Ok(Box::new(Restarting::new(decoder)) as _)
    };
    Ok((
        Probed { downmix: Downmix::vorbis(info.channels), info, bytes, open: Box::new(open) },
        offset,
    ))
}

/// Whether the page at `offset` is this stream's, and holds no rest of an earlier packet.
fn starts_afresh(bytes: &Bytes, offset: u64, serial: u32) -> Result<bool, DecodeError> {
    let header = bytes.open()?.read_at(offset, 18)?;
    Ok(header.len() == 18
        && header[5] & 1 == 0
        && little_endian(&header, 14, 4) == u64::from(serial))
}

struct OpusDecoder {
    packets: PacketReader<Reader>,
    link: Arc<Link>,
    opus: OpusMSDecoder,
    /// The start of the next packet.
    frame: i64,
    /// Packets that end before this frame are passed over.
    first: i64,
}

impl Decoder for OpusDecoder {
    fn seek(&mut self, frame: u64) -> Result<(), DecodeError> {
        self.first = if frame == 0 { i64::MIN } else { frame as i64 - RUN_UP };
        let pages = &self.link.pages;
        let (offset, start) =
            pages[pages.partition_point(|page| page.1 <= self.first).saturating_sub(1)];
        self.packets.delete_unread_packets();
        self.packets.seek_bytes(SeekFrom::Start(offset))?;
        (self.opus, self.frame) = (self.link.decoder()?, start);
        Ok(())
    }

    fn next(&mut self) -> Result<Option<Chunk>, DecodeError> {
        while let Some(packet) = read(&mut self.packets)? {
            let (start, channels) = (self.frame, self.link.channels());
            self.frame +=
                if packet.stream_serial() == self.link.serial { frames_in(&packet) } else { 0 };
            if self.frame == start || self.frame <= self.first {
                continue;
            }
            let (data, mut samples) =
                (&packet.data, vec![0; (self.frame - start) as usize * channels]);
            let room = (samples.len() / channels).min(LONGEST) as i32;
            // A bad packet is a gap, as in any player.
            if self.opus.decode(Some(data), data.len() as i32, &mut samples, room, false).is_ok() {
                let plane = |channel| {
                    samples
                        .chunks(channels)
                        .map(|it: &[i16]| f32::from(it[channel]) / 32_768.0)
                        .collect()
                };
                return Ok(Some(Chunk { start, planes: (0..channels).map(plane).collect() }));
            }
        }
        Ok(None)
    }
}
