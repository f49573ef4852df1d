//! Loading banks and sounds.

use std::ffi::c_char;

use foley_engine::{Bank, SoundFile, internal::EngineExt};

use crate::{
    boundary::{FoleyText, array, lend},
    engine::{FoleyEngine, ask, call, make},
    result::{Failure, FoleyResult},
    things::FoleyLoad,
};

/// Loads an event, a pack or a sound before it returns, and gives its number, for a submitter.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_load(
    engine: FoleyEngine,
    name: FoleyText,
    playable: Option<&mut u32>,
) -> FoleyResult {
    ask(engine, playable, |engine, _| Ok(engine.load(name.get()?)?.0))
}

/// Gives the content banks that the settings name, loaded or not, one on each line. Those of languages are not among them.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_bank_names(
    engine: FoleyEngine,
    text: Option<&mut *const c_char>,
) -> FoleyResult {
    ask(engine, text, |engine, _| {
        Ok(lend(Vec::from_iter(engine.catalog().project.bank_names()).join("\n")))
    })
}

/// Loads its sounds in the background. A notice tells when that is over. `load` may be null.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_start_loading(
    engine: FoleyEngine,
    name: FoleyText,
    load: Option<&mut FoleyLoad>,
) -> FoleyResult {
    make(engine, load, |engine, things| Ok(things.loads.of(engine.start_loading(name.get()?)?)))
}

/// Gives whether it could play at once.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_is_loaded(
    engine: FoleyEngine,
    name: FoleyText,
    is_loaded: Option<&mut bool>,
) -> FoleyResult {
    ask(engine, is_loaded, |engine, _| Ok(engine.is_loaded(name.get()?)))
}

/// Gives the longest that it can last, which may be infinity.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_length(
    engine: FoleyEngine,
    name: FoleyText,
    seconds: Option<&mut f64>,
) -> FoleyResult {
    ask(engine, seconds, |engine, _| {
        Ok(engine.length(name.get()?)?.longest.map_or(f64::INFINITY, |it| it.0))
    })
}

/// Loads a bank's file before it returns.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_load_bank(engine: FoleyEngine, path: FoleyText) -> FoleyResult {
    call(engine, |engine, _| Ok(engine.load_bank(Bank::open(path.get()?)?)?))
}

/// Loads a bank from its bytes, which are copied.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_load_bank_bytes(
    engine: FoleyEngine,
    bytes: *const u8,
    length: u64,
) -> FoleyResult {
    call(engine, |engine, _| {
        // SAFETY: The header has the game pass null, or as much memory as it says.
        let bytes = unsafe { array(bytes, length) }?;
        Ok(engine.load_bank(Bank::from_bytes("the bank", bytes)?)?)
    })
}

/// Loads a bank's file in the background. A notice tells when that is over. `load` may be null.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_start_loading_bank(
    engine: FoleyEngine,
    path: FoleyText,
    load: Option<&mut FoleyLoad>,
) -> FoleyResult {
    make(engine, load, |engine, things| Ok(things.loads.of(engine.start_loading_bank(path.get()?))))
}

/// The same from its bytes, which are copied first.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_start_loading_bank_bytes(
    engine: FoleyEngine,
    bytes: *const u8,
    length: u64,
    load: Option<&mut FoleyLoad>,
) -> FoleyResult {
    make(engine, load, |engine, things| {
        // SAFETY: The header has the game pass null, or as much memory as it says.
        let bytes = std::sync::Arc::<[u8]>::from(unsafe { array(bytes, length) }?);
        Ok(things.loads.of(engine.start_loading_bank_with(|| Bank::from_bytes("the bank", bytes))))
    })
}

/// Gives how much of a load is done, from 0 to 1.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_load_progress(
    engine: FoleyEngine,
    load: FoleyLoad,
    share: Option<&mut f32>,
) -> FoleyResult {
    ask(engine, share, |engine, things| {
        Ok(engine
            .load_progress(things.loads.id(load)?)
            .map_or(1.0, |it| it.done as f32 / it.total.max(1) as f32))
    })
}

/// Unloads the bank of this name.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_unload_bank(engine: FoleyEngine, name: FoleyText) -> FoleyResult {
    call(engine, |engine, _| Ok(engine.unload_bank(name.get()?)?))
}

/// Decodes the bytes of a sound file, such as a player's own, to be played by `name`.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_add_sound(
    engine: FoleyEngine,
    name: FoleyText,
    bytes: *const u8,
    length: u64,
) -> FoleyResult {
    call(engine, |engine, _| {
        // SAFETY: The header has the game pass null, or as much memory as it says.
        let bytes = unsafe { array(bytes, length) }?;
        let sound = SoundFile::from_bytes(bytes)
            .and_then(|file| file.decode())
            .map_err(|error| Failure::Invalid(error.to_string()))?;
        engine.add_sound(name.get()?, sound);
        Ok(())
    })
}
