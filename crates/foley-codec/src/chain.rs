//! Files that have been joined end to end.

use std::{ops::Range, sync::Arc};

use crate::{
    DecodeError,
    decoder::{Chunk, Decoder, OpenDecoder, Portability, Probed},
    internal::Bytes,
};

struct Part {
    bytes: Range<u64>,
    frames: Range<i64>,
    open: Box<OpenDecoder>,
}

/// Probes `bytes` as one sound. `probe` is given the offset of each part, and gives that of the next if there is one.
/// What it makes of a part must be read from all the bytes between the two.
pub(crate) fn probe_chain(
    bytes: &Bytes,
    probe: impl Fn(u64) -> Result<(Probed, Option<u64>), DecodeError>,
) -> Result<Probed, DecodeError> {
    let (first, mut next) = probe(0)?;
    if next.is_none() {
        return Ok(first);
    }
    let Probed { mut info, downmix, open, .. } = first;
    let mut parts =
        vec![Part { bytes: 0..next.unwrap_or(u64::MAX), frames: 0..info.frames as i64, open }];
    while let Some(start) = next.take() {
        match probe(start) {
            Ok((part, after))
                if (part.info.rate, part.info.channels) == (info.rate, info.channels) =>
            {
                let frames = info.frames as i64..(info.frames + part.info.frames) as i64;
                (info.frames, next) = (frames.end as u64, after);
                info.warnings.extend(part.info.warnings);
                parts.push(Part {
                    bytes: start..after.unwrap_or(u64::MAX),
                    frames,
                    open: part.open,
                });
            }
            Ok(_) => info.warn_unread(
                "another file has been joined to it, with another rate or other channels",
            ),
            Err(error) => {
                info.warn_unread(&format!("another file has been joined to it, and {error}"))
            }
        }
    }
    let parts: Arc<[Part]> = parts.into();
    let open = move |bytes, portability| {
        Ok(Box::new(ChainDecoder {
            parts: parts.clone(),
            bytes,
            portability,
            part: 0,
            decoder: None,
        }) as _)
    };
    Ok(Probed { info, downmix, bytes: bytes.clone(), open: Box::new(open) })
}

struct ChainDecoder {
    parts: Arc<[Part]>,
    bytes: Bytes,
    portability: Portability,
    part: usize,
    decoder: Option<Box<dyn Decoder>>,
}

impl ChainDecoder {
    fn decoder(&mut self) -> Result<&mut Box<dyn Decoder>, DecodeError> {
        let part = &self.parts[self.part];
        let open = || (part.open)(self.bytes.part(part.bytes.clone()), self.portability);
        let decoder = self.decoder.take().map_or_else(open, Ok)?;
        Ok(self.decoder.insert(decoder))
    }
}

impl Decoder for ChainDecoder {
    fn seek(&mut self, frame: u64) -> Result<(), DecodeError> {
        let part = self.parts.partition_point(|part| part.frames.start <= frame as i64) - 1;
        if std::mem::replace(&mut self.part, part) != part {
            self.decoder = None;
        }
        let within = frame - self.parts[part].frames.start as u64;
        self.decoder()?.seek(within)
    }

    fn next(&mut self) -> Result<Option<Chunk>, DecodeError> {
        while let Some(frames) = self.parts.get(self.part).map(|part| part.frames.clone()) {
            match self.decoder()?.next()? {
                Some(chunk) => {
                    return Ok(Some(
                        Chunk { start: chunk.start + frames.start, ..chunk }.within(frames),
                    ));
                }
                None => (self.part, self.decoder) = (self.part + 1, None),
            }
        }
        Ok(None)
    }
}
