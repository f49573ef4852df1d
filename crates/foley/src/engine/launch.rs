//! Starting instances.

use std::{collections::HashMap, sync::Arc};

use foley_core::{
    Backend, BusId, Chooser, Clock, Frame, InstanceId, Launch, NameHash, ParameterId, PlayableId,
    Position, QUANTUM, Refusal, SampleRate, Seconds, Seed, Unit,
    definition::{Source, StealMode},
    graph::ClipGraph,
    limits::EVENT_PARAMETERS,
};
use foley_resolve::ChoiceMemory;
use foley_voice::Start;
use serde_json::json;

use super::{
    RigId,
    stage::{Record, Stage, instance_id},
};
use crate::{Engine, Play, catalog::Playable, link::Command, trace::short};

/// What one event has played for one owner.
struct Memory {
    chooser: Option<Arc<dyn Chooser>>,
    plays: u64,
}

/// A rig, or the engine itself. Each has its own random streams, so that no sound's choices depend
/// on what else is played.
pub(super) struct Owner {
    seed: Seed,
    rig: Option<RigId>,
    memories: HashMap<NameHash, Memory>,
    pub parameters: Vec<(ParameterId, f32)>,
}

impl Owner {
    pub fn new(seed: Seed, rig: Option<RigId>) -> Self {
        Self { seed, rig, memories: HashMap::new(), parameters: Vec::new() }
    }

    /// Allocates what playing `playable` needs, unless that is done already.
    pub fn prepare(&mut self, playable: &Playable) {
        self.memory(playable);
    }

    fn memory(&mut self, playable: &Playable) -> &mut Memory {
        self.memories.entry(playable.identity).or_insert_with(|| {
            let choices = &playable.graph.choices;
            Memory {
                chooser: (!choices.is_empty()).then(|| Arc::new(ChoiceMemory::new(choices)) as _),
                plays: 0,
            }
        })
    }
}

impl Stage {
    pub(super) fn resolve(&mut self, play: &Play<'_>) -> Result<PlayableId, Refusal> {
        let id = play.name.map_or(Ok(play.launch.playable), |name| self.catalog.find(name))?;
        if play.looping { self.catalog.looped(id) } else { Ok(id) }
    }

    /// Plays by name or id, and traces it.
    pub(super) fn play(
        &mut self,
        play: &Play<'_>,
        owner: &mut Owner,
        rig: Option<&str>,
    ) -> Result<InstanceId, Refusal> {
        let outcome = self.resolve(play).and_then(|id| self.launch(id, play, owner));
        let source = self
            .catalog
            .playable(play.launch.playable)
            .ok()
            .and_then(|playable| playable.source.as_ref());
        let name = play.name.map(|name| name.text()).or(source.map(Source::name));
        let instance = outcome.ok().and_then(|id| self.serial_of(id));
        self.trace.add(self.now().max(play.frame.unwrap_or_default()), "play", outcome.err(), || {
            let Launch { volume, pitch, position, .. } = play.launch;
            let (volume, pitch, position) = (short(volume.0), short(pitch.0), position.map(|it| it.0));
            json!({ "name": name, "rig": rig, "volume": volume, "pitch": pitch, "position": position, "instance": instance })
        });
        outcome
    }

    fn launch(
        &mut self,
        id: PlayableId,
        play: &Play<'_>,
        owner: &mut Owner,
    ) -> Result<InstanceId, Refusal> {
        let launch = &play.launch;
        let is_valid = launch.volume.is_valid()
            && launch.pitch.is_valid()
            && launch.fade_in.is_valid()
            && play.offset.is_valid();
        if !is_valid || !launch.position.is_none_or(Position::is_valid) {
            return Err(Refusal::InvalidNumber);
        } else if self.records.len() >= self.catalog.project.settings.instance_pool as usize
            || self.link.is_swamped()
        {
            return Err(Refusal::Full);
        }
        let graph = self.catalog.playable(id)?.graph.clone();
        let frame = play.frame.unwrap_or(self.scheduled);
        let position = self.place(launch)?;
        let parameters = self.own_parameters(&graph, play, owner)?;
        if let Some((leader, _)) = play.sync {
            self.catalog
                .playable(self.record(leader)?.playable)?
                .graph
                .tempo
                .ok_or(Refusal::NoTempo)?;
        }
        let place_in = self.take_place(&graph, frame)?;

        let serial = self.next_serial();
        let parent = launch.parent.filter(|_| launch.position.is_none());
        let record = Record {
            playable: id,
            serial,
            rig: owner.rig,
            ticket: launch.ticket,
            parent,
            place_in,
        };
        let instance = instance_id(self.records.insert(record));
        let playable = self.catalog.playable(id)?;
        let (stream, rig) = (owner.seed.branch(playable.identity.bits()), owner.rig);
        let memory = owner.memory(playable);
        memory.plays += u64::from(launch.seed.is_none());

        let mut start = Start::new(instance, graph.clone());
        start.chooser.clone_from(&memory.chooser);
        start.seed = launch.seed.unwrap_or(stream.branch(memory.plays));
        (start.serial, start.frame, start.sync) = (serial, frame, play.sync);
        (start.volume, start.pitch, start.position) = (launch.volume, launch.pitch, position);
        (start.fade_in, start.offset, start.parameters) = (launch.fade_in, play.offset, parameters);
        let bus = play.bus.map(|name| name.hash()).or(graph.bus);
        start.bus = bus.and_then(|name| self.mixer.bus(name)).unwrap_or(BusId::MASTER);
        start.sends = std::array::from_fn(|index| self.mixer.bus(graph.sends.get(index)?.bus));
        start.retrigger =
            rig.filter(|_| playable.can_retrigger).map(|rig| stream.branch(rig.bits()).0);
        self.link.send(Command::Start(start));
        Ok(instance)
    }

    fn place(&self, launch: &Launch) -> Result<Option<Position>, Refusal> {
        match (launch.position, launch.parent) {
            (None, Some(parent)) => self.anchor_position(parent).map(Some),
            (position, _) => Ok(position),
        }
    }

    fn own_parameters(
        &self,
        graph: &ClipGraph,
        play: &Play<'_>,
        owner: &Owner,
    ) -> Result<[Option<f32>; EVENT_PARAMETERS], Refusal> {
        let mut values = [None; EVENT_PARAMETERS];
        let given = play.parameters.iter().map(|(name, value)| self.parameter(name, value));
        for setting in owner.parameters.iter().copied().map(Ok).chain(given) {
            let (id, number) = setting?;
            let read =
                graph.parameters.iter().zip(&mut values).filter(|((read, _), _)| *read == id);
            read.for_each(|(_, value)| *value = Some(number));
        }
        Ok(values)
    }

    /// Only a refusal has to be known here. Stealing is left to the audio thread, and so is a start
    /// that is far enough off for a place to come free.
    fn take_place(&mut self, graph: &ClipGraph, frame: Frame) -> Result<Option<NameHash>, Refusal> {
        let Some((most, StealMode::None)) = graph.limit else { return Ok(None) };
        let is_soon = frame.0 < self.rendered().0 + 2 * QUANTUM as u64;
        let taken = self.places_taken.entry(graph.bucket).or_default();
        if is_soon && *taken >= most {
            return Err(Refusal::InstanceLimit);
        }
        *taken += u32::from(is_soon);
        Ok(is_soon.then_some(graph.bucket))
    }

    /// Whether a one-shot would be over, most likely, before anyone could hear it.
    fn is_out_of_range(&self, launch: &Launch) -> Result<bool, Refusal> {
        let graph = &self.catalog.playable(launch.playable)?.graph;
        let reach = graph.attenuation.as_ref().filter(|_| !graph.is_endless()).map(|law| law.max);
        let space = &self.catalog.project.settings.space;
        let distance =
            self.place(launch)?.map(|position| space.place(&self.listener, position).distance);
        Ok(distance.zip(reach).is_some_and(|(distance, reach)| distance >= reach))
    }
}

/// The backend that a rig sees.
pub(super) struct RigHost<'a> {
    pub stage: &'a mut Stage,
    pub owner: &'a mut Owner,
    /// What the rig last asked to start, for the trace.
    pub launched: Option<Launch>,
}

impl Backend for RigHost<'_> {
    fn start(&mut self, launch: &Launch) -> Result<InstanceId, Refusal> {
        self.launched = Some(*launch);
        if self.stage.is_out_of_range(launch)? {
            return Err(Refusal::OutOfRange);
        }
        self.stage.launch(launch.playable, &Play::of(*launch), self.owner)
    }

    fn stop(&mut self, instance: InstanceId, fade: Option<Seconds>) {
        self.stage.stop(instance, fade.map(Into::into));
    }

    fn set_position(&mut self, instance: InstanceId, position: Position) -> Result<(), Refusal> {
        self.stage.set_position(instance, position)
    }

    fn set_parameter(
        &mut self,
        instance: Option<InstanceId>,
        parameter: ParameterId,
        value: f32,
    ) -> Result<(), Refusal> {
        self.stage.set_parameter_by_id(instance, parameter, value)
    }
}

impl Clock for RigHost<'_> {
    fn now(&self) -> Frame {
        self.stage.now()
    }

    fn rate(&self) -> SampleRate {
        self.stage.rate
    }
}

impl Engine {
    /// Plays an event, a pack or a sound. After its first play, a name allocates nothing.
    pub fn play<'a>(&mut self, play: impl Into<Play<'a>>) -> Result<InstanceId, Refusal> {
        self.stage.play(&play.into(), &mut self.owner, None)
    }
}

impl Backend for Engine {
    fn start(&mut self, launch: &Launch) -> Result<InstanceId, Refusal> {
        self.play(Play::of(*launch))
    }

    fn stop(&mut self, instance: InstanceId, fade: Option<Seconds>) {
        self.stop_instance(instance, fade.map(Into::into));
    }

    fn set_position(&mut self, instance: InstanceId, position: Position) -> Result<(), Refusal> {
        self.stage.set_position(instance, position)
    }

    fn set_parameter(
        &mut self,
        instance: Option<InstanceId>,
        parameter: ParameterId,
        value: f32,
    ) -> Result<(), Refusal> {
        self.stage.set_parameter_by_id(instance, parameter, value)
    }
}
