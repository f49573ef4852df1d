//! Parameters, curves, switches and blends.

use foley::{Play, Refusal};
use foley_tests::{
    measure::{amplitude, decibels, difference},
    signal::{frame, side},
    studio::Studio,
};
use serde_json::{Value, json};

use crate::assert_near;

fn studio() -> Studio {
    Studio::new(
        json!({ "parameters": [{ "name": "x" }, { "name": "slow", "smoothing": 0.4, "default": 1 },
        { "name": "ground", "labels": ["sand", "snow", "ice"] }] }),
    )
}

fn curve(parameter: &str, low: f64, high: f64) -> Value {
    json!({ "parameter": parameter, "points": [[0, low], [1, high]] })
}

#[test]
fn a_parameter_starts_at_its_default_is_held_to_its_range_and_arrives_in_its_smoothing_time() {
    let studio = studio().clip("it", json!({ "sound": "dc", "gain": curve("slow", 0.2, 1.0) }));
    let heard = studio
        .left(0.9, json!([{ "play": "it" }, { "at": 0.2, "parameter": "slow", "value": -5 }]));
    assert_eq!(heard[0], 0.5);
    assert_near(heard[frame(0.4)], 0.3, 0.01);
    assert_near(heard[frame(0.61)], 0.1, 1e-6);
}

#[test]
fn an_instances_or_a_rigs_value_overrides_the_global_one() {
    let studio = studio().clip("it", json!({ "sound": "dc", "gain": curve("x", 0.0, 1.0) }));
    let heard = studio.left(
        0.9,
        json!([
        { "parameter": "x", "value": 0.5 }, { "play": "it", "as": "global" },
        { "play": "it", "parameters": { "x": 0.25 } },
        { "rig": "hero", "parameter": "x", "value": 0.125 }, { "rig": "hero", "play": "it" },
        { "at": 0.2, "parameter": "x", "value": 1 },
        { "at": 0.4, "parameter": "x", "value": 0, "instance": "global" },
        { "at": 0.6, "parameter": "x", "value": 0.5, "rig": "hero" }]),
    );
    assert_eq!([0.0, 0.3, 0.5, 0.7].map(|at| heard[frame(at)] / 0.5), [0.875, 1.375, 0.375, 0.75]);
}

#[test]
fn curves_drive_pitch_cut_off_send_level_and_effect_settings() {
    let settings = json!({ "parameters": [{ "name": "x" }], "buses": [{ "name": "aux" },
        { "name": "eq", "volume": curve("x", 1.0, 0.0), "effects": [{ "type": "peaking", "frequency": 440, "gainDb": curve("x", 0.0, -12.0) }] }] });
    let cases = [
        (json!({ "clip": { "sound": "sine", "pitch": curve("x", 1.0, 2.0) } }), 660.0, 0.0),
        (
            json!({ "clip": { "sound": "sine", "lowPass": curve("x", 110.0, 1760.0) } }),
            440.0,
            -3.01,
        ),
        (
            json!({ "clip": { "sound": "sine", "highPass": curve("x", 110.0, 1760.0) } }),
            440.0,
            -3.01,
        ),
        (
            json!({ "clip": { "sound": "sine" }, "sends": [{ "to": "aux", "gain": curve("x", 0.0, 1.0) }] }),
            440.0,
            decibels(1.5),
        ),
        (json!({ "clip": { "sound": "sine" }, "bus": "eq" }), 440.0, -6.0 + decibels(0.5)),
    ];
    for (event, hertz, expected) in cases {
        let heard = Studio::new(settings.clone())
            .event("it", event)
            .left(0.5, json!([{ "play": "it" }, { "at": 0.1, "parameter": "x", "value": 0.5 }]));
        assert_near(decibels(amplitude(&heard[frame(0.3)..], hertz) / 0.5), expected, 0.02);
    }
}

#[test]
fn distance_is_a_parameter_that_needs_no_declaring() {
    let gain = json!({ "parameter": "distance", "points": [[0, 1], [100, 0]] });
    let studio = Studio::plain().clip("it", json!({ "sound": "dc", "gain": gain }));
    let heard = studio.left(0.5, json!([{ "play": "it", "position": [75, 0, 0] }, { "at": 0.2, "listener": { "position": [25, 0, 0] } }]));
    assert_eq!([heard[0], heard[frame(0.3)]], [0.125, 0.25]);
}

#[test]
fn a_switch_plays_the_case_for_a_label_or_from_a_number_or_else_its_default() {
    let case = |when: Value, gain: f64| json!({ "when": when, "sound": "tick", "gain": gain });
    let studio = studio()
        .clip("by label", json!({ "switch": "ground", "cases": [case(Value::Null, 0.25), case(json!("snow"), 0.5)] }))
        .clip("by number", json!({ "switch": "x", "cases": [case(json!(0.25), 0.5), case(json!(0.75), 1.0)] }));
    let cases = [
        ("by label", json!({ "ground": "snow" }), 0.25),
        ("by label", json!({ "ground": "ice" }), 0.125),
        ("by number", json!({ "x": 0.1 }), 0.0),
        ("by number", json!({ "x": 0.5 }), 0.25),
        ("by number", json!({ "x": 0.75 }), 0.5),
    ];
    for (name, parameters, expected) in cases {
        assert_eq!(
            studio.left(0.01, json!([{ "play": name, "parameters": parameters }]))[0],
            expected,
            "{parameters}"
        );
    }
}

#[test]
fn a_switch_cross_fades_at_once_and_a_looping_one_waits_through_a_value_with_no_case() {
    let cases = json!([{ "when": "sand", "sound": "dc", "loop": true }, { "when": "snow", "sound": "dc", "loop": true, "gain": 0.5 }]);
    let studio = studio()
        .clip("it", json!({ "switch": "ground", "fade": 0.16, "curve": "linear", "cases": cases }));
    let changes = [(0.16, "snow"), (0.48, "ice"), (0.8, "sand")]
        .map(|(at, value)| json!({ "at": at, "parameter": "ground", "value": value }));
    let heard = studio.left(1.1, json!([&[json!({ "play": "it" })][..], &changes].concat()));
    assert_eq!([0.1, 0.24, 0.4, 0.7, 1.0].map(|at| heard[frame(at)]), [0.5, 0.375, 0.25, 0.0, 0.5]);
}

#[test]
fn a_blend_keeps_power_between_neighbours() {
    let children = json!([{ "at": [0, 0.2], "sound": "low" }, { "at": 0.6, "sound": "sine" }, { "at": 1, "sound": "noise" }]);
    let studio = studio().clip("it", json!({ "blend": "x", "children": children }));
    for (x, expected) in [(0.1, [1.0, 0.0]), (0.4, [0.5f64.sqrt(); 2]), (0.6, [0.0, 1.0])] {
        let heard = studio.left(0.5, json!([{ "play": "it", "parameters": { "x": x } }]));
        assert_near(amplitude(&heard, 200.0) / 0.5, expected[0], 1e-4);
        assert_near(amplitude(&heard, 440.0) / 0.5, expected[1], 1e-4);
    }
}

#[test]
fn a_blends_children_stay_in_phase_while_they_are_silent() {
    let stem = |at| json!({ "at": at, "sound": "noise", "loop": true });
    let studio = studio()
        .clip("it", json!({ "blend": "slow", "curve": "linear", "children": [stem(0), stem(1)] }));
    let blended = studio.stereo(
        3.0,
        json!([{ "play": "it", "pitch": 1.21 }, { "at": 1.7, "parameter": "slow", "value": 0 }]),
    );
    let alone = studio.left(3.0, json!([{ "play": "noise", "loop": true, "pitch": 1.21 }]));
    assert!(difference(&side(&blended, 0), &alone) < 2e-3);
    assert_eq!(side(&blended, 0)[frame(2.2)..], alone[frame(2.2)..]);
}

#[test]
fn an_unknown_parameter_or_label_is_refused() {
    let mut take = studio().start();
    assert_eq!(take.engine.set_parameter("y", 1.0), Err(Refusal::UnknownName));
    assert_eq!(take.engine.set_parameter("ground", "mud"), Err(Refusal::UnknownName));
    assert_eq!(
        take.engine.play(Play::new("dc").parameters(&[("y", 1.0.into())])),
        Err(Refusal::UnknownName)
    );
    assert_eq!(take.engine.stats().instances, 0);
}
