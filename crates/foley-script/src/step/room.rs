//! Rooms and portals.

use foley_core::{
    Position, Refusal,
    definition::{Bus, Fraction, Portal, Room},
};
use foley_engine::Engine;
use foley_json::internal::Form;

use super::Family;
use crate::{bindings::Bindings, names::NameCheck};

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) enum RoomStep {
    /// Adds, replaces or removes the room with this name.
    Room(String, RoomChange),
    /// Adds, changes or removes the portal with this name. What is left out stays as it was.
    Portal(String, PortalChange),
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct RoomChange {
    #[form(flat)]
    room: Room,
    /// Whether it is removed.
    remove: bool,
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct PortalChange {
    /// The names of its two rooms. One may be `outdoors`. A new portal needs them.
    between: Option<[String; 2]>,
    /// Its middle.
    position: Option<Position>,
    /// Its width and its height; at first 1 and 2.
    size: Option<[f64; 2]>,
    /// From 0 for shut, to 1 for wide open, which it is at first.
    open: Option<Fraction>,
    /// Whether it is removed.
    remove: bool,
}

impl PortalChange {
    fn applied_to(&self, mut portal: Portal) -> Portal {
        portal.between = self.between.clone().unwrap_or(portal.between);
        portal.position = self.position.unwrap_or(portal.position);
        portal.size = self.size.unwrap_or(portal.size);
        portal.open = self.open.unwrap_or(portal.open);
        portal
    }

    fn check(&self, name: &str, names: &mut NameCheck<'_>) {
        match &self.between {
            None => names.portal(name),
            Some(rooms) => {
                let indoors = rooms.iter().enumerate().filter(|(_, room)| *room != Room::OUTDOORS);
                indoors.for_each(|(index, room)| names.room(&format!("between[{index}]"), room));
                names.portals.insert(name.to_owned());
            }
        }
        names.validate(&self.applied_to(Portal::new(["a", "b"], Position::default())));
    }
}

impl RoomChange {
    fn check(&self, name: &str, names: &mut NameCheck<'_>) {
        let Self { room, remove } = self;
        if *remove {
            return names.room("room", name);
        } else if room.cuboids().next().is_none() && name != Room::OUTDOORS {
            names
                .error("box", Some(format!("a room needs one, unless it is {:?}", Room::OUTDOORS)));
        }
        if let Some(bus) = &room.reverb {
            names.bus("reverb", bus);
            names.error(
                "reverb",
                (bus == Bus::MASTER).then(|| "a room's reverb needs a bus of its own".to_owned()),
            );
        }
        if let Some(tone) = &room.tone {
            names.playable("tone", tone);
        }
        names.rooms.insert(name.to_owned());
    }
}

impl Family for RoomStep {
    fn check(&self, names: &mut NameCheck<'_>) {
        match self {
            Self::Room(name, change) => change.check(name, names),
            Self::Portal(name, change) => change.check(name, names),
        }
    }

    fn run(&self, engine: &mut Engine, bindings: &mut Bindings) -> Result<(), Refusal> {
        match self {
            Self::Room(name, change) if change.remove => engine.remove_room(name),
            Self::Room(name, change) => {
                engine.set_room(name, &change.room).map_err(|_| Refusal::BadDefinition)
            }
            Self::Portal(name, change) if change.remove => {
                bindings.portals.remove(name);
                engine.remove_portal(name)
            }
            Self::Portal(name, change) => {
                let before = bindings.portals.get(name).cloned();
                let before = before.or_else(|| change.between.is_some().then(Portal::default));
                let portal = change.applied_to(before.ok_or(Refusal::Stale)?);
                engine.set_portal(name, &portal)?;
                bindings.portals.insert(name.clone(), portal);
                Ok(())
            }
        }
    }
}
