//! Files that keep their speakers, and ambisonic files.

use std::f32::consts::FRAC_1_SQRT_2;

use foley::{Engine, Listener, Play, Project, Seconds, Speakers};
use foley_tests::{
    measure::{amplitude, decibels, difference, peak, rms, worst_click},
    signal::{RATE, around, channels, frame, interleave, sides, sine, wav},
    studio::{Studio, Take, folder_of},
};
use serde_json::{Value, json};

use crate::{
    assert_near,
    clicks::CLICK_DB,
    headphones::{click, cues, from_onset, on},
    width::level_and_side,
};

/// The tone of one channel of [`tones`].
fn hertz(channel: usize) -> f64 {
    100.0 * (channel + 1) as f64
}

/// Each is at 0.1.
fn tones(count: usize) -> Vec<Vec<f32>> {
    (0..count)
        .map(|channel| sine(RATE, hertz(channel), 1.0).iter().map(|it| it / 5.0).collect())
        .collect()
}

/// A project in format 2 whose one sound is `bed`. The event `placed` plays it in 3D, with a spread of `x`.
fn files(mut settings: Value, planes: &[Vec<f32>]) -> Vec<(&'static str, Vec<u8>)> {
    settings["format"] = settings.get("format").cloned().unwrap_or(json!(2));
    settings["parameters"] = json!([{ "name": "x" }]);
    let placed = json!({ "is3D": true, "distanceMin": 5, "spread": { "parameter": "x", "points": [[0, 0], [1, 1]] }, "clip": { "sound": "bed" } });
    let mut file = wav(RATE, planes.len() as u16, &interleave(planes));
    let mask: u32 = match planes.len() {
        4 => 0x33,
        8 => 0x63f,
        count => (1 << count) - 1,
    };
    file[40..44].copy_from_slice(&mask.to_le_bytes());
    vec![
        ("foley.json", settings.to_string().into_bytes()),
        ("sounds/bed.wav", file),
        ("events/placed.json", placed.to_string().into_bytes()),
    ]
}

fn studio(settings: Value, planes: &[Vec<f32>]) -> Studio {
    Studio(Project::from_files(files(settings, planes)).unwrap())
}

/// For each speaker, the level of each of the file's tones in hundredths of its own.
fn routing(heard: &[f32], speakers: Speakers, count: usize) -> Vec<Vec<i32>> {
    let tail = &heard[heard.len() - speakers.channels() * frame(0.1)..];
    let levels = |speaker: &Vec<f32>| {
        (0..count).map(|own| (1000.0 * amplitude(speaker, hertz(own))).round() as i32).collect()
    };
    channels(tail, speakers.channels()).iter().map(levels).collect()
}

#[test]
fn a_surround_file_keeps_its_speakers_however_it_is_kept_or_shipped() {
    for speakers in [Speakers::Quad, Speakers::Surround51, Speakers::Surround71] {
        let planes = tones(speakers.channels());
        let expected = &interleave(&planes)[..speakers.channels() * frame(0.7)];
        for keep in ["decoded", "compressed", "streamed"] {
            let folder = folder_of(files(
                json!({ "speakers": speakers.name(), "import": [{ "match": "", "keep": keep }] }),
                &planes,
            ));
            let banks = folder_of(crate::banks::pack(folder.path()));
            for path in [folder.path(), banks.path()] {
                let heard =
                    Studio(Project::open(path).unwrap()).stereo(0.7, json!([{ "play": "bed" }]));
                assert!(difference(&heard, expected) < 1e-6, "{speakers:?}, {keep}");
            }
        }
    }
}

#[test]
fn a_bed_is_mapped_to_other_speakers_and_format_1_still_folds_it() {
    let heard = |format: u32, speakers: Speakers| {
        let studio = studio(json!({ "format": format, "speakers": speakers.name() }), &tones(6));
        routing(&studio.stereo(0.2, json!([{ "play": "bed" }])), speakers, 6)
    };
    let folded = [[100, 0, 71, 0, 71, 0], [0, 100, 71, 0, 0, 71]];
    assert_eq!(heard(2, Speakers::Stereo), folded);
    assert_eq!(heard(1, Speakers::Surround51)[..3], [folded[0], folded[1], [0; 6]]);
    let wide = heard(2, Speakers::Surround714);
    assert_eq!(wide[..4], heard(2, Speakers::Surround51)[..4]);
    assert!(wide[8..].iter().all(|overhead| *overhead == [0; 6]));
    // The left surround is between the back and the side.
    assert_near(f64::from(wide[4][4] * wide[4][4] + wide[6][4] * wide[6][4]).sqrt(), 100.0, 1.0);
}

#[test]
fn a_bed_follows_pitch_filters_loops_and_fades_on_every_channel() {
    let clip = json!({ "sound": "bed", "loop": true, "pitch": 1.3, "lowPass": 400, "fadeIn": 0.1 });
    let timeline = json!([{ "play": "it", "as": "it" }, { "at": 0.9, "stop": "it", "fade": 0.05 }]);
    let (planes, settings) = (tones(6), json!({ "speakers": "5.1" }));
    let heard = channels(
        &studio(settings.clone(), &planes).clip("it", clip.clone()).stereo(1.0, timeline.clone()),
        6,
    );
    for (plane, heard) in planes.into_iter().zip(heard) {
        let alone = studio(settings.clone(), &tones(6))
            .sound("bed", plane)
            .clip("it", clip.clone())
            .stereo(1.0, timeline.clone());
        assert!(peak(&heard) > 0.01 && difference(&heard, &channels(&alone, 6)[0]) < 1e-5);
    }
}

#[test]
fn a_placed_bed_is_a_point_until_its_spread_opens_it() {
    let heard = |spread: f64| {
        let timeline = json!([{ "parameter": "x", "value": spread }, { "play": "placed", "position": around(135.0) }]);
        routing(
            &studio(json!({ "speakers": "quad" }), &tones(4)).stereo(0.2, timeline),
            Speakers::Quad,
            4,
        )
    };
    assert_eq!(heard(0.0), [[0; 4], [0; 4], [0; 4], [50, 50, 35, 35]]);
    assert_eq!(heard(1.0), [[100, 0, 0, 0], [0, 100, 0, 0], [0, 0, 100, 0], [0, 0, 0, 100]]);
}

#[test]
fn on_headphones_each_channel_of_a_bed_is_a_speaker_in_its_place() {
    let mut points = on(foley::Listening::Headphones).start();
    for (channel, degrees) in [(0, -30.0), (2, 0.0), (5, 150.0), (6, -90.0)] {
        let planes = Vec::from_iter((0..8).map(|own| vec![if own == channel { 0.5 } else { 0.0 }]));
        let heard = studio(json!({ "listening": "headphones" }), &planes)
            .stereo(0.016, json!([{ "play": "bed" }]));
        let expected = click(&mut points, around(degrees).map(|part| part / 3.0));
        assert!(
            from_onset(&heard).iter().zip(&expected).all(|(a, b)| difference(a, b) < 1e-5),
            "channel {channel}"
        );
    }
}

/// `signal` from so far to the left, up and ahead, in AmbiX.
fn ambix(signal: &[f32], [left, up, ahead]: [f32; 3]) -> Vec<Vec<f32>> {
    [1.0, left, up, ahead].map(|gain| signal.iter().map(|sample| sample * gain).collect()).to_vec()
}

fn ambisonic(mut settings: Value, planes: &[Vec<f32>]) -> Take {
    settings["import"] =
        settings.get("import").cloned().unwrap_or(json!([{ "match": "", "ambisonic": "ambix" }]));
    let mut take = Take::new(Engine::builder(studio(settings, planes).0).offline().unwrap());
    take.engine.play(Play::new("bed").looping(true).fade_in(Seconds(0.02))).unwrap();
    take
}

fn facing(degrees: f64) -> Listener {
    Listener::at([0, 0, 0]).facing(around(degrees), [0, 1, 0])
}

#[test]
fn an_ambisonic_bed_stays_where_it_is_while_the_listener_turns() {
    let from_the_left = ambix(&sine(RATE, 440.0, 1.0), [1.0, 0.0, 0.0]);
    for format in [1, 2] {
        let mut take = ambisonic(json!({ "format": format }), &from_the_left);
        for (degrees, side) in [(0.0, -1.0), (-90.0, 0.0), (180.0, 1.0), (90.0, 0.0)] {
            take.engine.set_listener(facing(degrees)).unwrap();
            take.wait(6);
            assert_near(level_and_side(&take.stereo(0.1)).1, side, 1e-3);
        }
    }
    for listening in ["speakers", "headphones"] {
        let mut take = ambisonic(json!({ "listening": listening }), &from_the_left);
        let heard = take
            .game(90, |engine, number| engine.set_listener(facing(17.0 * number as f64)).unwrap());
        assert!(peak(&heard) > 0.3 && sides(&heard).iter().all(|ear| worst_click(ear) < CLICK_DB));
    }
}

#[test]
fn an_ambisonic_bed_is_loudest_in_the_speaker_nearest_its_sound_and_keeps_its_power() {
    let tone = sine(RATE, 440.0, 1.0);
    let cases = [
        (Speakers::Quad, [FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2], 0),
        (Speakers::Quad, [-FRAC_1_SQRT_2, 0.0, -FRAC_1_SQRT_2], 3),
        (Speakers::Surround71, [1.0, 0.0, 0.0], 6),
        (Speakers::Surround714, [-0.5, FRAC_1_SQRT_2, -0.5], 11),
    ];
    for (speakers, from, nearest) in cases {
        let mut take = ambisonic(json!({ "speakers": speakers.name() }), &ambix(&tone, from));
        take.stereo(0.1);
        let levels = Vec::from_iter(
            channels(&take.stereo(0.1), speakers.channels()).iter().map(|it| rms(it)),
        );
        assert!(levels.iter().all(|level| *level <= levels[nearest]), "{levels:?}");
        assert_near(
            decibels(levels.iter().map(|it| it * it).sum::<f64>().sqrt() / rms(&tone)),
            0.0,
            2.5,
        );
    }
}

#[test]
fn on_headphones_an_ambisonic_sound_reaches_the_nearer_ear_first_and_fuma_is_the_same() {
    let signal = [vec![0.0; 2000], vec![0.5], vec![0.0; 9000]].concat();
    let planes = ambix(&signal, [-0.8, 0.0, 0.6]);
    let heard = ambisonic(json!({ "listening": "headphones" }), &planes).stereo(0.06);
    let ears = sides(&heard);
    assert!(
        cues(&ears).delay > 200.0 && rms(&ears[1]) > 1.4 * rms(&ears[0]),
        "{}",
        cues(&ears).delay
    );

    let w = Vec::from_iter(planes[0].iter().map(|sample| sample * FRAC_1_SQRT_2));
    let fuma = [w, planes[3].clone(), planes[1].clone(), planes[2].clone()];
    let settings =
        json!({ "listening": "headphones", "import": [{ "match": "", "ambisonic": "fuma" }] });
    assert!(difference(&ambisonic(settings, &fuma).stereo(0.06), &heard) < 1e-6);
}

#[test]
fn a_bed_that_was_virtual_comes_back_where_it_would_have_been() {
    let heard = |volume: f64| {
        let timeline = json!([{ "play": "bed", "as": "it" }, { "at": 0.1, "set": "it", "volume": volume }, { "at": 0.3, "set": "it", "volume": 1 }]);
        studio(json!({ "speakers": "7.1" }), &tones(8)).stereo(0.5, timeline)
    };
    let (back, stayed, from) = (heard(0.0), heard(1.0), 8 * frame(0.35));
    assert!(peak(&back[8 * frame(0.15)..8 * frame(0.29)]) == 0.0 && back[from..] == stayed[from..]);
}

#[test]
fn check_warns_of_an_ambisonic_rule_for_a_file_with_too_few_channels() {
    let project = studio(json!({ "import": [{ "match": "", "ambisonic": "ambix" }] }), &tones(2)).0;
    let problems = foley::check(project, &[]).to_string();
    assert!(
        problems.contains("import[0].ambisonic: \"bed.wav\" has under four channels"),
        "{problems}"
    );
}
