//! One reader of a file, through Symphonia.

use std::{
    io,
    io::{ErrorKind, Read, Seek, SeekFrom},
};

use symphonia::{
    core::{
        codecs::audio::{AudioCodecParameters, AudioDecoder, well_known as codecs},
        errors::Error,
        formats::{
            FormatReader, SeekMode, SeekTo, TrackType,
            probe::{Hint, Probe},
        },
        io::{MediaSource, MediaSourceStream},
        packet::Packet,
        units::{Duration, Timestamp},
    },
    default::{formats, meta::Id3v2Reader},
};

use super::Optional;
use crate::{
    DecodeError,
    decoder::{Chunk, Decoder},
    internal::{Bytes, Reader},
};

/// An MP3 or AAC frame leans on those before it, so a seek lands this early.
const RUN_UP: u64 = 16_384;

struct Source {
    reader: Reader,
    is_seekable: bool,
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer)
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }
}

impl MediaSource for Source {
    fn is_seekable(&self) -> bool {
        self.is_seekable
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.reader.len)
    }
}

/// How a file is to be read.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub format: Optional,
    /// Frames of an encoder's delay that Symphonia does not know of.
    pub skipped: u64,
    /// Whether its timestamps are wrong, so that frames have to be counted from its start.
    pub counts_frames: bool,
}

impl Reading {
    pub fn new(format: Optional) -> Self {
        Self { format, skipped: 0, counts_frames: false }
    }

    /// A probe searches the bytes for any format that it knows, so it is told only of the one that is meant.
    fn probe(self) -> Probe {
        let mut readers = Probe::new();
        match self.format {
            Optional::Adpcm => readers.register_format::<formats::WavReader<'_>>(),
            Optional::Flac => readers.register_format::<formats::FlacReader<'_>>(),
            Optional::OggFlac => readers.register_format::<formats::OggReader<'_>>(),
            Optional::Aiff => readers.register_format::<formats::AiffReader<'_>>(),
            #[cfg(feature = "aac")]
            Optional::Mp4 => readers.register_format::<formats::IsoMp4Reader<'_>>(),
            #[cfg(feature = "aac")]
            Optional::Adts => readers.register_format::<formats::AdtsReader<'_>>(),
            #[cfg(feature = "caf")]
            Optional::Caf => readers.register_format::<formats::CafReader<'_>>(),
            _ => {
                readers.register_format::<formats::MpaReader<'_>>();
                readers.register_metadata::<Id3v2Reader<'_>>();
            }
        }
        readers
    }
}

pub(super) struct Track {
    bytes: Bytes,
    reading: Reading,
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    id: u32,
    pub parameters: AudioCodecParameters,
    pub stated_frames: Option<u64>,
    pub delay: Option<u32>,
    /// Whether reading has stopped at the start of another stream.
    pub has_another: bool,
    /// The frames of the packets so far, and the frame before which they are not decoded.
    counted: i64,
    first: i64,
}

fn name_of(parameters: &AudioCodecParameters) -> &'static str {
    let names = [
        (codecs::CODEC_ID_AAC, "AAC"),
        (codecs::CODEC_ID_ALAC, "ALAC"),
        (codecs::CODEC_ID_FLAC, "FLAC"),
        (codecs::CODEC_ID_MP3, "MP3"),
        (codecs::CODEC_ID_MP2, "MPEG layer 2"),
        (codecs::CODEC_ID_MP1, "MPEG layer 1"),
        (codecs::CODEC_ID_OPUS, "Opus"),
        (codecs::CODEC_ID_AC3, "AC-3"),
        (codecs::CODEC_ID_EAC3, "E-AC-3"),
        (codecs::CODEC_ID_ADPCM_IMA_QT, "IMA ADPCM"),
    ];
    let other = if parameters.bits_per_sample.is_some() { "PCM" } else { "an unknown codec" };
    names.iter().find(|(codec, _)| *codec == parameters.codec).map_or(other, |(_, name)| name)
}

impl Track {
    pub fn open(bytes: Bytes, reading: Reading) -> Result<Self, DecodeError> {
        let readers = reading.probe();
        let probe = |is_seekable| {
            let source = Box::new(Source { reader: bytes.open()?, is_seekable });
            let source = MediaSourceStream::new(source, Default::default());
            readers.probe(&Hint::new(), source, Default::default(), Default::default())
        };
        // Where it can seek, it looks for chunks after the audio, and so fails on a file that is cut short.
        let reader = probe(true).or_else(|error| probe(false).map_err(|_| error))?;
        let track = reader.default_track(TrackType::Audio);
        let audio =
            track.and_then(|track| Some((track, track.codec_params.as_ref()?.audio()?.clone())));
        let (track, mut parameters) =
            audio.ok_or_else(|| DecodeError::damaged("it has no audio track"))?;
        let decoder =
            symphonia::default::get_codecs().make_audio_decoder(&parameters, &Default::default());
        let decoder = decoder.map_err(|error| match (error, name_of(&parameters)) {
            (Error::Unsupported(_), "AAC") => {
                DecodeError::codec("AAC that is not AAC-LC in mono or stereo")
            }
            (Error::Unsupported(_), name) => {
                DecodeError::codec(&format!("{name} in this kind of file"))
            }
            (other, _) => other.into(),
        })?;
        // Some containers leave the channels to the codec's own header.
        let buffer = decoder.last_decoded();
        parameters.channels =
            parameters.channels.or_else(|| Some(buffer.spec().channels().clone()));
        let is_in_frames =
            track.time_base.is_none_or(|base| Some(base.denom.get()) == parameters.sample_rate);
        if !is_in_frames {
            return Err(DecodeError::codec(&format!(
                "{} that is not timed in frames",
                name_of(&parameters)
            )));
        }
        let (id, stated_frames, delay) = (track.id, track.num_frames, track.delay);
        Ok(Self {
            bytes,
            reading,
            id,
            stated_frames,
            delay,
            parameters,
            reader,
            decoder,
            has_another: false,
            counted: 0,
            first: i64::MIN,
        })
    }

    pub fn codec_name(&self) -> &'static str {
        name_of(&self.parameters)
    }

    pub fn is_aac(&self) -> bool {
        self.parameters.codec == codecs::CODEC_ID_AAC
    }

    pub fn tags(&mut self) -> Vec<(String, String)> {
        let mut log = self.reader.metadata();
        let tags = log.skip_to_latest().into_iter().flat_map(|revision| &revision.media.tags);
        tags.map(|tag| (tag.raw.key.clone(), tag.raw.value.to_string())).collect()
    }

    pub fn packet(&mut self) -> Result<Option<Packet>, DecodeError> {
        loop {
            let mut packet = match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.id => continue,
                Ok(Some(packet)) => packet,
                Ok(None) => return Ok(None),
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    return Ok(None);
                }
                Err(Error::ResetRequired) => {
                    self.has_another = true;
                    return Ok(None);
                }
                Err(other) => return Err(other.into()),
            };
            if self.reading.counts_frames {
                packet.pts = Timestamp::new(self.counted);
                self.counted += packet.dur.get() as i64;
            }
            // It would cut an MP3 at a length that it has only guessed.
            if self.delay.is_none()
                && matches!(self.reading.format, Optional::Mp3 | Optional::Mp3InWav)
            {
                packet.trim_end = Duration::ZERO;
            }
            return Ok(Some(packet));
        }
    }

    fn reopen(&mut self) -> Result<(), DecodeError> {
        Self::open(self.bytes.clone(), self.reading).map(|fresh| *self = fresh)
    }
}

impl Decoder for Track {
    fn seek(&mut self, frame: u64) -> Result<(), DecodeError> {
        // AAC's noise has a state that a reset leaves, and a seek in CAF is only right from the start.
        if self.is_aac() || self.reading.format == Optional::Caf {
            self.reopen()?;
        }
        let early = (frame + self.reading.skipped)
            .checked_sub(RUN_UP)
            .filter(|_| frame > 0)
            .map(|it| it as i64);
        let landed = early.filter(|_| !self.reading.counts_frames).and_then(|early| {
            let to = SeekTo::Timestamp { ts: Timestamp::new(early), track_id: self.id };
            self.reader
                .seek(SeekMode::Accurate, to)
                .ok()
                .filter(|landed| landed.actual_ts.get() <= early)
        });
        match landed {
            Some(_) => self.decoder.reset(),
            None => self.reopen()?,
        }
        self.first = early.filter(|_| landed.is_none()).unwrap_or(i64::MIN);
        Ok(())
    }

    fn next(&mut self) -> Result<Option<Chunk>, DecodeError> {
        while let Some(packet) = self.packet()? {
            if packet.pts.get().saturating_add_unsigned(packet.dur.get()) < self.first {
                continue;
            }
            match self.decoder.decode(&packet) {
                Ok(audio) => {
                    let mut planes = Vec::new();
                    audio.copy_to_vecs_planar::<f32>(&mut planes);
                    let start = packet.pts.get().saturating_add_unsigned(packet.trim_start.get());
                    return Ok(Some(Chunk {
                        start: start.saturating_sub_unsigned(self.reading.skipped),
                        planes,
                    }));
                }
                // A packet that is bad or cut short is a gap, as in any player.
                Err(Error::DecodeError(_) | Error::IoError(_)) => {}
                Err(other) => return Err(other.into()),
            }
        }
        Ok(None)
    }
}
