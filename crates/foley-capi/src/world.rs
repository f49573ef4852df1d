//! Emitters and triggers.

use foley_engine::{
    Emit, EmitterState, Gain, Metres, Refusal, Seconds,
    definition::{Emitter, EmitterShape, Trigger},
};
use serde_json::json;

use crate::{
    boundary::{FoleyText, FoleyVector, Growing, read},
    engine::{FoleyEngine, ask, call},
    result::{FoleyResult, NULL, Outcome},
    things::{FoleyEmitter, FoleyTrigger},
};

/// How an emitter starts. Start from `FOLEY_EMIT_INIT`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FoleyEmit {
    /// `sizeof` this struct.
    pub size: u32,
    /// A linear gain; usually 1.
    pub volume: f32,
    /// Where it is.
    pub position: FoleyVector,
    /// The way that its cone faces; all zeros for none.
    pub direction: FoleyVector,
    /// What it fills, as JSON such as `{"sphere": 3}`; or null.
    pub shape: FoleyText,
    /// How large it is for occlusion, in metres; zero for the usual size.
    pub source_radius: f32,
    /// Whether it waits for `foley_play_emitter`.
    pub is_idle: bool,
    /// Whether `foley_update_with` casts rays for it.
    pub is_acoustic: bool,
}

impl Growing for FoleyEmit {}

fn shape(json: FoleyText) -> Outcome<Option<EmitterShape>> {
    let emitter = json
        .optional()?
        .map(|_| json.within::<Emitter>(|shape| json!({ "event": "any", "shape": shape })));
    Ok(emitter.transpose()?.and_then(|emitter| emitter.shape))
}

/// Adds an emitter of an event, a pack or a sound. One that loops in 3D costs nothing while it is far away.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_add_emitter(
    engine: FoleyEngine,
    name: FoleyText,
    options: *const FoleyEmit,
    emitter: Option<&mut FoleyEmitter>,
) -> FoleyResult {
    ask(engine, emitter, |engine, things| {
        // SAFETY: The header has the game pass null, or as much memory as it says.
        let own = unsafe { read(options) }?.ok_or(NULL)?;
        let shape = shape(own.shape)?;
        let mut emit = Emit::new(name.get()?)
            .volume(Gain(own.volume))
            .position(own.position)
            .autoplay(!own.is_idle)
            .acoustic(own.is_acoustic);
        emit = own.direction.direction().into_iter().fold(emit, Emit::direction);
        emit = shape.iter().fold(emit, Emit::shape);
        if own.source_radius != 0.0 {
            emit = emit.source_radius(Metres(own.source_radius));
        }
        Ok(things.emitters.of(engine.add_emitter(emit)?))
    })
}

/// Adds one from the JSON that a scene keeps, which may have its event in place.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_add_saved_emitter(
    engine: FoleyEngine,
    json: FoleyText,
    position: FoleyVector,
    emitter: Option<&mut FoleyEmitter>,
) -> FoleyResult {
    ask(engine, emitter, |engine, things| {
        let emit = engine.load_emitter(&json.document()?)?;
        Ok(things.emitters.of(engine.add_emitter(emit.position(position))?))
    })
}

/// Removes it, and cuts its sound.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_remove_emitter(engine: FoleyEngine, emitter: FoleyEmitter) -> FoleyResult {
    call(engine, |engine, things| {
        things.emitters.remove(emitter).map(|id| engine.remove_emitter(id))
    })
}

/// Plays it.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_play_emitter(engine: FoleyEngine, emitter: FoleyEmitter) -> FoleyResult {
    call(engine, |engine, things| Ok(engine.emitter_mut(things.emitters.id(emitter)?).play()?))
}

/// Stops it.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_stop_emitter(engine: FoleyEngine, emitter: FoleyEmitter) -> FoleyResult {
    call(engine, |engine, things| Ok(engine.emitter_mut(things.emitters.id(emitter)?).stop()?))
}

/// Lets it come to its own end.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_finish_emitter(engine: FoleyEngine, emitter: FoleyEmitter) -> FoleyResult {
    call(engine, |engine, things| Ok(engine.emitter_mut(things.emitters.id(emitter)?).finish()?))
}

/// Fades it out.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_fade_out_emitter(
    engine: FoleyEngine,
    emitter: FoleyEmitter,
    seconds: f64,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.emitter_mut(things.emitters.id(emitter)?).fade_out(Seconds(seconds))?)
    })
}

/// Moves it.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_emitter_position(
    engine: FoleyEngine,
    emitter: FoleyEmitter,
    position: FoleyVector,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.emitter_mut(things.emitters.id(emitter)?).set_position(position)?)
    })
}

/// Turns its cone.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_emitter_direction(
    engine: FoleyEngine,
    emitter: FoleyEmitter,
    direction: FoleyVector,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.emitter_mut(things.emitters.id(emitter)?).set_direction(direction)?)
    })
}

/// Moves its volume to a linear gain, in so many seconds.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_emitter_volume(
    engine: FoleyEngine,
    emitter: FoleyEmitter,
    volume: f32,
    fade: f64,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine
            .emitter_mut(things.emitters.id(emitter)?)
            .set_volume(Gain(volume), Seconds(fade))?)
    })
}

/// Gives it a shape, or with null makes it a point.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_emitter_shape(
    engine: FoleyEngine,
    emitter: FoleyEmitter,
    json: FoleyText,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.emitter_mut(things.emitters.id(emitter)?).set_shape(shape(json)?.as_ref())?)
    })
}

/// Gives it a value of its own for a parameter.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_emitter_parameter(
    engine: FoleyEngine,
    emitter: FoleyEmitter,
    name: FoleyText,
    value: f32,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.emitter_mut(things.emitters.id(emitter)?).set_parameter(name.get()?, value)?)
    })
}

/// The same, for a parameter that has labels.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_emitter_label(
    engine: FoleyEngine,
    emitter: FoleyEmitter,
    name: FoleyText,
    label: FoleyText,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine
            .emitter_mut(things.emitters.id(emitter)?)
            .set_parameter(name.get()?, label.get()?)?)
    })
}

/// Gives whether it has an instance, rather than being idle or dormant.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_is_emitter_sounding(
    engine: FoleyEngine,
    emitter: FoleyEmitter,
    is_sounding: Option<&mut bool>,
) -> FoleyResult {
    ask(engine, is_sounding, |engine, things| {
        let state = engine.emitter_state(things.emitters.id(emitter)?).ok_or(Refusal::Stale)?;
        Ok(!matches!(state, EmitterState::Idle | EmitterState::Dormant))
    })
}

/// Adds a trigger, from the JSON that has its `rules`.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_add_trigger(
    engine: FoleyEngine,
    json: FoleyText,
    position: FoleyVector,
    trigger: Option<&mut FoleyTrigger>,
) -> FoleyResult {
    ask(engine, trigger, |engine, things| {
        Ok(things.triggers.of(engine.add_trigger(&json.document::<Trigger>()?, position)?))
    })
}

/// Sends it a message.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_send(
    engine: FoleyEngine,
    trigger: FoleyTrigger,
    message: FoleyText,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.trigger_mut(things.triggers.id(trigger)?).send(message.get()?).map(drop)?)
    })
}

/// Moves it.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_trigger_position(
    engine: FoleyEngine,
    trigger: FoleyTrigger,
    position: FoleyVector,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.trigger_mut(things.triggers.id(trigger)?).set_position(position)?)
    })
}

/// Removes it, and cuts all that it started.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_remove_trigger(engine: FoleyEngine, trigger: FoleyTrigger) -> FoleyResult {
    call(engine, |engine, things| {
        things.triggers.remove(trigger).map(|id| engine.remove_trigger(id))
    })
}
