//! The instances that emitters have started.

use foley_core::{Backend, Clock, InstanceId, Launch, Position, Refusal, Seconds, Ticket};

use super::{EmitterEvent, EmitterId, Scene, occlusion::Rays};
use crate::slab::NONE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Live,
    Direct,
    /// It plays on to its own end, wherever the listeners are, and its emitter can play again meanwhile.
    Finishing,
    Stopping,
}

/// One instance of an emitter, until the backend says that it has ended.
pub(super) struct EmitterInstance {
    pub emitter: u32,
    pub instance: InstanceId,
    pub role: Role,
    pub rays: Rays,
    /// The emitter's next one.
    next: u32,
}

impl Scene {
    /// Tells it that an instance which it started is over. `ticket` is the one from its [`Launch`], and
    /// `has_finished` says that it played to its end.
    pub fn ended(&mut self, ticket: Ticket, has_finished: bool) {
        let Some(&EmitterInstance { emitter, role, .. }) = self.instances.get(ticket.into()) else {
            return;
        };
        self.forget(crate::slab::Key::from(ticket).slot);
        match role {
            Role::Live => self.leave_live(emitter),
            Role::Direct => self.records[emitter].is_on &= self.has_direct(emitter),
            Role::Finishing | Role::Stopping => {}
        }
        let (record, id) = (&self.records[emitter], self.records.key(emitter).map(EmitterId));
        if matches!(role, Role::Direct | Role::Finishing) && has_finished {
            self.events.extend(id.map(EmitterEvent::Ended));
        } else if record.first == NONE && !record.is_on {
            self.events.extend(id.map(EmitterEvent::Silent));
        }
    }

    /// Tells it that an instance which it started has been stopped by other means, such as with its bus.
    /// A direct emitter can then be played again while that fades out.
    pub fn stopping(&mut self, ticket: Ticket) {
        if self.instances.get(ticket.into()).is_some() {
            self.give_up_direct(crate::slab::Key::from(ticket).slot);
        }
    }

    /// Does the same for those of an emitter that the backend knows to have been stopped.
    pub(super) fn notice_stops(&mut self, slot: u32, host: &impl Backend) {
        let mut link = self.records[slot].first;
        while link != NONE {
            if host.has_stopped(self.instances[link].instance) {
                self.give_up_direct(link);
            }
            link = self.instances[link].next;
        }
    }

    fn give_up_direct(&mut self, link: u32) {
        let EmitterInstance { emitter, role, .. } = self.instances[link];
        if role == Role::Direct {
            self.instances[link].role = Role::Stopping;
            self.records[emitter].is_on = self.records[emitter].is_on && self.has_direct(emitter);
        }
    }

    pub(super) fn instances_of(&self, slot: u32) -> impl Iterator<Item = &EmitterInstance> {
        let at = |link: u32| (link != NONE).then(|| &self.instances[link]);
        std::iter::successors(at(self.records[slot].first), move |it| at(it.next))
    }

    pub(super) fn start_instance(
        &mut self,
        slot: u32,
        role: Role,
        host: &mut (impl Backend + Clock),
    ) -> Result<(), Refusal> {
        let record = &mut self.records[slot];
        let kind = &self.kinds.all[record.kind as usize];
        let own = self.seed.branch(kind.outline?.identity.bits()).branch(record.number.into());
        let mut launch = Launch::new(kind.playable);
        (launch.volume, launch.position) = (record.volume, Some(self.index.position(slot)));
        launch.direction = Some(Position::from(record.direction)).filter(|it| it.is_direction());
        launch.occlusion = record.is_acoustic.then_some(0.0);
        launch.width = self.shapes.width(slot);
        launch.ticket = self.instances.next_key().into();
        if role == Role::Direct {
            launch.firer = Some(own.0);
        } else if record.linked.1 == self.updates {
            // Nothing of it has been missed, so it starts from the top, with its own attack.
            record.linked.0 = record.linked.0.max(host.now());
            (launch.seed, launch.since) = (Some(own), Some(record.linked.0));
        } else {
            (launch.seed, launch.since) = (Some(own), Some(record.linked.0));
            launch.fade_in = self.settings.fade_in;
        }
        let instance =
            host.start_with(&launch, self.parameters.get(&slot).map_or(&[], Vec::as_slice))?;
        let next = record.first;
        let key = self.instances.insert(EmitterInstance {
            emitter: slot,
            instance,
            role,
            rays: Rays::default(),
            next,
        });
        record.first = key.slot;
        if record.is_acoustic {
            self.acoustic.push_front(key);
        }
        Ok(())
    }

    /// Stops the instances of an emitter whose role is `wanted`.
    pub(super) fn stop_instances(
        &mut self,
        slot: u32,
        fade: Option<Seconds>,
        wanted: impl Fn(Role) -> bool,
        host: &mut impl Backend,
    ) {
        let mut link = self.records[slot].first;
        while link != NONE {
            let playing = &mut self.instances[link];
            if wanted(playing.role) {
                playing.role = Role::Stopping;
                host.stop(playing.instance, fade);
            }
            link = playing.next;
        }
    }

    pub(super) fn finish_instances(&mut self, slot: u32, host: &mut impl Backend) {
        let mut link = self.records[slot].first;
        while link != NONE {
            let playing = &mut self.instances[link];
            if matches!(playing.role, Role::Live | Role::Direct) {
                playing.role = Role::Finishing;
                host.finish(playing.instance);
            }
            link = playing.next;
        }
    }

    /// The emitter that started the instance whose [`Launch`] had this ticket.
    pub fn emitter_of(&self, ticket: Ticket) -> Option<EmitterId> {
        self.records.key(self.instances.get(ticket.into())?.emitter).map(EmitterId)
    }

    /// The latest instance of an emitter that has not been stopped.
    pub fn instance(&self, id: EmitterId) -> Option<InstanceId> {
        let mut all = self.instances_of(self.slot(id).ok()?);
        all.find(|it| it.role != Role::Stopping).map(|it| it.instance)
    }

    pub(super) fn forget(&mut self, link: u32) {
        let key = self.instances.key(link);
        let Some(EmitterInstance { emitter, next, .. }) =
            key.and_then(|key| self.instances.remove(key))
        else {
            return;
        };
        let record = &mut self.records[emitter];
        if record.is_acoustic {
            self.acoustic.retain(|known| Some(*known) != key);
        }
        if record.first == link {
            return record.first = next;
        }
        let mut before = record.first;
        while self.instances[before].next != link {
            before = self.instances[before].next;
        }
        self.instances[before].next = next;
    }

    pub(super) fn leave_live(&mut self, slot: u32) {
        if std::mem::take(&mut self.records[slot].is_live) {
            self.live.retain(|live| *live != slot);
        }
    }
}
