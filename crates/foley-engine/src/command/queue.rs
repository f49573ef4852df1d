//! The pump, which carries out what other threads have submitted.

use foley_core::{Problems, definition::Thresholds};
use foley_json::internal::{Field, Form};
use foley_queue::{Counters, Submitter, internal::CountersExt};
use serde_json::json;

use super::{Failure, Reply};
use crate::{
    Engine,
    clients::{Client, Clients, Host},
    state::Core,
    trace::Line,
};

#[derive(Clone, Copy)]
pub(crate) enum QueueCommand {
    /// Takes one update's share of the queues.
    Pump,
    Thresholds(Thresholds),
}

impl QueueCommand {
    pub(super) fn run(
        self,
        core: &mut Core,
        clients: &mut Clients,
        line: &mut Line,
    ) -> Result<Reply, Failure> {
        match self {
            Self::Pump => {
                if let Some(counters) = clients.pump.tick(&mut Host::new(core, Client::Pump)) {
                    line.describe("queue", || json!(counters.to_tree()));
                }
            }
            Self::Thresholds(thresholds) => {
                let checked = Field::read_root(&thresholds.write(), Thresholds::read);
                clients.pump.set_thresholds(checked.into_result()?);
            }
        }
        Ok(Reply::Done)
    }
}

impl Engine {
    /// A handle through which any thread can post, stop, move and set parameters. Its commands are
    /// carried out by [`update`](Self::update).
    pub fn submitter(&self) -> Submitter {
        self.clients.pump.submitter()
    }

    /// What has become of the submitted commands so far.
    pub fn queue_counters(&self) -> Counters {
        self.clients.pump.counters()
    }

    /// How many submitted commands each update takes.
    pub fn thresholds(&self) -> Thresholds {
        self.clients.pump.thresholds()
    }

    /// Changes how many submitted commands each update takes. They are held to the rules of `foley.json`.
    pub fn set_thresholds(&mut self, thresholds: Thresholds) -> Result<(), Problems> {
        self.run(QueueCommand::Thresholds(thresholds))
    }
}
