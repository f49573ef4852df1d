//! Compiling clips before their sounds are loaded, loading those on other threads, and unloading them.

use std::{io, ops::ControlFlow, sync::Arc};

use easy_ext::ext;
use foley_core::{
    Problem, Residency, SampleRate, Seconds, Sound, SoundLibrary, SoundSet, Stream, StreamReader,
    StreamSource, definition::Keep, internal::SoundExt,
};

use super::{
    SoundBytes, SoundStore,
    entry::{Entry, Want},
    index,
    preload::on_every_core,
    source::Origin,
};
use crate::Progress;

/// The sounds that a graph needs, by path.
pub type Wants = Vec<(Arc<str>, Want)>;

/// Gives sounds that hold no samples, and lists what was asked for.
pub struct Outlines<'a> {
    store: &'a mut SoundStore,
    /// Whether no file is to be opened. Each sound is then a moment of silence.
    guesses: bool,
    /// What has been asked for, of the sounds that are files.
    pub wants: Wants,
}

struct Silence;

impl StreamSource for Silence {
    fn open(&self) -> io::Result<Box<dyn StreamReader>> {
        Ok(Box::new(Self))
    }
}

impl StreamReader for Silence {
    fn read(&mut self, _: u64, planes: &mut [Vec<f32>]) -> io::Result<()> {
        planes.iter_mut().for_each(|plane| plane.fill(0.0));
        Ok(())
    }
}

impl SoundLibrary for Outlines<'_> {
    fn load(
        &mut self,
        id: &str,
        residency: Residency,
        start: Seconds,
    ) -> Result<Arc<Sound>, Problem> {
        let (want, guesses) = (Want { residency, start }, self.guesses);
        let path = self.store.playing_path(id)?;
        let sound = self.store.with_entry(&path, |entry| match entry.origin {
            Origin::Path(_) | Origin::Packed(..) | Origin::File(_) if guesses => Ok(Arc::new(
                Sound::outline(SampleRate::default(), Stream::new(Arc::new(Silence), 1, 4800)),
            )),
            _ => entry.outline(want),
        })?;
        if sound.is_outline() {
            self.wants.push((path, want));
        }
        Ok(sound)
    }

    /// An effect is made as its instance starts, so its response cannot wait to be loaded.
    fn impulse(&mut self, id: &str) -> Result<Arc<Sound>, Problem> {
        self.store.impulse(id)
    }

    fn set(&mut self, id: &str) -> Option<Result<SoundSet, Problem>> {
        self.store.set(id)
    }
}

/// The loading of one sound, which any thread can do. While it exists, what it has loaded is not unloaded.
pub struct SoundJob {
    path: Arc<str>,
    entry: Entry,
    want: Want,
}

impl SoundJob {
    /// Whether there is nothing to load.
    pub fn is_done(&self) -> bool {
        self.entry.loaded(self.want).is_some()
    }

    /// A fault comes up when the sound is next asked for.
    pub fn run(&mut self) {
        let _ = self.entry.load(self.want);
    }
}

/// What the engine and the tools ask of a store, so as not to hold all its sounds.
#[ext(OnDemandExt)]
pub impl SoundStore {
    /// A library of its sounds without their samples. If it `guesses`, it opens no file either.
    fn outlines(&mut self, guesses: bool) -> Outlines<'_> {
        Outlines { store: self, guesses, wants: Vec::new() }
    }

    /// `None` if the sound has gone.
    fn job(&self, path: &Arc<str>, want: Want) -> Option<SoundJob> {
        let mut entry = self.entries.get(path)?.into_owned();
        entry.follow(self.policy.keeping(path));
        Some(SoundJob { path: path.clone(), entry, want })
    }

    /// Takes what a job has loaded, and returns that sound.
    fn install(&mut self, SoundJob { path, entry: copy, want }: SoundJob) -> Option<Arc<Sound>> {
        let installed = self.with_entry(&path, |entry| {
            entry.merge(copy);
            Ok(entry.loaded(want).cloned())
        });
        installed.ok()?
    }

    /// Frees what is loaded of the sound at `path`, unless something else holds it.
    fn unload_idle(&mut self, path: &str) {
        if let Some(entry) = self.entries.get_mut(path) {
            let before = entry.bytes();
            entry.unload(true);
            self.bytes.get_mut().into_iter().for_each(|bytes| bytes.replace(before, entry.bytes()));
        }
    }

    /// The same for every sound.
    fn unload_all_idle(&mut self) {
        self.entries.made_mut().for_each(|(_, entry)| entry.unload(true));
        self.bytes.take();
    }

    /// What its loaded sounds take.
    fn bytes(&self) -> SoundBytes {
        *self.bytes.get_or_init(|| {
            let mut bytes = SoundBytes::default();
            self.entries
                .made()
                .for_each(|(_, entry)| bytes.replace(SoundBytes::default(), entry.bytes()));
            bytes
        })
    }

    /// Opens every sound on every core, and decodes those with these `ids`, keeping nothing.
    fn verify<'a>(
        &mut self,
        ids: impl Iterator<Item = &'a str>,
        watch: impl FnMut(Progress) -> ControlFlow<()> + Send,
    ) {
        let whole = self.paths_of(ids.map(|id| (id, Residency::Automatic)));
        let due = self
            .entries
            .select(|path| !index::is_set(path))
            .filter(|(_, entry)| entry.cost(Want::USUAL).is_none());
        on_every_core(due.collect(), watch, |(path, entry)| {
            entry.follow(self.policy.keeping(path));
            entry.verify(whole.contains_key(path) || super::translation(path).is_some());
        });
        self.collect_all_warnings();
    }

    /// Each sound that has been opened, with how it is kept once loaded and the bytes that it then takes.
    fn costs<'a>(
        &mut self,
        uses: impl Iterator<Item = (&'a str, Residency)>,
    ) -> Vec<(String, Keep, u64)> {
        let used = self.paths_of(uses);
        let cost = |(path, entry): (&str, &Entry)| {
            let (keep, bytes) = entry.cost(Want {
                residency: used.get(path).copied().unwrap_or_default(),
                ..Want::USUAL
            })?;
            Some((path.to_owned(), keep, bytes))
        };
        self.entries.made().filter(|(path, _)| self.plays(path)).filter_map(cost).collect()
    }
}
