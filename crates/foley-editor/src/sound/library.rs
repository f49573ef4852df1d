//! A project's sounds: searching, drawing and adding to them.

use foley::{SoundFile, SoundStore};
use foley_assets::internal::{SoundStoreExt, file_of};
use foley_core::SoundLibrary;
use serde_json::{Value, json};

use crate::{http::Refused, studio::Studio};

const COLUMNS: u64 = 480;
/// Each column of a long sound is drawn from this many of its frames.
const MOST_FRAMES_A_COLUMN: u64 = 4096;

/// The first `count` ids that hold every word of `query`.
pub(crate) fn search(sounds: &SoundStore, query: &str, count: usize) -> Value {
    let query = query.to_lowercase();
    let fits = |id: &&str| {
        let id = id.to_lowercase();
        query.split_whitespace().all(|word| id.contains(word))
    };
    let found: Vec<_> = sounds.ids().filter(fits).collect();
    json!({ "total": found.len(), "ids": found[..count.min(found.len())] })
}

/// A dropped file comes as its name, a line break, and its bytes.
pub(crate) fn split_dropped(body: &[u8]) -> (String, &[u8]) {
    let mut parts = body.splitn(2, |byte| *byte == b'\n');
    (
        String::from_utf8_lossy(parts.next().unwrap_or_default()).into_owned(),
        parts.next().unwrap_or_default(),
    )
}

impl Studio {
    /// Saves a sound under `sounds/imported/`, if it decodes and its id is free, and returns its path there.
    pub fn import_sound(&self, body: &[u8]) -> Result<String, Refused> {
        let (name, bytes) = split_dropped(body);
        let refuse = |cause: &dyn std::fmt::Display| {
            Refused::new(422, format!("{name} was not imported: {cause}"))
        };
        SoundFile::from_bytes(bytes)
            .and_then(|file| file.decode())
            .map_err(|error| refuse(&error))?;
        let (id, mut workspace) = (format!("imported/{name}"), self.workspace());
        workspace.folder.locate(&file_of(&id))?;
        if !foley::scan::is_sound_name(&name) {
            return Err(refuse(&"its name does not end as a sound file's does"));
        }
        workspace.add(&file_of(&id), bytes).map_err(|cause| refuse(&cause))?;
        Ok(id)
    }

    /// A playlist or a pool shows its first sound.
    pub fn waveform(&self, id: &str) -> Result<Value, Refused> {
        let refuse = |cause: &dyn std::fmt::Display| Refused::new(422, cause);
        let path = {
            let mut workspace = self.workspace();
            let sounds = &mut workspace.project.sounds;
            let set = sounds.set(id).transpose().map_err(|it| refuse(&it))?;
            let id = set.as_ref().and_then(|set| set.ids.first()).map_or(id, String::as_str);
            let file = file_of(sounds.find(id).map_err(|it| refuse(&it))?);
            workspace.folder.0.join(file)
        };
        // It is read as a stream, so that looking at sounds does not fill the memory.
        let file = SoundFile::open(path).map_err(|it| refuse(&it))?;
        let (info, mut reader) = (file.info(), file.stream().open().map_err(|it| refuse(&it))?);
        let edge = |column: u64| column * info.frames / COLUMNS;
        let column = |index| {
            let width = (edge(index + 1) - edge(index)).clamp(1, MOST_FRAMES_A_COLUMN) as usize;
            let mut planes = vec![vec![0.0; width]; info.channels];
            let _ = reader.read(edge(index), &mut planes);
            (planes.iter().flatten().fold(0f32, |peak, sample| peak.max(sample.abs())).min(1.0)
                * 1000.0) as u16
        };
        let time = |frame| info.rate.seconds(frame).0;
        Ok(json!({
            "seconds": time(info.frames),
            "peaks": Vec::from_iter((0..COLUMNS).map(column)),
            "hertz": info.rate.hertz(),
            "channels": info.channels,
            "loop": info.loop_region.as_ref().map(|it| [time(it.start), time(it.end)]),
            "markers": Vec::from_iter(info.markers().iter().map(|it| (time(it.frame), &*it.name))),
            "bpm": info.tempo().map(|it| it.bpm()),
        }))
    }

    pub fn similar(&self, id: &str) -> Result<Value, Refused> {
        let (mut likeness, workspace) = (self.likeness.lock(), self.workspace());
        likeness.take_if(|(version, _)| {
            workspace.changed_since(*version).iter().any(|file| file.starts_with("sounds/"))
        });
        let (_, sounds) =
            likeness.get_or_insert_with(|| (workspace.version, workspace.project.sounds.clone()));
        drop(workspace);
        let nearest = sounds.similar(id, 40).map_err(|cause| Refused::new(422, cause.message))?;
        Ok(nearest.iter().map(|it| json!({ "id": it.id, "distance": it.distance })).collect())
    }
}
