//! One sound of a store: where it is, and what has been loaded of it.

use std::{path::PathBuf, sync::Arc};

use foley_core::{
    Problem, Residency, Seconds, Sound, Stream,
    definition::Decoding,
    json::{Json, Parsed},
    limits,
};

use crate::{
    SoundFile,
    decode::Bytes,
    read_json,
    similar::{FileKey, Timbre},
};

/// A sound with more samples than this is streamed: about 22 seconds of stereo.
const LARGEST_IN_MEMORY: u64 = 2 << 20;

#[derive(Clone)]
pub(super) enum Origin {
    Path(PathBuf),
    /// Part of a bank or a file in memory, and the name that it has in messages.
    Packed(Bytes, PathBuf),
    /// A file that has been opened, and its one stream.
    File(SoundFile, Stream),
    /// Ready-made by the game, in memory or streamed.
    Given(Arc<Sound>),
    /// A playlist or a pool that was given in code.
    Set(Json),
    Broken(String),
}

#[derive(Clone)]
pub(super) struct Entry {
    pub origin: Origin,
    pub path: Option<PathBuf>,
    /// The length and CRC-32 of a file that was given as bytes.
    pub checksum: Option<(usize, u32)>,
    /// The bank that it came from.
    pub bank: Option<Arc<str>>,
    /// How what follows was decoded.
    decoding: Decoding,
    whole: Option<Arc<Sound>>,
    /// Streamed versions, by the frame that each is ready to start from.
    heads: Vec<(u64, Arc<Sound>)>,
    pub is_used: bool,
    pub warnings: Vec<String>,
    /// Set once it has been listened to; to `None` if it is silent or broken.
    pub timbre: Option<Option<Timbre>>,
    pub file_key: Option<FileKey>,
}

impl Entry {
    pub fn new(origin: Origin) -> Self {
        let path = if let Origin::Path(path) = &origin { Some(path.clone()) } else { None };
        let warnings = if let Origin::File(file, _) = &origin {
            file.info().warnings.clone()
        } else {
            Vec::new()
        };
        Self {
            origin,
            path,
            checksum: None,
            bank: None,
            decoding: Decoding::default(),
            whole: None,
            heads: Vec::new(),
            is_used: false,
            timbre: None,
            file_key: None,
            warnings,
        }
    }

    pub fn is_cut_short(&self) -> bool {
        let Origin::File(file, _) = &self.origin else { return false };
        file.info().warnings.iter().any(|warning| warning.starts_with("cut short"))
    }

    /// Whether `sound` is one that it has handed out.
    pub fn holds(&self, sound: &Arc<Sound>) -> bool {
        let given = if let Origin::Given(given) = &self.origin { Some(given) } else { None };
        let heads = self.heads.iter().map(|(_, head)| head);
        heads.chain(&self.whole).chain(given).any(|held| Arc::ptr_eq(held, sound))
    }

    /// What a playlist's or a pool's file holds.
    pub fn tree(&self) -> Parsed<Json> {
        let read = match &self.origin {
            Origin::Set(tree) => return Parsed::new(Some(tree.clone()), Default::default()),
            Origin::Path(path) => return read_json(path),
            Origin::Packed(bytes, _) => {
                bytes.open().and_then(|mut it| it.read_at(0, limits::JSON_BYTES as u64 + 1))
            }
            _ => Err(std::io::Error::other("it is not JSON")),
        };
        let unread = |error| {
            Parsed::new(None, Problem::error("", format!("cannot be read: {error}")).into())
        };
        read.map_or_else(unread, |bytes| Json::parse(&bytes))
    }

    /// It keeps nothing that it decodes, so a whole library can be listened to.
    pub fn listen(&self) -> Option<Timbre> {
        let file = match &self.origin {
            Origin::Path(path) => SoundFile::open(path).ok()?,
            Origin::Packed(bytes, _) => SoundFile::probe(bytes.clone(), None).ok()?,
            Origin::File(file, _) => file.clone(),
            Origin::Given(sound) => {
                let frames = sound.resident_frames();
                let plane = |channel| {
                    let mut plane = vec![0.0; (frames.end - frames.start) as usize];
                    sound
                        .resident(channel, frames.start, plane.len())
                        .into_iter()
                        .for_each(|it| it.copy_to(&mut plane));
                    plane
                };
                return Timbre::of(
                    &Vec::from_iter((0..sound.channels()).map(plane)),
                    sound.rate().hertz() as usize,
                );
            }
            Origin::Set(_) | Origin::Broken(_) => return None,
        };
        Timbre::of_file(&file.portable(cfg!(feature = "symphonia")))
    }

    fn keep(&mut self, file: SoundFile) {
        let file = file.portable(self.decoding.portable);
        self.origin = Origin::File(file.clone(), file.stream());
    }

    fn opened(&mut self, file: Result<SoundFile, crate::DecodeError>) -> &mut Self {
        match file {
            Ok(file) => {
                self.warnings.clone_from(&file.info().warnings);
                self.keep(file);
            }
            Err(error) => self.origin = Origin::Broken(error.to_string()),
        }
        self
    }

    pub fn load(
        &mut self,
        residency: Residency,
        start: Seconds,
        decoding: Decoding,
    ) -> Result<Arc<Sound>, String> {
        if std::mem::replace(&mut self.decoding, decoding) != decoding
            && let Origin::File(file, _) = &self.origin
        {
            (self.whole, self.heads) = (None, Vec::new());
            self.keep(file.clone());
        }
        let (file, stream) = match &self.origin {
            Origin::Given(sound) => return Ok(sound.clone()),
            Origin::Set(_) => return Err("not a sound".to_owned()),
            Origin::Broken(cause) => return Err(cause.clone()),
            Origin::File(file, stream) => (file, stream),
            Origin::Path(path) => {
                return self.opened(SoundFile::open(path)).load(residency, start, decoding);
            }
            Origin::Packed(bytes, label) => {
                return self
                    .opened(SoundFile::probe(bytes.clone(), Some(label.as_path().into())))
                    .load(residency, start, decoding);
            }
        };
        let info = file.info();
        let shorten = |sound: Sound| {
            if decoding.round_to_16_bits || info.is_16_bit { sound.into_16_bit() } else { sound }
        };
        let is_long = info.frames.saturating_mul(info.channels.min(2) as u64) > LARGEST_IN_MEMORY;
        if residency == Residency::Memory || (residency != Residency::Streamed && !is_long) {
            let whole = match &self.whole {
                Some(whole) => whole.clone(),
                None => Arc::new(shorten(file.decode().map_err(|error| error.to_string())?)),
            };

            return Ok(self.whole.insert(whole).clone());
        }
        let start = info.rate.frames(start).min(info.frames);
        if let Some((_, head)) = self.heads.iter().find(|(from, _)| *from == start) {
            return Ok(head.clone());
        }
        let head =
            Sound::streamed(info.rate, stream.clone(), start).map_err(|error| error.to_string())?;

        let head = Arc::new(shorten(head).with_loop(info.loop_region.clone()));
        self.heads.push((start, head.clone()));
        Ok(head)
    }
}
