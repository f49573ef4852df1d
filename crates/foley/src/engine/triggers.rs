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

    /// Gives a trigger one of its entity's messages, and returns how many instances that started.
    pub fn send_message<'a>(
        &mut self,
        id: TriggerId,
        message: impl Into<Name<'a>>,
    ) -> Result<usize, Refusal> {
        let message = message.into();
        self.steer_triggers("message", Some(message.text()), |triggers, host| {
            triggers.send(id, message.hash(), host)
        })
    }

    /// Moves a trigger, and its sounds.
    pub fn move_trigger(
        &mut self,
        id: TriggerId,
        position: impl Into<Position>,
    ) -> Result<(), Refusal> {
        self.steer_triggers("position", None, |triggers, host| {
            triggers.set_position(id, position.into(), host)
        })
    }

    /// Removes a trigger, and cuts all that it has started.
    pub fn remove_trigger(&mut self, id: TriggerId) {
        let _ = self.steer_triggers("unlink", None, |triggers, host| triggers.remove(id, host));
    }

    /// What a trigger's rule, by index, has started and not stopped, in the order in which they started.
    pub fn rule_instances(&self, id: TriggerId, rule: usize) -> &[InstanceId] {
        self.triggers.instances(id, rule)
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
