//! Every part of space at once: the demo's walk from a riverbank into a hall, and a recorded game.

use std::num::NonZeroUsize;

use foley::{
    Document, Emit, Engine, Listener, Listening, Play, Project, Script, ScriptPlayer, Seconds,
    SimdLevel,
    definition::{EmitterShape, Portal, Room},
};
use foley_script::internal::ScriptPlayerExt;
use foley_tests::{
    allocator::calls_during,
    measure::{decibels, peak, rms},
    signal::{RATE, frame, noise, wav},
    studio::{demo_folder, folder_of, play_out},
};
use serde_json::{Value, json};

use crate::{
    recordings::{recorded, replay},
    width::level_and_side,
};

fn walk(edit: impl FnOnce(&mut Vec<Value>), listening: Listening, simd: SimdLevel) -> ScriptPlayer {
    let script = Script::open(demo_folder().join("walk.json")).into_result().unwrap();
    let mut json: Value = serde_json::from_str(&script.to_json().to_string()).unwrap();
    edit(json["timeline"].as_array_mut().unwrap());
    let script = Script::from_json(json.to_string().as_bytes()).into_result().unwrap();
    let engine = Engine::builder(Project::open(demo_folder()).unwrap());
    ScriptPlayer::new(script, engine.listening(listening).simd(simd)).unwrap()
}

fn fastest() -> SimdLevel {
    SimdLevel::available().last().unwrap()
}

#[test]
fn the_walk_is_the_same_at_any_callback_size_and_simd_level_and_allocates_nothing() {
    let each = [Listening::Speakers, Listening::Headphones].map(|listening| {
        let renders = SimdLevel::available().zip([512, 1, 441, 4096]).map(|(simd, callback)| {
            let (mut player, mut heard) = (walk(|_| {}, listening, simd), Vec::new());
            player.set_callback_frames(NonZeroUsize::new(callback).unwrap());
            let mut watch = |renderer: &mut foley::Renderer, output: &mut [f32]| {
                assert_eq!(calls_during(|| renderer.render(output)), 0);
                heard.extend_from_slice(output);
            };
            while player.next_chunk_with(&mut watch).is_some() {}
            assert_eq!(player.take_problems().to_string(), "");
            heard
        });
        renders
            .reduce(
                |first, other| {
                    if first == other { first } else { panic!("other bytes on {listening:?}") }
                },
            )
            .unwrap()
    });
    for (speakers, headphones) in each[0].chunks(2 * frame(1.0)).zip(each[1].chunks(2 * frame(1.0)))
    {
        let levels = [speakers, headphones].map(|second| decibels(rms(second)));
        assert!(
            speakers != headphones && levels[0] > -50.0 && (levels[0] - levels[1]).abs() < 3.0,
            "{levels:?}"
        );
        assert!(peak(speakers).max(peak(headphones)) < 1.0);
    }
}

#[test]
fn on_the_walk_the_river_goes_from_beside_the_listener_to_behind_a_shut_door() {
    for listening in [Listening::Speakers, Listening::Headphones] {
        let only_the_river = |steps: &mut Vec<Value>| {
            steps.retain(|step| {
                step.get("post").is_none()
                    && step.get("play").is_none()
                    && step.get("emitter").is_none_or(|it| it == "river")
            });
            steps.iter_mut().for_each(|step| _ = step.as_object_mut().unwrap().remove("tone"));
        };
        let mut player = walk(only_the_river, listening, fastest());
        player.engine().set_tracing(true);
        let heard = play_out(&mut player);
        let at = |seconds: f64| level_and_side(&heard[2 * frame(seconds)..][..2 * frame(1.5)]);
        let [bank, inside, shut] = [0.5, 11.5, 15.0].map(at);
        assert!(
            bank.1 < -0.2
                && decibels(inside.0 / bank.0) < -6.0
                && decibels(shut.0 / inside.0) < -12.0,
            "{bank:?} {inside:?} {shut:?}"
        );
        let trace = Vec::from_iter(player.engine().take_trace().iter().map(|line| json!(line)));
        let ways = trace
            .iter()
            .filter(|line| line["type"] == "path")
            .map(|line| json!([line["listenerRoom"], line["portals"]]));
        assert_eq!(
            Value::from_iter(ways),
            json!([["outdoors", []], ["hall", ["door"]], ["hall", []]])
        );
    }
}

#[test]
fn a_game_with_every_part_of_space_replays_bit_for_bit() {
    let text = |value: Value| value.to_string().into_bytes();
    let buses =
        json!([{ "name": "hall", "effects": [{ "type": "convolution", "impulse": "ir" }] }]);
    let import = json!([{ "match": "field", "ambisonic": "ambix" }]);
    let folder = folder_of([
        (
            "foley.json",
            text(
                json!({ "format": 2, "maxVoices": 8, "head": "mine", "buses": buses, "import": import }),
            ),
        ),
        ("heads/mine.sofa", crate::heads::sofa("spherical")),
        ("sounds/ir.wav", wav(RATE, 2, &Vec::from_iter(noise(1, 8000).iter().map(|it| it / 20.0)))),
        ("sounds/hiss.wav", wav(44_100, 2, &noise(2, 9000))),
        ("sounds/field.wav", wav(RATE, 4, &noise(3, 9000))),
        ("sounds/bed.wav", wav(RATE, 6, &noise(4, 9000))),
        (
            "events/fire.json",
            text(json!({ "is3D": true, "spread": 0.2, "clip": { "sound": "hiss", "loop": true } })),
        ),
    ]);
    let (mut take, mut latest) = (recorded(folder.path()), None);
    take.engine
        .set_room("hall", &Room::new([-5, -2, -20], [5, 3, -3]).reverb("hall").tone("hiss"))
        .unwrap();
    take.engine.set_portal("door", &Portal::new(["hall", "outdoors"], [1, 0, -3])).unwrap();
    take.engine
        .add_emitter(Emit::new("fire").position([9, 0, 0]).shape(&EmitterShape::Sphere(3.0)))
        .unwrap();
    for bed in ["field", "bed"] {
        take.engine.play(Play::new(bed).looping(true).volume(foley::Gain(0.1))).unwrap();
    }
    let heard = take.game(160, |engine, number| {
        let (seconds, position) = (number as f64 / 60.0, [1.0, 0.0, -0.05 * number as f64]);
        let listener = Listener::at(position).facing([seconds - 1.0, 0.0, -1.0], [0, 1, 0]);
        engine
            .set_listener(if number % 80 < 40 { listener } else { listener.seen_from([0, 2, 4]) })
            .unwrap();
        engine.set_portal_open("door", (number % 50) as f32 / 50.0).unwrap();
        match number % 20 {
            0 => latest = engine.play(Play::new("fire").position([-3.0, 0.0, -6.0 * seconds])).ok(),
            5 => _ = latest.map(|it| engine.set_obstruction(it, 0.7, Seconds(0.1))),
            10 => engine.set_listening(Listening::ALL[(number / 20 + 1) % 3]),
            _ if number == 139 => engine.remove_room("hall").unwrap(),
            _ => {}
        }
    });
    drop(take);
    let (replayed, problems, trace) = replay(folder.path());
    assert_eq!(problems, "");
    assert!(peak(&heard) > 0.1 && replayed[..heard.len()] == heard);
    for kind in ["room", "portal", "path", "listening", "obstruction"] {
        assert!(trace.contains(&format!("\"type\":\"{kind}\"")), "no {kind} in the trace");
    }

    std::fs::write(folder.path().join("heads/mine.sofa"), crate::heads::sofa("cartesian")).unwrap();
    assert!(replay(folder.path()).1.contains("heads/mine.sofa"));
}
