//! A project's sounds: searching, drawing and adding to them.

use foley::{Project, SoundFile, SoundStore};
use foley_core::SoundLibrary;
use serde_json::{Value, json};

use crate::{files, files::Folder, http::Refused};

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

/// Saves a sound under `sounds/imported/`, if it decodes and replaces no other, and returns its id. `body`
/// is its file's name, a line break, and its bytes.
pub(crate) fn import(folder: &Folder, body: &[u8]) -> Result<(String, SoundFile), Refused> {
    let mut parts = body.splitn(2, |byte| *byte == b'\n');
    let (name, bytes) = (
        String::from_utf8_lossy(parts.next().unwrap_or_default()),
        parts.next().unwrap_or_default(),
    );
    let refuse = |cause: &dyn std::fmt::Display| {
        Refused::new(422, format!("{name} was not imported: {cause}"))
    };
    let file = SoundFile::from_bytes(bytes)
        .and_then(|file| file.decode().map(|_| file))
        .map_err(|error| refuse(&error))?;
    let id = format!("imported/{name}");
    let path = folder.locate(&format!("sounds/{id}"))?;
    if !foley::scan::is_sound_name(&name) {
        return Err(refuse(&"its name does not end as a sound file's does"));
    } else if !path.exists() {
        files::replace(&path, bytes).map_err(|error| refuse(&error))?;
    } else if !std::fs::read(&path).is_ok_and(|old| old == bytes) {
        return Err(refuse(&format!("sounds/{id} is another sound; rename one")));
    }
    Ok((id, file))
}

/// A playlist or a pool shows its first sound.
pub(crate) fn waveform(mut project: Project, id: &str) -> Result<Value, Refused> {
    let set = project.sounds.set(id).transpose().map_err(|cause| Refused::new(422, cause))?;
    let id = set.as_ref().and_then(|set| set.ids.first()).map_or(id, String::as_str);
    let sound = project.sounds.sound(id).map_err(|cause| Refused::new(422, cause.message))?;
    let width = sound.frames().div_ceil(COLUMNS).clamp(1, MOST_FRAMES_A_COLUMN) as usize;
    let mut reader = sound
        .stream()
        .map(|stream| stream.open())
        .transpose()
        .map_err(|error| Refused::new(422, error))?;
    let mut planes = vec![vec![0.0; width]; sound.channels()];
    let column = |index| {
        let start = index * sound.frames() / COLUMNS;
        match &mut reader {
            Some(reader) => drop(reader.read(start, &mut planes)),
            None => planes.iter_mut().enumerate().for_each(|(channel, plane)| {
                sound
                    .resident(channel, start, width)
                    .into_iter()
                    .for_each(|samples| samples.copy_to(plane));
            }),
        }
        (planes.iter().flatten().fold(0f32, |peak, sample| peak.max(sample.abs())).min(1.0)
            * 1000.0) as u16
    };
    Ok(json!({ "seconds": sound.length().0, "peaks": Vec::from_iter((0..COLUMNS).map(column)) }))
}
