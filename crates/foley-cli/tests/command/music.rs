//! What `check`, `explain` and `info` say of music.

use foley_tests::signal::wav;
use serde_json::{Value, json};

use crate::Game;

/// A score with nothing wrong. Its sound is one bar long.
fn score() -> Value {
    let piece = |when| json!({ "when": when, "bpm": 240, "beatsPerBar": 1, "segments": [{ "sound": "tone", "bars": 1 }] });
    json!({ "music": "mood", "pieces": [piece("calm"), piece("tense"), piece("fight")],
        "transitions": [{ "to": "fight", "sync": "beat" }, { "from": "calm", "to": "fight", "sync": "bar", "fadeOut": 2 }] })
}

fn game(clip: &Value) -> Game {
    let game = Game::new();
    game.write(
        "foley.json",
        r#"{ "parameters": [{ "name": "mood", "labels": ["calm", "tense", "fight"] }] }"#,
    );
    game.write("events/score.json", json!({ "clip": clip }).to_string());
    game
}

#[test]
fn check_warns_of_each_likely_mistake_and_of_nothing_else() {
    assert_eq!(game(&score()).run("check events/score.json --strict").stderr, "no problems\n");
    let segment = "/pieces/0/segments/0";
    for (pointer, value, expected) in [
        (
            segment,
            json!({ "sound": "tone", "bars": 2 }),
            "segments[0].bars: its exit, at 0.500 s, is past the end of its sound, at 0.250 s",
        ),
        (
            segment,
            json!({ "sound": "tone", "bars": 0.2, "entry": 0.1 }),
            "segments[0].entry: its pickup of 0.100 s is longer",
        ),
        (
            "/transitions/1",
            json!({ "to": "fight" }),
            "transitions[1]: this rule can never win: others, such as transitions[0]",
        ),
        (
            "/transitions/1/to",
            json!("calm"),
            "transitions[1]: this rule can never win: it fits no change",
        ),
        (
            "/pieces",
            json!([score()["pieces"][0], score()["pieces"][2]]),
            "clip.pieces: the label \"tense\" has no piece",
        ),
    ] {
        let mut clip = score();
        *clip.pointer_mut(pointer).unwrap() = value;
        let outcome = game(&clip).run("check events/score.json --strict");
        let is_the_only_one = outcome.stderr.matches("warning: ").count() == 1;
        assert!(
            outcome.status == 1 && is_the_only_one && outcome.stderr.contains(expected),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn explain_says_which_rule_a_change_takes() {
    let game = game(&score());
    assert_eq!(
        game.run("explain . --event score --from calm --to fight").stdout,
        "lost  transitions[0]: transitions[1] names more of the two pieces\n\
         won   transitions[1]: it names both pieces, and no rule that fits names more\n\
         the music leaves on the next bar, fades out over 2 s, starts the new piece at its entry\n"
    );
    let winner = |change: &str| {
        game.json(&format!("explain . --event score {change} --json"))["winner"]["rule"].clone()
    };
    assert_eq!(
        [winner("--from tense --to 2"), winner("--from fight --to calm")],
        [json!(0), Value::Null]
    );
    game.write("events/bad.json", r#"{ "clip": { "music": "mood", "pieces": 1 } }"#);
    for (words, cause) in [
        ("--event bad --from calm --to fight", "events/bad.json: clip.pieces"),
        ("--event score --from calm --to figth", "did you mean \"fight\""),
        ("--event score --from calm --to calm", "the same piece"),
        ("--event hit --from calm --to fight", "has no music clip"),
    ] {
        let outcome = game.run(&format!("explain . {words}"));
        assert!(outcome.status == 1 && outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
}

#[test]
fn info_gives_a_files_tempo() {
    let game = Game::new();
    let mut file = [
        &wav(48_000, 1, &[0.5])[..],
        b"acid\x18\0\0\0",
        &[0; 16],
        &[4, 0, 3, 0],
        &90f32.to_le_bytes(),
    ]
    .concat();
    file[4] += 32;
    game.write("loop.wav", file);
    assert_eq!(
        game.json("info loop.wav --json")["tempo"],
        json!({ "bpm": 90.0, "beatsPerBar": 3 })
    );
    assert!(game.run("info loop.wav").stdout.contains("90 bpm, 3 beats in a bar"));
}
