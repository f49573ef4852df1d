//! What `foley bank` converts and leaves out, and what `check --memory` and `info` say.

use foley::{Notice, Project};
use foley_tests::{
    measure::{amplitude, difference},
    programs::skip,
    signal::{sine, wav},
    studio::{Studio, demo_folder},
};
use serde_json::{Value, json};

use crate::Game;

/// A second of two tones, with a loop from 0.2 to 0.7 s and a marker at 0.1 s.
fn line() -> Vec<u8> {
    let chunk = |id: &[u8], words: &[u32]| {
        [
            id.to_vec(),
            Vec::from_iter(
                [&[4 * words.len() as u32], words].concat().iter().flat_map(|it| it.to_le_bytes()),
            ),
        ]
        .concat()
    };
    let stereo = sine(48_000, 400.0, 1.0)
        .into_iter()
        .zip(sine(48_000, 1000.0, 1.0))
        .flat_map(|(a, b)| [a, b]);
    let sampler = chunk(b"smpl", &[0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 9600, 33_599, 0, 0]);
    [wav(48_000, 2, &Vec::from_iter(stereo)), sampler, chunk(b"cue ", &[1, 5, 4800, 0, 0, 0, 4800])]
        .concat()
}

fn game(settings: Value) -> Game {
    let game = Game::new();
    game.write("foley.json", settings.to_string());
    game.write("sounds/vo/line.wav", line());
    let clip = json!({ "sound": "vo/line", "cut": { "end": { "frames": 24_000 } } });
    game.write("events/half.json", json!({ "clip": clip }).to_string());
    game
}

fn packed(game: &Game, words: &str, folder: &str) -> Studio {
    let outcome = game.run(words);
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    Studio(Project::open(game.0.path().join(folder)).unwrap())
}

fn size(game: &Game, file: &str) -> u64 {
    game.0.path().join(file).metadata().unwrap().len()
}

#[test]
fn each_encoding_keeps_the_length_the_loop_the_markers_and_the_sound() {
    if !cfg!(all(feature = "symphonia", feature = "vorbis-encoder")) {
        return skip("this build lacks some codecs");
    }
    for (encode, rate, mono, most_bytes, tolerance) in [
        ("pcm", 48_000, false, 195_000, 1e-4),
        ("flac", 96_000, false, 190_000, 1e-6),
        ("vorbis", 48_000, false, 20_000, 0.1),
        ("pcm", 44_100, true, 92_000, 2e-3),
        ("flac", 22_050, false, 130_000, 2e-3),
        ("vorbis", 24_000, true, 12_000, 0.1),
    ] {
        let game = game(
            json!({ "import": [{ "match": "vo/", "encode": encode, "rate": rate, "mono": mono }] }),
        );
        let mut banks = packed(&game, "bank", "banks");
        let (sound, rate) =
            (banks.0.sounds.sound("vo/line").unwrap(), u64::from(rate.min(48_000u32)));
        assert_eq!(
            (u64::from(sound.rate().hertz()), sound.frames(), sound.channels()),
            (rate, rate, 2 - usize::from(mono))
        );
        assert_eq!(
            (sound.loop_region(), sound.markers()[0].frame),
            (Some(rate / 5..rate * 7 / 10), rate / 10)
        );
        let others = size(&game, "sounds/tone.wav") + size(&game, "sounds/7001.wav");
        assert!(
            size(&game, "banks/Main.bank") - others < most_bytes,
            "{encode}: {}",
            size(&game, "banks/Main.bank") - others
        );

        let mut take = banks.start();
        take.engine.play("half").unwrap();
        let [left, right] = [400.0, 1000.0].map(|hertz| sine(48_000, hertz, 0.5));
        let expected =
            if mono { left.iter().zip(right).map(|(a, b)| a.midpoint(b)).collect() } else { left };
        let error = difference(&take.left(0.6)[1000..23_000], &expected[1000..23_000]);
        assert!(error < tolerance, "{encode} at {rate}: {error}");
        let frames = take.notices.iter().filter_map(|notice| match notice {
            Notice::Marker { frame, .. } | Notice::Ended { frame, .. } => Some(frame.0),
            _ => None,
        });
        let frames = Vec::from_iter(frames);
        assert!(frames[0] == 4800 && frames[1].abs_diff(24_000) < 20, "{frames:?}");
    }
}

#[test]
fn a_second_run_takes_what_is_cached_and_an_edit_is_converted_again() {
    let game = game(json!({ "import": [{ "match": "vo", "encode": "pcm", "loudness": -30 }] }));
    let cache = || {
        let files = game.0.path().join(".foley/converted").read_dir().unwrap().map(Result::unwrap);
        std::collections::BTreeSet::from_iter(
            files.map(|it| (it.file_name(), it.metadata().unwrap().modified().unwrap())),
        )
    };
    let bank = || std::fs::read(game.0.path().join("banks/Main.bank")).unwrap();
    let heard = packed(&game, "bank", "banks").left(0.5, json!([{ "play": "half" }]));
    let loose =
        Studio(Project::open(game.0.path()).unwrap()).left(0.5, json!([{ "play": "half" }]));
    assert!(difference(&heard, &loose) < 1e-5 && (0.03..0.035).contains(&amplitude(&heard, 400.0)));
    let first = (cache(), bank());
    packed(&game, "bank", "banks");
    assert!(first == (cache(), bank()));
    std::fs::remove_dir_all(game.0.path().join(".foley")).unwrap();
    packed(&game, "bank", "banks");
    assert!(first.1 == bank());
    game.write("sounds/vo/line.wav", wav(48_000, 1, &sine(48_000, 700.0, 1.0)));
    assert!(
        amplitude(&packed(&game, "bank", "banks").left(0.5, json!([{ "play": "half" }])), 700.0)
            > 0.03
    );
}

#[test]
fn a_platform_has_its_own_rules_and_its_own_folder() {
    let phone = json!({ "match": "", "platform": "phone", "rate": 16_000, "keep": "streamed" });
    let game = game(
        json!({ "import": [{ "match": "vo/", "encode": "pcm" }, phone, { "match": "tone", "platform": "phone", "encode": "pcm" }, { "match": "7", "encode": "original" }] }),
    );
    for (words, folder, rate) in
        [("bank", "banks", 48_000), ("bank --platform phone", "banks/phone", 16_000)]
    {
        let sound = packed(&game, words, folder).0.sounds.sound("vo/line").unwrap();
        assert_eq!((sound.rate().hertz(), sound.stream().is_some()), (rate, rate == 16_000));
    }
    assert!(game.run("bank --platform phoen").stderr.contains("did you mean \"phone\""));
}

#[test]
fn format_2_leaves_out_what_nothing_uses_unless_a_rule_keeps_it() {
    for (settings, is_packed) in [
        (json!({ "format": 1 }), true),
        (json!({ "format": 1, "import": [{ "match": "", "packUnused": false }] }), false),
        (json!({ "format": 2 }), false),
        (json!({ "format": 2, "import": [{ "match": "", "keep": "decoded" }] }), false),
        (json!({ "format": 2, "import": [{ "match": "to", "keep": "decoded" }] }), true),
        (json!({ "format": 2, "import": [{ "match": "", "packUnused": true }] }), true),
        (json!({ "format": 2, "banks": { "content": { "Extra": ["sounds/tone"] } } }), true),
    ] {
        let game = game(settings.clone());
        assert_eq!(
            game.run("bank").stderr.contains("left out 1 of the sounds"),
            !is_packed,
            "{settings}"
        );
        let banks = packed(&game, "bank", "banks");
        assert_eq!(
            banks.0.sounds.ids().collect::<Vec<_>>().join(" "),
            if is_packed { "7001 tone vo/line" } else { "7001 vo/line" }
        );
    }
}

#[test]
fn banks_can_share_a_sound_and_then_hold_it_once() {
    let [apart, shared] = [false, true].map(|share| {
        let game =
            game(json!({ "banks": { "share": share, "content": { "Cave": ["events/half"] } } }));
        game.write("events/whole.json", r#"{ "clip": { "sound": "vo/line" } }"#);
        let heard = packed(&game, "bank", "banks")
            .left(1.0, json!([{ "unloadBank": "Main" }, { "play": "half" }]));
        (
            ["Init", "Main", "Cave"]
                .map(|name| size(&game, &format!("banks/{name}.bank")))
                .iter()
                .sum::<u64>(),
            heard,
        )
    });
    assert!(apart.0 - shared.0 > 384_000 && apart.1 == shared.1);
}

#[test]
fn check_lists_the_memory_that_an_engine_then_takes_and_warns_of_a_rule_that_fits_nothing() {
    let rules = json!([{ "match": "music", "keep": "compressed" }, { "match": "tone", "keep": "streamed" }, { "match": "vo/*" }]);
    let game = game(json!({ "import": rules, "memory": { "budgetMiB": 64 } }));
    game.write(
        "sounds/music.ogg",
        std::fs::read(demo_folder().join("sounds/music/mika.ogg")).unwrap(),
    );
    let report = game.json("check . --memory --json");
    let mut engine = Studio(Project::open(game.0.path()).unwrap()).start().engine;
    ["music", "tone", "vo/line", "7001"]
        .into_iter()
        .for_each(|name| _ = engine.load(name).unwrap());
    let (table, bytes) = (&report["memory"], engine.stats().sound_bytes);
    assert_eq!(
        ["decoded", "compressed", "streamed", "total"].map(|kind| table[kind]["bytes"].clone()),
        [bytes.decoded, bytes.compressed, bytes.streamed, bytes.total()]
    );
    assert_eq!(
        table["largest"][0],
        json!({ "sound": "vo/line.wav", "keep": "decoded", "bytes": 384_000 })
    );
    let outcome = game.run("check . --memory");
    assert!(
        outcome.stdout.contains("0.37  vo/line.wav") && outcome.stdout.contains("64.00"),
        "{}",
        outcome.stdout
    );
    assert!(
        outcome.stderr.contains("import[2].match: no sound's id starts with \"vo/*\""),
        "{}",
        outcome.stderr
    );
}

#[test]
fn info_gives_a_files_markers() {
    let game = game(json!({}));
    assert_eq!(
        game.json("info sounds/vo/line.wav --json")["markers"],
        json!([{ "name": "5", "frame": 4800 }])
    );
}
