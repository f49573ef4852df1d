//! How the device's callback is doing.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

/// How the device's callback is doing. While no device is open, all but the underruns are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct OutputStats {
    /// The most frames that one callback has asked for of late.
    pub buffer_frames: u32,
    /// The time spent rendering, as a share of the time that it made. Near 1, there will be gaps.
    pub load: f32,
    /// The same for the slowest callback of late.
    pub peak_load: f32,
    /// How many times a device has run out of samples, since the output started.
    pub underruns: u64,
    /// Whether the callback's thread has real-time priority.
    pub is_real_time: bool,
}

/// What the callback writes, and any thread reads. The loads are the bits of floats.
#[derive(Default)]
pub(crate) struct Counters {
    pub buffer_frames: AtomicU32,
    pub loads: [AtomicU32; 2],
    pub underruns: AtomicU64,
    pub is_real_time: AtomicBool,
}

impl Counters {
    pub fn read(&self) -> OutputStats {
        let [load, peak_load] =
            self.loads.each_ref().map(|bits| f32::from_bits(bits.load(Relaxed)));
        OutputStats {
            buffer_frames: self.buffer_frames.load(Relaxed),
            load,
            peak_load,
            underruns: self.underruns.load(Relaxed),
            is_real_time: self.is_real_time.load(Relaxed),
        }
    }

    /// For when the device is closed.
    pub fn clear(&self) {
        self.loads.iter().chain([&self.buffer_frames]).for_each(|figure| figure.store(0, Relaxed));
        self.is_real_time.store(false, Relaxed);
    }
}
