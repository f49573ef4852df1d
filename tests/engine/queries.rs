//! What the game can ask.

use foley::{Grid, Notice, Pitch, Play, Seconds};
use foley_tests::studio::Studio;
use serde_json::json;

use crate::assert_near;

fn studio() -> Studio {
    let cases = json!([{ "when": "calm", "sound": "dc", "loop": true }, { "when": "tense", "sound": "sine", "loop": true }]);
    Studio::new(json!({ "parameters": [{ "name": "mood", "labels": ["calm", "tense"] }, { "name": "x", "smoothing": 1 }] }))
.event("score", json!({ "tempo": { "bpm": 130 }, "clip": { "switch": "mood", "sync": "bar", "cases": cases } }))
}

#[test]
fn a_length_is_the_shortest_and_the_longest_that_can_be_drawn() {
    let either = json!({ "random": [{ "sound": "dc", "semitones": 12 }, { "sound": "dc", "delay": [0, 1] }] });
    let bursts = json!({ "sequence": [{ "repeat": { "sound": "dc" }, "count": 3, "wait": 0.25, "waitFrom": "start" }, { "sound": "dc", "chance": 0.5 }] });
    let mut take = studio().clip("either", either).clip("bursts", bursts).start();
    for (name, expected) in [
        ("dc", [Some(1.0); 2]),
        ("either", [Some(0.5), Some(2.0)]),
        ("bursts", [Some(1.5), Some(2.5)]),
        ("score", [None; 2]),
    ] {
        let length = take.engine.length(name).unwrap();
        assert_eq!([length.shortest, length.longest], expected.map(|it| it.map(Seconds)), "{name}");
    }
    assert!(take.engine.length("scor").unwrap_err().to_string().contains("did you mean"));
}

#[test]
fn the_playing_case_lags_its_parameter_until_the_bar() {
    let mut take = studio().start();
    let it = take.engine.play("score").unwrap();
    take.left(0.1);
    take.engine.set_instance_parameter(it, "mood", "tense").unwrap();
    assert_eq!(
        [take.engine.parameter("mood"), take.engine.instance_parameter(it, "mood")],
        [Some(0.0), Some(1.0)]
    );
    for (wait, expected) in [(1.6, (0, Some("calm"))), (0.2, (1, Some("tense")))] {
        take.left(wait);
        assert_eq!(
            take.engine.playing_case(it, "mood").map(|case| (case.index, case.label)),
            Some(expected)
        );
    }
    assert_eq!(take.engine.playing_case(it, "x"), None);
}

#[test]
fn a_parameter_has_the_value_last_set_and_the_value_reached() {
    let mut take = studio().start();
    take.engine.set_parameter("x", 9.0).unwrap();
    take.left(0.25);
    assert_eq!([take.engine.parameter("x"), take.engine.parameter("y")], [Some(1.0), None]);
    assert_near(take.engine.smoothed_parameter("x").unwrap(), 0.25, 0.01);
}

#[test]
fn the_next_beat_and_bar_are_the_frames_on_which_they_then_come() {
    let mut take = studio().start();
    let it = take.engine.play(Play::new("score").pitch(Pitch(1.1))).unwrap();
    take.left(0.6);
    let asked = [Grid::Beat, Grid::Bar].map(|grid| take.engine.next_on(it, grid).unwrap());
    take.notices.clear();
    take.left(1.2);
    let beats =
        Vec::from_iter(take.notices.iter().filter_map(|it| {
            if let Notice::Beat { frame, .. } = it { Some(*frame) } else { None }
        }));
    assert_eq!(asked, [beats[0], beats[2]]);
    take.engine.pause(it, Seconds(0.0)).unwrap();
    take.left(0.1);
    assert_eq!(take.engine.next_on(it, Grid::Beat), None);
}
