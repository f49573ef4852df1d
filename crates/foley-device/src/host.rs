//! What the supervisor needs from an audio system.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64},
    mpsc::Sender,
};

use foley_core::{OutputFormat, Render};

pub(crate) trait Host {
    /// Plays until dropped.
    type Stream;

    /// The `chosen` device, or else the default, or why there is none. A stream opened next is on it.
    fn find(&mut self, chosen: Option<&str>) -> Result<Found, String>;

    fn open(&mut self, loan: Loan) -> Result<Self::Stream, String>;

    /// Whether [`find`](Self::find) would now give another device than the one that was opened.
    fn has_changed(&mut self, chosen: Option<&str>) -> bool;
}

pub(crate) struct Found {
    pub format: OutputFormat,
    pub is_chosen: bool,
}

/// How a stream is doing. Only flags and counts, since a dying stream can report errors by the
/// hundred thousand.
#[derive(Default)]
pub(crate) struct Health {
    pub has_failed: AtomicBool,
    pub callbacks: AtomicU64,
}

/// The renderer, lent to a stream. It goes home when the stream is dropped, so no lock is needed.
pub(crate) struct Loan {
    pub render: Option<Box<dyn Render>>,
    pub home: Sender<Box<dyn Render>>,
    #[cfg_attr(not(any(feature = "device", test)), expect(dead_code))]
    pub health: Arc<Health>,
}

#[cfg(any(feature = "device", test))]
impl Loan {
    #[cfg(feature = "device")]
    pub fn set_latency(&mut self, latency: std::time::Duration) {
        self.render
            .iter_mut()
            .for_each(|render| render.set_latency(foley_core::Seconds(latency.as_secs_f64())));
    }

    pub fn render(&mut self, output: &mut [f32]) {
        self.health.callbacks.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        self.render.iter_mut().for_each(|render| render.render(output));
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        let _ = self.render.take().map(|render| self.home.send(render));
    }
}

#[cfg(not(feature = "device"))]
pub(crate) struct NoHost;

#[cfg(not(feature = "device"))]
impl NoHost {
    pub fn new(_: foley_core::Speakers) -> Self {
        Self
    }

    pub fn list() -> Vec<crate::Device> {
        Vec::new()
    }

    pub fn microphones() -> Vec<crate::Device> {
        Vec::new()
    }

    pub fn microphone_rate(_: Option<&str>) -> Result<foley_core::SampleRate, String> {
        Err(NO_SUPPORT.to_owned())
    }

    pub fn listen(
        _: Option<&str>,
        _: crate::input::Sink,
        _: Arc<std::sync::atomic::AtomicBool>,
    ) -> Result<(), String> {
        Err(NO_SUPPORT.to_owned())
    }
}

#[cfg(not(feature = "device"))]
const NO_SUPPORT: &str = "this build has no device support";

#[cfg(not(feature = "device"))]
impl Host for NoHost {
    type Stream = ();

    fn find(&mut self, _: Option<&str>) -> Result<Found, String> {
        Err(NO_SUPPORT.to_owned())
    }

    fn open(&mut self, _: Loan) -> Result<(), String> {
        self.find(None).map(drop)
    }

    fn has_changed(&mut self, _: Option<&str>) -> bool {
        false
    }
}
