//! Segments, and their order within a piece.

use foley::{Ending, Notice};
use foley_tests::{measure::onsets, signal::frame};
use serde_json::{Value, json};

use super::{Arrangement, bar, beats, moods, started, studio, traced, with};

fn only(piece: Value) -> Value {
    json!({ "music": "", "pieces": [piece] })
}

/// The indices of the segments that lead in a minute, if each is a quarter of a second.
fn order_of(mut piece: Value, weights: &[f64]) -> Vec<usize> {
    let segment = |weight| json!({ "sound": "tick", "bpm": 240, "beatsPerBar": 1, "bars": 1, "weight": weight });
    piece["segments"] = weights.iter().map(segment).collect();
    let (mut take, _) = started(&studio(only(piece)));
    take.frames(3600, |_, _| {});
    let index = |line: Value| line["segment"].as_str().unwrap()[19..20].parse().unwrap();
    traced(&mut take.engine, &["segment"]).into_iter().map(index).collect()
}

#[test]
fn each_entry_falls_on_the_exit_before_it_with_its_pickup_ahead_and_the_tail_over_it() {
    let heard =
        studio(only(json!({ "segments": [bar("a", 0.1), bar("b", 0.4)] }))).left(8.0, moods(&[]));
    Arrangement::new(8.0).whole("a", &[0.0, 4.0, 8.0]).whole("b", &[1.7, 5.7]).assert_is(&heard);
}

#[test]
fn a_segment_can_be_any_clip() {
    let layers = json!({ "layers": [{ "sound": "a" }, { "sound": "hit", "delay": 1 }], "bpm": 120, "bars": 1 });
    let looped = json!({ "sound": "horn", "loop": true, "bpm": 120, "beatsPerBar": 1, "bars": 1 });
    let heard = studio(only(json!({ "segments": [layers, looped] }))).left(4.0, moods(&[]));
    let expected = Arrangement::new(4.0).whole("a", &[0.0, 2.5]).whole("hit", &[1.0, 3.5]);
    expected.whole("horn", &[2.0]).part("horn", 2.3, 2.3, 2.5).assert_is(&heard);
}

#[test]
fn a_random_segment_has_another_take_each_time() {
    let takes = json!([{ "sound": "tick" }, { "sound": "tick", "gain": 0.5 }]);
    let segment = json!({ "random": takes, "bpm": 240, "bars": 0.25 });
    let heard = studio(only(json!({ "segments": [segment] }))).left(10.0, moods(&[]));
    let loud = onsets(&heard).iter().filter(|at| heard[**at] == 0.5).count();
    assert!(onsets(&heard).len() == 40 && (10..30).contains(&loud), "{loud}");
}

#[test]
fn a_hundred_laps_at_133_bpm_drift_by_less_than_a_frame() {
    let segment = json!({ "sound": "tick", "bpm": 133, "bars": 1 });
    let heard = studio(only(json!({ "segments": [segment] }))).left(181.0, moods(&[]));
    assert_eq!(
        onsets(&heard),
        Vec::from_iter((0..=100).map(|lap| frame(f64::from(lap) * 240.0 / 133.0)))
    );
}

#[test]
fn beats_and_cues_follow_changes_of_tempo_and_metre_and_a_pickup_has_none() {
    let changes =
        json!([{ "bar": 0, "beat": 1, "bpm": 60 }, { "bar": 1, "bpm": 240, "beatsPerBar": 3 }]);
    let segment = json!({ "sound": "a", "entry": 0.75, "bpm": 120, "beatsPerBar": 2, "bars": 2,
        "changes": changes, "cues": [{ "name": "hit", "bar": 1, "beat": 1.5 }] });
    let (mut take, _) = started(&studio(only(json!({ "segments": [segment] }))));
    take.left(3.1);
    let expected =
        [(0.75, 0, 0), (1.25, 0, 1), (2.25, 1, 0), (2.5, 1, 1), (2.75, 1, 2), (3.0, 0, 0)];
    assert_eq!(beats(&take), expected.map(|(time, bar, beat)| (frame(time), bar, beat)));
    let is_cue = |notice: &&Notice| matches!(notice, Notice::Marker { frame, name, .. } if frame.0 == 126_000 && &**name == "hit");
    assert_eq!(take.notices.iter().filter(is_cue).count(), 1);
    assert_eq!(traced(&mut take.engine, &["beat"]).len(), 6);
}

#[test]
fn with_no_bars_it_lasts_as_many_whole_ones_as_its_clip_holds_at_the_nearest_tempo_given() {
    let piece = json!({ "bpm": 240, "segments": [{ "sound": "a" }, { "sound": "b", "bpm": 120 }] });
    let heard = studio(only(piece)).left(5.0, moods(&[]));
    Arrangement::new(5.0).whole("a", &[0.0, 4.0]).whole("b", &[2.0]).assert_is(&heard);
}

#[test]
fn an_intro_counted_passes_rests_and_an_ending_play_in_turn_and_then_what_follows() {
    let mut twice = bar("b", 0.25);
    twice["times"] = json!(2);
    let piece = json!({ "intro": [bar("a", 0.0)], "segments": [twice], "times": 2, "rest": 1, "ending": [bar("c", 0.0)] });
    let studio = studio(only(piece.clone()))
        .clip("both", json!({ "sequence": [only(piece), { "sound": "hit" }] }));
    let expected = Arrangement::new(14.0)
        .whole("a", &[0.0])
        .whole("b", &[1.75, 3.75, 6.75, 8.75])
        .whole("c", &[11.0]);
    let (mut take, _) = started(&studio);
    expected.assert_is(&take.left(14.0));
    let last = take.notices.iter().find(|notice| matches!(notice, Notice::Ended { .. }));
    assert!(
        matches!(last, Some(Notice::Ended { frame, why: Ending::Finished, .. }) if frame.0 == 648_000),
        "{last:?}"
    );
    expected.whole("hit", &[13.0]).assert_is(&studio.left(14.0, json!([{ "play": "both" }])));
}

#[test]
fn a_finish_leads_to_the_ending_at_its_point() {
    let ending = |sync: &str| json!({ "segments": [bar("a", 0.0)], "ending": [bar("b", 0.25)], "endSync": sync });
    let steps = with(moods(&[]), json!([{ "at": 2.4, "finish": "it" }]));
    let first = || Arrangement::new(7.0).whole("a", &[0.0]);
    first()
        .whole("a", &[2.0])
        .whole("b", &[3.75])
        .assert_is(&studio(only(ending("exit"))).left(7.0, steps.clone()));
    let heard = studio(only(ending("beat"))).left(7.0, steps.clone());
    first().part("a", 2.0, 2.0, 3.0).whole("b", &[2.75]).assert_is(&heard);

    let (mut take, it) = started(&studio(only(json!({ "segments": [bar("a", 0.0)] }))));
    take.engine.finish(it);
    first().assert_is(&take.left(7.0));
    assert!(!take.engine.is_alive(it));
}

#[test]
fn a_shuffle_plays_all_in_each_pass_and_none_twice_running() {
    let order = order_of(json!({ "order": "shuffle" }), &[1.0; 4]);
    assert!(order.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(order.chunks_exact(4).all(|pass| (0..4).all(|index| pass.contains(&index))));
    assert!(order.chunks_exact(4).collect::<std::collections::BTreeSet<_>>().len() > 15);
}

#[test]
fn a_weighted_order_goes_by_the_weights() {
    let order = order_of(json!({ "order": "weighted" }), &[3.0, 1.0, 0.0]);
    let count = |index| order.iter().filter(|it| **it == index).count();
    assert!((160..200).contains(&count(0)) && count(0) + count(1) == order.len(), "{order:?}");
}

#[test]
fn a_rest_is_drawn_from_its_range() {
    let segment = json!({ "sound": "tick", "bpm": 240, "bars": 0.25, "rest": [0.25, 0.75] });
    let ticks = onsets(&studio(only(json!({ "segments": [segment] }))).left(30.0, moods(&[])));
    let gaps = || ticks.windows(2).map(|pair| pair[1] - pair[0]);
    assert!(
        (24_000..27_000).contains(&gaps().min().unwrap())
            && (45_000..=48_000).contains(&gaps().max().unwrap())
    );
}
