//! FLAC, MP3, AIFF and ADPCM, through Symphonia.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

use symphonia::core::{
    audio::Channels,
    codecs::audio::{AudioCodecParameters, AudioDecoder},
    errors::Error,
    formats::{
        FormatReader, SeekMode, SeekTo, TrackType,
        probe::{Hint, Probe},
    },
    io::{MediaSource, MediaSourceStream},
    packet::Packet,
    units::Timestamp,
};

use symphonia::default::{
    formats::{AiffReader, FlacReader, MpaReader, WavReader},
    meta::Id3v2Reader,
};

use super::{
    Chunk, DecodeError, Decoder, Downmix, Probed, SoundInfo,
    bytes::{Bytes, Reader},
    loop_tags,
};

/// An MP3 frame leans on the bytes and the overlap of those before it, so a seek lands this early.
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

impl From<Error> for DecodeError {
    fn from(error: Error) -> Self {
        match error {
            Error::IoError(error) if error.kind() != ErrorKind::UnexpectedEof => error.into(),
            Error::Unsupported(what) => Self::codec(&format!("this file's encoding ({what})")),
            other => Self::damaged(other),
        }
    }
}

struct Track {
    bytes: Bytes,
    is_wav: bool,
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    id: u32,
    parameters: AudioCodecParameters,
    stated_frames: Option<u64>,
    delay: Option<u32>,
}

/// The first frame of a packet that is part of the sound.
fn first_frame(packet: &Packet) -> i64 {
    packet.pts.get().saturating_add_unsigned(packet.trim_start.get())
}

pub(super) fn probe(bytes: Bytes, format: &str) -> Result<Probed, DecodeError> {
    let is_wav = format.contains("ADPCM");
    let mut track = Track::open(bytes.clone(), is_wav)?;
    let channels = track.parameters.channels.as_ref();
    let mask =
        if let Some(Channels::Positioned(positions)) = channels { positions.bits() } else { 0 };
    let rate = track.parameters.sample_rate.unwrap_or(0);
    let mut info = SoundInfo::new(format, rate.into(), channels.map_or(0, Channels::count))?;
    info.is_16_bit =
        format != "MP3" && track.parameters.bits_per_sample.map_or(is_wav, |bits| bits <= 16);
    if let Some(revision) = track.reader.metadata().skip_to_latest() {
        let tags =
            revision.media.tags.iter().map(|tag| (tag.raw.key.clone(), tag.raw.value.to_string()));
        info.loop_region = loop_tags::loop_region(tags);
    }
    // A header's length can be a guess or a lie, so the packets are counted.
    while let Some(packet) = track.packet()? {
        info.frames += packet.dur.get();
    }
    // Symphonia 0.6 counts an MP3 encoder's delay and padding in its packets' durations.
    if let Some((delay, stated)) = track.delay.zip(track.stated_frames) {
        info.frames = stated.min(info.frames.saturating_sub(delay.into()));
    }
    if info.frames == 0 && track.stated_frames != Some(0) {
        return Err(DecodeError::damaged("it holds no audio"));
    } else if format != "MP3" && track.stated_frames.is_some_and(|stated| stated > info.frames) {
        info.warnings
            .push("cut short: it ends before its header says; what is there plays".to_owned());
    }
    let open = move |_| Ok(Box::new(Track::open(bytes.clone(), is_wav)?) as _);
    Ok(Probed { downmix: Downmix::by_mask(info.channels, mask), info, open: Box::new(open) })
}

impl Track {
    fn open(bytes: Bytes, is_wav: bool) -> Result<Self, DecodeError> {
        // A probe searches the bytes for any format that it knows, so it is not told of WAV unless that is
        // meant: only a header that was made here is safe to give it.
        let mut readers = Probe::new();
        if is_wav {
            readers.register_format::<WavReader<'_>>();
        } else {
            readers.register_format::<MpaReader<'_>>();
            readers.register_format::<FlacReader<'_>>();
            readers.register_format::<AiffReader<'_>>();
            readers.register_metadata::<Id3v2Reader<'_>>();
        }
        let probe = |is_seekable| {
            let source = Box::new(Source { reader: bytes.open()?, is_seekable });
            let source = MediaSourceStream::new(source, Default::default());
            readers.probe(&Hint::new(), source, Default::default(), Default::default())
        };
        // Where it can seek, it looks for chunks after an AIFF's audio, and so fails on one that is cut short.
        let reader = probe(true).or_else(|error| probe(false).map_err(|_| error))?;
        let track = reader.default_track(TrackType::Audio);
        let audio =
            track.and_then(|track| Some((track, track.codec_params.as_ref()?.audio()?.clone())));
        let (track, parameters) =
            audio.ok_or_else(|| DecodeError::damaged("it has no audio track"))?;
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(&parameters, &Default::default())?;
        Ok(Self {
            bytes,
            is_wav,
            id: track.id,
            stated_frames: track.num_frames,
            delay: track.delay,
            parameters,
            reader,
            decoder,
        })
    }

    fn packet(&mut self) -> Result<Option<Packet>, DecodeError> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.id => {}
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    return Ok(None);
                }
                other => return Ok(other?),
            }
        }
    }
}

impl Decoder for Track {
    fn seek(&mut self, frame: u64) -> Result<(), DecodeError> {
        let landed = frame.checked_sub(RUN_UP).and_then(|early| {
            let to = SeekTo::Timestamp { ts: Timestamp::new(early as i64), track_id: self.id };
            self.reader
                .seek(SeekMode::Accurate, to)
                .ok()
                .filter(|landed| landed.actual_ts.get() <= early as i64)
        });
        match landed {
            Some(_) => self.decoder.reset(),
            None => *self = Self::open(self.bytes.clone(), self.is_wav)?,
        }
        Ok(())
    }

    fn next(&mut self) -> Result<Option<Chunk>, DecodeError> {
        while let Some(packet) = self.packet()? {
            match self.decoder.decode(&packet) {
                Ok(audio) => {
                    let mut planes = Vec::new();
                    audio.copy_to_vecs_planar::<f32>(&mut planes);
                    return Ok(Some(Chunk { start: first_frame(&packet), planes }));
                }
                // A packet that is bad or cut short is a gap, as in any player.
                Err(Error::DecodeError(_) | Error::IoError(_)) => {}
                Err(other) => return Err(other.into()),
            }
        }
        Ok(None)
    }
}
