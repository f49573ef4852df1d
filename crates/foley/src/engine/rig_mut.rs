//! Steering one rig.

use foley_core::{
    AnchorId, Clock, Frame, InstanceId, Lifeline, Name, NameHash, Position, Post, Problems,
    Refusal, Request, SampleRate, Seconds, State,
    definition::{ParameterValue, Source},
};
use foley_resolve::{Decision, Rig};
use serde_json::json;

use super::{
    Client, RigId,
    host::Host,
    parameters::describe,
    rigs::RigState,
    stage::{Stage, instance_id},
};
use crate::{Play, trace::short};

/// One rig of an engine, borrowed. Gameplay code that only posts can take it as a [`Post`].
pub struct RigMut<'a> {
    pub(super) id: RigId,
    pub(super) state: &'a mut RigState,
    pub(super) stage: &'a mut Stage,
}

impl RigMut<'_> {
    /// Plays what its profile has for `request`. Allocates nothing.
    pub fn post<'r>(&mut self, request: impl Into<Request<'r>>) -> Result<InstanceId, Refusal> {
        Post::post(self, request.into())
    }

    /// Starts what its profile has for `request`, if that is a loop and its id is not running.
    pub fn start_loop<'r>(
        &mut self,
        request: impl Into<Request<'r>>,
    ) -> Result<InstanceId, Refusal> {
        Post::start_loop(self, request.into())
    }

    /// Fades out the loop that it started as `event`. Returns whether that was running.
    pub fn stop_loop<'r>(&mut self, event: impl Into<Name<'r>>) -> bool {
        Post::stop_loop(self, event.into())
    }

    /// The name of its profile. A script's rig may have none.
    pub fn profile(&self) -> Option<&str> {
        self.state.profile.as_deref()
    }

    /// Sets the state of requests that bring none.
    pub fn set_state(&mut self, state: impl Into<State>) {
        self.state.rig.set_state(state.into());
    }

    /// Moves it. Its sounds follow at the next [`update`](crate::Engine::update). It starts at the origin.
    pub fn set_position(&mut self, position: impl Into<Position>) -> Result<(), Refusal> {
        let moved = self.stage.set_anchor_position(self.state.home, position.into());
        self.stage.note("rig", moved)?;
        self.state.has_position = true;
        Ok(())
    }

    /// Sets the anchor that its later sounds come from, such as a mouth, in place of its position.
    pub fn set_socket(&mut self, socket: Option<AnchorId>) {
        self.state.socket = socket;
    }

    /// Changes its profile. Cooldowns and polyphony counts are cleared; its loops play on.
    pub fn set_profile(&mut self, profile: &str) -> Result<(), Problems> {
        self.state.set_table(self.stage.catalog.table(profile)?);
        self.state.profile = Some(profile.to_owned());
        self.state.prepare(self.stage);
        self.stage.trace.add(
            self.stage.now(),
            "rig",
            None,
            || json!({ "rig": self.state.name, "profile": profile }),
        );
        Ok(())
    }

    /// Disabling it stops all of its sounds that would never end, and refuses its requests.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.stage.trace.add(
            self.stage.now(),
            "rig",
            None,
            || json!({ "rig": self.state.name, "enabled": enabled }),
        );
        let others = self.instances().filter(|id| {
            !enabled
                && self.stage.is_endless(*id)
                && self.loops().all(|(_, running)| running != *id)
        });
        for instance in others.collect::<Vec<_>>() {
            self.stage.stop(instance, None);
        }
        let (rig, mut host) = self.split();
        rig.set_enabled(enabled, &mut host);
    }

    /// Gives its instances, those playing and those to come, a value of their own for a parameter.
    pub fn set_parameter<'v>(
        &mut self,
        name: &str,
        value: impl Into<ParameterValue<'v>>,
    ) -> Result<(), Refusal> {
        let value = value.into();
        let setting = self.stage.parameter(name, &value);
        self.stage.trace.add(
            self.stage.now(),
            "parameter",
            setting.err(),
            || json!({ "rig": self.state.name, "parameter": name, "value": describe(&value) }),
        );
        let (id, number) = setting?;
        self.state.owner.parameters.retain(|(known, _)| *known != id);
        self.state.owner.parameters.push((id, number));
        for index in 0..self.stage.records.len() {
            let (instance, record) = self.stage.nth_record(index);
            if record.rig() == Some(self.id) {
                self.stage.set_parameter(Some(instance), name, &value)?;
            }
        }
        Ok(())
    }

    /// Plays an event, pack or sound by name, from where the rig is. A pack or a sound is only placed
    /// once the rig has been given a position or a socket.
    pub fn play<'p>(&mut self, play: impl Into<Play<'p>>) -> Result<InstanceId, Refusal> {
        let mut play = Play { client: Client::Rig(self.id), ..play.into() };
        if !self.state.rig.is_enabled() {
            self.stage.trace.add(
                self.stage.now(),
                "play",
                Some(Refusal::Disabled),
                || json!({ "rig": self.state.name }),
            );
            return Err(Refusal::Disabled);
        }
        let playable = self.stage.resolve(&play).and_then(|id| self.stage.catalog.playable(id));
        let is_bare =
            playable.is_ok_and(|it| matches!(it.source, Some(Source::Pack(_) | Source::Sound(_))));
        if !is_bare || self.state.has_position || self.state.socket.is_some() {
            play.launch.parent = play.launch.parent.or(Some(self.state.anchor(self.stage)));
        }
        self.stage.play(&play, &mut self.state.owner, Some(&self.state.name))
    }

    /// Its running loops in the order they started, each with the hash of its event id.
    pub fn loops(&self) -> impl Iterator<Item = (NameHash, InstanceId)> {
        self.state.rig.loops()
    }

    /// Its instances that have yet to end, in no set order.
    pub fn instances(&self) -> impl Iterator<Item = InstanceId> {
        self.stage
            .records
            .iter()
            .filter(|(_, record)| record.rig() == Some(self.id))
            .map(|(key, _)| instance_id(key))
    }

    fn split(&mut self) -> (&mut Rig, Host<'_>) {
        self.state.rig.set_anchor(Some(self.state.anchor(self.stage)));
        (&mut self.state.rig, Host::new(self.stage, &mut self.state.owner, Client::Rig(self.id)))
    }

    fn decide(
        &mut self,
        kind: &str,
        request: &Request<'_>,
        decide: impl FnOnce(&mut Rig, &mut Host<'_>) -> Decision,
    ) -> Result<InstanceId, Refusal> {
        let (rig, mut host) = self.split();
        let Decision { row, variant, outcome, .. } = decide(rig, &mut host);
        let launched = host.launched;
        let (instance, now) =
            (outcome.ok().and_then(|id| self.stage.serial_of(id)), self.stage.now());
        let (rig, tags) = (&self.state.rig, &self.stage.catalog.tags);
        self.stage.trace.add(now, kind, outcome.err(), || {
            let row = row.map(|row| &rig.table().table().rows()[row]);
            let source = row.zip(variant).map(|(row, variant)| &row.entry.variants[variant].source);
            json!({
                "rig": self.state.name,
                "event": request.event.text(),
                "state": tags.names(request.state.unwrap_or(rig.state())).collect::<Vec<_>>(),
                "surface": request.surface.map(Name::text),
                "profile": row.map(|row| &row.profile),
                "entry": row.map(|row| row.index),
                "variant": variant,
                "name": source.map(Source::name),
                "volume": launched.map(|launch| short(launch.volume.0)),
                "pitch": launched.map(|launch| short(launch.pitch.0)),
                "instance": instance,
            })
        });
        outcome
    }
}

impl Clock for RigMut<'_> {
    fn now(&self) -> Frame {
        self.stage.now()
    }

    fn rate(&self) -> SampleRate {
        self.stage.rate
    }
}

impl Post for RigMut<'_> {
    fn state(&self) -> State {
        self.state.rig.state()
    }

    fn is_alive(&self, instance: InstanceId) -> bool {
        self.stage.record(instance).is_ok()
    }

    fn stop(&mut self, instance: InstanceId, fade: Seconds) {
        self.state.rig.forget_loop(instance);
        self.stage.stop(instance, Some(fade.into()));
    }

    fn tie(&mut self, instance: InstanceId, lifeline: &Lifeline) {
        self.stage.tethers.push((instance, lifeline.tether()));
    }

    fn post(&mut self, request: Request<'_>) -> Result<InstanceId, Refusal> {
        self.decide("post", &request, |rig, host| rig.post(&request, host))
    }

    fn start_loop(&mut self, request: Request<'_>) -> Result<InstanceId, Refusal> {
        self.decide("startLoop", &request, |rig, host| rig.start_loop(&request, host))
    }

    fn stop_loop(&mut self, event: Name<'_>) -> bool {
        self.stage.trace.add(
            self.stage.now(),
            "stopLoop",
            None,
            || json!({ "rig": self.state.name, "event": event.text() }),
        );
        let (rig, mut host) = self.split();
        rig.stop_loop(event, &mut host).is_some()
    }
}
