//! Why something did not happen.

/// Why a request or a command had no effect. It is `Copy`, and costs nothing to ignore.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error, serde::Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Refusal {
    #[error("no entry of the profile matches")]
    NoEntry,
    #[error("the entry is cooling down")]
    Cooldown,
    #[error("the entry's polyphony is used up")]
    Polyphony,
    #[error("the event's maxInstances is used up")]
    InstanceLimit,
    #[error("it is too far from the listener to hear")]
    OutOfRange,
    #[error("a sound is missing or unreadable")]
    MissingSound,
    #[error("its definition is missing or has errors")]
    BadDefinition,
    #[error("the entry is not a loop")]
    NotALoop,
    #[error("that loop is already running")]
    AlreadyRunning,
    #[error("the rig is disabled")]
    Disabled,
    #[error("a number is NaN, infinite or out of range")]
    InvalidNumber,
    #[error("nothing has that name")]
    UnknownName,
    #[error("the name fits more than one thing")]
    AmbiguousName,
    #[error("the handle's owner has ended or been removed")]
    Stale,
    #[error("the event has no tempo")]
    NoTempo,
    #[error("the engine has no room for more")]
    Full,
}
