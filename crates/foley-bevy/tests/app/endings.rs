//! Loops that play out their endings.

use bevy_app::App;
use foley_bevy::{
    AudioEmitter, AudioRig, DespawnOnEnd, EndLoop, FinishEmitter, FoleyPlugin, RigRequest,
};
use foley_tests::{measure::peak, studio::Studio};
use serde_json::json;

use crate::{Game, at};

/// `motor` is quiet while it runs, and loud as it ends.
fn game() -> Game {
    let part = |gain: f32, repeats: bool| json!({ "sound": "dc", "cut": { "end": 0.1 }, "gain": gain, "loop": repeats });
    let studio = Studio::plain()
        .event(
            "motor",
            json!({ "is3D": true, "clip": { "sequence": [part(0.2, true), part(1.0, false)] } }),
        )
        .profile(
            "car",
            json!([{ "event": "run", "loop": true, "variants": [{ "event": "motor" }] }]),
        );
    Game::with(App::new(), FoleyPlugin::from_project(studio.0))
}

#[test]
fn an_emitter_that_is_told_to_finish_plays_its_ending_and_then_goes() {
    let mut game = game();
    let motor = game.spawn((AudioEmitter::new("motor"), at(1.0), DespawnOnEnd));
    assert_eq!(game.levels(), [0.0, 0.1]);
    assert!(game.audio().instance_of(motor).is_some());
    game.world().trigger(FinishEmitter::new(motor));
    assert!(peak(&game.play(20)) > 0.45);
    assert!(!game.exists(motor) && game.levels() == [0.0, 0.0]);
}

#[test]
fn a_rigs_loop_has_its_ending_if_it_is_finished_and_not_if_it_is_stopped() {
    for (end, has_ending) in [(EndLoop::finish as fn(_, _) -> _, true), (EndLoop::stop, false)] {
        let mut game = game();
        let car = game.spawn((AudioRig::new("car"), at(1.0)));
        game.world().trigger(RigRequest::new(car, "run"));
        assert_eq!(game.levels(), [0.0, 0.1]);
        game.world().trigger(end(car, "run"));
        assert_eq!((peak(&game.play(20)) > 0.45, game.levels()), (has_ending, [0.0, 0.0]));
    }
}
