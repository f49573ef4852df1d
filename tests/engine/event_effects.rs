//! Effects that each instance has for itself.

use foley::{Notice, Play, Refusal, Seconds};
use foley_tests::{
    allocator::calls_during,
    measure::{difference, onsets, peak},
    signal::frame,
    studio::{Studio, Take},
};
use serde_json::{Value, json};

use crate::assert_near;

fn with(effects: Value, sound: &str) -> Studio {
    Studio::plain()
        .event("it", json!({ "is3D": true, "effects": effects, "clip": { "sound": sound } }))
}

fn echo() -> Value {
    json!([{ "type": "delay", "time": 0.25, "feedback": 0.5, "wet": 1 }])
}

fn every_kind() -> Value {
    let kinds = [
        "highPass",
        "compressor",
        "distortion",
        "chorus",
        "bitCrush",
        "delay",
        "reverb",
        "limiter",
    ]
    .map(|kind| json!({ "type": kind }));
    json!(
        [
            &kinds[..],
            &[
                json!({ "type": "pitchShift", "semitones": 5 }),
                json!({ "type": "limiter", "truePeak": true })
            ]
        ]
        .concat()
    )
}

#[test]
fn they_sound_as_they_do_on_a_bus_and_the_same_when_they_are_used_again() {
    let on_a_bus = Studio::new(json!({ "buses": [{ "name": "fx", "effects": every_kind() }] }))
        .left(2.0, json!([{ "play": "noise", "bus": "fx" }]));
    let mut take = with(every_kind(), "noise").start();
    for _ in 0..2 {
        let it = take.engine.play("it").unwrap();
        let heard = take.left(2.1);
        let first = |samples: &[f32]| samples.iter().position(|it| *it != 0.0).unwrap();
        assert!(
            peak(&heard) > 0.05
                && difference(
                    &heard[first(&heard)..][..frame(1.5)],
                    &on_a_bus[first(&on_a_bus)..][..frame(1.5)]
                ) < 1e-6
        );
        take.engine.fade_out(it, Seconds(0.0));
        take.left(0.1);
    }
}

#[test]
fn each_instance_has_its_own_and_its_volume_and_distance_come_after_them() {
    let studio = with(json!([{ "type": "distortion", "driveDb": 30 }]), "sine");
    let one = studio.left(0.5, json!([{ "play": "it" }]));
    let two = studio.left(
        0.5,
        json!([{ "play": "it", "volume": 0.25 }, { "play": "it", "position": [-4, 0, 0] }]),
    );
    assert!(difference(&two, &Vec::from_iter(one.iter().map(|it| it / 2.0))) < 1e-6);
}

#[test]
fn a_tail_rings_on_follows_the_instance_holds_no_place_and_then_ends() {
    let mut take = Studio::plain().event("it", json!({ "is3D": true, "maxInstances": 1, "stealMode": "none", "effects": echo(), "clip": { "sound": "tick" } })).start();
    let it = take.engine.play(Play::new("it").position([-1, 0, 0])).unwrap();
    let heard = take.left(0.6);
    assert_eq!([0.0, 0.25, 0.5].map(|time| heard[frame(time)]), [0.5, 0.5, 0.25]);
    take.engine.set_position(it, [-2, 0, 0]).unwrap();
    take.engine.play(Play::new("it").position([1, 0, 0])).unwrap();
    assert_near(take.left(0.2)[frame(0.15)], 0.0625, 1e-6);
    take.left(6.0);
    assert_eq!(
        take.notices
            .iter()
            .filter(|it| matches!(it, Notice::Ended { why: foley::Ending::Finished, .. }))
            .count(),
        2
    );
}

#[test]
fn a_stop_lets_the_tail_ring_a_fade_takes_it_along_and_a_pause_holds_it() {
    let echoes = |step: Value| {
        let steps =
            [&[json!({ "play": "it", "as": "it" })], step.as_array().unwrap().as_slice()].concat();
        onsets(&with(echo(), "tick").left(1.1, json!(steps)))
    };
    assert_eq!(echoes(json!([{ "at": 0.3, "stop": "it" }])).len(), 5);
    assert_eq!(echoes(json!([{ "at": 0.3, "stop": "it", "fade": 0.1 }])).len(), 2);
    let paused = echoes(json!([{ "at": 0.3, "pause": "it" }, { "at": 0.8, "resume": "it" }]));
    assert!(paused.len() == 3 && paused[2].abs_diff(frame(1.0)) < 600, "{paused:?}");
}

#[test]
fn scattered_plays_keep_their_places_through_them() {
    let heard = |effects: Value| {
        let clip =
            json!({ "repeat": { "sound": "tick", "scatter": { "radius": [2, 9] } }, "wait": 0.01 });
        Studio::plain()
            .event("it", json!({ "is3D": true, "effects": effects, "clip": clip }))
            .stereo(0.5, json!([{ "play": "it", "position": [3, 0, 0] }]))
    };
    assert!(difference(&heard(json!([{ "type": "delay", "wet": 0 }])), &heard(json!([]))) < 1e-6);
}

#[test]
fn a_play_allocates_only_when_more_play_than_ever_have_and_is_refused_past_the_memory_limit() {
    let mut take = with(echo(), "tick").start();
    for round in 0..2 {
        let calls = calls_during(|| (0..3).for_each(|_| _ = take.engine.play("it").unwrap()));
        assert_eq!(calls == 0, round == 1);
        let mut output = vec![0.0; 2 * frame(6.0)];
        assert_eq!(calls_during(|| take.renderer.render(&mut output)), 0);
        take.engine.update();
    }
    let outcomes = Vec::from_iter((0..200).map(|_| take.engine.play("it")));
    assert_eq!((outcomes.iter().flatten().count(), outcomes[199]), (173, Err(Refusal::Full)));
}

#[test]
fn one_that_panics_is_bypassed_and_told_of_once() {
    struct Broken;
    impl foley::Effect for Broken {
        fn process(&mut self, _: &mut foley::Block, _: &[f32], _: Option<&foley::Block>) {
            panic!("a bug")
        }
    }
    let builder = with(json!([{ "type": "mine" }]), "dc").builder().effect(foley::EffectKind::new(
        "mine",
        [],
        |_, _| Broken,
    ));
    let mut take = Take::new(builder.offline().unwrap());
    for _ in 0..2 {
        take.engine.play("it").unwrap();
        assert_eq!(take.left(1.2)[frame(0.5)], 0.5);
    }
    assert!(
        matches!(&crate::faults::faults(&take)[..], [told] if told.contains(r#""mine" of the event "it""#))
    );
}

#[test]
fn an_edit_to_them_reaches_a_running_loop() {
    let studio = |dry: f64| {
        Studio::plain().event("it", json!({ "effects": [{ "type": "delay", "wet": 0, "dry": dry }], "clip": { "sound": "dc", "loop": true } }))
    };
    let mut take = Take::new(studio(1.0).builder().reloadable().offline().unwrap());
    let it = take.engine.play("it").unwrap();
    take.left(0.1);
    take.engine.reload(studio(0.5).0);
    assert!(take.frames(12, |_, _| {})[frame(0.19)] == 0.25 && take.engine.is_alive(it));
}

#[test]
fn check_knows_their_kinds_settings_and_ranges() {
    let effects = json!([{ "type": "lowPas" }, { "type": "delay", "time": [0.1, 9] }, { "type": "reverb", "size": { "lfo": 1, "range": [1, 2] } }]);
    let told = foley::check(with(effects, "dc").0, &[]).to_string();
    for expected in [
        r#"did you mean "lowPass"?"#,
        "effects[1].time: must be from 0.001 to 4",
        "effects[2].size: this setting cannot change",
    ] {
        assert!(told.contains(expected), "{told}");
    }
}
