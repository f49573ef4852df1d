//! Decibels, semitones, pan, chance, reversing, offsets, cross-faded loops, frames, includes and varying lengths.

use foley_tests::{
    measure::{amplitude, decibels, onsets, peak, rms, worst_click},
    signal::{RATE, frame, noise, side, sine},
    studio::Studio,
};
use serde_json::{Value, json};

use crate::assert_near;

fn studio() -> Studio {
    Studio::new(json!({ "parameters": [{ "name": "x" }] })).file(
        "file",
        RATE,
        1,
        &noise(1, frame(2.0)),
    )
}

fn play(clip: Value, seconds: f64) -> Vec<f32> {
    studio().clip("it", clip).left(seconds, json!([{ "play": "it" }]))
}

fn errors(studio: Studio) -> String {
    foley::check(studio.0, &[])
        .into_iter()
        .filter(|it| !it.message.starts_with("unused"))
        .map(|it| format!("{it}\n"))
        .collect()
}

#[test]
fn decibels_and_semitones_multiply_with_gain_and_pitch_as_numbers_ranges_and_curves() {
    let heard = play(
        json!({ "sound": "low", "gain": 0.5, "gainDb": -6.0206, "pitch": 1.5, "semitones": 12 }),
        0.3,
    );
    assert_near(amplitude(&heard[frame(0.1)..], 600.0), 0.125, 1e-4);
    let levels =
        play(json!({ "repeat": { "sound": "tick", "gainDb": [-12, 0] }, "wait": 0.01 }), 2.0);
    let levels =
        Vec::from_iter(levels.iter().filter(|it| **it != 0.0).map(|it| decibels(2.0 * it)));
    assert!(levels.iter().all(|it| (-12.0..=0.0).contains(it)));
    assert_near(levels.iter().sum::<f64>() / levels.len() as f64, -6.0, 0.6);
    let curve =
        json!({ "sound": "dc", "gainDb": { "parameter": "x", "points": [[0, -40], [1, 0]] } });
    assert_near(
        studio().clip("it", curve).left(0.1, json!([{ "play": "it", "parameters": { "x": 0.5 } }]))
            [9],
        0.05,
        1e-6,
    );
}

#[test]
fn adding_a_key_changes_no_other_draw() {
    let clip = |more: Value| {
        let mut clip = json!({ "random": [{ "sound": "tick" }, { "sound": "tick", "delay": 0.005 }], "gain": [0.1, 1], "delay": [0, 0.01] });
        clip.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap());
        play(json!({ "repeat": clip, "wait": [0.01, 0.02] }), 1.0)
    };
    assert_eq!(
        onsets(&clip(json!({}))),
        onsets(&clip(json!({ "gainDb": [-6, 0], "pan": [-0.5, 0.5] })))
    );
}

#[test]
fn a_curve_bends_by_one_number_or_by_one_for_each_stretch() {
    let at = |bend: Value, x: f64| {
        let clip = json!({ "sound": "dc", "gain": { "parameter": "x", "points": [[0, 0], [0.5, 1], [1, 0]], "bend": bend } });
        studio().clip("it", clip).left(0.01, json!([{ "play": "it", "parameters": { "x": x } }]))[9]
            * 2.0
    };
    for (bend, x, expected) in [
        (json!(0), 0.25, 0.5),
        (json!(2), 0.25, 0.26894),
        (json!(2), 0.5, 1.0),
        (json!([2, -2]), 0.75, 0.26894),
    ] {
        assert_near(at(bend, x), expected, 1e-4);
    }
}

#[test]
fn pan_keeps_the_power_and_nested_ones_add_up() {
    for (inner, outer, expected) in [
        (-1.0, 0.0, [0.707, 0.0]),
        (0.5, 0.5, [0.0, 0.707]),
        (0.5, -0.5, [0.5, 0.5]),
        (0.5, 0.0, [0.271, 0.653]),
    ] {
        let clip = json!({ "layers": [{ "sound": "dc", "pan": inner }], "pan": outer });
        let heard = studio().clip("it", clip).stereo(0.01, json!([{ "play": "it" }]));
        (0..2).for_each(|channel| assert_near(side(&heard, channel)[0], expected[channel], 1e-3));
    }
}

#[test]
fn chance_leaves_out_that_share_of_plays_and_a_late_start_leaves_out_the_same() {
    let clip = json!({ "repeat": { "sound": "tick", "chance": 0.3 }, "wait": 0.002 });
    let heard = play(clip.clone(), 5.0);
    assert_near(onsets(&heard).len() as f64 / 2500.0, 0.3, 0.03);
    let late = studio().clip("it", clip).left(1.0, json!([{ "play": "it", "offset": 4 }]));
    assert_eq!(late[frame(0.02)..], heard[frame(4.02)..]);
}

#[test]
fn a_reversed_cut_or_loop_is_its_samples_backwards_streamed_or_not() {
    let file = noise(1, frame(2.0));
    let backwards =
        |from: f64, to: f64| Vec::from_iter(file[frame(from)..frame(to)].iter().rev().copied());
    for stream in [false, true] {
        let cut = json!({ "sound": "file", "stream": stream, "reverse": true, "cut": { "start": 0.25, "end": 1.75 } });
        assert_eq!(play(cut, 1.6), [backwards(0.25, 1.75), vec![0.0; frame(0.1)]].concat());
        let looped = json!({ "sound": "file", "stream": stream, "reverse": true, "loop": true, "loopStart": 0.5, "loopEnd": 1.5 });
        assert_eq!(play(looped, 2.5), [backwards(0.5, 2.0), backwards(0.5, 1.5)].concat());
    }
}

#[test]
fn an_offset_is_fixed_or_drawn_wraps_in_a_loop_and_does_not_click() {
    let file = noise(1, frame(2.0));
    for (offset, looping, first) in [
        (json!(0.5), false, 24_000),
        (json!({ "frames": 777 }), false, 777),
        (json!(4.25), true, 12_000),
    ] {
        let heard = play(json!({ "sound": "file", "offset": offset, "loop": looping }), 0.2);
        assert_eq!(heard[500..], file[first + 500..first + frame(0.2)]);
    }
    let ramp = Vec::from_iter((0..RATE).map(|at| at as f32 / RATE as f32));
    let clip = json!({ "repeat": { "sound": "ramp", "offset": [0.2, 0.4], "cut": { "end": 0.45 } }, "wait": 0.5, "waitFrom": "start" });
    let heard = studio().sound("ramp", ramp).clip("it", clip).left(10.0, json!([{ "play": "it" }]));
    let starts = Vec::from_iter(heard.chunks(frame(0.5)).map(|play| play[480] - 0.01));
    assert!(
        starts.iter().all(|it| (0.2..0.4).contains(it))
            && starts.windows(2).all(|pair| pair[0] != pair[1])
    );
    assert!(
        worst_click(
            &[vec![0.0; 9], play(json!({ "sound": "sine", "offset": 0.1006 }), 0.1)].concat()
        ) < -55.0
    );
}

#[test]
fn a_cross_faded_loop_has_no_click_and_keeps_its_level_be_it_a_tone_or_noise() {
    let tone = sine(RATE, 203.3, 0.5);
    for stream in [false, true] {
        let heard = |id: &str, fade: f64| {
            let clip = json!({ "sound": id, "stream": stream, "loop": true, "loopFade": fade });
            studio()
                .file("tone", RATE, 1, &tone)
                .clip("it", clip)
                .left(4.0, json!([{ "play": "it" }]))
        };
        assert!(
            worst_click(&heard("tone", 0.0)) > -20.0 && worst_click(&heard("tone", 0.1)) < -60.0
        );
        // After 0.5 s less this fade, the tone is in phase with its start.
        assert_near(peak(&heard("tone", 0.5 - 81.0 / 203.3)), 0.5, 0.002);
        let hiss = heard("file", 0.5);
        hiss.chunks(frame(0.1))
            .for_each(|part| assert_near(decibels(rms(part) / rms(&hiss)), 0.0, 0.4));
    }
    assert!(
        errors(studio().clip("it", json!({ "sound": "file", "loop": true, "loopFade": 1.1 })))
            .contains("clip.loopFade: at most half")
    );
}

#[test]
fn any_place_in_a_sound_can_be_given_in_frames() {
    let frames = |count: u32| json!({ "frames": count });
    let clip = json!({ "sound": "file", "loop": true, "cut": { "start": frames(3), "end": frames(5001) }, "loopStart": frames(1001), "loopEnd": frames(4002), "markers": [{ "name": "m", "at": frames(2000) }] });
    let mut take = studio().clip("it", clip).start();
    take.engine.play("it").unwrap();
    let file = noise(1, 5000);
    assert_eq!(take.left(0.2)[..7000], [&file[3..4002], &file[1001..4002]].concat());
    assert!(matches!(take.notices[1], foley::Notice::Marker { frame, .. } if frame.0 == 1997));
}

#[test]
fn an_included_event_plays_its_clip_and_an_edit_to_it_reaches_a_running_loop() {
    let with = |gain: f64| {
        studio()
            .clip("part", json!({ "sound": "dc", "loop": true, "gain": gain }))
            .clip("it", json!({ "event": "part", "gain": 0.5 }))
    };
    let first = with(1.0);
    let mut take = foley_tests::studio::Take::new(first.builder().reloadable().offline().unwrap());
    take.engine.play("it").unwrap();
    assert_eq!(take.left(0.1)[99], 0.25);
    take.engine.reload(with(0.5).0);
    assert_eq!(take.frames(12, |_, _| {})[frame(0.19)], 0.125);
}

#[test]
fn a_cycle_a_missing_event_and_runaway_includes_are_refused_by_name() {
    let cycle = studio()
        .clip("a", json!({ "event": "b" }))
        .clip("b", json!({ "layers": [{ "event": "c" }] }))
        .clip("c", json!({ "event": "a" }));
    assert!(errors(cycle).contains("the events form a cycle: a -> b -> c -> a"));
    assert!(
        errors(studio().clip("door", json!({ "event": "dor" })))
            .contains(r#"clip.event: no event "dor"; did you mean "door"?"#)
    );
    let many = (0..8).fold(studio().clip("8", json!({ "sound": "tick" })), |studio, level: u32| {
        studio.clip(
            &level.to_string(),
            json!({ "layers": vec![json!({ "event": (level + 1).to_string() }); 30] }),
        )
    });
    assert!(errors(many).contains("past the limit of 65536 clips"));
}

#[test]
fn a_wait_or_a_rest_follows_its_curve_even_while_it_is_under_way() {
    let length = json!({ "parameter": "x", "points": [[0, 10], [1, 0.25]] });
    let waits = json!({ "repeat": { "sound": "tick" }, "waitFrom": "start", "wait": length });
    let rests = json!({ "sequence": [{ "sound": "tick" }, { "silence": length }], "loop": true });
    for clip in [waits, rests] {
        for (change, expected) in [(0.1, [0.0, 0.25, 0.5, 0.75]), (0.4, [0.0, 0.4, 0.65, 0.9])] {
            let heard = studio().clip("it", clip.clone()).left(
                0.99,
                json!([{ "play": "it" }, { "at": change, "parameter": "x", "value": 1 }]),
            );
            let ticks = onsets(&heard);
            assert!(
                ticks.len() == 4
                    && ticks.iter().zip(expected).all(|(at, time)| at.abs_diff(frame(time)) < 4),
                "{ticks:?}"
            );
        }
    }
}

#[test]
fn an_entry_avoids_its_last_variant_when_told_to_and_by_default_in_format_2() {
    for (format, avoid_last, repeats) in
        [(1, None, true), (1, Some(1), false), (2, None, false), (2, Some(0), true)]
    {
        let variants = [0.25, 0.5, 1.0].map(|volume| json!({ "sound": "tick", "volume": volume }));
        let studio = Studio::new(json!({ "format": format })).profile(
            "hero",
            json!([{ "event": "step", "avoidLast": avoid_last, "variants": variants }]),
        );
        let steps = (0..60).map(
            |number| json!({ "at": f64::from(number) / 100.0, "rig": "hero", "post": "step" }),
        );
        let picks =
            Vec::from_iter(studio.left(0.7, steps.collect()).into_iter().filter(|it| *it != 0.0));
        assert_eq!((picks.len(), picks.windows(2).any(|pair| pair[0] == pair[1])), (60, repeats));
    }
}
