//! Copying each sound and each streamed file to a replica once, and freeing it there when the game has.

use std::{
    any::Any,
    collections::HashMap,
    io,
    sync::{Arc, Weak},
};

use foley_assets::internal::StreamedFile;
use foley_core::{
    Sound, Stream,
    internal::{
        StreamExt,
        replica::{SoundCopyExt, sample_bytes},
    },
};

use super::item::{Content, ContentId, Item};

/// About the most that one packet holds. A replica takes as few in each quantum as it likes.
const PACKET_BYTES: usize = 1 << 17;

#[derive(Default)]
pub(super) struct Sender {
    /// By address, which the weak reference keeps from being used again.
    sent: HashMap<usize, (Weak<dyn Any + Send + Sync>, ContentId)>,
    count: u64,
    pub packets: Vec<Vec<u8>>,
}

impl Sender {
    fn push(&mut self, content: Content) {
        let mut packet = self.packets.pop_if(|last| last.len() < PACKET_BYTES).unwrap_or_default();
        Item::Content(content).add_to(&mut packet);
        self.packets.push(packet);
    }

    fn known(&self, thing: &Arc<dyn Any + Send + Sync>) -> Option<ContentId> {
        self.sent.get(&Arc::as_ptr(thing).addr()).map(|(_, id)| *id)
    }

    fn add(&mut self, thing: &Arc<dyn Any + Send + Sync>) -> ContentId {
        self.count += 1;
        self.sent.insert(Arc::as_ptr(thing).addr(), (Arc::downgrade(thing), ContentId(self.count)));
        ContentId(self.count)
    }

    /// `None` if it is not a file's stream.
    fn file(&mut self, stream: &Stream) -> io::Result<Option<ContentId>> {
        let Some(source) = stream.known_source() else { return Ok(None) };
        if let Some(id) = self.known(source) {
            return Ok(Some(id));
        }
        let Some(file) = StreamedFile::of(stream).transpose()? else { return Ok(None) };
        self.push(Content::BeginFile { bytes: file.bytes.len() });
        file.bytes.chunks(PACKET_BYTES).for_each(|it| self.push(Content::FileBytes(it.to_vec())));
        let id = self.add(source);
        self.push(Content::EndFile(id, file.settings));
        Ok(Some(id))
    }

    /// Sends `sound`, unless it has been. A stream that only the game can read is sent as its samples.
    pub fn sound(&mut self, sound: &Arc<Sound>) -> io::Result<ContentId> {
        let thing: Arc<dyn Any + Send + Sync> = sound.clone();
        if let Some(id) = self.known(&thing) {
            return Ok(id);
        }
        let file = sound.stream().map(|stream| self.file(stream)).transpose()?;
        let whole = (file == Some(None)).then(|| sound.read_whole()).transpose()?;
        let sound = whole.as_ref().unwrap_or(sound);
        let resident = sound.resident_frames();
        let frames = (resident.end - resident.start) as usize;
        self.push(Content::BeginSound {
            emptied: sound.emptied().into(),
            frames,
            file: file.flatten(),
        });
        let most = PACKET_BYTES / size_of::<f32>();
        for channel in 0..sound.channels() {
            for first in resident.clone().step_by(most) {
                let samples =
                    sound.resident(channel, first, most.min((resident.end - first) as usize));
                let bytes = samples.map(sample_bytes).unwrap_or_default();
                self.push(Content::Samples { channel, bytes });
            }
        }
        let id = self.add(&thing);
        self.push(Content::EndSound(id));
        Ok(id)
    }

    /// An item for each that the game has freed. They have to follow the last item that names those.
    pub fn take_freed(&mut self) -> impl Iterator<Item = Item> {
        let freed = self.sent.extract_if(|_, (thing, _)| thing.strong_count() == 0);
        freed.map(|(_, (_, id))| Item::Content(Content::Forget(id)))
    }
}

#[derive(Default)]
pub(super) struct Receiver {
    sounds: HashMap<ContentId, Arc<Sound>>,
    streams: HashMap<ContentId, Stream>,
    /// What is on its way.
    sound: Option<Sound>,
    file: Vec<u8>,
}

impl Receiver {
    pub fn take(&mut self, content: Content) -> io::Result<()> {
        match content {
            Content::BeginFile { bytes } => self.file = Vec::with_capacity(bytes),
            Content::FileBytes(bytes) => self.file.extend(bytes),
            Content::EndFile(id, settings) => {
                let file = StreamedFile { bytes: std::mem::take(&mut self.file), settings };
                self.streams.insert(id, file.into_stream()?);
            }
            Content::BeginSound { emptied, frames, file } => {
                let stream = file.and_then(|id| self.streams.get(&id).cloned());
                self.sound.insert(*emptied).prepare(frames, stream);
            }
            Content::Samples { channel, bytes } => {
                self.sound.as_mut().ok_or(io::ErrorKind::NotFound)?.append(channel, &bytes);
            }
            Content::EndSound(id) => {
                self.sounds.extend(self.sound.take().map(|it| (id, it.into())))
            }
            Content::Forget(id) => {
                self.sounds.remove(&id);
                self.streams.remove(&id);
            }
        }
        Ok(())
    }

    pub fn sound(&self, id: ContentId) -> io::Result<Arc<Sound>> {
        Ok(self.sounds.get(&id).ok_or(io::ErrorKind::NotFound)?.clone())
    }

    /// How many sounds and files it holds.
    pub fn len(&self) -> usize {
        self.sounds.len() + self.streams.len()
    }
}
