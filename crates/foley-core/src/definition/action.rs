//! What an event does to the rest of the mix as it starts or ends.

use foley_json::internal::Form;

use super::{Fade, ParameterValue};

/// One thing that an event does as it starts or ends.
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Action {
    /// What it does.
    #[form(flat)]
    pub kind: ActionKind,
}

/// What an [`Action`] does.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(name = "action")]
#[non_exhaustive]
pub enum ActionKind {
    /// Sets the global value of this parameter.
    Parameter(String, NewValue),
    /// Holds this snapshot fully in until the instance ends. It is only for the start.
    Snapshot(String),
    /// Stops the instances of this event that started earlier.
    Stop(String, StopOptions),
}

impl Default for ActionKind {
    fn default() -> Self {
        Self::Snapshot(String::new())
    }
}

/// The value that an action gives a parameter.
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct NewValue {
    /// Its new value.
    #[form(required, default = ParameterValue::Number(0.0))]
    pub value: ParameterValue<'static>,
}

/// How an action stops an event.
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct StopOptions {
    /// The fade, in place of the clips' own.
    pub fade: Option<Fade>,
    /// Whether it stops only those of the same rig, emitter, rule or object.
    pub same_owner: bool,
}
