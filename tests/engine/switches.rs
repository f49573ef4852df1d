//! How the cases of a switch leave.

use foley_tests::{
    measure::{decibels, peak, rms},
    signal::{frame, noise},
    studio::Studio,
};
use serde_json::{Value, json};

use crate::assert_near;

fn studio(clip: Value) -> Studio {
    Studio::new(
        json!({ "limiter": false, "parameters": [{ "name": "mode", "labels": ["a", "b", "c"] }] }),
    )
    .sound("other", noise(1, frame(1.0)))
    .sound("third", noise(2, frame(1.0)))
    .clip("it", clip)
}

fn changing_at(time: f64) -> Value {
    json!([{ "play": "it" }, { "at": time, "parameter": "mode", "value": "b" }])
}

#[test]
fn a_switch_that_changes_faster_than_its_fade_keeps_its_level() {
    let cases = [("a", "noise"), ("b", "other"), ("c", "third")]
        .map(|(when, id)| json!({ "when": when, "sound": id, "loop": true }));
    for (keeps_position, labels, a_second) in
        [(true, 2, 10), (true, 2, 60), (true, 3, 60), (false, 3, 25)]
    {
        let studio = studio(
            json!({ "switch": "mode", "fade": 2, "keepPosition": keeps_position, "cases": cases }),
        );
        let changes = (1..3 * a_second).map(|turn| json!({ "at": 1.0 + f64::from(turn) / f64::from(a_second), "parameter": "mode", "value": turn % labels }));
        let heard =
            studio.left(6.0, [json!({ "play": "it" })].into_iter().chain(changes).collect());
        for part in heard.chunks(frame(0.25)) {
            assert_near(decibels(rms(part) / rms(&heard[..frame(1.0)])), 0.0, 0.5);
        }
    }
}

#[test]
fn a_case_leaves_with_its_own_fade_out() {
    for (sync, leaves_at) in [("now", 0.5), ("end", 1.0)] {
        let cases = json!([{ "when": "a", "sound": "dc", "loop": true, "fadeOut": 0.4 }, { "when": "b", "silence": 2 }]);
        let heard = studio(json!({ "switch": "mode", "sync": sync, "cases": cases }))
            .left(2.0, changing_at(0.5));
        assert_near(heard[frame(leaves_at + 0.2)], 0.25, 0.01);
        assert_eq!(peak(&heard[frame(leaves_at + 0.41)..]), 0.0);
    }
}

#[test]
fn an_overlapping_repeat_leaves_when_its_next_play_is_due_and_rings_out() {
    let burst = json!({ "when": "a", "repeat": { "sound": "dc", "gain": 0.125 }, "wait": 0.1, "waitFrom": "start" });
    let cases = json!([burst, { "when": "b", "sound": "tick" }]);
    let heard = studio(json!({ "switch": "mode", "sync": "end", "cases": cases }))
        .left(2.0, changing_at(0.53));
    let shots_at = |time| heard[frame(time)] * 16.0;
    assert_eq!([0.55, 0.95, 1.05, 1.45, 1.55].map(shots_at), [6.0, 6.0, 5.0, 1.0, 0.0]);
    assert_eq!(heard[frame(0.6)], 6.0 / 16.0 + 0.5);
}
