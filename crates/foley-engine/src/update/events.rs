//! What the audio thread's events mean on the game thread.

use foley_core::{Frame, InstanceId, NameHash, Ticket, internal::graph::NodeKind};
use foley_dialogue::LineEnd;
use foley_voice::{
    Ending,
    internal::{Deed, EndingExt, InstanceEvent, RemainsExt},
};
use serde_json::json;

use crate::{Engine, Notice, clients::Client, link::Event, music::tell_of_music, trace::short};

impl Engine {
    pub(super) fn handle(&mut self, event: Event) {
        match event {
            Event::Instance(instance, frame, event) => self.handle_instance(instance, frame, event),
            Event::Retired(bus) => self.core.mixer.release(bus),
            Event::Reloaded(replaced) => drop(replaced),
            Event::Untapped(tap) => {
                drop(tap);
                self.core.taps -= 1;
            }
            Event::ClosedLive(source) => {
                self.notices.extend(self.core.sources.take_back(&source).map(Notice::Fault));
            }
            Event::ListedVoices(list) => self.core.profiler.get_or_insert_default().take_list(list),
            Event::Deed(deed, frame) => self.handle_deed(deed, frame),
            Event::Applied(serial, frame) => {
                let mut line = self.core.trace.begin(frame);
                line.describe("applied", || json!({ "command": serial }));
                self.core.trace.finish(line, None);
            }
        }
    }

    fn handle_deed(&mut self, deed: Deed, frame: Frame) {
        let core = &mut self.core;
        let mut line = core.trace.begin(frame);
        match deed {
            Deed::Parameter(id, value) => {
                core.values.follow_action(id, value, frame);
                let name = core.catalog.parameter(id).map(|it| &it.name);
                line.describe("action", || json!({ "parameter": name, "value": short(value) }));
            }
            Deed::Hold(hash, more) => line.describe("action", || {
                let snapshots = &core.catalog.project.settings.mixer.snapshots;
                let name = snapshots.iter().map(|it| &it.name).find(|it| NameHash::of(it) == hash);
                json!({ "snapshot": name, "holds": more })
            }),
        }
        core.trace.finish(line, None);
    }

    fn handle_instance(&mut self, instance: InstanceId, frame: Frame, mut event: InstanceEvent) {
        if let InstanceEvent::Ended(_, remains) = &mut event
            && let Some(effects) = remains.take_effects()
        {
            self.notices.extend(self.core.take_back_effects(instance, effects).map(Notice::Fault));
        }
        if matches!(event, InstanceEvent::Ended(Ending::Stopped, _))
            && self.core.swap_loop(instance)
        {
            return;
        }
        let Ok(record) = self.core.instances.get(instance) else { return };
        let (graph, serial) = (&record.graph, record.serial);
        let (mut line, nothing) = (self.core.trace.begin(frame), || json!({}));
        let moment = Moment::of(&event);
        match event {
            InstanceEvent::Started
                if record.loop_swap.as_ref().is_some_and(|it| it.has_swapped) => {}
            InstanceEvent::Started => {
                line.describe("started", nothing);
                self.notices.push(Notice::Started { instance, frame });
            }
            InstanceEvent::Beat(count) => {
                let per_bar = u64::from(graph.tempo.unwrap_or_default().beats_per_bar);
                let (bar, beat) = (count / per_bar, (count % per_bar) as u32);
                line.describe("beat", || json!({ "bar": bar, "beat": beat }));
                self.notices.push(Notice::Beat { instance, frame, bar, beat });
            }
            InstanceEvent::Marker(index) => {
                let name = graph.marker_names[index].clone();
                line.describe("marker", || json!({ "name": *name }));
                self.notices.push(Notice::Marker { instance, frame, name });
            }
            InstanceEvent::Music(score, event) => {
                self.notices.extend(tell_of_music(
                    (instance, frame),
                    (graph, &graph.scores[score]),
                    event,
                    &mut line,
                ));
            }
            InstanceEvent::Dropout => {
                line.keep_in_recording();
                line.describe("dropout", nothing);
                self.notices.push(Notice::Dropout { instance, frame });
            }
            InstanceEvent::Sound(node) => {
                if let NodeKind::Sound(leaf) = &graph.nodes[node].kind {
                    line.describe("sound", || json!({ "sound": leaf.id }));
                }
            }
            InstanceEvent::Tail => {
                line.describe("tail", nothing);
                self.core.instances.ring_out(instance);
            }
            InstanceEvent::Stopping => {
                line.describe("stop", || json!({ "by": "action" }));
                let timing = self.core.timing(Frame(0));
                self.core.instances.stop(instance, timing);
            }
            InstanceEvent::Audible => {}
            InstanceEvent::Virtual => line.describe("virtual", nothing),
            InstanceEvent::Real => line.describe("real", nothing),
            InstanceEvent::Ended(why, _remains) => {
                line.describe("ended", || json!({ "why": why.name() }));
                let ticket =
                    if record.client == Client::Game { record.ticket } else { Ticket::default() };
                self.core.instances.end(instance, why, &mut self.clients);
                self.notices.push(Notice::Ended { instance, frame, why, ticket });
            }
        }
        line.add(|| json!({ "instance": serial }));
        self.core.trace.finish(line, None);
        match moment {
            Some(Moment::Part(marker)) => {
                self.notices.extend(self.core.line_caption(instance, frame, marker))
            }
            Some(Moment::Audible) => self.notices.extend(self.core.event_caption(instance, frame)),
            Some(Moment::End(how)) if self.core.end_line(instance) => {
                self.clients.dialogue.ended(instance, frame, how);
            }
            Some(Moment::End(_)) | None => {}
        }
    }
}

/// What an event means for dialogue and captions.
enum Moment {
    /// Its start, or this marker.
    Part(Option<usize>),
    Audible,
    /// The next line need not wait for the tail of this one's effects.
    End(LineEnd),
}

impl Moment {
    fn of(event: &InstanceEvent) -> Option<Self> {
        Some(match event {
            InstanceEvent::Started => Self::Part(None),
            InstanceEvent::Marker(index) => Self::Part(Some(*index)),
            InstanceEvent::Audible => Self::Audible,
            InstanceEvent::Tail | InstanceEvent::Ended(Ending::Finished, _) => {
                Self::End(LineEnd::Finished)
            }
            InstanceEvent::Ended(..) => Self::End(LineEnd::Stopped),
            InstanceEvent::Sound(_)
            | InstanceEvent::Beat(_)
            | InstanceEvent::Music(..)
            | InstanceEvent::Virtual
            | InstanceEvent::Real
            | InstanceEvent::Dropout
            | InstanceEvent::Stopping => return None,
        })
    }
}
