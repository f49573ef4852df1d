//! Listening on speakers, on headphones and in mono.

use foley::{Listener, Listening, Play, SampleRate, Seconds, Speakers};
use foley_tests::{
    allocator::calls_during,
    head::{Cues, Kemar},
    measure::{amplitude, decibels, difference, peak, rms, worst_click},
    programs::skip,
    signal::{RATE, around, channels, frame, interleave, noise, sides, sine},
    studio::{Studio, Take},
};
use serde_json::{Value, json};

use crate::{assert_near, clicks::CLICK_DB};

/// Each of `tick`, `sine`, `low` and `noise` has a 3D event of the same name with `3d` after it, at full level to 5 m.
pub fn studio(settings: Value) -> Studio {
    ["tick", "sine", "low", "noise"].into_iter().fold(Studio::new(settings), |studio, sound| {
        let clip = json!({ "sound": sound, "loop": sound != "tick" });
        studio.event(&format!("{sound}3d"), json!({ "is3D": true, "distanceMin": 5, "clip": clip }))
    })
}

pub fn on(listening: Listening) -> Studio {
    studio(json!({ "listening": listening.name() }))
}

/// What each ear hears of a click in a direction.
pub fn click(take: &mut Take, direction: [f64; 3]) -> [Vec<f32>; 2] {
    take.engine.play(Play::new("tick3d").position(direction.map(|part| 3.0 * part))).unwrap();
    from_onset(&take.stereo(0.016))
}

/// Each ear's 256 frames from when either first hears anything.
pub fn from_onset(stereo: &[f32]) -> [Vec<f32>; 2] {
    let onset = stereo.iter().position(|sample| *sample != 0.0).unwrap_or(0) / 2;
    sides(&stereo[2 * onset..][..512])
}

pub fn cues(ears: &[Vec<f32>; 2]) -> Cues {
    Cues::of(ears, RATE, &mut realfft::RealFftPlanner::new())
}

#[test]
fn headphones_are_near_the_measured_head_and_speakers_are_not() {
    let Some(kemar) = Kemar::read() else { return skip("libmysofa1 is not installed") };
    let [headphones, speakers] = [Listening::Headphones, Listening::Speakers].map(|listening| {
        let mut take = on(listening).start();
        kemar.error(|direction| click(&mut take, direction))
    });
    println!("headphones: {headphones:.2?}; speakers: {speakers:.2?}");
    assert!(headphones.meets_targets(), "{headphones:?}");
    assert!(speakers.decibels > 3.0 && speakers.microseconds > 300.0);
}

#[test]
fn the_head_tells_left_from_right_ahead_from_behind_and_above_from_level() {
    let mut take = on(Listening::Headphones).start();
    let [right, left, ahead, behind, above] =
        [[1, 0, 0], [-1, 0, 0], [0, 0, -1], [0, 0, 1], [0, 1, 0]]
            .map(|way| cues(&click(&mut take, way.map(f64::from))));
    assert!((600.0..800.0).contains(&right.delay) && ahead.delay.abs() < 11.0, "{}", right.delay);
    assert_near(left.delay, -right.delay, 1.0);
    assert!(right.levels[1][14] - right.levels[0][14] > 12.0);
    let furthest = |a: &Cues, b: &Cues| {
        a.levels[0].iter().zip(b.levels[0]).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
    };
    assert!(furthest(&ahead, &behind) > 4.0 && furthest(&ahead, &above) > 4.0);

    // It is the listener's right that counts, and not the world's.
    take.engine.set_listener(Listener::at([0, 0, 0]).facing([0, 0, 1], [0, 1, 0])).unwrap();
    assert_near(cues(&click(&mut take, [1.0, 0.0, 0.0])).delay, left.delay, 1.0);
}

#[test]
fn the_head_is_the_same_at_other_sample_rates() {
    let levels = |hertz: u32| {
        let builder = on(Listening::Headphones).builder().rate(SampleRate::new(hertz).unwrap());
        let mut take = Take::new(builder.offline().unwrap());
        take.engine.play(Play::new("sine3d").position(around(70.0))).unwrap();
        sides(&take.stereo(2.0)).map(|ear| decibels(rms(&ear)))
    };
    let expected = levels(RATE);
    for hertz in [16_000, 22_050, 44_100, 96_000, 192_000] {
        levels(hertz)
            .iter()
            .zip(expected)
            .for_each(|(level, expected)| assert_near(*level, expected, 1.0));
    }
}

#[test]
fn a_source_that_circles_or_passes_through_the_head_does_not_click() {
    type Path = fn(f64) -> [f64; 3];
    let paths: [(&str, Path); 6] = [
        ("a slow circle", |seconds| around(180.0 * seconds)),
        ("two circles a second", |seconds| around(720.0 * seconds)),
        ("overhead", |seconds| {
            let [x, _, z] = around(360.0 * seconds);
            [x, z, 0.0]
        }),
        ("ear to ear", |seconds| [4.0 * seconds - 4.0, 0.0, 0.0]),
        ("a bullet", |seconds| [100.0 * seconds - 100.0, 0.01, 0.0]),
        ("jumps", |seconds| around(180.0 * (4.0 * seconds).floor() + 90.0)),
    ];
    for (name, path) in paths {
        let mut take = on(Listening::Headphones).start();
        let play = Play::new("sine3d").position(path(0.0)).fade_in(Seconds(0.05));
        let source = take.engine.play(play).unwrap();
        let heard = take.game(120, |engine, number| {
            engine.set_position(source, path(number as f64 / 60.0)).unwrap();
        });
        let worst = sides(&heard).map(|ear| worst_click(&ear));
        println!("{name}: {worst:.1?}");
        assert!(
            peak(&heard) > 0.2 && worst.iter().all(|click| *click < CLICK_DB),
            "{name}: {worst:?}"
        );
    }
}

#[test]
fn headphones_are_ready_in_the_first_frame_and_a_turning_listener_does_not_click() {
    let mut take = Take::new(
        on(Listening::Speakers).builder().listening(Listening::Headphones).offline().unwrap(),
    );
    take.engine.play(Play::new("tick3d").position([3, 0, 0])).unwrap();
    let first = sides(&take.stereo(0.01));
    assert!(first[1][0] > 0.1 && cues(&first).delay > 600.0);

    take.engine.play(Play::new("sine3d").position(around(0.0)).fade_in(Seconds(0.05))).unwrap();
    let heard = take.game(90, |engine, number| {
        let listener = Listener::at([number as f64 / 60.0, 0.0, 0.0]);
        engine.set_listener(listener.facing(around(13.0 * number as f64), [0, 1, 0])).unwrap();
    });
    assert!(sides(&heard).iter().all(|ear| worst_click(ear) < CLICK_DB));
}

#[test]
fn every_change_of_listening_is_smooth_and_ends_as_if_it_had_always_been_so() {
    let pairs =
        Listening::ALL.iter().flat_map(|from| Listening::ALL.iter().map(move |to| (*from, *to)));
    for ((from, to), speakers) in
        pairs.flat_map(|pair| [(pair, Speakers::Stereo), (pair, Speakers::Surround51)])
    {
        let heard = |from: Listening, to: Listening| {
            let plays = [("sine3d", 100.0), ("low3d", -20.0)].map(|(event, degrees)| {
                json!({ "play": event, "position": around(degrees), "volume": 0.5, "fadeIn": 0.05 })
            });
            let timeline = json!([plays[0], plays[1], { "at": 0.2, "listening": to.name() }]);
            studio(json!({ "listening": from.name(), "speakers": speakers.name() }))
                .stereo(0.5, timeline)
        };
        let (changed, settled) = (heard(from, to), speakers.channels() * frame(0.3));
        let worst = channels(&changed, speakers.channels())
            .iter()
            .map(|it| worst_click(it))
            .fold(-200.0, f64::max);
        assert!(worst < CLICK_DB, "{from:?} to {to:?} on {speakers:?}: {worst}");
        let gap = difference(&changed[settled..], &heard(to, to)[settled..]);
        assert!(gap < 1e-5, "{from:?} to {to:?} on {speakers:?}: {gap}");
    }
}

#[test]
fn each_way_of_listening_is_about_as_loud() {
    // Noise that falls towards the top, as most sounds do.
    let soft = noise(3, frame(0.3)).into_iter().scan(0.0, |sum, sample| {
        *sum += 0.1 * (sample - *sum);
        Some(*sum)
    });
    let soft = Vec::from_iter(soft);
    for sound in ["soft", "noise"] {
        let level = |listening, degrees: i32| {
            let event = json!({ "is3D": true, "distanceMin": 5, "clip": { "sound": sound } });
            let studio = on(listening).sound("soft", soft.clone()).event("it", event);
            decibels(rms(
                &studio.stereo(0.3, json!([{ "play": "it", "position": around(degrees.into()) }]))
            ))
        };
        let expected = level(Listening::Speakers, 0);
        for (listening, most) in [(Listening::Mono, 0.01), (Listening::Headphones, 5.0)] {
            let gaps = Vec::from_iter(
                (0..360).step_by(30).map(|degrees| level(listening, degrees) - expected),
            );
            println!("{sound} on {listening:?}: {gaps:.1?}");
            assert_near(gaps.iter().sum::<f64>() / gaps.len() as f64, 0.0, 1.0);
            assert!(gaps.iter().all(|gap| gap.abs() < most), "{gaps:?}");
        }
    }
}

#[test]
fn mono_gives_either_ear_everything() {
    let pair = interleave(&[sine(RATE, 300.0, 1.0), sine(RATE, 700.0, 1.0)]);
    let timeline = json!([{ "play": "pair", "volume": 0.2 }, { "play": "sine3d", "position": around(-90.0), "volume": 0.2 },
        { "play": "low3d", "position": around(150.0), "volume": 0.2 }]);
    for speakers in [Speakers::Stereo, Speakers::Surround714] {
        let studio = studio(json!({ "listening": "mono", "speakers": speakers.name() }))
            .file("pair", RATE, 2, &pair);
        let heard = channels(&studio.stereo(0.5, timeline.clone()), speakers.channels());
        assert!(heard[0] == heard[1] && heard[2..].iter().all(|other| peak(other) == 0.0));
        for (hertz, level) in [(300.0, 0.05), (700.0, 0.05), (440.0, 0.0707), (200.0, 0.0707)] {
            assert_near(amplitude(&heard[0], hertz), level, 1e-3);
        }
    }
}

#[test]
fn sounds_with_no_place_bypass_the_head() {
    let [speakers, headphones] = [Listening::Speakers, Listening::Headphones].map(|listening| {
        let studio = on(listening)
            .file("music", RATE, 2, &noise(5, 20_000))
            .clip("menu", json!({ "sound": "low", "pan": -0.5 }));
        studio.stereo(0.2, json!([{ "play": "music" }, { "at": 0.05, "play": "menu" }]))
    });
    assert!(peak(&speakers) > 0.3 && speakers == headphones);
}

#[test]
fn voices_through_the_head_add_up_and_obey_their_own_buses() {
    let buses = json!([{ "name": "a", "volume": 0.5 }, { "name": "b", "parent": "a", "effects": [{ "type": "lowPass", "frequency": 300 }] }]);
    let studio = studio(json!({ "listening": "headphones", "buses": buses })).event(
        "filtered",
        json!({ "is3D": true, "effects": [{ "type": "highPass" }], "clip": { "sound": "noise" } }),
    );
    let plays = [
        ("sine3d", "master"),
        ("noise3d", "a"),
        ("low3d", "a"),
        ("noise3d", "b"),
        ("filtered", "b"),
        ("tick3d", "a"),
    ];
    let plays = Vec::from_iter(plays.iter().zip(0..).map(|((event, bus), index)| {
        json!({ "at": 0.013 * f64::from(index), "play": event, "bus": bus, "volume": 0.4, "position": around(67.0 * f64::from(index)) })
    }));
    let mut sum = vec![0.0; 2 * frame(0.2)];
    for play in &plays {
        let alone = studio.stereo(0.2, json!([play]));
        assert!(peak(&alone) > 1e-4);
        sum.iter_mut().zip(alone).for_each(|(sum, sample)| *sum += sample);
    }
    assert!(difference(&studio.stereo(0.2, json!(plays)), &sum) < 1e-6);
    let [full, half] = ["master", "a"].map(|bus| {
        rms(&studio
            .stereo(0.2, json!([{ "play": "noise3d", "bus": bus, "position": around(50.0) }])))
    });
    assert_near(half / full, 0.5, 1e-5);
}

#[test]
fn an_event_with_effects_and_a_scattered_sound_go_through_the_head() {
    let effects = json!([{ "type": "highPass", "frequency": 20 }]);
    let scatter = json!({ "sound": "tick", "scatter": { "radius": 0.2 } });
    for event in [
        json!({ "is3D": true, "effects": effects, "clip": { "sound": "tick" } }),
        json!({ "is3D": true, "clip": scatter }),
    ] {
        let heard = on(Listening::Headphones)
            .event("it", event.clone())
            .stereo(0.05, json!([{ "play": "it", "position": [5, 0, 0] }]));
        assert!(cues(&sides(&heard)).delay > 600.0, "{event}");
    }
}

#[test]
fn a_voice_that_was_virtual_when_listening_changed_comes_back_through_the_head() {
    let heard = |listening, away: f64| {
        on(listening).stereo(0.6, json!([{ "play": "noise3d", "as": "it", "position": around(60.0) },
            { "at": 0.1, "set": "it", "position": [away, 0, 0] }, { "at": 0.2, "listening": "headphones" },
            { "at": 0.3, "set": "it", "position": around(-120.0) }]))
    };
    let (back, stayed) = (heard(Listening::Speakers, 1e5), heard(Listening::Headphones, 2.0));
    assert!(
        peak(&back[2 * frame(0.15)..2 * frame(0.29)]) == 0.0 && peak(&back[2 * frame(0.4)..]) > 0.1
    );
    assert!(difference(&back[2 * frame(0.4)..], &stayed[2 * frame(0.4)..]) < 1e-6);
}

#[test]
fn a_storm_of_voices_and_changes_of_listening_allocates_nothing_on_the_audio_thread() {
    let mut take = studio(json!({ "maxVoices": 16, "speakers": "7.1.4" })).start();
    let (mut output, mut loudest) = ([0.0; 12 * 300], 0.0f32);
    for number in 0..200 {
        for event in ["noise3d", "tick3d", "sine3d"] {
            let _ = take.engine.play(Play::new(event).position(around(31.0 * number as f64)));
        }
        take.engine.set_listening(Listening::ALL[number / 7 % 3]);
        assert_eq!(take.engine.listening(), Listening::ALL[number / 7 % 3]);
        take.engine.update();
        assert_eq!(calls_during(|| take.renderer.render(&mut output)), 0);
        loudest = loudest.max(peak(&output));
    }
    assert!(loudest > 0.3);
}
