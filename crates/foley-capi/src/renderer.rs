//! Rendering into the game's own callback.

use foley_engine::{OutputFormat, Render, Renderer, Seconds};
use sync_wrapper::SyncWrapper;

use crate::{
    boundary::array_mut,
    engine::{ENGINES, FoleyEngine},
    open::rate_of,
    result::{ABSENT, Failure, FoleyResult, answer, guard},
    table::Table,
};

/// The audio thread's half of an engine whose output is `manual` or `offline`.
pub type FoleyRenderer = u64;

static RENDERERS: Table<SyncWrapper<Renderer>, 64> = Table::new(2);

/// Gives the engine's renderer, once. It has to be closed apart from its engine, and is silent after that has gone.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_take_renderer(
    engine: FoleyEngine,
    renderer: Option<&mut FoleyRenderer>,
) -> FoleyResult {
    answer(renderer, || {
        RENDERERS.open(ENGINES.alone(engine, |host| host.renderer.take().ok_or(ABSENT))?)
    })
}

/// Has it convert to another rate or number of channels than its engine's. This allocates.
///
/// Threads: any, one call on the object at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_renderer_prepare(
    renderer: FoleyRenderer,
    rate: u32,
    channels: u32,
) -> FoleyResult {
    guard(|| {
        let channels = Some(channels as usize).filter(|it| (1..=64).contains(it));
        let format = OutputFormat::new(
            rate_of(rate)?,
            channels.ok_or(Failure::Plain(
                FoleyResult::BadArgument,
                "there are from 1 to 64 channels",
            ))?,
        );
        RENDERERS.alone(renderer, |own| {
            own.get_mut().prepare(format);
            Ok(())
        })
    })
}

/// Fills `length` samples, interleaved. If it fails, they are silent.
///
/// Threads: any, one call on the renderer at a time. It never waits, allocates or frees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_renderer_render(
    renderer: FoleyRenderer,
    samples: *mut f32,
    length: u64,
) -> FoleyResult {
    guard(|| {
        // SAFETY: The header has the game pass null, or as much memory as it says.
        let samples = unsafe { array_mut(samples, length) }?;
        samples.fill(0.0);
        RENDERERS.alone(renderer, |own| {
            own.get_mut().render(samples);
            Ok(())
        })
    })
}

/// Says how long it is until the next sample is heard. Call it before each render, for `foley_heard`.
///
/// Threads: any, one call on the renderer at a time. It never waits, allocates or frees.
#[unsafe(no_mangle)]
pub extern "C" fn foley_renderer_set_latency(renderer: FoleyRenderer, seconds: f64) -> FoleyResult {
    guard(|| {
        RENDERERS.alone(renderer, |own| {
            own.get_mut().set_latency(Seconds(seconds));
            Ok(())
        })
    })
}

/// Frees it. Stop your callback first.
///
/// Threads: any, one call on the object at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_renderer_close(renderer: FoleyRenderer) -> FoleyResult {
    guard(|| RENDERERS.close(renderer))
}
