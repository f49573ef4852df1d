//! The audio thread's promises.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use foley::{Frame, Gain, Notice, Play, Request, Seconds, SimdLevel, Tag};
use foley_script::internal::ScriptPlayerExt;
use foley_tests::{
    allocator::calls_during,
    measure::{onsets, peak},
    signal::{frame, noise, side},
    studio::{Studio, Take, demo_folder},
};
use serde_json::json;

#[test]
fn nothing_is_allocated_or_freed_on_the_audio_thread_through_the_whole_demo() {
    let mut player =
        crate::determinism::demo_player(0, SimdLevel::available().last().unwrap(), 441);
    player.engine().set_tracing(true);
    let (mut calls, mut samples) = (0, 0);
    let mut watch = |renderer: &mut foley::Renderer, output: &mut [f32]| {
        calls += calls_during(|| renderer.render(output));
        samples += output.len();
    };
    while player.next_chunk_with(&mut watch).is_some() {}
    assert_eq!((calls, samples), (0, 2 * frame(30.0)));
}

#[test]
fn a_post_a_warm_play_and_an_update_allocate_nothing() {
    let mut take = Take::new(
        foley::Engine::builder(foley::Project::open(demo_folder()).unwrap()).offline().unwrap(),
    );
    let rig = take.engine.rig("player").unwrap();
    take.engine.play("rifle").unwrap();
    let (mut output, mut sounded) = ([0.0; 9600], 0);
    let calls = calls_during(|| {
        for step in 0..200 {
            let request = Request::new("player.footstep.run")
                .surface(["metal", "snow", "lava"][step % 3])
                .state(Tag::SPRINTING);
            take.engine.rig_mut(rig).unwrap().set_position([step as f64 * 0.01, 0.0, 0.0]).unwrap();
            let outcomes = [
                take.engine.post(rig, request),
                take.engine.post(rig, "weapon.fire"),
                take.engine.post(rig, "no.such"),
                take.engine.start_loop(rig, "vehicle.engine"),
                take.engine.play("rifle"),
            ];
            sounded += outcomes.iter().flatten().count();
            take.engine.set_parameter("speed", 0.5).unwrap();
            take.engine.stop_loop(rig, "vehicle.engine");
            take.renderer.render(&mut output);
            take.engine.update();
        }
    });
    assert!(calls == 0 && sounded > 600, "{calls} calls, {sounded} sounds");
}

#[test]
fn loops_sequences_and_every_layers_stay_on_time_while_the_game_stalls_for_two_seconds() {
    let studio = Studio::plain()
        .sound("lap", [vec![0.5], vec![0.0; 9999]].concat())
        .clip("sequence", json!({ "sequence": [{ "silence": 0.125 }, { "sound": "tick" }], "loop": true }))
        .pack("every", json!([{ "every": { "min": 0.1507, "max": 0.1507 }, "variations": [{ "id": "tick" }] }]));
    let Take { mut engine, mut renderer, .. } = Take::new(studio.builder().manual().unwrap());
    engine
        .play(Play::new("lap").looping(true))
        .and(engine.play("sequence"))
        .and(engine.play("every"))
        .unwrap();
    let is_stalled = Arc::new(AtomicBool::new(true));
    let flag = is_stalled.clone();
    let audio_thread = std::thread::spawn(move || {
        let mut heard = Vec::new();
        while flag.load(Relaxed) || heard.len() < 2 * frame(2.0) {
            heard.extend([0.0; 960]);
            let start = heard.len() - 960;
            renderer.render(&mut heard[start..]);
            std::thread::sleep(std::time::Duration::from_millis(9));
        }
        side(&heard, 0)
    });
    std::thread::sleep(std::time::Duration::from_secs(2));
    is_stalled.store(false, Relaxed);

    let heard = audio_thread.join().unwrap();
    let mut expected: Vec<usize> = (0..10)
        .map(|lap| lap * 10_000)
        .chain((1..16).map(|pass| pass * 6001 - 1))
        .chain((1..14).map(|fire| fire * 7234))
        .collect();
    expected.sort_unstable();
    assert_eq!(onsets(&heard[..frame(2.0)]), expected);
}

#[test]
fn a_full_ring_never_loses_a_stop() {
    let mut take = Studio::new(json!({ "commandRing": 4 })).start();
    let it = take.engine.play(Play::new("dc").looping(true)).unwrap();
    let accepted =
        (0..70_000).filter(|_| take.engine.set_volume(it, Gain(1.0), Seconds(0.0)).is_ok()).count();
    assert!(accepted < 70_000, "the backlog has no bound");
    take.engine.stop(it);
    while take.engine.stats().waiting_commands > 0 {
        take.left(0.003);
    }
    take.left(0.02);
    assert!(!take.engine.is_alive(it) && peak(&take.left(0.1)) == 0.0);
}

#[test]
fn no_end_is_lost_however_many_other_notices_are() {
    let studio = Studio::new(json!({ "instancePool": 100 })).sound("long", noise(1, 240_000));
    let mut take = studio
        .event("it", json!({ "tempo": { "bpm": 1000 }, "clip": { "sound": "long" } }))
        .start();
    for index in 0..100 {
        take.engine.play(Play::new("it").start_at(Frame(index))).unwrap();
    }
    take.left(5.1);
    assert!(take.engine.stats().lost_notices > 0);
    assert_eq!(
        take.notices.iter().filter(|notice| matches!(notice, Notice::Ended { .. })).count(),
        100
    );
}
