//! Bad input gets a clear error or a refusal, and everything else plays on.

use std::path::Path;

use foley::{
    Document, Engine, Gain, Listener, Notice, Pitch, Play, Project, Refusal, Request, Seconds,
    definition::{Clip, ClipKind, Event},
};
use foley_tests::{
    measure::onsets,
    signal::{RATE, frame, wav},
    studio::{Studio, Take},
};
use serde_json::{Value, json};

fn write(folder: &Path, file: &str, bytes: impl AsRef<[u8]>) {
    std::fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
    std::fs::write(folder.join(file), bytes).unwrap();
}

fn pack(id: &str) -> String {
    json!({ "format": 2, "layers": [{ "variations": [{ "id": id }] }] }).to_string()
}

#[test]
fn a_bad_file_disables_only_itself_and_what_uses_it() {
    let folder = tempfile::tempdir().unwrap();
    let entry = |event, kind: &str, name| json!({ "event": event, "variants": [{ kind: name }] });
    let entries = [
        entry("good", "pack", "good"),
        entry("broken", "pack", "broken"),
        entry("gone", "sound", "gone"),
        entry("junk", "sound", "junk"),
    ];
    for (file, text) in [
        ("foley.json", "{ \"format\": 1 }".to_owned()),
        ("sounds/junk.wav", "not audio".to_owned()),
        ("packs/good.json", pack("clack")),
        ("packs/typo.json", pack("clak")),
        ("packs/broken.json", "{ \"format\": 2,\n \"layers\": [ }".to_owned()),
        ("profiles/a.json", json!({ "parent": "b" }).to_string()),
        ("profiles/b.json", json!({ "parent": "a" }).to_string()),
        ("profiles/hero.json", json!({ "entries": entries }).to_string()),
    ] {
        write(folder.path(), file, text);
    }
    write(folder.path(), "sounds/clack.wav", wav(RATE, 1, &[0.5]));

    let mut take =
        Take::new(Engine::builder(Project::open(folder.path()).unwrap()).offline().unwrap());
    let expected = [
        "packs/broken.json: line 2, column 14: not valid JSON: Unexpected close brace",
        r#"packs/typo.json: layers[0].variations[0].id: no sound "clak"; did you mean "clack"?"#,
        "profiles/a.json: parent: the parents form a cycle: a -> b -> a",
        "profiles/b.json: parent: the parents form a cycle: b -> a -> b",
        r#"profiles/hero.json: entries[1].variants[0].pack: the pack "broken" has errors"#,
        r#"profiles/hero.json: entries[2].variants[0].sound: no sound "gone""#,
        "profiles/hero.json: entries[3].variants[0].sound: sounds/junk.wav: not a WAV, Ogg, FLAC, MP3, AIFF, M4A or CAF file",
    ];
    assert_eq!(take.engine.problems().to_string(), expected.join("\n"));
    assert_eq!(take.engine.rig("a").unwrap_err().to_string(), expected[2]);
    let rig = take.engine.rig("hero").unwrap();
    let refusals = [
        take.engine.post(rig, "broken"),
        take.engine.post(rig, "gone"),
        take.engine.play("typo"),
        take.engine.play("broken"),
    ];
    assert_eq!(
        refusals,
        [
            Refusal::BadDefinition,
            Refusal::MissingSound,
            Refusal::MissingSound,
            Refusal::BadDefinition
        ]
        .map(Err)
    );
    take.engine.post(rig, "good").unwrap();
    assert_eq!(take.left(0.01)[0], 0.5);
}

#[test]
fn an_id_forgives_slashes_case_and_extension_but_not_ambiguity_or_escape() {
    let folder = tempfile::tempdir().unwrap();
    for file in [
        "outside.wav",
        "game/sounds/Steps/Cafe\u{301}.WAV",
        "game/sounds/twin.wav",
        "game/sounds/twin.ogg",
        "game/sounds/both.wav",
    ] {
        write(folder.path(), file, wav(RATE, 1, &[0.5]));
    }
    write(folder.path(), "game/foley.json", "{}");
    write(folder.path(), "game/packs/both.json", pack("twin.wav"));
    write(folder.path(), "game/events/both.json", r#"{ "clip": { "sound": "both" } }"#);
    let (mut engine, _renderer) =
        Engine::builder(Project::open(folder.path().join("game")).unwrap()).offline().unwrap();
    for id in ["steps/café", "Steps\\Café.wav", "./STEPS/CAFÉ", "twin.ogg", "both.wav"] {
        assert!(engine.load(id).is_ok(), "{id}");
    }
    let mut error = |id| engine.load(id).unwrap_err().to_string();
    assert_eq!(error("twin"), r#"the sound "twin" could be twin.ogg or twin.wav"#);
    assert_eq!(error("both"), r#""both" could be events/both.json or packs/both.json; rename one"#);
    assert!(error("../../outside").contains("outside the project"));
    assert!(engine.load(folder.path().join("outside.wav").to_str().unwrap()).is_err());
}

#[test]
fn an_unknown_name_is_refused_every_time_and_told_of_once() {
    let mut take = Studio::plain().start();
    (0..3).for_each(|_| assert_eq!(take.engine.play("sinee"), Err(Refusal::UnknownName)));
    let expected = r#"no event, pack or sound "sinee"; did you mean "sine"?"#;
    assert!(
        matches!(take.engine.update(), [Notice::Problem(problem)] if problem.message == expected)
    );
}

#[test]
fn a_nan_anywhere_is_refused_and_the_rest_plays_on() {
    let studio = Studio::new(json!({ "parameters": [{ "name": "x" }] })).profile(
        "hero",
        json!([{ "event": "a", "cooldown": 9, "variants": [{ "sound": "tick" }] }]),
    );
    let mut take = studio.start();
    let engine = &mut take.engine;
    let (rig, it) = (engine.rig("hero").unwrap(), engine.play("dc").unwrap());
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let outcomes = [
            engine.post(rig, Request::new("a").volume(Gain(bad))).map(drop),
            engine.post(rig, Request::new("a").pitch(Pitch(bad))).map(drop),
            engine.post(rig, Request::new("a").position([bad, 0.0, 0.0])).map(drop),
            engine.play(Play::new("dc").offset(Seconds(bad.into()))).map(drop),
            engine.set_volume(it, Gain(bad), Seconds(0.0)),
            engine.seek(it, Seconds(bad.into())),
            engine.set_listener(Listener::at([0.0, bad, 0.0])),
            engine.set_listener(Listener::default().facing([0, 1, 0], [0, 1, 0])),
            engine.change_bus("master", foley::BusChange::PlayerVolume(Gain(bad))),
            engine.set_parameter("x", f32::NAN),
        ];
        assert_eq!(outcomes, [Err(Refusal::InvalidNumber); 10]);
    }
    engine.post(rig, "a").unwrap();
    assert_eq!(take.left(0.01)[..2], [1.0, 0.5]);
}

fn problems(settings: Value, event: Value) -> String {
    let mut studio = Studio::new(settings).sound("empty", Vec::new());
    match studio.0.events.insert_json("it", event.to_string()) {
        Ok(_) => studio
            .builder()
            .offline()
            .map_or_else(|error| error.to_string(), |(engine, _)| engine.problems().to_string()),
        Err(problems) => problems.to_string(),
    }
}

#[test]
fn a_bad_mixer_is_refused_at_load_by_name() {
    let send = |name: &str, to: &str| json!({ "name": name, "sends": [{ "to": to }] });
    let effect = |effect: Value| json!({ "buses": [{ "name": "a", "effects": [effect] }] });
    for (settings, expected) in [
        (
            json!({ "buses": [send("a", "b"), { "name": "b", "parent": "c" }, send("c", "a")] }),
            "buses[0]: parents and sends form a cycle: a -> b -> c -> a",
        ),
        (
            json!({ "buses": [send("master", "a"), { "name": "a" }] }),
            "buses[0]: parents and sends form a cycle: master -> a -> master",
        ),
        (
            json!({ "buses": [send("hall", "hal")] }),
            r#"buses[0].sends[0].to: no bus "hal"; did you mean "hall"?"#,
        ),
        (
            json!({ "ducking": [{ "when": "speech", "duck": "music" }] }),
            r#"ducking[0].when: does nothing until the game adds it, as there is no bus "speech""#,
        ),
        (
            json!({ "snapshots": [{ "name": "s", "buses": { "ui": { "sends": { "music": 1 } } } }] }),
            r#"snapshots[0].buses.ui.sends.music: "ui" has no send to "music""#,
        ),
        (
            effect(json!({ "type": "reverb", "decay": -1 })),
            "buses[0].effects[0].decay: must be from 0.1 to 60",
        ),
        (
            effect(
                json!({ "type": "reverb", "decay": { "parameter": "room", "points": [[0, 1]] } }),
            ),
            r#"buses[0].effects[0].decay: no parameter "room" is declared in foley.json"#,
        ),
    ] {
        assert_eq!(
            problems(settings, json!({ "clip": { "silence": 1 } })),
            format!("foley.json: {expected}")
        );
    }
}

#[test]
fn a_bad_event_is_refused_at_load_by_name() {
    let deep = (0..25).fold(json!({ "sound": "tick" }), |clip, _| json!({ "layers": [clip] }));
    let zero = "a loop of zero length";
    for (event, expected) in [
        (
            json!({ "sends": [{ "to": "nowhere" }], "clip": { "sound": "tick" } }),
            r#"sends[0].to: no bus "nowhere""#,
        ),
        (
            json!({ "clip": { "switch": "sped", "cases": [{ "sound": "tick" }] } }),
            r#"clip.switch: no parameter "sped" is declared in foley.json; did you mean "speed"?"#,
        ),
        (
            json!({ "clip": { "switch": "speed", "sync": "bar", "cases": [{ "sound": "tick" }] } }),
            r#"clip.sync: needs a "tempo""#,
        ),
        (
            json!({ "clip": { "sound": "empty", "loop": true } }),
            &format!("clip: {zero} in \"empty\""),
        ),
        (
            json!({ "clip": { "sound": "dc", "loop": true, "loopStart": 0.5, "loopEnd": 0.5 } }),
            &format!("clip: {zero}"),
        ),
        (
            json!({ "clip": { "layers": [{ "sequence": [{ "silence": 0 }, { "sound": "empty" }], "loop": true }] } }),
            &format!("clip.layers[0]: {zero}"),
        ),
        (
            json!({ "clip": { "repeat": { "sound": "dc" }, "waitFrom": "start" } }),
            &format!("clip: {zero}"),
        ),
        (
            json!({ "clip": { "repeat": { "sound": "dc", "loop": true }, "waitFrom": "start", "wait": 1 } }),
            "clip: this starts a clip that never ends",
        ),
        (json!({ "clip": deep }), "clip: clips nest deeper than the depth limit of 20"),
        (
            json!({ "clip": { "layers": vec![json!({ "silence": 1 }); 5000] } }),
            "clip: more clips than the node limit of 4096",
        ),
    ] {
        let found = problems(json!({ "parameters": [{ "name": "speed" }] }), event);
        assert!(found.starts_with(&format!("events/it.json: {expected}")), "{found}");
    }
}

#[test]
fn a_definition_built_in_code_is_held_to_the_same_rules() {
    let mut clip = Clip::sound("tick");
    clip.gain = Gain(f32::NAN).into();
    assert_eq!(
        Event::new(clip.clone()).validate().to_string(),
        "clip.gain: expected a number from 0 to 1000, found NaN"
    );
    let deep = Event::new((0..2000).fold(clip, |clip, _| Clip::new(ClipKind::Layers(vec![clip]))));
    assert!(
        Studio::plain()
            .start()
            .engine
            .load_event(&deep)
            .unwrap_err()
            .to_string()
            .contains("depth limit")
    );
}

#[test]
fn graphs_that_load_but_run_away_are_bounded_and_leave_room_for_others() {
    let swarm = (0..6).fold(
        json!({ "sound": "dc", "gain": 0 }),
        |clip, _| json!({ "repeat": clip, "wait": 0.001, "waitFrom": "start", "count": 1000 }),
    );
    let hollow = json!({ "sequence": [{ "switch": "x", "cases": [{ "when": 0.5, "sound": "tick", "delay": 0.01 }] }], "loop": true });
    let frantic =
        json!({ "sequence": [{ "pitch": 64, "silence": 0.0002 }], "loop": true, "pitch": 64 });
    let studio = Studio::new(json!({ "parameters": [{ "name": "x" }] }))
        .clip("swarm", swarm)
        .clip("hollow", hollow)
        .clip("frantic", frantic);
    let mut take = studio.start();
    ["swarm", "hollow", "frantic"]
        .into_iter()
        .for_each(|name| assert!(take.engine.play(name).is_ok()));
    take.left(0.2);
    assert!(take.engine.stats().clips < 9000 && take.engine.stats().skipped_clips > 0);
    take.engine.set_parameter("x", 1.0).unwrap();
    assert!(onsets(&take.left(0.05))[0] < frame(0.025));
}
