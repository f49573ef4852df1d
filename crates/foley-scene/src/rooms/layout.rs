//! Where the rooms and the portals are.

use std::{
    collections::{BTreeMap, HashMap},
    ops::ControlFlow,
    sync::Arc,
};

use foley_core::{
    Gain, NameHash,
    definition::{Portal, Room, Space},
};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};
use slotmap::SlotMap;

use crate::geometry::{TurnedBox, Vector};

slotmap::new_key_type! {
    pub(super) struct RoomKey;
    pub(super) struct PortalKey;
}

/// The thickest wall whose doorway still counts as one of its rooms, in metres.
const DOORWAY_DEPTH: f64 = 1.0;
/// A door's position is often at its sill. So a floor has to be nearer than a wall by this many metres to be chosen.
const FLOOR_HANDICAP: f64 = 0.1;

#[derive(Default)]
pub(super) struct RoomData {
    pub name: Arc<str>,
    /// One that is not is only named by portals.
    pub is_defined: bool,
    boxes: Vec<TurnedBox>,
    pub portals: Vec<PortalKey>,
    /// The gain of what comes through its walls.
    wall: f32,
    pub reverb: Option<(NameHash, f32)>,
    pub tone: Option<String>,
}

impl RoomData {
    pub fn makes_sound(&self) -> bool {
        self.reverb.is_some() || self.tone.is_some()
    }
}

/// A portal in its wall.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    /// It has no depth. Its last axis points out of the box whose wall it is in.
    pub frame: TurnedBox,
    /// Half the side of a square of its area.
    pub half_size: f64,
    /// The room outside that wall, and the volume of the box inside it.
    beyond: RoomKey,
    inner_volume: f64,
}

impl Opening {
    /// The gap that two rooms may have between them, where their wall is.
    fn doorway(&self) -> TurnedBox {
        let TurnedBox { middle, axes, halves: [width, height, _] } = self.frame;
        let depth = DOORWAY_DEPTH / 2.0;
        TurnedBox { middle: middle + axes[2] * depth, axes, halves: [width, height, depth] }
    }
}

pub(super) struct PortalData {
    pub name: Arc<str>,
    pub rooms: [RoomKey; 2],
    position: Vector,
    size: [f64; 2],
    pub open: f32,
    /// `None` while neither of its rooms has a box.
    pub opening: Option<Opening>,
}

/// A bus that rooms use as their reverb.
#[derive(Default)]
pub(super) struct Reverb {
    /// How many of those rooms have each gain of wall, by its bits.
    walls: BTreeMap<u32, u32>,
    pub thinnest_wall: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Box(RoomKey, usize),
    Doorway(PortalKey),
}

type Region = GeomWithData<Rectangle<[f64; 3]>, Part>;

fn region(own: &TurnedBox, part: Part) -> Region {
    let [from, to] = own.bounds();
    GeomWithData::new(Rectangle::from_corners(from, to), part)
}

pub(super) struct Layout {
    pub rooms: SlotMap<RoomKey, RoomData>,
    pub portals: SlotMap<PortalKey, PortalData>,
    pub outdoors: RoomKey,
    /// How many rooms are defined.
    pub defined: usize,
    pub reverbs: BTreeMap<NameHash, Reverb>,
    room_keys: HashMap<Arc<str>, RoomKey>,
    portal_keys: HashMap<Arc<str>, PortalKey>,
    regions: RTree<Region>,
}

impl Layout {
    pub fn new() -> Self {
        let mut layout = Self {
            rooms: SlotMap::with_key(),
            portals: SlotMap::with_key(),
            outdoors: RoomKey::default(),
            defined: 0,
            reverbs: BTreeMap::new(),
            room_keys: HashMap::new(),
            portal_keys: HashMap::new(),
            regions: RTree::new(),
        };
        layout.outdoors = layout.room_named(Room::OUTDOORS);
        layout
    }

    fn room_named(&mut self, name: &str) -> RoomKey {
        self.room_keys.get(name).copied().unwrap_or_else(|| {
            let key =
                self.rooms.insert(RoomData { name: name.into(), wall: 1.0, ..RoomData::default() });
            self.room_keys.insert(self.rooms[key].name.clone(), key);
            key
        })
    }

    fn forget_if_unused(&mut self, key: RoomKey) {
        let room = &self.rooms[key];
        if !room.is_defined && room.portals.is_empty() && key != self.outdoors {
            self.room_keys.remove(&room.name);
            self.rooms.remove(key);
        }
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.room_keys.get(name).is_some_and(|key| self.rooms[*key].is_defined)
    }

    pub fn portal_named(&mut self, name: &str) -> Option<&mut PortalData> {
        self.portals.get_mut(*self.portal_keys.get(name)?)
    }

    /// With `None`, it is removed.
    pub fn set_room(&mut self, name: &str, room: Option<&Room>, space: &Space) {
        let key = self.room_named(name);
        self.count_reverb(key, false);
        let (own, indoors) = (&mut self.rooms[key], room.filter(|_| key != self.outdoors));
        self.defined = self.defined + usize::from(room.is_some()) - usize::from(own.is_defined);
        own.is_defined = room.is_some();
        own.wall = indoors.map_or(1.0, |room| Gain::from(room.wall).0);
        own.reverb =
            room.and_then(|room| Some((NameHash::of(room.reverb.as_ref()?), room.reverb_send.0)));
        own.tone = room.and_then(|room| room.tone.clone());

        let boxes = indoors
            .into_iter()
            .flat_map(Room::cuboids)
            .map(|it| TurnedBox::of(&it, space))
            .collect();
        let old = std::mem::replace(&mut own.boxes, boxes);
        if old != own.boxes {
            for (index, old) in old.iter().enumerate() {
                self.regions.remove(&region(old, Part::Box(key, index)));
            }
            for (index, new) in own.boxes.iter().enumerate() {
                self.regions.insert(region(new, Part::Box(key, index)));
            }
            for portal in own.portals.clone() {
                self.fit(portal);
            }
        }
        self.count_reverb(key, true);
        self.forget_if_unused(key);
    }

    fn count_reverb(&mut self, room: RoomKey, is_added: bool) {
        let RoomData { reverb: Some((bus, _)), wall, .. } = self.rooms[room] else { return };
        let reverb = self.reverbs.entry(bus).or_default();
        let count = reverb.walls.entry(wall.to_bits()).or_default();
        *count = if is_added { *count + 1 } else { *count - 1 };
        reverb.walls.retain(|_, count| *count > 0);
        match reverb.walls.last_key_value() {
            Some((bits, _)) => reverb.thinnest_wall = f32::from_bits(*bits),
            None => drop(self.reverbs.remove(&bus)),
        }
    }

    pub fn set_portal(&mut self, name: &str, portal: &Portal, space: &Space) {
        self.remove_portal(name);
        let rooms = portal.between.each_ref().map(|name| self.room_named(name));
        let key = self.portals.insert(PortalData {
            name: name.into(),
            rooms,
            position: Vector::of(portal.position, space),
            size: portal.size.map(|length| length * space.distance_scale),
            open: portal.open.0,
            opening: None,
        });
        self.portal_keys.insert(self.portals[key].name.clone(), key);
        rooms.into_iter().for_each(|room| self.rooms[room].portals.push(key));
        self.fit(key);
    }

    pub fn remove_portal(&mut self, name: &str) -> Option<()> {
        let key = self.portal_keys.remove(name)?;
        self.set_opening(key, None);
        for room in self.portals.remove(key)?.rooms {
            self.rooms[room].portals.retain(|other| *other != key);
            self.forget_if_unused(room);
        }
        Some(())
    }

    fn set_opening(&mut self, key: PortalKey, opening: Option<Opening>) {
        if let Some(old) = std::mem::replace(&mut self.portals[key].opening, opening) {
            self.regions.remove(&region(&old.doorway(), Part::Doorway(key)));
        }
        if let Some(new) = opening {
            self.regions.insert(region(&new.doorway(), Part::Doorway(key)));
        }
    }

    /// Puts a portal in the nearest wall of its rooms, if both are there.
    fn fit(&mut self, key: PortalKey) {
        let PortalData { rooms, position, size: [width, height], .. } = self.portals[key];
        let mut nearest = (f64::INFINITY, None);
        for (room, beyond) in [(rooms[0], rooms[1]), (rooms[1], rooms[0])] {
            for own in &self.rooms[room].boxes {
                for axis in (0..3).filter(|axis| own.halves[*axis] > 0.0) {
                    let normal =
                        own.axes[axis] * 1f64.copysign((position - own.middle).dot(own.axes[axis]));
                    let mut wall =
                        TurnedBox { middle: own.middle + normal * own.halves[axis], ..*own };
                    wall.halves[axis] = 0.0;
                    let distance = (wall.nearest(position) - position).length()
                        + FLOOR_HANDICAP * normal.0[1].abs();
                    // Its height is along the box's own Y, unless it is a hatch.
                    let [across, up] = [[2, 1], [0, 2], [0, 1]][axis].map(|axis| own.axes[axis]);
                    let frame = TurnedBox {
                        middle: position - normal * (position - wall.middle).dot(normal),
                        axes: [across, up, normal],
                        halves: [width / 2.0, height / 2.0, 0.0],
                    };
                    if distance < nearest.0 {
                        let half_size = (width * height).sqrt() / 2.0;
                        nearest = (
                            distance,
                            Some(Opening { frame, half_size, beyond, inner_volume: own.volume() }),
                        );
                    }
                }
            }
        }
        let is_there = |room: &RoomKey| *room == self.outdoors || self.rooms[*room].is_defined;
        let has_rooms = rooms.iter().all(is_there);
        self.set_opening(key, nearest.1.filter(|_| has_rooms));
    }

    /// The gain of what passes through the walls between two rooms.
    pub fn wall_between(&self, a: RoomKey, b: RoomKey) -> f32 {
        self.rooms[a].wall.min(self.rooms[b].wall)
    }

    pub fn room_at(&self, point: Vector) -> RoomKey {
        let mut smallest = (f64::INFINITY, self.outdoors);
        let _ = self.regions.locate_all_at_point_int(point.0, |region| {
            let found = match region.data {
                Part::Box(room, index) => {
                    let own = &self.rooms[room].boxes[index];
                    own.contains(point).then(|| (own.volume(), room))
                }
                Part::Doorway(portal) => self.in_doorway(portal, point),
            };
            smallest = found.filter(|found| *found < smallest).unwrap_or(smallest);
            ControlFlow::<()>::Continue(())
        });
        smallest.1
    }

    /// A doorway is part of the room beyond it. It gives way to both its rooms, but not to a larger one around them.
    fn in_doorway(&self, portal: PortalKey, point: Vector) -> Option<(f64, RoomKey)> {
        let opening = self.portals[portal].opening.as_ref()?;
        let outer_volume =
            self.rooms[opening.beyond].boxes.iter().map(TurnedBox::volume).reduce(f64::max)?;
        opening
            .doorway()
            .contains(point)
            .then_some((1.001 * outer_volume.max(opening.inner_volume), opening.beyond))
    }

    /// Calls `visit` for the portals of `room` that may be within `range` of `point`. Outdoors can have thousands.
    pub fn each_portal_near(
        &self,
        room: RoomKey,
        point: Vector,
        range: f64,
        mut visit: impl FnMut(PortalKey),
    ) {
        const FEW: usize = 64;
        let own = &self.rooms[room].portals;
        if own.len() <= FEW {
            return own.iter().copied().for_each(visit);
        }
        let reach = Vector([range; 3]);
        let around = AABB::from_corners((point - reach).0, (point + reach).0);
        let _ = self.regions.locate_in_envelope_intersecting_int(around, |region| {
            match region.data {
                Part::Doorway(portal) if self.portals[portal].rooms.contains(&room) => {
                    visit(portal)
                }
                Part::Doorway(_) | Part::Box(..) => {}
            }
            ControlFlow::<()>::Continue(())
        });
    }
}
