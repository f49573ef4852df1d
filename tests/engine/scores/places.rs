//! Saving where music is, and going on from there.

use foley::{Document, MusicPlace, Play};
use foley_tests::{signal::frame, studio::Studio};
use serde_json::json;

use super::{Arrangement, bar, moods, piece, started, studio, three_pieces, with};

/// The score's `lookAhead`, after which restored music is first heard.
const WAIT: f64 = 0.1;

/// The limiter's look-ahead. The place is that of the mix, which is so far ahead of the output.
const MIXED_AHEAD: f64 = 128.0 / 48_000.0;

fn restored(studio: &Studio, place: &MusicPlace, mood: &str, seconds: f64) -> Vec<f32> {
    let mut take = studio.start();
    take.engine.set_parameter("mood", mood).unwrap();
    take.engine.play(Play::new("score").restore(place)).unwrap();
    take.left(seconds)
}

#[test]
fn a_stored_place_goes_on_in_another_engine_with_the_same_order_and_rests() {
    let mut explore =
        piece("explore", [bar("a", 0.0), bar("b", 0.25), bar("c", 0.0), bar("d", 0.1)]);
    (explore["order"], explore["rest"]) = (json!("shuffle"), json!([0.5, 1]));
    let studio = studio(json!({ "pieces": [explore] }));
    for at in [3.2, 8.64, 11.2] {
        let (mut take, it) = started(&studio);
        take.left(at);
        let place = take.engine.save_music(it).unwrap();
        let read = MusicPlace::from_json(place.to_json().as_bytes()).into_result().unwrap();
        assert_eq!(serde_json::from_value::<MusicPlace>(json!(place)).unwrap(), read);
        assert_eq!((&read, read.piece()), (&place, Some("explore")));
        let original = take.left(15.0 + MIXED_AHEAD).split_off(frame(MIXED_AHEAD));
        let again = restored(&studio, &read, "explore", 15.0 + WAIT);
        Arrangement { samples: original, skipped: Vec::new() }
            .skip(0.0, 0.01)
            .assert_is(&again[frame(WAIT)..]);
    }
}

#[test]
fn a_script_restores_a_place_in_a_bridge_and_where_other_pieces_were_left() {
    let rules =
        json!([{ "to": "sneak", "sync": "beat", "via": bar("d", 0.0) }, { "start": "resume" }]);
    let steps = json!([{ "at": 2, "saveMusic": "it", "as": "save" }, { "at": 2, "stop": "it" },
        { "at": 3, "play": "score", "restore": "save" }]);
    let heard = studio(three_pieces(rules))
        .left(7.0, with(moods(&[(0.7, "sneak"), (5.0, "explore")]), steps));
    let before = Arrangement::new(7.0).part("a", 0.0, 0.0, 1.0).part("d", 1.0, 1.0, 2.0);
    before.part("d", 2.1, 3.1, 9.0).whole("c", &[4.1]).part("a", 5.1, 6.1, 9.0).assert_is(&heard);
}

#[test]
fn a_place_outlives_edits_to_the_score_and_gives_way_to_the_parameter_by_the_rules() {
    let (mut take, it) = started(&studio(three_pieces(json!([]))));
    take.left(1.2 - MIXED_AHEAD);
    let place = take.engine.save_music(it).unwrap();
    let (explore, sneak) = (piece("explore", [bar("a", 0.0)]), piece("sneak", [bar("c", 0.0)]));
    let heard = restored(&studio(json!({ "pieces": [sneak, explore] })), &place, "sneak", 2.0);
    Arrangement::new(2.0).part("a", -1.1, WAIT, 9.0).whole("c", &[0.9]).assert_is(&heard);
    let heard = restored(&studio(json!({ "pieces": [sneak] })), &place, "sneak", 2.0);
    Arrangement::new(2.0).whole("c", &[0.0]).assert_is(&heard);
}

#[test]
fn a_place_that_has_been_tampered_with_plays_on_or_is_refused() {
    let studio = studio(three_pieces(json!([])));
    for at in [
        json!({ "piece": "explore", "step": 63, "repeat": 63, "pass": u32::MAX, "bars": u32::MAX }),
        json!({ "piece": "explore", "beats": 1e7, "repeat": 63, "pass": u32::MAX, "bars": u32::MAX }),
        json!({ "piece": "explore", "part": "intro" }),
        json!({ "part": "over", "beats": -1e7 }),
    ] {
        let text = json!({ "format": 1, "at": at, "bridge": { "transition": 7 }, "left": [at] })
            .to_string();
        let place = MusicPlace::from_json(text.as_bytes()).into_result().unwrap();
        let heard = restored(&studio, &place, "explore", 3.0);
        assert!(foley_tests::measure::rms(&heard[frame(2.5)..]) > 0.01, "{at}");
    }
    let problems = MusicPlace::from_json(br#"{ "format": 2, "at": {} }"#).problems.to_string();
    assert!(problems.contains("format"), "{problems}");
}
