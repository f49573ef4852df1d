//! How loading grows with the project.

use std::time::Instant;

use foley::{Engine, Project};
use foley_tests::{
    allocator::peak_bytes_during,
    signal::{noise, wav},
    studio::folder_of,
};
use serde_json::json;

use crate::Targets;

/// Twice as many sounds as definitions: events, packs, and a profile for each ten.
fn files(definitions: usize, folder: &str) -> Vec<(String, Vec<u8>)> {
    let sound = wav(44_100, 1, &noise(1, 4410));
    let mut files = vec![("foley.json".to_owned(), b"{}".to_vec())];
    for number in 0..definitions {
        let [a, b] = ["a", "b"].map(|take| format!("set{}/{number}{take}", number / 50));
        files.extend([&a, &b].map(|id| (format!("sounds/{folder}{id}.wav"), sound.clone())));
        let (kind, json) = match number % 10 {
            0 => (
                "profiles",
                json!({ "entries": [{ "event": "hit", "variants": [{ "sound": a }, { "sound": b }] }] }),
            ),
            1..5 => (
                "packs",
                json!({ "format": 2, "layers": [{ "variations": [{ "id": a }, { "id": b }] }] }),
            ),
            _ => ("events", json!({ "clip": { "random": [{ "sound": a }, { "sound": b }] } })),
        };
        files.push((format!("{kind}/d{number}.json"), json.to_string().into_bytes()));
    }
    files
}

pub fn growth(targets: &mut Targets) {
    for (what, moved_to) in [("", ""), (", all missing", "moved/")] {
        let folders = [500, 5000].map(|definitions| folder_of(files(definitions, moved_to)));
        let load = |folder: &std::path::Path| {
            let (started, mut seconds) = (Instant::now(), 0.0);
            let bytes = peak_bytes_during(|| {
                let (engine, _) =
                    Engine::builder(Project::open(folder).unwrap()).offline().unwrap();
                seconds = started.elapsed().as_secs_f64();
                assert_eq!(engine.problems().is_empty(), moved_to.is_empty());
            });
            (seconds, bytes as f64)
        };
        let mut turns: Vec<_> =
            (0..7).map(|_| folders.each_ref().map(|it| load(it.path()))).collect();
        turns.sort_by(|a, b| (a[1].0 / a[0].0).total_cmp(&(b[1].0 / b[0].0)));
        let [small, large] = turns[turns.len() / 2];
        let (time, memory) = (large.0 / small.0, large.1 / small.1);
        targets.judge(
            time <= 12.0 && memory <= 12.0,
            format!("10,000 sounds{what} and 5,000 definitions load in {:.2} s and {:.0} MiB: {time:.1} and {memory:.1} times a tenth of them (at most 12)", large.0, large.1 / 1048576.0),
        );
    }
}
