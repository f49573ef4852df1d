//! Rigs, and the requests that are posted to them.

use foley_engine::{Engine, Fallback, Gain, Pitch, Request, State};

use crate::{
    boundary::{FoleyText, FoleyVector, Growing, read},
    engine::{FoleyEngine, ask, call, make},
    instances::FoleyPlay,
    result::{ABSENT, FoleyResult, Outcome},
    things::{FoleyAnchor, FoleyInstance, FoleyRig, Things},
};

/// More about something that has happened. Start from `FOLEY_REQUEST_INIT`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FoleyRequest {
    /// `sizeof` this struct.
    pub size: u32,
    /// A linear gain; usually 1.
    pub volume: f32,
    /// A factor on its speed; usually 1.
    pub pitch: f32,
    /// Whether it has a `position`.
    pub is_placed: bool,
    /// Where it is.
    pub position: FoleyVector,
    /// An anchor for it to follow, or zero.
    pub parent: FoleyAnchor,
    /// What it happened on, or null.
    pub surface: FoleyText,
    /// Tags with commas between them, in place of the rig's own; or null.
    pub state: FoleyText,
    /// Whether broader ids are left untried.
    pub is_exact: bool,
    /// Whether it is never placed, and plays on while its bus is paused.
    pub is_interface: bool,
}

impl Growing for FoleyRequest {}

fn state(tags: &str, engine: &Engine) -> Outcome<State> {
    Ok(engine.tags().state(tags.split(',').map(str::trim).filter(|tag| !tag.is_empty()))?)
}

fn request<'a>(
    event: &'a FoleyText,
    options: Option<&'a FoleyRequest>,
    engine: &Engine,
    things: &Things,
) -> Outcome<Request<'a>> {
    let mut request = Request::new(event.get()?);
    let Some(own) = options else { return Ok(request) };
    (request.volume, request.pitch) = (Gain(own.volume), Pitch(own.pitch));
    request.position = own.is_placed.then(|| own.position.into());
    request.parent = things.anchors.optional(own.parent)?;
    request.surface = own.surface.optional()?.map(Into::into);
    request.state = own.state.optional()?.map(|tags| state(tags, engine)).transpose()?;
    request.fallback = if own.is_exact { Fallback::Exact } else { Fallback::Broaden };
    request.is_interface = own.is_interface;
    Ok(request)
}

/// Adds a rig with this profile. With a `name`, which may be null, its random choices do not depend on what other rigs
/// there are.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_add_rig(
    engine: FoleyEngine,
    profile: FoleyText,
    name: FoleyText,
    rig: Option<&mut FoleyRig>,
) -> FoleyResult {
    ask(engine, rig, |engine, things| {
        Ok(things.rigs.of(match name.optional()? {
            Some(name) => engine.named_rig(name, profile.get()?)?,
            None => engine.rig(profile.get()?)?,
        }))
    })
}

/// Removes it. Its loops stop, and its one-shots ring out.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_remove_rig(engine: FoleyEngine, rig: FoleyRig) -> FoleyResult {
    call(engine, |engine, things| things.rigs.remove(rig).map(|id| engine.remove_rig(id)))
}

/// Says that something has happened, such as `player.footstep`. `options` and `instance` may be null.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_post(
    engine: FoleyEngine,
    rig: FoleyRig,
    event: FoleyText,
    options: *const FoleyRequest,
    instance: Option<&mut FoleyInstance>,
) -> FoleyResult {
    make(engine, instance, |engine, things| {
        // SAFETY: The header has the game pass null, or as much memory as it says.
        let options = unsafe { read(options) }?;
        let request = request(&event, options.as_ref(), engine, things)?;
        let id = engine.post(things.rigs.id(rig)?, request)?;
        Ok(things.instances.of(id))
    })
}

/// Starts its loop for an id, likewise.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_start_loop(
    engine: FoleyEngine,
    rig: FoleyRig,
    event: FoleyText,
    options: *const FoleyRequest,
    instance: Option<&mut FoleyInstance>,
) -> FoleyResult {
    make(engine, instance, |engine, things| {
        // SAFETY: The header has the game pass null, or as much memory as it says.
        let options = unsafe { read(options) }?;
        let request = request(&event, options.as_ref(), engine, things)?;
        let id = engine.start_loop(things.rigs.id(rig)?, request)?;
        Ok(things.instances.of(id))
    })
}

/// Stops that loop. It is absent if it is not running.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_stop_loop(
    engine: FoleyEngine,
    rig: FoleyRig,
    event: FoleyText,
) -> FoleyResult {
    call(engine, |engine, things| {
        engine.stop_loop(things.rigs.id(rig)?, event.get()?).then_some(()).ok_or(ABSENT)
    })
}

/// Lets that loop come to its own end.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_finish_loop(
    engine: FoleyEngine,
    rig: FoleyRig,
    event: FoleyText,
) -> FoleyResult {
    call(engine, |engine, things| {
        engine.finish_loop(things.rigs.id(rig)?, event.get()?).then_some(()).ok_or(ABSENT)
    })
}

/// Like `foley_play`, from the rig's place and with its parameters.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_play_on_rig(
    engine: FoleyEngine,
    rig: FoleyRig,
    name: FoleyText,
    options: *const FoleyPlay,
    instance: Option<&mut FoleyInstance>,
) -> FoleyResult {
    make(engine, instance, |engine, things| {
        // SAFETY: The header has the game pass null, or as much memory as it says.
        let options = unsafe { read(options) }?;
        let mut rig = engine.rig_mut(things.rigs.id(rig)?)?;
        FoleyPlay::start(options, name, things, |play| rig.play(play))
    })
}

/// Moves it.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_rig_position(
    engine: FoleyEngine,
    rig: FoleyRig,
    position: FoleyVector,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.rig_mut(things.rigs.id(rig)?)?.set_position(position)?)
    })
}

/// Sets its tags, with commas between them.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_rig_state(
    engine: FoleyEngine,
    rig: FoleyRig,
    tags: FoleyText,
) -> FoleyResult {
    call(engine, |engine, things| {
        let state = state(tags.get()?, engine)?;
        engine.rig_mut(things.rigs.id(rig)?)?.set_state(state);
        Ok(())
    })
}

/// Gives it another profile.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_rig_profile(
    engine: FoleyEngine,
    rig: FoleyRig,
    profile: FoleyText,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.rig_mut(things.rigs.id(rig)?)?.set_profile(profile.get()?)?)
    })
}

/// Gives it a value of its own for a parameter.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_rig_parameter(
    engine: FoleyEngine,
    rig: FoleyRig,
    name: FoleyText,
    value: f32,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.rig_mut(things.rigs.id(rig)?)?.set_parameter(name.get()?, value)?)
    })
}

/// The same, for a parameter that has labels.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_rig_label(
    engine: FoleyEngine,
    rig: FoleyRig,
    name: FoleyText,
    label: FoleyText,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.rig_mut(things.rigs.id(rig)?)?.set_parameter(name.get()?, label.get()?)?)
    })
}

/// Sets whether it takes requests.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_rig_enabled(
    engine: FoleyEngine,
    rig: FoleyRig,
    is_enabled: bool,
) -> FoleyResult {
    call(engine, |engine, things| {
        engine.rig_mut(things.rigs.id(rig)?)?.set_enabled(is_enabled);
        Ok(())
    })
}

/// Has its sounds come from an anchor, or with zero from itself.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_rig_socket(
    engine: FoleyEngine,
    rig: FoleyRig,
    anchor: FoleyAnchor,
) -> FoleyResult {
    call(engine, |engine, things| {
        engine.rig_mut(things.rigs.id(rig)?)?.set_socket(things.anchors.optional(anchor)?);
        Ok(())
    })
}

/// Sets the speaker whose lines it says, or with null none.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_rig_speaker(
    engine: FoleyEngine,
    rig: FoleyRig,
    speaker: FoleyText,
) -> FoleyResult {
    call(engine, |engine, things| {
        engine.rig_mut(things.rigs.id(rig)?)?.set_speaker(speaker.optional()?);
        Ok(())
    })
}
