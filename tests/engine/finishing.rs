//! Letting an instance come to its own end.

use foley::{Ending, Notice, Request};
use foley_tests::{
    measure::{difference, onsets, peak},
    signal::{frame, noise},
    studio::Studio,
};
use serde_json::{Value, json};

fn finished_at(studio: &Studio, time: f64, seconds: f64) -> Vec<f32> {
    studio.left(seconds, json!([{ "play": "it", "as": "it" }, { "at": time, "finish": "it" }]))
}

fn rifle() -> Value {
    json!({ "sequence": [{ "repeat": { "sound": "dc", "gain": 0.0625 }, "wait": 0.1, "waitFrom": "start" }, { "sound": "tick" }] })
}

#[test]
fn a_loop_completes_its_pass_and_plays_on_to_the_end_of_its_file_and_then_what_follows() {
    let file = noise(1, frame(0.5));
    for (stream, pitch, time, laps) in
        [(false, 1.0, 0.05, 0), (false, 1.0, 0.55, 2), (true, 1.0, 0.55, 2), (false, 1.37, 0.55, 3)]
    {
        let part = json!({ "sound": "file", "stream": stream, "loop": true, "loopStart": 0.1, "loopEnd": 0.3 });
        let whole = [
            &file[..frame(0.3)],
            &file[frame(0.1)..frame(0.3)].repeat(laps),
            &file[frame(0.3)..],
            &noise(0, frame(1.0)),
        ]
        .concat();
        let studio = Studio::plain().file("file", 48_000, 1, &file).sound("whole", whole);
        let studio =
            studio.clip("it", json!({ "sequence": [part, { "sound": "noise" }], "pitch": pitch }));
        let error = difference(
            &finished_at(&studio, time, 2.2),
            &studio.left(2.2, json!([{ "play": "whole", "pitch": pitch }])),
        );
        assert!(error < 2e-6, "{stream}, {pitch}, {time}: {error}");
    }
}

#[test]
fn a_weapon_fires_no_more_its_shots_ring_out_and_its_tail_comes_when_the_next_shot_would_have() {
    let heard = finished_at(&Studio::plain().clip("it", rifle()), 0.53, 2.0);
    assert_eq!(
        [0.55, 0.95, 1.45, 1.55].map(|time| heard[frame(time)] * 32.0),
        [6.0, 6.0, 1.0, 0.0]
    );
    assert_eq!(Vec::from_iter((0..heard.len()).filter(|at| heard[*at] > 0.4)), [frame(0.6)]);
}

#[test]
fn a_tap_of_the_trigger_fires_once() {
    let heard = finished_at(&Studio::plain().clip("it", rifle()), 0.0, 1.0);
    assert_eq!([heard[frame(0.1)] - 0.5, heard[frame(0.5)]], [1.0 / 32.0; 2]);
}

#[test]
fn a_counted_repeat_is_cut_short_unless_it_is_one_play_of_another_or_starts_later() {
    let ticks = |count: u32, wait: f64| json!({ "repeat": { "sound": "tick" }, "count": count, "wait": wait, "waitFrom": "start" });
    let bursts = json!({ "repeat": ticks(3, 0.05), "wait": 0.5, "waitFrom": "start" });
    for (clip, expected) in [
        (ticks(30, 0.25), &[0.0, 0.25, 0.5][..]),
        (
            json!({ "sequence": [bursts, ticks(2, 0.2)] }),
            &[0.0, 0.05, 0.1, 0.5, 0.55, 0.6, 1.0, 1.2],
        ),
        (
            json!({ "sequence": [ticks(1, 0.0), { "silence": 0.4 - 1.0 / 48_000.0 }], "loop": true }),
            &[0.0, 0.4],
        ),
    ] {
        let heard = finished_at(&Studio::plain().clip("it", clip), 0.52, 3.0);
        assert_eq!(onsets(&heard), Vec::from_iter(expected.iter().copied().map(frame)));
    }
}

#[test]
fn it_ends_as_finished_with_no_wait_for_a_play_that_will_not_come_even_while_virtual() {
    let clip =
        json!({ "switch": "distance", "cases": [{ "repeat": { "sound": "dc" }, "wait": 30 }] });
    let mut take = Studio::plain().event("it", json!({ "is3D": true, "clip": clip })).start();
    let it = take.engine.play(foley::Play::new("it").position([99, 0, 0])).unwrap();
    take.left(0.5);
    take.engine.finish(it);
    assert_eq!(peak(&take.left(0.6)), 0.0);
    assert!(
        matches!(take.notices[1], Notice::Ended { frame, why: Ending::Finished, .. } if frame.0 == 48_000),
        "{:?}",
        take.notices
    );
}

#[test]
fn a_finished_loop_can_be_started_again_at_once_and_can_still_be_stopped() {
    let studio = Studio::plain()
        .event("it", json!({ "maxInstances": 1, "stealMode": "none", "clip": rifle() }));
    let mut take = studio
        .profile(
            "hero",
            json!([{ "event": "fire", "loop": true, "variants": [{ "event": "it" }] }]),
        )
        .start();
    let hero = take.engine.rig("hero").unwrap();
    let first = take.engine.start_loop(hero, Request::new("fire")).unwrap();
    take.left(0.25);
    assert!(take.engine.finish_loop(hero, "fire") && !take.engine.finish_loop(hero, "fire"));
    take.engine.start_loop(hero, Request::new("fire")).unwrap();
    assert_eq!(take.left(0.09)[frame(0.08)] * 32.0, 4.0);
    take.engine.stop(first);
    assert_eq!(take.left(0.05)[frame(0.04)] * 32.0, 2.0);
}

#[test]
fn an_emitter_finishes_as_its_instance_would_and_is_not_started_again() {
    let studio = Studio::plain().event("it", json!({ "is3D": true, "clip": rifle() }));
    let finished = |start: Value| studio.left(2.0, json!([start, { "at": 0.25, "finish": "it" }]));
    let heard = finished(json!({ "emitter": "it", "as": "it", "position": [0, 0, -1] }));
    let plain = finished(json!({ "play": "it", "as": "it", "position": [0, 0, -1] }));
    assert!(peak(&heard) > 0.2 && difference(&heard[frame(0.1)..], &plain[frame(0.1)..]) < 1e-6);
    assert_eq!(peak(&heard[frame(1.5)..]), 0.0);

    let mut take = studio.start();
    let [near, far] = [1.0, 900.0]
        .map(|x| take.engine.add_emitter(foley::Emit::from("it").position([x, 0.0, 0.0])).unwrap());
    take.wait(5);
    assert!(
        take.engine.emitter_instance(near).is_some() && take.engine.emitter_instance(far).is_none()
    );
    [near, far].into_iter().for_each(|id| take.engine.emitter_mut(id).finish().unwrap());
    take.wait(90);
    let told = Vec::from_iter(take.notices.iter().filter_map(|notice| match notice {
        Notice::EmitterEnded { emitter, .. } => Some((*emitter, "ended")),
        Notice::EmitterSilent { emitter, .. } => Some((*emitter, "silent")),
        _ => None,
    }));
    assert_eq!(told, [(far, "silent"), (near, "ended")]);
}
