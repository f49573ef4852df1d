use std::{
    io::{Seek, SeekFrom, Write},
    path::Path,
};

use bevy_app::{App, Update};
use bevy_asset::AssetServer;
use bevy_ecs::{message::Messages, prelude::*};
use foley_bevy::{
    AudioBank, AudioEmitter, AudioNotice, AudioRig, AudioStatus, AudioTrigger, DespawnOnEnd,
    FoleyPlugin, RigRequest, TriggerMessage,
    foley::{Notice, Project, definition::Rule, plan_banks},
};
use foley_tests::{
    measure::peak,
    signal::{RATE, sine, wav},
    studio::{demo_folder, folder_of},
};

use crate::{Game, at};

const HUM: &str = r#"{ "is3D": true, "clip": { "sound": "deep/tone", "loop": true } }"#;

pub fn assets() -> tempfile::TempDir {
    folder_of([
        (
            "audio/foley.json",
            br#"{ "banks": { "content": { "Cave": ["events/hum.json"] } } }"#.to_vec(),
        ),
        ("audio/events/hum.json", HUM.into()),
        (
            "audio/profiles/hero.json",
            br#"{ "entries": [{ "event": "step", "variants": [{ "sound": "tone" }] }] }"#.to_vec(),
        ),
        ("audio/sounds/deep/tone.wav", wav(RATE, 1, &sine(RATE, 440.0, 1.0))),
        ("audio/sounds/tone.wav", wav(RATE, 1, &sine(RATE, 440.0, 0.1))),
        ("audio/sounds/.hidden/._tone.wav", b"junk".to_vec()),
    ])
}

pub fn pack(folder: &Path) {
    for plan in plan_banks(&Project::open(folder.join("audio")).unwrap()).into_result().unwrap() {
        let mut file = std::fs::File::create(folder.join(format!("{}.bank", plan.name()))).unwrap();
        plan.write(&mut file).unwrap();
    }
}

#[test]
fn the_demo_gives_the_same_samples_through_the_asset_server() {
    let opened = FoleyPlugin::from_project(Project::open(demo_folder()).unwrap());
    let [served, opened] =
        [Game::in_folder(&demo_folder(), "foley.json"), Game::with(App::new(), opened)].map(
            |mut game| {
                assert_eq!(game.loaded(), AudioStatus::Ready);
                assert_eq!(game.audio().problems().to_string(), "");
                _ = ["swamp", "score", "campfire"]
                    .map(|name| game.spawn((AudioEmitter::new(name), at(2.0))));
                game.play(90)
            },
        );
    assert!(peak(&served) > 0.05 && served == opened);
}

#[test]
fn what_is_spawned_and_said_during_the_load_is_heard_once_after_it() {
    let folder = assets();
    pack(folder.path());
    let mut game = Game::in_folder(folder.path(), "Init.bank");
    let fan = game.spawn((AudioTrigger::new([Rule::new("on", "hum")]), at(1.0)));
    let hero = game.spawn(AudioRig::new("hero"));
    let shot = game.spawn((AudioEmitter::new("hum"), at(-2.0), DespawnOnEnd));
    game.world().trigger(TriggerMessage::new(fan, "on"));
    (0..50).for_each(|_| game.world().trigger(RigRequest::new(hero, "step")));
    _ = ["Cave.bank", "Main.bank"].map(|path| game.spawn(AudioBank::new(path)));
    assert_eq!(game.loaded(), AudioStatus::Ready);
    assert!(game.exists(shot));
    assert_eq!(game.audio().stats().instances, 3, "the fifty steps are one");
    assert_eq!(game.levels(), [0.25, 0.5]);
}

#[test]
fn a_level_that_is_spawned_with_its_bank_waits_for_it() {
    let folder = assets();
    pack(folder.path());
    let mut game = Game::in_folder(folder.path(), "Init.bank");
    game.loaded();
    let level = (AudioBank::new("Cave.bank"), AudioEmitter::new("hum"), DespawnOnEnd, at(1.0));
    let spawn = move |mut commands: Commands| _ = commands.spawn(level.clone());
    game.0.add_systems(Update, spawn.run_if(run_once)).update();
    assert_eq!((game.loaded(), game.levels()), (AudioStatus::Ready, [0.0, 0.5]));
}

#[test]
fn a_bank_is_loaded_for_as_long_as_some_entity_names_it() {
    let folder = assets();
    pack(folder.path());
    std::fs::write(folder.path().join("Torn.bank"), b"FOLEYBNK").unwrap();
    let mut game = Game::in_folder(folder.path(), "Init.bank");
    game.spawn((AudioEmitter::new("hum"), at(1.0)));
    _ = ["Torn.bank", "Absent.bank", "Init.bank", "a#b://"]
        .map(|path| game.spawn(AudioBank::new(path)));
    assert_eq!((game.loaded(), game.levels()), (AudioStatus::Ready, [0.0, 0.0]));
    for _ in 0..2 {
        let [first, second] = [(); 2].map(|()| game.spawn(AudioBank::new("Cave.bank")));
        assert_eq!((game.loaded(), game.levels()), (AudioStatus::Ready, [0.0, 0.5]));
        game.world().despawn(first);
        assert_eq!(game.levels(), [0.0, 0.5]);
        game.world().despawn(second);
        assert_eq!((game.levels(), game.audio().banks().count()), ([0.0, 0.0], 0));
    }
}

#[test]
fn a_reloaded_project_reaches_what_plays_and_what_waits() {
    let folder = assets();
    let mut game = Game::in_folder(folder.path(), "audio/foley.json");
    game.spawn((AudioEmitter::new("hum"), at(1.0)));
    game.spawn((AudioEmitter::new("new"), at(-1.0)));
    assert_eq!((game.loaded(), game.levels()), (AudioStatus::Ready, [0.0, 0.5]));
    let events = folder.path().join("audio/events");
    std::fs::write(events.join("hum.json"), HUM.replace(r#""loop""#, r#""gain": 0.5, "loop""#))
        .unwrap();
    std::fs::write(events.join("new.json"), HUM).unwrap();
    game.world().resource::<AssetServer>().reload("audio/foley.json");
    game.wait_until(|world| {
        world.resource_mut::<Messages<AudioNotice>>().drain().any(|notice| {
            matches!(notice.0, Notice::Reloaded { files, .. } if files == ["events/hum.json", "events/new.json"])
        })
    });
    assert_eq!(game.levels(), [0.5, 0.25]);
}

#[test]
fn a_project_that_cannot_load_says_why_and_leaks_no_entity() {
    let folder = folder_of([("bad/foley.json", r#"{ "maxVoices": "many" }"#)]);
    let games = [
        (Game::in_folder(folder.path(), "bad/foley.json"), "foley.json: maxVoices"),
        (Game::in_folder(folder.path(), "absent/foley.json"), "absent"),
        (Game::with(App::new(), FoleyPlugin::new("foley.json")), "after AssetPlugin"),
    ];
    for (mut game, cause) in games {
        let shot = game.spawn((AudioEmitter::new("hum"), DespawnOnEnd));
        let status = game.loaded();
        assert!(matches!(&status, AudioStatus::Failed(why) if why.contains(cause)), "{status:?}");
        assert!(!game.exists(shot));
    }
}

#[test]
fn a_long_sound_streams_from_its_file_or_its_bank_and_is_not_held_in_memory() {
    for project in ["audio/foley.json", "Init.bank"] {
        let folder = assets();
        let long = wav(RATE, 1, &sine(RATE, 440.0, 60.0));
        std::fs::write(folder.path().join("audio/sounds/deep/tone.wav"), long).unwrap();
        pack(folder.path());
        let mut game = Game::in_folder(folder.path(), project);
        if project == "Init.bank" {
            game.spawn(AudioBank::new("Cave.bank"));
        }
        game.spawn((AudioEmitter::new("hum"), at(1.0)));
        assert_eq!((game.loaded(), game.levels()), (AudioStatus::Ready, [0.0, 0.5]));
        // Silencing the rest of each file, in place, can only be heard if that is read from the disk.
        for file in ["audio/sounds/deep/tone.wav", "Cave.bank"] {
            let mut file =
                std::fs::File::options().write(true).open(folder.path().join(file)).unwrap();
            file.seek(SeekFrom::Start(500_000)).unwrap();
            file.write_all(&vec![0; 2_000_000]).unwrap();
        }
        game.play(360);
        assert_eq!(game.levels(), [0.0, 0.0], "{project}");
    }
}
