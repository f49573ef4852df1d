//! `foley analyze`, and `--parameter`.

use foley_tests::{
    measure::amplitude,
    programs::lacks,
    signal::{RATE, frame, noise, side, sine, wav},
    studio::demo_folder,
};
use serde_json::json;

use crate::Game;

#[test]
fn it_agrees_with_ffmpeg_on_sounds_and_on_renders() {
    if lacks(&["ffmpeg"]) {
        return;
    }
    let game = Game::new();
    game.render("DEMO/demo.json");
    // Meters differ in the true peak of sound right up to half its rate, so the noise is dulled.
    let dull =
        noise(1, 200_000).windows(4).map(|four| four.iter().sum::<f32>() / 2.0).collect::<Vec<_>>();
    game.write("mono.wav", wav(44_100, 1, &dull));
    let music = demo_folder().join("sounds/music/safari.ogg").display().to_string();
    for (own, file) in [
        ("mono.wav", "mono.wav"),
        ("DEMO/sounds/music/safari.ogg", &music),
        ("DEMO/demo.json", "out.wav"),
    ] {
        let words = ["-nostats", "-i", file, "-af", "ebur128=peak=true", "-f", "null", "-"];
        let said = crate::finish(
            std::process::Command::new("ffmpeg").current_dir(game.0.path()).args(words),
        )
        .stderr;
        let found = game.json(&format!("analyze {own} --json"));
        for (key, label, tolerance) in
            [("lufs", " I:", 0.2), ("truePeakDb", "Peak:", 0.5), ("rangeLu", "LRA:", 1.0)]
        {
            let theirs: f64 = said
                .rsplit(label)
                .next()
                .unwrap()
                .split_whitespace()
                .next()
                .unwrap()
                .parse()
                .unwrap();
            println!("{own} {key}: {} and {theirs}", found[key]);
            assert!((found[key].as_f64().unwrap() - theirs).abs() <= tolerance);
        }
    }
}

#[test]
fn each_fault_is_measured_and_its_limit_sets_the_exit_status() {
    let game = Game::new();
    let flawed =
        sine(RATE, 100.3, 1.0).into_iter().map(|sample| (2.2 * sample + 0.05).clamp(-1.0, 1.0));
    game.write(
        "bad.wav",
        wav(RATE, 1, &Vec::from_iter(vec![0.0; frame(0.25)].into_iter().chain(flawed))),
    );
    game.write("good.wav", wav(RATE, 1, &sine(RATE, 1000.0, 1.0)));
    let (bad, good) = (game.json("analyze bad.wav --json"), game.json("analyze good.wav --json"));
    assert_eq!(
        [&bad["leadingSilence"], &good["clippedSamples"], &good["loops"][0]["clickDb"]],
        [&json!(0.25), &json!(0), &json!(0.0)]
    );
    assert!(
        (good["lufs"].as_f64().unwrap() + 9.03).abs() < 0.05
            && (good["truePeakDb"].as_f64().unwrap() + 6.02).abs() < 0.1
    );
    for (limit, cause) in [
        ("--max-true-peak -1", "true peak"),
        ("--max-lufs -8", "loudness"),
        ("--max-clipped 0", "clipped"),
        ("--max-leading-silence 0.1", "silence"),
        ("--max-dc-offset 0.01", "DC offset"),
        ("--max-loop-click 6", "clicks"),
    ] {
        let outcome = game.run(&format!("analyze bad.wav {limit}"));
        assert!(
            outcome.status == 1
                && outcome.stderr.contains(cause)
                && outcome.stdout.contains("LUFS"),
            "{limit}: {}",
            outcome.stderr
        );
        game.succeed(&format!("analyze good.wav {limit}"));
    }
    assert_eq!(
        ["--min-lufs -8", "--min-lufs -10", "--max-range NaN"]
            .map(|limit| game.run(&format!("analyze good.wav {limit}")).status),
        [1, 0, 2]
    );
}

#[test]
fn a_project_has_a_row_for_each_sound_and_event_and_names_stay_text_in_its_picture() {
    let game = Game::new();
    game.write("sounds/hum.wav", wav(RATE, 1, &sine(RATE, 100.3, 1.0)));
    for (name, fade) in [("raw & rough", 0.0), ("smooth", 0.1)] {
        game.write(
            &format!("events/{name}.json"),
            json!({ "clip": { "sound": "hum", "loop": true, "loopFade": fade } }).to_string(),
        );
    }
    let items = game.json("analyze . --json --max-loop-click 6 --picture all.svg")["items"].clone();
    let rows = Vec::from_iter(items.as_array().unwrap().iter().map(|it| {
        (it["name"].as_str().unwrap().replace('\\', "/"), it["breaches"].as_array().unwrap().len())
    }));
    let names = [
        "sounds/7001.wav",
        "sounds/hum.wav",
        "sounds/tone.wav",
        "events/raw & rough.json",
        "events/smooth.json",
        "packs/hit.json",
    ];
    assert_eq!(
        rows,
        Vec::from_iter(names.map(|name| (name.to_owned(), usize::from(name.contains("raw")))))
    );
    assert_eq!(
        items[4]["lufs"],
        game.json("analyze events/smooth.json --json --picture one.svg")["lufs"]
    );
    assert!(
        game.text("all.svg").contains("raw &#38; rough")
            && game.text("one.svg").contains("<polyline")
    );
    assert_eq!(game.run("analyze . --picture foley.json").status, 1);
}

#[test]
fn a_parameter_is_set_from_the_first_frame_or_swept_and_an_included_event_is_found() {
    let game = Game::new();
    game.write(
        "foley.json",
        r#"{ "parameters": [{ "name": "rpm", "min": 1, "max": 3, "smoothing": 0.01 }] }"#,
    );
    game.write("events/part.json", r#"{ "clip": { "sound": "tone", "loop": true } }"#);
    game.write("events/car.json", r#"{ "clip": { "event": "part", "pitch": { "parameter": "rpm", "points": [[1, 1], [3, 3]] } } }"#);
    assert!(
        amplitude(&side(&game.render("events/car.json --parameter rpm=2 --seconds 1"), 0), 800.0)
            > 0.499
    );
    let swept = side(&game.render("events/car.json --parameter rpm=1..3"), 0);
    let cycles = |second: usize| {
        swept[second * 48_000..][..48_000]
            .windows(2)
            .filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0)
            .count()
    };
    assert!(
        swept.len() == frame(10.0) && cycles(0).abs_diff(440) < 6 && cycles(9).abs_diff(1160) < 6,
        "{} {}",
        cycles(0),
        cycles(9)
    );
    for (wrong, cause) in [
        ("rmp=1", "did you mean \"rpm\""),
        ("rpm=9", "the nearest that it can be is 3"),
        ("rpm=fast", "not a number"),
        ("rpm", "NAME=VALUE"),
    ] {
        let outcome = game.run(&format!("render events/car.json -o x.wav --parameter {wrong}"));
        assert!(outcome.status == 2 && outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
}
