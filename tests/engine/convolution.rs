//! The convolution effect.

use foley::{
    Engine, Play, Project, SimdLevel,
    definition::{Bus, BusEffect},
};
use foley_tests::{
    allocator::calls_during,
    measure::{amplitude, difference, onsets, peak},
    signal::{RATE, frame, interleave, noise, sides, sine, wav},
    studio::{Studio, Take, folder_of},
};
use serde_json::{Value, json};

use crate::assert_near;

/// Noise that dies away, quiet enough that the limiter leaves its output alone.
fn tail(seed: u64, frames: usize) -> Vec<f32> {
    let fade = |(index, sample): (usize, f32)| 0.1 * sample * (1.0 - index as f32 / frames as f32);
    noise(seed, frames).into_iter().enumerate().map(fade).collect()
}

fn direct(input: &[f32], response: &[f32], frames: usize) -> Vec<f32> {
    let mut sums = vec![0.0; frames.max(input.len() + response.len())];
    for (start, sample) in input.iter().enumerate() {
        sums[start..]
            .iter_mut()
            .zip(response)
            .for_each(|(sum, tap)| *sum += f64::from(*sample) * f64::from(*tap));
    }
    sums[..frames].iter().map(|sum| *sum as f32).collect()
}

fn effects() -> Value {
    json!([{ "type": "convolution", "impulse": "ir" }])
}

/// The bus `hall` convolves with `response`.
fn studio(response: &[Vec<f32>]) -> Studio {
    Studio::new(json!({ "buses": [{ "name": "hall", "effects": effects() }] })).file(
        "ir",
        RATE,
        response.len() as u16,
        &interleave(response),
    )
}

#[test]
fn it_matches_a_direct_convolution_with_no_latency_in_mono_stereo_and_true_stereo() {
    let input = [noise(1, 700), noise(2, 700)];
    for (channels, frames) in [(1, 1), (1, 129), (2, 5000), (4, 20_000), (2, frame(3.0))] {
        let response = Vec::from_iter((0..channels).map(|seed| tail(10 + seed, frames)));
        let length = frames + 2000;
        let studio = studio(&response).file("in", RATE, 2, &interleave(&input));
        let heard = sides(
            &studio
                .stereo(length as f64 / f64::from(RATE), json!([{ "play": "in", "bus": "hall" }])),
        );
        for (output, heard) in heard.iter().enumerate() {
            let mut expected = direct(
                &input[output],
                &response[[0, output, 0, 3 * output][response.len() - 1]],
                length,
            );
            if channels == 4 {
                let across = direct(&input[1 - output], &response[2 - output], length);
                expected.iter_mut().zip(across).for_each(|(sum, sample)| *sum += sample);
            }
            let error = difference(heard, &expected) / peak(&expected);
            println!("{channels} channels of {frames} frames: {error:.1e} of the peak");
            assert!(error < 2e-6, "{channels} channels of {frames} frames: {error}");
        }
    }
}

#[test]
fn it_gives_the_same_bytes_at_every_simd_level_and_allocates_nothing() {
    let studio = studio(&[tail(1, 60_000), tail(2, 60_000)]);
    let heard = Vec::from_iter(SimdLevel::available().map(|level| {
        let mut take = Take::new(studio.builder().simd(level).offline().unwrap());
        take.engine.play(Play::new("noise").bus("hall")).unwrap();
        let mut heard = vec![0.0; 2 * frame(3.0)];
        assert_eq!(calls_during(|| take.renderer.render(&mut heard)), 0);
        heard
    }));
    assert!(peak(&heard[0]) > 0.1 && heard.iter().all(|own| *own == heard[0]));
}

#[test]
fn a_late_echo_is_not_lost_to_a_bus_that_sleeps_and_nothing_is_left_for_the_next_sound() {
    let response = [vec![1.0], vec![0.0; frame(2.0) - 1], vec![0.5]].concat();
    let ticks =
        json!([{ "play": "tick", "bus": "hall" }, { "at": 7, "play": "tick", "bus": "hall" }]);
    let heard = studio(&[response]).left(10.0, ticks);
    let loud =
        Vec::from_iter(heard.iter().map(|sample| if sample.abs() > 1e-5 { *sample } else { 0.0 }));
    assert_eq!(onsets(&loud), [0.0, 2.0, 7.0, 9.0].map(frame));
    assert_near(heard[frame(9.0)], 0.25, 1e-5);
}

#[test]
fn it_has_a_wet_and_a_dry_level_and_works_in_an_event_and_on_a_bus_added_later() {
    let echo = vec![0.0, 0.0, 0.0, 1.0];
    let studio = studio(&[echo])
        .event("radio", json!({ "effects": effects(), "clip": { "sound": "tick" } }));
    let mixed = json!([{ "bus": "hall", "effects": { "convolution": { "wet": 0.5, "dry": 1 } } }, { "at": 0.1, "play": "tick", "bus": "hall" }]);
    assert!(
        difference(&studio.left(0.2, mixed)[frame(0.1)..][..5], &[0.5, 0.0, 0.0, 0.25, 0.0]) < 1e-6
    );
    let added = json!([{ "addBus": { "name": "late", "effects": effects() } }, { "play": "tick", "bus": "late" }]);
    for steps in [json!([{ "play": "radio" }]), added] {
        assert!(difference(&studio.left(0.1, steps)[..5], &[0.0, 0.0, 0.0, 0.5, 0.0]) < 1e-6);
    }

    let (mut take, mut bus) = (studio.start(), Bus::new("late"));
    bus.effects.push(BusEffect::convolution("ir"));
    take.engine.add_bus(&bus).unwrap();
    take.engine.play(Play::new("tick").bus("late")).unwrap();
    assert_near(take.left(0.01)[3], 0.5, 1e-6);
}

#[test]
fn a_response_at_another_rate_keeps_its_gain_and_its_timing() {
    let response = [vec![0.0; 441], vec![0.5], vec![0.0; 100]].concat();
    let studio = studio(&[vec![1.0]])
        .file("ir", 44_100, 1, &response)
        .sound("high", sine(RATE, 10_000.0, 1.0));
    let heard = studio.left(0.1, json!([{ "play": "tick", "bus": "hall" }]));
    assert_eq!(heard.iter().position(|sample| *sample == peak(&heard)), Some(480));
    for (sound, hertz) in [("sine", 440.0), ("high", 10_000.0)] {
        assert_near(
            amplitude(
                &studio.left(0.2, json!([{ "play": sound, "bus": "hall" }]))[frame(0.1)..],
                hertz,
            ),
            0.25,
            1e-3,
        );
    }
}

/// `radio` has the response `box` for its own, and the bus `hall` has `ir`. Each is one echo, after so many frames.
fn files(hall: usize, radio: usize) -> Vec<(&'static str, Vec<u8>)> {
    let echo = |frames| wav(RATE, 1, &[vec![0.0; frames], vec![1.0]].concat());
    let event = json!({ "bus": "hall", "effects": [{ "type": "convolution", "impulse": "box" }], "clip": { "sound": "tick" } });
    vec![
        (
            "foley.json",
            json!({ "buses": [{ "name": "hall", "effects": effects() }] }).to_string().into_bytes(),
        ),
        ("events/radio.json", event.to_string().into_bytes()),
        ("sounds/ir.wav", echo(hall)),
        ("sounds/box.wav", echo(radio)),
        ("sounds/tick.wav", wav(RATE, 1, &[0.5])),
    ]
}

/// The frames from a plain tick to the radio's.
fn delay(take: &mut Take) -> Option<usize> {
    take.engine.play("tick").and(take.engine.play("radio")).unwrap();
    take.left(0.1)
        .iter()
        .skip_while(|sample| **sample < 0.49)
        .skip(1)
        .position(|sample| *sample > 0.49)
        .map(|gap| gap + 1)
}

#[test]
fn responses_are_packed_into_banks_count_as_used_and_follow_a_reload() {
    let folder = folder_of(files(300, 20));
    assert_eq!(foley::check(Project::open(folder.path()).unwrap(), &[]).to_string(), "");
    let banks = folder_of(crate::banks::pack(folder.path()));
    assert_eq!(delay(&mut Studio(Project::open(banks.path()).unwrap()).start()), Some(320));

    let project = |hall, radio| Project::from_files(files(hall, radio)).unwrap();
    let mut take = Take::new(Engine::builder(project(300, 20)).reloadable().offline().unwrap());
    assert_eq!(delay(&mut take), Some(320));
    for (hall, radio) in [(900, 20), (900, 55)] {
        take.engine.reload(project(hall, radio));
        for _ in 0..20 {
            take.engine.update();
            assert_eq!(calls_during(|| take.renderer.render(&mut [0.0; 1600])), 0);
        }
        assert_eq!(delay(&mut take), Some(hall + radio));
    }
}

#[test]
fn a_response_that_cannot_be_used_is_named_with_its_cause() {
    let cases = [
        (json!({ "type": "convolution" }), "it has no \"impulse\""),
        (json!({ "type": "convolution", "impulse": "nois" }), "did you mean \"noise\"?"),
        (json!({ "type": "convolution", "impulse": "three" }), "has 3 channels"),
        (
            json!({ "type": "convolution", "impulse": "long" }),
            "lasts 31.0 s, past the limit of 30 s",
        ),
        (json!({ "type": "reverb", "impulse": "noise" }), "effects[0].impulse"),
    ];
    for (effect, expected) in cases {
        let on_a_bus = Studio::new(json!({ "buses": [{ "name": "hall", "effects": [effect] }] }));
        let in_an_event = Studio::plain()
            .event("it", json!({ "effects": [effect], "clip": { "sound": "tick" } }));
        for (studio, file) in [(on_a_bus, "foley.json"), (in_an_event, "events/it.json")] {
            let studio = studio.file("three", RATE, 3, &[0.1; 30]).file(
                "long",
                8000,
                1,
                &vec![0.1; 31 * 8000],
            );
            let problems = foley::check(studio.0, &[]).to_string();
            assert!(
                problems.lines().any(|line| line.contains(file) && line.contains(expected)),
                "{expected}: {problems}"
            );
        }
    }
}
