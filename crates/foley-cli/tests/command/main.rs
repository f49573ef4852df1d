//! The `foley` command, as people run it.

mod analyze;
#[cfg(target_os = "linux")]
mod capped;
mod check;
mod convert;
mod editor;
mod generate;
mod lines;
mod manual;
mod music;
mod own_files;
mod schemas;
mod upgrade;

use std::{
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use foley::{Document, Script};
use foley_tests::{
    measure::{amplitude, difference, peak},
    pulse::{Pulse, wait_until},
    signal::{frame, noise, read_wav, side, sine, wav},
    studio::demo_folder,
};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A small project, in which commands are run.
struct Game(TempDir);

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Game {
    fn new() -> Self {
        let game = Self(tempfile::tempdir().unwrap());
        game.write("foley.json", r#"{ "format": 1, "buses": [{ "name": "echo", "effects": [{ "type": "delay", "time": 2, "feedback": 0 }] }] }"#);
        game.write("sounds/tone.wav", wav(44_100, 1, &sine(44_100, 400.0, 0.25)));
        game.write("sounds/7001.wav", wav(48_000, 1, &noise(1, 1000)));
        game.write(
            "packs/hit.json",
            r#"{ "format": 2, "layers": [{ "variations": [{ "id": 7001 }] }] }"#,
        );
        game
    }

    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_foley"));
        command.current_dir(self.0.path()).args(
            words.split(' ').map(|word| word.replace("DEMO", demo_folder().to_str().unwrap())),
        );
        command
    }

    fn run(&self, words: &str) -> Outcome {
        finish(&mut self.command(words))
    }

    fn render(&self, words: &str) -> Vec<f32> {
        let outcome = self.run(&format!("render {words} -o out.wav"));
        assert_eq!(outcome.status, 0, "{}", outcome.stderr);
        read_wav(&self.0.path().join("out.wav"))
    }

    fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.run(words).stdout).unwrap()
    }

    fn files(&self) -> usize {
        self.0.path().read_dir().unwrap().count()
    }
}

#[test]
fn a_project_packed_into_banks_renders_the_same_bytes_and_a_damaged_bank_is_named() {
    let game = Game::new();
    game.write(
        "take.json",
        r#"{ "timeline": [{ "play": "hit" }, { "play": "tone", "bus": "echo" }] }"#,
    );
    assert_eq!(game.run("bank").status, 0);
    assert!(game.render("take.json --project banks") == game.render("take.json"));
    assert_eq!(game.run("render take.json --project banks -o banks/Main.bank").status, 1);
    game.write("banks/Main.bank", "FOLEYBNK");
    for words in
        ["check banks/Main.bank", "check banks", "render take.json --project banks -o x.wav"]
    {
        let outcome = game.run(words);
        assert!(
            outcome.status == 1 && outcome.stderr.contains("Main.bank: the bank is truncated"),
            "{}",
            outcome.stderr
        );
    }
    game.write("packs/bad.json", "{");
    assert!(game.run("bank -o other").status == 1 && !game.0.path().join("other").exists());
}

#[test]
fn a_converted_emitter_plays_and_what_was_lost_is_told() {
    let game = Game::new();
    game.write("old.json", r#"{ "SoundEmitter": { "tracks": [{ "url": "data/sounds/tone.wav", "volume": 0.5 }, {}] } }"#);
    let event = &game.json("convert old.json")["Emitter"]["event"];
    game.write("take.json", json!({ "timeline": [{ "emitter": event }] }).to_string());
    assert!(
        (amplitude(&side(&game.render("take.json"), 0)[2400..9600], 400.0) - 0.25).abs() < 1e-3
    );
    assert!(
        game.run("convert old.json -o new.json")
            .stderr
            .contains("old.json: SoundEmitter.tracks[1]: left out")
    );
    assert_eq!(
        ["convert old.json --strict", "convert old.json -o old.json"]
            .map(|words| game.run(words).status),
        [1, 1]
    );
}

#[test]
fn a_surround_render_names_its_speakers() {
    let game = Game::new();
    for (layout, channels, mask) in [
        ("quad", 4, 0x33),
        ("5.1", 6, 0x3f),
        ("7.1", 8, 0x63f_u32),
        ("5.1.2", 8, 0x503f),
        ("7.1.4", 12, 0x2d63f),
    ] {
        assert_eq!(
            game.render(&format!("packs/hit.json --speakers {layout}")).len(),
            1000 * channels
        );
        assert_eq!(
            std::fs::read(game.0.path().join("out.wav")).unwrap()[40..44],
            mask.to_le_bytes()
        );
    }
}

#[test]
fn the_listening_flag_wins_over_the_project() {
    let game = Game::new();
    game.write("foley.json", r#"{ "listening": "mono" }"#);
    game.write("take.json", r#"{ "timeline": [{ "play": "tone", "position": [1, 0, 0] }] }"#);
    let left_to_right = |flag: &str| {
        let heard = game.render(&format!("take.json{flag}"));
        peak(&side(&heard, 0)) / peak(&side(&heard, 1))
    };
    assert_eq!(["", " --listening speakers"].map(left_to_right), [1.0, 0.0]);
    assert!((0.3..0.9).contains(&left_to_right(" --listening headphones")));
    assert_eq!(game.run("render take.json --listening earbuds -o x.wav").status, 2);
}

fn finish(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

#[test]
fn a_sound_renders_at_its_exact_length_with_its_pitch_loop_and_rate() {
    let game = Game::new();
    assert_eq!(game.render("sounds/tone.wav").len(), 2 * frame(0.25));
    assert_eq!(
        side(&game.render("sounds/tone.wav --rate 44100 --block 3"), 1),
        sine(44_100, 400.0, 0.25)
    );
    let looped = side(&game.render("sounds/tone.wav --pitch 2 --loop --seconds 1"), 0);
    assert!(looped.len() == frame(1.0) && (amplitude(&looped, 800.0) - 0.5).abs() < 1e-3);
    assert_eq!(game.render("sounds/tone.wav --loop").len(), 2 * frame(10.0));
}

#[test]
fn a_pack_finds_its_sounds_in_its_project_or_by_a_flag() {
    let (game, elsewhere) = (Game::new(), Game::new());
    assert_eq!(side(&game.render("packs/hit.json"), 0), noise(1, 1000));
    std::fs::remove_file(elsewhere.0.path().join("foley.json")).unwrap();
    assert!(elsewhere.run("render packs/hit.json -o out.wav").stderr.contains("--sounds DIR"));
    assert_eq!(side(&elsewhere.render("packs/hit.json --sounds sounds"), 0), noise(1, 1000));
}

#[test]
fn with_no_length_a_script_lasts_to_the_end_of_its_tail_at_any_block_size() {
    let game = Game::new();
    game.write(
        "script.json",
        json!({ "timeline": [{ "at": 0.5, "play": "hit", "bus": "echo" }] }).to_string(),
    );
    for block in [1, 441, 100_000] {
        assert_eq!(
            game.render(&format!("script.json --block {block}")).len(),
            2 * (frame(2.5) + 1000)
        );
    }
}

#[test]
fn a_broken_pack_is_told_of_and_the_rest_of_the_script_plays_on() {
    let game = Game::new();
    game.write("packs/bad.json", r#"{ "format": 3 }"#);
    game.write(
        "script.json",
        json!({ "seconds": 0.1, "timeline": [{ "play": "bad" }, { "play": "hit" }] }).to_string(),
    );
    assert!(peak(&game.render("script.json --trace trace.jsonl")) > 0.2);
    assert!(
        game.run("render script.json -o out.wav").stderr.contains("error: packs/bad.json: format:")
    );
    let trace = std::fs::read_to_string(game.0.path().join("trace.jsonl")).unwrap();
    let lines: Vec<Value> = trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines[0]["refused"], "badDefinition");
    assert_eq!(
        lines.iter().map(|line| &line["type"]).collect::<Vec<_>>(),
        ["play", "play", "started", "sound", "ended"]
    );
    assert_eq!(game.run("check script.json").status, 1);
}

#[test]
fn a_failure_has_its_status_and_its_cause_and_leaves_no_file() {
    let game = Game::new();
    game.write(
        "typo.json",
        json!({ "timeline": [{ "play": "hot" }, { "stop": "it" }] }).to_string(),
    );
    game.write(
        "gone.json",
        json!({ "format": 2, "layers": [{ "variations": [{ "id": "tune" }] }] }).to_string(),
    );
    let before = (game.files(), std::fs::read(game.0.path().join("sounds/7001.wav")).unwrap());
    for (words, status, cause) in [
        (
            "render typo.json -o out.wav --trace t.jsonl",
            1,
            r#"typo.json: timeline[0].play: no event, pack or sound "hot"; did you mean "hit"?"#,
        ),
        (
            "render gone.json -o out.wav",
            1,
            r#"gone.json: layers[0].variations[0].id: no sound "tune"; did you mean "tone"?"#,
        ),
        ("render nothing.wav -o out.wav", 1, "nothing.wav: cannot be read"),
        ("render packs/hit.json -o sounds/../sounds/7001.wav", 1, "this is an input"),
        ("render packs/hit.json -o out.wav --trace foley.json", 1, "this is an input"),
        ("render packs/hit.json -o nowhere/out.wav", 1, "cannot be written"),
        ("render packs/hit.json -o out.wav --seconds 99999", 1, "size limit of 4 GiB"),
        ("render packs/hit.json -o out.wav --trace out.wav", 2, "the same file"),
        ("render packs/hit.json -o out.wav --seconds NaN", 2, "expected a number"),
        ("render packs/hit.json -o out.wav --block 0", 2, "--block"),
        ("render packs/hit.json -o out.wav --simd mmx", 2, "expected auto, scalar"),
        ("render typo.json -o out.wav --loop", 2, "not for a script"),
        ("info foley.json", 1, "not a WAV"),
        ("check sounds", 1, "it has no foley.json"),
        (
            "explain DEMO --profile player --event a --state sprintng",
            1,
            r#"did you mean "sprinting"?"#,
        ),
        ("explain DEMO --profile playr --event a", 1, r#"did you mean "player"?"#),
    ] {
        let outcome = game.run(words);
        assert!(
            outcome.status == status && outcome.stderr.contains(cause) && outcome.stdout.is_empty(),
            "{words}: {}",
            outcome.stderr
        );
    }
    assert!(
        before == (game.files(), std::fs::read(game.0.path().join("sounds/7001.wav")).unwrap())
    );
}

#[test]
fn info_gives_the_exact_length_as_json() {
    let info = Game::new().json("info sounds/tone.wav --json");
    assert_eq!(
        [&info["rate"], &info["channels"], &info["frames"], &info["loop"]],
        [&json!(44_100), &json!(1), &json!(11_025), &Value::Null]
    );
}

#[test]
fn check_warns_of_what_is_unused_or_hidden_and_fails_on_what_is_missing_or_circular() {
    let game = Game::new();
    let entry = json!({ "event": "a", "variants": [{ "pack": "hit", "volume": 0 }] });
    game.write("profiles/twice.json", json!({ "entries": [entry, entry] }).to_string());
    let outcome = game.run("check .");
    assert_eq!((outcome.status, game.run("check . --strict").status), (0, 1));
    for expected in [
        "sounds/tone.wav: unused",
        "entries[1]: can never win",
        "volume: 0 counts as 1",
        "0 errors, 4 warnings",
    ] {
        assert!(outcome.stderr.contains(expected), "{}", outcome.stderr);
    }
    game.write("profiles/ring.json", r#"{ "parent": "ring" }"#);
    game.write("events/lost.json", r#"{ "clip": { "sound": "lost" } }"#);
    assert_eq!(
        (game.run("check .").status, &game.json("check . --json")["errors"]),
        (1, &json!(2))
    );
    assert_eq!(game.json("check events/lost.json --json")["problems"][0]["place"], "clip.sound");
    assert_eq!(game.run("check packs/hit.json").stderr, "no problems\n");
}

#[test]
fn a_missing_sound_is_reported_together_with_a_files_other_faults() {
    let game = Game::new();
    game.write(
        "packs/bad.json",
        r#"{ "format": 2, "layers": [{ "gain": -1, "variations": [{ "id": "tune" }] }] }"#,
    );
    for words in ["check . --json", "check packs/bad.json --json"] {
        let problems = &game.json(words)["problems"];
        assert_eq!(
            [&problems[0]["place"], &problems[1]["place"]],
            ["layers[0].gain", "layers[0].variations[0].id"]
        );
    }
}

#[test]
fn explain_gives_a_verdict_for_each_entry() {
    let game = Game::new();
    let words = "explain DEMO --profile player --event player.footstep.run --state walking,crouched --surface metal";
    let verdicts = game.json(&format!("{words} --json"))["considered"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| entry["verdict"].clone())
        .collect::<Vec<_>>();
    assert_eq!(verdicts, ["tagsNotSet", "lessSpecific", "otherSurface", "won", "otherSurface"]);
    assert!(game.run(words).stdout.contains("the state lacks sprinting"));
}

#[test]
fn the_demo_script_survives_a_round_trip() {
    let script =
        Script::from_json(&std::fs::read(Path::new(&demo_folder()).join("demo.json")).unwrap())
            .value
            .unwrap();
    assert_eq!(Script::from_json(script.to_json().as_bytes()).value, Some(script));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only ALSA can be pointed away from the speakers")]
fn with_no_device_play_takes_its_real_time_and_says_so_once() {
    let (game, pulse, started) = (Game::new(), Pulse::unplugged(), Instant::now());
    let outcome =
        finish(pulse.point(&mut game.command("play sounds/tone.wav --loop --seconds 1.5")));
    assert!(outcome.status == 0 && started.elapsed() >= Duration::from_millis(1490));
    assert!(
        outcome.stderr.lines().count() == 1 && outcome.stderr.contains("no sound device"),
        "{}",
        outcome.stderr
    );
    assert_eq!(
        finish(pulse.point(&mut game.command("play sounds/tone.wav --need-device"))).status,
        1
    );
}

#[test]
#[cfg(all(target_os = "linux", feature = "device"))]
fn a_syntax_error_in_the_systems_sound_settings_counts_as_no_device() {
    let game = Game::new();
    game.write("asound.conf", "pcm.!default { type");
    let run = |words| {
        finish(game.command(words).env("ALSA_CONFIG_PATH", game.0.path().join("asound.conf")))
    };
    let (played, listed) = (run("play sounds/tone.wav"), run("devices"));
    assert!(
        played.status == 0 && played.stderr.contains("sound settings cannot be read"),
        "{}",
        played.stderr
    );
    assert!(listed.status == 0 && !listed.stderr.contains("panicked"), "{}", listed.stderr);
}

#[test]
fn what_a_real_device_records_is_what_render_writes() {
    if Pulse::is_unavailable(cfg!(feature = "device")) {
        return;
    }
    let (game, words) = (Game::new(), "DEMO/demo.json --seconds 4 --rate 48000");
    let expected = game.render(words);
    // A busy machine can make the server itself drop a buffer, so one clean take in three will do.
    let take = |_| {
        let mut pulse = Pulse::unplugged();
        pulse.plug_in();
        let mut player = game.command(&format!("play {words}"));
        // `cargo xtask windows` has its own build of the command play instead.
        if let Some(program) = std::env::var_os("FOLEY_UNDER_WINE") {
            let mut wine = Command::new("wine");
            wine.arg(program).args(player.get_args());
            player = wine;
        }
        assert_eq!(finish(pulse.point(&mut player)).status, 0);
        let so_far = pulse.recording().len();
        wait_until("the sink has drained", || pulse.recording().len() > so_far + 2 * frame(0.5));
        let (recorded, onset) = (pulse.recording(), |samples: &[f32]| {
            samples.iter().position(|sample| sample.abs() > 0.05).unwrap()
        });
        let aligned = onset(&recorded)
            .checked_sub(onset(&expected))
            .and_then(|start| recorded.get(start..start + expected.len()));
        aligned.map_or(1.0, |recorded| difference(recorded, &expected))
    };
    assert!(
        (0..3)
            .map(take)
            .inspect(|error| println!("largest difference: {error}"))
            .any(|error| error < 1e-4)
    );
}

#[test]
fn a_recording_renders_to_what_was_played_and_diff_says_where_another_render_differs() {
    let game = Game::new();
    let project = foley::Project::open(game.0.path()).unwrap();
    let builder = foley::Engine::builder(project).rate(foley::SampleRate::new(32_000).unwrap());
    let (mut engine, mut renderer) =
        builder.record(game.0.path().join("takes/one.json")).manual().unwrap();
    let live = foley::testing::Audio::render(
        &mut engine,
        &mut renderer,
        foley::Seconds(1.0),
        |engine, frame| {
            let _ = (frame == 30).then(|| engine.play("hit"));
        },
    );
    drop(engine);
    game.write("live.wav", live.to_wav());
    game.render("takes/one.json");
    assert_eq!(game.run("diff live.wav out.wav").stdout, "the same\n");

    game.write(
        "packs/hit.json",
        r#"{ "format": 2, "masterVolume": 0.5, "layers": [{ "variations": [{ "id": 7001 }] }] }"#,
    );
    assert!(
        game.run("render takes/one.json -o out.wav").stderr.contains("packs/hit.json has changed")
    );
    let (outcome, json) =
        (game.run("diff live.wav out.wav"), game.json("diff live.wav out.wav --json"));
    assert!(
        outcome.status == 1 && outcome.stdout.contains("they differ from 0.50"),
        "{}",
        outcome.stdout
    );
    assert_eq!(json["spans"].as_array().unwrap().len(), 1);
    assert_eq!(game.run("diff live.wav out.wav --tolerance -6").status, 0);
    assert!(game.run("diff live.wav sounds/tone.wav").stderr.contains("differ in format"));
}

#[test]
fn similar_lists_the_nearest_first() {
    let game = Game::new();
    game.write("sounds/other.wav", wav(48_000, 1, &sine(48_000, 410.0, 0.25)));
    let listed = game.json("similar . tone --json");
    assert_eq!((&listed[0]["id"], &listed[1]["id"]), (&json!("other"), &json!("7001")));
    assert!(listed[0]["distance"].as_f64() < listed[1]["distance"].as_f64());
    assert!(game.run("similar . tome").stderr.contains("did you mean \"tone\""));
}
