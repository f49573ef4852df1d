//! How loading and reloading grow with the project.

use std::time::{Duration, Instant};

use foley::{Engine, Notice, Project};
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

/// From a save to the update that takes it in, with the game at 60 frames a second.
pub fn reload(targets: &mut Targets) {
    for definitions in [50, 5000] {
        let folder = folder_of(files(definitions, ""));
        let builder = Engine::builder(Project::open(folder.path()).unwrap());
        let (mut engine, _renderer) = builder.watch().offline().unwrap();
        let (mut slowest, mut hitch) = (0f64, 0f64);
        for save in 1..=20 {
            std::thread::sleep(Duration::from_millis(13 * save));
            let (event, saved) =
                (json!({ "clip": { "sound": "set0/0a", "gain": save } }), Instant::now());
            std::fs::write(folder.path().join("events/d5.json"), event.to_string()).unwrap();
            let mut has_come = false;
            while !has_come {
                std::thread::sleep(Duration::from_millis(16));
                let started = Instant::now();
                has_come = engine.update().iter().any(|it| matches!(it, Notice::Reloaded { .. }));
                hitch = hitch.max(started.elapsed().as_secs_f64());
            }
            slowest = slowest.max(saved.elapsed().as_secs_f64());
        }
        let (sounds, hitch) = (2 * definitions, 1000.0 * hitch);
        targets.judge(slowest <= 0.5, format!("{sounds} sounds: the slowest of 20 saves arrives in {slowest:.2} s, at most 0.5; that update takes {hitch:.1} ms"));
    }
}
