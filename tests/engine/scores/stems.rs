//! Stems and stingers.

use foley::Refusal;
use serde_json::{Value, json};

use super::{Arrangement, level, moods, piece, started, studio, three_pieces, traced, with};
use crate::assert_near;

/// `a` always plays, and `b` is a stem. They have two bars of 1 s, after a pickup of 0.25 s.
fn with_stem(mut stem: Value, stream: bool, changes: &[(f64, f64)]) -> Vec<f32> {
    (stem["name"], stem["parameter"], stem["when"]) = (json!("drums"), json!("heat"), json!(0.5));
    let layers = json!([{ "sound": "a" }, { "sound": "b", "stem": "drums", "stream": stream }]);
    let segment = json!({ "layers": layers, "bpm": 240, "bars": 2, "entry": 0.25 });
    let steps =
        changes.iter().map(|(at, heat)| json!({ "at": at, "parameter": "heat", "value": heat }));
    let studio = studio(json!({ "pieces": [piece("explore", [segment])], "stems": [stem] }));
    studio.left(6.0, with(moods(&[]), steps.collect()))
}

fn always() -> Arrangement {
    Arrangement::new(6.0).whole("a", &[0.0, 2.0, 4.0])
}

#[test]
fn a_stem_has_come_or_gone_by_its_bar_or_beat_and_is_in_time() {
    for (stem, from, until) in [(json!({}), 1.25, 3.25), (json!({ "sync": "beat" }), 0.75, 3.0)] {
        for stream in [false, true] {
            let expected = always().add("b", 0.0, from, 9.0).add("b", 2.0, 0.0, until);
            let expected = expected.skip(from - 0.01, from).skip(until - 0.01, until + 0.003);
            expected.assert_is(&with_stem(stem.clone(), stream, &[(0.6, 1.0), (2.8, 0.0)]));
        }
    }
}

#[test]
fn a_stem_that_comes_at_an_entry_has_its_pickup_and_one_that_goes_at_an_exit_has_its_tail() {
    always().whole("b", &[2.0]).assert_is(&with_stem(json!({}), false, &[(1.5, 0.5), (3.5, 0.49)]));
}

#[test]
fn a_stem_fades_from_its_point_and_a_change_taken_back_does_nothing() {
    let stem = json!({ "fade": { "time": 0.8, "curve": "linear" } });
    let heard = with_stem(stem.clone(), false, &[(0.5, 1.0)]);
    for (at, expected) in [(1.1, 0.0), (1.45, 0.25), (1.85, 0.75)] {
        assert_near(level(&heard, "b", 0.0, at), expected, 0.04);
    }
    assert_near(level(&heard, "b", 2.0, 3.0), 1.0, 0.04);
    always().assert_is(&with_stem(stem, false, &[(0.5, 1.0), (1.0, 0.0)]));
}

fn with_stingers() -> foley_tests::studio::Studio {
    let mut music = three_pieces(json!([]));
    music["stingers"] = json!([
        { "name": "win", "clip": { "sound": "hit" }, "gap": 1 },
        { "name": "win", "during": "sneak", "clip": { "sound": "horn" }, "sync": "bar", "entry": 0.1 },
        { "name": "spotted", "during": "sneak", "clip": { "sound": "hit" }, "sync": "now" }]);
    studio(music)
}

#[test]
fn a_stinger_lands_on_its_point_differs_for_each_piece_and_keeps_its_gap() {
    let stingers =
        [0.1, 0.7, 1.2, 2.5].map(|at| json!({ "at": at, "stinger": "win", "instance": "it" }));
    let heard = with_stingers().left(5.0, with(moods(&[(1.0, "sneak")]), json!(stingers)));
    let music = Arrangement::new(5.0).whole("a", &[0.0]).whole("c", &[2.0, 4.0]);
    music.whole("hit", &[0.5, 1.5]).whole("horn", &[3.9]).assert_is(&heard);
}

#[test]
fn the_trace_says_why_a_stinger_was_dropped_and_an_unknown_one_is_refused() {
    let (mut take, it) = started(&with_stingers());
    for name in ["win", "win", "spotted"] {
        take.engine.stinger(it, name).unwrap();
        take.left(0.2);
    }
    let lines = traced(&mut take.engine, &["sting"]);
    assert_eq!(
        json!(Vec::from_iter(lines.iter().map(|line| &line["dropped"]))),
        json!([null, "gap", "piece"])
    );
    assert_eq!(take.engine.stinger(it, "wine"), Err(Refusal::UnknownName));
}
