//! Instance limits, the voice limit and virtual voices.

use foley::{Document, Ending, Listener, Notice, Play, Refusal, definition::Event};
use foley_tests::{
    measure::{amplitude, peak},
    signal::{RATE, frame, noise},
    studio::Studio,
};
use serde_json::{Value, json};

use crate::assert_near;

fn limited(mode: &str) -> Value {
    json!({ "maxInstances": 3, "stealMode": mode, "is3D": true, "clip": { "sound": "sine", "loop": true } })
}

#[test]
fn each_steal_mode_picks_its_own_victim() {
    // Four tones: the first is the oldest, the second the quietest and the third the farthest.
    let plays = [(1.0, 0.4, 1), (1.25, 0.05, 1), (1.5, 0.4, 2), (1.75, 0.4, 1)];
    let steps = plays.iter().zip(0..).map(|((pitch, volume, distance), index)| {
        json!({ "at": f64::from(index) * 0.05, "play": "it", "pitch": pitch, "volume": volume, "position": [-distance, 0, 0] })
    });
    for (victim, mode) in ["oldest", "quietest", "farthest", "none"].into_iter().enumerate() {
        let heard = Studio::plain().event("it", limited(mode)).left(0.5, steps.clone().collect());
        let is_heard =
            plays.map(|(pitch, ..)| amplitude(&heard[frame(0.3)..], 440.0 * pitch) > 1e-3);
        assert_eq!(is_heard, std::array::from_fn(|index| index != victim), "{mode}");
    }
}

#[test]
fn equal_events_share_a_bucket_whatever_they_are_called() {
    let mut take =
        Studio::plain().event("one", limited("none")).event("two", limited("none")).start();
    let inline = take
        .engine
        .load_event(&Event::from_json(limited("none").to_string().as_bytes()).value.unwrap())
        .unwrap();
    let first = take.engine.play("one").unwrap();
    take.engine.play("two").and(take.engine.play(inline)).unwrap();
    assert_eq!(take.engine.play("two"), Err(Refusal::InstanceLimit));
    take.left(0.1);
    take.engine.stop(first);
    let next = take.engine.play("two").unwrap();
    take.left(0.1);
    assert!(take.engine.is_alive(next) && take.engine.stats().instances == 3);
}

#[test]
fn past_the_voice_limit_the_lowest_priority_and_then_the_quietest_goes_virtual() {
    let studio = Studio::new(json!({ "maxVoices": 2 }))
        .event("vital", json!({ "priority": 5, "clip": { "sound": "dc" } }));
    let heard = studio.left(
        1.0,
        json!([{ "play": "dc", "volume": 0.25 }, { "play": "dc", "volume": 0.5, "as": "loud" },
        { "at": 0.2, "play": "vital", "volume": 0.0625 }, { "at": 0.6, "stop": "loud" }]),
    );
    assert_eq!([0.1, 0.4, 0.8].map(|at| heard[frame(at)] / 0.5), [0.75, 0.5625, 0.3125]);
}

#[test]
fn a_voice_that_went_virtual_and_came_back_equals_one_that_never_did() {
    let part = |id, stream| json!({ "sound": id, "stream": stream, "pitch": [0.7, 1.4] });
    let clips = [
        json!({ "sound": "file", "loop": true }),
        json!({ "sound": "file", "loop": true, "stream": true, "pitch": { "parameter": "speed", "points": [[0, 0.6], [1, 1.7]] } }),
        json!({ "repeat": { "random": [part("file", true), part("noise", false)], "shuffle": true }, "wait": [0, 0.2] }),
    ];
    let far = [
        json!({ "at": 0.3, "listener": { "position": [99, 0, 0] } }),
        json!({ "at": 4, "listener": { "position": [0, 0, 0] } }),
    ];
    let quiet = [
        json!({ "at": 0.3, "set": "it", "volume": 0.0001 }),
        json!({ "at": 4, "set": "it", "volume": 1 }),
    ];
    let crowded =
        [json!({ "at": 0.3, "play": "hog", "as": "hog" }), json!({ "at": 3.99, "stop": "hog" })];
    let hog = json!({ "priority": 1, "clip": { "layers": vec![json!({ "sound": "hush", "loop": true }); 4] } });
    for clip in clips {
        let studio = Studio::new(
            json!({ "maxVoices": 4, "parameters": [{ "name": "speed", "smoothing": 1 }] }),
        );
        let studio = studio
            .file("file", 44_100, 2, &noise(3, 70_002))
            .sound("hush", vec![0.0; 99])
            .event("hog", hog.clone());
        let studio = studio.event("it", json!({ "is3D": true, "clip": clip }));
        let common = [
            json!({ "play": "it", "as": "it", "position": [1, 0, -2] }),
            json!({ "at": 1, "parameter": "speed", "value": 1 }),
        ];
        let plain = studio.stereo(5.0, json!(common));
        for away in [&far, &quiet, &crowded] {
            let back = studio.stereo(5.0, json!([&common[..], away].concat()));
            assert_eq!(peak(&back[2 * frame(0.32)..2 * frame(3.98)]), 0.0);
            assert!(
                back[2 * frame(4.02)..] == plain[2 * frame(4.02)..]
                    && peak(&back[2 * frame(4.02)..]) > 0.01,
                "{away:?}"
            );
        }
    }
}

#[test]
fn a_virtual_voice_renders_nothing_and_ends_on_time() {
    let mut take = Studio::plain().start();
    let it = take.engine.play(Play::new("dc").position([60, 0, 0])).unwrap();
    take.left(0.5);
    assert!(take.engine.status(it).unwrap().is_virtual);
    assert_eq!((take.engine.stats().voices, take.engine.stats().real_voices), (1, 0));
    take.left(0.6);
    assert!(
        matches!(take.notices[1], Notice::Ended { frame, why: Ending::Finished, .. } if frame.0 == u64::from(RATE))
    );
}

#[test]
fn a_listener_that_creeps_into_range_wakes_the_sound() {
    let mut take = Studio::plain().start();
    take.engine.play(Play::new("dc").looping(true).position([-200, 0, 0])).unwrap();
    for step in 1..=1800 {
        take.engine.set_listener(Listener::at([f64::from(step) * -0.1, 0.0, 0.0])).unwrap();
        take.left(0.003);
    }
    assert_near(take.left(0.1)[frame(0.05)], 0.5 / 20.0, 1e-6);
}

#[test]
fn a_full_instance_pool_refuses_and_recovers() {
    let mut take = Studio::new(json!({ "instancePool": 2 })).start();
    take.engine.play("tick").and(take.engine.play("tick")).unwrap();
    assert_eq!(take.engine.play("tick"), Err(Refusal::Full));
    assert_eq!(take.left(0.1)[0], 1.0);
    assert!(take.engine.play("tick").is_ok());
}
