//! Values that move by themselves, and the built-in parameters.

use foley::Play;
use foley_tests::{
    measure::{amplitude, difference, peak, worst_click},
    signal::frame,
    studio::Studio,
};
use serde_json::{Value, json};

use crate::assert_near;

fn looped(key: &str, value: Value) -> Value {
    json!({ "sound": "dc", "loop": true, key: value })
}

/// What a modulator gives as a clip's gain, or as a bus's fader.
fn on_a_clip_and_on_a_bus(modulator: Value, seconds: f64) -> [Vec<f32>; 2] {
    let clip = Studio::plain().clip("it", looped("gain", modulator.clone()));
    let bus = Studio::new(json!({ "buses": [{ "name": "master", "volume": modulator }] }))
        .clip("it", looped("gain", json!(1)));
    [clip, bus].map(|studio| {
        studio.left(seconds, json!([{ "play": "it" }])).iter().map(|it| it * 2.0).collect()
    })
}

#[test]
fn each_lfo_shape_has_its_wave_its_full_depth_and_no_click() {
    for (shape, expected) in [
        ("sine", [0.854, 0.854, 0.146, 0.146]),
        ("triangle", [0.75, 0.75, 0.25, 0.25]),
        ("square", [1.0, 1.0, 0.0, 0.0]),
        ("saw", [0.13, 0.39, 0.65, 0.91]),
    ] {
        for heard in
            on_a_clip_and_on_a_bus(json!({ "lfo": 5, "shape": shape, "range": [0, 1] }), 1.0)
        {
            for (eighth, level) in [1.0, 3.0, 5.0, 7.0].into_iter().zip(expected) {
                assert_near(heard[frame(0.6 + eighth * 0.025)], level, 0.01);
            }
            assert!(worst_click(&heard[500..]) < -50.0, "{shape}");
        }
    }
}

#[test]
fn a_vibrato_has_the_sidebands_of_its_full_depth() {
    // A swing of 12.024 Hz at 5 Hz is the first zero of the carrier.
    let swing = 2.4048 * 5.0 / 440.0;
    let clip = json!({ "sound": "sine", "loop": true, "pitch": { "lfo": 5, "range": [1.0 - swing, 1.0 + swing] } });
    let heard = Studio::plain().clip("it", clip).left(2.0, json!([{ "play": "it" }]));
    assert_near(amplitude(&heard[frame(1.0)..], 440.0), 0.0, 0.003);
    assert_near(amplitude(&heard[frame(1.0)..], 445.0), 0.5 * 0.5191, 0.003);
}

#[test]
fn voices_follow_their_waves_just_as_a_walk_of_the_tree_would() {
    let lfo = |range: [f64; 2]| json!({ "lfo": [2, 9], "phase": [0, 1], "range": range });
    let note = json!({ "sound": "sine", "cut": { "end": 0.3 }, "pitch": lfo([0.3, 3.0]), "gain": 0.5,
                       "markers": [{ "name": "middle", "at": 0.15 }] });
    let clips = [
        json!({ "sequence": [note, note, { "silence": 0.1 }, note], "gainDb": { "wander": 5, "range": [-20, 0] } }),
        json!({ "repeat": note, "wait": [0.0, 0.1], "fadeIn": 0.3 }),
        json!({ "layers": [{ "sound": "low", "loop": true, "gain": lfo([0.0, 0.5]) }, note], "gain": lfo([0.5, 1.0]) }),
        json!({ "sound": "low", "loop": true, "semitones": lfo([-2.0, 2.0]), "gain": lfo([0.0, 1.0]) }),
    ];
    let timeline = json!([{ "play": "it", "as": "a" }, { "at": 0.4, "pause": "a" }, { "at": 0.5, "resume": "a" },
                          { "at": 0.7, "seek": "a", "to": 0.1 }, { "at": 1.5, "finish": "a" }]);
    for clip in clips {
        // A wave on a rest's pitch has the whole tree walked in every quantum.
        let [followed, walked] = [json!(1), lfo([0.9, 1.1])].map(|pitch| {
            let both = json!({ "layers": [clip, { "silence": 10, "pitch": pitch }] });
            Studio::plain().clip("it", both).left(2.0, timeline.clone())
        });
        assert!(peak(&followed) > 0.05);
        assert_eq!(difference(&followed, &walked), 0.0, "{clip}");
    }
}

#[test]
fn a_random_walk_is_smooth_covers_its_range_and_never_leaves_it() {
    for heard in on_a_clip_and_on_a_bus(json!({ "wander": 10, "range": [0.2, 0.8] }), 10.0) {
        let least = heard.iter().copied().fold(1.0, f32::min);
        assert!(
            (0.2..0.25).contains(&least)
                && (0.75..0.8).contains(&peak(&heard))
                && worst_click(&heard) < -70.0
        );
    }
}

#[test]
fn an_envelope_rises_decays_and_sustains_and_a_stop_waits_for_its_release() {
    let envelope = json!({ "envelope": { "attack": 0.2, "decay": 0.2, "sustain": 0.5, "release": 0.4 }, "range": [0, 1] });
    for heard in on_a_clip_and_on_a_bus(envelope.clone(), 0.7) {
        for (time, level) in [(0.1, 0.5), (0.3, 0.75), (0.6, 0.5)] {
            assert_near(heard[frame(time)], level, 0.06);
        }
    }
    let mut take = Studio::plain().clip("it", looped("gain", envelope)).start();
    let it = take.engine.play("it").unwrap();
    take.left(1.0);
    take.engine.stop(it);
    let heard = take.left(0.45);
    assert_near(heard[frame(0.2)], 0.125, 0.005);
    assert!(peak(&heard[frame(0.41)..]) == 0.0 && !take.engine.is_alive(it));
}

#[test]
fn a_clip_or_a_bus_follows_the_level_of_another_bus() {
    let follower = json!({ "level": "key", "quietDb": -40, "loudDb": 0, "range": [1, 0] });
    for (own, fader) in [(follower.clone(), json!(1)), (json!(1), follower)] {
        let buses = json!([{ "name": "key" }, { "name": "led", "volume": fader }]);
        let studio = Studio::new(json!({ "buses": buses }))
            .event("it", json!({ "bus": "led", "clip": looped("gain", own) }));
        let heard = studio.left(
            4.0,
            json!([{ "play": "it" }, { "at": 0.5, "play": "dc", "volume": 0.2, "bus": "key" }]),
        );
        for (time, level) in [(0.4, 0.5), (1.4, 0.25 + 0.1), (3.9, 0.5)] {
            assert_near(heard[frame(time)], level, 1e-3);
        }
    }
}

#[test]
fn filters_pan_sends_and_effect_settings_take_modulators_too() {
    let lfo = |low: f64, high: f64| json!({ "lfo": 1, "shape": "square", "range": [low, high] });
    let tone = |key: &str, value| json!({ "sound": "sine", "loop": true, key: value });
    for event in [
        json!({ "clip": tone("lowPass", lfo(20.0, 20_000.0)) }),
        json!({ "clip": tone("pan", lfo(1.0, 0.0)) }),
        json!({ "clip": tone("gainDb", lfo(-80.0, 0.0)) }),
        json!({ "clip": tone("gain", json!(1)), "effects": [{ "type": "lowPass", "frequency": lfo(20.0, 20_000.0) }] }),
        json!({ "clip": tone("gain", json!(1)), "sends": [{ "to": "ui", "gain": lfo(0.0, 0.5), "preFader": true }] }),
    ] {
        let is_sent = event.get("sends").is_some();
        let heard = Studio::plain()
            .event("it", event.clone())
            .left(2.0, json!([{ "play": "it", "volume": if is_sent { 0 } else { 1 } }]));
        assert!(
            peak(&heard[frame(1.1)..frame(1.4)]) > 0.24
                && peak(&heard[frame(1.8)..frame(1.95)]) < 0.003,
            "{event}"
        );
    }
}

#[test]
fn a_modulated_sound_is_where_it_would_have_been_after_being_virtual_or_a_seek() {
    let clip = json!({ "sound": "sine", "loop": true, "gain": { "wander": 3, "range": [0.2, 1] }, "semitones": { "lfo": [2, 4], "range": [-1, 1] } });
    let studio = Studio::plain().event("it", json!({ "is3D": true, "clip": clip }));
    let play = json!({ "play": "it", "position": [1, 0, 0] });
    let away = json!([play, { "at": 0.2, "listener": { "position": [999, 0, 0] } }, { "at": 1.5, "listener": { "position": [0, 0, 0] } }]);
    assert!(
        studio.stereo(2.0, away)[2 * frame(1.53)..]
            == studio.stereo(2.0, json!([play]))[2 * frame(1.53)..]
    );

    let studio =
        Studio::plain().clip("it", looped("gain", json!({ "wander": 3, "range": [0, 1] })));
    let sought = studio
        .left(1.0, json!([{ "play": "it", "as": "it" }, { "at": 0.4, "seek": "it", "to": 2.4 }]));
    assert!(
        difference(
            &sought[frame(0.42)..],
            &studio.left(3.0, json!([{ "play": "it" }]))[frame(2.42)..]
        ) < 1e-6
    );
}

fn reading(parameter: &str, most: f64) -> Studio {
    Studio::plain().clip(
        "it",
        looped("gain", json!({ "parameter": parameter, "points": [[0, 0], [most, 1]] })),
    )
}

#[test]
fn age_angle_and_height_are_built_in() {
    assert_near(
        reading("age", 2.0).left(1.0, json!([{ "play": "it", "offset": 0.5 }]))[frame(0.5)],
        0.25,
        0.005,
    );
    let steps = json!([{ "play": "it", "position": [3, 6, -3] }, { "at": 0.1, "listener": { "position": [0, 3, 0], "forward": [0, 0, 1] } }]);
    for (parameter, most, expected) in
        [("angle", 180.0, [0.25, 0.75]), ("height", 12.0, [0.5, 0.25])]
    {
        let heard = reading(parameter, most).left(0.2, steps.clone());
        assert_eq!([heard[frame(0.05)], heard[frame(0.15)]].map(|it| it * 2.0), expected);
    }
}

#[test]
fn speed_is_built_in_unless_the_project_declares_its_own() {
    let mut take = reading("speed", 20.0).start();
    let it = take.engine.play(Play::new("it").position([10, 0, 0])).unwrap();
    let heard = take.frames(150, |engine, number| {
        let (sine, cosine) = libm::sincos(number.min(60) as f64 / 60.0);
        engine.set_position(it, [10.0 * cosine, 0.0, 10.0 * sine]).unwrap();
    });
    assert_near(heard[frame(0.9)], 0.25, 0.005);
    assert_eq!(heard[frame(2.4)], 0.0);

    let mut declared = reading("speed", 20.0);
    declared.0.settings =
        Studio::new(json!({ "parameters": [{ "name": "speed", "max": 20, "default": 20 }] }))
            .0
            .settings;
    assert_eq!(declared.left(0.1, json!([{ "play": "it" }]))[9], 0.5);
}

#[test]
fn a_parameter_rises_and_falls_at_its_own_rates_globally_and_for_one_instance() {
    for instance in [None, Some("it")] {
        let mut studio = reading("x", 1.0);
        studio.0.settings =
            Studio::new(json!({ "parameters": [{ "name": "x", "rise": 0.2, "smoothing": 1 }] }))
                .0
                .settings;
        let set = |at: f64, value: u8| json!({ "at": at, "parameter": "x", "value": value, "instance": instance });
        let heard =
            studio.left(2.0, json!([{ "play": "it", "as": "it" }, set(0.1, 1), set(1.0, 0)]));
        assert_near(heard[frame(0.2)], 0.25, 0.02);
        assert_near(heard[frame(1.5)], 0.25, 0.01);
    }
}
