//! Any commands, on any graph.

use foley::{
    BusChange, Engine, Frame, Gain, Grid, InstanceId, Listener, Notice, Pitch, Play, Request,
    RigId, Seconds, SimdLevel,
    definition::{Bus, BusEffect},
};
use foley_tests::{
    allocator::calls_during,
    measure::peak,
    signal::{frame, noise},
    studio::{Studio, Take},
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    strategy::ValueTree,
    test_runner::{RngSeed, TestRunner},
};
use serde_json::{Value, json};

fn amount(low: f64, high: f64) -> impl Strategy<Value = Value> {
    let curve = select(&["x", "slow", "distance", "age", "speed", "angle"][..])
        .prop_map(move |name| json!({ "parameter": name, "points": [[0, high], [1, low]] }));
    let kinds = vec![
        json!({ "lfo": [0, 50], "shape": "saw" }),
        json!({ "wander": 30 }),
        json!({ "envelope": { "attack": 0.01, "release": 0.02 } }),
        json!({ "level": "b" }),
    ];
    let modulator = select(kinds).prop_map(move |mut kind| {
        kind["range"] = json!([low, high]);
        kind
    });
    prop_oneof![4 => Just(Value::Null), 1 => modulator, 1 => (low..high).prop_map(|value| json!(value)), 1 => Just(json!([low, high])), 1 => curve]
}

fn dressed(kind: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    let time = || prop::option::weighted(0.2, 0.0..0.05);
    (
        kind,
        amount(0.0, 30.0),
        amount(0.1, 8.0),
        prop_oneof![3 => Just(Value::Null), 1 => amount(20.0, 9e4)],
        [time(), time(), time()],
        select(vec![
            ("pan", -1.0, 1.0),
            ("chance", 0.0, 1.0),
            ("gainDb", -40.0, 6.0),
            ("semitones", -24.0, 24.0),
        ])
        .prop_flat_map(|(key, low, high)| {
            (Just(key), amount(low, high), prop::bool::weighted(0.15))
        }),
    )
        .prop_map(
            |(
                mut clip,
                gain,
                pitch,
                low_pass,
                [delay, fade_in, fade_out],
                (key, value, scatters),
            )| {
                clip[key] = value;
                clip["scatter"] = json!(scatters.then(|| json!({ "radius": [0, 70] })));
                (clip["gain"], clip["pitch"], clip["lowPass"], clip["fadeOnRetrigger"]) =
                    (gain, pitch, low_pass, json!(fade_out.is_some()));
                (clip["delay"], clip["fadeIn"], clip["fadeOut"]) =
                    (json!(delay), json!(fade_in), json!(fade_out));
                clip
            },
        )
}

pub fn clip() -> impl Strategy<Value = Value> {
    let sound = (select(&["tick", "blip", "wide"][..]), any::<[bool; 4]>()).prop_map(|(id, [looping, stream, reverse, fades])| json!({ "sound": id, "loop": looping, "stream": stream, "reverse": reverse, "loopFade": (looping && fades && id != "tick").then_some(0.004), "offset": (looping && fades).then_some([0, 1]), "markers": [{ "name": "m", "at": 0 }] }));
    let leaf = dressed(
        prop_oneof![4 => sound, 1 => (0.0..0.02).prop_map(|most| json!({ "silence": [0, most] }))],
    );
    leaf.prop_recursive(4, 16, 3, |inner| {
        let keyed = |children: &[Value], key: &str| -> Vec<Value> {
            children.iter().zip(0..).map(|(child, index)| json!({ key: f64::from(index) * 0.4 + 0.1, "layers": [child] })).collect()
        };
        let sync = select(&["now", "beat", "bar", "end", "never"][..]);
        dressed((vec(inner, 1..4), 0..6, any::<[bool; 2]>(), sync).prop_map(move |(children, kind, [a, b], sync)| match kind {
            0 => json!({ "random": children, "shuffle": a, "avoidLast": 1 }),
            1 => json!({ "sequence": children, "loop": a, "step": b }),
            2 => json!({ "layers": children }),
            3 => json!({ "switch": "x", "cases": keyed(&children, "when"), "sync": sync, "keepPosition": a, "fade": if b { 0.02 } else { 0.0 } }),
            4 => json!({ "blend": "slow", "children": keyed(&children, "at") }),
            _ => json!({ "repeat": children[0], "wait": [0, 0.03], "waitFrom": if a { "start" } else { "end" }, "count": b.then_some(3) }),
        }))
    })
}

/// Music whose segments last some hundredths of a second, alone or within another clip.
pub fn music() -> impl Strategy<Value = Value> {
    let time = || prop::option::weighted(0.4, 0.0..0.05);
    let plain = any::<bool>()
        .prop_map(|stream| json!({ "sound": "wide", "stream": stream, "cut": { "end": 0.2 } }));
    let segment = (prop_oneof![3 => plain, 1 => clip()], 0.1..0.6, time(), time()).prop_map(|(clip, bars, entry, rest)| {
        json!({ "layers": [clip, { "sound": "blip", "stem": "s" }], "bpm": 1000, "bars": bars, "entry": entry, "rest": rest.map(|most| [0.0, most]), "cues": [{ "name": "c", "bar": 0, "beat": 0.25 }] })
    }).boxed();
    let sync = || {
        select(vec![json!("now"), json!("beat"), json!({ "bars": 9 }), json!("cue"), json!("exit")])
    };
    let order = select(&["listed", "weighted", "shuffle"][..]);
    let piece = (vec(segment.clone(), 0..2), vec(segment.clone(), 1..4), vec(segment.clone(), 0..2), order, prop::option::weighted(0.3, 1..4), sync()).prop_map(|(intro, segments, ending, order, times, sync)| json!({ "intro": intro, "segments": segments, "ending": ending, "order": order, "times": times, "endSync": sync }));
    let start = select(&["entry", "loop", "same", "resume"][..]);
    let rule = (sync(), prop::option::weighted(0.3, segment), start, select(&["wait", "trim"][..]), time(), time()).prop_map(|(sync, via, start, late, fade_in, fade_out)| json!({ "sync": sync, "via": via, "start": start, "late": late, "fadeIn": fade_in, "fadeOut": fade_out }));
    dressed(([piece.clone(), piece], rule, sync(), time(), 0..5).prop_map(|(mut pieces, rule, sync, time, around)| {
        (pieces[0]["when"], pieces[1]["when"]) = (json!(0.1), json!(0.5));
        let stems = json!([{ "name": "s", "parameter": "slow", "when": 0.5, "sync": sync, "fade": time }]);
        let stingers = json!([{ "name": "t", "sync": sync, "entry": time, "clip": { "sound": "blip" } }]);
        let music = json!({ "music": "x", "pieces": pieces, "transitions": [rule], "stems": stems, "stingers": stingers, "lookAhead": time });
        match around {
            0 => json!({ "sequence": [music, { "sound": "blip" }], "loop": true }),
            1 => json!({ "switch": "slow", "cases": [{ "layers": [music, music] }, { "when": 0.5, "layers": [music] }], "sync": "beat" }),
            _ => music,
        }
    }))
}

pub fn studio(clips: &[Value]) -> Studio {
    let effects = json!([{ "type": "reverb", "decay": 0.1 }, { "type": "compressor", "sidechain": "b" }, { "type": "peaking", "gainDb": 30 }]);
    let mut studio = Studio::new(json!({
        "maxVoices": 6, "instancePool": 24,
        "parameters": [{ "name": "x" }, { "name": "slow", "smoothing": 0.05 }],
        "buses": [{ "name": "a", "sends": [{ "to": "fx" }] }, { "name": "b", "parent": "a" }, { "name": "fx", "effects": effects }],
        "ducking": [{ "when": "b", "duck": "fx" }],
        "snapshots": [{ "name": "s", "fade": 0.02, "buses": { "a": { "volume": 9 } } }],
    }));
    studio = studio.file("blip", 8000, 1, &noise(1, 90)).file("wide", 44_100, 2, &noise(2, 60_000));
    for ((clip, name), mode) in clips.iter().zip(["p", "q"]).zip(["quietest", "none"]) {
        let effects = (name == "p").then(|| json!([{ "type": "chorus", "feedback": 0.5 }, { "type": "compressor", "sidechain": "a" }]));
        let event = json!({ "effects": effects, "maxPerOwner": 2, "onStart": [{ "snapshot": "s" }], "onEnd": [{ "stop": "p", "sameOwner": true }, { "parameter": "x", "value": 1 }], "bus": "b", "is3D": true, "maxInstances": 4, "stealMode": mode, "tempo": { "bpm": 900 }, "sends": [{ "to": "fx" }], "clip": clip });
        studio = studio.event(name, event);
    }
    let variants = json!([{ "event": "p" }, { "event": "q" }, { "sound": "blip" }]);
    studio.profile("hero", json!([{ "event": "shot", "polyphony": 3, "variants": variants }, { "event": "hum", "loop": true, "variants": variants }]))
}

/// What to do, to which instance, with what number, and after how many frames.
pub type Command = (u8, usize, f32, usize);

pub fn command() -> impl Strategy<Value = Command> {
    let number = prop_oneof![8 => 0f32..1.0, 2 => 0f32..64.0, 1 => select(&[f32::NAN, f32::INFINITY, -1.0, 0.0, 1e30, 1000.0][..])];
    (0u8..31, any::<usize>(), number, prop_oneof![Just(0), 0usize..2000])
}

pub fn obey(
    engine: &mut Engine,
    rig: RigId,
    started: &mut Vec<InstanceId>,
    (kind, pick, number, _): Command,
) {
    let it = started.get(pick % started.len().max(1)).copied().unwrap_or(InstanceId::new(0, 0));
    let (name, bus, flag) = (
        ["p", "q", "wide"][pick % 3],
        ["a", "b", "fx", "extra", "master"][pick % 5],
        pick % 2 == 0,
    );
    let (time, place) = (Seconds(f64::from(number) / 10.0), [number * 60.0, 0.0, 0.0]);
    let mut start = |outcome: Result<InstanceId, _>| outcome.map(|instance| started.push(instance));
    let _ = match kind {
        0..=2 => start(engine.play(Play::new(name).position(place).looping(flag))),
        3 => start(engine.play(Play::new(name).pitch(Pitch(number)).offset(time).bus(bus))),
        4 => start(engine.play(Play::new(name).volume(Gain(number)).sync_to(it, Grid::Beat))),
        5 | 6 => start(
            engine.post(rig, Request::new(if flag { "shot" } else { "hum" }).volume(Gain(number))),
        ),
        7 => engine.pause(it, time),
        8 => engine.resume(it, time),
        9 => engine.seek(it, Seconds(number.into())),
        10 => engine.set_volume(it, Gain(number), time),
        11 => engine.set_pitch(it, Pitch(number), Seconds(0.0)),
        12 => engine.set_position(it, place),
        13 => engine.set_listener(Listener::at(place)),
        14 | 15 => engine.set_parameter(if flag { "x" } else { "slow" }, number),
        16 => engine.set_instance_parameter(it, "x", number),
        17 => engine.change_bus(
            bus,
            [BusChange::Pause(flag), BusChange::Solo(flag), BusChange::Volume(Gain(number), time)]
                [pick % 3],
        ),
        18 => engine.set_snapshot("s", number, None),
        19 => engine.stop_bus(bus, flag.then_some(time.into())),
        20 => engine.remove_bus(bus),
        21 => engine.rig_mut(rig).and_then(|mut rig| rig.set_position(place)),
        22 => {
            let mut extra = Bus::new("extra");
            extra.effects.push(BusEffect::new("delay").with("time", number));
            return drop(engine.add_bus(&extra));
        }
        23 => return engine.rig_mut(rig).unwrap().set_enabled(flag),
        25 | 26 => return engine.finish(it),
        27 => engine.change_bus(bus, BusChange::Pitch(Pitch(number), time)),
        29 => engine.stinger(it, "t").and(engine.notify_ahead(it, time)),
        30 => engine
            .save_music(it)
            .map_or(Ok(()), |place| start(engine.play(Play::new(name).restore(&place)))),
        24 => return engine.fade_out(it, time),
        _ => return engine.stop(it),
    };
}

/// Gives the commands, renders in `callback` frames at a time, then stops everything.
fn weather(
    studio: &Studio,
    commands: &[Command],
    simd: SimdLevel,
    callback: usize,
) -> (Vec<f32>, Take) {
    let mut take = Take::new(studio.builder().simd(simd).offline().unwrap());
    let (rig, mut started, mut heard) = (take.engine.rig("hero").unwrap(), Vec::new(), Vec::new());
    let mut render = |take: &mut Take, frames: usize| {
        let mut output = vec![f32::NAN; 2 * frames];
        let calls = calls_during(|| {
            output.chunks_mut(2 * callback).for_each(|part| take.renderer.render(part))
        });
        assert_eq!(calls, 0, "the audio thread allocated or freed");
        take.notices.extend_from_slice(take.engine.update());
        heard.extend(output);
    };
    for command in commands {
        let ahead = if command.1 % 7 == 0 { take.engine.now().0 + 777 } else { 0 };
        take.engine.at(Frame(ahead), |engine| obey(engine, rig, &mut started, *command));
        render(&mut take, command.3);
    }
    take.engine.stop_bus("master", Some(Seconds(0.0).into())).unwrap();
    render(&mut take, frame(0.1));
    let ends = take.notices.iter().filter(|notice| matches!(notice, Notice::Ended { .. }));
    assert_eq!(ends.count(), started.len(), "each instance ends exactly once");
    (heard, take)
}

fn check_storm(clips: &[Value], commands: &[Command]) {
    let studio = studio(clips);
    let (heard, take) = weather(&studio, commands, SimdLevel::Scalar, 4096);
    assert!(peak(&heard) <= 1.0);
    let stats = take.engine.stats();
    assert_eq!((stats.instances, stats.voices, stats.real_voices, stats.clips), (0, 0, 0, 0));
    assert!(weather(&studio, commands, SimdLevel::available().last().unwrap(), 7).0 == heard);
}

/// The storm that follows from `seed`.
pub fn one_storm(seed: u64) {
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(seed), ..crate::property_config(1) };
    let storm = ([clip().boxed(), prop_oneof![clip(), music()].boxed()], vec(command(), 1..60))
        .new_tree(&mut TestRunner::new(config));
    let (clips, commands) = storm.unwrap().current();
    check_storm(&clips, &commands);
}

proptest! {
    #![proptest_config(crate::property_config(150))]

    #[test]
    fn any_commands_give_the_same_finite_samples_allocate_nothing_and_leak_no_voice(
        clips in [clip(), clip()],
        commands in vec(command(), 1..60),
    ) {
        check_storm(&clips, &commands);
    }

    #[test]
    fn the_same_holds_for_music(music in music(), commands in vec(command(), 1..60)) {
        let clips = [music.clone(), music];
        prop_assume!(studio(&clips).builder().offline().unwrap().0.load("p").is_ok());
        check_storm(&clips, &commands);
    }
}
