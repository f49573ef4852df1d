//! What an engine does once a frame.

mod events;
mod faults;
mod reload;
mod stats;

pub(crate) use faults::FaultWatch;
pub(crate) use reload::EditSources;
pub use stats::Stats;

use foley_core::{Occluder, Seconds};
use foley_scene::EmitterEvent;

use crate::{
    Engine, Notice,
    clients::{Client, Host},
    command::{DialogueCommand, QueueCommand},
    recording::{Call, NotedRays, Step},
};

/// The fade of a loop whose binder has been dropped.
const ORPHAN_FADE: Seconds = Seconds(0.1);

impl Engine {
    /// Carries out submitted commands, makes the nearest emitters live, moves sounds with their anchors,
    /// frees what has ended, and returns what has happened since the last call. Nothing that is playing
    /// depends on it being called on time.
    pub fn update(&mut self) -> &[Notice] {
        self.take_events();
        self.advance_world(None);
        self.core.record(|| Call::Update);
        self.gather_notices()
    }

    /// Like [`update`](Self::update), and casts this frame's rays for acoustic emitters through `walls`.
    pub fn update_with(&mut self, walls: &mut impl Occluder) -> &[Notice] {
        self.take_events();
        if self.core.link.log().is_some() {
            let mut noted = NotedRays { walls, rays: Vec::new() };
            self.advance_world(Some(&mut noted));
            self.core.record(|| Call::UpdateWith(noted.rays));
        } else {
            self.advance_world(Some(walls));
        }
        self.gather_notices()
    }

    /// The first part of an update: what the audio thread has sent, edits, and the moves of anchors.
    pub(crate) fn take_events(&mut self) {
        self.notices.clear();
        self.core.link.flush();
        self.core.instances.reach(self.core.rendered());
        for _ in 0..self.core.link.events.get_mut().slots() {
            let Ok(event) = self.core.link.events.get_mut().pop() else { break };
            self.handle(event);
        }
        self.core.instances.tell_of_stops(Some(&mut self.clients));
        self.advance_loading();
        self.take_edits();
        self.stop_orphans();
        self.core.follow_anchors();
    }

    /// Stops the loops whose binders have been dropped.
    fn stop_orphans(&mut self) {
        let mut tethers = std::mem::take(self.core.instances.tethers_mut());
        tethers.retain(|(instance, tether)| {
            let (is_alive, is_cut) = (self.is_alive(*instance), tether.is_cut());
            if is_alive && is_cut {
                self.fade_out(*instance, ORPHAN_FADE);
            }
            is_alive && !is_cut
        });
        *self.core.instances.tethers_mut() = tethers;
    }

    /// The second part: the pump, dialogue, the scene, and then its rooms.
    pub(crate) fn advance_world(&mut self, occluder: Option<&mut dyn Occluder>) {
        self.tell(QueueCommand::Pump);
        if self.is_speaking() {
            self.tell(DialogueCommand::Advance);
        }
        let listeners = self.core.listeners;
        self.clients.scene.update(
            &listeners,
            occluder,
            &mut Host::new(&mut self.core, Client::Scene),
        );
        self.core.follow_rooms();
        self.core.instances.tell_of_stops(Some(&mut self.clients));
    }

    /// The last part.
    pub(crate) fn gather_notices(&mut self) -> &[Notice] {
        let events = std::iter::from_fn(|| self.clients.scene.take_event());
        self.notices.extend(events.filter_map(|event| match event {
            EmitterEvent::Ended(emitter) => Some(Notice::EmitterEnded { emitter }),
            EmitterEvent::Silent(emitter) => Some(Notice::EmitterSilent { emitter }),
            _ => None,
        }));
        self.notices.append(&mut self.core.captions.notices);
        self.notice_ahead();
        self.notice_faults();
        #[cfg(feature = "studio-link")]
        self.report_to_studio();
        self.flush_recording(false);
        let changes = std::iter::from_fn(|| self.output.as_mut()?.get_mut().next_change());
        self.notices.extend(changes.map(Notice::Device));
        let problems = std::mem::take(&mut self.core.catalog.problems).into_iter();
        self.notices
            .extend(problems.chain(self.faults.take_stream_problems()).map(Notice::Problem));
        &self.notices
    }

    fn flush_recording(&mut self, is_last: bool) {
        let now = self.core.rendered();
        let (Some(log), Some(notes)) = (self.core.link.log(), &mut self.core.trace.notes) else {
            return;
        };
        notes.drain(..).for_each(|note| log.remark(Step::Note(note.into())));
        self.notices.extend(log.flush(now, is_last).map(Notice::Problem));
    }
}
