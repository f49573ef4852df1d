//! Rooms and portals. They stay on the game thread, and reach the audio thread as each instance's path.

use foley_core::{
    Position, Problems, Refusal,
    definition::{Bus, Fraction, Portal, Room},
    json::Document,
};
use foley_json::internal::did_you_mean;
use serde_json::json;

use super::{Failure, Reply};
use crate::{
    Engine,
    state::Core,
    trace::{Line, short},
};

/// Each has the name of its room or portal. With `None`, that is removed.
#[derive(Clone, Copy)]
pub(crate) enum RoomCommand<'a> {
    Room(&'a str, Option<&'a Room>),
    Portal(&'a str, Option<&'a Portal>),
    Open(&'a str, Fraction),
}

impl RoomCommand<'_> {
    pub(super) fn run(self, core: &mut Core, line: &mut Line) -> Result<Reply, Failure> {
        line.keep_in_recording();
        match self {
            Self::Room(name, Some(room)) => {
                line.describe("room", || json!({ "room": name }));
                core.check_room(name, room)?;
                core.rooms.rooms.set_room(name, room)?;
                core.rooms.is_used = true;
            }
            Self::Room(name, None) => {
                line.describe("room", || json!({ "room": name, "remove": true }));
                core.rooms.rooms.remove_room(name)?;
            }
            Self::Portal(name, Some(portal)) => {
                line.describe("portal", || json!({ "portal": name, "between": portal.between, "open": short(portal.open.0) }));
                core.rooms.rooms.set_portal(name, portal)?;
            }
            Self::Portal(name, None) => {
                line.describe("portal", || json!({ "portal": name, "remove": true }));
                core.rooms.rooms.remove_portal(name)?;
            }
            Self::Open(name, open) => {
                line.describe("portal", || json!({ "portal": name, "open": short(open.0) }));
                core.rooms.rooms.set_open(name, open)?;
            }
        }
        Ok(Reply::Done)
    }
}

impl Core {
    fn check_room(&mut self, name: &str, room: &Room) -> Result<(), Problems> {
        let mut problems = room.validate();
        if room.cuboids().next().is_none() && name != Room::OUTDOORS {
            problems.error("box", format!("a room needs one, unless it is {:?}", Room::OUTDOORS));
        }
        if let Some(bus) = room.reverb.as_deref().filter(|bus| self.bus((*bus).into()).is_err()) {
            problems.error(
                "reverb",
                format!("no bus {bus:?}{}", did_you_mean(bus, self.mixer.bus_names())),
            );
        }
        if room.reverb.as_deref() == Some(Bus::MASTER) {
            problems.error(
                "reverb",
                "the whole mix would be heard from this room; give it a bus of its own",
            );
        }
        if let Some(Err((_, cause))) =
            room.tone.as_deref().map(|tone| self.catalog.source_named(tone))
        {
            problems.error("tone", cause);
        }
        if problems.has_errors() { Err(problems) } else { Ok(()) }
    }
}

/// Sounds find their own rooms. Those that are playing follow a change at the next [`update`](Self::update).
impl Engine {
    /// Adds the room called `name`, or replaces it. It fails if its reverb or its tone does not exist.
    pub fn set_room(&mut self, name: &str, room: &Room) -> Result<(), Problems> {
        self.run(RoomCommand::Room(name, Some(room)))
    }

    /// Removes a room. Its portals stay, for when it is set again.
    pub fn remove_room(&mut self, name: &str) -> Result<(), Refusal> {
        self.run(RoomCommand::Room(name, None))
    }

    /// Adds the portal called `name`, or replaces it. Its rooms may be set later.
    pub fn set_portal(&mut self, name: &str, portal: &Portal) -> Result<(), Refusal> {
        self.run(RoomCommand::Portal(name, Some(portal)))
    }

    /// Swings a portal, from 0 for shut to 1 for wide open.
    pub fn set_portal_open(&mut self, name: &str, open: f32) -> Result<(), Refusal> {
        self.run(RoomCommand::Open(name, Fraction(open)))
    }

    /// Removes a portal, and leaves a wall.
    pub fn remove_portal(&mut self, name: &str) -> Result<(), Refusal> {
        self.run(RoomCommand::Portal(name, None))
    }

    /// The name of the room that holds a point, which may be `outdoors`.
    pub fn room_at(&self, position: impl Into<Position>) -> &str {
        self.core.rooms.rooms.room_at(position.into())
    }
}
