//! What the supervisor needs from an audio system.

use foley_core::OutputFormat;

use crate::loan::Loan;

pub(crate) trait Host {
    /// Plays until dropped.
    type Stream;

    /// The `chosen` device, or else the default, or why there is none. A stream opened next is on it.
    fn find(&mut self, chosen: Option<&str>) -> Result<Found, String>;

    fn open(&mut self, loan: Loan, buffer_frames: Option<u32>) -> Result<Self::Stream, String>;

    /// Whether [`find`](Self::find) would now give another device than the one that was opened.
    fn has_changed(&mut self, chosen: Option<&str>) -> bool;
}

pub(crate) struct Found {
    pub format: OutputFormat,
    pub is_chosen: bool,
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
        _: std::sync::Arc<std::sync::atomic::AtomicBool>,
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

    fn open(&mut self, _: Loan, _: Option<u32>) -> Result<(), String> {
        self.find(None).map(drop)
    }

    fn has_changed(&mut self, _: Option<&str>) -> bool {
        false
    }
}
