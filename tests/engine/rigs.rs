//! Rigs: guards, loops and positions.

use foley::{Backend, Gain, Pitch, Post, Refusal, Request, RigId, Seconds, Tag};
use foley_tests::{
    measure::{amplitude, onsets, peak},
    signal::{frame, side},
    studio::{Studio, Take},
};
use serde_json::{Value, json};

use crate::assert_near;

fn rigged(entries: Value) -> (Take, RigId) {
    let mut take = Studio::plain().profile("hero", entries).profile("bare", json!([])).start();
    let rig = take.engine.rig("hero").unwrap();
    (take, rig)
}

fn hum() -> Value {
    json!({ "event": "hum", "loop": true, "fadeTime": 0.2, "cooldown": 9, "polyphony": 1, "variants": [{ "sound": "dc" }] })
}

#[test]
fn a_request_takes_the_rigs_state_unless_it_brings_its_own() {
    let (mut take, rig) =
        rigged(json!([{ "event": "a", "variants": [{ "sound": "tick", "volume": 0.5 }] },
        { "event": "a", "when": ["aiming"], "variants": [{ "sound": "tick" }] }]));
    take.engine.rig_mut(rig).unwrap().set_state(Tag::AIMING);
    take.engine.post(rig, "a.b").unwrap();
    assert_eq!(peak(&take.left(0.1)), 0.5);
    take.engine.post(rig, Request::new("a").state(Tag::CALM)).unwrap();
    assert_eq!(peak(&take.left(0.1)), 0.25);
    assert_eq!(take.engine.post(rig, "b"), Err(Refusal::NoEntry));
}

#[test]
fn volume_and_pitch_are_the_variants_times_the_requests_and_zero_means_unset() {
    let studio = Studio::plain().profile(
        "hero",
        json!([
        { "event": "set", "variants": [{ "sound": "sine", "volume": 0.5, "pitch": [2, 2] }] },
        { "event": "unset", "variants": [{ "sound": "sine", "volume": 0, "pitch": [0, 0] }] }]),
    );
    for (event, hertz, level) in [("set", 1320.0, 0.125), ("unset", 660.0, 0.25)] {
        let mut take = studio.start();
        let rig = take.engine.rig("hero").unwrap();
        take.engine.post(rig, Request::new(event).volume(Gain(0.5)).pitch(Pitch(1.5))).unwrap();
        assert_near(amplitude(&take.left(0.2)[frame(0.1)..], hertz), level, 1e-3);
    }
}

#[test]
fn a_cooldown_is_per_rig_and_a_refusal_does_not_extend_it() {
    let studio = Studio::plain().profile(
        "hero",
        json!([{ "event": "a", "cooldown": 0.1, "variants": [{ "sound": "tick" }] }]),
    );
    let steps = [(0.0, "hero"), (0.05, "other"), (0.09, "hero"), (0.1, "hero"), (0.15, "hero")];
    let heard = studio
        .left(0.3, json!(steps.map(|(at, rig)| json!({ "at": at, "rig": rig, "post": "a" }))));
    assert_eq!(onsets(&heard), [0, frame(0.05), frame(0.1)]);
}

#[test]
fn a_polyphony_slot_frees_when_its_voice_really_ends_and_a_refusal_starts_no_cooldown() {
    let (mut take, rig) = rigged(
        json!([{ "event": "a", "polyphony": 1, "cooldown": 0.5, "variants": [{ "sound": "dc" }] }]),
    );
    take.engine.post(rig, Request::new("a").pitch(Pitch(0.5))).unwrap();
    take.left(1.9);
    assert_eq!(take.engine.post(rig, "a"), Err(Refusal::Polyphony));
    assert_near(take.left(0.11)[frame(0.05)], 0.5, 1e-5);
    assert!(take.engine.post(rig, "a").is_ok());
}

#[test]
fn a_loop_fades_both_ways_starts_once_and_knows_no_guard() {
    let (mut take, rig) =
        rigged(json!([hum(), { "event": "shot", "variants": [{ "sound": "tick" }] }]));
    assert_eq!(take.engine.start_loop(rig, "shot"), Err(Refusal::NotALoop));
    let instance = take.engine.start_loop(rig, "hum").unwrap();
    assert_eq!(take.engine.start_loop(rig, "hum"), Err(Refusal::AlreadyRunning));
    assert_eq!(
        take.engine.rig_mut(rig).unwrap().loops().map(|(_, id)| id).collect::<Vec<_>>(),
        [instance]
    );
    let heard = take.left(2.0);
    assert_near(heard[frame(0.1)], 0.25, 1e-4);
    assert_eq!(heard[frame(1.5)], 0.5);

    assert!(take.engine.stop_loop(rig, "hum") && !take.engine.stop_loop(rig, "hum"));
    assert_near(take.left(0.1)[frame(0.1) - 1], 0.25, 0.015);
    assert!(take.engine.start_loop(rig, "hum").is_ok());
    assert_eq!(take.engine.rig_mut(rig).unwrap().instances().count(), 2);
}

#[test]
fn disabling_or_removing_a_rig_stops_its_loops_and_lets_one_shots_ring_out() {
    for remove in [false, true] {
        let (mut take, rig) = rigged(
            json!([hum(), { "event": "shot", "variants": [{ "sound": "dc", "volume": 0.5 }] }]),
        );
        take.engine.post(rig, "hum").and(take.engine.post(rig, "shot")).unwrap();
        take.engine
            .rig_mut(rig)
            .unwrap()
            .play(foley::Play::new("low").looping(true).volume(Gain(0.1)))
            .unwrap();
        take.left(0.3);
        if remove {
            take.engine.remove_rig(rig)
        } else {
            take.engine.rig_mut(rig).unwrap().set_enabled(false)
        }
        assert_eq!(
            take.engine.post(rig, "shot"),
            Err(if remove { Refusal::Stale } else { Refusal::Disabled })
        );
        assert!(take.left(0.5)[frame(0.3)..].iter().all(|sample| *sample == 0.25));
    }
}

#[test]
fn a_new_profile_clears_the_guards_and_its_loops_can_still_be_stopped() {
    let (mut take, rig) = rigged(
        json!([hum(), { "event": "a", "cooldown": 9, "polyphony": 1, "variants": [{ "sound": "tick" }] }]),
    );
    let mut hero = take.engine.rig_mut(rig).unwrap();
    hero.post("hum").and(hero.post("a")).unwrap();
    hero.set_profile("hero").unwrap();
    hero.post("a").unwrap();
    hero.set_profile("bare").unwrap();
    assert_eq!(take.left(0.5)[frame(0.4)], 0.5);
    assert!(take.engine.stop_loop(rig, "hum"));
    assert_eq!(take.left(0.5)[frame(0.4)], 0.0);
}

#[test]
fn the_position_is_the_requests_then_its_parents_then_the_sockets_then_the_rigs() {
    let entry = json!({ "event": "a", "spatial": true, "minDistance": 0, "maxDistance": 10, "rolloff": "linear", "variants": [{ "sound": "tick" }] });
    let (mut take, rig) = rigged(json!([entry]));
    let [parent, socket] = [4, 6].map(|x| take.engine.add_anchor([x, 0, 0]).unwrap());
    take.engine.rig_mut(rig).unwrap().set_position([8, 0, 0]).unwrap();
    take.engine.rig_mut(rig).unwrap().set_socket(Some(socket));
    let mut level = |request: Request<'_>, drop_socket: bool| {
        drop_socket.then(|| take.engine.remove_anchor(socket));
        take.engine.post(rig, request).map(|_| peak(&side(&take.stereo(0.02), 1)) / 0.5)
    };
    assert_near(
        level(Request::new("a").position([2, 0, 0]).parent(parent), false).unwrap(),
        0.8,
        1e-5,
    );
    assert_near(level(Request::new("a").parent(parent), false).unwrap(), 0.6, 1e-5);
    assert_near(level(Request::new("a"), false).unwrap(), 0.4, 1e-5);
    assert_near(level(Request::new("a"), true).unwrap(), 0.2, 1e-5);
    assert_eq!(level(Request::new("a").position([10, 0, 0]), false), Err(Refusal::OutOfRange));
}

#[test]
fn a_spatial_sound_follows_its_rig_and_one_that_is_not_ignores_it() {
    let studio = Studio::plain().profile(
        "hero",
        json!([{ "event": "placed", "spatial": true, "variants": [{ "sound": "dc" }] },
        { "event": "flat", "variants": [{ "sound": "dc" }] }]),
    );
    for (event, expected) in [("placed", [0.25, 0.0]), ("flat", [0.5, 0.5])] {
        let heard = studio.stereo(0.5, json!([{ "rig": "hero", "post": event }, { "at": 0.2, "rig": "hero", "position": [-2, 0, 0] }]));
        assert_eq!(heard[2 * frame(0.25)..][..2], expected);
    }
}

#[test]
fn an_entry_on_an_unknown_bus_warns_and_plays_through_the_master() {
    let studio = Studio::plain().profile(
        "hero",
        json!([{ "event": "a", "bus": "efects", "variants": [{ "sound": "tick" }] }]),
    );
    let mut take = Take::new(studio.builder().offline().unwrap());
    let expected = r#"profiles/hero.json: entries[0].bus: plays through the master, as there is no bus "efects"; did you mean "effects"?"#;
    assert_eq!(take.engine.problems().to_string(), expected);
    let rig = take.engine.rig("hero").unwrap();
    take.engine.post(rig, "a").unwrap();
    assert_eq!(take.left(0.01)[0], 0.5);
}

#[test]
fn a_loop_can_start_again_at_once_whoever_stopped_it() {
    let (mut take, rig) = rigged(json!([hum()]));
    let (engine, fade) = (&mut take.engine, Seconds(1.0));
    let other = engine.rig("bare").unwrap();
    let first = engine.start_loop(rig, "hum").unwrap();
    Post::stop(&mut engine.rig_mut(other).unwrap(), first, fade);
    let second = engine.start_loop(rig, "hum").unwrap();
    engine.backend().stop(second, Some(fade));
    engine.start_loop(rig, "hum").unwrap();
    assert_near(peak(&take.left(2.0)[frame(1.5)..]), 0.5, 1e-3);
    assert_eq!(take.engine.stats().instances, 1);
}
