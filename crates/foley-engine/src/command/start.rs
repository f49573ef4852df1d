//! Starting instances.

use foley_core::{
    InstanceId, Launch, Name, NameHash, ParameterId, PlayableId, QUANTUM, Refusal, Seconds, Seed,
    definition::WhileLoading, internal::SpaceExt,
};
use foley_voice::{
    Start,
    internal::{RoomRoute, StartExt, Surrounding},
};
use serde_json::json;

use super::{ParameterSetting, Unknown};
use crate::{
    Engine, Play,
    catalog::Playable,
    clients::Client,
    state::{Core, LoopSwap, PlayHistory, Record},
    trace::{Line, short},
};

#[derive(Clone, Copy)]
pub(crate) enum StartCommand<'a> {
    Play(PlayCommand<'a>),
    Relaunch(Relaunch<'a>),
    /// Starts the edited version of a loop whose old version has faded out, under the same id.
    SwapLoop(InstanceId),
}

#[derive(Clone, Copy)]
pub(crate) struct PlayCommand<'a> {
    pub play: &'a Play<'a>,
    /// Who is told of its end.
    pub client: Client,
    /// Its client's own values for parameters, which have been checked already.
    pub values: &'a [(ParameterId, f32)],
    /// For a post from a queue: the global values of its time that have changed since.
    pub posted_with: Option<&'a [(ParameterId, f32)]>,
    /// The name of a rig that plays it by name. A rig's request has none, and is traced as a request.
    pub rig_name: Option<&'a str>,
    /// For a room's tone. Any other play finds its own.
    pub route: Option<RoomRoute>,
}

/// A start from a recording. Its random choices have been made, and its limits were applied then.
#[derive(Clone, Copy)]
pub(crate) struct Relaunch<'a> {
    pub playable: PlayableId,
    /// All but its id, serial, frame and buses.
    pub start: &'a Start,
    pub bus: &'a str,
}

/// An instance that the game thread knows of, and the audio thread does not yet.
pub(crate) struct NewInstance {
    pub playable: PlayableId,
    pub start: Start,
    /// Whether its containers have no memory of earlier plays.
    pub forgets: bool,
}

/// Stands in a [`Start`] until its instance has been given an id.
pub(crate) const NO_ID: InstanceId = InstanceId::new(0, 0);

impl StartCommand<'_> {
    pub(super) fn check(self, core: &mut Core, line: &mut Line) -> Result<NewInstance, Refusal> {
        match self {
            Self::Play(command) => {
                let checked = command.check(core);
                command.describe(core, checked.as_ref().ok().map(|new| new.start.serial), line);
                if let Some(bus) = command
                    .play
                    .bus
                    .filter(|bus| checked.is_ok() && core.mixer.bus(bus.hash()).is_none())
                {
                    let warning = core.explain(Unknown::PlayBus(bus.text()));
                    line.add(|| json!({ "warning": warning.as_deref() }));
                }
                checked
            }
            Self::Relaunch(relaunch) => relaunch.check(core, line),
            Self::SwapLoop(id) => core.start_edited_loop(id).ok_or(Refusal::Stale),
        }
    }
}

impl<'a> PlayCommand<'a> {
    /// One of the game's own.
    pub fn new(play: &'a Play<'a>) -> Self {
        Self {
            play,
            client: Client::Game,
            values: &[],
            posted_with: None,
            rig_name: None,
            route: None,
        }
    }

    fn is_request(&self) -> bool {
        matches!(self.client, Client::Rig(_)) && self.rig_name.is_none()
    }

    fn check(&self, core: &mut Core) -> Result<NewInstance, Refusal> {
        let (play, launch) = (self.play, &self.play.launch);
        let id = play.resolve(core)?;
        core.check_start(play)?;
        // An emitter that wakes has been playing all along, so it can only be late.
        let while_loading = launch.since.map(|_| WhileLoading::Late).or(play.while_loading);
        let waits = core.has_to_wait(id, while_loading)?;
        let mut start = Start::new(NO_ID, core.catalog.graph(id)?.clone());
        start.frame = play.frame.unwrap_or(core.scheduled);
        start.position = match (launch.position, launch.parent) {
            (None, Some(parent)) => Some(core.anchors.position(parent)?),
            (position, _) => position,
        };
        if (self.is_request() || self.client == Client::Pump) && core.is_out_of_range(&start) {
            return Err(Refusal::OutOfRange);
        }
        self.values.iter().for_each(|(id, value)| start.set_parameter(*id, *value));
        for (name, value) in play.parameters {
            let (id, number) = ParameterSetting::Named(name, value).resolve(&core.catalog)?;
            start.set_parameter(id, number);
        }
        if let Some(globals) = self.posted_with {
            start.hold_first_values(globals.iter().copied());
        }
        if let Some((leader, _)) = play.sync
            && !core.instances.get(leader)?.graph.has_beat()
        {
            return Err(Refusal::NoTempo);
        }
        if let Some(place) = play.place {
            start.graph.scores.first().ok_or(Refusal::NoMusic)?;
            start.set_place(place.in_graph(&start.graph));
        }
        let timing = core.timing(start.frame);
        let is_soon = timing.frame.0 < timing.rendered.0 + 2 * QUANTUM as u64;
        if is_soon {
            core.instances.reach(timing.frame);
        }
        // A managed emitter that wakes has been playing all along, as far as the game is concerned.
        let has_cooldown = start.graph.cooldown.0 > 0.0 && launch.since.is_none();
        let cooled = if has_cooldown { Some(core.catalog.playable(id)?.identity) } else { None };
        if cooled.is_some_and(|event| {
            core.instances.places.is_cooling(
                event,
                timing.frame,
                core.rate.frames(start.graph.cooldown),
            )
        }) {
            return Err(Refusal::Cooldown);
        }
        core.prepare_effects(&start.graph)?;
        start.owner = self.owner();
        let places = core.instances.places.take(&start, is_soon)?;
        if let Some(event) = cooled {
            core.instances.places.begin_cooling(event, timing.frame);
        }

        if let Some(route) = self.route.or_else(|| core.first_route(&start.graph, start.position)) {
            start.surround(Surrounding::Route(route));
        }
        start.serial = core.next_serial();
        self.fill_in(&mut start, core.catalog.playable(id)?, core.histories.of(self.client));
        core.route(&mut start, play.bus.map(Name::hash));
        let record = Record {
            client: self.client,
            ticket: launch.ticket,
            parent: launch.parent.filter(|_| launch.position.is_none()),
            places,
            ..Record::new(id, &start)
        };
        start.id = core.instances.add(record);
        core.instances.join_bus_stops(start.id, timing, &core.mixer);
        if core.catalog.is_reloadable && start.graph.is_endless() {
            core.instances.set_loop_swap(start.id, LoopSwap::of(&start));
        }
        if waits {
            start.hold();
            core.hold(
                id,
                start.id,
                while_loading.unwrap_or(start.graph.while_loading) == WhileLoading::Late,
            );
        }
        Ok(NewInstance { playable: id, start, forgets: launch.since.is_some() })
    }

    /// A number for its rig, emitter, rule or object. Any event can be stopped by owner, so each has one.
    fn owner(&self) -> Option<u64> {
        let (kind, number) = match self.client {
            Client::Rig(rig) => (0, rig.bits()),
            Client::Scene => (1, self.play.launch.firer?),
            Client::Triggers => (2, self.play.launch.firer?),
            Client::Pump => (3, self.play.launch.firer?),
            Client::Game => (4, self.play.launch.firer?),
            Client::Rooms => return None,
        };
        Some(Seed(kind).branch(number).0)
    }

    /// Sets what needs no check, and makes its random draw.
    fn fill_in(&self, start: &mut Start, playable: &Playable, history: &mut PlayHistory) {
        let launch = &self.play.launch;
        (start.seed, start.chooser) = history.draw(playable.identity, &start.graph, launch);
        start.volume = launch.volume;
        start.pitch = launch.pitch;
        start.direction = launch.direction;
        start.occlusion = launch.occlusion;
        start.surround(Surrounding::Width(launch.width.0));
        start.since = launch.since;
        start.fade_in = launch.fade_in;
        start.ignore_pause = launch.ignore_pause;
        start.offset = self.play.offset;
        start.sync = self.play.sync;
        start.live = self.play.live;
        start.is_metered = self.play.is_metered;
        let firer =
            if let Client::Rig(rig) = self.client { Some(rig.bits()) } else { launch.firer };
        let stream = history.seed.branch(playable.identity.bits());
        start.retrigger =
            firer.filter(|_| playable.can_retrigger).map(|firer| stream.branch(firer).0);
    }

    fn describe(&self, core: &Core, serial: Option<u64>, line: &mut Line) {
        if self.is_request() {
            return;
        }
        line.postpone_to(self.play.frame.unwrap_or_default());
        line.describe("play", || {
            let Launch { playable, volume, pitch, position, .. } = self.play.launch;
            let name = self.play.name.map(Name::text).or(core.catalog.name_of(playable));
            let by = match self.client {
                Client::Scene => Some("emitter"),
                Client::Triggers => Some("trigger"),
                Client::Pump => Some("queue"),
                Client::Rooms => Some("room"),
                Client::Game | Client::Rig(_) => None,
            };
            json!({
                "name": name, "rig": self.rig_name, "by": by, "volume": short(volume.0),
                "pitch": short(pitch.0), "position": position.map(|it| it.0), "instance": serial,
            })
        });
    }
}

impl Relaunch<'_> {
    fn check(self, core: &mut Core, line: &mut Line) -> Result<NewInstance, Refusal> {
        let mut start = self.start.clone();
        let mut play = Play::from(self.playable).volume(start.volume).pitch(start.pitch);
        play = play.fade_in(start.fade_in).offset(start.offset);
        play.launch.position = start.position;
        play.launch.direction = start.direction;
        play.launch.occlusion = start.occlusion;
        core.check_start(&play)?;
        let own = [
            Surrounding::Width(start.width()),
            Surrounding::Obstruction(start.obstruction(), Seconds(0.0)),
        ];
        if !own
            .into_iter()
            .chain(start.route().map(Surrounding::Route))
            .all(super::instance::is_valid)
        {
            return Err(Refusal::InvalidNumber);
        }
        core.prepare_effects(&start.graph)?;

        core.route(&mut start, Some(NameHash::of(self.bus)));
        start.serial = core.next_serial();
        start.frame = core.scheduled;
        // The recording has its captions among its notes.
        let record = Record {
            captioned_until: Record::NEVER_CAPTIONED,
            ..Record::new(self.playable, &start)
        };
        start.id = core.instances.add(record);
        line.describe("play", || {
            let (name, position) =
                (core.catalog.name_of(self.playable), start.position.map(|it| it.0));
            json!({ "name": name, "bus": self.bus, "position": position, "instance": start.serial })
        });
        Ok(NewInstance { playable: self.playable, start, forgets: false })
    }
}

impl Core {
    fn check_start(&self, play: &Play<'_>) -> Result<(), Refusal> {
        if !play.is_valid() {
            Err(Refusal::InvalidNumber)
        } else if self.instances.is_full() || self.link.is_backlog_full() {
            Err(Refusal::Full)
        } else {
            Ok(())
        }
    }

    /// Sends an instance to `bus`, or else to its event's, and finds the buses of its sends.
    fn route(&self, start: &mut Start, bus: Option<NameHash>) {
        start.bus = self.bus_or_master(bus.or(start.graph.bus));
        start.route_sends(|name| self.mixer.bus(name));
    }

    /// Whether a one-shot would be over, most likely, before anyone could hear it.
    fn is_out_of_range(&self, Start { graph, position, .. }: &Start) -> bool {
        let reach = graph.reach().filter(|_| !graph.is_endless());
        let space = &self.catalog.project.settings.space;
        position.zip(reach).is_some_and(|(position, reach)| {
            space.nearest(&self.listeners, position).1 as f32 >= reach.0
        })
    }
}

impl Engine {
    /// Plays an event, a pack or a sound. After its first play, a name allocates nothing while it stays loaded.
    pub fn play<'a>(&mut self, play: impl Into<Play<'a>>) -> Result<InstanceId, Refusal> {
        self.run(StartCommand::Play(PlayCommand::new(&play.into())))
    }
}
