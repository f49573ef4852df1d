//! Starting instances.

use foley_core::{
    BusId, Frame, InstanceId, Launch, NameHash, PlayableId, Position, QUANTUM, Refusal, Unit,
    definition::{Source, StealMode},
    graph::ClipGraph,
    limits::EVENT_PARAMETERS,
};
use foley_voice::Start;
use serde_json::json;

use super::{
    Client,
    owner::Owner,
    stage::{Record, Stage, record_key, sends_of},
    understudy::Understudy,
};
use crate::{Engine, Play, trace::short};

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
        self.trace.add(
            self.now().max(play.frame.unwrap_or_default()),
            "play",
            outcome.err(),
            || {
                let Launch { volume, pitch, position, .. } = play.launch;
                let (volume, pitch, position) =
                    (short(volume.0), short(pitch.0), position.map(|it| it.0));
                let by = match play.client {
                    Client::Scene => Some("emitter"),
                    Client::Triggers => Some("trigger"),
                    Client::Pump => Some("queue"),
                    Client::Game | Client::Rig(_) => None,
                };
                json!({
                    "name": name, "rig": rig, "by": by, "volume": volume, "pitch": pitch,
                    "position": position, "instance": instance,
                })
            },
        );
        outcome
    }

    pub fn check_play(&self, play: &Play<'_>) -> Result<(), Refusal> {
        let launch = &play.launch;
        let is_valid = launch.volume.is_valid()
            && launch.pitch.is_valid()
            && launch.fade_in.is_valid()
            && play.offset.is_valid()
            && launch.direction.is_none_or(Position::is_direction)
            && launch.occlusion.is_none_or(|amount| (0.0..=1.0).contains(&amount));
        if !is_valid || !launch.position.is_none_or(Position::is_valid) {
            return Err(Refusal::InvalidNumber);
        } else if self.records.len() >= self.catalog.project.settings.instance_pool as usize
            || self.link.is_swamped()
        {
            return Err(Refusal::Full);
        }
        Ok(())
    }

    pub(super) fn launch(
        &mut self,
        id: PlayableId,
        play: &Play<'_>,
        owner: &mut Owner,
    ) -> Result<InstanceId, Refusal> {
        self.check_play(play)?;
        let (launch, graph) = (&play.launch, self.catalog.graph(id)?.clone());
        let frame = play.frame.unwrap_or(self.scheduled);
        let position = self.place(launch)?;
        if play.culls && self.is_out_of_range(&graph, position) {
            return Err(Refusal::OutOfRange);
        }
        let parameters = self.own_parameters(&graph, play, owner)?;
        if let Some((leader, _)) = play.sync {
            self.record(leader)?.graph.tempo.ok_or(Refusal::NoTempo)?;
        }
        let place_in = self.take_place(&graph, frame)?;

        let serial = self.next_serial();
        let parent = launch.parent.filter(|_| launch.position.is_none());
        let record = Record {
            client: play.client,
            ticket: launch.ticket,
            parent,
            place_in,
            ..Record::new(id, serial, graph.clone())
        };
        let instance = self.add_record(record);
        let playable = self.catalog.playable(id)?;

        let mut start = Start::new(instance, graph.clone());
        (start.seed, start.chooser) = owner.draw(playable.identity, &graph, launch);
        (start.direction, start.occlusion, start.since) =
            (launch.direction, launch.occlusion, launch.since);
        (start.serial, start.frame, start.sync) = (serial, frame, play.sync);
        (start.volume, start.pitch, start.position) = (launch.volume, launch.pitch, position);
        (start.fade_in, start.offset, start.parameters) = (launch.fade_in, play.offset, parameters);
        start.ignore_pause = launch.ignore_pause;
        let bus = play.bus.map(|name| name.hash()).or(graph.bus);
        start.bus = bus.and_then(|name| self.mixer.bus(name)).unwrap_or(BusId::MASTER);
        start.sends = sends_of(&graph, &self.mixer);
        let firer =
            if let Client::Rig(rig) = play.client { Some(rig.bits()) } else { launch.firer };
        let stream = owner.seed.branch(playable.identity.bits());
        start.retrigger =
            firer.filter(|_| playable.can_retrigger).map(|firer| stream.branch(firer).0);
        if self.catalog.is_reloadable && graph.is_endless() {
            self.records[record_key(instance)].understudy = Some(Understudy::of(&start));
        }
        self.send_start(id, start, launch.since.is_some());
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
        for setting in owner.parameters.iter().chain(play.values).copied().map(Ok).chain(given) {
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
        let Some((most, mode)) = graph.limit else { return Ok(None) };
        let is_soon = frame.0 < self.rendered().0 + 2 * QUANTUM as u64;
        let taken = self.places_taken.entry(graph.bucket).or_default();
        if is_soon && mode == StealMode::None && *taken >= most {
            return Err(Refusal::InstanceLimit);
        }
        *taken += u32::from(is_soon);
        Ok(is_soon.then_some(graph.bucket))
    }

    /// Whether a one-shot would be over, most likely, before anyone could hear it.
    fn is_out_of_range(&self, graph: &ClipGraph, position: Option<Position>) -> bool {
        let reach = graph.attenuation.as_ref().filter(|_| !graph.is_endless()).map(|law| law.max);
        let space = &self.catalog.project.settings.space;
        position.zip(reach).is_some_and(|(position, reach)| {
            space.nearest(&self.listeners, position).1 as f32 >= reach.0
        })
    }
}

impl Engine {
    /// Plays an event, a pack or a sound. After its first play, a name allocates nothing.
    pub fn play<'a>(&mut self, play: impl Into<Play<'a>>) -> Result<InstanceId, Refusal> {
        self.stage.play(&play.into(), &mut self.owner, None)
    }
}
