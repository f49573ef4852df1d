//! Speaker layouts.

use std::f64::consts::SQRT_2;

use foley::{ChannelOrder, OutputFormat, Play, Render, SampleRate, Speakers};
use foley_tests::{
    measure::{correlation, decibels, difference, rms},
    signal::{around, channels},
    studio::Studio,
};
use serde_json::json;

use crate::assert_near;

/// The bearing of each channel at ear level in degrees, clockwise from the front; NaN for the low-frequency one.
fn bearings(speakers: Speakers) -> &'static [f64] {
    match speakers {
        Speakers::Stereo => &[-90.0, 90.0],
        Speakers::Quad => &[-45.0, 45.0, -135.0, 135.0],
        Speakers::Surround51 | Speakers::Surround512 => {
            &[-30.0, 30.0, 0.0, f64::NAN, -110.0, 110.0]
        }
        _ => &[-30.0, 30.0, 0.0, f64::NAN, -150.0, 150.0, -90.0, 90.0],
    }
}

fn studio(speakers: Speakers) -> Studio {
    let buses = json!([{ "name": "hall", "effects": [{ "type": "reverb" }] },
        { "name": "chain", "effects": [{ "type": "lowPass" }, { "type": "delay" }, { "type": "distortion" }, { "type": "compressor" }, { "type": "limiter" }] }]);
    Studio::new(json!({ "speakers": speakers.name(), "buses": buses })).event(
        "it",
        json!({ "is3D": true, "distanceMin": 5, "clip": { "sound": "dc", "loop": true } }),
    )
}

#[test]
fn a_circling_source_keeps_its_power_and_comes_from_where_it_is() {
    for &speakers in Speakers::ALL {
        let mut take = studio(speakers).start();
        let source = take.engine.play(Play::new("it").position(around(0.0))).unwrap();
        for degrees in (0..=360).step_by(3).map(f64::from) {
            take.engine.set_position(source, around(degrees)).unwrap();
            let heard = take.stereo(1.0 / 60.0);
            let frames = heard.chunks(speakers.channels());
            for frame in frames.clone() {
                assert_near(
                    decibels(frame.iter().map(|it| it * it).sum::<f32>().sqrt() / 0.5),
                    0.0,
                    0.5,
                );
            }
            let (mut right, mut ahead) = (0.0, 0.0);
            for (sample, bearing) in frames.last().unwrap().iter().zip(bearings(speakers)) {
                if bearing.is_nan() {
                    assert_eq!(*sample, 0.0);
                } else {
                    let ((x, z), power) =
                        (libm::sincos(bearing.to_radians()), f64::from(sample * sample));
                    (right, ahead) = (right + power * x, ahead + power * z);
                }
            }
            if speakers == Speakers::Stereo {
                assert_near(right / 0.25, libm::sin(degrees.to_radians()), 1e-3);
            } else {
                let error = (libm::atan2(right, ahead).to_degrees() - degrees + 540.0)
                    .rem_euclid(360.0)
                    - 180.0;
                assert!(error.abs() < 0.1, "{speakers:?} at {degrees}: {error}");
            }
        }
    }
}

#[test]
fn a_source_passes_through_the_listener_centred_and_smoothly() {
    for &speakers in Speakers::ALL {
        let gains = |z: f64| {
            studio(speakers).stereo(0.001, json!([{ "play": "it", "position": [0, 0, z] }]))
                [..speakers.channels()]
                .to_vec()
        };
        let path: Vec<_> = (-12..=12).map(|tenths| gains(f64::from(tenths) / 10.0)).collect();
        assert!(path[12].iter().all(|gain| *gain == 0.0 || *gain == path[12][0]));
        for step in path.windows(2) {
            assert_near(step[0].iter().map(|it| it * it).sum::<f32>(), 0.25, 1e-5);
            assert!(step[0].iter().zip(&step[1]).all(|(a, b)| (a * a - b * b).abs() < 0.026));
        }
    }
}

#[test]
fn effects_work_on_every_channel_and_a_reverb_surrounds_at_the_power_of_stereo() {
    let tail = |speakers| {
        studio(speakers)
            .stereo(1.0, json!([{ "play": "noise", "bus": "hall", "position": [0, 0, -1] }]))
    };
    for &speakers in &Speakers::ALL[1..] {
        let (heard, last) = (tail(speakers), bearings(speakers).len() - 1);
        let power = decibels(
            rms(&heard) * (speakers.channels() as f64 / 2.0).sqrt() / rms(&tail(Speakers::Stereo)),
        );
        assert_near(power, 0.0, 1.0);
        let apart = channels(&heard, speakers.channels());
        let [front, back] = [1, last].map(|index| apart[index].clone());
        assert!(rms(&back) > 0.5 * rms(&front) && correlation(&front, &back).abs() < 0.15);

        let through = |index: usize| {
            let step = json!([{ "play": "noise", "bus": "chain", "position": around(bearings(speakers)[index]) }]);
            rms(&channels(&studio(speakers).stereo(0.5, step), speakers.channels())[index])
        };
        assert_near(through(last) / through(0), 1.0, 1e-3);
    }
}

#[test]
fn an_output_with_other_channels_gets_each_speaker_where_it_belongs() {
    let heard = |degrees: f64, format: OutputFormat| {
        let mut take = studio(Speakers::Surround51).start();
        take.renderer.prepare(format);
        take.engine.play(Play::new("it").position(around(degrees))).unwrap();
        let mut frame = vec![0.0; format.channels];
        take.renderer.render(&mut frame);
        frame.iter().map(|sample| (sample * 200.0).round() as i32).collect::<Vec<_>>()
    };
    let format = |channels| OutputFormat::new(SampleRate::default(), channels);
    assert_eq!(heard(0.0, format(2)), [71, 71]);
    assert_eq!(heard(-110.0, format(2)), [100, 0]);
    assert_eq!(heard(0.0, format(6).ordered(ChannelOrder::Alsa)), [0, 0, 0, 0, 100, 0]);
    assert_eq!(heard(110.0, format(6).ordered(ChannelOrder::Alsa)), [0, 0, 0, 100, 0, 0]);
    assert_eq!(heard(30.0, format(1)), [50]);
}

#[test]
fn a_rising_source_moves_to_the_speakers_overhead_with_the_same_power() {
    for speakers in [Speakers::Surround512, Speakers::Surround714] {
        let overhead = |degrees: f64| {
            let (up, level) = libm::sincos(f64::to_radians(degrees));
            let position = [-2.0 * level, 2.0 * SQRT_2 * up, -2.0 * level];
            let heard =
                studio(speakers).stereo(0.01, json!([{ "play": "it", "position": position }]));
            let powers =
                Vec::from_iter(heard[..speakers.channels()].iter().map(|it| 4.0 * it * it));
            assert_near(powers.iter().sum::<f32>(), 1.0, 1e-4);
            powers[bearings(speakers).len()..].to_vec()
        };
        let shares =
            [-30.0, 0.0, 15.0, 30.0, 45.0, 90.0].map(|it| overhead(it).iter().sum::<f32>());
        assert!(
            shares.is_sorted() && shares[1] == 0.0 && shares[2] > 0.2 && shares[4] > 0.999,
            "{shares:?}"
        );
        // It is ahead and to the left, as the first speaker overhead is.
        assert!(overhead(45.0)[0] > 0.84, "{:?}", overhead(45.0));
    }
}

#[test]
fn an_event_sends_to_the_subwoofer_besides_its_speakers_and_stereo_has_none() {
    let heard = |speakers: Speakers, send: f64, position: Option<[f64; 3]>| {
        let event = json!({ "is3D": position.is_some(), "distanceMin": 1.5, "subwoofer": send, "clip": { "sound": "dc" } });
        let heard = studio(speakers)
            .event("boom", event)
            .stereo(0.01, json!([{ "play": "boom", "position": position }]));
        heard[..speakers.channels()].to_vec()
    };
    for (position, level) in [(None, 0.5), (Some(around(100.0)), 0.25)] {
        for speakers in [Speakers::Surround51, Speakers::Surround714] {
            let mut expected = heard(speakers, 0.0, position);
            assert_eq!(std::mem::replace(&mut expected[3], 0.5 * level), 0.0);
            assert!(difference(&heard(speakers, 0.5, position), &expected) < 1e-6);
        }
        let [with, without] = [0.5, 0.0].map(|send| heard(Speakers::Stereo, send, position));
        assert!(difference(&with, &without) < 1e-6);
    }
}

#[test]
fn loudness_counts_surrounds_for_more_than_speakers_ahead_or_overhead() {
    for speakers in [Speakers::Surround512, Speakers::Surround714] {
        let lufs = |position: [f64; 3]| {
            let event = json!({ "is3D": true, "distanceMin": 5, "clip": { "sound": "sine" } });
            let mut take = studio(speakers).event("tone", event).start();
            let mut analyzer = take.engine.analyzer("master").unwrap();
            take.engine.play(Play::new("tone").position(position)).unwrap();
            take.stereo(0.9);
            analyzer.loudness().momentary.unwrap().0
        };
        assert_near(lufs(around(130.0)) - lufs(around(0.0)), 1.49, 0.05);
        assert_near(lufs([0.0, 3.0, 0.0]) - lufs(around(0.0)), 0.0, 0.05);
    }
}
