//! The demo's recipes: what is heard, and that it is the same in every way of rendering it.

use foley::{Engine, Play, Project, Script, ScriptPlayer, SimdLevel};
use foley_tests::{
    measure::{decibels, peak, rms, spectrum},
    signal::{frame, side},
    studio::{Studio, demo_folder, play_out},
};
use serde_json::json;

use crate::assert_near;

fn demo() -> Studio {
    Studio(Project::open(demo_folder()).unwrap())
}

/// The power of a signal between two frequencies.
fn band(samples: &[f32], low: usize, high: usize) -> f64 {
    spectrum(samples)[low * samples.len() / 48_000..high * samples.len() / 48_000].iter().sum()
}

/// When the sounds whose ids start with `prefix` start, in seconds.
fn starts(timeline: serde_json::Value, prefix: &str) -> Vec<f64> {
    let script = serde_json::from_value(json!({ "seconds": 4, "timeline": timeline })).unwrap();
    let mut player = ScriptPlayer::new(script, demo().builder()).unwrap();
    player.engine().set_tracing(true);
    assert!(peak(&play_out(&mut player)) > 0.05);
    let lines = player
        .engine()
        .take_trace()
        .into_iter()
        .map(|line| serde_json::from_str::<serde_json::Value>(&line.to_string()).unwrap());
    lines
        .filter(|line| line["sound"].as_str().is_some_and(|id| id.starts_with(prefix)))
        .map(|line| line["frame"].as_f64().unwrap() / 48_000.0)
        .collect()
}

#[test]
fn the_rifle_fires_while_it_is_held_and_at_half_the_rate_in_slow_motion() {
    let burst = json!([{ "play": "auto_rifle", "as": "it" }, { "at": 0.25, "finish": "it" }]);
    assert_eq!(starts(burst, "weapon/"), [0.0, 0.1, 0.2, 0.3]);
    let shots = starts(
        json!([{ "play": "auto_rifle" }, { "at": 0.5, "play": "slow_motion" }]),
        "weapon/crack",
    );
    let gap_at = |time: f64| {
        shots.windows(2).find(|pair| pair[0] >= time).map(|pair| pair[1] - pair[0]).unwrap()
    };
    for (time, gap) in [(0.1, 0.1), (1.5, 0.2), (3.75, 0.1)] {
        assert_near(gap_at(time), gap, 0.002);
    }
}

#[test]
fn the_car_rises_with_its_revs_and_runs_down_when_it_is_stopped() {
    let heard = demo().left(6.0, json!([{ "play": "car", "as": "it" }, { "at": 2, "parameter": "rpm", "value": 7000 }, { "at": 4, "stop": "it" }]));
    let brightness = |from: f64| {
        band(&heard[frame(from)..frame(from + 1.0)], 200, 4000)
            / band(&heard[frame(from)..frame(from + 1.0)], 20, 200)
    };
    assert!(brightness(3.0) > 3.0 * brightness(1.0), "{} and {}", brightness(3.0), brightness(1.0));
    assert!(rms(&heard[frame(4.4)..frame(4.6)]) > 0.005 && peak(&heard[frame(5.05)..]) == 0.0);
}

#[test]
fn the_forest_has_birds_on_both_sides_and_never_falls_silent() {
    let heard = demo().stereo(40.0, json!([{ "play": "forest" }]));
    let balance = Vec::from_iter(
        heard
            .chunks(2 * frame(0.25))
            .map(|part| decibels(rms(&side(part, 0)) / rms(&side(part, 1)))),
    );
    assert!(
        balance.iter().all(|it| it.is_finite())
            && balance.iter().any(|it| *it > 3.0)
            && balance.iter().any(|it| *it < -3.0)
    );
}

#[test]
fn the_radio_voice_has_lost_its_bass_and_its_top() {
    let [radio, plain] =
        ["radio_voice", "creature/growl"].map(|name| demo().left(1.0, json!([{ "play": name }])));
    let share = |heard: &[f32], low, high| band(heard, low, high) / band(heard, 20, 20_000);
    assert!(
        share(&radio, 400, 4000) > 0.85 && share(&radio, 20, 200) < share(&plain, 20, 200) / 5.0
    );
}

#[test]
fn the_title_music_meets_its_loudness_target() {
    let mut take = demo().start();
    let mut analyzer = take.engine.analyzer("master").unwrap();
    take.engine.play(Play::new("title_music")).unwrap();
    let loudness = (0..9)
        .map(|_| {
            take.left(1.0);
            analyzer.loudness()
        })
        .last()
        .unwrap();
    assert_near(loudness.integrated.unwrap().0, -16.0, 0.3);
    assert!(loudness.true_peak.0 <= -1.0);
}

#[test]
fn they_are_the_same_at_any_callback_size_and_instruction_set_and_in_a_replay() {
    let (folder, script) = (
        tempfile::tempdir().unwrap(),
        Script::open(demo_folder().join("recipes.json")).into_result().unwrap(),
    );
    let path = folder.path().join("take.json");
    let mut player = ScriptPlayer::new(script.clone(), demo().builder().record(&path)).unwrap();
    let heard = play_out(&mut player);
    assert!(player.take_problems().is_empty());
    drop(player);
    let mut scalar = ScriptPlayer::new(script, demo().builder().simd(SimdLevel::Scalar)).unwrap();
    scalar.set_callback_frames(441.try_into().unwrap());
    assert!(play_out(&mut scalar) == heard);
    let mut replay =
        ScriptPlayer::new(Script::open(&path).into_result().unwrap(), Engine::builder(demo().0))
            .unwrap();
    assert!(play_out(&mut replay)[..heard.len()] == heard);
}

#[test]
fn the_manual_has_each_as_the_demo_does() {
    let page = std::fs::read_to_string(demo_folder().join("../../docs/recipes.md"))
        .unwrap()
        .replace('\r', "");
    for name in ["auto_rifle", "car", "forest", "radio_voice", "slow_motion", "title_music"] {
        let file =
            std::fs::read_to_string(demo_folder().join(format!("events/{name}.json"))).unwrap();
        assert!(page.contains(&file.replace('\r', "")), "{name}");
    }
}
