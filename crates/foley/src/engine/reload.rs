//! Taking in edits to the project while it plays.

use foley_assets::Watcher;
use foley_core::{InstanceId, Problem, Problems, Seconds, definition::Settings};
use foley_voice::{Change, Start};
use serde_json::json;

use super::stage::{Stage, record_key};
use crate::{
    Engine, Notice,
    link::{Action, Command, Refit},
    recording::Step,
    renderer::Parameters,
};

const SWAP_FADE: Seconds = Seconds(0.015);

/// What an endless instance would need to start again as it now is. Kept only while watching.
pub(crate) struct Understudy {
    start: Start,
    is_paused: bool,
    /// Set from the stop of the old version until its end is heard of: when that was, and its position.
    leaving: Option<(foley_core::Frame, Seconds)>,
    /// Its second start is no news to the game.
    pub has_taken_over: bool,
}

impl Understudy {
    pub fn of(start: &Start) -> Box<Self> {
        let mut start = start.clone();
        start.chooser = None;
        Box::new(Self { start, is_paused: false, leaving: None, has_taken_over: false })
    }

    /// Returns whether the instance goes on.
    fn follow(&mut self, change: Change) -> bool {
        let start = &mut self.start;
        match change {
            Change::Stop(_) => return false,
            Change::Pause(_) => self.is_paused = true,
            Change::Resume(_) => self.is_paused = false,
            Change::Volume(volume, _) => start.volume = volume,
            Change::Pitch(pitch, _) => start.pitch = pitch,
            Change::Position(position) => start.position = Some(position),
            Change::Direction(direction) => start.direction = Some(direction),
            Change::Occlusion(amount, _) => start.occlusion = Some(amount),
            Change::Parameter(id, value) => {
                let read = start.graph.parameters.iter().zip(&mut start.parameters);
                read.filter(|((read, _), _)| *read == id).for_each(|(_, own)| *own = Some(value));
            }
            _ => {}
        }
        true
    }
}

impl Stage {
    pub(super) fn brief_understudies(&mut self, action: &Action) {
        match *action {
            Action::Instance(id, change) => {
                self.records
                    .get_mut(record_key(id))
                    .map(|record| record.understudy.take_if(|it| !it.follow(change)));
            }
            Action::StopBus(bus, _) => {
                for record in self.records.values_mut() {
                    record.understudy.take_if(|it| self.mixer.is_within(it.start.bus, bus));
                }
            }
            _ => {}
        }
    }

    /// Fades out each loop whose graph has been replaced. One that is paused waits until it is not.
    fn dismiss_stale_loops(&mut self) {
        for index in 0..self.records.len() {
            let (id, record) = self.nth_record(index);
            let is_ready =
                record.understudy.as_ref().is_some_and(|it| !it.is_paused && it.leaving.is_none());
            let is_stale = |graph| !std::sync::Arc::ptr_eq(graph, &record.graph);
            if is_ready
                && self.catalog.graph(record.playable).is_ok_and(is_stale)
                && let Some(status) = self.board.status(id, self.rendered())
                && let Some(mut understudy) = self.records[record_key(id)].understudy.take()
            {
                understudy.leaving = Some((self.rendered(), status.position));
                let _ = self.change(
                    "stop",
                    id,
                    Ok(Change::Stop(Some(SWAP_FADE.into()))),
                    || json!({ "by": "reload" }),
                );
                self.records[record_key(id)].understudy = Some(understudy);
            }
        }
    }

    /// Starts the new version of a loop whose old one has ended, under the same id and in the same
    /// place. Returns whether it did.
    pub(super) fn take_over(&mut self, id: InstanceId) -> bool {
        let now = self.rendered();
        let Some(record) = self.records.get_mut(record_key(id)) else { return false };
        let Some(mut understudy) = record.understudy.take() else { return false };
        let (Some((left_at, position)), Ok(graph)) =
            (understudy.leaving.take(), self.catalog.graph(record.playable))
        else {
            return false;
        };
        let start = &mut understudy.start;
        let own: Vec<_> =
            start.graph.parameters.iter().map(|(id, _)| *id).zip(start.parameters).collect();
        start.parameters = std::array::from_fn(|index| {
            own.iter()
                .find(|(id, _)| graph.parameters.get(index).is_some_and(|(read, _)| read == id))?
                .1
        });
        let bus_of =
            |graph: &foley_core::graph::ClipGraph| graph.bus.and_then(|name| self.mixer.bus(name));
        if start.graph.bus != graph.bus {
            start.bus = bus_of(graph).unwrap_or(foley_core::BusId::MASTER);
        }
        start.sends = std::array::from_fn(|index| self.mixer.bus(graph.sends.get(index)?.bus));
        start.offset =
            Seconds(position.0 + self.rate.seconds(now.0 - left_at.0).0 * f64::from(start.pitch.0));
        (start.frame, start.since, start.sync, start.retrigger, start.fade_in) =
            (now, None, None, None, SWAP_FADE);
        (start.graph, record.graph) = (graph.clone(), graph.clone());

        let (mut start, playable, is_paused) =
            (start.clone(), record.playable, understudy.is_paused);
        start.chooser = Some(std::sync::Arc::new(foley_resolve::ChoiceMemory::new(&graph.choices)));
        understudy.has_taken_over = true;
        record.understudy = Some(understudy).filter(|_| graph.is_endless());
        self.send_start(playable, start, true);
        if is_paused {
            let _ = self.change("pause", id, Ok(Change::Pause(Seconds(0.0))), || json!({}));
        }
        true
    }
}

impl Engine {
    pub(super) fn take_edits(&mut self) {
        while let Some(mut edits) = self.watcher.as_mut().and_then(Watcher::take) {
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
        if self.watcher.is_some() {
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
