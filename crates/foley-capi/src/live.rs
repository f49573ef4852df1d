//! Sound that is not a file: samples in, and samples out.

use foley_engine::{BusTap, Live, LiveWriter, Seconds, device};
use sync_wrapper::SyncWrapper;

use crate::{
    boundary::{FoleyText, array, array_mut},
    engine::{FoleyEngine, ask, call},
    open::rate_of,
    result::{FoleyResult, answer, guard},
    table::Table,
};

/// Takes the samples of a live source.
pub type FoleyWriter = u64;
/// A microphone that is listening.
pub type FoleyMicrophone = u64;
/// Gives the samples of a bus.
pub type FoleyTap = u64;

static WRITERS: Table<SyncWrapper<LiveWriter>, 1024> = Table::new(4);
static MICROPHONES: Table<device::Microphone, 64> = Table::new(5);
static TAPS: Table<SyncWrapper<BusTap>, 256> = Table::new(6);

/// Opens a source for `live` clips to play. A person's voice is left out of recordings. It keeps `latency` seconds in
/// hand, or with zero the usual.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_open_live(
    engine: FoleyEngine,
    name: FoleyText,
    rate: u32,
    channels: u32,
    is_voice: bool,
    latency: f64,
    writer: Option<&mut FoleyWriter>,
) -> FoleyResult {
    ask(engine, writer, |engine, _| {
        let live =
            if is_voice { Live::voice } else { Live::media }(rate_of(rate)?, channels as usize);
        let live = if latency == 0.0 { live } else { live.latency(Seconds(latency)) };
        WRITERS.open(engine.open_live(name.get()?, live)?.into())
    })
}

/// Closes that source at once.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_close_live(engine: FoleyEngine, name: FoleyText) -> FoleyResult {
    call(engine, |engine, _| Ok(engine.close_live(name.get()?)?))
}

/// Pushes `length` interleaved samples, and gives how many frames there was room for. `taken` may be null.
///
/// Threads: any, one call on the object at a time. It never waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_writer_push(
    writer: FoleyWriter,
    samples: *const f32,
    length: u64,
    taken: Option<&mut u64>,
) -> FoleyResult {
    answer(taken.or(Some(&mut 0)), || {
        // SAFETY: The header has the game pass null, or as much memory as it says.
        let samples = unsafe { array(samples, length) }?;
        WRITERS.alone(writer, |own| Ok(own.get_mut().push(samples) as u64))
    })
}

/// Gives how much waits to be played.
///
/// Threads: any, one call on the object at a time. It never waits.
#[unsafe(no_mangle)]
pub extern "C" fn foley_writer_buffered(
    writer: FoleyWriter,
    seconds: Option<&mut f64>,
) -> FoleyResult {
    answer(seconds, || WRITERS.alone(writer, |own| Ok(own.get_mut().buffered().0)))
}

/// Frees it.
///
/// Threads: any, one call on the object at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_writer_close(writer: FoleyWriter) -> FoleyResult {
    guard(|| WRITERS.close(writer))
}

/// Makes the microphone with this id, or with null the default, a live source.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_open_microphone(
    engine: FoleyEngine,
    name: FoleyText,
    id: FoleyText,
    microphone: Option<&mut FoleyMicrophone>,
) -> FoleyResult {
    ask(engine, microphone, |engine, _| {
        MICROPHONES.open(engine.open_microphone(name.get()?, id.optional()?)?)
    })
}

/// Gives whether the device has gone.
///
/// Threads: any number at once. It never waits.
#[unsafe(no_mangle)]
pub extern "C" fn foley_microphone_has_failed(
    microphone: FoleyMicrophone,
    has_failed: Option<&mut bool>,
) -> FoleyResult {
    answer(has_failed, || MICROPHONES.shared(microphone, |own| Ok(own.has_failed())))
}

/// Lets go of the device.
///
/// Threads: any, one call on the object at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_microphone_close(microphone: FoleyMicrophone) -> FoleyResult {
    guard(|| MICROPHONES.close(microphone))
}

/// Starts to copy what a bus gives, as for a video.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_open_tap(
    engine: FoleyEngine,
    bus: FoleyText,
    tap: Option<&mut FoleyTap>,
) -> FoleyResult {
    ask(engine, tap, |engine, _| TAPS.open(engine.tap(bus.get()?)?.into()))
}

/// Fills up to `length` interleaved samples, and gives how many frames that was.
///
/// Threads: any, one call on the object at a time. It never waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_tap_read(
    tap: FoleyTap,
    samples: *mut f32,
    length: u64,
    frames: Option<&mut u64>,
) -> FoleyResult {
    answer(frames, || {
        // SAFETY: The header has the game pass null, or as much memory as it says.
        let samples = unsafe { array_mut(samples, length) }?;
        TAPS.alone(tap, |own| Ok(own.get_mut().read(samples) as u64))
    })
}

/// Stops it, and frees it.
///
/// Threads: any, one call on the object at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_tap_close(tap: FoleyTap) -> FoleyResult {
    guard(|| TAPS.close(tap))
}
