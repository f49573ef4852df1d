//! Once a frame: hearing back from the audio thread.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use foley_core::{Frame, InstanceId, Occluder, Problem, graph::NodeKind};
use foley_voice::{Ending, Report};
use serde_json::json;

use super::{Client, stage::record_key};
use crate::{Engine, Notice, link::Feedback};

/// Counts of what an engine is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Instances that have yet to end.
    pub instances: u64,
    /// Voices, real and virtual.
    pub voices: u64,
    /// Voices that render, those that are ramping out included.
    pub real_voices: u64,
    /// Running clips of every kind.
    pub clips: u64,
    /// Commands that wait on the game's side for room in the ring.
    pub waiting_commands: u64,
    /// Times so far that a stream did not arrive in time.
    pub dropouts: u64,
    /// Clips so far that did not play because a pool was empty.
    pub skipped_clips: u64,
    /// Notices so far that were dropped because `update` was not called. Ends never are.
    pub lost_notices: u64,
    /// Commands so far that took hold early because too many were scheduled.
    pub early_commands: u64,
    /// Requests and commands so far that were refused, for any reason. A submitter's own refusals are in
    /// [`queue_counters`](Engine::queue_counters).
    pub refusals: u64,
    /// Emitters, dormant or not.
    pub emitters: u64,
}

impl Engine {
    /// Carries out submitted commands, makes the nearest emitters live, moves sounds with their anchors,
    /// frees what has ended, and returns what has happened since the last call. Nothing that is playing
    /// depends on it being called on time.
    pub fn update(&mut self) -> &[Notice] {
        self.hear_back();
        self.advance_world(None);
        self.gather_notices()
    }

    /// Like [`update`](Self::update), and casts this frame's rays for acoustic emitters through `walls`.
    pub fn update_with(&mut self, walls: &mut impl Occluder) -> &[Notice] {
        self.hear_back();
        self.advance_world(Some(walls));
        self.gather_notices()
    }

    pub(crate) fn hear_back(&mut self) {
        self.notices.clear();
        self.stage.link.flush();
        for _ in 0..self.stage.link.feedback.get_mut().slots() {
            match self.stage.link.feedback.get_mut().pop() {
                Ok(Feedback::Instance(instance, frame, report)) => {
                    self.hear(instance, frame, report)
                }
                Ok(Feedback::Retired(bus)) => self.stage.mixer.release(bus),
                Ok(Feedback::Refitted(replaced)) => drop(replaced),
                Ok(Feedback::Applied(serial, frame)) => {
                    self.stage.trace.add(frame, "applied", None, || json!({ "command": serial }));
                }
                Err(_) => break,
            }
        }
        self.take_edits();
        self.cut_tethers();
        self.stage.announce_moves();
    }

    pub(crate) fn gather_notices(&mut self) -> &[Notice] {
        self.take_emitter_events();
        self.notice_faults();

        self.flush_recording(false);
        let changes = std::iter::from_fn(|| self.output.as_mut()?.get_mut().next_change());
        self.notices.extend(changes.map(Notice::Device));
        let faults = self.faults.get_mut().take();
        let faults = faults.map(|fault| Problem::error("", format!("a stream failed: {fault}")));
        let problems = std::mem::take(&mut self.stage.catalog.problems).into_iter().chain(faults);
        self.notices.extend(problems.map(Notice::Problem));
        &self.notices
    }

    pub(super) fn flush_recording(&mut self, is_last: bool) {
        let now = self.stage.rendered();
        let (Some(recorder), Some(notes)) =
            (&mut self.stage.link.recorder, &mut self.stage.trace.notes)
        else {
            return;
        };
        notes.drain(..).for_each(|note| recorder.remark(crate::recording::Step::Note(note.into())));
        self.notices.extend(recorder.flush(now, is_last).map(Notice::Problem));
    }

    /// Counts of what it is doing, as of the latest quantum.
    pub fn stats(&self) -> Stats {
        let (shared, read) = (&self.stage.link.shared, |count: &AtomicU64| count.load(Relaxed));
        Stats {
            instances: self.stage.records.len() as u64,
            voices: read(&shared.voices),
            real_voices: read(&shared.real_voices),
            clips: read(&shared.clips),
            waiting_commands: self.stage.link.waiting() as u64,
            dropouts: read(&shared.dropouts),
            skipped_clips: read(&shared.skipped_clips),
            lost_notices: read(&shared.lost_notices),
            early_commands: read(&shared.early_commands),
            refusals: self.stage.trace.refusals,
            emitters: self.scene.len() as u64,
        }
    }

    fn hear(&mut self, instance: InstanceId, frame: Frame, report: Report) {
        let stage = &mut self.stage;
        if matches!(report, Report::Ended(Ending::Stopped, _)) && stage.take_over(instance) {
            return;
        }
        let Some(record) = stage.records.get(record_key(instance)) else { return };
        let (graph, serial, ticket) = (&record.graph, record.serial, record.ticket);
        let mut trace = |kind, details: &dyn Fn() -> serde_json::Value| {
            stage.trace.add(frame, kind, None, || {
                let mut details = details();
                details["instance"] = json!(serial);
                details
            });
        };
        let nothing = &|| json!({});
        match report {
            Report::Started if record.understudy.as_ref().is_some_and(|it| it.has_taken_over) => {}
            Report::Started => {
                trace("started", nothing);
                self.notices.push(Notice::Started { instance, frame });
            }
            Report::Beat(count) => {
                let per_bar = u64::from(graph.tempo.unwrap_or_default().beats_per_bar);
                let (bar, beat) = (count / per_bar, (count % per_bar) as u32);
                trace("beat", &|| json!({ "bar": bar, "beat": beat }));
                self.notices.push(Notice::Beat { instance, frame, bar, beat });
            }
            Report::Marker(index) => {
                let name = graph.marker_names[index].clone();
                trace("marker", &|| json!({ "name": *name }));
                self.notices.push(Notice::Marker { instance, frame, name });
            }
            Report::Dropout => {
                trace("dropout", nothing);
                self.notices.push(Notice::Dropout { instance, frame });
            }
            Report::Sound(node) => {
                if let NodeKind::Sound(leaf) = &graph.nodes[node].kind {
                    trace("sound", &|| json!({ "sound": leaf.id }));
                }
            }
            Report::Virtual => trace("virtual", nothing),
            Report::Real => trace("real", nothing),
            Report::Ended(why, _remains) => {
                trace("ended", &|| json!({ "why": format!("{why:?}").to_lowercase() }));
                match record.client {
                    Client::Game => {}
                    Client::Rig(rig) => self
                        .rigs
                        .get_mut(rig.0)
                        .into_iter()
                        .for_each(|state| state.rig.ended(instance, ticket)),
                    Client::Scene => self.scene.ended(ticket, why == Ending::Finished),
                    Client::Triggers => self.triggers.ended(instance, ticket),
                    Client::Pump => self.pump.ended(ticket),
                }
                let ticket =
                    if record.client == Client::Game { ticket } else { Default::default() };
                stage.leave_bucket(instance);
                stage.records.remove(record_key(instance));
                self.notices.push(Notice::Ended { instance, frame, why, ticket });
            }
            _ => {}
        }
    }
}
