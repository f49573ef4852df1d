//! Converting older scenes.

use foley_core::json::Json;
use foley_scene::legacy::convert;

fn tree(text: &str) -> Json {
    Json::parse(text.as_bytes()).into_result().unwrap()
}

fn converted(text: &str) -> (Json, Vec<String>) {
    let parsed = convert(&tree(text));
    (parsed.value.unwrap_or(Json::Null), parsed.problems.iter().map(ToString::to_string).collect())
}

#[test]
fn an_emitter_layers_its_tracks_and_the_rest_of_the_scene_keeps_every_digit() {
    let (found, losses) = converted(
        r#"{ "id": 123456789012345678901234567890, "entities": [{ "x": 1.10, "SoundEmitter": { "isPositioned": true, "channel": "ambient",
            "volume": 0.5, "tracks": [{ "url": "./data/sounds/a.ogg", "loop": true, "time": 2 }, { "url": "b.wav", "volume": 0.2 }] } }] }"#,
    );
    let expected = tree(
        r#"{ "id": 123456789012345678901234567890, "entities": [{ "x": 1.10, "Emitter": { "format": 1,
            "event": { "bus": "ambient", "is3D": true, "distanceMax": 10000, "rolloff": "linear", "clip": { "layers": [
                { "sound": "a.ogg", "cut": { "start": 2 }, "loop": true, "loopStart": 0 }, { "sound": "b.wav", "gain": 0.2 }] } },
            "volume": 0.5 } }] }"#,
    );
    assert_eq!((tree(&format!("{found:#}")), losses), (expected, vec![]));
}

#[test]
fn a_controller_becomes_a_trigger_whose_rules_pick_a_track() {
    let (found, losses) = converted(
        r#"{ "type": "SoundController", "data": [{ "tracks": ["a", "b"], "startEvent": "hit", "volume": 0.5, "channel": "effects" },
            { "url": "c", "startEvent": "on", "stopEvent": "off", "loop": true }] }"#,
    );
    let expected = tree(
        r#"{ "type": "Trigger", "data": { "format": 1, "rules": [
            { "start": "hit", "event": { "bus": "effects", "clip": { "random": [{ "sound": "a" }, { "sound": "b" }], "gain": 0.5 } } },
            { "start": "on", "event": { "clip": { "sound": "c", "loop": true } }, "stop": "off" }] } }"#,
    );
    assert_eq!((found, losses), (expected, vec![]));
}

#[test]
fn whatever_is_not_carried_over_is_reported_with_its_place() {
    let (_, losses) = converted(
        r#"[{ "SoundEmitter": { "wobble": 1, "tracks": [{ "url": "https://example.com/a.ogg?v=2" }, { "url": "b", "startWhenReady": false }, {}] } },
            { "SoundController": [{ "url": "a" }, { "url": "a", "tracks": ["b"], "startEvent": "go" }] }]"#,
    );
    let places: Vec<_> = losses.iter().map(|loss| loss.split(": ").next().unwrap()).collect();
    let emitter = ["wobble", "tracks[0].url", "tracks[1]", "tracks[2]"]
        .map(|place| format!("[0].SoundEmitter.{place}"));
    assert_eq!(
        places,
        [
            &emitter[..],
            &["[1].SoundController[0]".to_owned(), "[1].SoundController[1].url".to_owned()]
        ]
        .concat()
    );
}

#[test]
fn an_emitter_whose_tracks_all_wait_is_idle_and_a_file_with_no_component_is_an_error() {
    let (found, losses) = converted(r#"{ "tracks": [{ "url": "a", "startWhenReady": false }] }"#);
    assert_eq!((found.get("autoplay"), losses), (Some(&Json::Bool(false)), vec![]));
    assert_eq!(converted(r#"{ "Emitter": {} }"#).0, Json::Null);
    assert_eq!(converted(r#"{ "SoundEmitter": { "volume": "loud" } }"#).0, Json::Null);
}
