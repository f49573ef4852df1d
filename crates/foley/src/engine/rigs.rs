//! Rigs.

use std::sync::Arc;

use foley_core::{
    AnchorId, Clock, Frame, InstanceId, Lifeline, Name, NameHash, Position, Post, Problems,
    Refusal, Request, SampleRate, Seconds, State,
    definition::{ParameterValue, Source},
};
use foley_resolve::{BoundTable, Decision, Rig};
use serde_json::json;
use slotmap::Key;

use super::{
    Client,
    host::Host,
    owner::Owner,
    parameters::describe,
    stage::{Stage, instance_id},
};
use crate::{Engine, Play, catalog::Catalog, trace::short};

const ORPHAN_FADE: Seconds = Seconds(0.1);

slotmap::new_key_type! { pub(crate) struct RigKey; }

/// A rig in an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RigId(pub(crate) RigKey);

impl RigId {
    pub(crate) fn bits(self) -> u64 {
        self.0.data().as_ffi()
    }
}

pub(super) struct RigState {
    pub rig: Rig,
    name: String,
    profile: Option<String>,
    table: Arc<BoundTable>,
    owner: Owner,
    /// The rig's own place.
    home: AnchorId,
    socket: Option<AnchorId>,
    has_position: bool,
}

impl Engine {
    /// Adds a rig with a profile. Its random choices follow from the profile's name and from how many
    /// such rigs came before it.
    pub fn rig(&mut self, profile: &str) -> Result<RigId, Problems> {
        let made = self.rigs_made.entry(NameHash::of(profile)).or_default();
        *made += 1;
        let name = format!("{profile}#{made}");
        self.named_rig(&name, profile)
    }

    /// Adds a rig whose random choices follow from `name`, whatever other rigs there are.
    pub fn named_rig(&mut self, name: &str, profile: &str) -> Result<RigId, Problems> {
        self.stage.catalog.table(profile)?;
        Ok(self.add_rig(name, Some(profile)))
    }

    pub(crate) fn add_rig(&mut self, name: &str, profile: Option<&str>) -> RigId {
        let table = table_of(&self.stage, profile);
        let seed = self.seed.branch(NameHash::of(name).bits());
        let home = self.stage.add_anchor(Position::default());
        RigId(self.rigs.insert({
            let (rig, owner) = (Rig::new(table.clone(), seed), Owner::new(seed));
            let mut state = RigState {
                rig,
                name: name.to_owned(),
                profile: profile.map(str::to_owned),
                table,
                owner,
                home,
                socket: None,
                has_position: false,
            };
            state.prepare(&self.stage);
            state
        }))
    }

    /// A rig, to steer or ask; `Stale` if it has been removed.
    pub fn rig_mut(&mut self, id: RigId) -> Result<RigMut<'_>, Refusal> {
        Ok(RigMut {
            id,
            state: self.stage.note("rig", self.rigs.get_mut(id.0).ok_or(Refusal::Stale))?,
            stage: &mut self.stage,
        })
    }

    /// Removes a rig. Its loops stop; its one-shots ring out where it was.
    pub fn remove_rig(&mut self, id: RigId) {
        if let Ok(mut rig) = self.rig_mut(id) {
            rig.set_enabled(false);
            rig.stage.remove_anchor(rig.state.home);
            self.rigs.remove(id.0);
        }
    }

    /// Stops the loops whose binders have been dropped.
    pub(super) fn cut_tethers(&mut self) {
        let mut tethers = std::mem::take(&mut self.stage.tethers);
        tethers.retain(|(instance, tether)| {
            if tether.is_cut() && self.is_alive(*instance) {
                self.fade_out(*instance, ORPHAN_FADE);
            }
            !tether.is_cut() && self.is_alive(*instance)
        });
        self.stage.tethers = tethers;
    }

    /// The project's surface types, for [`Ground::new`](crate::footsteps::Ground::new).
    pub fn surfaces(&self) -> impl Iterator<Item = (&str, &foley_core::definition::Surface)> {
        self.stage.catalog.project.surfaces.iter()
    }

    /// Plays what a rig's profile has for `request`. Allocates nothing.
    pub fn post<'a>(
        &mut self,
        rig: RigId,
        request: impl Into<Request<'a>>,
    ) -> Result<InstanceId, Refusal> {
        self.rig_mut(rig)?.post(request.into())
    }

    /// Starts what a rig's profile has for `request`, if that is a loop and its id is not running.
    pub fn start_loop<'a>(
        &mut self,
        rig: RigId,
        request: impl Into<Request<'a>>,
    ) -> Result<InstanceId, Refusal> {
        self.rig_mut(rig)?.start_loop(request.into())
    }

    /// Fades out the loop that a rig started as `event`. Returns whether it was running.
    pub fn stop_loop<'a>(&mut self, rig: RigId, event: impl Into<Name<'a>>) -> bool {
        self.rig_mut(rig).is_ok_and(|mut rig| rig.stop_loop(event.into()))
    }
}

fn table_of(stage: &Stage, profile: Option<&str>) -> Arc<BoundTable> {
    profile
        .and_then(|profile| stage.catalog.table(profile).ok())
        .unwrap_or_else(Catalog::empty_table)
}

impl RigState {
    /// Allocates now whatever its table's sounds will need, so that posting never does.
    fn prepare(&mut self, stage: &Stage) {
        for playable in self.table.playables().filter_map(|id| stage.catalog.playable(id).ok()) {
            playable.graph.iter().for_each(|graph| self.owner.prepare(playable.identity, graph));
        }
    }

    /// Takes its profile's table as it now is.
    pub fn follow_profile(&mut self, stage: &Stage) {
        let table = table_of(stage, self.profile.as_deref());
        if !Arc::ptr_eq(&table, &self.table) && table != self.table {
            self.set_table(table);
        }
        self.prepare(stage);
    }

    fn set_table(&mut self, table: Arc<BoundTable>) {
        self.rig.set_table(table.clone());
        self.table = table;
    }

    fn anchor(&self, stage: &Stage) -> AnchorId {
        self.socket.filter(|socket| stage.anchor_position(*socket).is_ok()).unwrap_or(self.home)
    }
}

/// One rig of an engine, borrowed. Gameplay code that only posts can take it as a [`Post`].
pub struct RigMut<'a> {
    id: RigId,
    state: &'a mut RigState,
    stage: &'a mut Stage,
}

impl RigMut<'_> {
    /// Sets the state of requests that bring none.
    pub fn set_state(&mut self, state: impl Into<State>) {
        self.state.rig.set_state(state.into());
    }

    /// Moves it. Its sounds follow at the next [`update`](Engine::update). It starts at the origin.
    pub fn set_position(&mut self, position: impl Into<Position>) -> Result<(), Refusal> {
        let moved = self.stage.move_anchor(self.state.home, position.into());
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
