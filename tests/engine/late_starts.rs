//! Starting far into a repeat.

use foley::{Emit, Listener, Play, Seconds};
use foley_tests::{
    measure::{onsets, peak},
    signal::{frame, noise},
    studio::Studio,
};
use serde_json::{Value, json};

fn drips() -> Value {
    json!({ "repeat": { "sound": "tick" }, "wait": [0.05, 0.15], "waitFrom": "start" })
}

fn from(studio: &Studio, offset: f64, seconds: f64) -> Vec<f32> {
    studio.left(seconds, json!([{ "play": "it", "offset": offset }]))
}

#[test]
fn in_format_2_a_start_days_in_sounds_at_once_and_at_its_usual_rate() {
    let studio = Studio::new(json!({ "format": 2 })).clip("it", drips());
    for offset in [14_400.0, 600_000.0] {
        let drips = onsets(&from(&studio, offset, 10.0));
        assert!(drips[0] <= frame(0.15) && (90..110).contains(&drips.len()), "{drips:?}");
    }
}

#[test]
fn in_format_1_a_late_start_has_the_picks_and_waits_of_playing_from_the_top() {
    let takes = json!({ "random": [{ "sound": "tick" }, { "sound": "blip" }, { "sound": "blip", "gain": [0.1, 1] }], "avoidLast": 1 });
    let studio = Studio::plain()
        .sound("blip", noise(1, 50))
        .clip("it", json!({ "repeat": takes, "wait": [0.001, 0.02] }));
    let late = from(&studio, 40.0, 1.0);
    assert!(peak(&late) > 0.1 && late[frame(0.02)..] == from(&studio, 0.0, 41.0)[frame(40.02)..]);
}

#[test]
fn in_format_1_four_hours_are_caught_up_with_in_a_few_quanta() {
    assert!(onsets(&from(&Studio::plain().clip("it", drips()), 14_400.0, 1.0))[0] <= frame(0.18));
}

#[test]
fn a_repeat_with_nothing_random_keeps_its_phase_in_either_format() {
    for format in [1, 2] {
        let clip = json!({ "repeat": { "sound": "tick" }, "wait": 0.25, "waitFrom": "start" });
        let heard =
            from(&Studio::new(json!({ "format": format })).clip("it", clip), 500_000.1, 1.0);
        assert_eq!(onsets(&heard), [0.15, 0.4, 0.65, 0.9].map(frame));
    }
}

#[test]
fn a_seek_and_a_waking_emitter_sound_at_once_too() {
    let studio =
        Studio::new(json!({ "format": 2 })).event("it", json!({ "is3D": true, "clip": drips() }));
    let mut take = studio.start();
    let it = take.engine.play(Play::new("it")).unwrap();
    take.left(0.1);
    take.engine.seek(it, Seconds(14_400.0)).unwrap();
    assert!(peak(&take.left(0.2)[frame(0.02)..]) > 0.1);

    let mut take = studio.start();
    take.engine.add_emitter(Emit::new("it").position([900, 0, 0])).unwrap();
    (0..600).for_each(|_| _ = take.left(1.0));
    take.engine.set_listener(Listener::at([900, 0, 0])).unwrap();
    assert!(peak(&take.frames(12, |_, _| {})) > 0.0);
}
