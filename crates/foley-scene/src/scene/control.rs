//! Adding, steering and removing emitters.

use foley_core::{
    Backend, Clock, Gain, ParameterId, Position, Refusal, Seconds, Unit, definition::EmitterShape,
    internal::PositionExt,
};

use super::{EmitterEvent, EmitterId, EmitterState, Record, Scene, Setup, instances::Role};
use crate::slab::NONE;

fn short_direction(direction: Position) -> Result<[f32; 3], Refusal> {
    let unit = direction.is_direction().then(|| direction.unit().0.map(|part| part as f32));
    unit.ok_or(Refusal::InvalidNumber)
}

impl Scene {
    /// Adds an emitter. If its direct instance is refused, so is the emitter.
    pub fn add(
        &mut self,
        setup: &Setup,
        host: &mut (impl Backend + Clock),
    ) -> Result<EmitterId, Refusal> {
        self.add_shaped(setup, None, host)
    }

    /// Like [`add`](Self::add), for one that may have a shape around its position.
    pub fn add_shaped(
        &mut self,
        setup: &Setup,
        shape: Option<&EmitterShape>,
        host: &mut (impl Backend + Clock),
    ) -> Result<EmitterId, Refusal> {
        let (volume, radius) = (setup.volume.checked()?, setup.source_radius.checked()?);
        let direction = setup.direction.map_or(Ok([0.0; 3]), short_direction)?;
        let position = setup.position.checked()?;
        let kind = self.kinds.find_or_add(setup.playable, host.outline(setup.playable)?);
        let made = &mut self.kinds.all[kind as usize].made;
        *made = made.wrapping_add(1);
        let id = EmitterId(self.records.insert(Record {
            kind,
            number: *made,
            linked: Default::default(),
            volume,
            radius,
            direction,
            first: NONE,
            is_on: false,
            is_live: false,
            is_acoustic: setup.acoustic,
        }));
        self.index.place(id.0.slot, position);
        let shaped = if shape.is_some() { self.set_shape(id, shape, host) } else { Ok(()) };
        let started =
            shaped.and_then(|()| if setup.autoplay { self.play(id, host) } else { Ok(()) });
        if started.is_err() {
            self.shapes.remove(id.0.slot);
            self.records.remove(id.0);
        }
        started.map(|()| id)
    }

    /// Removes an emitter, and cuts its sound as fast as will not click. No event is told of it.
    pub fn remove(&mut self, id: EmitterId, host: &mut impl Backend) -> Result<(), Refusal> {
        let slot = self.slot(id)?;
        self.switch_off(slot, Some(Seconds(0.0)), host);
        while self.records[slot].first != NONE {
            self.forget(self.records[slot].first);
        }
        self.parameters.get_mut(&slot).into_iter().for_each(Vec::clear);
        self.shapes.remove(slot);
        self.records.remove(id.0);
        Ok(())
    }

    /// Plays its event: a one-shot once more, or a loop unless that is playing.
    pub fn play(
        &mut self,
        id: EmitterId,
        host: &mut (impl Backend + Clock),
    ) -> Result<(), Refusal> {
        let slot = self.slot(id)?;
        if self.records[slot].is_on {
            self.notice_stops(slot, host);
        }
        let record = &mut self.records[slot];
        if record.is_on {
            return Err(Refusal::AlreadyRunning);
        }
        record.linked = (host.now(), self.updates);
        self.route(slot, host)
    }

    /// Stops it over `fade`, or with its clips' own fade-outs. [`EmitterEvent::Silent`] follows.
    pub fn stop(
        &mut self,
        id: EmitterId,
        fade: Option<Seconds>,
        host: &mut impl Backend,
    ) -> Result<(), Refusal> {
        let slot = self.slot(id)?;
        self.switch_off(slot, fade, host);
        if self.records[slot].first == NONE {
            self.events.push_back(EmitterEvent::Silent(id));
        }
        Ok(())
    }

    /// Lets it come to its own end, which [`EmitterEvent::Ended`] tells of. One that is dormant only stops.
    pub fn finish(&mut self, id: EmitterId, host: &mut impl Backend) -> Result<(), Refusal> {
        let slot = self.slot(id)?;
        self.unmanage(slot);
        self.finish_instances(slot, host);
        if self.records[slot].first == NONE {
            self.events.push_back(EmitterEvent::Silent(id));
        }
        Ok(())
    }

    /// Moves it.
    pub fn set_position(
        &mut self,
        id: EmitterId,
        position: Position,
        host: &mut impl Backend,
    ) -> Result<(), Refusal> {
        let (slot, position) = (self.slot(id)?, position.checked()?);
        self.move_shape(slot, position, host).unwrap_or_else(|| self.move_to(slot, position, host))
    }

    /// Sets where it is heard from.
    #[inline]
    pub(super) fn move_to(
        &mut self,
        slot: u32,
        position: Position,
        host: &mut impl Backend,
    ) -> Result<(), Refusal> {
        self.index.shift(self.kinds.tree(self.records[slot].kind), slot, position);
        self.instances_of(slot).try_for_each(|it| host.set_position(it.instance, position))
    }

    /// Turns its event's cone.
    pub fn set_direction(
        &mut self,
        id: EmitterId,
        direction: Position,
        host: &mut impl Backend,
    ) -> Result<(), Refusal> {
        let slot = self.slot(id)?;
        self.records[slot].direction = short_direction(direction)?;
        let direction = self.records[slot].direction.into();
        self.instances_of(slot).for_each(|it| host.set_direction(it.instance, direction));
        Ok(())
    }

    /// Moves its volume, be it dormant or not.
    pub fn set_volume(
        &mut self,
        id: EmitterId,
        volume: Gain,
        ramp: Seconds,
        host: &mut impl Backend,
    ) -> Result<(), Refusal> {
        let (slot, ramp) = (self.slot(id)?, ramp.checked()?);
        self.records[slot].volume = volume.checked()?;
        self.instances_of(slot).for_each(|it| host.set_volume(it.instance, volume, ramp));
        Ok(())
    }

    /// Gives its instances, those playing and those to come, a value of their own for a parameter.
    pub fn set_parameter(
        &mut self,
        id: EmitterId,
        parameter: ParameterId,
        value: f32,
        host: &mut impl Backend,
    ) -> Result<(), Refusal> {
        let (slot, value) = (self.slot(id)?, value.checked()?);
        host.check_parameter(parameter, value)?;
        let own = self.parameters.entry(slot).or_default();
        own.retain(|(known, _)| *known != parameter);
        own.push((parameter, value));
        self.instances_of(slot)
            .try_for_each(|it| host.set_parameter(Some(it.instance), parameter, value))
    }

    /// Where it is.
    pub fn position(&self, id: EmitterId) -> Option<Position> {
        let slot = self.slot(id).ok()?;
        Some(self.shapes.origin(slot).unwrap_or_else(|| self.index.position(slot)))
    }

    /// What it is doing.
    pub fn state(&self, id: EmitterId) -> Option<EmitterState> {
        let record = self.records.get(id.0)?;
        Some(match record {
            Record { is_live: true, .. } => EmitterState::Live,
            _ if self.has_direct(id.0.slot) => EmitterState::Direct,
            Record { is_on: true, .. } => EmitterState::Dormant,
            Record { first: NONE, .. } => EmitterState::Idle,
            _ => EmitterState::Stopping,
        })
    }

    /// Each emitter, in no particular order.
    pub fn emitters(&self) -> impl Iterator<Item = EmitterId> {
        (0..self.records.slots()).filter_map(|slot| self.records.key(slot).map(EmitterId))
    }

    /// Asks the backend afresh what each event is like, after some have been loaded, unloaded or edited.
    /// A loop whose event has gone is dormant until it is back.
    pub fn refresh(&mut self, host: &mut (impl Backend + Clock)) {
        let outlines: Vec<_> =
            self.kinds.all.iter().map(|kind| host.outline(kind.playable)).collect();
        let changed: Vec<_> =
            self.kinds.all.iter().zip(&outlines).map(|(kind, now)| kind.outline != *now).collect();
        if !changed.contains(&true) {
            return;
        }
        let slots = (0..self.records.slots()).filter(|slot| self.records.key(*slot).is_some());
        let affected: Vec<_> = slots
            .filter(|slot| self.records[*slot].is_on && changed[self.records[*slot].kind as usize])
            .collect();
        for slot in &affected {
            self.switch_off(*slot, Some(self.settings.fade_out), host);
        }
        for (index, outline) in outlines.into_iter().enumerate() {
            let group = self.kinds.group_for(outline);
            (self.kinds.all[index].outline, self.kinds.all[index].group) = (outline, group);
        }
        self.follow_all_shapes(host);
        for slot in affected {
            self.records[slot].is_on |= self.route(slot, host).is_err();
        }
    }

    pub(super) fn slot(&self, id: EmitterId) -> Result<u32, Refusal> {
        self.records.get(id.0).map(|_| id.0.slot).ok_or(Refusal::Stale)
    }

    pub(super) fn has_direct(&self, slot: u32) -> bool {
        self.instances_of(slot).any(|it| it.role == Role::Direct)
    }

    fn route(&mut self, slot: u32, host: &mut (impl Backend + Clock)) -> Result<(), Refusal> {
        let number = self.records[slot].kind;
        let kind = &self.kinds.all[number as usize];
        let is_endless = kind.outline?.is_endless;
        match kind.managed_reach() {
            Some(reach) => self.index.insert(self.kinds.tree(number), slot, reach),
            None => self.start_instance(slot, Role::Direct, host)?,
        }
        self.records[slot].is_on = is_endless;
        Ok(())
    }

    fn switch_off(&mut self, slot: u32, fade: Option<Seconds>, host: &mut impl Backend) {
        self.unmanage(slot);
        self.stop_instances(slot, fade, |_| true, host);
    }

    /// No update will start it again.
    fn unmanage(&mut self, slot: u32) {
        self.index.remove(self.kinds.tree(self.records[slot].kind), slot);
        self.records[slot].is_on = false;
        self.leave_live(slot);
    }
}
