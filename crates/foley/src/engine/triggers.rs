//! Triggers.

use foley_core::{InstanceId, Name, NameHash, Position, Refusal, definition::Trigger};
use foley_scene::{BoundRule, TriggerId, Triggers};
use serde_json::json;

use super::{Client, host::Host};
use crate::{Engine, Error};

impl Engine {
    /// Adds a trigger. Its rules are read, and their events loaded, now.
    pub fn add_trigger(
        &mut self,
        trigger: &Trigger,
        position: impl Into<Position>,
    ) -> Result<TriggerId, Error> {
        let mut rules = Vec::new();
        for rule in &trigger.rules {
            let (start, stop) = (NameHash::of(&rule.start), rule.stop.as_deref().map(NameHash::of));
            rules.push(BoundRule::new(start, self.load_ref(&rule.event)?, stop));
        }
        Ok(self
            .steer_triggers("trigger", None, |triggers, _| triggers.add(position.into(), rules))?)
    }

    /// A trigger, to steer. Each of its commands is refused as `Stale` if it has been removed.
    pub fn trigger_mut(&mut self, id: TriggerId) -> TriggerMut<'_> {
        TriggerMut { engine: self, id }
    }

    /// Removes a trigger, and cuts all that it has started.
    pub fn remove_trigger(&mut self, id: TriggerId) {
        let _ = self.steer_triggers("unlink", None, |triggers, host| triggers.remove(id, host));
    }

    fn steer_triggers<T>(
        &mut self,
        kind: &str,
        message: Option<&str>,
        command: impl FnOnce(&mut Triggers, &mut Host<'_>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let outcome = command(
            &mut self.triggers,
            &mut Host::new(&mut self.stage, &mut self.owner, Client::Triggers),
        );
        let refusal = outcome.as_ref().err().copied();
        if refusal.is_some() || message.is_some() {
            self.stage.trace.add(
                self.stage.now(),
                kind,
                refusal,
                || json!({ "by": "trigger", "message": message }),
            );
        }
        outcome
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
        let message = message.into();
        self.engine.steer_triggers("message", Some(message.text()), |triggers, host| {
            triggers.send(self.id, message.hash(), host)
        })
    }

    /// Moves it, and its sounds.
    pub fn set_position(&mut self, position: impl Into<Position>) -> Result<(), Refusal> {
        self.engine.steer_triggers("position", None, |triggers, host| {
            triggers.set_position(self.id, position.into(), host)
        })
    }

    /// What its rule, by index, has started and not stopped, in the order in which they started.
    pub fn instances(self, rule: usize) -> &'a [InstanceId] {
        self.engine.triggers.instances(self.id, rule)
    }
}
