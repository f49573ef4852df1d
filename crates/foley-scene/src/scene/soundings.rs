//! The instances that emitters have started.

use foley_core::{Backend, Clock, InstanceId, Launch, Position, Refusal, Seconds, Ticket};

use super::{EmitterEvent, EmitterId, Scene, occlusion::Rays};
use crate::slab::NONE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Live,
    Direct,
    Stopping,
}

/// One instance of an emitter, until the backend says that it has ended.
pub(super) struct Sounding {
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
        let Some(&Sounding { emitter, role, .. }) = self.soundings.get(ticket.into()) else {
            return;
        };
        self.forget(crate::slab::Key::from(ticket).slot);
        match role {
            Role::Live => self.leave_live(emitter),
            Role::Direct => self.records[emitter].is_on &= self.has_direct(emitter),
            Role::Stopping => {}
        }
        let (record, id) = (&self.records[emitter], self.records.key(emitter).map(EmitterId));
        if role == Role::Direct && has_finished {
            self.events.extend(id.map(EmitterEvent::Ended));
        } else if record.first == NONE && !record.is_on {
            self.events.extend(id.map(EmitterEvent::Silent));
        }
    }

    pub(super) fn sounding(&self, slot: u32) -> impl Iterator<Item = &Sounding> {
        let at = |link: u32| (link != NONE).then(|| &self.soundings[link]);
        std::iter::successors(at(self.records[slot].first), move |it| at(it.next))
    }

    pub(super) fn sound(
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
        launch.ticket = self.soundings.next_key().into();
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
        let key = self.soundings.insert(Sounding {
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
    pub(super) fn hush(
        &mut self,
        slot: u32,
        fade: Option<Seconds>,
        wanted: impl Fn(Role) -> bool,
        host: &mut impl Backend,
    ) {
        let mut link = self.records[slot].first;
        while link != NONE {
            let sounding = &mut self.soundings[link];
            if wanted(sounding.role) {
                sounding.role = Role::Stopping;
                host.stop(sounding.instance, fade);
            }
            link = sounding.next;
        }
    }

    pub(super) fn forget(&mut self, link: u32) {
        let key = self.soundings.key(link);
        let Some(Sounding { emitter, next, .. }) = key.and_then(|key| self.soundings.remove(key))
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
        while self.soundings[before].next != link {
            before = self.soundings[before].next;
        }
        self.soundings[before].next = next;
    }

    pub(super) fn leave_live(&mut self, slot: u32) {
        if std::mem::take(&mut self.records[slot].is_live) {
            self.live.retain(|live| *live != slot);
        }
    }
}
