//! What the game can ask of music, and is told of it.

use foley::{Frame, Grid, Notice, Pitch, Play, Refusal, Seconds, Upcoming};
use foley_tests::signal::frame;
use serde_json::json;

use super::{Arrangement, beats, started, studio, three_pieces};

fn bridged() -> foley_tests::studio::Studio {
    let via = json!({ "sound": "d", "bpm": 90, "beatsPerBar": 3, "bars": 1, "cues": [{ "name": "roll", "bar": 0, "beat": 2 }] });
    studio(three_pieces(json!([{ "sync": "bar", "via": via }])))
}

#[test]
fn the_piece_bar_beat_and_tempo_are_those_of_the_segment_that_leads() {
    let (mut take, it) = started(&bridged());
    let mut answers = Vec::new();
    for seconds in [0.75, 2.25, 1.5] {
        take.left(seconds);
        take.engine.set_parameter("mood", "fight").unwrap();
        let status = take.engine.music(it).unwrap();
        let time = status.time.unwrap();
        answers.push(json!([
            status.piece,
            status.is_bridge,
            time.bar,
            time.beat,
            time.beats_per_bar,
            time.bpm
        ]));
    }
    let expected = json!([
        ["explore", false, 0, 1.5, 4, 120.0],
        ["fight", true, 0, 1.5, 3, 90.0],
        ["fight", false, 0, 1.0, 4, 120.0]
    ]);
    assert_eq!(json!(answers), expected);
    assert_eq!(take.engine.playing_case(it, "mood").unwrap().label, Some("fight"));
    assert_eq!(take.engine.next_on(it, Grid::Bar), Some(Frame(6 * 48_000)));
    assert_eq!(take.engine.music_at(it, Frame(7 * 48_000)).unwrap().time.unwrap().beat, 2.0);
    let pieces = take.notices.iter().filter_map(|notice| match notice {
        Notice::Piece { frame, piece, .. } => Some((frame.0, piece.as_deref())),
        _ => None,
    });
    assert_eq!(Vec::from_iter(pieces), [(0, Some("explore")), (192_000, Some("fight"))]);
}

#[test]
fn a_play_can_be_synced_to_the_beat_of_music() {
    let (mut take, it) = started(&bridged());
    let mut heard = take.left(0.1);
    take.engine.set_parameter("mood", "sneak").unwrap();
    heard.extend(take.left(2.0));
    take.engine.play(Play::new("hit").sync_to(it, Grid::Beat)).unwrap();
    heard.extend(take.left(1.4));
    let music = Arrangement::new(3.5).whole("a", &[0.0]).whole("d", &[2.0]);
    music.whole("hit", &[2.0 + 2.0 / 3.0]).assert_is(&heard);
}

#[test]
fn each_beat_cue_and_piece_is_told_once_the_chosen_time_early() {
    let (mut take, it) = started(&bridged());
    take.engine.set_pitch(it, Pitch(1.25), Seconds(0.0)).unwrap();
    take.left(0.05);
    take.engine.notify_ahead(it, Seconds(0.2)).unwrap();
    take.engine.set_parameter("mood", "fight").unwrap();
    let (mut early_beats, mut others) = (Vec::new(), Vec::new());
    for _ in 0..500 {
        let known = take.notices.len();
        take.left(0.01);
        for notice in &take.notices[known..] {
            let Notice::Ahead { frame: at, what, .. } = notice else { continue };
            let notice = at.0 as usize - take.engine.now().0 as usize;
            assert!((frame(0.18)..=frame(0.2)).contains(&notice), "{notice} frames for {what:?}");
            match what {
                Upcoming::Beat { bar, beat, .. } => early_beats.push((at.0 as usize, *bar, *beat)),
                other => others.push(other.clone()),
            }
        }
    }
    take.engine.notify_ahead(it, Seconds(0.0)).unwrap();
    take.left(0.2);
    assert_eq!(early_beats, beats(&take)[1..]);
    assert_eq!(others, [Upcoming::Cue("roll".into()), Upcoming::Piece(Some("fight".into()))]);
}

#[test]
fn an_event_with_a_plain_tempo_is_told_of_early_too_and_one_with_none_is_refused() {
    let studio = bridged()
        .event("score", json!({ "tempo": { "bpm": 130 }, "clip": { "sound": "a", "loop": true } }));
    let (mut take, it) = started(&studio);
    take.engine.notify_ahead(it, Seconds(0.3)).unwrap();
    take.frames(290, |_, _| {});
    let early = take.notices.iter().filter_map(|notice| match notice {
        Notice::Ahead { frame, what: Upcoming::Beat { bar, beat, .. }, .. } if frame.0 > 0 => {
            Some((frame.0 as usize, *bar, *beat))
        }
        _ => None,
    });
    let early = Vec::from_iter(early);
    take.left(0.3);
    assert_eq!(early, beats(&take)[1..]);
    let plain = take.engine.play("a").unwrap();
    assert_eq!(take.engine.notify_ahead(plain, Seconds(0.3)), Err(Refusal::NoTempo));
    assert_eq!(take.engine.notify_ahead(it, Seconds(11.0)), Err(Refusal::InvalidNumber));
    assert!(take.engine.music(it).is_none() && take.engine.save_music(it).is_none());
}
