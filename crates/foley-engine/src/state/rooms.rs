//! Keeping instances, room tones and reverb buses in step with the rooms.

use foley_core::{
    Attenuation, BusId, Frame, Hertz, InstanceId, Metres, NameHash, Position, SoundPath,
    definition::Settings,
    graph::ClipGraph,
    internal::{ListenerExt, SpaceExt},
};
use foley_mixer::internal::BusPlace;
use foley_scene::{Heard, Rooms};
use foley_voice::internal::{RoomRoute, Surrounding};
use serde_json::json;

use super::Core;
use crate::{
    Play,
    clients::Client,
    command::{InstanceChange, MixerCommand, PlayCommand, Reply, StartCommand},
    trace::{Trace, short},
};

/// A room's tone starts above the first gain, and stops below the second.
const TONE_LEVELS: [f32; 2] = [0.01, 0.005];

/// What an instance was last told of the rooms.
#[derive(Clone, Copy, Default)]
pub(crate) struct Routed {
    route: Option<RoomRoute>,
    /// The revision of the rooms, and the instance's position, that it holds for.
    basis: Option<(u64, Position)>,
    /// A hash of the rooms and portals that the trace last gave for it.
    traced: NameHash,
}

impl Routed {
    /// For an instance that starts with `route`.
    pub fn of(route: Option<RoomRoute>) -> Self {
        Self { route, ..Self::default() }
    }
}

struct Tone {
    room: String,
    name: String,
    /// `None` if it was refused. It is tried again when the project changes, or the room is next heard.
    instance: Option<InstanceId>,
    /// How its instance was last told that the room is heard, and how it is heard now.
    told: Option<SoundPath>,
    heard: Option<SoundPath>,
}

pub(crate) struct RoomState {
    pub rooms: Rooms,
    /// Whether there has ever been a room. Until then nothing here costs anything.
    pub is_used: bool,
    /// Rises whenever a path may have changed, though its sound has not moved.
    revision: u64,
    /// The farthest that any placed instance reaches.
    range: Metres,
    tones: Vec<Tone>,
    /// The catalog's revision when the tones were last followed.
    catalog_revision: u64,
    /// What each reverb bus was last told, and at which revision.
    places: Vec<(BusId, BusPlace)>,
    placed_at: u64,
    /// Room for the next places, so that a frame allocates nothing.
    spare_places: Vec<(BusId, BusPlace)>,
}

impl RoomState {
    pub fn new(settings: &Settings) -> Self {
        Self {
            rooms: Rooms::new(settings),
            is_used: false,
            revision: 0,
            range: Metres(0.0),
            tones: Vec::new(),
            catalog_revision: 0,
            places: Vec::new(),
            placed_at: 0,
            spare_places: Vec::new(),
        }
    }

    /// Says that a bus has come or gone, which may be a room's reverb.
    pub fn buses_changed(&mut self) {
        self.revision += 1;
    }
}

/// The law of an instance that rooms have any say in.
fn law_of(graph: &ClipGraph, position: Option<Position>) -> Option<(Position, &Attenuation)> {
    position.zip(graph.attenuation.as_ref())
}

/// A path's numbers change with every step, so it is traced only when it takes another way than `traced` stands for.
fn trace_path(
    trace: &mut Trace,
    now: Frame,
    (serial, distance): (u64, f32),
    heard: &Heard<'_>,
    traced: &mut NameHash,
) {
    if !trace.is_wanted() {
        return;
    }
    let (rooms, portals, path) = (heard.rooms(), Vec::from_iter(heard.portals()), heard.path);
    let way = NameHash::of(&format!("{rooms:?} {portals:?}"));
    if std::mem::replace(traced, way) != way {
        let mut line = trace.begin(now);
        line.keep_in_recording();
        line.describe("path", || json!({
            "room": rooms[0], "listenerRoom": rooms[1], "portals": portals, "length": short(distance + path.detour.0),
            "gain": short(path.gain.0), "width": short(path.width.0), "dullness": short(path.dullness.0), "instance": serial,
        }));
        trace.finish(line, None);
    }
}

impl Core {
    /// Searches afresh if need be. The reverbs are placed at once, as the levels of sends go by that.
    fn listen_to_rooms(&mut self) {
        let state = &mut self.rooms;
        state.revision += u64::from(state.rooms.listen(&self.listeners, state.range));
        self.place_reverbs();
    }

    fn route_of(&self, heard: &Heard<'_>) -> RoomRoute {
        let reverb = heard.reverb.and_then(|(bus, level)| Some((self.mixer.bus(bus)?, level.0)));
        RoomRoute { path: heard.path, reverb }
    }

    /// The route of an instance that is about to start, so that it is right from its first frame.
    #[inline]
    pub fn first_route(
        &mut self,
        graph: &ClipGraph,
        position: Option<Position>,
    ) -> Option<RoomRoute> {
        let (position, law) = law_of(graph, position).filter(|_| !self.rooms.rooms.is_empty())?;
        self.rooms.range.0 = self.rooms.range.0.max(law.max.0);
        self.listen_to_rooms();
        Some(self.route_of(&self.rooms.rooms.hear(position, law)))
    }

    /// Once a frame, after everything has moved.
    pub fn follow_rooms(&mut self) {
        if !self.rooms.is_used || self.link.is_backlog_full() {
            return;
        }
        let laws =
            self.instances.iter().filter_map(|(_, record)| law_of(&record.graph, record.position));
        self.rooms.range = Metres(laws.map(|(_, law)| law.max.0).fold(0.0, f32::max));
        self.listen_to_rooms();
        for index in 0..self.instances.len() {
            self.follow_instance(index);
        }
        self.follow_tones();
    }

    fn follow_instance(&mut self, index: usize) {
        let ((id, record), now) = (self.instances.nth(index), self.now());
        let Some((position, law)) = law_of(&record.graph, record.position) else { return };
        let (basis, mut routed) = (Some((self.rooms.revision, position)), record.routed);
        let distance =
            self.catalog.project.settings.space.nearest(&self.listeners, position).1 as f32;
        if routed.basis == basis || record.graph.reach().is_some_and(|reach| distance >= reach.0) {
            return;
        }
        let heard = self.rooms.rooms.hear(position, law);
        let route = self.route_of(&heard);
        trace_path(&mut self.trace, now, (record.serial, distance), &heard, &mut routed.traced);
        if routed.route.replace(route) != Some(route) {
            self.send_route(id, route);
        }
        if let Some(record) = self.instances.get_mut(id) {
            record.routed = Routed { basis, ..routed };
        }
    }

    fn send_route(&mut self, id: InstanceId, route: RoomRoute) {
        let _ = self
            .execute(InstanceChange::Surrounding(Surrounding::Route(route)).of(id).into(), None);
    }

    fn bus_place(&self, path: &SoundPath) -> BusPlace {
        let listener =
            path.listeners.iter().position(|is_own| *is_own).and_then(|it| self.listeners.get(it));
        let [side, _, front] =
            listener.map(|it| it.relative(path.bend.map(f64::from))).unwrap_or_default();
        let (open, shut) = (
            self.rate.hertz() as f32 / 2.0,
            self.catalog.project.settings.space.occluded_low_pass.0,
        );
        BusPlace {
            gain: path.gain.0,
            width: path.width.0,
            direction: [side, front].map(|part| part.clamp(-1.0, 1.0)),
            low_pass: Hertz(open * libm::powf(shut / open, path.dullness.0)),
        }
    }

    fn place_reverbs(&mut self) {
        if std::mem::replace(&mut self.rooms.placed_at, self.rooms.revision) == self.rooms.revision
        {
            return;
        }
        let (mut told, mut wanted) =
            (std::mem::take(&mut self.rooms.places), std::mem::take(&mut self.rooms.spare_places));
        let each = self.rooms.rooms.reverbs();
        wanted.extend(
            each.filter_map(|(name, path)| Some((self.mixer.bus(name)?, self.bus_place(&path)))),
        );
        let freed = told.iter().filter(|(bus, _)| wanted.iter().all(|(own, _)| own != bus));
        let freed = freed.map(|(bus, _)| (*bus, BusPlace::EVERYWHERE));
        for (bus, place) in wanted.iter().copied().filter(|it| !told.contains(it)).chain(freed) {
            let _ = self.execute(MixerCommand::Place(bus, place).into(), None);
        }
        told.clear();
        (self.rooms.places, self.rooms.spare_places) = (wanted, told);
    }

    fn follow_tones(&mut self) {
        let mut tones = std::mem::take(&mut self.rooms.tones);
        let may_retry = std::mem::replace(&mut self.rooms.catalog_revision, self.catalog.revision)
            != self.catalog.revision;
        // One that was stopped with its bus comes back, as an emitter does.
        tones.retain(|tone| tone.instance.map_or(!may_retry, |id| self.instances.get(id).is_ok()));
        tones.iter_mut().for_each(|tone| tone.heard = None);
        for (room, name, path) in self.rooms.rooms.tones() {
            match tones.iter_mut().find(|tone| tone.room == room && tone.name == name) {
                Some(tone) => tone.heard = Some(path).filter(|path| path.gain.0 > TONE_LEVELS[1]),
                None if path.gain.0 > TONE_LEVELS[0] => {
                    tones.push(Tone {
                        room: room.to_owned(),
                        name: name.to_owned(),
                        instance: None,
                        told: None,
                        heard: Some(path),
                    });
                }
                None => {}
            }
        }
        tones.retain_mut(|tone| self.follow_tone(tone));
        self.rooms.tones = tones;
    }

    /// Returns whether it is still to be heard.
    fn follow_tone(&mut self, tone: &mut Tone) -> bool {
        let fades = self.catalog.project.settings.scene;
        let Some(path) = tone.heard else {
            if let Some(id) = tone.instance {
                let _ = self
                    .execute(InstanceChange::Stop(Some(fades.fade_out.into())).of(id).into(), None);
            }
            return false;
        };
        let route = RoomRoute { path, reverb: None };
        match (tone.told.replace(path), tone.instance) {
            (None, _) => {
                let play = &Play::new(&tone.name).looping(true).fade_in(fades.fade_in);
                let command = PlayCommand {
                    client: Client::Rooms,
                    route: Some(route),
                    ..PlayCommand::new(play)
                };
                if let Ok(Reply::Instance(id)) =
                    self.execute(StartCommand::Play(command).into(), None)
                {
                    tone.instance = Some(id);
                }
            }
            (Some(before), Some(id)) if before != path => self.send_route(id, route),
            (Some(_), _) => {}
        }
        true
    }
}
