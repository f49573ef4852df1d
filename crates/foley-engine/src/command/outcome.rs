//! What comes of a command.

use foley_core::{AnchorId, InstanceId, Problem, Problems, Refusal};
use foley_scene::{EmitterId, TriggerId};

use crate::{Error, RigId};

/// What a command that was carried out gives back.
pub(crate) enum Reply {
    Done,
    Instance(InstanceId),
    Anchor(AnchorId),
    Rig(RigId),
    Emitter(EmitterId),
    Trigger(TriggerId),
    Count(usize),
    Load(crate::LoadId),
    Speech(foley_core::SpeechId),
    Warnings(Problems),
}

/// Why a command was not carried out.
pub(crate) enum Failure {
    Refused(Refusal),
    /// A definition that it needs has errors.
    Invalid(Problems),
}

impl Failure {
    pub fn refusal(&self) -> Refusal {
        match self {
            Self::Refused(refusal) => *refusal,
            Self::Invalid(_) => Refusal::BadDefinition,
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::Invalid(problems)
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        failure.refusal()
    }
}

impl From<Failure> for Problems {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refused(refusal) => Problem::error("", refusal.to_string()).into(),
            Failure::Invalid(problems) => problems,
        }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refused(refusal) => refusal.into(),
            Failure::Invalid(problems) => problems.into(),
        }
    }
}

/// What a public method returns.
pub(crate) trait FromReply: Sized {
    /// It fails only if a method asks for a reply that its command does not give.
    fn from_reply(reply: Reply) -> Result<Self, Failure>;
}

impl FromReply for () {
    fn from_reply(_: Reply) -> Result<Self, Failure> {
        Ok(())
    }
}

macro_rules! replies {
    ($($variant:ident($value:ty)),*) => {$(
        impl FromReply for $value {
            #[inline]
            fn from_reply(reply: Reply) -> Result<Self, Failure> {
                debug_assert!(matches!(reply, Reply::$variant(_)));
                if let Reply::$variant(value) = reply { Ok(value) } else { Err(Refusal::Stale.into()) }
            }
        }
    )*};
}

replies!(
    Instance(InstanceId),
    Anchor(AnchorId),
    Rig(RigId),
    Emitter(EmitterId),
    Trigger(TriggerId),
    Count(usize),
    Load(crate::LoadId),
    Speech(foley_core::SpeechId),
    Warnings(Problems)
);
