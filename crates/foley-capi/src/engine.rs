//! An engine as C holds it, and the ways that calls reach it.

use std::ffi::c_char;

use foley_engine::{Engine, Frame, Renderer};
use sync_wrapper::SyncWrapper;

use crate::{
    boundary::{Growing, lend, write},
    notices::Kept,
    result::{FoleyResult, Outcome, answer, guard},
    table::Table,
    things::Things,
};

/// An engine that `foley_open` has given.
pub type FoleyEngine = u64;

pub(crate) struct Host {
    pub engine: Engine,
    pub things: Things,
    pub notices: Vec<Kept>,
    /// Until the game takes it.
    pub renderer: Option<SyncWrapper<Renderer>>,
    /// The frame that commands are for, or zero for now.
    pub scheduled: u64,
}

pub(crate) static ENGINES: Table<Host, 64> = Table::new(1);

fn command<T>(
    engine: FoleyEngine,
    work: impl FnOnce(&mut Engine, &mut Things) -> Outcome<T>,
) -> Outcome<T> {
    ENGINES.alone(engine, |Host { engine, things, scheduled, .. }| match *scheduled {
        0 => work(engine, things),
        frame => engine.at(Frame(frame), |engine| work(engine, things)),
    })
}

pub(crate) fn call(
    engine: FoleyEngine,
    work: impl FnOnce(&mut Engine, &mut Things) -> Outcome,
) -> FoleyResult {
    guard(|| command(engine, work))
}

/// For a call that gives a value.
pub(crate) fn ask<T: Default>(
    engine: FoleyEngine,
    out: Option<&mut T>,
    work: impl FnOnce(&mut Engine, &mut Things) -> Outcome<T>,
) -> FoleyResult {
    answer(out, || command(engine, work))
}

/// For a call that gives a handle which the game may have no use for.
pub(crate) fn make(
    engine: FoleyEngine,
    out: Option<&mut u64>,
    work: impl FnOnce(&mut Engine, &mut Things) -> Outcome<u64>,
) -> FoleyResult {
    ask(engine, out.or(Some(&mut 0)), work)
}

/// What an engine holds, and what has gone wrong since it started.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FoleyStats {
    /// `sizeof` this struct.
    pub size: u32,
    /// The rate that it mixes at, and counts frames in.
    pub rate: u32,
    /// The channels of its speakers.
    pub channels: u32,
    /// Instances that exist.
    pub instances: u64,
    /// Voices that exist.
    pub voices: u64,
    /// Those of them that are rendered.
    pub real_voices: u64,
    /// Emitters that exist.
    pub emitters: u64,
    /// The memory that sounds take.
    pub sound_bytes: u64,
    /// Times that a stream was late.
    pub dropouts: u64,
    /// Commands that had no effect.
    pub refusals: u64,
}

impl Growing for FoleyStats {}

/// Fills `stats`.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_stats(engine: FoleyEngine, stats: *mut FoleyStats) -> FoleyResult {
    call(engine, |engine, _| {
        let all = engine.stats();
        let own = FoleyStats {
            size: 0,
            rate: engine.rate().hertz(),
            channels: engine.speakers().channels() as u32,
            instances: all.instances,
            voices: all.voices,
            real_voices: all.real_voices,
            emitters: all.emitters,
            sound_bytes: all.sound_bytes.total(),
            dropouts: all.dropouts,
            refusals: all.refusals,
        };
        // SAFETY: The header has the game pass null, or as much memory as it says.
        unsafe { write(stats, own) }
    })
}

/// Gives the errors and warnings that were found when the project was loaded, one on each line.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_problems(
    engine: FoleyEngine,
    text: Option<&mut *const c_char>,
) -> FoleyResult {
    ask(engine, text, |engine, _| Ok(lend(engine.problems().to_string())))
}

/// Gives the earliest frame at which a command given now can take hold.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_now(engine: FoleyEngine, frame: Option<&mut u64>) -> FoleyResult {
    ask(engine, frame, |engine, _| Ok(engine.now().0))
}

/// Gives the frame that is at the speakers now.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_heard(engine: FoleyEngine, frame: Option<&mut u64>) -> FoleyResult {
    ask(engine, frame, |engine, _| Ok(engine.heard().0))
}

/// Has later commands wait for `frame`, until this is called with zero or the engine is updated. A sound starts on
/// exactly that frame.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_schedule(engine: FoleyEngine, frame: u64) -> FoleyResult {
    guard(|| {
        ENGINES.alone(engine, |host| {
            host.scheduled = frame;
            Ok(())
        })
    })
}

/// Turns the log of decisions on or off.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_tracing(engine: FoleyEngine, is_on: bool) -> FoleyResult {
    call(engine, |engine, _| {
        engine.set_tracing(is_on);
        Ok(())
    })
}

/// Gives the decisions that were logged since the last call, each as a line of JSON.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_take_trace(
    engine: FoleyEngine,
    text: Option<&mut *const c_char>,
) -> FoleyResult {
    ask(engine, text, |engine, _| {
        Ok(lend(String::from_iter(engine.take_trace().iter().map(|line| format!("{line}\n")))))
    })
}
