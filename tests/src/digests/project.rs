//! Random projects. All have the same names, so that any script or game fits any of them.

use foley::{Document, EngineBuilder, SampleRate, Seed, definition::Playlist};
use serde_json::{Value, json};

use super::dice::Dice;
use crate::{
    signal::{mono, noise, sine},
    studio::Studio,
};

const SOUNDS: &[&str] = &["blip", "hiss", "short", "wide", "tick", "list"];
pub(super) const EVENTS: &[&str] = &["e0", "e1", "e2", "e3", "beat", "hum"];
pub(super) const NAMES: &[&str] = &["e0", "e1", "e2", "e3", "beat", "hum", "pack", "blip", "wide"];
pub(super) const BUSES: &[&str] = &["master", "a", "b", "c", "fx"];
pub(super) const IDS: &[&str] = &["step", "step.run", "step.run.fast", "shot", "drone", "none"];
pub(super) const TAGS: &[&str] = &["walking", "running", "hurt"];
pub(super) const LABELS: &[&str] = &["calm", "tense", "wild"];
const CURVES: &[&str] = &["exp", "linear", "equalPower"];

pub(super) fn fade(dice: &mut Dice) -> Value {
    let time = dice.between(0.0, 0.3);
    if dice.chance(0.5) { json!(time) } else { json!({ "time": time, "curve": dice.pick(CURVES) }) }
}

fn curve(dice: &mut Dice, least: f64, most: f64) -> Value {
    let (parameter, end) = dice.pick(&[("x", 1.0), ("y", 10.0), ("distance", 20.0)]);
    let points = [[0.0, dice.between(least, most)], [end, dice.between(least, most)]];
    json!({ "parameter": parameter, "points": points })
}

fn amount(dice: &mut Dice, least: f64, most: f64) -> Value {
    if dice.uses("curves") { curve(dice, least, most) } else { dice.span(least, most) }
}

fn sound(dice: &mut Dice) -> Value {
    let id = dice.pick(SOUNDS);
    let mut clip = json!({ "sound": id });
    if !["tick", "list"].contains(&id) {
        dice.maybe(
            &mut clip,
            "cut",
            |dice| json!({ "start": dice.between(0.0, 0.04), "end": 0.1 }),
        );
        dice.maybe(&mut clip, "markers", |_| json!([{ "name": "in", "at": 0.05 }]));
        if dice.uses("loops") {
            clip["loop"] = json!(true);
            dice.maybe(&mut clip, "loopStart", |_| 0.045);
            dice.maybe(&mut clip, "loopEnd", |_| 0.09);
        }
    }
    if id == "wide" {
        dice.maybe(&mut clip, "stream", |_| true);
    }
    clip
}

fn switch(dice: &mut Dice, depth: usize) -> Value {
    let mut cases = Vec::new();
    for label in LABELS {
        let mut case = clip(dice, depth);
        case["when"] = json!(label);
        dice.maybe(&mut case, "stinger", |_| json!({ "sound": "short" }));
        cases.push(case);
    }
    let mut switch = json!({ "switch": "mood", "cases": cases });
    dice.maybe(&mut switch, "sync", |dice| dice.pick(&["beat", "bar", "end", "never"]));
    dice.maybe(&mut switch, "fade", |dice| dice.between(0.0, 0.2));
    dice.maybe(&mut switch, "keepPosition", |_| true);
    switch
}

fn container(dice: &mut Dice, depth: usize) -> Value {
    let children = |dice: &mut Dice| dice.list(3, |dice| clip(dice, depth));
    let mut node = json!({});
    match dice.feature(&["layers", "random", "sequence", "switches", "blend", "repeat"]) {
        "layers" => node["layers"] = json!(children(dice)),
        "random" => {
            node["random"] = json!(children(dice));
            dice.maybe(&mut node["random"][0], "weight", |dice| dice.between(0.5, 4.0));
            dice.maybe(&mut node, "avoidLast", |_| 1);
            dice.maybe(&mut node, "shuffle", |_| true);
        }
        "sequence" => {
            let mut children = children(dice);
            children.insert(0, json!({ "silence": dice.span(0.01, 0.05) }));
            node["sequence"] = json!(children);
            let key = dice.pick(&["step", "loop"]);
            dice.maybe(&mut node, key, |_| true);
        }
        "switches" => node = switch(dice, depth),
        "blend" => {
            let mut children = [clip(dice, depth), clip(dice, depth)];
            children[0]["at"] = json!([0, 0.2]);
            children[1]["at"] = json!(0.9);
            node = json!({ "blend": "x", "children": children, "curve": dice.pick(CURVES) });
        }
        _ => {
            node = json!({ "repeat": clip(dice, depth), "wait": dice.span(0.03, 0.2) });
            dice.maybe(&mut node, "waitFrom", |_| "start");
            dice.maybe(&mut node, "waitFirst", |_| true);
            dice.maybe(&mut node, "count", |dice| 1 + dice.below(4));
        }
    }
    node
}

fn clip(dice: &mut Dice, depth: usize) -> Value {
    let mut clip =
        if depth > 0 && dice.chance(0.6) { container(dice, depth - 1) } else { sound(dice) };
    dice.maybe(&mut clip, "gain", |dice| amount(dice, 0.2, 1.0));
    dice.maybe(&mut clip, "pitch", |dice| amount(dice, 0.7, 1.5));
    dice.maybe(&mut clip, "delay", |dice| dice.span(0.0, 0.05));
    dice.maybe(&mut clip, "lowPass", |dice| amount(dice, 400.0, 3000.0));
    dice.maybe(&mut clip, "highPass", |dice| amount(dice, 50.0, 600.0));
    dice.maybe(&mut clip, "fadeIn", fade);
    dice.maybe(&mut clip, "fadeOut", fade);
    dice.maybe(&mut clip, "fadeOnRetrigger", |_| true);
    clip
}

fn rolloff(dice: &mut Dice) -> Value {
    dice.pick(&[json!("linear"), json!([[0.3, 0.4]])])
}

/// An event, with a tempo for whatever may wait for its beat.
pub(super) fn event(dice: &mut Dice) -> Value {
    let tempo = json!({ "bpm": dice.between(200.0, 400.0), "beatsPerBar": 2 + dice.below(3) });
    let mut event = json!({ "clip": clip(dice, 2), "tempo": tempo });
    dice.maybe(&mut event, "bus", |dice| dice.pick(BUSES));
    dice.maybe(&mut event, "sends", |dice| {
        json!([{ "to": "fx", "gain": amount(dice, 0.0, 0.6), "preFader": dice.chance(0.3) }])
    });
    if dice.chance(0.5) {
        event["is3D"] = json!(true);
        event["distanceMax"] = json!(dice.between(8.0, 40.0));
        dice.maybe(&mut event, "rolloff", rolloff);
        dice.maybe(&mut event, "cone", |_| json!({ "inner": 60, "outer": 200 }));
        dice.maybe(&mut event, "doppler", |dice| dice.between(0.0, 2.0));
        dice.maybe(&mut event, "airAbsorption", |dice| dice.between(0.0, 8.0));
    }
    if dice.uses("limits") {
        event["maxInstances"] = json!(1 + dice.below(3));
        event["stealMode"] = json!(dice.pick(&["oldest", "quietest", "farthest", "none"]));
    }
    dice.maybe(&mut event, "virtualThresholdDb", |dice| dice.between(-40.0, -10.0));
    dice.maybe(&mut event, "priority", |dice| dice.below(4));
    dice.maybe(&mut event, "markers", |_| json!([{ "name": "soon", "at": 0.08 }]));
    event
}

fn layer(dice: &mut Dice) -> Value {
    let variation =
        |dice: &mut Dice| json!({ "id": dice.pick(SOUNDS), "gain": dice.between(0.2, 1.0) });
    let mut layer = json!({ "variations": dice.list(3, variation) });
    dice.maybe(&mut layer, "delaySec", |dice| dice.between(0.0, 0.1));
    dice.maybe(&mut layer, "fadeOut", |dice| json!({ "time": dice.between(0.0, 0.2) }));
    dice.maybe(&mut layer, "every", |_| json!({ "min": 0.1, "max": 0.3 }));
    layer
}

fn entry(dice: &mut Dice, id: &str) -> Value {
    let variant = |dice: &mut Dice| {
        let mut variant = match dice.below(3) {
            0 => json!({ "sound": dice.pick(&SOUNDS[..4]) }),
            1 => json!({ "event": dice.pick(EVENTS) }),
            _ => json!({ "pack": "pack" }),
        };
        dice.maybe(&mut variant, "pitch", |dice| dice.span(0.8, 1.3));
        dice.maybe(&mut variant, "volume", |dice| dice.between(0.3, 1.0));
        variant
    };
    let mut entry = json!({ "event": id, "variants": dice.list(3, variant) });
    dice.maybe(&mut entry, "when", |dice| json!([dice.pick(TAGS)]));
    dice.maybe(&mut entry, "surface", |_| "snow");
    dice.maybe(&mut entry, "bus", |dice| dice.pick(BUSES));
    dice.maybe(&mut entry, "cooldown", |dice| dice.between(0.0, 0.3));
    dice.maybe(&mut entry, "polyphony", |dice| 1 + dice.below(2));
    if dice.uses("spatial") {
        entry["spatial"] = json!(true);
        entry["maxDistance"] = json!(dice.between(6.0, 30.0));
        dice.maybe(&mut entry, "rolloff", rolloff);
    }
    entry
}

fn entries(dice: &mut Dice) -> Value {
    let mut entries =
        Vec::from_iter(["step", "step.run", "step", "shot"].map(|id| entry(dice, id)));
    let variant = dice.pick(&[json!({ "sound": "hiss" }), json!({ "event": "hum" })]);
    entries.push(json!({ "event": "step", "variants": [{ "sound": "short" }] }));
    entries.push(json!({
        "event": "drone", "loop": true, "bus": dice.pick(BUSES), "fadeTime": dice.between(0.0, 0.2),
        "variants": [variant],
    }));
    json!(entries)
}

pub(super) fn effect(dice: &mut Dice) -> Value {
    let frequency = dice.between(200.0, 3000.0);
    let filter = dice.pick(&["lowPass", "highPass", "bandPass"]);
    let shelf = dice.pick(&["lowShelf", "highShelf", "peaking"]);
    match dice.feature(&["filter", "shelf", "compressor", "limiter", "echo", "reverb", "drive"]) {
        "filter" => json!({ "type": filter, "frequency": frequency }),
        "shelf" => {
            json!({ "type": shelf, "frequency": frequency, "gainDb": dice.between(-9.0, 9.0) })
        }
        "compressor" => json!({ "type": "compressor", "thresholdDb": -30, "ratio": 4 }),
        "limiter" => json!({ "type": "limiter", "ceilingDb": -12 }),
        "echo" => json!({ "type": "delay", "time": dice.between(0.01, 0.1) }),
        "reverb" => json!({ "type": "reverb", "decay": dice.between(0.2, 0.8), "dry": 0.5 }),
        _ => json!({ "type": "distortion", "driveDb": dice.between(0.0, 20.0) }),
    }
}

pub(super) fn settings(dice: &mut Dice) -> Value {
    let mut buses = [
        json!({ "name": "a", "sends": [{ "to": "fx", "gain": dice.between(0.0, 0.5) }] }),
        json!({ "name": "b", "parent": "a" }),
        json!({ "name": "c" }),
        json!({ "name": "fx", "effects": [{ "type": "lowPass", "name": "tone" }, effect(dice)] }),
    ];
    for bus in &mut buses[..3] {
        dice.maybe(bus, "effects", |dice| json!([effect(dice)]));
        dice.maybe(bus, "volume", |dice| dice.between(0.3, 1.0));
    }
    let overrides =
        json!({ "a": { "volume": 0.3 }, "fx": { "effects": { "tone": { "frequency": 300 } } } });
    let mut settings = json!({
        "buses": buses,
        "snapshots": [
            { "name": "dim", "fade": dice.between(0.0, 0.3), "buses": overrides },
            { "name": "dry", "priority": 1, "buses": { "a": { "volume": 0.8, "sends": { "fx": 0 } } } },
        ],
        "parameters": [
            { "name": "x", "smoothing": dice.pick(&[0.0, 0.1]) },
            { "name": "y", "max": 10, "default": 3 },
            { "name": "mood", "labels": LABELS },
        ],
        "scene": { "budget": 1 + dice.below(4) },
        "queue": { "logEveryTicks": 20 },
    });
    dice.maybe(&mut settings, "ducking", |_| json!([{ "when": "c", "duck": "a", "hold": 0.05 }]));
    dice.maybe(&mut settings, "speakers", |dice| dice.pick(&["quad", "5.1", "7.1"]));
    dice.maybe(&mut settings, "space", |_| json!({ "distanceScale": 0.5, "plane": "xz" }));
    dice.maybe(&mut settings, "maxVoices", |dice| 2 + dice.below(6));
    dice.maybe(&mut settings, "instancePool", |dice| 4 + dice.below(12));
    dice.maybe(&mut settings, "commandRing", |dice| 2 + dice.below(8));
    dice.maybe(&mut settings, "limiter", |_| false);
    settings
}

/// The one event that surely loops and is placed, as an emitter's must to be managed.
pub(super) fn hum(dice: &mut Dice) -> Value {
    let gain = curve(dice, 0.2, 0.8);
    let clip = json!({ "sound": dice.pick(&SOUNDS[..4]), "loop": true, "gain": gain });
    json!({ "is3D": true, "distanceMax": 25, "bus": dice.pick(BUSES), "clip": clip })
}

pub(super) fn project(dice: &mut Dice) -> Studio {
    let mut studio = Studio::new(settings(dice)).file("wide", 32_000, 2, &noise(3, 50_000));
    let sounds = &mut studio.0.sounds;
    sounds.add("blip", mono(44_100, sine(44_100, 700.0, 0.2)).into_16_bit());
    sounds.add("hiss", mono(22_050, noise(1, 9000)));
    sounds.add("short", mono(48_000, sine(48_000, 1500.0, 0.12)));
    let list = json!({ "sounds": ["blip", "short", "hiss"], "shuffle": dice.chance(0.5) });
    sounds.add_playlist("list", &Playlist::from_tree(&list.into()).into_result().unwrap());
    for name in &EVENTS[..4] {
        studio = studio.event(name, event(dice));
    }
    let beat =
        json!({ "tempo": { "bpm": 300 }, "clip": { "repeat": { "sound": "short" }, "count": 8 } });
    studio
        .event("beat", beat)
        .event("hum", hum(dice))
        .pack("pack", json!(dice.list(3, layer)))
        .profile("hero", entries(dice))
        .profile("beast", entries(dice))
}

/// An engine for `studio`, with a seed and a rate of its own.
pub(super) fn builder(dice: &mut Dice, studio: &Studio) -> EngineBuilder {
    let rate = SampleRate::new(dice.pick(&[8000, 16_000, 44_100, 48_000])).unwrap();
    studio.builder().seed(Seed(dice.below(1000) as u64)).rate(rate)
}
