//! What can keep an engine from starting.

use foley_core::{Problems, Refusal};
use foley_dsp::SimdLevel;

/// Any of Foley's failures, for `?`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or a definition has errors.
    #[error(transparent)]
    Invalid(#[from] Problems),
    /// A request or a command had no effect.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// This CPU lacks the instruction set that was asked for.
    #[error("this CPU has no {}", .0.name())]
    Simd(SimdLevel),
    /// A recording could not be begun, or a project could not be watched.
    #[error("{what}: {cause}")]
    #[non_exhaustive]
    Io {
        /// The file, or what was being done.
        what: String,
        /// Why not.
        #[source]
        cause: std::io::Error,
    },
    /// The system would not start a thread.
    #[error("could not start a thread: {0}")]
    Thread(#[source] std::io::Error),
}
