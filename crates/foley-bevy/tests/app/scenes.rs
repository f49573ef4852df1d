use bevy_app::App;
use bevy_asset::{AssetPlugin, AssetServer};
use bevy_ecs::{entity::EntityHashMap, prelude::*};
use bevy_transform::components::Transform;
use bevy_world_serialization::{DynamicWorldBuilder, serde::WorldDeserializer};
use foley_bevy::{
    AudioBank, AudioEmitter, AudioListener, AudioRig, AudioTrigger, DespawnOnEnd, FoleyPlugin,
    RigRequest, TriggerMessage,
    foley::{
        Document, Gain, Metres,
        definition::{Event, Rule},
    },
};
use foley_tests::{measure::peak, studio::demo_folder};
use serde::de::DeserializeSeed;

use crate::{Game, at, studio};

pub fn empty() -> Game {
    let mut app = App::new();
    app.add_plugins(AssetPlugin::default()).register_type::<Transform>();
    Game::with(app, FoleyPlugin::from_project(studio().0))
}

/// One with every component, and every field away from its default.
fn level() -> (Game, Vec<Entity>) {
    let inline =
        br#"{ "clip": { "sound": "low", "loop": true, "gain": [0.1, 0.2], "lowPass": 900.5 } }"#;
    let inline = Event::from_json(inline).into_result().unwrap();
    let idle = AudioEmitter::new("beep").autoplay(false).acoustic(true).source_radius(Metres(2.0));
    let mut game = empty();
    let entities = vec![
        game.spawn((AudioEmitter::new("hum").volume(Gain(0.3)), at(2.0))),
        game.spawn((AudioEmitter::new(inline), DespawnOnEnd)),
        game.spawn((idle, AudioBank::new("banks/Cave.bank"))),
        game.spawn((AudioTrigger::new([Rule::new("on", "hum").until("off")]), at(-3.0))),
        game.spawn((AudioRig::new("hero").named("Zoë \"Z\""), AudioListener::nth(1), at(0.5))),
    ];
    (game, entities)
}

pub fn save(game: &mut Game, entities: impl IntoIterator<Item = Entity>) -> String {
    let world = &*game.world();
    let registry = world.resource::<AppTypeRegistry>().read();
    let builder = DynamicWorldBuilder::from_world(world, &registry);
    builder.extract_entities(entities.into_iter()).build().serialize(&registry).unwrap()
}

pub fn load(text: &str) -> Result<Game, String> {
    let mut game = empty();
    let registry = game.world().resource::<AppTypeRegistry>().clone();
    let mut server = game.world().resource::<AssetServer>().clone();
    let scene = WorldDeserializer { type_registry: &registry.read(), load_from_path: &mut server }
        .deserialize(&mut ron::Deserializer::from_str(text).unwrap())
        .map_err(|error| error.to_string())?;
    scene.write_to_world(game.world(), &mut EntityHashMap::default()).unwrap();
    Ok(game)
}

/// Every audio component, as text, and what is heard once each has been spoken to.
fn all_of(mut game: Game) -> (Vec<String>, Vec<f32>) {
    type Parts<'a> = AnyOf<(
        &'a AudioEmitter,
        &'a AudioTrigger,
        &'a AudioRig,
        &'a AudioListener,
        &'a AudioBank,
        &'a DespawnOnEnd,
    )>;
    let world = game.world();
    let found = world
        .query::<(Entity, Parts<'_>)>()
        .iter(world)
        .map(|(id, it)| (format!("{it:?}"), id))
        .collect::<std::collections::BTreeMap<_, _>>();
    for entity in found.values() {
        world.trigger(TriggerMessage::new(*entity, "on"));
        world.trigger(RigRequest::new(*entity, "step"));
    }
    (found.into_keys().collect(), game.play(20))
}

#[test]
fn a_scene_saved_today_or_by_the_first_release_loads_whole_and_sounds_the_same() {
    let (mut game, entities) = level();
    let saved = save(&mut game, entities);

    let stored =
        std::fs::read_to_string(demo_folder().join("../formats/0.1/level.scn.ron")).unwrap();
    let expected = all_of(game);
    assert!(expected.0.len() == 5 && peak(&expected.1) > 0.1);
    for text in [saved, stored] {
        let loaded = all_of(load(&text).unwrap());
        assert_eq!(loaded.0, expected.0);
        assert!(loaded.1 == expected.1);
    }
}

#[test]
fn a_component_of_a_newer_format_is_refused_by_name() {
    let (mut game, entities) = level();
    for entity in entities {
        let text = save(&mut game, [entity]).replace(r#""format": 1"#, r#""format": 9"#);
        let error = load(&text).err().unwrap();
        assert!(error.contains("format") && error.contains('9'), "{error}");
    }
}
