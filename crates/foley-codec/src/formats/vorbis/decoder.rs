//! Decoding the packets of a scanned Ogg file.

use std::{io::SeekFrom, sync::Arc};

use ogg::{Packet, PacketReader};

use super::{Count, Link, synthesis::Synthesis};
use crate::{
    DecodeError,
    decoder::{Chunk, Decoder, Portability},
    internal::Reader,
};

pub(super) struct VorbisDecoder {
    packets: PacketReader<Reader>,
    start: u64,
    links: Arc<[Link]>,
    link: usize,
    count: Count,
    synthesis: Synthesis,
    portability: Portability,
}

impl VorbisDecoder {
    /// `file` has the bytes from the offset `start` on.
    pub fn new(
        file: Reader,
        start: u64,
        links: Arc<[Link]>,
        portability: Portability,
    ) -> Result<Self, DecodeError> {
        let (packets, synthesis) =
            (PacketReader::new(file), Synthesis::new(links[0].headers.codebooks()?, portability)?);
        let mut decoder = Self {
            packets,
            start,
            links,
            link: 0,
            count: Count::default(),
            synthesis,
            portability,
        };
        decoder.seek(0)?;
        Ok(decoder)
    }

    fn restart(&mut self, offset: u64) -> Result<(), DecodeError> {
        self.packets.delete_unread_packets();
        self.packets.seek_bytes(SeekFrom::Start(offset.saturating_sub(self.start)))?;
        self.count = Count::default();
        self.synthesis.forget();
        Ok(())
    }

    fn enter(&mut self, link: usize) -> Result<(), DecodeError> {
        if std::mem::replace(&mut self.link, link) != link {
            self.synthesis =
                Synthesis::new(self.links[link].headers.codebooks()?, self.portability)?;
        }
        Ok(())
    }

    /// The link's next audio packet, and its block size.
    fn packet(&mut self) -> Result<(Packet, i64), DecodeError> {
        let link = &self.links[self.link];
        loop {
            let packet = self.packets.read_packet_expected().map_err(|error| match error {
                ogg::OggReadError::ReadError(error) => error.into(),
                other => DecodeError::damaged(other),
            })?;
            if let Some(size) = (packet.stream_serial() == link.serial)
                .then(|| self.synthesis.codebooks.block_size(&packet.data))
                .flatten()
            {
                return Ok((packet, size));
            }
        }
    }

    fn decode(&mut self, packet: &Packet) -> Result<Vec<Vec<f32>>, DecodeError> {
        self.synthesis.decode(&packet.data)
    }

    /// Feeds the link's first packet. Lewton gives nothing for it, which loses the flat part of a
    /// long window before a short one. Decoded again, its output ends with that part.
    fn prime(&mut self) -> Result<Vec<Vec<f32>>, DecodeError> {
        let (packet, size) = self.packet()?;
        self.count.advance(size);
        self.decode(&packet)?;
        let again = self.decode(&packet).unwrap_or_default();
        self.synthesis.forget();
        self.decode(&packet)?;
        Ok(again)
    }

    /// Starts after the last packet of a page, and returns whether that was the page meant. It is
    /// not when the page holds only the tail of a packet.
    fn resume_after(&mut self, index: usize) -> Result<bool, DecodeError> {
        let page = self.links[self.link].pages[index];
        self.restart(page.offset)?;
        let (packet, size) = loop {
            let (packet, size) = self.packet()?;
            if packet.last_in_page() {
                break (packet, size);
            }
        };
        self.decode(&packet)?;
        self.count = Count { centre: page.centre, block_size: Some(size) };
        Ok(packet.absgp_page() == page.granule)
    }
}

impl Decoder for VorbisDecoder {
    fn rest(&mut self) {
        self.synthesis.rest();
    }

    fn seek(&mut self, frame: u64) -> Result<(), DecodeError> {
        self.enter(
            self.links.partition_point(|link| link.first_frame <= frame as i64).saturating_sub(1),
        )?;
        let link = &self.links[self.link];
        // The packet that primes the decoder keeps up to a quarter of a long block past its centre.
        let latest = frame as i64 - link.first_frame + link.skipped
            - (1 << self.synthesis.codebooks.ident.blocksize_1) / 4;
        let (early_pages, offset) =
            (link.pages.partition_point(|page| page.centre <= latest), link.offset);
        for index in (0..early_pages).rev().take(4) {
            if self.resume_after(index).unwrap_or(false) {
                return Ok(());
            }
        }
        self.restart(offset)
    }

    fn next(&mut self) -> Result<Option<Chunk>, DecodeError> {
        while self.count.centre - self.links[self.link].skipped >= self.links[self.link].frames {
            let Some(offset) = self.links.get(self.link + 1).map(|link| link.offset) else {
                return Ok(None);
            };
            self.enter(self.link + 1)?;
            self.restart(offset)?;
        }
        let flat_part = if self.count.block_size.is_none() { self.prime()? } else { Vec::new() };
        let (packet, size) = self.packet()?;
        let (centre, ahead) = (self.count.centre, self.count.advance(size));
        let mut start = if self.synthesis.runs_ahead() { ahead } else { centre };
        let mut planes = self.decode(&packet)?;
        if start > 0 && !flat_part.is_empty() {
            for (plane, first) in planes.iter_mut().zip(flat_part) {
                plane.splice(
                    ..0,
                    first[first.len().saturating_sub(start as usize)..].iter().copied(),
                );
            }
            start = 0;
        }

        let link = &self.links[self.link];
        let start = start - link.skipped;
        for plane in &mut planes {
            plane.truncate((link.frames - start).max(0) as usize);
            plane.drain(..((-start).max(0) as usize).min(plane.len()));
        }
        Ok(Some(Chunk { start: link.first_frame + start.max(0), planes }))
    }
}
