//! Plays that each have a place of their own.

use foley_tests::{measure::peak, signal::frame, studio::Studio};
use serde_json::{Value, json};

use crate::assert_near;

fn studio(is_3d: bool, scatter: Value) -> Studio {
    let clip = json!({ "repeat": { "sound": "tick", "scatter": scatter }, "wait": 0.01 });
    Studio::plain().event("it", json!({ "is3D": is_3d, "clip": clip }))
}

/// Each tick's distance, from its level, and the share of its power on the right.
fn places(stereo: &[f32]) -> Vec<(f32, f32)> {
    let powers = stereo
        .chunks(2)
        .map(|frame| (frame[0] * frame[0], frame[1] * frame[1]))
        .filter(|(left, right)| left + right > 0.0);
    powers.map(|(left, right)| (0.5 / (left + right).sqrt(), right / (left + right))).collect()
}

#[test]
fn each_play_lies_within_the_ring_on_any_side_around_the_instance_or_else_the_listener() {
    let moved = json!({ "listener": { "position": [500, 0, 0] } });
    for (is_3d, play) in [
        (true, json!({ "play": "it", "position": [500, 0, 0] })),
        (true, json!({ "play": "it" })),
        (false, json!({ "play": "it" })),
    ] {
        let places =
            places(&studio(is_3d, json!({ "radius": [4, 10] })).stereo(3.0, json!([moved, play])));
        assert!(
            places.len() > 290
                && places.iter().all(|(distance, _)| (3.99..10.01).contains(distance))
        );
        assert!(places.iter().any(|it| it.0 < 4.5) && places.iter().any(|it| it.0 > 9.5));
        assert_near(
            places.iter().filter(|it| it.1 > 0.5).count() as f64 / places.len() as f64,
            0.5,
            0.08,
        );
    }
}

#[test]
fn height_adds_to_the_distance() {
    let places = places(
        &studio(true, json!({ "radius": 3, "height": 4 })).stereo(0.2, json!([{ "play": "it" }])),
    );
    places.iter().for_each(|(distance, _)| assert_near(*distance, 5.0, 1e-3));
}

#[test]
fn a_play_keeps_its_place_as_the_listener_turns_and_is_heard_beyond_the_instances_own_range() {
    let held = json!({ "is3D": true, "clip": { "sound": "dc", "scatter": { "radius": 5 } } });
    let turn = json!([{ "play": "it", "position": [0, 0, 0] }, { "at": 0.1, "listener": { "forward": [0, 0, 1] } }]);
    let heard = Studio::plain().event("it", held).stereo(0.3, turn);
    assert!((heard[0] - heard[1]).abs() > 0.01);
    assert_near(heard[2 * frame(0.2) + 1], heard[0].into(), 1e-6);
    let far = json!([{ "emitter": "it", "position": [70, 0, 0] }]);
    assert!(peak(&studio(true, json!({ "radius": [40, 60] })).stereo(1.0, far)) > 0.01);
}
