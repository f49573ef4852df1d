//! A module for each format. The format is told from the bytes, never from the name.

mod comments;
#[cfg(feature = "opus")]
mod opus;
#[cfg(feature = "symphonia")]
mod symphonia;
mod tags;
mod vorbis;
mod wav;

pub(crate) use vorbis::forget_idle_codebooks;

use crate::{DecodeError, decoder::Probed, internal::Bytes};

/// The formats that need a feature.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Optional {
    Flac,
    OggFlac,
    Aiff,
    Mp3,
    Mp3InWav,
    Adpcm,
    Mp4,
    Adts,
    Caf,
    Opus,
}

impl Optional {
    fn name(self) -> &'static str {
        match self {
            Self::Flac => "FLAC",
            Self::OggFlac => "Ogg FLAC",
            Self::Aiff => "AIFF",
            Self::Mp3 => "MP3",
            Self::Mp3InWav => "WAV, MP3",
            Self::Adpcm => "WAV, ADPCM",
            Self::Mp4 => "M4A",
            Self::Adts => "AAC",
            Self::Caf => "CAF",
            Self::Opus => "Ogg Opus",
        }
    }

    fn probe(self, bytes: Bytes) -> Result<Probed, DecodeError> {
        let feature = match self {
            #[cfg(feature = "opus")]
            Self::Opus => return opus::probe(bytes),
            #[cfg(not(feature = "opus"))]
            Self::Opus => "opus",
            Self::Mp4 | Self::Adts if !cfg!(feature = "aac") => "aac",
            Self::Caf if !cfg!(feature = "caf") => "caf",
            #[cfg(feature = "symphonia")]
            _ => return symphonia::probe(bytes, self),
            #[cfg(not(feature = "symphonia"))]
            _ => "symphonia",
        };
        drop(bytes);
        Err(DecodeError::Unsupported(format!(
            "{} needs Foley's `{feature}` feature, which is off",
            self.name()
        )))
    }
}

pub(crate) fn probe(whole: Bytes) -> Result<Probed, DecodeError> {
    let bytes = whole.part(tags::end_of_leading(&mut whole.open()?, 0)?..u64::MAX);
    let unsupported = |cause: &str| Err(DecodeError::Unsupported(cause.to_owned()));
    let type_at = |head: &[u8]| head.windows(4).take(5).position(|name| name == b"ftyp");
    match &bytes.open()?.read_at(0, 64)?[..] {
        [] if whole.len() == 0 => unsupported("the file is empty"),
        [] => unsupported("the file holds only tags or zeros"),
        [b'R', b'I', b'F', b'F', ..]
        | [b'R', b'F', b'6', b'4', ..]
        | [b'B', b'W', b'6', b'4', ..]
        | [b'r', b'i', b'f', b'f', ..] => wav::probe(bytes),
        [b'O', b'g', b'g', b'S', ..] => vorbis::probe(bytes),
        [b'f', b'L', b'a', b'C', ..] => Optional::Flac.probe(bytes),
        [b'F', b'O', b'R', b'M', ..] => Optional::Aiff.probe(bytes),
        [b'c', b'a', b'f', b'f', ..] => Optional::Caf.probe(bytes),
        [0xff, 0xf0 | 0xf1 | 0xf8 | 0xf9, ..] => Optional::Adts.probe(bytes),
        // Its own tags can hold its tempo.
        [0xff, 0xe2..=0xfd, ..] => Optional::Mp3.probe(whole),
        // An MP4 file starts with a length, whose zeros have been passed over.
        head if type_at(head).is_some() => {
            let start = whole.len() - bytes.len() + type_at(head).unwrap_or(0) as u64;
            Optional::Mp4.probe(whole.part(start.saturating_sub(4)..u64::MAX))
        }
        [b'R', b'I', b'F', b'X', ..] => Err(DecodeError::codec("big-endian WAV (RIFX)")),
        [0x30, 0x26, 0xb2, 0x75, ..] => Err(DecodeError::codec("WMA")),
        [0x1a, 0x45, 0xdf, 0xa3, ..] => Err(DecodeError::codec("WebM or Matroska")),
        [b'w', b'v', b'p', b'k', ..] => Err(DecodeError::codec("WavPack")),
        [b'.', b's', b'n', b'd', ..] => Err(DecodeError::codec("Sun AU")),
        text if text.starts_with(b"version https://git-lfs") => {
            unsupported("this is a Git LFS pointer, not the audio; run `git lfs pull`")
        }
        // An MP3's first frame is searched for, since a tag's length is often wrong.
        _ if whole.open()?.read_at(0, 3)? == b"ID3" => Optional::Mp3.probe(whole),
        _ => unsupported("not a WAV, Ogg, FLAC, MP3, AIFF, M4A or CAF file"),
    }
}
