//! The bus tree, sends, ducking and meters.

use foley::{Gain, Play, Refusal, definition::Bus};
use foley_tests::{
    measure::{decibels, peak},
    signal::frame,
    studio::Studio,
};
use serde_json::{Value, json};

use crate::assert_near;

fn studio() -> Studio {
    Studio::new(json!({ "limiter": false, "buses": [
        { "name": "steps", "parent": "effects", "volume": 0.5 }, { "name": "effects", "volume": 0.5 }, { "name": "music" }, { "name": "hall" },
        { "name": "post", "parent": "effects", "volume": 0.5, "sends": [{ "to": "hall", "gain": 0.25 }] },
        { "name": "pre", "volume": 0, "sends": [{ "to": "hall", "gain": 0.25, "preFader": true }] }] }))
}

/// The gain from `dc` on each of `buses` to the output, once `changes` have settled.
fn gain(studio: &Studio, buses: &[&str], changes: Value) -> f32 {
    let mut steps: Vec<Value> =
        buses.iter().map(|bus| json!({ "play": "dc", "bus": bus })).collect();
    for mut change in changes.as_array().unwrap().iter().cloned() {
        change["at"] = json!(0.1);
        steps.push(change);
    }
    studio.left(0.2, json!(steps))[frame(0.15)] / 0.5
}

#[test]
fn with_none_declared_there_are_five_buses() {
    assert_eq!(
        Studio::plain().start().engine.buses().collect::<Vec<_>>(),
        ["master", "music", "effects", "ambient", "voice", "ui"]
    );
}

#[test]
fn volumes_multiply_up_the_tree_with_the_players_own() {
    assert_eq!(gain(&studio(), &["steps"], json!([])), 0.25);
    let changes =
        json!([{ "bus": "master", "volume": 0.5 }, { "bus": "steps", "playerVolume": 0.5 }]);
    assert_eq!(gain(&studio(), &["steps"], changes), 0.0625);
}

#[test]
fn a_send_is_taken_after_the_fader_unless_it_says_before() {
    assert_eq!(gain(&studio(), &["post"], json!([])), 0.25 + 0.125);
    assert_eq!(gain(&studio(), &["pre"], json!([])), 0.25);
    for (pre_fader, expected) in [(false, 0.25), (true, 0.5)] {
        let event = json!({ "bus": "music", "sends": [{ "to": "hall", "gain": 0.5, "preFader": pre_fader }], "clip": { "sound": "dc" } });
        let heard = studio().event("it", event).left(0.1, json!([{ "play": "it", "volume": 0.5 }]));
        assert_eq!(heard[0] / 0.5, 0.5 + expected);
    }
}

#[test]
fn no_send_gets_around_a_mute_or_the_players_volume() {
    assert_eq!(gain(&studio(), &["pre"], json!([{ "bus": "pre", "mute": true }])), 0.0);
    assert_eq!(
        gain(&studio(), &["post"], json!([{ "bus": "effects", "playerVolume": 0.5 }])),
        0.375 / 2.0
    );
    assert_eq!(
        gain(&studio(), &["post"], json!([{ "bus": "master", "playerVolume": 0.5 }])),
        0.375 / 2.0
    );
    let studio = studio().event(
        "it",
        json!({ "bus": "steps", "sends": [{ "to": "hall" }], "clip": { "sound": "dc" } }),
    );
    assert_eq!(
        studio.left(
            0.2,
            json!([{ "play": "it" }, { "at": 0.1, "bus": "effects", "playerVolume": 0 }])
        )[frame(0.15)],
        0.0
    );
}

#[test]
fn a_solo_keeps_its_children_its_returns_and_what_feeds_it() {
    let solo = |bus| {
        gain(
            &studio(),
            &["master", "music", "steps", "post"],
            json!([{ "bus": bus, "solo": true }]),
        )
    };
    assert_eq!(solo("steps"), 0.25);
    assert_eq!(solo("effects"), 0.25 + 0.375);
    assert_eq!(solo("hall"), 0.125);
}

#[test]
fn stop_all_and_pause_reach_only_the_bus_and_those_under_it() {
    assert_eq!(gain(&studio(), &["music", "steps"], json!([{ "stopAll": "effects" }])), 1.0);
    assert_eq!(
        gain(&studio(), &["music", "steps"], json!([{ "bus": "effects", "paused": true }])),
        1.0
    );
    assert_eq!(
        gain(
            &studio(),
            &["steps"],
            json!([{ "stopAll": "effects" }, { "play": "dc", "bus": "effects" }])
        ),
        0.5
    );
}

#[test]
fn a_sound_played_on_a_paused_bus_waits_whole() {
    let heard = studio().left(0.5, json!([{ "bus": "music", "paused": true }, { "play": "tick", "bus": "music" }, { "at": 0.4, "bus": "music", "paused": false }]));
    assert_eq!((heard[frame(0.4)], peak(&heard[..frame(0.4)])), (0.5, 0.0));
}

#[test]
fn buses_come_and_go_while_others_play_on() {
    let mut take = studio().start();
    take.engine.play(Play::new("dc").looping(true).bus("steps")).unwrap();
    // More rounds than there are slots, so each removed bus must really be handed back.
    for _ in 0..300 {
        let (mut radio, mut inner) = (Bus::new("radio"), Bus::new("inner"));
        (radio.volume, inner.parent) = (Gain(0.5).into(), Some("radio".to_owned()));
        take.engine.add_bus(&radio).and(take.engine.add_bus(&inner)).unwrap();
        let it = take.engine.play(Play::new("dc").bus("inner")).unwrap();
        assert_eq!(take.left(0.02)[frame(0.015)], 0.375);
        take.engine.remove_bus("radio").unwrap();
        assert_eq!(take.left(0.03)[frame(0.025)], 0.125);
        assert!(!take.engine.is_alive(it) && take.engine.meter("inner").is_none());
    }
    assert_eq!(take.engine.remove_bus("master"), Err(Refusal::BadDefinition));
    assert!(take.engine.add_bus(&Bus::new("music")).unwrap_err().to_string().contains("already"));
}

#[test]
fn meters_read_peak_and_rms_after_the_fader_and_fall_to_zero() {
    let mut take = studio().start();
    take.engine.play(Play::new("sine").bus("steps")).unwrap();
    take.left(0.9);
    for (bus, level) in [("steps", 0.25), ("master", 0.125), ("music", 0.0)] {
        let meter = take.engine.meter(bus).unwrap();
        assert_near(meter.peak.0, level, 1e-3);
        assert_near(meter.rms.0, level / 2f64.sqrt(), 1e-3);
    }
    take.left(2.0);
    assert_eq!(take.engine.meter("master").unwrap().peak, Gain(0.0));
}

/// The music's level in decibels, with the voices on the right and the music on the left.
fn ducked(rules: Value, voices: Value) -> impl Fn(f64) -> f64 {
    let mut steps = vec![json!({ "play": "dc", "loop": true, "bus": "music" })];
    for mut voice in voices.as_array().unwrap().iter().cloned() {
        (voice["play"], voice["position"], voice["volume"]) =
            (json!("low"), json!([1, 0, 0]), json!(0.5));
        steps.push(voice);
    }
    let heard = Studio::new(json!({ "ducking": rules })).left(3.0, json!(steps));
    move |at| decibels(heard[frame(at)] / 0.5)
}

#[test]
fn a_duck_reaches_its_depth_in_its_attack_and_recovers_in_its_release() {
    let level = ducked(
        json!([{ "when": "voice", "duck": "music", "byDb": 12, "attack": 0.05, "release": 0.4 }]),
        json!([{ "at": 0.5, "bus": "voice" }]),
    );
    assert_eq!(level(0.5), 0.0);
    assert_near(level(0.525), -6.0, 0.5);
    assert_near(level(0.55), -12.0, 0.01);
    assert_near(level(1.499), -12.0, 0.01);
    assert_near(level(1.7), -6.0, 0.2);
    assert_eq!(level(1.903), 0.0);
}

#[test]
fn of_several_ducks_the_deepest_holds() {
    let rules = json!([{ "when": "voice", "duck": "music", "byDb": 6 }, { "when": "ui", "duck": "music", "byDb": -18, "hold": 0.5 }]);
    let level = ducked(rules, json!([{ "at": 0, "bus": "voice" }, { "at": 0.5, "bus": "ui" }]));
    [(0.4, -6.0), (0.9, -18.0), (1.95, -18.0), (2.5, 0.0)]
        .into_iter()
        .for_each(|(at, expected)| assert_near(level(at), expected, 0.01));
}

#[test]
fn a_bus_pauses_and_goes_on_over_its_fade() {
    let heard = Studio::plain().left(2.0, json!([{ "play": "dc", "loop": true, "bus": "effects" },
        { "at": 0.3, "bus": "effects", "paused": true, "fade": 0.5 }, { "at": 1, "bus": "effects", "paused": false, "fade": 0.2 },
        { "at": 1.5, "bus": "effects", "paused": true }]));
    for (time, level) in [(0.55, 0.25), (0.82, 0.0), (1.1, 0.25), (1.25, 0.5), (1.52, 0.0)] {
        assert_near(heard[frame(time)], level, 0.01);
    }
}
