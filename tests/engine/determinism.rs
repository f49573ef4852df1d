//! The same inputs give the same samples.

use std::num::NonZeroUsize;

use foley::{Document, Engine, Project, Script, ScriptPlayer, Seed, SimdLevel};
use foley_tests::{
    measure::{decibels, peak, rms},
    signal::frame,
    studio::{Studio, demo_folder, play_out},
};
use serde_json::json;

pub fn demo_player(seed: u64, simd: SimdLevel, callback: usize) -> ScriptPlayer {
    let script = Script::from_json(&std::fs::read(demo_folder().join("demo.json")).unwrap())
        .into_result()
        .unwrap();
    let engine = Engine::builder(Project::open(demo_folder()).unwrap()).seed(Seed(seed)).simd(simd);
    let mut player = ScriptPlayer::new(script, engine).unwrap();
    player.set_callback_frames(NonZeroUsize::new(callback).unwrap());
    player
}

fn demo(seed: u64, simd: SimdLevel, callback: usize) -> (Vec<u32>, Vec<String>) {
    let mut player = demo_player(seed, simd, callback);
    player.engine().set_tracing(true);
    let bits = play_out(&mut player).into_iter().map(f32::to_bits).collect();
    (bits, player.engine().take_trace().iter().map(ToString::to_string).collect())
}

#[test]
fn the_demo_and_its_trace_are_the_same_at_any_callback_size_and_simd_level_but_not_seed() {
    let expected = demo(0, SimdLevel::Scalar, 512);
    for simd in SimdLevel::available() {
        for callback in [1, 64, 441, 4096] {
            assert!(demo(0, simd, callback) == expected, "{simd:?}, {callback}");
        }
    }
    assert!(demo(1, SimdLevel::Scalar, 512).0 != expected.0);
}

#[test]
fn the_demo_checks_clean_and_sounds_throughout_without_limiting() {
    assert_eq!(foley::check(Project::open(demo_folder()).unwrap(), &[]).to_string(), "");
    let mut player = demo_player(0, SimdLevel::Scalar, 512);
    let samples = play_out(&mut player);
    assert_eq!(
        (samples.len(), player.take_problems().to_string()),
        (2 * frame(30.0), String::new())
    );
    assert!(
        samples.chunks(2 * frame(1.0)).all(|second| decibels(rms(second)) > -45.0)
            && peak(&samples) < 1.0
    );
    assert_eq!(player.engine().stats().instances, 0);
}

#[test]
fn adding_a_sound_elsewhere_changes_no_other_sounds_choices() {
    let variants =
        json!([{ "sound": "tick", "volume": 0.5 }, { "sound": "tick" }, { "pack": "pack" }]);
    let studio = Studio::plain()
        .pack("pack", json!([{ "delaySec": 0.002, "variations": [{ "id": "tick", "gain": 0.1 }, { "id": "tick", "gain": 0.2 }, { "id": "tick", "gain": 0.3 }] }]))
        .clip("event", json!({ "sound": "tick", "gain": [0, 1], "delay": [0.005, 0.008] }))
        .profile("hero", json!([{ "event": "step", "variants": variants }, { "event": "shot", "variants": [{ "event": "event" }] }]));
    let render = |is_crowded: bool| {
        let at = |index: u32| {
            let at = f64::from(index) * 0.01;
            let own = [
                json!({ "at": at, "rig": "hero", "post": "step" }),
                json!({ "at": at, "play": "event" }),
            ];
            let others = [
                json!({ "at": at, "rig": "other", "post": "step", "volume": 0 }),
                json!({ "at": at, "rig": "hero", "post": "shot", "volume": 0 }),
                json!({ "at": at, "play": "pack", "volume": 0 }),
            ];
            others.into_iter().filter(move |_| is_crowded).chain(own)
        };
        studio.left(0.6, (0..50).flat_map(at).collect())
    };
    assert!(render(true) == render(false));
}
