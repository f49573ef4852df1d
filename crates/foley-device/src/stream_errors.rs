//! Telling the errors that end a stream from those that pass.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    time::Duration,
};

use cpal::ErrorKind;

/// The wait after an error that may pass. Nothing can be played then, and cpal would ask again at once, on a whole core.
const PAUSE: Duration = Duration::from_millis(1);
/// So many of those in a row end the stream.
const MOST_IN_A_ROW: u32 = 300;

/// Shared by a stream's two callbacks.
#[derive(Clone, Default)]
pub(crate) struct StreamErrors(Arc<AtomicU32>);

impl StreamErrors {
    /// For each time that the stream gives or takes samples.
    pub fn clear(&self) {
        self.0.store(0, Relaxed);
    }

    /// Whether a stream that has met `error` has stopped.
    pub fn is_fatal(&self, error: &cpal::Error) -> bool {
        match error.kind() {
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => false,
            // ALSA's PulseAudio plug-in gives an I/O error after a start or an underrun, until the server has told it
            // the latency. It gives the same error, without end, once the server has died.
            ErrorKind::BackendError if cfg!(target_os = "linux") => {
                std::thread::sleep(PAUSE);
                self.0.fetch_add(1, Relaxed) >= MOST_IN_A_ROW
            }
            _ => true,
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn only_an_error_that_goes_on_ends_the_stream() {
    let (errors, error) = (StreamErrors::default(), ErrorKind::BackendError.into());
    assert!(!errors.is_fatal(&error));
    errors.clear();
    assert_eq!((0..).find(|_| errors.is_fatal(&error)), Some(MOST_IN_A_ROW));
    assert!(StreamErrors::default().is_fatal(&ErrorKind::DeviceNotAvailable.into()));
}
