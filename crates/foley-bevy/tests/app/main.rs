//! Headless apps, judged by what they render.

mod assets;
mod emitters;
mod endings;
mod messages;
mod scenes;
mod sources;
mod space;
mod speech;

use std::path::Path;

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use bevy_transform::{TransformPlugin, components::Transform};
use foley_bevy::{AudioEngine, AudioOutput, AudioRenderer, AudioStatus, FoleyPlugin};
use foley_tests::{measure::peak, signal::side, studio::Studio};
use serde_json::json;

struct Game(App);

/// `hum` is a 3D loop, `beep` a 3D tenth of a second, and `solo` the same with room for one instance.
fn studio() -> Studio {
    let short = json!({ "sound": "sine", "cut": { "start": 0, "end": 0.1 } });
    Studio::plain()
        .event("hum", json!({ "is3D": true, "distanceMax": 25, "clip": { "sound": "sine", "loop": true } }))
        .event("beep", json!({ "is3D": true, "clip": short }))
        .event("solo", json!({ "maxInstances": 1, "stealMode": "none", "clip": short }))
        .profile("hero", json!([
            { "event": "step", "variants": [{ "event": "beep" }] },
            { "event": "step", "surface": "moss", "variants": [{ "event": "beep", "volume": 0.5 }] },
            { "event": "breathe", "loop": true, "variants": [{ "event": "hum" }] }]))
        .profile("ghost", json!([{ "event": "step", "variants": [{ "sound": "low" }] }]))
}

fn at(x: f32) -> Transform {
    Transform::from_xyz(x, 0.0, 0.0)
}

impl Game {
    fn new() -> Self {
        Self::with(App::new(), FoleyPlugin::from_project(studio().0))
    }

    /// With `folder` as its assets.
    fn in_folder(folder: &Path, project: &'static str) -> Self {
        let (mut app, file_path) = (App::new(), folder.display().to_string());
        app.add_plugins(AssetPlugin {
            file_path,
            watch_for_changes_override: Some(true),
            ..AssetPlugin::default()
        });
        Self::with(app, FoleyPlugin::new(project))
    }

    fn with(mut app: App, plugin: FoleyPlugin) -> Self {
        static POOLS: std::sync::Once = std::sync::Once::new();
        POOLS.call_once(|| _ = App::new().add_plugins(TaskPoolPlugin::default()));
        app.add_plugins((
            TaskPoolPlugin::default(),
            TransformPlugin,
            plugin.output(AudioOutput::Offline),
        ));
        Self(app)
    }

    fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    fn exists(&mut self, entity: Entity) -> bool {
        self.world().get_entity(entity).is_ok()
    }

    fn audio(&mut self) -> Mut<'_, AudioEngine> {
        self.world().resource_mut()
    }

    /// Runs frames at 60 a second, and returns their stereo.
    fn play(&mut self, frames: usize) -> Vec<f32> {
        let mut stereo = vec![0.0; 1600 * frames];
        for part in stereo.chunks_mut(1600) {
            self.0.update();
            self.world().resource_mut::<AudioRenderer>().render(part);
        }
        stereo
    }

    /// The left and right peaks, once changes have settled.
    fn levels(&mut self) -> [f32; 2] {
        self.play(20);
        let stereo = self.play(2);
        [0, 1].map(|channel| (peak(&side(&stereo, channel)) * 100.0).round() / 100.0)
    }

    /// Runs frames with no time passing.
    fn wait_until(&mut self, mut is_done: impl FnMut(&mut World) -> bool) {
        for _ in 0..30_000 {
            self.0.update();
            if is_done(self.world()) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        panic!("it never happened");
    }

    fn loaded(&mut self) -> AudioStatus {
        self.wait_until(|world| *world.resource::<AudioStatus>() != AudioStatus::Loading);
        self.world().resource::<AudioStatus>().clone()
    }
}
