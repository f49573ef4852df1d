//! Triggers: from an entity's messages to sounds.

use foley_core::{
    Backend, InstanceId, Launch, NameHash, PlayableId, Position, Refusal, Seconds, Ticket,
};

use crate::slab::{Key, Slab};

/// A trigger. A stale one is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TriggerId(Key);

/// A [`Rule`](foley_core::definition::Rule) whose names have been looked up.
#[derive(Clone, Debug)]
pub struct BoundRule {
    start: NameHash,
    stop: Option<NameHash>,
    playable: PlayableId,
    /// In the order in which they started.
    instances: Vec<InstanceId>,
}

impl BoundRule {
    /// Plays `playable` on the message `start`, and stops it on `stop`.
    pub fn new(start: NameHash, playable: PlayableId, stop: Option<NameHash>) -> Self {
        Self { start, stop, playable, instances: Vec::new() }
    }
}

struct Linked {
    position: Position,
    rules: Vec<BoundRule>,
    /// Counts triggers, so that it is the same on every run.
    number: u64,
    /// Stopped and still fading. They go on following the trigger.
    fading: Vec<InstanceId>,
}

impl Linked {
    fn instances(&self) -> impl Iterator<Item = InstanceId> {
        self.rules.iter().flat_map(|rule| &rule.instances).chain(&self.fading).copied()
    }
}

/// Triggers, which play through a [`Backend`]. Tell it of each instance's end with
/// [`ended`](Self::ended).
#[derive(Default)]
pub struct Triggers {
    linked: Slab<Linked>,
    made: u64,
}

impl Triggers {
    /// Adds a trigger.
    pub fn add(&mut self, position: Position, rules: Vec<BoundRule>) -> Result<TriggerId, Refusal> {
        let position = position.checked()?;
        self.made += 1;
        Ok(TriggerId(self.linked.insert(Linked {
            position,
            rules,
            number: self.made,
            fading: Vec::new(),
        })))
    }

    /// Removes one, and cuts all that it has started.
    pub fn remove(&mut self, id: TriggerId, host: &mut impl Backend) -> Result<(), Refusal> {
        let linked = self.linked.remove(id.0).ok_or(Refusal::Stale)?;
        linked.instances().for_each(|instance| host.stop(instance, Some(Seconds(0.0))));
        Ok(())
    }

    /// Gives a message to each rule in order: stops first, then starts. A rule whose loop is playing
    /// starts no second one. Returns how many instances started; one rule's refusal hinders no other.
    pub fn send(
        &mut self,
        id: TriggerId,
        message: NameHash,
        host: &mut impl Backend,
    ) -> Result<usize, Refusal> {
        let linked = self.linked.get_mut(id.0).ok_or(Refusal::Stale)?;
        for rule in linked.rules.iter_mut().filter(|rule| rule.stop == Some(message)) {
            rule.instances.iter().for_each(|instance| host.stop(*instance, None));
            linked.fading.append(&mut rule.instances);
        }
        let mut started = 0;
        for (index, rule) in
            linked.rules.iter_mut().enumerate().filter(|(_, rule)| rule.start == message)
        {
            let is_silent = rule.instances.iter().rev().all(|instance| host.has_stopped(*instance));
            if is_silent || !host.outline(rule.playable).is_ok_and(|it| it.is_endless) {
                let mut launch = Launch::new(rule.playable);
                (launch.position, launch.ticket) = (Some(linked.position), id.0.into());
                launch.firer = Some(linked.number << 16 ^ index as u64);
                rule.instances.extend(host.start(&launch).inspect(|_| started += 1));
            }
        }
        Ok(started)
    }

    /// Moves one, and its sounds.
    pub fn set_position(
        &mut self,
        id: TriggerId,
        position: Position,
        host: &mut impl Backend,
    ) -> Result<(), Refusal> {
        let linked = self.linked.get_mut(id.0).ok_or(Refusal::Stale)?;
        linked.position = position.checked()?;
        linked.instances().try_for_each(|instance| host.set_position(instance, position))
    }

    /// The instances of a rule that have neither ended nor been stopped, in the order they started.
    pub fn instances(&self, id: TriggerId, rule: usize) -> &[InstanceId] {
        self.linked
            .get(id.0)
            .and_then(|linked| linked.rules.get(rule))
            .map_or(&[], |rule| &rule.instances)
    }

    /// Tells it that an instance which it started has been stopped by other means, such as with its bus.
    pub fn stopping(&mut self, instance: InstanceId, ticket: Ticket) {
        if let Some(Linked { rules, fading, .. }) = self.linked.get_mut(ticket.into()) {
            for rule in rules {
                fading.extend(rule.instances.extract_if(.., |known| *known == instance));
            }
        }
    }

    /// Tells it that an instance which it started is over. `ticket` is the one from its [`Launch`].
    pub fn ended(&mut self, instance: InstanceId, ticket: Ticket) {
        if let Some(Linked { rules, fading, .. }) = self.linked.get_mut(ticket.into()) {
            for instances in rules.iter_mut().map(|rule| &mut rule.instances).chain([fading]) {
                instances.retain(|known| *known != instance);
            }
        }
    }
}
