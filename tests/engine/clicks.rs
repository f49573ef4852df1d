//! One detector, run over a sine for every way of changing a sound.

use foley_tests::{
    measure::{difference, worst_click},
    signal::{RATE, frame, side, sine},
    studio::Studio,
};
use serde_json::{Value, json};

/// A step of 0.003. Cutting the sine off reads as up to −6 dB; the corners of a ramp stay under this.
pub const CLICK_DB: f64 = -50.0;

fn studio() -> Studio {
    let curve = |low: f64, high: f64| json!({ "parameter": "x", "points": [[0, low], [1, high]] });
    let effects = |effect: Value| json!([effect]);
    let settings = json!({
        "maxVoices": 3,
        "parameters": [{ "name": "x" }],
        "buses": [
            { "name": "plain", "sends": [{ "to": "aux", "gain": 0 }] }, { "name": "aux" }, { "name": "key", "volume": 0.01 },
            { "name": "curved", "volume": curve(1.0, 0.0) },
            { "name": "filter", "effects": effects(json!({ "type": "lowPass", "frequency": curve(20_000.0, 100.0) })) },
            { "name": "shelf", "effects": effects(json!({ "type": "lowShelf", "gainDb": curve(0.0, -30.0) })) },
            { "name": "echo", "effects": effects(json!({ "type": "delay", "time": curve(0.01, 0.0333), "feedback": curve(0.0, 0.3), "dry": curve(0.5, 0.0) })) },
            { "name": "hall", "effects": effects(json!({ "type": "reverb", "decay": curve(1.0, 0.3), "wet": curve(0.5, 0.2) })) },
            { "name": "squash", "effects": effects(json!({ "type": "compressor", "thresholdDb": curve(0.0, -40.0) })) },
            { "name": "wall", "effects": effects(json!({ "type": "limiter", "ceilingDb": curve(0.0, -30.0) })) },
            { "name": "drive", "effects": effects(json!({ "type": "distortion", "driveDb": curve(0.0, -20.0) })) }],
        "ducking": [{ "when": "key", "duck": "plain", "byDb": 40, "attack": 0, "release": 0 }],
        "snapshots": [{ "name": "mute", "buses": { "plain": { "volume": 0 } } }],
    });
    let tone = json!({ "sound": "sine", "loop": true });
    let with = |key: &str, value: Value| json!({ "layers": [tone], key: value });
    let cases = json!([{ "when": 0, "layers": [tone], "fadeIn": 0.01 }, { "when": 0.5, "sound": "low", "loop": true, "fadeIn": 0.01 }]);
    let switch = |sync: &str, keep: bool| json!({ "tempo": { "bpm": 777 }, "clip": { "switch": "x", "sync": sync, "keepPosition": keep, "cases": cases } });
    let wide: Vec<f32> =
        sine(RATE, 440.0, 1.0).iter().flat_map(|sample| [*sample, -0.5 * sample]).collect();
    Studio::new(settings)
        .file("wide", RATE, 2, &wide)
        .sound("hush", vec![0.0; 10])
        .event("tone", json!({ "bus": "plain", "is3D": true, "clip": tone }))
        .event("single", json!({ "maxInstances": 1, "clip": tone }))
        .event("hog", json!({ "priority": 1, "clip": { "layers": vec![json!({ "sound": "hush", "loop": true }); 3] } }))
        .event("sending", json!({ "sends": [{ "to": "aux", "gain": curve(0.0, 0.9) }], "clip": tone }))
        .event("switch now", switch("now", false))
        .event("switch beat", switch("beat", false))
        .event("switch in phase", switch("beat", true))
        .clip("gain", with("gain", curve(1.0, 0.0)))
        .clip("pitch", with("pitch", curve(1.0, 1.8)))
        .clip("cut-off", with("lowPass", curve(20_000.0, 100.0)))
        .clip("blend", json!({ "blend": "x", "children": [{ "at": 0, "layers": [tone] }, { "at": 0.1, "sound": "low", "loop": true }] }))
        .clip("seams", json!({ "sequence": [{ "sound": "low", "cut": { "end": 0.0013 } }, { "sound": "low", "cut": { "start": 0.0013, "end": 0.005 } }], "loop": true }))
        .pack("retriggered", json!([{ "loop": true, "fadeIn": { "time": 0.02, "curve": "linear" }, "fadeOut": { "time": 0 }, "variations": [{ "id": "sine" }] }]))
}

/// What plays, and the steps that then change it, 0.1 s apart.
fn cases() -> Vec<(Value, Value)> {
    let play = |name: &str| json!({ "play": name });
    let on = |bus: &str| json!({ "play": "sine", "loop": true, "bus": bus });
    let there_and_back =
        json!([{ "parameter": "x", "value": 1 }, { "parameter": "x", "value": 0 }]);
    let flip =
        |bus: &str, key: &str| json!([{ "bus": bus, key: true }, { "bus": bus, key: false }]);
    let tone_changes = [
        json!([{ "stop": "it" }]),
        json!([{ "stop": "it", "fade": 0 }]),
        json!([{ "stop": "it", "fade": { "time": 0.001, "curve": "exp" } }]),
        json!([{ "stop": "it", "fade": 5 }, { "stop": "it", "fade": 0 }]),
        json!([{ "pause": "it" }, { "resume": "it" }]),
        json!([{ "pause": "it" }, { "seek": "it", "to": 0.7777 }, { "resume": "it" }]),
        json!([{ "seek": "it", "to": 0.50057 }, { "seek": "it", "to": 0 }]),
        json!([{ "set": "it", "volume": 0 }, { "set": "it", "volume": 1.9 }]),
        json!([{ "set": "it", "pitch": 1.8 }, { "set": "it", "pitch": 0.5 }]),
        json!([{ "set": "it", "position": [1, 0, 0] }, { "set": "it", "position": [-1, 0, 0] }, { "listener": { "forward": [0, 0, 1] } },
            { "listener": { "position": [900, 0, 0] } }, { "listener": { "position": [0, 0, 0] } }]),
        json!([{ "play": "hog", "as": "hog" }, { "stop": "hog" }]),
        json!([{ "bus": "plain", "volume": 0 }, { "bus": "plain", "volume": 1 }, { "bus": "plain", "playerVolume": 0 }]),
        json!([{ "bus": "plain", "sends": { "aux": 0.9 } }, { "removeBus": "aux" }]),
        json!([{ "snapshot": "mute" }, { "release": "mute" }]),
        json!([{ "play": "low", "bus": "key", "as": "key" }, { "stop": "key" }]),
        json!([{ "stopAll": "master" }]),
        json!([{ "removeBus": "plain" }]),
        json!([{ "play": "low", "volume": 8, "fadeIn": 0.05, "as": "loud" }, { "stop": "loud", "fade": 0.05 }]),
        flip("plain", "mute"),
        flip("aux", "solo"),
        flip("plain", "paused"),
    ];
    let events = [
        "sending",
        "switch now",
        "switch beat",
        "switch in phase",
        "gain",
        "pitch",
        "cut-off",
        "blend",
    ]
    .map(play);
    let buses = ["curved", "filter", "shelf", "echo", "hall", "squash", "wall", "drive"].map(on);
    let others = [
        (play("single"), json!([{ "play": "single", "fadeIn": 0.01 }])),
        (
            play("seams"),
            json!([{ "set": "it", "volume": 0.2 }, { "pause": "it" }, { "resume": "it" }, { "stop": "it" }]),
        ),
        (json!({ "play": "wide", "loop": true }), json!([{ "set": "it", "position": [0, 0, -1] }])),
        (
            json!({ "play": "retriggered", "rig": "hero" }),
            json!([{ "play": "retriggered", "rig": "hero" }]),
        ),
    ];
    let jumps = events.into_iter().chain(buses).map(|start| (start, there_and_back.clone()));
    tone_changes
        .into_iter()
        .map(|changes| (play("tone"), changes))
        .chain(jumps)
        .chain(others)
        .collect()
}

#[test]
fn the_detector_passes_a_sine_and_hears_a_small_step() {
    let mut samples = sine(RATE, 800.0, 0.1);
    assert!(worst_click(&samples) < -85.0);
    samples[2000..].iter_mut().for_each(|sample| *sample += 0.004);
    assert!(worst_click(&samples) > CLICK_DB);
}

#[test]
fn no_stop_steal_pause_seek_switch_or_parameter_jump_clicks() {
    let (studio, mut clicks, mut worst) = (studio(), Vec::new(), f64::MIN);
    for (mut start, changes) in cases() {
        (start["as"], start["fadeIn"]) = (json!("it"), json!(0.05));
        let unchanged = studio.stereo(0.8, json!([start]));
        // Several moments, so that the change meets the wave at several phases.
        for first in [0.2, 0.2031, 0.2057, 0.2089] {
            let mut steps = vec![start.clone()];
            for (mut change, index) in changes.as_array().unwrap().iter().cloned().zip(0..) {
                change["at"] = json!(first + 0.1 * f64::from(index));
                steps.push(change);
            }
            let heard = studio.stereo(0.8, json!(steps));
            assert!(difference(&heard, &unchanged) > 0.05, "{start} {changes} changes nothing");
            let click = [0, 1]
                .map(|channel| worst_click(&side(&heard, channel)[frame(0.15)..]))
                .into_iter()
                .fold(f64::MIN, f64::max);
            worst = worst.max(click);
            clicks.extend(
                (click > CLICK_DB).then(|| format!("{click:.1} dB: {start} {changes} at {first}")),
            );
        }
    }
    println!("the worst is {worst:.1} dBFS");
    assert!(clicks.is_empty(), "{}", clicks.join("\n"));
}
