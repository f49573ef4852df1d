//! Taking in edits to the project while it plays.

use foley_assets::Project;
use foley_core::{Problem, Problems, definition::Settings};

use serde_json::json;

use crate::{
    Engine, Notice,
    link::{Command, Refit},
    recording::Step,
    renderer::Parameters,
};

impl Engine {
    /// Has the next [`update`](Self::update) take in a newer version of the project, as it would saves
    /// to a [watched](crate::EngineBuilder::watch) folder. Loops that are playing follow only if the
    /// engine is [reloadable](crate::EngineBuilder::reloadable).
    pub fn reload(&mut self, newer: Project) {
        self.newer = Some(Box::new(newer));
    }

    pub(super) fn take_edits(&mut self) {
        let mut given = self.newer.take().map(|newer| self.stage.catalog.project.edits_to(*newer));
        while let Some(mut edits) = given.take().or_else(|| self.watcher.as_mut()?.get_mut().take())
        {
            let settings = edits.settings.take();
            let mut files = self.stage.catalog.project.apply(edits);
            if let Some(settings) = settings {
                let problems = self.take_settings(&settings.0, settings.1);
                files.extend((!problems.has_errors()).then(|| "foley.json".to_owned()));
                self.stage.catalog.problems.extend(problems.in_file("foley.json"));
            }
            self.catch_up();
            if !files.is_empty() {
                self.stage.trace.add(self.now(), "reload", None, || json!({ "files": files }));
                self.stage
                    .link
                    .recorder
                    .iter_mut()
                    .for_each(|it| it.remark(Step::Edited(files.clone())));
                self.notices.push(Notice::Reloaded { files });
            }
        }
        if self.stage.catalog.is_reloadable {
            self.stage.dismiss_stale_loops();
        }
    }

    fn take_settings(&mut self, before: &Settings, saved: Settings) -> Problems {
        let running = &self.stage.catalog.project.settings;
        let (settings, mut problems) = reconcile(running, before, saved);
        let (mixer, buses, is_rewired) = match self.stage.mixer.replan(&settings) {
            foley_core::json::Parsed { value: Some(planned), problems: warnings, .. } => {
                problems.extend(warnings);
                planned
            }
            failed => return failed.problems,
        };
        let parameters = Parameters::new(&settings.parameters, self.stage.rate);
        self.stage.link.describe(|| Step::Refitted(true));
        self.stage.link.send(Command::Refit(Box::new(Refit {
            buses,
            parameters,
            space: settings.space,
            is_rewired,
        })));
        self.stage.mixer = mixer;
        self.stage.catalog.buses = self.buses().map(str::to_owned).collect();
        if settings.queue.thresholds != before.queue.thresholds {
            self.pump.set_thresholds(settings.queue.thresholds);
        }
        self.scene.set_settings(settings.scene);
        self.stage.catalog.set_settings(settings);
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
