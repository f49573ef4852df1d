//! Interactive music. Its pieces follow a parameter.

use std::ffi::c_char;

use foley_engine::{Document, Seconds};

use crate::{
    boundary::{FoleyText, Growing, lend, write},
    engine::{FoleyEngine, ask, call},
    result::{ABSENT, FoleyResult},
    things::FoleyInstance,
};

/// Where an instance's music is.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FoleyMusic {
    /// `sizeof` this struct.
    pub size: u32,
    /// The bar of its segment, from 0.
    pub bar: u32,
    /// The beat within the bar, from 0.
    pub beat: f64,
    /// The tempo; zero if it has none now.
    pub bpm: f64,
    /// The metre.
    pub beats_per_bar: u32,
    /// Whether a bridge between two pieces leads.
    pub is_bridge: bool,
    /// The piece's name. It lasts as any text that a call gives.
    pub piece: *const c_char,
}

impl Growing for FoleyMusic {}

/// Fills `music`.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_music(
    engine: FoleyEngine,
    instance: FoleyInstance,
    music: *mut FoleyMusic,
) -> FoleyResult {
    call(engine, |engine, things| {
        let all = engine.music(things.instances.id(instance)?).ok_or(ABSENT)?;
        let (bar, beat, bpm, beats_per_bar) =
            all.time.map(|it| (it.bar, it.beat, it.bpm, it.beats_per_bar)).unwrap_or_default();
        let own = FoleyMusic {
            size: 0,
            bar,
            beat,
            bpm,
            beats_per_bar,
            is_bridge: all.is_bridge,
            piece: lend(all.piece.unwrap_or_default()),
        };
        // SAFETY: The header has the game pass null, or as much memory as it says.
        unsafe { write(music, own) }
    })
}

/// Plays one of its stingers.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_stinger(
    engine: FoleyEngine,
    instance: FoleyInstance,
    name: FoleyText,
) -> FoleyResult {
    call(engine, |engine, things| Ok(engine.stinger(things.instances.id(instance)?, name.get()?)?))
}

/// Has its beats, cues and pieces also told so long before they come.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_notify_ahead(
    engine: FoleyEngine,
    instance: FoleyInstance,
    seconds: f64,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.notify_ahead(things.instances.id(instance)?, Seconds(seconds))?)
    })
}

/// Gives its place, for a saved game.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_save_music(
    engine: FoleyEngine,
    instance: FoleyInstance,
    text: Option<&mut *const c_char>,
) -> FoleyResult {
    ask(engine, text, |engine, things| {
        Ok(lend(engine.save_music(things.instances.id(instance)?).ok_or(ABSENT)?.to_json()))
    })
}
