//! Setting an `App` up.

use std::sync::Arc;

use bevy_app::{App, Plugin, PostUpdate, PreUpdate};
use bevy_asset::{AssetApp, AssetPath, AssetServer};
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;
use foley::{EngineBuilder, Project};

use crate::{
    AudioBank, AudioEmitter, AudioListener, AudioNotice, AudioRig, AudioStatus, AudioTick,
    AudioTrigger, BankAsset, DespawnOnEnd, ProjectAsset,
    assets::{BankLoader, ProjectLoader, load_project},
    loading::{self, Banks, Source, Starter},
    tick,
};

/// Where the sound goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AudioOutput {
    /// To the default device, or in a browser to an AudioWorklet. With none, the engine runs on silently.
    #[default]
    Device,
    /// To an [`AudioRenderer`](crate::AudioRenderer), for tests and files.
    Offline,
}

/// The plugin's systems, to order a game's own against.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AudioSystems {
    /// In `PreUpdate`: starts the engine, and loads and unloads banks.
    Load,
    /// In `PostUpdate`, after transforms have propagated: the [`AudioTick`].
    Tick,
}

enum Origin {
    Asset(AssetPath<'static>),
    Given(Box<Project>),
}

/// Plays a Foley project. Add it after Bevy's `AssetPlugin`.
#[must_use]
pub struct FoleyPlugin {
    origin: Origin,
    starter: Starter,
    ticks: bool,
}

impl FoleyPlugin {
    /// Loads the project through the asset server. `path` is that of its `foley.json`, or of its init
    /// bank, to which [`AudioBank`]s add the content.
    pub fn new(path: impl Into<AssetPath<'static>>) -> Self {
        Self::of(Origin::Asset(path.into()))
    }

    /// Plays a project that is open already. The engine is there from `Startup`.
    pub fn from_project(project: Project) -> Self {
        Self::of(Origin::Given(Box::new(project)))
    }

    fn of(origin: Origin) -> Self {
        let starter = Starter { output: AudioOutput::Device, configure: Arc::new(|it| it) };
        Self { origin, starter, ticks: true }
    }

    /// Sets where the sound goes.
    pub fn output(mut self, output: AudioOutput) -> Self {
        self.starter.output = output;
        self
    }

    /// Sets the engine up: its seed, its effects, a recording.
    pub fn configure(
        mut self,
        configure: impl Fn(EngineBuilder) -> EngineBuilder + Send + Sync + 'static,
    ) -> Self {
        self.starter.configure = Arc::new(configure);
        self
    }

    /// Leaves the [`AudioTick`] to a system of the game's own, in [`AudioSystems::Tick`].
    pub fn without_tick(self) -> Self {
        Self { ticks: false, ..self }
    }
}

impl Plugin for FoleyPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<AudioEmitter>()
            .register_type::<AudioTrigger>()
            .register_type::<AudioRig>()
            .register_type::<AudioListener>()
            .register_type::<crate::AudioCamera>()
            .register_type::<crate::AudioRoom>()
            .register_type::<crate::AudioPortal>()
            .register_type::<AudioBank>()
            .register_type::<DespawnOnEnd>()
            .add_message::<AudioNotice>()
            .add_message::<crate::AudioCaption>()
            .init_resource::<AudioStatus>()
            .configure_sets(PostUpdate, AudioSystems::Tick.after(TransformSystems::Propagate));
        tick::fill_inbox(app);
        if self.ticks {
            app.add_systems(PostUpdate, tick_engine.in_set(AudioSystems::Tick));
        }
        let server = app.world().get_resource::<AssetServer>().cloned();
        if let Some(server) = &server {
            app.init_asset::<ProjectAsset>()
                .init_asset::<BankAsset>()
                .register_asset_loader(ProjectLoader(server.clone()))
                .register_asset_loader(BankLoader(server.clone()))
                .init_resource::<Banks>()
                .add_systems(
                    PreUpdate,
                    (
                        loading::follow_project.run_if(resource_exists::<Source>),
                        loading::follow_banks,
                    )
                        .chain()
                        .in_set(AudioSystems::Load)
                        .after(bevy_asset::AssetTrackingSystems),
                );
        }
        let (starter, world) = (self.starter.clone(), app.world_mut());
        match (&self.origin, server) {
            (Origin::Given(project), _) => starter.start((**project).clone(), world),
            (Origin::Asset(path), Some(server)) => {
                world.insert_resource(Source { project: load_project(&server, path), starter });
            }
            (Origin::Asset(path), None) => world.insert_resource(AudioStatus::failed(format!(
                "{path} cannot be loaded: add FoleyPlugin after AssetPlugin"
            ))),
        }
    }
}

fn tick_engine(mut tick: AudioTick) {
    tick.run();
}
