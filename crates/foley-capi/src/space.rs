//! Listeners, anchors, rooms and portals.

use std::ffi::c_char;

use foley_engine::{
    Listener, Position,
    definition::{Portal, Room},
};

use crate::{
    boundary::{FoleyText, FoleyVector, Growing, lend, read},
    engine::{FoleyEngine, ask, call},
    open::listening_of,
    result::{FoleyResult, NULL},
    things::FoleyAnchor,
};

/// Where a player hears from.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FoleyListener {
    /// `sizeof` this struct.
    pub size: u32,
    /// Whether directions are taken from `camera`, as in a third-person game.
    pub has_camera: bool,
    /// Where it is.
    pub position: FoleyVector,
    /// The way that it faces; all zeros for -Z.
    pub forward: FoleyVector,
    /// The way that the top of its head points; all zeros for +Y.
    pub up: FoleyVector,
    /// Where its camera is.
    pub camera: FoleyVector,
}

impl Growing for FoleyListener {}

impl FoleyListener {
    fn listener(self) -> Listener {
        let way = |own: FoleyVector, usual| own.direction().map_or(Position(usual), Position::from);
        let listener = Listener::at(self.position)
            .facing(way(self.forward, [0.0, 0.0, -1.0]), way(self.up, [0.0, 1.0, 0.0]));
        if self.has_camera { listener.seen_from(self.camera) } else { listener }
    }
}

/// Adds or moves one of four listeners. Null removes any but the first.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_set_listener(
    engine: FoleyEngine,
    index: u32,
    listener: *const FoleyListener,
) -> FoleyResult {
    call(engine, |engine, _| {
        // SAFETY: The header has the game pass null, or as much memory as it says.
        let listener = unsafe { read(listener) }?;
        Ok(engine.set_nth_listener(index as usize, listener.map(FoleyListener::listener))?)
    })
}

/// Sets what the player listens on: `speakers`, `headphones` or `mono`.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_listening(engine: FoleyEngine, listening: FoleyText) -> FoleyResult {
    call(engine, |engine, _| {
        engine.set_listening(listening_of(listening)?.ok_or(NULL)?);
        Ok(())
    })
}

/// Adds a point for sounds to follow.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_add_anchor(
    engine: FoleyEngine,
    position: FoleyVector,
    anchor: Option<&mut FoleyAnchor>,
) -> FoleyResult {
    ask(engine, anchor, |engine, things| Ok(things.anchors.of(engine.add_anchor(position)?)))
}

/// Moves it, and at the next update all that follows it.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_anchor_position(
    engine: FoleyEngine,
    anchor: FoleyAnchor,
    position: FoleyVector,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.set_anchor_position(things.anchors.id(anchor)?, position)?)
    })
}

/// Removes it.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_remove_anchor(engine: FoleyEngine, anchor: FoleyAnchor) -> FoleyResult {
    call(engine, |engine, things| things.anchors.remove(anchor).map(|id| engine.remove_anchor(id)))
}

/// Adds or replaces a room, from the keys that a script's `room` step has.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_room(
    engine: FoleyEngine,
    name: FoleyText,
    json: FoleyText,
) -> FoleyResult {
    call(engine, |engine, _| Ok(engine.set_room(name.get()?, &json.document::<Room>()?)?))
}

/// Removes it.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_remove_room(engine: FoleyEngine, name: FoleyText) -> FoleyResult {
    call(engine, |engine, _| Ok(engine.remove_room(name.get()?)?))
}

/// Gives the name of the room that holds a point.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_room_at(
    engine: FoleyEngine,
    position: FoleyVector,
    text: Option<&mut *const c_char>,
) -> FoleyResult {
    ask(engine, text, |engine, _| Ok(lend(engine.room_at(position))))
}

/// Adds or replaces a portal, from the keys that a script's `portal` step has.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_portal(
    engine: FoleyEngine,
    name: FoleyText,
    json: FoleyText,
) -> FoleyResult {
    call(engine, |engine, _| Ok(engine.set_portal(name.get()?, &json.document::<Portal>()?)?))
}

/// Swings it, from 0 for shut to 1 for wide open.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_portal_open(
    engine: FoleyEngine,
    name: FoleyText,
    open: f32,
) -> FoleyResult {
    call(engine, |engine, _| Ok(engine.set_portal_open(name.get()?, open)?))
}

/// Removes it, and leaves a wall.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_remove_portal(engine: FoleyEngine, name: FoleyText) -> FoleyResult {
    call(engine, |engine, _| Ok(engine.remove_portal(name.get()?)?))
}
