//! A campfire in the left ear, in Bevy. On a desktop it plays the project in the folder that it is given, and follows edits.

mod left_only;

use bevy::{asset::AssetMetaCheck, prelude::*};
use foley_bevy::{AudioBank, AudioEmitter, AudioEngine, AudioListener, FoleyPlugin, foley::Play};

fn main() {
    let (mut app, folder) = (App::new(), std::env::args().nth(1));
    let project = if folder.is_some() { "foley.json" } else { "Init.bank" };
    let assets = AssetPlugin {
        file_path: folder.clone().unwrap_or("banks".to_owned()),
        meta_check: AssetMetaCheck::Never,
        ..default()
    };
    app.add_plugins(DefaultPlugins.set(assets))
        .add_plugins(FoleyPlugin::new(project).configure(|it| it.effect_from(left_only::kind)));
    app.world_mut().spawn(AudioListener::default());
    if folder.is_some() {
        app.world_mut().spawn((AudioEmitter::new("campfire"), Transform::from_xyz(-1.0, 0.0, 0.0)));
    } else {
        app.world_mut().spawn(AudioBank::new("Main.bank"));
        app.add_systems(Update, light_the_fire);
    }
    app.run();
}

fn light_the_fire(mut audio: If<ResMut<AudioEngine>>, mut is_lit: Local<bool>) {
    if !*is_lit && audio.banks().next().is_some() {
        left_only::add_bus(&mut audio).expect("the bus is new");
        *is_lit = audio.play(Play::new("campfire").bus("left")).is_ok();
    }
}
