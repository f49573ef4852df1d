//! Hours of random play, to show that nothing leaks or drifts.

use std::collections::VecDeque;

use foley::{Category, Cue, Emit, Gain, Listener, Notice, Pitch, Play, Priority, Request, Seconds};
use foley_core::Rng;
use serde_json::json;

use crate::{
    allocator::{calls_during, held_bytes},
    signal::{RATE, noise},
    studio::{Studio, Take},
};

/// A prime, so that the loop shares no period with a block or a second.
const LOOP_FRAMES: usize = 48_017;
const UPDATES_A_SECOND: usize = 10;

/// What a soak came to.
pub struct Soaked {
    /// Instances that were started.
    pub instances: u64,
    /// The heap of the whole process after each twenty-fourth of it.
    pub bytes: Vec<usize>,
}

/// Each slot for an object keeps the room that it once needed, so there are few, and all are soon used.
fn studio() -> Studio {
    let mut pulse = vec![0.0; LOOP_FRAMES];
    pulse[0] = 0.25;
    let settings = json!({
        "maxVoices": 24, "queue": { "maxObjects": 64 }, "scene": { "budget": 4 }, "parameters": [{ "name": "x", "smoothing": 0.2 }],
        "buses": [{ "name": "world", "sends": [{ "to": "echo", "gain": 0.2 }] },
                  { "name": "echo", "effects": [{ "type": "delay", "time": 0.1 }] }, { "name": "clock" }],
        "snapshots": [{ "name": "far", "fade": 0.5, "buses": { "world": { "volume": 0.5 } } }],
    });
    let placed = |clip| json!({ "bus": "world", "is3D": true, "maxInstances": 12, "clip": clip });
    let cases = json!([{ "when": 0, "sound": "low", "loop": true }, { "when": 0.5, "repeat": { "sound": "hit" }, "wait": [0, 1] }]);
    let entries = json!([{ "event": "step", "bus": "world", "polyphony": 2, "variants": [{ "sound": "hit", "pitch": [0.8, 1.2] }] }]);
    Studio::new(settings)
        .sound("pulse", pulse)
        .file("hit", 44_100, 1, &noise(1, 5000))
        .file("long", 48_000, 2, &noise(2, 200_000))
        .event(
            "shot",
            placed(json!({ "random": [{ "sound": "hit" }, { "sound": "sine", "lowPass": 900 }] })),
        )
        .event("hum", placed(json!({ "switch": "x", "cases": cases, "fade": 0.05 })))
        .event("theme", placed(json!({ "sound": "long", "stream": true })))
        .profile("hero", entries)
}

/// Plays at random for `seconds`, over one loop that runs throughout.
///
/// # Panics
/// If the audio thread allocates, a sample is not finite, anything outlives being stopped, or the loop
/// ends up off its frame.
pub fn soak(seconds: usize, mut on_progress: impl FnMut(usize)) -> Soaked {
    let Take { mut engine, mut renderer, .. } = studio().start();
    engine.play(Play::new("pulse").bus("clock").looping(true)).unwrap();
    let (submitter, shot) = (engine.submitter(), engine.load("shot").unwrap());
    let (mut rng, mut rig) = (Rng::new(foley::Seed(7)), engine.named_rig("hero", "hero").unwrap());
    let (mut playing, mut emitters) = (VecDeque::new(), VecDeque::new());
    let mut output = vec![0.0; 2 * RATE as usize / UPDATES_A_SECOND];
    let (updates, mut soaked) =
        (seconds * UPDATES_A_SECOND, Soaked { instances: 0, bytes: Vec::with_capacity(24) });
    for update in 1..=updates {
        let (number, place) =
            (rng.unit() as f32, [rng.between(-40.0, 40.0), 0.0, rng.between(-40.0, 40.0)]);
        let (latest, ramp) = (playing.back().copied(), Seconds(number.into()));
        match (rng.unit() * 16.0) as u32 {
            0..=2 => playing
                .extend(engine.play(Play::new("shot").position(place).pitch(Pitch(0.5 + number)))),
            3 => {
                playing.extend(engine.play(Play::new(["hum", "theme"][update % 2]).position(place)))
            }
            4 | 5 => drop(engine.post(rig, Request::new("step"))),
            6 => emitters.extend(engine.add_emitter(Emit::new("hum").position(place))),
            7 => engine.set_listener(Listener::at(place)).unwrap(),
            8 => engine.set_parameter("x", number).unwrap(),
            9 => engine.set_snapshot("far", number, None).unwrap(),
            10 => drop(latest.map(|it| engine.seek(it, ramp))),
            11 => drop(latest.map(|it| engine.set_volume(it, Gain(number), ramp))),
            12 => drop(latest.map(|it| engine.pause(it, ramp))),
            13 => {
                engine.remove_rig(rig);
                rig = engine.named_rig("hero", "hero").unwrap();
            }
            _ => {
                let object = submitter.register(Priority::Spam).unwrap();
                submitter
                    .post(object, Cue::new(shot).category(Category::Impact).position(place))
                    .unwrap();
                submitter.unregister(object).unwrap();
            }
        }
        playing.drain(..playing.len().saturating_sub(8)).for_each(|oldest| engine.stop(oldest));
        emitters
            .drain(..emitters.len().saturating_sub(16))
            .for_each(|oldest| engine.remove_emitter(oldest));
        for notice in engine.update() {
            assert!(!matches!(notice, Notice::Fault(_) | Notice::Problem(_)), "{notice:?}");
            soaked.instances += u64::from(matches!(notice, Notice::Started { .. }));
        }
        assert_eq!(calls_during(|| renderer.render(&mut output)), 0, "the audio thread allocated");
        assert!(output.iter().sum::<f32>().is_finite());
        if update % (updates / 24) == 0 {
            soaked.bytes.push(held_bytes());
            on_progress(update / UPDATES_A_SECOND);
        }
    }

    let mut take = Take::new((engine, renderer));
    emitters.into_iter().for_each(|emitter| take.engine.remove_emitter(emitter));
    take.engine.stop_bus("world", Some(Seconds(0.0).into())).unwrap();
    take.left(5.0);
    let stats = take.engine.stats();
    assert_eq!((stats.instances, stats.voices, stats.emitters), (1, 1, 0), "only the loop is left");
    let (first, heard) = ((seconds + 5) * RATE as usize, take.left(3.0));
    let expected = (first..).map(|frame| if frame % LOOP_FRAMES == 0 { 0.25 } else { 0.0 });
    assert!(heard.iter().zip(expected).all(|(a, b)| *a == b), "the loop is off its frame");
    soaked
}
