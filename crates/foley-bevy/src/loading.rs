//! Starting the engine, and keeping it in step with the project's and the banks' assets.

use std::{collections::BTreeMap, sync::Arc};

use bevy_asset::{AssetEvent, AssetPath, AssetServer, Assets, Handle, LoadState};
use bevy_ecs::prelude::*;
use foley::{Engine, EngineBuilder, LoadId, Problem, Project, Severity};

use crate::{AudioBank, AudioEngine, AudioOutput, AudioRenderer, BankAsset, ProjectAsset};

/// How far the plugin has come, for a loading screen.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AudioStatus {
    /// The project, or an [`AudioBank`], is on its way.
    #[default]
    Loading,
    /// All is loaded that can be. A bank that cannot is logged.
    Ready,
    /// There is no engine, for this reason.
    Failed(String),
}

impl AudioStatus {
    pub(crate) fn failed(cause: String) -> Self {
        log::error!("there will be no sound: {cause}");
        Self::Failed(cause)
    }
}

pub(crate) fn log_problem(problem: &Problem) {
    let is_error = problem.severity == Severity::Error;
    log::log!(if is_error { log::Level::Error } else { log::Level::Warn }, "{problem}");
}

#[derive(Clone)]
pub(crate) struct Starter {
    pub output: AudioOutput,
    pub configure: Arc<dyn Fn(EngineBuilder) -> EngineBuilder + Send + Sync>,
}

impl Starter {
    pub fn start(&self, project: Project, world: &mut World) {
        let mut builder = Engine::builder(project);
        if world.get_resource::<AssetServer>().is_some_and(AssetServer::watching_for_changes) {
            builder = builder.reloadable();
        }
        let builder = (self.configure)(builder);
        let started = match self.output {
            AudioOutput::Device => foley_web::start(builder),
            AudioOutput::Offline => builder.offline().map(|(engine, renderer)| {
                world.insert_resource(AudioRenderer(renderer.into()));
                engine
            }),
        };
        match started {
            Ok(engine) => {
                engine.problems().iter().for_each(log_problem);
                world.insert_resource(AudioEngine {
                    engine,
                    links: Default::default(),
                    seen: None,
                });
                world.insert_resource(AudioStatus::Ready);
            }
            Err(error) => world.insert_resource(AudioStatus::failed(error.to_string())),
        }
    }
}

#[derive(Resource)]
pub(crate) struct Source {
    pub project: Handle<ProjectAsset>,
    pub starter: Starter,
}

pub(crate) fn follow_project(
    source: Res<Source>,
    (server, projects): (Res<AssetServer>, Res<Assets<ProjectAsset>>),
    mut events: MessageReader<AssetEvent<ProjectAsset>>,
    (audio, mut status): (Option<ResMut<AudioEngine>>, ResMut<AudioStatus>),
    mut commands: Commands,
) {
    let is_modified = events.read().filter(|it| it.is_modified(&source.project)).count() > 0;
    let is_first_try = *status == AudioStatus::Loading;
    let is_added = projects.is_changed() && projects.contains(&source.project);
    match (audio, projects.get(&source.project)) {
        (Some(mut audio), Some(asset)) if is_modified => audio.reload(asset.0.clone()),
        (None, Some(asset)) if is_first_try || is_added => {
            let (starter, project) = (source.starter.clone(), asset.0.clone());
            commands.queue(move |world: &mut World| starter.start(project, world));
        }
        (None, None) if is_first_try => {
            if let LoadState::Failed(error) = server.load_state(&source.project) {
                *status = AudioStatus::failed(error.to_string());
            }
        }
        _ => {}
    }
}

enum Progress {
    Coming,
    /// The engine is taking it in, under this name.
    Entering(LoadId, String),
    /// In the engine, under this name.
    Loaded(String),
    Failed,
}

struct Followed {
    handle: Handle<BankAsset>,
    progress: Progress,
    /// Whether Bevy has reloaded it since it was given to the engine.
    is_outdated: bool,
}

/// The banks that entities name, by path.
#[derive(Resource, Default)]
pub(crate) struct Banks(BTreeMap<String, Followed>);

pub(crate) fn follow_banks(
    (wanted, mut banks): (Query<&AudioBank>, ResMut<Banks>),
    (server, assets): (Res<AssetServer>, Res<Assets<BankAsset>>),
    mut events: MessageReader<AssetEvent<BankAsset>>,
    (audio, mut status): (Option<ResMut<AudioEngine>>, ResMut<AudioStatus>),
) {
    for AudioBank { path } in &wanted {
        if !banks.0.contains_key(path) {
            let coming = AssetPath::try_parse(path).map(|it| (server.load(it), Progress::Coming));
            let (handle, progress) = coming.unwrap_or_else(|cause| {
                log::error!("{path:?} is not an asset's path: {cause}");
                (Handle::default(), Progress::Failed)
            });
            banks.0.insert(path.clone(), Followed { handle, progress, is_outdated: false });
        }
    }
    let Some(mut audio) = audio else { return };
    let events = Vec::from_iter(events.read());
    banks.0.retain(|path, Followed { handle, progress, is_outdated }| {
        *is_outdated |= events.iter().any(|it| it.is_modified(&*handle));
        if let Progress::Entering(load, name) = progress {
            // A load cannot be called off, so a bank that is no longer wanted goes once it is in.
            if audio.load_progress(*load).is_some() {
                return true;
            }
            let is_in = audio.banks().any(|loaded| loaded == name);
            *progress =
                if is_in { Progress::Loaded(std::mem::take(name)) } else { Progress::Failed };
        }
        let is_wanted = wanted.iter().any(|bank| bank.path == *path);
        if (std::mem::take(is_outdated) || !is_wanted)
            && let Progress::Loaded(name) = std::mem::replace(progress, Progress::Coming)
        {
            let _ = audio.unload_bank(&name);
        }
        is_wanted
    });
    let coming = banks.0.values_mut().filter(|it| matches!(it.progress, Progress::Coming));
    for Followed { handle, progress, .. } in coming {
        *progress = match assets.get(&*handle) {
            // It would be refused, and then be taken for the one that is there.
            Some(BankAsset(bank)) if audio.banks().any(|name| name == bank.name()) => {
                log::error!("the bank {:?} is loaded already", bank.name());
                Progress::Failed
            }
            Some(BankAsset(bank)) => {
                let (name, bank) = (bank.name().to_owned(), bank.clone());
                Progress::Entering(audio.start_loading_bank_with(|| Ok(bank)), name)
            }
            // The asset server has logged why.
            None if server.load_state(&*handle).is_failed() => Progress::Failed,
            None => continue,
        };
    }
    let is_loading =
        banks.0.values().any(|it| matches!(it.progress, Progress::Coming | Progress::Entering(..)));
    status.set_if_neq(if is_loading { AudioStatus::Loading } else { AudioStatus::Ready });
}
