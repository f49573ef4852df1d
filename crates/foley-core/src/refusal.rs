//! Why something did not happen.

/// Why a request or a command had no effect. It is `Copy`, and costs nothing to ignore.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error, serde::Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Refusal {
    /// No entry of the profile matches.
    #[error("no entry of the profile matches")]
    NoEntry,
    /// The entry is cooling down.
    #[error("the entry is cooling down")]
    Cooldown,
    /// The entry's polyphony is used up.
    #[error("the entry's polyphony is used up")]
    Polyphony,
    /// The event's `maxInstances` is used up.
    #[error("the event's maxInstances is used up")]
    InstanceLimit,
    /// It is too far from the listener to hear.
    #[error("it is too far from the listener to hear")]
    OutOfRange,
    /// A sound is missing or unreadable.
    #[error("a sound is missing or unreadable")]
    MissingSound,
    /// Its definition is missing or has errors.
    #[error("its definition is missing or has errors")]
    BadDefinition,
    /// The entry is not a loop.
    #[error("the entry is not a loop")]
    NotALoop,
    /// That loop is already running.
    #[error("that loop is already running")]
    AlreadyRunning,
    /// The rig is disabled.
    #[error("the rig is disabled")]
    Disabled,
    /// A number is NaN, infinite or out of range.
    #[error("a number is NaN, infinite or out of range")]
    InvalidNumber,
    /// Nothing has that name.
    #[error("nothing has that name")]
    UnknownName,
    /// The name fits more than one thing.
    #[error("the name fits more than one thing")]
    AmbiguousName,
    /// The handle's owner has ended or been removed.
    #[error("the handle's owner has ended or been removed")]
    Stale,
    /// The event has no tempo.
    #[error("the event has no tempo")]
    NoTempo,
    /// The engine has no room for more.
    #[error("the engine has no room for more")]
    Full,
    /// The event has no music clip, or that is not playing.
    #[error("the event plays no music")]
    NoMusic,
    /// Its sounds or its bank are still being loaded.
    #[error("it is still being loaded")]
    NotLoaded,
    /// The line, or each that it could be, has been said its one time or has a condition that does not hold.
    #[error("no line fits: it has been said, or its conditions do not hold")]
    NoLine,
}
