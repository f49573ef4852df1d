//! The pump and the scene, advanced once a frame.

use foley_core::{
    Occluder, Problems,
    definition::Thresholds,
    json::{Field, Form},
};
use foley_queue::{Counters, Submitter};
use foley_scene::EmitterEvent;

use super::{Client, host::Host};
use crate::{Engine, Notice};

impl Engine {
    /// A handle through which any thread can post, stop, move and set parameters. Its commands are
    /// carried out by [`update`](Self::update).
    pub fn submitter(&self) -> Submitter {
        self.pump.submitter()
    }

    /// What has become of the submitted commands so far.
    pub fn queue_counters(&self) -> Counters {
        self.pump.counters()
    }

    /// How many submitted commands each update takes.
    pub fn thresholds(&self) -> Thresholds {
        self.pump.thresholds()
    }

    /// Changes how many submitted commands each update takes. They are held to the rules of `foley.json`.
    pub fn set_thresholds(&mut self, thresholds: Thresholds) -> Result<(), Problems> {
        self.pump
            .set_thresholds(Field::read_root(&thresholds.write(), Thresholds::read).into_result()?);
        Ok(())
    }

    pub(crate) fn advance_world(&mut self, occluder: Option<&mut dyn Occluder>) {
        if let Some(counters) =
            self.pump.tick(&mut Host::new(&mut self.stage, &mut self.owner, Client::Pump))
        {
            self.stage.trace.add(self.stage.now(), "queue", None, || {
                serde_json::from_str(&counters.to_string()).unwrap_or_default()
            });
        }
        let listeners = self.stage.listeners;
        self.scene.update(
            &listeners,
            occluder,
            &mut Host::new(&mut self.stage, &mut self.owner, Client::Scene),
        );
    }

    pub(super) fn take_emitter_events(&mut self) {
        let events = std::iter::from_fn(|| self.scene.take_event());
        self.notices.extend(events.filter_map(|event| match event {
            EmitterEvent::Ended(emitter) => Some(Notice::EmitterEnded { emitter }),
            EmitterEvent::Silent(emitter) => Some(Notice::EmitterSilent { emitter }),
            _ => None,
        }));
    }
}
