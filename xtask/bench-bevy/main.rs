//! A Bevy frame with 100,000 emitter entities, against the same entities with no audio, and against a
//! system that works out each one's distance, as plugins that poll do.

use std::{hint::black_box, process::ExitCode};

use bevy_app::{App, PostUpdate, TaskPoolPlugin};
use bevy_ecs::prelude::*;
use bevy_transform::{TransformPlugin, prelude::*};
use foley_bevy::{
    AudioEmitter, AudioEngine, AudioListener, AudioOutput, AudioRenderer, FoleyPlugin,
};
use foley_tests::{
    measure::peak,
    race::{Race, Timed, nanoseconds},
    studio::Studio,
};
use serde_json::json;

const SIDE: usize = 317;
const ENTITIES: usize = 100_000;
/// The plugin may add this share of what Bevy spends on the same entities.
const TARGET: f64 = 0.25;

fn forest(set_up: impl FnOnce(&mut App)) -> App {
    let mut app = App::new();
    set_up(app.add_plugins((TaskPoolPlugin::default(), TransformPlugin)));
    let place =
        |index| Transform::from_xyz(4.0 * (index % SIDE) as f32, 0.0, 4.0 * (index / SIDE) as f32);
    app.world_mut()
        .spawn_batch((0..ENTITIES).map(|index| (AudioEmitter::new("bird"), place(index))));
    app.world_mut().spawn((AudioListener::default(), place(ENTITIES / 2)));
    app
}

fn with_foley(app: &mut App) {
    let bird =
        json!({ "is3D": true, "distanceMax": 25, "clip": { "sound": "sine", "loop": true } });
    let project = Studio::plain().event("bird", bird).0;
    app.add_plugins(FoleyPlugin::from_project(project).output(AudioOutput::Offline));
}

fn poll(
    ears: Single<&GlobalTransform, With<AudioListener>>,
    all: Query<&GlobalTransform, With<AudioEmitter>>,
) {
    let distances = all.iter().map(|place| place.translation().distance(ears.translation()));
    distances.for_each(|distance| _ = black_box(distance));
}

/// Times frames in which the first `moving` emitters move. Rendering is not timed.
fn frames(mut app: App, moving: usize) -> Timed<'static> {
    let mut places = app.world_mut().query_filtered::<&mut Transform, With<AudioEmitter>>();
    let (mut stereo, mut step) = ([0.0; 1600], 0.05);
    let mut frame = move |must_sound: bool| {
        step = -step;
        places.iter_mut(app.world_mut()).take(moving).for_each(|mut it| it.translation.x += step);
        let time = nanoseconds(|| app.update());
        if let Some(mut renderer) = app.world_mut().get_resource_mut::<AudioRenderer>() {
            renderer.render(&mut stereo);
            let stats = app.world().resource::<AudioEngine>().stats();
            assert!(!must_sound || (peak(&stereo) > 0.01 && stats.emitters == ENTITIES as u64));
        }
        time
    };
    (0..20).for_each(|_| _ = frame(false));
    Box::new(move || frame(true))
}

fn main() -> ExitCode {
    println!("\n## bevy");
    let [mut bare, mut heard] = [forest(|_| {}), forest(with_foley)];
    let first = nanoseconds(|| heard.update()) - nanoseconds(|| bare.update());
    println!("the first frame, which adds them all: {:.0} ms more", first / 1e6);
    let race = Race::of(&mut [
        frames(bare, 0),
        frames(heard, 0),
        frames(forest(|app| _ = app.add_systems(PostUpdate, poll)), 0),
        frames(forest(|_| {}), 1000),
        frames(forest(with_foley), 1000),
    ]);
    let added = |to: usize, from: usize| race.typical(|times| times[to] - times[from]) / 1e3;
    println!("an idle frame with no audio: {:.0} µs", race.typical(|times| times[0]) / 1e3);
    println!("the plugin adds {:.0} µs, and polling {:.0} µs", added(1, 0), added(2, 0));
    println!("with 1,000 moving, the plugin adds {:.0} µs", added(4, 3));
    let share = race.typical(|times| times[1] / times[0] - 1.0);
    let verdict = if share <= TARGET { "met:   " } else { "MISSED:" };
    println!("{verdict} an idle frame costs {share:.2} more with the plugin (target {TARGET})");
    ExitCode::from(u8::from(share > TARGET))
}
