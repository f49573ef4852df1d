//! Taking in edits to the project while it plays.

use foley_assets::{
    Project,
    internal::{Edits, FileChange, ProjectEditExt, Watcher},
};
use foley_core::{Problem, Problems, definition::Settings};
use sync_wrapper::SyncWrapper;

use crate::{
    Engine, Notice,
    command::{ContentCommand, MixerCommand, QueueCommand},
};

/// Where edits come from.
pub(crate) struct EditSources {
    watcher: Option<SyncWrapper<Watcher>>,
    /// A version of the project that the game has given.
    newer: Option<Box<Project>>,
    /// Changes to files that a tool has given.
    pub changes: Vec<FileChange>,
    #[cfg(feature = "studio-link")]
    pub studio: Option<SyncWrapper<crate::studio_link::StudioLink>>,
}

impl EditSources {
    pub fn new(watcher: Option<Watcher>) -> Self {
        Self {
            watcher: watcher.map(Into::into),
            newer: None,
            changes: Vec::new(),
            #[cfg(feature = "studio-link")]
            studio: None,
        }
    }

    fn take(&mut self, project: &mut Project) -> Option<Edits> {
        #[cfg(feature = "studio-link")]
        if let Some(changes) = self.studio.as_mut().and_then(|link| link.get_mut().take_changes()) {
            return Some(project.edits_of(changes));
        }
        if !self.changes.is_empty() {
            return Some(project.edits_of(std::mem::take(&mut self.changes)));
        }
        match self.newer.take() {
            Some(newer) => Some(project.edits_to(*newer)),
            None => self.watcher.as_mut()?.get_mut().take(),
        }
    }
}

impl Engine {
    /// Has the next [`update`](Self::update) take in a newer version of the project, as it would saves
    /// to a [watched](crate::EngineBuilder::watch) folder. Loops that are playing follow only if the
    /// engine is [reloadable](crate::EngineBuilder::reloadable).
    pub fn reload(&mut self, newer: Project) {
        self.edits.newer = Some(Box::new(newer));
    }

    pub(super) fn take_edits(&mut self) {
        while let Some(mut edits) = self.edits.take(&mut self.core.catalog.project) {
            self.core.catalog.finish_adopting();
            let settings = edits.settings.take();
            let mut files = self.core.catalog.project.apply(edits);
            if let Some(settings) = settings {
                let problems = self.take_settings(&settings.0, settings.1);
                files.extend((!problems.has_errors()).then(|| "foley.json".to_owned()));
                self.core.catalog.problems.extend(problems.in_file("foley.json"));
            }
            self.tell(ContentCommand::Edited(&files));
            self.core.effects.drop_idle();
            if !files.is_empty() {
                self.notices.push(Notice::Reloaded { files });
            }
        }
        if self.core.catalog.is_reloadable {
            self.core.fade_out_edited_loops();
        }
    }

    fn take_settings(&mut self, before: &Settings, saved: Settings) -> Problems {
        let (settings, mut problems) =
            reconcile(&self.core.catalog.project.settings, before, saved);
        match self.run::<Problems, _>(MixerCommand::Reload(&settings, false)) {
            Ok(warnings) => problems.extend(warnings),
            Err(errors) => return errors,
        }
        if settings.queue.thresholds != before.queue.thresholds {
            self.tell(QueueCommand::Thresholds(settings.queue.thresholds));
        }
        if settings.listening != before.listening {
            self.set_listening(settings.listening);
        }
        self.clients.scene.set_settings(settings.scene);
        self.core.catalog.set_settings(settings);
        problems
    }
}

/// The `saved` settings, with what cannot change while `running` put back, and a warning for each of
/// those that differs from `before`.
fn reconcile(running: &Settings, before: &Settings, mut saved: Settings) -> (Settings, Problems) {
    let mut problems = Problems::default();
    macro_rules! keep {
        ($($key:literal => $($field:ident).+),*) => {$(
            if std::mem::replace(&mut saved.$($field).+, running.$($field).+.clone()) != before.$($field).+ {
                problems.push(Problem::warning($key, "this takes hold at the next start"));
            }
        )*};
    }
    keep!(
        "format" => format, "language" => language,
        "speakers" => speakers, "limiter" => mixer.limiter, "decoding" => decoding, "banks" => banks,
        "maxVoices" => max_voices, "instancePool" => instance_pool, "commandRing" => command_ring,
        "queue" => queue.sizes, "space.distanceScale" => space.distance_scale, "space.plane" => space.plane
    );
    // The game holds parameters and tags by number, so those that there are keep their places.
    let mut parameters = running.parameters.clone();
    for parameter in saved.parameters {
        match parameters.iter_mut().find(|known| known.name == parameter.name) {
            Some(known) => *known = parameter,
            None => parameters.push(parameter),
        }
    }
    saved.parameters = parameters;
    for (dimension, names) in std::mem::replace(&mut saved.tags, running.tags.clone()) {
        let known = saved.tags.entry(dimension).or_default();
        let new: Vec<_> = names.into_iter().filter(|name| !known.contains(name)).collect();
        known.extend(new);
    }
    (saved, problems)
}
