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

/// Gives it up, and takes the least priority in its place.
pub(crate) fn lower() {
    #[cfg(all(feature = "device", target_os = "linux"))]
    {
        use thread_priority::{NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy};
        let (thread, policy) = (
            thread_priority::thread_native_id(),
            ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Other),
        );
        let _ =
            thread_priority::set_thread_priority_and_policy(thread, ThreadPriority::Min, policy);
    }
}

/// Runs `open` on a real-time thread, if one can be had, and tells it whether. On Linux the threads that it starts
/// inherit that. ALSA's plug-in for a sound server has a thread of its own, which cannot be reached in any other way.
#[cfg(all(feature = "device", target_os = "linux"))]
pub(crate) fn pass_on<T: Send>(open: impl FnOnce(bool) -> T + Send) -> Result<T, String> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, || open(raise()));
        thread
            .map_err(|error| error.to_string())?
            .join()
            .map_err(|_| "opening the device panicked".to_owned())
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
