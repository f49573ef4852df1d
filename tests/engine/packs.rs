//! The rules of packs.

use foley::{Ending, Notice};
use foley_tests::{
    measure::{decibels, onsets, peak},
    signal::frame,
    studio::Studio,
};
use serde_json::{Value, json};

use crate::{assert_near, containers::numbers};

fn studio(layers: Value) -> Studio {
    Studio::plain()
        .sound("ramp", (0..48_000).map(|frame| (frame + 1) as f32 / 65_536.0).collect())
        .pack("it", layers)
}

fn fires(count: u32, gap: f64) -> Value {
    (0..count)
        .map(|index| json!({ "at": f64::from(index) * gap, "rig": "hero", "play": "it" }))
        .collect()
}

fn three_ticks() -> Value {
    json!([{ "id": "tick", "gain": 0.125 }, { "id": "tick", "gain": 0.25 }, { "id": "tick", "gain": 0.375 }])
}

#[test]
fn all_layers_play_and_their_gains_multiply() {
    let layers = json!([{ "gain": 2, "variations": [{ "id": "tick", "gain": 0.25 }] }, { "variations": [{ "id": "tick" }] },
        { "gain": 0, "variations": [{ "id": "tick" }] }]);
    let mut studio = Studio::plain();
    studio
        .0
        .packs
        .insert_json(
            "it",
            json!({ "format": 2, "masterVolume": 0.5, "layers": layers }).to_string(),
        )
        .unwrap();
    assert_eq!(studio.left(0.01, fires(1, 0.0))[0], 0.375);
}

#[test]
fn a_variation_never_plays_twice_running() {
    let picks =
        numbers(&studio(json!([{ "variations": three_ticks() }])).left(0.3, fires(300, 0.001)));
    assert!(picks.len() == 300 && picks.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(
        picks.windows(3).any(|run| run[0] == run[2])
            && picks.windows(3).any(|run| run[0] != run[2])
    );
}

#[test]
fn a_delay_is_scaled_by_a_fresh_factor_from_0_8_to_1_2() {
    let starts = onsets(
        &studio(json!([{ "delaySec": 0.01, "variations": [{ "id": "tick" }] }]))
            .left(6.0, fires(300, 0.02)),
    );
    let delays: Vec<usize> = starts.iter().map(|start| start % 960).collect();
    assert_near(*delays.iter().min().unwrap() as f64, 386.0, 2.0);
    assert_near(*delays.iter().max().unwrap() as f64, 574.0, 2.0);
}

#[test]
fn a_cut_is_ignored_when_tiny_and_clamped_when_past_the_end() {
    for (start, end, first, frames) in [
        (0.25, 0.5, 12_000, 12_000),
        (0.30, 0.31, 0, 48_000),
        (0.5, 0.2, 0, 48_000),
        (0.75, 9.0, 36_000, 12_000),
    ] {
        let layers =
            json!([{ "variations": [{ "id": "ramp", "cut": { "start": start, "end": end } }] }]);
        let heard = studio(layers).left(1.1, fires(1, 0.0));
        assert_eq!(heard[0], (first + 1) as f32 / 65_536.0);
        assert_eq!(heard.iter().filter(|sample| **sample != 0.0).count(), frames);
    }
}

#[test]
fn a_looped_cut_repeats_at_its_clamped_length() {
    let heard = studio(json!([{ "loop": true, "variations": [{ "id": "ramp", "cut": { "start": 0.9, "end": 5 } }] }])).left(0.3, fires(1, 0.0));
    assert!(heard[0] > 0.0 && heard[..4800] == heard[4800..9600] && heard[..4800] == heard[9600..]);
}

#[test]
fn exp_is_a_line_over_60_db_and_linear_one_in_amplitude() {
    for (curve, quarter_in) in [(Value::Null, -45.0), (json!("linear"), decibels(0.25))] {
        let fade = json!({ "time": 0.4, "curve": curve });
        let studio = studio(
            json!([{ "loop": true, "fadeIn": fade, "fadeOut": fade, "variations": [{ "id": "dc" }] }]),
        );
        let heard =
            studio.left(2.1, json!([{ "play": "it", "as": "it" }, { "at": 1.6, "stop": "it" }]));
        assert_near(decibels(heard[frame(0.1)] / 0.5), quarter_in, 0.05);
        assert_eq!(heard[frame(1.599)], 0.5);
        assert_near(decibels(heard[frame(1.9)] / 0.5), quarter_in, 0.05);
        assert_eq!(peak(&heard[frame(2.0)..]), 0.0);
    }
}

#[test]
fn a_retrigger_fades_only_layers_with_a_fade_out_and_only_on_the_same_rig() {
    let layers = json!([{ "gain": 0.5, "fadeOut": { "time": 0.1 }, "variations": [{ "id": "dc" }] },
        { "gain": 0.125, "variations": [{ "id": "dc" }] }]);
    for (second, expected) in [("hero", 0.25 + 2.0 * 0.0625), ("other", 2.0 * 0.3125)] {
        let heard = studio(layers.clone()).left(
            0.6,
            json!([{ "rig": "hero", "play": "it" }, { "at": 0.2, "rig": second, "play": "it" }]),
        );
        assert_eq!(heard[frame(0.5)], expected);
    }
}

#[test]
fn an_every_layer_waits_first_and_fires_new_variations_until_stopped() {
    let studio =
        studio(json!([{ "every": { "min": 0.05, "max": 0.1 }, "variations": three_ticks() }]));
    let heard = studio.left(6.0, json!([{ "play": "it", "as": "it" }, { "at": 5, "stop": "it" }]));
    let starts = [vec![0], onsets(&heard)].concat();
    assert!(starts.windows(2).all(|pair| (2400..=4800).contains(&(pair[1] - pair[0]))));
    assert!((frame(4.9)..frame(5.01)).contains(starts.last().unwrap()));
    assert!(numbers(&heard).windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_one_shot_pack_ends_by_itself_on_its_last_frame() {
    let mut take =
        studio(json!([{ "variations": [{ "id": "tick" }] }, { "variations": [{ "id": "dc" }] }]))
            .start();
    take.engine.play("it").unwrap();
    take.left(1.1);
    assert!(
        matches!(take.notices[..], [Notice::Started { .. }, Notice::Ended { frame, why: Ending::Finished, .. }] if frame.0 == 48_000)
    );
}
