//! Tempo, transitions, stingers, beats and markers.

use foley::{Grid, Notice, Pitch, Play, Refusal};
use foley_tests::{
    measure::{difference, onsets},
    signal::{frame, noise},
    studio::Studio,
};
use serde_json::{Value, json};

/// At 130 beats a minute no beat falls on the edge of a quantum.
fn beat(number: u32) -> usize {
    frame(f64::from(number) * 60.0 / 130.0)
}

fn studio(clip: Value) -> Studio {
    let studio =
        Studio::new(json!({ "parameters": [{ "name": "mood", "labels": ["calm", "tense"] }] }));
    let studio = studio
        .sound("hush", vec![0.0; 100])
        .sound("a", noise(1, 10_007))
        .sound("b", noise(2, 50_000));
    studio.event("score", json!({ "tempo": { "bpm": 130, "beatsPerBar": 3 }, "clip": clip }))
}

fn switch(sync: &str, calm: Value, tense: Value) -> Value {
    let mut cases = [calm, tense];
    (cases[0]["when"], cases[1]["when"]) = (json!("calm"), json!("tense"));
    json!({ "switch": "mood", "sync": sync, "cases": cases })
}

fn looped(id: &str) -> Value {
    json!({ "sound": id, "loop": true })
}

fn turning_tense(at: f64, pitch: f64) -> Value {
    json!([{ "play": "score", "pitch": pitch }, { "at": at, "parameter": "mood", "value": "tense" }])
}

#[test]
fn a_transition_lands_on_the_exact_frame_of_the_next_beat_or_bar() {
    for (sync, expected) in [("beat", beat(2)), ("bar", beat(3))] {
        let heard =
            studio(switch(sync, looped("hush"), looped("b"))).left(2.0, turning_tense(0.5, 1.0));
        assert_eq!(onsets(&heard), [expected]);
        assert_eq!(heard[expected..][..9000], noise(2, 9000));
    }
}

#[test]
fn a_change_taken_back_before_the_bar_changes_nothing() {
    let steps = json!([{ "play": "score" }, { "at": 0.5, "parameter": "mood", "value": "tense" }, { "at": 1, "parameter": "mood", "value": "calm" }]);
    let studio = studio(switch("bar", looped("a"), looped("b")));
    assert!(studio.left(2.0, steps) == studio.left(2.0, json!([{ "play": "score" }])));
}

#[test]
fn a_transition_at_the_end_joins_as_if_the_pieces_were_one_file() {
    let (a, b) = (noise(1, 10_007), noise(2, 50_000));
    let halves = json!({ "sequence": [{ "sound": "a", "cut": { "end": 0.1 } }, { "sound": "a", "cut": { "start": 0.1 } }], "loop": true });
    for calm in [looped("a"), halves, json!({ "layers": [looped("a"), looped("hush")] })] {
        for (pitch, laps) in [(1.0, 3), (1.37, 4)] {
            let studio = studio(switch("end", calm.clone(), looped("b")))
                .sound("joined", [a.repeat(laps), b.repeat(2)].concat());
            let joined = studio.left(1.5, json!([{ "play": "joined", "pitch": pitch }]));
            let error = difference(&studio.left(1.5, turning_tense(0.5, pitch)), &joined);
            assert!(error < 2e-6, "{calm} at {pitch}: {error}");
        }
    }
}

#[test]
fn keep_position_brings_a_stem_in_where_it_would_have_been() {
    let mut clip =
        switch("beat", looped("a"), json!({ "sequence": [{ "sound": "a" }, looped("b")] }));
    clip["keepPosition"] = json!(true);
    let studio = studio(clip);
    let always_tense =
        studio.left(3.0, json!([{ "play": "score", "parameters": { "mood": "tense" } }]));
    assert_eq!(
        studio.left(3.0, turning_tense(1.5, 1.0))[beat(4) + 512..],
        always_tense[beat(4) + 512..]
    );
}

#[test]
fn stingers_land_on_the_grid_from_a_case_or_from_the_game() {
    let tense = json!({ "sound": "hush", "loop": true, "stinger": { "sound": "tick" } });
    let heard = studio(switch("beat", looped("hush"), tense)).left(4.0, json!([
        { "at": 0.01, "play": "score", "as": "score" }, { "at": 0.1, "parameter": "mood", "value": "tense" },
        { "at": 1, "play": "tick", "sync": { "to": "score" } }, { "at": 1.5, "play": "tick", "sync": { "to": "score", "on": "bar" } }]));
    assert_eq!(onsets(&heard), [1, 3, 6].map(|number| beat(number) + 480));
}

#[test]
fn a_synced_start_follows_its_leader_through_a_pause_a_seek_and_a_change_of_pitch() {
    let bar = beat(3) as f64 / 48_000.0;
    for (changes, expected) in [
        (json!([{ "at": 0.4, "pause": "m" }, { "at": 1.6, "resume": "m" }]), bar + 1.2),
        (
            json!([{ "at": 0.4, "bus": "music", "paused": true }, { "at": 1.6, "bus": "music", "paused": false }]),
            bar + 1.2,
        ),
        (json!([{ "at": 0.4, "seek": "m", "to": 2 }]), 0.4 + 2.0 * bar - 2.0),
        (json!([{ "at": 0.4, "set": "m", "pitch": 0.5 }]), 0.4 + 2.0 * (bar - 0.4)),
    ] {
        let mut steps = vec![
            json!({ "play": "score", "as": "m", "bus": "music" }),
            json!({ "at": 0.2, "play": "tick", "sync": { "to": "m", "on": "bar" } }),
        ];
        steps.extend_from_slice(changes.as_array().unwrap());
        let ticks = onsets(&studio(looped("hush")).left(3.0, json!(steps)));
        assert!(
            matches!(ticks[..], [at] if at.abs_diff(frame(expected)) < frame(0.02)),
            "{changes}: {ticks:?}"
        );
    }
}

#[test]
fn a_synced_start_lands_on_the_very_frame_of_the_bar_that_its_paused_leader_reports() {
    let mut take = studio(looped("hush")).start();
    let leader = take.engine.play("score").unwrap();
    let heard = take.frames(180, |engine, number| match number {
        10 => _ = engine.play(Play::new("tick").sync_to(leader, Grid::Bar)).unwrap(),
        20 => engine.pause(leader, foley::Seconds(0.1)).unwrap(),
        70 => engine.resume(leader, foley::Seconds(0.0)).unwrap(),
        _ => {}
    });
    let second_bar = take.notices.iter().filter_map(|notice| match notice {
        Notice::Beat { frame, bar: 1, beat: 0, .. } => Some(frame.0 as usize),
        _ => None,
    });
    assert_eq!(onsets(&heard), Vec::from_iter(second_bar));
}

#[test]
fn syncing_to_an_event_with_no_tempo_is_refused() {
    let mut take = Studio::plain().start();
    let leader = take.engine.play("dc").unwrap();
    assert_eq!(
        take.engine.play(Play::new("tick").sync_to(leader, Grid::Beat)),
        Err(Refusal::NoTempo)
    );
}

#[test]
fn every_beat_is_reported_once_on_its_frame_with_no_drift_even_while_virtual() {
    let mut take = studio(looped("a")).start();
    take.engine.play(Play::new("score").volume(foley::Gain(0.0))).unwrap();
    take.left(120.1);
    let beats = take.notices.iter().filter_map(|notice| match notice {
        Notice::Beat { frame, bar, beat, .. } => Some((frame.0 as usize, *bar as u32, *beat)),
        _ => None,
    });
    assert_eq!(
        beats.collect::<Vec<_>>(),
        (0..=260).map(|number| (beat(number), number / 3, number % 3)).collect::<Vec<_>>()
    );
}

#[test]
fn markers_in_a_sound_come_on_each_lap_and_those_on_the_event_once() {
    let sound = json!({ "sound": "noise", "loop": true, "loopStart": 0.5, "markers": [{ "name": "intro", "at": 0.25 }, { "name": "lap", "at": 0.5 }] });
    let mut take = Studio::plain()
        .event("it", json!({ "markers": [{ "name": "once", "at": 1.25 }], "clip": sound }))
        .start();
    take.engine.play(Play::new("it").pitch(Pitch(2.0))).unwrap();
    take.left(0.9);
    let markers = take.notices.iter().filter_map(|notice| match notice {
        Notice::Marker { frame, name, .. } => Some((frame.0, &**name)),
        _ => None,
    });
    assert_eq!(
        markers.collect::<Vec<_>>(),
        [(6000, "intro"), (12_000, "lap"), (24_000, "lap"), (30_000, "once"), (36_000, "lap")]
    );
}
