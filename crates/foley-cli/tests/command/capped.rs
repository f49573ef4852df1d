//! The command under caps on memory, processor time and file size.

use std::process::Command;

use foley_tests::signal::wav;
use serde_json::{Value, json};

use crate::{Game, Outcome, finish};

fn capped(game: &Game, caps: &str, words: &str) -> Outcome {
    let mut command = Command::new("sh");
    command.args(["-c", &format!(r#"{caps}; exec "$0" "$@""#), env!("CARGO_BIN_EXE_foley")]);
    finish(command.args(words.split(' ')).current_dir(game.0.path()).env("MALLOC_ARENA_MAX", "1"))
}

fn many(count: usize, each: impl Fn(usize) -> Value) -> Value {
    (0..count).map(each).collect()
}

#[test]
fn each_limit_is_refused_by_name_within_a_gigabyte_and_ten_seconds() {
    let text = |value: Value| value.to_string().into_bytes();
    let tone = |_| json!({ "sound": "tone" });
    let named = |number| json!({ "name": format!("n{number}") });
    let layer = |count| json!({ "variations": many(count, |_| json!({ "id": "tone" })) });
    let nested = (0..21).fold(tone(0), |clip, _| json!({ "repeat": clip }));
    let mut wide = wav(48_000, 1, &[0.0; 400]);
    wide[22] = 33;
    let cases = [
        ("events/a.json", vec![b' '; (64 << 20) + 1], "64 MiB"),
        ("events/a.json", format!("[{}0]", "0,".repeat(30 << 20)).into_bytes(), "4194304 values"),
        ("events/a.json", vec![b'['; 1 << 20], "depth limit of 64"),
        ("events/a.json", text(json!({ "clip": { "layers": many(100_000, tone) } })), "4096"),
        ("events/a.json", text(json!({ "clip": nested })), "20"),
        (
            "events/a.json",
            text(json!({ "clip": tone(0), "sends": many(5, |_| json!({ "to": "echo" })) })),
            "4",
        ),
        (
            "events/a.json",
            text(
                json!({ "clip": tone(0), "markers": many(257, |_| json!({ "name": "m", "at": 0 })) }),
            ),
            "256",
        ),
        ("packs/a.json", text(json!({ "format": 2, "layers": many(25, |_| layer(1)) })), "24"),
        ("packs/a.json", text(json!({ "format": 2, "layers": [layer(65)] })), "64"),
        ("packs/a.json", text(json!({ "format": 2, "layers": many(3, |_| layer(43)) })), "128"),
        ("foley.json", text(json!({ "buses": many(100_000, named) })), "255"),
        ("foley.json", text(json!({ "parameters": many(100_000, named) })), "1024"),
        ("foley.json", text(json!({ "snapshots": many(100_000, named) })), "256"),
        (
            "foley.json",
            text(
                json!({ "tags": { "custom": many(100_000, |number| json!(format!("t{number}"))) } }),
            ),
            "64",
        ),
        (
            "foley.json",
            text(
                json!({ "buses": [{ "name": "a", "effects": many(100_000, |_| json!({ "type": "delay" })) }] }),
            ),
            "16",
        ),
        ("foley.json", text(json!({ "maxVoices": 4e9 })), "8192"),
        ("foley.json", text(json!({ "instancePool": 4e9 })), "65536"),
        ("foley.json", text(json!({ "commandRing": 4e9 })), "commandRing"),
        ("foley.json", text(json!({ "queue": { "capacity": 4e9 } })), "1048576"),
        ("foley.json", text(json!({ "scene": { "budget": 4e9 } })), "budget"),
        ("sounds/7001.wav", wav(400_000, 1, &[0.0]), "384000"),
        ("sounds/7001.wav", wide, "32"),
    ];
    for (file, bytes, limit) in cases {
        let game = Game::new();
        game.write(file, bytes);
        let Outcome { status, stdout, stderr } =
            capped(&game, "ulimit -v 1000000; ulimit -t 10", "check .");
        let said = stdout + &stderr;
        let names_it = said.lines().any(|line| line.contains(file) && line.contains(limit));
        assert!(status == 1 && names_it, "{file}, {limit}: {said:.600}");
    }
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    let game = Game::new();
    game.write("out/Main.bank", "precious");
    for words in ["render sounds/tone.wav -o out/Main.bank", "bank -o out"] {
        let outcome = capped(&game, "trap '' XFSZ; ulimit -f 8", words);
        assert!(
            outcome.status == 1 && outcome.stderr.contains("cannot be written"),
            "{}",
            outcome.stderr
        );
        assert_eq!(game.0.path().join("out").read_dir().unwrap().count(), 1, "{words}");
        assert_eq!(std::fs::read(game.0.path().join("out/Main.bank")).unwrap(), b"precious");
    }
}
