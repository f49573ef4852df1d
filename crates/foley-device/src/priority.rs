//! Real-time priority for the thread that a device calls back on.
//!
//! cpal has a feature for this. On Linux it needs D-Bus's headers, and passes over every device that leads to a sound
//! server.

/// Asks for it with one system call that does not wait, and returns whether the thread has it.
#[cfg(all(feature = "device", target_os = "linux"))]
pub(crate) fn raise() -> bool {
    use thread_priority::{RealtimeThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};
    /// Under that of sound servers, which have to take what it makes.
    const LEVEL: u8 = 4;
    let policy = ThreadSchedulePolicy::Realtime(RealtimeThreadSchedulePolicy::RoundRobin);
    LEVEL.try_into().map(ThreadPriority::Crossplatform).is_ok_and(|level| {
        let thread = thread_priority::thread_native_id();
        thread_priority::set_thread_priority_and_policy(thread, level, policy).is_ok()
    })
}

#[cfg(all(feature = "device", windows))]
pub(crate) fn raise() -> bool {
    use thread_priority::{ThreadPriority, WinAPIThreadPriority};
    ThreadPriority::Os(WinAPIThreadPriority::TimeCritical.into()).set_for_current().is_ok()
}

/// Apple's systems call back on a real-time thread of their own.
#[cfg(not(all(feature = "device", any(target_os = "linux", windows))))]
pub(crate) fn raise() -> bool {
    cfg!(target_vendor = "apple")
}
