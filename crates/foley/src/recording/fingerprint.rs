//! Telling whether a project is the one that was recorded.

use std::collections::{BTreeMap, BTreeSet};

use foley_assets::Project;
use foley_core::{
    NameHash, Sound,
    graph::{ClipGraph, NodeKind},
};

/// A stream is sampled in so many places, as reading it all would hold up the recording.
const PROBES: u64 = 8;
const PROBE_FRAMES: usize = 2048;

pub(super) type Fingerprints = BTreeMap<String, String>;

/// Comments and layout play no part.
pub(super) fn of_definitions(project: &Project) -> Fingerprints {
    let hashed = |(file, tree): (String, foley_core::json::Json)| {
        (file, format!("{:x}", NameHash::of(&tree.to_string()).bits()))
    };
    // The speakers are the engine's choice, and are recorded apart.
    let bare = |(file, mut tree): (String, foley_core::json::Json)| {
        if let foley_core::json::Json::Object(members) = &mut tree {
            members.retain(|(key, _)| key != "speakers");
        }
        (file, tree)
    };
    project.documents().map(bare).map(hashed).collect()
}

pub(super) fn of_sounds(graph: &ClipGraph) -> Fingerprints {
    let mut found = Fingerprints::new();
    for node in &graph.nodes {
        if let NodeKind::Sound(leaf) = &node.kind {
            found.entry(leaf.id.clone()).or_insert_with(|| of_sound(&leaf.sound));
        }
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
        sound
            .resident(channel, frames.start, samples.len())
            .into_iter()
            .for_each(|it| it.copy_to(&mut samples));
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

/// Each name that differs, and how.
pub(super) fn differences<'a>(
    then: &'a Fingerprints,
    now: &'a Fingerprints,
) -> impl Iterator<Item = (&'a str, &'static str)> {
    let names: BTreeSet<_> = then.keys().chain(now.keys()).collect();
    names.into_iter().filter_map(|name| match (then.get(name), now.get(name)) {
        (None, _) => Some((name.as_str(), "been added")),
        (_, None) => Some((name.as_str(), "gone")),
        (then, now) => (then != now).then_some((name.as_str(), "changed")),
    })
}
