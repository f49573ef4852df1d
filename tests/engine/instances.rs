//! Stopping, pausing, seeking and scheduling instances.

use foley::{Ending, Frame, Gain, Notice, Play, Refusal, Seconds};
use foley_tests::{
    measure::{amplitude, difference, onsets, peak},
    signal::{frame, noise},
    studio::Studio,
};
use serde_json::json;

use crate::assert_near;

#[test]
fn a_stop_leaves_all_before_it_untouched_and_is_silent_within_11_ms() {
    let heard = Studio::plain()
        .left(0.5, json!([{ "play": "dc", "as": "it" }, { "at": 0.2501, "stop": "it" }]));
    assert!(heard[..frame(0.2501)].iter().all(|sample| *sample == 0.5));
    assert_eq!(peak(&heard[frame(0.2611)..]), 0.0);
}

#[test]
fn a_fade_out_inside_a_sequence_runs_on_across_its_seams() {
    let part = json!({ "sound": "dc", "cut": { "end": 0.05 }, "fadeOut": 0.4 });
    let studio = Studio::plain().clip("it", json!({ "sequence": [part], "loop": true }));
    let heard =
        studio.left(0.6, json!([{ "play": "it", "as": "it" }, { "at": 0.08, "stop": "it" }]));
    assert_near(heard[frame(0.28)], 0.25, 1e-4);
    assert_eq!(heard[frame(0.48)], 0.0);
}

#[test]
fn a_second_and_shorter_fade_takes_over_from_the_level_reached() {
    let stops = json!([{ "play": "dc", "as": "it" }, { "at": 0.08, "stop": "it", "fade": 0.8 }, { "at": 0.48, "stop": "it", "fade": 0.08 }]);
    let heard = Studio::plain().left(0.7, stops);
    assert_near(heard[frame(0.48)], 0.25, 1e-5);
    assert_near(heard[frame(0.52)], 0.125, 1e-5);
    assert_eq!(heard[frame(0.56)], 0.0);
}

#[test]
fn volume_and_pitch_arrive_when_their_ramp_ends() {
    let heard = Studio::plain().left(0.9, json!([{ "play": "dc", "as": "it" }, { "at": 0.08, "set": "it", "volume": 0, "fade": 0.4 }]));
    assert_near(heard[frame(0.28)], 0.25, 1e-4);
    assert_eq!(heard[frame(0.48)], 0.0);
    let heard = Studio::plain().left(0.5, json!([{ "play": "sine", "as": "it" }, { "at": 0.08, "set": "it", "pitch": 1.5, "fade": 0.2 }]));
    assert_near(amplitude(&heard[frame(0.3)..], 660.0), 0.5, 1e-3);
}

#[test]
fn a_pause_holds_every_playhead_and_timer() {
    let clip = json!({ "layers": [{ "sound": "noise", "loop": true, "pitch": 1.3 }, { "repeat": { "sound": "tick" }, "wait": [0.01, 0.1] }] });
    let studio = Studio::plain().event("it", json!({ "bus": "music", "clip": clip }));
    let plain = studio.left(1.0, json!([{ "play": "it" }]));
    let by_instance =
        [json!({ "at": 0.16, "pause": "it" }), json!({ "at": 0.648, "resume": "it" })];
    let by_bus = [
        json!({ "at": 0.16, "bus": "master", "paused": true }),
        json!({ "at": 0.648, "bus": "master", "paused": false }),
    ];
    for [pause, resume] in [by_instance, by_bus] {
        let paused = studio.left(1.48, json!([{ "play": "it", "as": "it" }, pause, resume]));
        // The playhead stands from the end of the 8 ms ramp.
        assert_eq!(peak(&paused[frame(0.168)..frame(0.648)]), 0.0);
        assert_eq!(paused[frame(0.656)..], plain[frame(0.176)..]);
    }
}

#[test]
fn a_seek_lands_where_the_same_instance_would_have_been() {
    let part = |id| json!({ "sound": id, "cut": { "end": 0.3 }, "gain": [0.5, 1] });
    let clip = json!({ "sequence": [{ "random": [part("noise"), part("sine"), part("low")], "avoidLast": 1 }, { "silence": [0, 0.1] }], "loop": true });
    let studio = Studio::plain().clip("it", clip);
    let plain = studio.left(3.0, json!([{ "play": "it" }]));
    for to in [0.0, 0.1234, 1.9] {
        let sought = studio.left(
            1.8,
            json!([{ "play": "it", "as": "it" }, { "at": 0.8, "seek": "it", "to": to }]),
        );
        assert_eq!(sought[frame(0.81)..], plain[frame(to + 0.01)..frame(to + 1.0)], "to {to}");
    }
}

#[test]
fn a_seek_an_hour_into_a_sequence_catches_up_exactly() {
    let studio = Studio::plain().clip(
        "it",
        json!({ "sequence": [{ "sound": "noise", "cut": { "end": 0.5 } }], "loop": true }),
    );
    let heard = studio.left(0.25, json!([{ "play": "it", "offset": 3600.25 }]));
    assert_eq!(heard[frame(0.1)..], noise(0, 24_000)[frame(0.35)..]);
}

#[test]
fn an_instance_reports_its_position_through_pitch_pause_and_seek() {
    let mut take = Studio::plain().start();
    let it = take.engine.play(Play::new("noise").looping(true).pitch(foley::Pitch(2.0))).unwrap();
    take.left(1.0);
    assert_near(take.engine.status(it).unwrap().position.0, 2.0, 0.011);
    take.engine.pause(it, Seconds(0.0)).unwrap();
    take.left(0.5);
    take.engine.seek(it, Seconds(0.25)).unwrap();
    take.left(0.5);
    let status = take.engine.status(it).unwrap();
    assert!(status.is_paused && status.position == Seconds(0.25), "{status:?}");
    take.engine.stop(it);
    take.left(0.01);
    assert_eq!(take.engine.status(it), None);
}

#[test]
fn a_seek_past_the_end_ends_it() {
    let mut take = Studio::plain().start();
    let it = take.engine.play("dc").unwrap();
    take.left(0.1);
    take.engine.seek(it, Seconds(5.0)).unwrap();
    take.left(0.05);
    assert!(!take.engine.is_alive(it));
}

#[test]
fn a_stale_handle_is_harmless_even_when_its_slot_is_used_again() {
    let mut take = Studio::plain().start();
    let old = take.engine.play("tick").unwrap();
    take.left(0.1);
    assert_eq!(take.engine.play("dc").unwrap().slot(), old.slot());
    take.engine.stop(old);
    assert_eq!(take.engine.set_volume(old, Gain(0.0), Seconds(0.0)), Err(Refusal::Stale));
    assert_eq!(take.left(0.5)[frame(0.4)], 0.5);
}

#[test]
fn commands_given_ahead_do_what_they_would_have_done_on_time() {
    let studio = Studio::plain();
    let mut take = studio.start();
    let it = take.engine.play(Play::new("noise").start_at(Frame(1000))).unwrap();
    take.engine.at(Frame(24_001), |engine| engine.stop(it));
    take.engine.at(Frame(12_000), |engine| engine.set_volume(it, Gain(0.5), Seconds(0.1))).unwrap();
    let on_time = json!([{ "at": 1000.0 / 48_000.0, "play": "noise", "as": "it" }, { "at": 0.25, "set": "it", "volume": 0.5, "fade": 0.1 },
        { "at": 24_001.0 / 48_000.0, "stop": "it" }]);
    assert_eq!(difference(&take.left(1.0), &studio.left(1.0, on_time)), 0.0);
}

#[test]
fn a_stop_cancels_a_start_that_has_not_come() {
    let mut take = Studio::plain().start();
    let it = take.engine.play(Play::new("dc").start_at(Frame(9000))).unwrap();
    take.left(0.1);
    take.engine.stop(it);
    assert!(onsets(&take.left(0.5)).is_empty());
    assert!(matches!(take.notices[..], [Notice::Ended { why: Ending::Stopped, .. }]));
}
