//! Rooms and portals, and how sounds are heard through them.
//!
//! The portals around each listener are searched once, whenever it or they have changed. A sound then only has to look
//! at the ways that were found into its own room. So the cost follows what is near, and not the size of the world.

mod hearing;
mod layout;
mod search;

use std::collections::BTreeMap;

use foley_core::{
    Attenuation, Gain, Listeners, Metres, NameHash, Position, Refusal, SoundPath, Unit,
    definition::{Fraction, Portal, Room, Settings, Space},
    internal::ListenerExt,
    json::Document,
    limits::LISTENERS,
};

use crate::geometry::Vector;
use layout::{Layout, RoomKey};
use search::Search;

/// A room's tone and reverb can be heard through portals from this far, whatever the range of the sounds.
const ROOM_RANGE: f64 = 50.0;

/// How one sound is heard.
#[derive(Clone, Copy)]
pub struct Heard<'a> {
    /// What the rooms do to it.
    pub path: SoundPath,
    /// The name of its room's reverb bus, and the level of its send to that.
    pub reverb: Option<(NameHash, Gain)>,
    layout: &'a Layout,
    search: &'a Search,
    room: RoomKey,
    /// The strongest way into its room, if that is through portals.
    arrival: Option<usize>,
}

impl<'a> Heard<'a> {
    /// The name of its room, and that of the room of the listener that hears it best.
    pub fn rooms(&self) -> [&'a str; 2] {
        [self.room, self.search.room].map(|room| &*self.layout.rooms[room].name)
    }

    /// The names of the portals on its strongest path, from the sound to the listener. There are none if that is
    /// within one room, or through a wall.
    pub fn portals(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let layout = self.layout;
        self.search
            .back_from(self.arrival)
            .map(move |arrival| &*layout.portals[arrival.portal].name)
    }
}

/// A world's rooms and portals, by name. A portal may be set before its rooms, and outlast them. It passes sound only
/// while both are there.
pub struct Rooms {
    space: Space,
    layout: Layout,
    /// What the searches were made for; `None` if something has changed since.
    searched: Option<(Listeners, f64)>,
    searches: [Search; LISTENERS],
    /// The indices of the listeners that there are.
    listening: Vec<usize>,
    /// Each room that has a tone or a reverb and can be heard through portals, as its best listener hears it. They are
    /// sorted, and in a list so that a frame allocates nothing.
    audible: Vec<(RoomKey, SoundPath)>,
    /// Each reverb bus, as its loudest room is heard.
    reverbs: BTreeMap<NameHash, SoundPath>,
}

impl Rooms {
    /// A world that is all outdoors, with the `space` of `settings`.
    pub fn new(settings: &Settings) -> Self {
        let mut rooms = Self {
            space: settings.space,
            layout: Layout::new(),
            searched: None,
            searches: Default::default(),
            listening: Vec::new(),
            audible: Vec::new(),
            reverbs: BTreeMap::new(),
        };
        rooms.listen(&Listeners::default(), Metres(0.0));
        rooms
    }

    /// Whether no room has been set.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.layout.defined == 0
    }

    /// Adds the room called `name`, or replaces it. It is refused if it has errors, or has no box and is not outdoors.
    pub fn set_room(&mut self, name: &str, room: &Room) -> Result<(), Refusal> {
        if room.validate().has_errors()
            || (room.cuboids().next().is_none() && name != Room::OUTDOORS)
        {
            return Err(Refusal::BadDefinition);
        }
        self.layout.set_room(name, Some(room), &self.space);
        self.forget_searches();
        Ok(())
    }

    /// Removes a room. Where it was is outdoors again.
    pub fn remove_room(&mut self, name: &str) -> Result<(), Refusal> {
        self.layout.is_defined(name).then_some(()).ok_or(Refusal::UnknownName)?;
        self.layout.set_room(name, None, &self.space);
        self.forget_searches();
        Ok(())
    }

    /// Adds the portal called `name`, or replaces it.
    pub fn set_portal(&mut self, name: &str, portal: &Portal) -> Result<(), Refusal> {
        portal.is_valid().then_some(()).ok_or(Refusal::InvalidNumber)?;
        self.layout.set_portal(name, portal, &self.space);
        self.forget_searches();
        Ok(())
    }

    /// Swings a portal, from 0 for shut to 1 for wide open.
    pub fn set_open(&mut self, name: &str, open: Fraction) -> Result<(), Refusal> {
        self.layout.portal_named(name).ok_or(Refusal::UnknownName)?.open = open.checked()?.0;
        self.searched = None;
        Ok(())
    }

    /// Removes a portal, and leaves a wall.
    pub fn remove_portal(&mut self, name: &str) -> Result<(), Refusal> {
        self.layout.remove_portal(name).ok_or(Refusal::UnknownName)?;
        self.forget_searches();
        Ok(())
    }

    /// The names of the rooms that have been set, in no order.
    pub fn room_names(&self) -> impl Iterator<Item = &str> {
        self.layout.rooms.values().filter(|room| room.is_defined).map(|room| &*room.name)
    }

    /// The names of the portals, likewise.
    pub fn portal_names(&self) -> impl Iterator<Item = &str> {
        self.layout.portals.values().map(|portal| &*portal.name)
    }

    /// The name of the room that holds a point, which may be `outdoors`.
    pub fn room_at(&self, position: Position) -> &str {
        let room =
            position.is_valid().then(|| self.layout.room_at(Vector::of(position, &self.space)));
        &self.layout.rooms[room.unwrap_or(self.layout.outdoors)].name
    }

    /// They may name what has gone.
    fn forget_searches(&mut self) {
        self.searched = None;
        self.audible.clear();
        self.searches.iter_mut().for_each(|search| search.clear(self.layout.outdoors));
    }

    /// Finds the ways from the listeners through portals, as far as `range`. All that follows answers for the latest
    /// call, so make one after any change. Returns whether there was anything to find afresh.
    pub fn listen(&mut self, listeners: &Listeners, range: Metres) -> bool {
        let range = f64::from(range.0).max(ROOM_RANGE);
        if self.searched.as_ref().is_some_and(|(same, far)| same == listeners && *far >= range) {
            return false;
        }
        self.searched = Some((*listeners, range));
        self.listening.clear();
        self.audible.clear();
        for (index, search) in self.searches.iter_mut().enumerate() {
            let Some(listener) = listeners.get(index) else { continue };
            let [ears, eye] =
                [listener.position(), listener.viewpoint()].map(|it| Vector::of(it, &self.space));
            search.run(&self.layout, ears, eye, range);
            self.listening.push(index);
            for room in search.rooms().filter(|room| self.layout.rooms[*room].makes_sound()) {
                let mut path = hearing::of_room(&self.layout, search, room);
                path.listeners = std::array::from_fn(|other| other == index);
                match self.audible.binary_search_by_key(&room, |it| it.0) {
                    Ok(place) => keep_louder(&mut self.audible[place].1, path),
                    Err(place) => self.audible.insert(place, (room, path)),
                }
            }
        }
        self.reverbs.retain(|bus, _| self.layout.reverbs.contains_key(bus));
        for (bus, reverb) in &self.layout.reverbs {
            self.reverbs.insert(*bus, hearing::through_walls(reverb.thinnest_wall, 1.0));
        }
        for (room, path) in &self.audible {
            if let Some(loudest) =
                self.layout.rooms[*room].reverb.and_then(|(bus, _)| self.reverbs.get_mut(&bus))
            {
                keep_louder(loudest, *path);
            }
        }
        true
    }

    /// How a sound at `position` is heard, if its level falls by `law`.
    pub fn hear(&self, position: Position, law: &Attenuation) -> Heard<'_> {
        let source = Vector::of(position, &self.space);
        let room =
            if position.is_valid() { self.layout.room_at(source) } else { self.layout.outdoors };
        let (mut best, mut loudest) = ((SoundPath::DIRECT, None, 0), -1.0);
        for &index in &self.listening {
            let search = &self.searches[index];
            let (path, arrival) = hearing::of_sound(&self.layout, search, (source, room), law);
            let level = || path.gain.0 * law.gain(Metres((source - search.ears).length() as f32)).0;
            let level = if self.listening.len() > 1 { level() } else { 0.0 };
            if level > loudest {
                (best, loudest) = ((path, arrival, index), level);
            }
        }
        let (mut path, arrival, index) = best;
        let search = &self.searches[index];
        let is_beside =
            |other: usize| self.listening.contains(&other) && self.searches[other].room == room;
        path.listeners = std::array::from_fn(|other| {
            other == index || (search.room == room && is_beside(other))
        });

        // Rooms may share a bus, which is as loud as the loudest of them. A send makes up the difference.
        let reverb = self.layout.rooms[room].reverb.and_then(|(bus, level)| {
            let place = self.audible.binary_search_by_key(&room, |it| it.0);
            let own = place.map_or(0.0, |place| self.audible[place].1.gain.0);
            let own = own.max(self.layout.wall_between(room, search.room));
            Some((bus, Gain(level * (own / self.reverbs.get(&bus)?.gain.0.max(1e-6)).min(1.0))))
        });
        Heard { path, reverb, layout: &self.layout, search, room, arrival }
    }

    /// The name of each room whose tone can be heard, the name of that tone, and how the room is heard. Its `bend` is
    /// its whole direction.
    pub fn tones(&self) -> impl Iterator<Item = (&str, &str, SoundPath)> {
        self.audible.iter().filter_map(|(room, path)| {
            let room = &self.layout.rooms[*room];
            Some((&*room.name, room.tone.as_deref()?, *path))
        })
    }

    /// The name of each room's reverb bus, and how that is heard, likewise.
    pub fn reverbs(&self) -> impl Iterator<Item = (NameHash, SoundPath)> {
        self.reverbs.iter().map(|(bus, path)| (*bus, *path))
    }
}

fn keep_louder(loudest: &mut SoundPath, other: SoundPath) {
    if other.gain > loudest.gain {
        *loudest = other;
    }
}
