//! The sound device.

use std::ffi::c_char;

use foley_engine::device;
use serde_json::json;

use crate::{
    boundary::{FoleyText, Growing, lend, write},
    engine::{FoleyEngine, call},
    result::{ABSENT, FoleyResult, answer},
};

/// How the device's callback is doing.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FoleyOutputStats {
    /// `sizeof` this struct.
    pub size: u32,
    /// The most frames that one callback has asked for of late.
    pub buffer_frames: u32,
    /// The time spent rendering, as a share of the time that it made.
    pub load: f32,
    /// The same for the slowest callback of late.
    pub peak_load: f32,
    /// How many times a device has run out of samples.
    pub underruns: u64,
    /// The seconds from a frame being mixed to its being heard.
    pub latency: f64,
    /// Whether the callback's thread has real-time priority.
    pub is_real_time: bool,
}

impl Growing for FoleyOutputStats {}

fn described(devices: &[device::Device]) -> *const c_char {
    let each = devices
        .iter()
        .map(|it| json!({ "id": it.id, "name": it.name, "isDefault": it.is_default }));
    lend(serde_json::Value::from_iter(each).to_string())
}

/// Gives the devices that can play, as a JSON list of objects with `id`, `name` and `isDefault`. It can take a moment.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn foley_list_devices(text: Option<&mut *const c_char>) -> FoleyResult {
    answer(text, || Ok(described(&device::list())))
}

/// Gives those that can record, likewise.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn foley_list_microphones(text: Option<&mut *const c_char>) -> FoleyResult {
    answer(text, || Ok(described(&device::microphones())))
}

/// Moves the sound to the device with this id, or with null to the default.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_device(engine: FoleyEngine, id: FoleyText) -> FoleyResult {
    call(engine, |engine, _| id.optional().map(|id| engine.set_device(id)))
}

/// Opens the device again with about so many frames in each callback, or with zero its usual number.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_buffer_frames(engine: FoleyEngine, frames: u32) -> FoleyResult {
    call(engine, |engine, _| {
        engine.set_buffer_frames(Some(frames).filter(|frames| *frames > 0));
        Ok(())
    })
}

/// Fades out, lets go of the device and stops time; or goes on from there.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_set_suspended(engine: FoleyEngine, is_suspended: bool) -> FoleyResult {
    call(engine, |engine, _| {
        engine.set_suspended(is_suspended);
        Ok(())
    })
}

/// Fills `stats`. They are absent for an engine that has a renderer.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_output_stats(
    engine: FoleyEngine,
    stats: *mut FoleyOutputStats,
) -> FoleyResult {
    call(engine, |engine, _| {
        let (all, latency) =
            (engine.output_stats().ok_or(ABSENT)?, engine.output_latency().unwrap_or_default().0);
        let own = FoleyOutputStats {
            size: 0,
            buffer_frames: all.buffer_frames,
            load: all.load,
            peak_load: all.peak_load,
            underruns: all.underruns,
            latency,
            is_real_time: all.is_real_time,
        };
        // SAFETY: The header has the game pass null, or as much memory as it says.
        unsafe { write(stats, own) }
    })
}
