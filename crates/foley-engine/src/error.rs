//! Every failure as one type.

use std::fmt;

use foley_assets::DecodeError;
use foley_core::{Problems, Refusal, SoundError, TagError};
use foley_dsp::SimdLevel;

/// Any of Foley's failures, for `?`.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or a definition has errors.
    #[error(transparent)]
    Invalid(#[from] Problems),
    /// A request or a command had no effect.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// Samples do not make a sound.
    #[error(transparent)]
    Sound(#[from] SoundError),
    /// A sound file cannot be read.
    #[error(transparent)]
    Decode(#[from] DecodeError),
    /// A tag is unknown, or there are too many.
    #[error(transparent)]
    Tag(#[from] TagError),
    /// This CPU lacks the instruction set that was asked for.
    #[error("this CPU has no {}", .0.name())]
    Simd(SimdLevel),
    /// The system would not begin a recording, watch a folder or start a thread.
    #[error("{what}: {cause}")]
    #[non_exhaustive]
    Io {
        /// The file, or what was being done.
        what: String,
        /// Why not.
        #[source]
        cause: std::io::Error,
    },
}

impl Error {
    pub(crate) fn of_thread(cause: std::io::Error) -> Self {
        Self::Io { what: "could not start a thread".to_owned(), cause }
    }
}

/// As readable as `Display`, because this is what `unwrap` and `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
