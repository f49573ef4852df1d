//! Surface types.

use foley_json::internal::Form;

use crate::{Gain, Pitch};

/// What feet sound like on one kind of ground.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(format = 1)]
#[non_exhaustive]
pub struct Surface {
    /// The surface that its requests carry; else its own name.
    pub tag: Option<String>,
    /// The id to post for a step; else a step is silent.
    pub step: Option<String>,
    /// The id to post for a landing; else a landing is silent.
    pub land: Option<String>,
    /// The id to post for a jump; else a jump is silent.
    pub takeoff: Option<String>,
    /// Scales the pitch of all three.
    pub pitch: Pitch,
    /// Scales their volume.
    pub volume: Gain,
    /// Scales the distance between steps.
    #[form(default = 1.0, min = 0.1, max = 10)]
    pub step_distance: f32,
}
