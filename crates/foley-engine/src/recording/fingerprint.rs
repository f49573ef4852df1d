//! Telling whether a project is the one that was recorded.

use std::collections::BTreeMap;

use foley_assets::{Project, internal::ProjectExt};
use foley_core::{
    NameHash, Sound,
    graph::ClipGraph,
    internal::{EffectKindExt, SoundExt, graph::NodeKind},
    json::Json,
};

/// A stream is sampled in so many places, as reading it all would hold up the recording.
const PROBES: u64 = 8;
const PROBE_FRAMES: usize = 2048;

/// A fingerprint for each name.
pub type Fingerprints = BTreeMap<String, String>;

/// One for each definition, by its file. Comments and layout play no part.
pub fn of_definitions(project: &Project) -> Fingerprints {
    let hashed = |(file, tree): (String, Json)| {
        (file, format!("{:x}", NameHash::of(&tree.to_string()).bits()))
    };
    // The first two are the game's choice, and are recorded apart. The budget changes no sample.
    let bare = |(file, mut tree): (String, Json)| {
        if let Json::Object(members) = &mut tree {
            members.retain(|(key, _)| !["speakers", "listening", "memory"].contains(&key.as_str()));
        }
        (file, tree)
    };
    let head = project.chosen_head().and_then(Result::ok);
    let head = head.and_then(|head| Some((head.file.clone(), format!("{:x}", head.checksum()?))));
    project.documents().map(bare).map(hashed).chain(head).collect()
}

/// One for each sound that `graph` plays, by its id.
pub fn of_sounds(graph: &ClipGraph) -> Fingerprints {
    let mut found = Fingerprints::new();
    for node in &graph.nodes {
        if let NodeKind::Sound(leaf) = &node.kind
            && leaf.generated.is_none()
            && let sound = leaf.original.as_ref().unwrap_or(&leaf.sound)
            && !sound.is_outline()
        {
            // Only music goes by a file's tempo.
            let tempo = sound.tempo().filter(|_| !graph.scores.is_empty());
            let tempo = tempo
                .map(|it| format!(" {} {:?}", it.bpm(), it.beats_per_bar()))
                .unwrap_or_default();
            found.entry(leaf.id.clone()).or_insert_with(|| of_sound(sound) + &tempo);
        }
    }
    for effect in &graph.effects {
        found
            .extend(effect.impulse.clone().zip(effect.kind.impulse().map(|sound| of_sound(sound))));
    }
    found
}

fn of_sound(sound: &Sound) -> String {
    let mut hash = u64::from(sound.rate().hertz());
    let mut add = |samples: &[f32]| {
        for sample in samples {
            hash =
                (hash.rotate_left(5) ^ u64::from(sample.to_bits())).wrapping_mul(0x0100_0000_01b3);
        }
    };
    let frames = sound.resident_frames();
    let mut samples = vec![0.0; (frames.end - frames.start) as usize];
    for channel in 0..sound.channels() {
        if let Some(resident) = sound.resident(channel, frames.start, samples.len()) {
            resident.copy_to(&mut samples);
        }
        add(&samples);
    }
    if let Some(mut reader) = sound.stream().and_then(|stream| stream.open().ok()) {
        let mut planes = vec![vec![0.0; PROBE_FRAMES]; sound.channels()];
        for probe in 1..=PROBES {
            let _ = reader.read(sound.frames() / (PROBES + 1) * probe, &mut planes);
            planes.iter().for_each(|plane| add(plane));
        }
    }
    format!("{hash:x} {} {:?}", sound.frames(), sound.loop_region().unwrap_or_default())
}
