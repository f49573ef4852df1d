//! What the pump knows of each object, and of what plays on it.

use foley_core::{Backend, Gain, InstanceId, Launch, ParameterId, Position, Refusal, Ticket};

use super::{
    Pump,
    history::{History, Parameters},
};
use crate::{ObjectId, PlayingId, command::Posting};

pub(super) struct Playing {
    pub instance: InstanceId,
    object: ObjectId,
    /// Its place in its object's list.
    place: usize,
}

#[derive(Clone, Copy)]
struct Sound {
    playing: PlayingId,
    instance: InstanceId,
    follows: bool,
    is_endless: bool,
}

/// Its lists keep their room for the slot's next object.
#[derive(Default)]
pub(super) struct Object {
    generation: u32,
    pub position: History<Position>,
    pub parameters: Parameters,

    sounds: Vec<Sound>,
}

impl Object {
    pub fn move_sounds(
        &self,
        position: Position,
        backend: &mut impl Backend,
    ) -> Result<(), Refusal> {
        let following = self.sounds.iter().filter(|sound| sound.follows);
        following
            .map(|sound| backend.set_position(sound.instance, position))
            .fold(Ok(()), Result::and)
    }

    pub fn tune_sounds(
        &self,
        parameter: ParameterId,
        value: f32,
        backend: &mut impl Backend,
    ) -> Result<(), Refusal> {
        let tune = |sound: &Sound| backend.set_parameter(Some(sound.instance), parameter, value);
        self.sounds.iter().map(tune).fold(Ok(()), Result::and)
    }

    /// Gives a new instance the values that have been set since it was posted, in `epoch`.
    fn catch_up(
        &self,
        instance: InstanceId,
        epoch: u64,
        follows: bool,
        backend: &mut impl Backend,
    ) {
        let has_moved = follows && self.position.has_changed_since(epoch);
        if let Some(position) = self.position.latest().filter(|_| has_moved) {
            let _ = backend.set_position(instance, position);
        }
        for (id, history) in self.parameters.changed_since(epoch) {
            let _ = history.latest().map(|value| backend.set_parameter(Some(instance), *id, value));
        }
    }
}

impl Pump {
    /// Tells it that an instance which it started is over. `ticket` is the one from its [`Launch`].
    pub fn ended(&mut self, Ticket(ticket): Ticket) {
        let Some(Playing { object, place, .. }) = self.playing.remove(&PlayingId(ticket)) else {
            return;
        };
        let Ok(object) = self.object(object) else { return };
        object.sounds.swap_remove(place);
        if let Some(moved) = object.sounds.get(place).map(|sound| sound.playing) {
            self.playing.entry(moved).and_modify(|moved| moved.place = place);
        }
    }

    /// The instance of a post that has started and has yet to end.
    pub fn instance(&self, playing: PlayingId) -> Option<InstanceId> {
        self.playing.get(&playing).map(|playing| playing.instance)
    }

    /// Only ids that were registered get past the door, so the slot is within the limit.
    pub(super) fn object(&mut self, id: ObjectId) -> Result<&mut Object, Refusal> {
        if id.slot() >= self.objects.len() {
            self.objects.resize_with(id.slot() + 1, Object::default);
        }
        let object = &mut self.objects[id.slot()];
        let is_current = ObjectId::new(id.slot() as u32, object.generation, id.priority()) == id;
        is_current.then_some(object).ok_or(Refusal::Stale)
    }

    pub(super) fn place(&self, posting: &Posting) -> Option<Position> {
        let own = posting.has_position.then_some(posting.position);
        own.or_else(|| {
            self.objects.get(posting.object.slot())?.position.before(self.epoch_of(posting))
        })
    }

    pub(super) fn start(
        &mut self,
        playing: PlayingId,
        posting: &Posting,
        backend: &mut impl Backend,
    ) -> Result<(), Refusal> {
        let mut launch = Launch::new(posting.event);
        (launch.volume, launch.position) = (Gain(posting.strength), self.place(posting));
        (launch.ticket, launch.firer) = (Ticket(playing.0), Some(posting.object.0));
        let epoch = self.epoch_of(posting);
        self.object(posting.object)?;
        let object = &mut self.objects[posting.object.slot()];
        let as_posted =
            |(id, history): &(ParameterId, History<f32>)| Some((*id, history.before(epoch)?));
        self.first_values.clear();
        self.first_values.extend(object.parameters.0.iter().filter_map(as_posted));
        let own = self.first_values.len();
        self.first_values.extend(self.globals.changed_since(epoch).filter_map(as_posted));
        let (own, globals) = self.first_values.split_at(own);
        let instance = backend.start_as_posted(&launch, own, globals)?;
        object.catch_up(instance, epoch, !posting.has_position, backend);
        let is_endless = backend.outline(posting.event).is_ok_and(|outline| outline.is_endless);
        let place = object.sounds.len();
        object.sounds.push(Sound { playing, instance, follows: !posting.has_position, is_endless });
        self.playing.insert(playing, Playing { instance, object: posting.object, place });
        Ok(())
    }

    pub(super) fn release(&mut self, id: ObjectId, backend: &mut impl Backend) {
        let Ok(object) = self.object(id) else { return };
        object
            .sounds
            .drain(..)
            .filter(|sound| sound.is_endless)
            .for_each(|sound| backend.stop(sound.instance, None));
        object.parameters.0.iter_mut().for_each(|(_, history)| history.clear());
        object.position.clear();
        object.generation = object.generation.wrapping_add(1);
        let vacancy = (id.slot() as u32, object.generation);
        let _ = self.shared.vacancies.push(vacancy);
    }
}
