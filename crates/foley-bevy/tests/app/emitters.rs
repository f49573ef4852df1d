use bevy_app::{App, PostUpdate};
use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use bevy_transform::components::Transform;
use foley_bevy::{
    AudioEmitter, AudioListener, AudioSystems, AudioTick, DespawnOnEnd, EmitterEnded,
    EmitterSilent, FoleyPlugin,
    foley::{Emit, Gain, Occluder, Position},
};
use foley_tests::{
    measure::{amplitude, peak, worst_click},
    signal::{RATE, mono},
};

use crate::{Game, at, side, studio};

#[test]
fn an_entity_sounds_as_the_same_emitter_added_by_hand() {
    let mut game = Game::new();
    game.spawn((AudioEmitter::new("hum").volume(Gain(0.5)), Transform::from_xyz(2.0, 0.0, -3.0)));
    let (mut engine, mut renderer) = studio().builder().offline().unwrap();
    engine.add_emitter(Emit::new("hum").volume(Gain(0.5)).position([2, 0, -3])).unwrap();
    engine.update();
    let mut expected = vec![0.0; 16_000];
    renderer.render(&mut expected);
    assert!(peak(&expected) > 0.01);
    assert!(game.play(10) == expected);
}

#[test]
fn an_emitter_follows_its_parent_and_is_heard_from_the_listener() {
    let mut game = Game::new();
    let (cart, ears) = (game.spawn(at(2.0)), game.spawn(AudioListener::default()));
    game.spawn((AudioEmitter::new("hum"), ChildOf(cart)));
    assert_eq!(game.levels(), [0.0, 0.25]);
    game.world().entity_mut(cart).insert(at(-2.0));
    assert_eq!(game.levels(), [0.25, 0.0]);
    game.world().get_mut::<Transform>(ears).unwrap().rotate_y(std::f32::consts::PI);
    assert_eq!(game.levels(), [0.0, 0.25]);
    game.world().entity_mut(ears).insert(at(100.0));
    assert_eq!(game.levels(), [0.0, 0.0]);
    let second = game.spawn(AudioListener::nth(1));
    assert_eq!(game.levels(), [0.25, 0.0]);
    game.world().despawn(second);
    assert_eq!(game.levels(), [0.0, 0.0]);
}

#[test]
fn every_way_of_removing_an_emitter_stops_it_without_a_click() {
    let ways: [fn(EntityWorldMut); 3] = [
        |it| it.despawn(),
        |mut it| _ = it.remove::<AudioEmitter>(),
        |mut it| _ = it.insert(Disabled),
    ];
    for remove in ways {
        let mut game = Game::new();
        let entity = game.spawn((AudioEmitter::new("hum"), at(1.0)));
        assert_eq!(game.levels(), [0.0, 0.5]);
        let before = game.play(1);
        remove(game.world().entity_mut(entity));
        let after = game.play(3);
        assert_eq!((peak(&after[1600..]), game.audio().stats().emitters), (0.0, 0));
        assert!(worst_click(&side(&[before, after].concat(), 1)) < -50.0);
    }
}

#[test]
fn an_entity_that_is_enabled_again_comes_back() {
    let mut game = Game::new();
    let entity = game.spawn((AudioEmitter::new("hum"), at(1.0)));
    game.play(1);
    game.world().entity_mut(entity).insert(Disabled);
    assert_eq!(game.levels(), [0.0, 0.0]);
    game.world().entity_mut(entity).remove::<Disabled>();
    assert_eq!(game.levels(), [0.0, 0.5]);
}

#[test]
fn an_emitter_waits_for_a_sound_that_the_game_adds_later() {
    let mut game = Game::new();
    game.spawn(AudioEmitter::new("later"));
    assert_eq!(game.levels(), [0.0, 0.0]);
    game.audio().add_sound("later", mono(RATE, vec![0.25; RATE as usize]));
    assert_eq!(game.levels(), [0.18, 0.18], "3 dB down in each, at the centre");
}

#[test]
fn a_new_volume_glides_and_a_new_event_starts_afresh() {
    let mut game = Game::new();
    let entity = game.spawn((AudioEmitter::new("hum"), at(1.0)));
    game.play(20);
    let live = Vec::from_iter(game.audio().live_emitters());
    game.world().get_mut::<AudioEmitter>(entity).unwrap().volume = Gain(0.5);
    assert_eq!(game.levels(), [0.0, 0.25]);
    assert_eq!(Vec::from_iter(game.audio().live_emitters()), live);
    game.world().entity_mut(entity).insert(AudioEmitter::new("low"));
    let right = side(&game.play(7)[1600..], 1);
    assert!(amplitude(&right, 200.0) > 0.4 && amplitude(&right, 440.0) < 0.01);
}

#[test]
fn changes_are_found_when_the_game_disables_with_a_sparse_component() {
    #[derive(Component)]
    #[component(storage = "SparseSet")]
    struct Pooled;
    let mut game = Game::new();
    game.world().register_disabling_component::<Pooled>();
    let entity = game.spawn((AudioEmitter::new("hum"), at(1.0)));
    game.spawn((AudioEmitter::new("hum"), at(1.0), Pooled));
    assert_eq!(game.levels(), [0.0, 0.5]);
    game.world().entity_mut(entity).insert(at(-1.0));
    assert_eq!(game.levels(), [0.5, 0.0]);
}

#[test]
fn a_transform_that_makes_no_sense_harms_nothing() {
    let mut game = Game::new();
    let mut flat = at(1.0);
    flat.scale *= 0.0;
    game.spawn((AudioListener::default(), flat.with_translation([0.0; 3].into())));
    game.spawn((AudioEmitter::new("hum"), flat));
    let lost = game.spawn((AudioEmitter::new("hum"), at(f32::NAN)));
    assert_eq!(game.levels(), [0.0, 0.5]);
    game.world().entity_mut(lost).insert(at(-1.0));
    assert_eq!(game.levels(), [0.5, 0.5]);
}

#[derive(Resource, Default)]
struct Told(Vec<(Entity, &'static str)>);

#[test]
fn a_fire_and_forget_entity_is_told_once_and_goes_however_it_ends() {
    let mut game = Game::new();
    game.0
        .init_resource::<Told>()
        .add_observer(|it: On<EmitterEnded>, mut told: ResMut<Told>| {
            told.0.push((it.entity, "ended"))
        })
        .add_observer(|it: On<EmitterSilent>, mut told: ResMut<Told>| {
            told.0.push((it.entity, "silent"))
        });
    let [played, refused, unknown, stopped] = ["solo", "solo", "nonesuch", "hum"]
        .map(|name| game.spawn((AudioEmitter::new(name), DespawnOnEnd)));
    let kept = game.spawn(AudioEmitter::new("beep"));
    assert!(peak(&game.play(3)) > 0.5);
    assert_eq!([played, refused, unknown].map(|it| game.exists(it)), [true, false, false]);
    game.play(10);
    game.audio().emitter_of(stopped).unwrap().stop().unwrap();
    assert_eq!(game.levels(), [0.0, 0.0]);
    assert_eq!([played, stopped, kept].map(|it| game.exists(it)), [false, false, true]);
    let told = &game.world().resource::<Told>().0;
    let of = |entity| Vec::from_iter(told.iter().filter(|it| it.0 == entity).map(|it| it.1));
    assert_eq!([played, kept].map(of), [["ended"]; 2]);
    assert_eq!([refused, unknown, stopped].map(of), [["silent"]; 3]);
    assert_eq!(game.audio().stats().emitters, 1);
}

#[test]
fn a_tick_of_the_games_own_occludes() {
    struct Wall;
    impl Occluder for Wall {
        fn occlusion(&mut self, _: Position, _: Position) -> f32 {
            1.0
        }
    }
    let mut game = Game::with(App::new(), FoleyPlugin::from_project(studio().0).without_tick());
    game.0.add_systems(
        PostUpdate,
        (|mut tick: AudioTick| tick.run_with(&mut Wall)).in_set(AudioSystems::Tick),
    );
    game.spawn((AudioEmitter::new("hum").acoustic(true), at(1.0)));
    game.spawn((AudioEmitter::new("hum"), at(-1.0)));
    assert_eq!(game.levels(), [0.5, 0.12]);
}

#[test]
fn of_a_hundred_thousand_entities_the_nearest_are_heard() {
    let mut game = Game::new();
    let row = (0..100_000).map(|index| (AudioEmitter::new("hum"), at(100.0 * index as f32)));
    let all = Vec::from_iter(game.world().spawn_batch(row));
    let ears = game.spawn((AudioListener::default(), at(70_002.0)));
    assert_eq!(game.levels(), [0.25, 0.0]);
    game.world().entity_mut(ears).insert(at(899_998.0));
    assert_eq!(game.levels(), [0.0, 0.25]);
    game.world().entity_mut(all[99_999]).insert(at(899_997.0));
    assert_eq!(game.levels(), [0.5, 0.25]);
    let stats = game.audio().stats();
    assert_eq!((stats.emitters, stats.instances), (100_000, 2));
    all.into_iter().for_each(|entity| _ = game.world().despawn(entity));
    assert_eq!((game.levels(), game.audio().stats().emitters), ([0.0, 0.0], 0));
}
