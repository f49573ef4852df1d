//! Playing, and changing what plays.

use foley_engine::{
    Gain, Grid, InstanceId, MusicPlace, Pitch, Play, Refusal, Seconds, definition::ParameterValue,
};

use crate::{
    boundary::{FoleyText, FoleyVector, Growing, read, write},
    engine::{FoleyEngine, ask, call, make},
    result::{ABSENT, Failure, FoleyResult, Outcome},
    things::{FoleyAnchor, FoleyInstance, Things},
};

/// How something is played. Start from `FOLEY_PLAY_INIT`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FoleyPlay {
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
    /// The way that its cone faces; all zeros for none.
    pub direction: FoleyVector,
    /// An anchor for it to follow, or zero.
    pub parent: FoleyAnchor,
    /// A bus in place of its own, or null.
    pub bus: FoleyText,
    /// The source that its `live` clips play in place of their own, or null.
    pub live: FoleyText,
    /// What `foley_save_music` gave, for its music to go on from; or null.
    pub restore: FoleyText,
    /// Values of its own for parameters, as a JSON object of numbers and labels; or null.
    pub parameters: FoleyText,
    /// The seconds that it takes to reach its volume.
    pub fade_in: f64,
    /// The seconds into it at which it starts.
    pub offset: f64,
    /// An instance whose next beat it waits for, or zero.
    pub sync_to: FoleyInstance,
    /// From 0 for clear, to 1 for behind a wall.
    pub occlusion: f32,
    /// Whether it waits for a bar rather than a beat.
    pub syncs_to_bar: bool,
    /// Whether it starts over until it is stopped.
    pub loops: bool,
    /// Whether it plays on while its bus is paused.
    pub ignores_pause: bool,
    /// Whether `foley_level` follows it.
    pub is_metered: bool,
}

impl Growing for FoleyPlay {}

fn grid(is_bar: bool) -> Grid {
    if is_bar { Grid::Bar } else { Grid::Beat }
}

impl FoleyPlay {
    /// Gives `start` the play of `name` with these `options`, and returns the handle of its instance.
    pub(crate) fn start(
        options: Option<Self>,
        name: FoleyText,
        things: &mut Things,
        start: impl FnOnce(Play<'_>) -> Result<InstanceId, Refusal>,
    ) -> Outcome<FoleyInstance> {
        let own = options.unwrap_or(Self { volume: 1.0, pitch: 1.0, ..Self::default() });
        let place: Option<MusicPlace> =
            own.restore.optional()?.map(|_| own.restore.document()).transpose()?;
        let given = own
            .parameters
            .optional()?
            .map(serde_json::from_str::<serde_json::Map<_, _>>)
            .transpose();
        let given = given
            .map_err(|error| Failure::Invalid(format!("parameters: {error}")))?
            .unwrap_or_default();
        let parameters = Vec::from_iter(given.iter().map(|(name, value)| {
            let number = ParameterValue::from(value.as_f64().unwrap_or(f64::NAN) as f32);
            (name.as_str(), value.as_str().map_or(number, ParameterValue::from))
        }));
        let mut play = Play::new(name.get()?)
            .volume(Gain(own.volume))
            .pitch(Pitch(own.pitch))
            .fade_in(Seconds(own.fade_in))
            .offset(Seconds(own.offset))
            .looping(own.loops)
            .ignore_pause(own.ignores_pause)
            .metered(own.is_metered)
            .parameters(&parameters);
        if own.is_placed {
            play = play.position(own.position);
        }
        if own.occlusion != 0.0 {
            play = play.occlusion(own.occlusion);
        }
        play = own.direction.direction().into_iter().fold(play, Play::direction);
        play = things.anchors.optional(own.parent)?.into_iter().fold(play, Play::parent);
        play = own.bus.optional()?.into_iter().fold(play, Play::bus);
        play = own.live.optional()?.into_iter().fold(play, Play::live);
        play = place.iter().fold(play, Play::restore);
        if let Some(leader) = things.instances.optional(own.sync_to)? {
            play = play.sync_to(leader, grid(own.syncs_to_bar));
        }
        Ok(things.instances.of(start(play)?))
    }
}

/// How an instance is doing.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FoleyStatus {
    /// `sizeof` this struct.
    pub size: u32,
    /// Whether it is paused.
    pub is_paused: bool,
    /// Whether it only keeps time, as it cannot be heard.
    pub is_virtual: bool,
    /// The seconds that it has played.
    pub position: f64,
}

impl Growing for FoleyStatus {}

/// Plays an event, a pack or a sound. `options` and `instance` may be null.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_play(
    engine: FoleyEngine,
    name: FoleyText,
    options: *const FoleyPlay,
    instance: Option<&mut FoleyInstance>,
) -> FoleyResult {
    make(engine, instance, |engine, things| {
        // SAFETY: The header has the game pass null, or as much memory as it says.
        let options = unsafe { read(options) }?;
        FoleyPlay::start(options, name, things, |play| engine.play(play))
    })
}

/// Stops it, with its clips' own fades.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_stop(engine: FoleyEngine, instance: FoleyInstance) -> FoleyResult {
    call(engine, |engine, things| {
        engine.stop(things.instances.id(instance)?);
        Ok(())
    })
}

/// Fades it out, and stops it.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_fade_out(
    engine: FoleyEngine,
    instance: FoleyInstance,
    seconds: f64,
) -> FoleyResult {
    call(engine, |engine, things| {
        engine.fade_out(things.instances.id(instance)?, Seconds(seconds));
        Ok(())
    })
}

/// Lets it come to its own end: a loop completes its pass, and a repeat starts no more.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_finish(engine: FoleyEngine, instance: FoleyInstance) -> FoleyResult {
    call(engine, |engine, things| {
        engine.finish(things.instances.id(instance)?);
        Ok(())
    })
}

/// Pauses it, after a fade of so many seconds.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_pause(
    engine: FoleyEngine,
    instance: FoleyInstance,
    fade: f64,
) -> FoleyResult {
    call(engine, |engine, things| Ok(engine.pause(things.instances.id(instance)?, Seconds(fade))?))
}

/// Has it go on.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_resume(
    engine: FoleyEngine,
    instance: FoleyInstance,
    fade: f64,
) -> FoleyResult {
    call(engine, |engine, things| Ok(engine.resume(things.instances.id(instance)?, Seconds(fade))?))
}

/// Moves its playhead.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_seek(
    engine: FoleyEngine,
    instance: FoleyInstance,
    seconds: f64,
) -> FoleyResult {
    call(
        engine,
        |engine, things| Ok(engine.seek(things.instances.id(instance)?, Seconds(seconds))?),
    )
}

/// Moves its volume to a linear gain, in so many seconds.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_volume(
    engine: FoleyEngine,
    instance: FoleyInstance,
    volume: f32,
    fade: f64,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.set_volume(things.instances.id(instance)?, Gain(volume), Seconds(fade))?)
    })
}

/// Moves its pitch to a factor on its speed.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_pitch(
    engine: FoleyEngine,
    instance: FoleyInstance,
    pitch: f32,
    fade: f64,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.set_pitch(things.instances.id(instance)?, Pitch(pitch), Seconds(fade))?)
    })
}

/// Moves it.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_position(
    engine: FoleyEngine,
    instance: FoleyInstance,
    position: FoleyVector,
) -> FoleyResult {
    call(
        engine,
        |engine, things| Ok(engine.set_position(things.instances.id(instance)?, position)?),
    )
}

/// Turns its cone.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_direction(
    engine: FoleyEngine,
    instance: FoleyInstance,
    direction: FoleyVector,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.set_direction(things.instances.id(instance)?, direction)?)
    })
}

/// Puts it behind a wall, from 0 to 1.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_occlusion(
    engine: FoleyEngine,
    instance: FoleyInstance,
    amount: f32,
    fade: f64,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.set_occlusion(things.instances.id(instance)?, amount, Seconds(fade))?)
    })
}

/// Puts it behind a pillar, from 0 to 1. That leaves its sends alone.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_obstruction(
    engine: FoleyEngine,
    instance: FoleyInstance,
    amount: f32,
    fade: f64,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.set_obstruction(things.instances.id(instance)?, amount, Seconds(fade))?)
    })
}

/// Gives it a value of its own for a parameter.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_instance_parameter(
    engine: FoleyEngine,
    instance: FoleyInstance,
    name: FoleyText,
    value: f32,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.set_instance_parameter(things.instances.id(instance)?, name.get()?, value)?)
    })
}

/// The same, for a parameter that has labels.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_instance_label(
    engine: FoleyEngine,
    instance: FoleyInstance,
    name: FoleyText,
    label: FoleyText,
) -> FoleyResult {
    call(engine, |engine, things| {
        Ok(engine.set_instance_parameter(
            things.instances.id(instance)?,
            name.get()?,
            label.get()?,
        )?)
    })
}

/// Gives whether it has yet to end. A stale handle is simply not alive.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_is_alive(
    engine: FoleyEngine,
    instance: FoleyInstance,
    is_alive: Option<&mut bool>,
) -> FoleyResult {
    ask(engine, is_alive, |engine, things| {
        Ok(things.instances.id(instance).is_ok_and(|id| engine.is_alive(id)))
    })
}

/// Fills `status`.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_status(
    engine: FoleyEngine,
    instance: FoleyInstance,
    status: *mut FoleyStatus,
) -> FoleyResult {
    call(engine, |engine, things| {
        let all = engine.status(things.instances.id(instance)?).ok_or(Refusal::Stale)?;
        let own = FoleyStatus {
            size: 0,
            is_paused: all.is_paused,
            is_virtual: all.is_virtual,
            position: all.position.0,
        };
        // SAFETY: The header has the game pass null, or as much memory as it says.
        unsafe { write(status, own) }
    })
}

/// Gives the level of a line or of a metered play, for a mouth to follow.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_level(
    engine: FoleyEngine,
    instance: FoleyInstance,
    level: Option<&mut f32>,
) -> FoleyResult {
    ask(engine, level, |engine, things| Ok(engine.level(things.instances.id(instance)?).0))
}

/// Gives the frame of its next beat or bar, for `foley_schedule`.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_next_beat(
    engine: FoleyEngine,
    instance: FoleyInstance,
    is_bar: bool,
    frame: Option<&mut u64>,
) -> FoleyResult {
    ask(engine, frame, |engine, things| {
        Ok(engine.next_on(things.instances.id(instance)?, grid(is_bar)).ok_or(ABSENT)?.0)
    })
}
