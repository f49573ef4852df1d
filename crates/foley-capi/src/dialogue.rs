//! Lines, and languages.

use std::ffi::c_char;

use foley_engine::{Document, Said, Say, Seconds};

use crate::{
    boundary::{FoleyText, FoleyVector, Growing, lend, read},
    engine::{FoleyEngine, ask, call, make},
    result::FoleyResult,
    things::{FoleyRig, FoleySpeech},
};

/// How a line or a conversation is said. All zeros leaves it as its table has it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FoleySay {
    /// `sizeof` this struct.
    pub size: u32,
    /// Whether it has a `priority`.
    pub has_priority: bool,
    /// In place of its lines' own.
    pub priority: i32,
    /// Whether it has a `position`.
    pub is_placed: bool,
    /// Where those of its lines come from that no rig says.
    pub position: FoleyVector,
    /// The rig that says it, or zero.
    pub rig: FoleyRig,
    /// In place of its first line's own, or null.
    pub channel: FoleyText,
    /// The line that a conversation starts from, or null.
    pub first_line: FoleyText,
    /// The seconds that it may wait, in place of its first line's own; or zero.
    pub max_wait: f64,
}

impl Growing for FoleySay {}

/// Says a line, one of a group, or a conversation. `options` and `speech` may be null.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_say(
    engine: FoleyEngine,
    name: FoleyText,
    options: *const FoleySay,
    speech: Option<&mut FoleySpeech>,
) -> FoleyResult {
    make(engine, speech, |engine, things| {
        // SAFETY: The header has the game pass null, or as much memory as it says.
        let own = unsafe { read(options) }?.unwrap_or_default();
        let mut say = Say::new(name.get()?);
        say.priority = own.has_priority.then_some(own.priority);
        say.position = own.is_placed.then(|| own.position.into());
        (say.channel, say.from) = (own.channel.optional()?, own.first_line.optional()?);
        say.max_wait = (own.max_wait != 0.0).then_some(Seconds(own.max_wait));
        let id = match things.rigs.optional(own.rig)? {
            Some(rig) => engine.rig_mut(rig)?.say(say)?,
            None => engine.say(say)?,
        };
        Ok(things.speeches.of(id))
    })
}

/// Cuts its present line short.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_skip_line(engine: FoleyEngine, speech: FoleySpeech) -> FoleyResult {
    call(engine, |engine, things| Ok(engine.skip_line(things.speeches.id(speech)?)?))
}

/// Pauses it.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_pause_speech(engine: FoleyEngine, speech: FoleySpeech) -> FoleyResult {
    call(engine, |engine, things| Ok(engine.pause_speech(things.speeches.id(speech)?)?))
}

/// Has it go on.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_resume_speech(engine: FoleyEngine, speech: FoleySpeech) -> FoleyResult {
    call(engine, |engine, things| Ok(engine.resume_speech(things.speeches.id(speech)?)?))
}

/// Stops it.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_stop_speech(engine: FoleyEngine, speech: FoleySpeech) -> FoleyResult {
    call(engine, |engine, things| things.speeches.id(speech).map(|id| engine.stop_speech(id)))
}

/// Stops all that is being said, or waits to be.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_stop_all_speech(engine: FoleyEngine) -> FoleyResult {
    call(engine, |engine, _| {
        engine.stop_all_speech();
        Ok(())
    })
}

/// Gives whether anything is being said, or waits to be.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_is_speaking(
    engine: FoleyEngine,
    is_speaking: Option<&mut bool>,
) -> FoleyResult {
    ask(engine, is_speaking, |engine, _| Ok(engine.is_speaking()))
}

/// Gives what has been said, for a saved game.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_save_said(
    engine: FoleyEngine,
    text: Option<&mut *const c_char>,
) -> FoleyResult {
    ask(engine, text, |engine, _| Ok(lend(engine.save_said().to_json())))
}

/// Goes back to that.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_restore_said(engine: FoleyEngine, saved: FoleyText) -> FoleyResult {
    call(engine, |engine, _| saved.document::<Said>().map(|said| engine.restore_said(&said)))
}

/// Has later plays take their sounds from this language.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_language(engine: FoleyEngine, tag: FoleyText) -> FoleyResult {
    call(engine, |engine, _| tag.get().map(|tag| engine.set_language(tag)))
}

/// Gives captions this language, or with null that of the sounds.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_caption_language(engine: FoleyEngine, tag: FoleyText) -> FoleyResult {
    call(engine, |engine, _| tag.optional().map(|tag| engine.set_caption_language(tag)))
}

/// Gives the project's languages, one on each line.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_languages(
    engine: FoleyEngine,
    text: Option<&mut *const c_char>,
) -> FoleyResult {
    ask(engine, text, |engine, _| Ok(lend(engine.languages().join("\n"))))
}
