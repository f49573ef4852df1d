//! Adding, steering and removing rigs.

mod methods;

use foley_core::{
    AnchorId, InstanceId, Lifeline, Name, Position, Refusal, Request, State, definition::Source,
};
use foley_resolve::{Decision, Rig, internal::RigExt};
use serde_json::json;

use super::{Failure, InstanceChange, ParameterSetting, PlayCommand, Reply, StartCommand};
use crate::{
    Play, RigId,
    catalog::Catalog,
    clients::{Client, Clients, Host, RigState},
    state::Core,
    trace::{Line, short},
};
pub use methods::RigMut;

#[derive(Clone, Copy)]
pub(crate) enum RigCommand<'a> {
    /// With no name it is numbered after its profile. Only a script's rig may lack a usable profile.
    Add {
        name: Option<&'a str>,
        profile: Option<&'a str>,
        needs_profile: bool,
    },
    Change(RigId, RigChange<'a>),
    Remove(RigId),
}

#[derive(Clone, Copy)]
pub(crate) enum RigChange<'a> {
    Post(&'a Request<'a>),
    StartLoop(&'a Request<'a>),
    StopLoop(Name<'a>),
    FinishLoop(Name<'a>),
    Play(&'a Play<'a>),
    State(State),
    Position(Position),
    Socket(Option<AnchorId>),
    Profile(&'a str),
    Enabled(bool),
    Parameter(ParameterSetting<'a>),
    /// Has an instance stop when a lifeline is dropped.
    Tie(InstanceId, &'a Lifeline),
}

impl RigCommand<'_> {
    pub(super) fn run(
        self,
        core: &mut Core,
        clients: &mut Clients,
        line: &mut Line,
    ) -> Result<Reply, Failure> {
        match self {
            Self::Add { name, profile, needs_profile } => {
                let table = match profile.map(|profile| core.catalog.table(profile)) {
                    Some(Err(problems)) if needs_profile => return Err(problems.into()),
                    table => table.and_then(Result::ok).unwrap_or_else(Catalog::empty_table),
                };
                Ok(Reply::Rig(clients.rigs.add(name, profile, table, core)))
            }
            Self::Change(id, change) => change.run(find(clients, id, line)?, core, line),
            Self::Remove(id) => {
                let rig = find(clients, id, line)?;
                RigChange::Enabled(false).run(rig, core, line)?;
                core.remove_anchor(rig.home);
                clients.rigs.remove(id, core);
                clients.dialogue.cast(id.actor(), None);
                Ok(Reply::Done)
            }
        }
    }
}

fn find<'a>(
    clients: &'a mut Clients,
    id: RigId,
    line: &mut Line,
) -> Result<&'a mut RigState, Refusal> {
    clients.rigs.get_mut(id).inspect_err(|_| line.describe("rig", || json!({})))
}

impl RigChange<'_> {
    fn run(self, rig: &mut RigState, core: &mut Core, line: &mut Line) -> Result<Reply, Failure> {
        match self {
            Self::Post(request) => {
                return rig
                    .decide("post", request, core, line, |rig, host| rig.post(request, host));
            }
            Self::StartLoop(request) => {
                return rig.decide("startLoop", request, core, line, |rig, host| {
                    rig.start_loop(request, host)
                });
            }
            Self::StopLoop(event) => {
                line.describe_first(
                    "stopLoop",
                    || json!({ "rig": rig.name, "event": event.text() }),
                );
                let (rig, mut host) = rig.with_host(core);
                return Ok(Reply::Count(rig.schedule_loop_stop(event, &mut host).into()));
            }
            Self::FinishLoop(event) => {
                line.describe_first(
                    "finishLoop",
                    || json!({ "rig": rig.name, "event": event.text() }),
                );
                let (rig, host) = rig.with_host(core);
                let Some(instance) = rig.loop_instance(event, &host) else {
                    return Ok(Reply::Count(0));
                };
                core.execute(InstanceChange::Finish.of(instance).into(), None)?;
                return Ok(Reply::Count(1));
            }
            Self::Play(play) => return rig.play(play, false, core, line),
            Self::State(state) => rig.rig.set_state(state),
            Self::Position(position) => {
                let moved = core.anchors.set_position(rig.home, position);
                moved.inspect_err(|_| line.describe("rig", || json!({})))?;
                rig.has_position = true;
            }
            Self::Socket(socket) => rig.socket = socket,
            Self::Profile(profile) => {
                rig.set_table(core.catalog.table(profile)?);
                rig.profile = Some(profile.to_owned());
                rig.prepare(core);
                line.describe("rig", || json!({ "rig": rig.name, "profile": profile }));
            }
            Self::Enabled(enabled) => {
                line.describe_first("rig", || json!({ "rig": rig.name, "enabled": enabled }));
                rig.set_enabled(enabled, core);
            }
            Self::Parameter(setting) => {
                line.describe_first("parameter", || json!({ "rig": rig.name }));
                setting.describe(&core.catalog, line);
                rig.set_parameter(setting, core)?;
            }
            Self::Tie(instance, lifeline) => core.instances.tie(instance, lifeline.tether()),
        }
        Ok(Reply::Done)
    }
}

impl RigState {
    fn decide(
        &mut self,
        kind: &'static str,
        request: &Request<'_>,
        core: &mut Core,
        line: &mut Line,
        decide: impl FnOnce(&mut Rig, &mut Host<'_>) -> Decision,
    ) -> Result<Reply, Failure> {
        let (rig, mut host) = self.with_host(core);
        let Decision { row, variant, outcome, .. } = decide(rig, &mut host);
        let launched = host.launched;
        line.keep_in_recording();
        line.describe(kind, || {
            let row = row.map(|row| &self.rig.table().table().rows()[row]);
            let source = row.zip(variant).map(|(row, variant)| &row.entry.variants[variant].source);
            let state = request.state.unwrap_or(self.rig.state());
            json!({
                "rig": self.name,
                "event": request.event.text(),
                "state": core.catalog.tags.names(state).collect::<Vec<_>>(),
                "surface": request.surface.map(Name::text),
                "profile": row.map(|row| &row.profile),
                "entry": row.map(|row| row.index),
                "variant": variant,
                "name": source.map(Source::name),
                "volume": launched.map(|(volume, _)| short(volume.0)),
                "pitch": launched.map(|(_, pitch)| short(pitch.0)),
                "instance": outcome.and_then(|id| core.instances.get(id)).ok().map(|it| it.serial),
            })
        });
        Ok(Reply::Instance(outcome?))
    }

    /// What `stands_for_a_sound` is placed only when a sound would be.
    pub(crate) fn play(
        &self,
        play: &Play<'_>,
        stands_for_a_sound: bool,
        core: &mut Core,
        line: &mut Line,
    ) -> Result<Reply, Failure> {
        if !self.rig.is_enabled() {
            line.describe("play", || json!({ "rig": self.name }));
            return Err(Refusal::Disabled.into());
        }
        let mut play = *play;
        let playable = play.resolve(core).and_then(|id| core.catalog.playable(id));
        let is_bare = stands_for_a_sound
            || playable
                .is_ok_and(|it| matches!(it.source, Some(Source::Pack(_) | Source::Sound(_))));
        if !is_bare || self.has_position || self.socket.is_some() {
            play.launch.parent = play.launch.parent.or(Some(self.anchor(core)));
        }
        let command = PlayCommand {
            route: None,
            play: &play,
            client: Client::Rig(self.id),
            values: &self.parameters,
            posted_with: None,
            rig_name: Some(&self.name),
        };
        core.execute(StartCommand::Play(command).into(), None)
    }

    /// The rig stops its own loops. Whatever else of it would never end is stopped here.
    fn set_enabled(&mut self, enabled: bool, core: &mut Core) {
        for index in (0..core.instances.len()).filter(|_| !enabled) {
            let (id, record) = core.instances.nth(index);
            if record.client == Client::Rig(self.id)
                && record.graph.is_endless()
                && self.rig.loops().all(|(_, running)| running != id)
            {
                let _ = core.execute(InstanceChange::Stop(None).of(id).into(), None);
            }
        }
        let (rig, mut host) = self.with_host(core);
        rig.set_enabled(enabled, &mut host);
    }

    fn set_parameter(
        &mut self,
        setting: ParameterSetting<'_>,
        core: &mut Core,
    ) -> Result<(), Failure> {
        let (parameter, number) = setting.resolve(&core.catalog)?;
        self.parameters.retain(|(known, _)| *known != parameter);
        self.parameters.push((parameter, number));
        for index in 0..core.instances.len() {
            let (id, record) = core.instances.nth(index);
            if record.client == Client::Rig(self.id) {
                core.execute(InstanceChange::Parameter(setting).of(id).into(), None)?;
            }
        }
        Ok(())
    }
}
