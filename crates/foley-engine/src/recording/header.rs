//! The first line of a recording. Each later line is one step, so that it can be read up to any cut.

use foley_core::{Listening, SampleRate, Speakers};
use foley_json::internal::Form;

use super::fingerprint::Fingerprints;

/// How the first line starts.
pub const OPENING: &str = r#"{"format":1,"recording":"#;
/// How it ends.
pub const TIMELINE: &str = r#","timeline":["#;
/// The last line.
pub const CLOSING: &str = "]}";

/// How a recording was mixed, and from what.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(name = "recording")]
pub struct Header {
    /// The rate that it was mixed at.
    #[form(key = "rate", required, default = SampleRate::default().hertz(), unit = "hertz")]
    #[form(min = *SampleRate::RANGE.start(), max = *SampleRate::RANGE.end(), message = "outside the sample rate limit")]
    pub hertz: u32,
    /// The speakers that it was mixed for.
    #[form(required)]
    pub speakers: Speakers,
    /// What the player listened on at its start.
    pub listening: Listening,
    /// The engine's seed, in hexadecimal. A recording that has none has no calls to remix.
    pub seed: Option<String>,
    /// A fingerprint of each definition, by its file.
    #[form(required)]
    pub files: Fingerprints,
}
