//! Triggers.

use foley_core::{
    InstanceId, Name, NameHash, Position, Problems, Refusal,
    definition::{Rule, Trigger},
};
use foley_scene::{BoundRule, TriggerId};
use serde_json::json;

use super::{Failure, Reply};
use crate::{
    Engine, Error,
    catalog::Catalog,
    clients::{Client, Clients, Host},
    state::Core,
    trace::Line,
};

#[derive(Clone, Copy)]
pub(crate) enum TriggerCommand<'a> {
    Add(&'a Trigger, Position),
    Send(TriggerId, Name<'a>),
    Move(TriggerId, Position),
    Remove(TriggerId),
}

impl TriggerCommand<'_> {
    pub(super) fn run(
        self,
        core: &mut Core,
        clients: &mut Clients,
        line: &mut Line,
    ) -> Result<Reply, Failure> {
        let (triggers, done) = (&mut clients.triggers, |()| Reply::Done);
        let (kind, outcome) = match self {
            Self::Add(trigger, position) => {
                let rules = bind(trigger, &mut core.catalog)?;
                ("trigger", triggers.add(position, rules).map(Reply::Trigger))
            }
            Self::Send(id, message) => {
                line.describe("message", || json!({ "by": "trigger", "message": message.text() }));
                let host = &mut Host::new(core, Client::Triggers);
                return Ok(Reply::Count(triggers.send(id, message.hash(), host)?));
            }
            Self::Move(id, position) => {
                let host = &mut Host::new(core, Client::Triggers);
                ("position", triggers.set_position(id, position, host).map(done))
            }
            Self::Remove(id) => {
                ("unlink", triggers.remove(id, &mut Host::new(core, Client::Triggers)).map(done))
            }
        };
        // These are heard only through the trigger's instances, which have lines of their own.
        Ok(outcome.inspect_err(|_| line.describe(kind, || json!({ "by": "trigger" })))?)
    }
}

fn bind(trigger: &Trigger, catalog: &mut Catalog) -> Result<Vec<BoundRule>, Problems> {
    let bind = |rule: &Rule| {
        let (start, stop) = (NameHash::of(&rule.start), rule.stop.as_deref().map(NameHash::of));
        Ok(BoundRule::new(start, catalog.load_ref(&rule.event)?, stop))
    };
    trigger.rules.iter().map(bind).collect()
}

impl Engine {
    /// Adds a trigger. Its rules are read, and their events loaded, now.
    pub fn add_trigger(
        &mut self,
        trigger: &Trigger,
        position: impl Into<Position>,
    ) -> Result<TriggerId, Error> {
        self.run(TriggerCommand::Add(trigger, position.into()))
    }

    /// A trigger, to steer. Each of its commands is refused as `Stale` if it has been removed.
    pub fn trigger_mut(&mut self, id: TriggerId) -> TriggerMut<'_> {
        TriggerMut { engine: self, id }
    }

    /// Removes a trigger, and cuts all that it has started.
    pub fn remove_trigger(&mut self, id: TriggerId) {
        self.tell(TriggerCommand::Remove(id));
    }
}

/// One trigger of an engine, borrowed.
pub struct TriggerMut<'a> {
    engine: &'a mut Engine,
    id: TriggerId,
}

impl<'a> TriggerMut<'a> {
    /// Gives it one of its entity's messages, and returns how many instances that started.
    pub fn send<'m>(&mut self, message: impl Into<Name<'m>>) -> Result<usize, Refusal> {
        self.engine.run(TriggerCommand::Send(self.id, message.into()))
    }

    /// Moves it, and its sounds.
    pub fn set_position(&mut self, position: impl Into<Position>) -> Result<(), Refusal> {
        self.engine.run(TriggerCommand::Move(self.id, position.into()))
    }

    /// What its rule, by index, has started and not stopped, in the order in which they started.
    pub fn instances(self, rule: usize) -> &'a [InstanceId] {
        self.engine.clients.triggers.instances(self.id, rule)
    }
}
