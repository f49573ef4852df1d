//! An event's cooldown, its limits by owner and by group, and its actions.

use foley::{Refusal, Request};
use foley_tests::{
    signal::frame,
    studio::{Studio, Take},
};
use serde_json::{Value, json};

fn studio(mode: &str) -> Studio {
    Studio::new(json!({
    "parameters": [{ "name": "mood", "labels": ["calm", "tense"] }],
    "groups": [{ "name": "voices", "maxInstances": 2, "stealMode": mode }],
    "snapshots": [{ "name": "hush", "buses": { "music": { "volume": 0.5 } } }],
    }))
}

/// A loop at `sixteenths` of full scale, with these other keys.
fn hum(sixteenths: u8, mut event: Value) -> Value {
    event["clip"] = json!({ "sound": "dc", "loop": true, "gain": f32::from(sixteenths) / 8.0 });
    event
}

fn levels<const N: usize>(studio: &Studio, steps: Value, times: [f64; N]) -> [f32; N] {
    let heard = studio.left(times[N - 1] + 0.01, steps);
    times.map(|time| heard[frame(time)] * 16.0)
}

#[test]
fn a_cooldown_refuses_a_start_that_comes_too_soon_and_a_refusal_does_not_prolong_it() {
    let studio = studio("none").event("it", hum(1, json!({ "cooldown": 0.25 })));
    let steps = (0..7).map(|number| json!({ "at": f64::from(number) / 10.0, "play": "it" }));
    assert_eq!(levels(&studio, steps.collect(), [0.29, 0.59, 0.65]), [1.0, 2.0, 3.0]);
}

#[test]
fn each_rig_emitter_and_object_has_a_limit_of_its_own() {
    for mode in ["oldest", "none"] {
        let studio =
            studio(mode).event("it", hum(1, json!({ "maxPerOwner": 2, "stealMode": mode })));
        let each = [
            json!({ "play": "it", "rig": "hero" }),
            json!({ "play": "it", "rig": "other" }),
            json!({ "submit": "it", "object": "o" }),
            json!({ "play": "it" }),
        ];
        let steps = [
            json!({ "object": "o" }),
            json!({ "emitter": "it" }),
            json!({ "emitter": "it" }),
            json!({ "emitter": "it" }),
        ]
        .into_iter()
        .chain(each.into_iter().cycle().take(12));
        assert_eq!(levels(&studio, steps.collect(), [0.1]), [3.0 + 2.0 * 3.0 + 3.0], "{mode}");
    }
}

#[test]
fn the_events_of_a_group_share_its_limit() {
    for (mode, expected) in [("oldest", 6.0), ("quietest", 6.0), ("none", 3.0)] {
        let studio = [("a", 1), ("b", 2), ("c", 4)]
            .into_iter()
            .fold(studio(mode), |studio, (name, level)| {
                studio.event(name, hum(level, json!({ "group": "voices" })))
            });
        assert_eq!(
            levels(
                &studio,
                json!([{ "play": "a" }, { "at": 0.1, "play": "b" }, { "at": 0.2, "play": "c" }]),
                [0.3]
            ),
            [expected]
        );
        let mut take = studio.start();
        take.engine.play("a").and(take.engine.play("b")).unwrap();
        assert_eq!(take.engine.play("c").err(), (mode == "none").then_some(Refusal::InstanceLimit));
    }
}

#[test]
fn actions_set_a_parameter_and_hold_a_snapshot_until_the_last_holder_ends_with_no_update() {
    let set = |value: &str| json!({ "parameter": "mood", "value": value });
    let cases = json!([{ "when": "calm", "sound": "dc", "loop": true, "gain": 0.25 }, { "when": "tense", "sound": "dc", "loop": true }]);
    let studio = studio("none").event("score", json!({ "bus": "music", "clip": { "switch": "mood", "cases": cases } }))
.event("alarm", json!({ "onStart": [set("tense")], "onEnd": [set("calm")], "clip": { "silence": 0.2, "delay": 0.0 } }))
.event("line", json!({ "onStart": [{ "snapshot": "hush" }], "clip": { "silence": 0.3 } }));
    let mut take = studio.start();
    take.engine.play("score").unwrap();
    for (name, at) in [("alarm", 0.1), ("line", 0.5), ("line", 0.7)] {
        take.engine.at(foley::Frame(frame(at) as u64), |engine| engine.play(name)).unwrap();
    }
    let heard = take.left(1.1);
    assert_eq!(
        [0.09, 0.13, 0.33, 0.53, 0.9, 1.03].map(|time| heard[frame(time)] * 16.0),
        [2.0, 8.0, 2.0, 1.0, 1.0, 2.0]
    );

    take.engine.play("alarm").unwrap();
    take.left(0.1);
    assert_eq!(take.engine.parameter("mood"), Some(1.0));
}

#[test]
fn an_action_stops_earlier_instances_of_any_owner_or_of_its_own_and_frees_their_loops() {
    for (same_owner, expected) in [(false, 0.0), (true, 1.0)] {
        let studio = studio("none").event("breath", hum(1, json!({})))
.event("death", json!({ "onStart": [{ "stop": "breath", "fade": 0.05, "sameOwner": same_owner }], "clip": { "silence": 0.01 } }))
.profile("hero", json!([{ "event": "breathe", "loop": true, "variants": [{ "event": "breath" }] }]));
        let mut take = studio.start();
        let rigs = [(); 2].map(|()| take.engine.rig("hero").unwrap());
        rigs.iter()
            .for_each(|rig| _ = take.engine.start_loop(*rig, Request::new("breathe")).unwrap());
        take.engine.rig_mut(rigs[0]).unwrap().play("death").unwrap();
        take.left(0.02);
        take.engine.start_loop(rigs[0], Request::new("breathe")).unwrap();
        assert_eq!(take.left(0.1)[frame(0.09)] * 16.0, expected + 1.0);
    }
    let studio = studio("none").event("it", hum(1, json!({ "onStart": [{ "stop": "it" }] })));
    assert_eq!(
        levels(
            &studio,
            json!([{ "play": "it" }, { "play": "it" }, { "at": 0.1, "play": "it", "volume": 2 }]),
            [0.05, 0.15]
        ),
        [1.0, 2.0]
    );
}

#[test]
fn a_hot_reload_is_neither_an_end_nor_a_start_and_a_hold_outlasts_it() {
    let set =
        |value: &str| json!([{ "parameter": "mood", "value": value }, { "snapshot": "hush" }]);
    let with = |level| {
        studio("none").event(
            "it",
            hum(
                level,
                json!({ "bus": "music", "onStart": set("tense"), "onEnd": [set("tense")[0]] }),
            ),
        )
    };
    let mut take = Take::new(with(2).builder().reloadable().offline().unwrap());
    let it = take.engine.play("it").unwrap();
    take.left(0.1);
    take.engine.set_parameter("mood", "calm").unwrap();
    take.engine.reload(with(4).0);
    assert_eq!(
        (take.frames(20, |_, _| {})[frame(0.3)] * 16.0, take.engine.parameter("mood")),
        (2.0, Some(0.0))
    );
    take.engine.stop(it);
    take.engine.play(foley::Play::new("dc").bus("music")).unwrap();
    assert_eq!((take.left(0.1)[frame(0.09)], take.engine.parameter("mood")), (0.5, Some(1.0)));
}

#[test]
fn check_names_what_an_action_or_a_group_gets_wrong() {
    let actions =
        json!([{ "parameter": "mood", "value": "tens" }, { "snapshot": "hus" }, { "stop": "itt" }]);
    let told = foley::check(
        studio("none").event("it", hum(1, json!({ "group": "voice", "onStart": actions }))).0,
        &[],
    )
    .to_string();
    for name in ["tense", "hush", "it", "voices"] {
        assert!(told.contains(&format!("did you mean {name:?}?")), "{told}");
    }
}
