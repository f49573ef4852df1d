//! One sound of a store: where it is, and what has been loaded of it.

use std::{path::PathBuf, sync::Arc};

use foley_core::{Residency, Seconds, Sound, Stream, definition::Decoding};

use crate::{SoundFile, decode::Bytes};

/// A sound with more samples than this is streamed: about 22 seconds of stereo.
const LARGEST_IN_MEMORY: u64 = 2 << 20;

#[derive(Clone)]
pub(super) enum Origin {
    Path(PathBuf),
    /// Part of a bank, and the name that it has in messages.
    Packed(Bytes, PathBuf),
    /// A file that has been opened, and its one stream.
    File(SoundFile, Stream),
    /// Ready-made by the game, in memory or streamed.
    Given(Arc<Sound>),
    Broken(String),
}

#[derive(Clone)]
pub(super) struct Entry {
    origin: Origin,
    pub path: Option<PathBuf>,
    /// The bank that it came from.
    pub bank: Option<Arc<str>>,
    /// How what follows was decoded.
    decoding: Decoding,
    whole: Option<Arc<Sound>>,
    /// Streamed versions, by the frame that each is ready to start from.
    heads: Vec<(u64, Arc<Sound>)>,
    pub is_used: bool,
    pub warnings: Vec<String>,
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
            bank: None,
            decoding: Decoding::default(),
            whole: None,
            heads: Vec::new(),
            is_used: false,
            warnings,
        }
    }

    /// Whether `sound` is one that it has handed out.
    pub fn holds(&self, sound: &Arc<Sound>) -> bool {
        let given = if let Origin::Given(given) = &self.origin { Some(given) } else { None };
        let heads = self.heads.iter().map(|(_, head)| head);
        heads.chain(&self.whole).chain(given).any(|held| Arc::ptr_eq(held, sound))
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
