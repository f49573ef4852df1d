//! Moving from one piece to another.

use foley_tests::{
    measure::{peak, worst_click},
    signal::{frame, sine},
};
use serde_json::{Value, json};

use super::{Arrangement, bar, level, moods, piece, started, studio, three_pieces, traced};
use crate::assert_near;

fn heard(rule: Value, changes: &[(f64, &str)]) -> Vec<f32> {
    studio(three_pieces(json!([rule]))).left(6.0, moods(changes))
}

#[test]
fn a_bridge_enters_on_the_bar_and_the_new_piece_on_its_exit_each_at_its_own_tempo() {
    let studio = studio(json!({
        "pieces": [
            { "when": "explore", "segments": [{ "sound": "a", "bpm": 180, "beatsPerBar": 3, "bars": 2 }] },
            { "when": "fight", "segments": [{ "sound": "b", "bpm": 150, "entry": 0.4, "bars": 1 }] }],
        "transitions": [
            { "from": "explore", "to": "fight", "sync": "bar", "via": { "sound": "c", "bpm": 120, "bars": 1 } },
            { "sync": "exit" }] }));
    let expected =
        Arrangement::new(8.0).part("a", 0.0, 0.0, 1.0).whole("c", &[1.0]).whole("b", &[2.6, 4.2]);
    expected
        .whole("a", &[6.2])
        .assert_is(&studio.left(8.0, moods(&[(0.3, "fight"), (5.0, "explore")])));
}

#[test]
fn a_change_waits_for_its_kind_of_point_and_cuts_the_old_piece_unless_that_is_an_exit() {
    let mut segment = json!({ "sound": "a", "bpm": 240, "beatsPerBar": 2, "bars": 4 });
    segment["cues"] =
        json!([{ "name": "lift", "bar": 1, "beat": 0.5 }, { "name": "drop", "bar": 3 }]);
    for (sync, point) in [
        (json!("now"), 0.104),
        (json!("beat"), 0.25),
        (json!("bar"), 0.5),
        (json!({ "bars": 2 }), 1.0),
        (json!("cue"), 0.625),
        (json!({ "cue": "drop" }), 1.5),
        (json!("exit"), 2.0),
    ] {
        let pieces = [piece("explore", [segment.clone()]), piece("sneak", [bar("c", 0.0)])];
        let studio = studio(json!({ "pieces": pieces, "transitions": [{ "sync": sync }] }));
        println!("{sync}");
        let old =
            Arrangement::new(3.0).part("a", 0.0, 0.0, if sync == "exit" { 9.0 } else { point });
        old.whole("c", &[point, point + 2.0])
            .assert_is(&studio.left(3.0, moods(&[(0.104, "sneak")])));
    }
}

#[test]
fn every_so_many_bars_are_counted_over_the_segments() {
    let old = Arrangement::new(6.0).whole("a", &[0.0, 2.0]);
    old.whole("c", &[4.0]).assert_is(&heard(json!({ "sync": { "bars": 2 } }), &[(0.5, "sneak")]));
}

#[test]
fn the_most_specific_rule_wins_and_then_the_first() {
    let rules = json!([{ "sync": "now" }, { "to": "sneak", "sync": "now" }, { "from": "fight", "sync": "now" },
        { "from": "explore", "to": "sneak", "sync": "now" }]);
    let (mut take, _) = started(&studio(three_pieces(rules)));
    take.left(0.1);
    for mood in ["fight", "sneak", "explore", "sneak", "fight", "explore"] {
        take.engine.set_parameter("mood", mood).unwrap();
        take.left(0.5);
    }
    let lines = traced(&mut take.engine, &["transition"]);
    assert_eq!(Vec::from_iter(lines.iter().map(|line| &line["rule"])), [0, 1, 0, 3, 0, 2]);
    assert_eq!([&lines[1]["from"], &lines[1]["to"]], ["fight", "sneak"]);
}

#[test]
fn of_two_changes_before_the_point_only_the_last_counts_by_the_rule_from_what_is_heard() {
    let rules = json!([{ "from": "fight", "sync": "now" }, { "sync": "exit" }]);
    let studio = studio(three_pieces(rules));
    let heard = |changes| studio.left(5.0, moods(changes));
    assert!(heard(&[(0.5, "fight"), (1.6, "sneak")]) == heard(&[(1.0, "sneak")]));
    assert!(heard(&[(0.5, "fight"), (1.6, "explore")]) == heard(&[]));
    // By then the pickup has begun, so it is cut.
    let expected = Arrangement::new(5.0).whole("a", &[0.0, 2.0, 4.0]).part("b", 1.75, 1.75, 1.904);
    expected.assert_is(&heard(&[(0.5, "fight"), (1.904, "explore")]));
}

#[test]
fn a_change_that_is_late_for_the_pickup_takes_the_next_point_or_what_is_left_of_the_pickup() {
    let late = &[(1.8, "fight")];
    let first = || Arrangement::new(6.0).whole("a", &[0.0]);
    first().whole("a", &[2.0]).whole("b", &[3.75, 5.75]).assert_is(&heard(json!({}), late));
    let trimmed = first().part("b", 1.75, 1.9, 9.0).whole("b", &[3.75, 5.75]);
    trimmed.assert_is(&heard(json!({ "late": "trim" }), late));
}

#[test]
fn fades_run_from_the_point_and_from_the_new_piece_s_first_sound() {
    let linear = json!({ "time": 1, "curve": "linear" });
    let heard =
        heard(json!({ "sync": "beat", "fadeOut": linear, "fadeIn": linear }), &[(0.1, "fight")]);
    for (at, old, new) in [(0.4, 1.0, 0.15), (0.75, 0.75, 0.5), (1.0, 0.5, 0.75), (1.7, 0.0, 1.0)] {
        assert_near(level(&heard, "a", 0.0, at), old, 0.04);
        assert_near(level(&heard, "b", 0.25, at), new, 0.04);
    }
}

#[test]
fn a_piece_starts_at_its_entry_past_its_intro_on_the_same_beat_or_where_it_was_left() {
    let heard = |start: &str| {
        let sneak = json!({ "when": "sneak", "intro": [bar("b", 0.0)], "segments": [bar("c", 0.0), bar("d", 0.0)] });
        let pieces = [piece("explore", [bar("a", 0.0), bar("a", 0.0)]), sneak];
        let studio = studio(
            json!({ "pieces": pieces, "transitions": [{ "sync": "beat", "start": start }] }),
        );
        studio.left(5.4, moods(&[(2.6, "sneak"), (3.3, "explore"), (4.3, "sneak")]))
    };
    let old = || Arrangement::new(5.4).whole("a", &[0.0]).part("a", 2.0, 2.0, 3.0);
    for (start, id) in [("entry", "b"), ("loop", "c")] {
        old()
            .part(id, 3.0, 3.0, 3.5)
            .part("a", 3.5, 3.5, 4.5)
            .whole(id, &[4.5])
            .assert_is(&heard(start));
    }
    let same = old().part("d", 2.0, 3.0, 3.5).part("a", 2.0, 3.5, 9.0).part("a", 4.0, 4.0, 4.5);
    same.part("c", 4.0, 4.5, 9.0).assert_is(&heard("same"));
    let resumed = old().part("b", 3.0, 3.0, 3.5).part("a", 2.5, 3.5, 9.0);
    resumed.part("b", 4.0, 4.5, 9.0).assert_is(&heard("resume"));
}

#[test]
fn a_downbeat_that_is_joined_or_that_follows_a_trimmed_pickup_keeps_its_attack() {
    for (rule, at, beat) in [
        (json!({ "sync": "beat", "start": "same" }), 0.2, 0.5),
        (json!({ "late": "trim" }), 1.899, 2.0),
    ] {
        let ticks = Vec::from_iter(
            (0..frame(2.25)).map(|at| if at % 24_000 == 12_000 { 0.5 } else { 0.0 }),
        );
        let studio =
            studio(three_pieces(json!([rule]))).sound("a", vec![0.0; frame(2.0)]).sound("b", ticks);
        assert_eq!(studio.left(3.0, moods(&[(at, "fight")]))[frame(beat)], 0.5, "{rule}");
    }
}

#[test]
fn a_value_with_no_piece_is_silence_and_from_silence_nothing_waits() {
    let expected = Arrangement::new(6.0).whole("a", &[0.0]).whole("b", &[3.0, 5.0]);
    expected.assert_is(&heard(json!({}), &[(1.0, "none"), (3.0, "fight")]));
}

#[test]
fn a_parameter_that_flaps_makes_no_click_and_piles_nothing_up() {
    // Each file rises from silence and falls to it, so that any click is the engine's.
    let tone = |hertz| {
        let shape = |at: usize| (at.min(120_000 - at) as f32 / 2400.0).min(1.0);
        Vec::from_iter(
            sine(48_000, hertz, 2.5).iter().enumerate().map(|(at, it)| it * shape(at) / 4.0),
        )
    };
    for rule in [
        json!({ "sync": "now", "start": "same" }),
        json!({ "sync": "now", "start": "resume", "fadeOut": 3, "fadeIn": 0.2 }),
        json!({ "sync": "beat", "late": "trim" }),
    ] {
        let studio = studio(three_pieces(json!([rule])));
        let studio = studio.sound("a", tone(200.0)).sound("b", tone(310.0)).sound("c", tone(430.0));
        let changes = (1..60).map(|step| {
            (f64::from(step) * 0.137, ["explore", "fight", "sneak"][step as usize % 3])
        });
        let heard = studio.left(9.0, moods(&Vec::from_iter(changes)));
        assert!(worst_click(&heard) < crate::clicks::CLICK_DB, "{rule}: {}", worst_click(&heard));
        assert!((0.1..0.5).contains(&peak(&heard)), "{rule}: {}", peak(&heard));
    }
}
