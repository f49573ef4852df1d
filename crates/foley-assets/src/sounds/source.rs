//! Where a sound of a store comes from.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use foley_codec::internal::{Bytes, Portability, SoundFileExt, Surround};
use foley_core::{
    Problem, Sound, StreamReader, StreamSource,
    json::{Json, Parsed},
    limits,
};

use super::sets::SetDefinition;
use crate::{SoundFile, internal::read_json, similar::Timbre};

#[derive(Clone)]
pub(crate) enum Origin {
    Path(PathBuf),
    /// Part of a bank or a file in memory, and the name that it has in messages.
    Packed(Bytes, Arc<Path>),
    /// A file that the game has opened.
    File(SoundFile),
    /// Ready-made by the game, in memory or streamed.
    Given(Arc<Sound>),
    /// A playlist or a pool that was given in code, or has just been saved.
    Set(Box<Parsed<SetDefinition>>),
    Broken(String),
}

impl Origin {
    pub fn open(&self, portability: Portability) -> Result<SoundFile, String> {
        let file = match self {
            Self::Path(path) => SoundFile::open(path),
            Self::Packed(bytes, label) => SoundFile::from_part(bytes.clone(), Some(label)),
            Self::File(file) => Ok(file.clone()),
            Self::Given(_) | Self::Set(_) => return Err("not a sound".to_owned()),
            Self::Broken(cause) => return Err(cause.clone()),
        };
        file.map(|file| file.with_portability(portability)).map_err(|error| error.to_string())
    }

    /// What a playlist's or a pool's file holds.
    pub fn tree(&self) -> Parsed<Json> {
        match self {
            Self::Path(path) => read_json(path),
            Self::Packed(bytes, _) => json_in(bytes),
            _ => unread(io::Error::other("it is not JSON")),
        }
    }

    /// It keeps nothing that it decodes, so a whole library can be listened to.
    pub fn listen(&self) -> Option<Timbre> {
        let Self::Given(sound) = self else {
            let portability = if cfg!(feature = "portable-vorbis") {
                Portability::Stereo
            } else {
                Portability::Off
            };
            return Timbre::of_file(&self.open(portability).ok()?);
        };
        let frames = sound.resident_frames();
        let plane = |channel| {
            let mut plane = vec![0.0; (frames.end - frames.start) as usize];
            if let Some(samples) = sound.resident(channel, frames.start, plane.len()) {
                samples.copy_to(&mut plane);
            }
            plane
        };
        Timbre::of(
            &Vec::from_iter((0..sound.channels().min(2)).map(plane)),
            sound.rate().hertz() as usize,
        )
    }
}

pub(crate) fn json_in(bytes: &Bytes) -> Parsed<Json> {
    let read = bytes.open().and_then(|mut it| it.read_at(0, limits::JSON_BYTES as u64 + 1));
    read.map_or_else(unread, |bytes| Json::parse(&bytes))
}

fn unread(error: io::Error) -> Parsed<Json> {
    Parsed::new(None, Problem::error("", format!("cannot be read: {error}")).into())
}

/// The stream of a sound that has not been loaded. It holds nothing of the file until it is read.
pub(super) struct Unopened(pub Origin, pub Portability, pub Surround);

impl StreamSource for Unopened {
    fn open(&self) -> io::Result<Box<dyn StreamReader>> {
        self.0.open(self.1).map_err(io::Error::other)?.with_surround(self.2).stream().open()
    }
}
