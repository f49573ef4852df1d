//! Each kind of clip.

use foley_tests::{measure::onsets, signal::frame, studio::Studio};
use serde_json::{Value, json};

use crate::assert_near;

/// Ticks that can be told apart: the `n`th, from 1, has the height `n / 16`.
fn ticks(count: u32) -> Vec<Value> {
    (1..=count).map(|number| json!({ "sound": "tick", "gain": f64::from(number) / 8.0 })).collect()
}

pub fn numbers(samples: &[f32]) -> Vec<u32> {
    onsets(samples).iter().map(|at| (samples[*at] * 16.0).round() as u32).collect()
}

fn picks(clip: Value, plays: u32) -> Vec<u32> {
    let steps = (0..plays).map(|index| json!({ "at": f64::from(index) * 0.001, "play": "it" }));
    numbers(&Studio::plain().clip("it", clip).left(f64::from(plays) * 0.001, steps.collect()))
}

fn once(clip: Value, seconds: f64) -> Vec<f32> {
    Studio::plain().clip("it", clip).left(seconds, json!([{ "play": "it" }]))
}

#[test]
fn random_follows_its_weights_and_never_picks_a_zero() {
    let mut children = ticks(3);
    (children[0]["weight"], children[2]["weight"]) = (json!(3), json!(0));
    let picks = picks(json!({ "random": children }), 2000);
    assert_near(picks.iter().filter(|pick| **pick == 1).count() as f64, 1500.0, 70.0);
    assert!(picks.len() == 2000 && !picks.contains(&3));
}

#[test]
fn random_avoids_the_last_n_as_far_as_a_child_remains() {
    for (avoided, gap) in [(2, 3), (9, 4)] {
        let picks = picks(json!({ "random": ticks(4), "avoidLast": avoided }), 200);
        assert!(picks.windows(gap).all(|run| !run[1..].contains(&run[0])), "{picks:?}");
        assert_eq!(picks.windows(4).any(|run| run[0] == run[3]), gap == 3);
    }
}

#[test]
fn a_shuffle_plays_each_once_and_never_repeats_across_bags() {
    let picks = picks(json!({ "random": ticks(5), "shuffle": true }), 200);
    assert!(picks.chunks(5).all(|bag| (1..=5).all(|number| bag.contains(&number))));
    assert!(picks.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(picks.chunks(5).any(|bag| bag != &picks[..5]));
}

#[test]
fn a_stepping_sequence_takes_one_child_on_each_play() {
    assert_eq!(picks(json!({ "sequence": ticks(3), "step": true }), 7), [1, 2, 3, 1, 2, 3, 1]);
}

#[test]
fn rests_and_delays_land_on_their_frames_and_follow_the_pitch_above_them() {
    let tick = json!({ "sound": "tick" });
    let clip =
        json!({ "sequence": [tick, { "silence": 0.1 }, tick, { "sound": "tick", "delay": 0.2 }] });
    assert_eq!(onsets(&once(clip, 1.0)), [0, 4801, 14_402]);
    let doubled = json!({ "pitch": 2, "sequence": [{ "silence": 0.1 }, { "sound": "tick", "delay": 0.1, "pitch": 0.5 }] });
    assert_eq!(onsets(&once(doubled, 1.0)), [4800]);
}

#[test]
fn what_follows_layers_waits_for_the_longest() {
    let layers = json!({ "layers": [{ "sound": "tick" }, { "sound": "tick", "delay": 0.25 }, { "silence": 0.5 }] });
    assert_eq!(
        onsets(&once(json!({ "sequence": [layers, { "sound": "tick" }] }), 1.0)),
        [0, 12_000, 24_000]
    );
}

#[test]
fn a_repeat_counts_its_plays_and_waits_from_the_end_or_the_start() {
    let blip = json!({ "sound": "dc", "cut": { "end": 0.05 } });
    assert_eq!(
        onsets(&once(json!({ "repeat": blip, "wait": 0.1, "count": 3 }), 1.0)),
        [0, 7200, 14_400]
    );
    let from_start =
        json!({ "repeat": blip, "wait": 0.1, "count": 3, "waitFrom": "start", "waitFirst": true });
    assert_eq!(onsets(&once(from_start, 1.0)), [4800, 9600, 14_400]);
}

#[test]
fn ranges_are_drawn_afresh_on_each_play() {
    let samples =
        once(json!({ "repeat": { "sound": "tick", "gain": [0.5, 1] }, "wait": [0.01, 0.02] }), 5.0);
    let starts = onsets(&samples);
    let spread = |values: Vec<f64>| {
        (
            values.iter().copied().fold(f64::MAX, f64::min),
            values.iter().copied().fold(0.0, f64::max),
        )
    };
    let (shortest, longest) =
        spread(starts.windows(2).map(|pair| (pair[1] - pair[0] - 1) as f64).collect());
    assert!(
        (480.0..490.0).contains(&shortest) && (950.0..=960.0).contains(&longest),
        "{shortest} {longest}"
    );
    let (softest, loudest) = spread(starts.iter().map(|at| samples[*at].into()).collect());
    assert!(
        (0.25..0.255).contains(&softest) && (0.495..=0.5).contains(&loudest),
        "{softest} {loudest}"
    );
}

#[test]
fn loop_on_a_play_makes_any_event_start_over() {
    let studio = Studio::plain()
        .clip("it", json!({ "sequence": [{ "sound": "tick" }, { "silence": 0.1 }] }));
    assert_eq!(
        onsets(&studio.left(0.25, json!([{ "play": "it", "loop": true }]))),
        [0, frame(0.1) + 1, frame(0.2) + 2]
    );
}
