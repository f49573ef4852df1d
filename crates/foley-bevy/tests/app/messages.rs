use bevy_ecs::{entity_disabling::Disabled, message::Messages, prelude::*};
use foley_bevy::{
    AudioAppExt, AudioNotice, AudioRig, AudioTrigger, RigRequest, TriggerMessage,
    foley::{Notice, definition::Rule},
};
use foley_tests::measure::{amplitude, peak};

use crate::{Game, at, side};

#[derive(EntityEvent)]
struct SwitchedOn(Entity);

#[test]
fn a_games_own_event_fires_a_rule_in_the_frame_of_the_spawn() {
    let mut game = Game::new();
    game.0.add_trigger_message::<SwitchedOn>("on");
    let fan = game.spawn((AudioTrigger::new([Rule::new("on", "hum").until("off")]), at(2.0)));
    game.world().trigger(SwitchedOn(fan));
    let first = game.play(1);
    assert!(peak(&side(&first, 0)) < 1e-6 && peak(&first) > 0.2);
    game.world().entity_mut(fan).insert(at(-1.0));
    assert_eq!(game.levels(), [0.5, 0.0]);
    game.world().trigger(TriggerMessage::new(fan, "off"));
    assert_eq!(game.levels(), [0.0, 0.0]);
    game.world().trigger(SwitchedOn(fan));
    assert_eq!(game.levels(), [0.5, 0.0]);
    game.world().despawn(fan);
    game.world().trigger(SwitchedOn(fan));
    assert_eq!(game.levels(), [0.0, 0.0]);
}

#[test]
fn a_rig_plays_its_profile_from_its_entity() {
    let mut game = Game::new();
    let hero = game.spawn((AudioRig::new("hero"), at(1.0)));
    for (request, level) in [
        (RigRequest::new(hero, "step"), 0.5),
        (RigRequest::new(hero, "step").surface("moss"), 0.25),
    ] {
        game.world().trigger(request);
        let heard = game.play(10);
        assert!((peak(&side(&heard, 1)) - level).abs() < 0.01 && peak(&side(&heard, 0)) < 1e-6);
    }
    game.audio().rig_of(hero).unwrap().start_loop("breathe").unwrap();
    game.world().entity_mut(hero).insert(at(-2.0));
    assert_eq!(game.levels(), [0.25, 0.0]);
    game.world().get_mut::<AudioRig>(hero).unwrap().profile = "ghost".to_owned();
    game.world().trigger(RigRequest::new(hero, "step"));
    let left = side(&game.play(6), 0);
    assert!(amplitude(&left, 200.0) > 0.4 && amplitude(&left, 440.0) > 0.2, "the loop goes on");
}

#[test]
fn a_despawned_rigs_loops_stop_and_its_last_word_rings_out() {
    let mut game = Game::new();
    let hero = game.spawn((AudioRig::new("hero"), at(1.0)));
    game.world().trigger(RigRequest::new(hero, "breathe"));
    assert_eq!(game.levels(), [0.0, 0.5]);
    game.world().trigger(RigRequest::new(hero, "step").surface("moss"));
    game.world().despawn(hero);
    let heard = game.play(8);
    assert!((peak(&heard[3200..6400]) - 0.25).abs() < 0.01);
    assert_eq!(peak(&heard[11_200..]), 0.0);
}

#[test]
fn a_pooled_entity_takes_a_message_in_the_frame_in_which_it_is_enabled() {
    let mut game = Game::new();
    let fan = game.spawn((AudioTrigger::new([Rule::new("on", "hum")]), at(1.0), Disabled));
    game.play(3);
    game.world().entity_mut(fan).remove::<Disabled>().insert(at(-1.0));
    game.world().trigger(TriggerMessage::new(fan, "on"));
    assert_eq!(game.levels(), [0.5, 0.0]);
}

#[test]
fn notices_arrive_as_messages() {
    let mut game = Game::new();
    let played = game.audio().play("dc").unwrap();
    game.play(2);
    let notices = Vec::from_iter(game.world().resource_mut::<Messages<AudioNotice>>().drain());
    assert!(
        matches!(notices[..], [AudioNotice(Notice::Started { instance, .. })] if instance == played)
    );
}
