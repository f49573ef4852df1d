//! Why decoding fails.

use std::io;

/// Why a sound file cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// It could not be read.
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    /// It is in a format or codec that is not supported, which the text names.
    #[error("{0}")]
    Unsupported(String),
    /// Its bytes make no sense.
    #[error("the file is damaged: {0}")]
    Damaged(String),
    /// It is past one of the [`limits`](foley_core::limits).
    #[error("{0}")]
    PastLimit(String),
}

impl DecodeError {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    pub(crate) fn codec(name: &str) -> Self {
        Self::Unsupported(format!("{name} is not supported; convert it to PCM WAV or Ogg Vorbis"))
    }
}

#[cfg(feature = "portable-vorbis")]
impl From<symphonia::core::errors::Error> for DecodeError {
    fn from(error: symphonia::core::errors::Error) -> Self {
        use symphonia::core::errors::Error;
        match error {
            Error::IoError(error) if error.kind() != std::io::ErrorKind::UnexpectedEof => {
                error.into()
            }
            Error::Unsupported(what) if what.contains("missing") => Self::damaged(what),
            Error::Unsupported(what) => Self::codec(&format!("this file's encoding ({what})")),
            other => Self::damaged(other),
        }
    }
}
