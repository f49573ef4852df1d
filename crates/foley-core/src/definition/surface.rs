//! Surface types.

use crate::{
    Gain, Pitch,
    json::{Document, Object},
    json_object, serde_document,
};

/// What feet sound like on one kind of ground.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// The surface that its requests carry; else its own name.
    pub tag: Option<String>,
    /// The event id for a step. With none, a step is silent.
    pub step: Option<String>,
    /// The event id for a landing, likewise.
    pub land: Option<String>,
    /// The event id for a jump, likewise.
    pub takeoff: Option<String>,
    /// Scales the pitch of all three.
    pub pitch: Pitch,
    /// Scales their volume.
    pub volume: Gain,
    /// Scales the distance between steps, from 0.1 to 10.
    pub step_distance: f32,
}

impl Default for Surface {
    fn default() -> Self {
        Self {
            tag: None,
            step: None,
            land: None,
            takeoff: None,
            pitch: Pitch(1.0),
            volume: Gain(1.0),
            step_distance: 1.0,
        }
    }
}

json_object!(Surface {
    optional "tag" => tag,
    optional "step" => step,
    optional "land" => land,
    optional "takeoff" => takeoff,
    optional "pitch" => pitch,
    optional "volume" => volume,
    optional "stepDistance" => step_distance,
} check |surface: &Surface, object: &Object<'_>| if !(0.1..=10.0).contains(&surface.step_distance) {
    object.error("stepDistance", "must be from 0.1 to 10");
});

impl Document for Surface {
    const FORMAT: u32 = 1;
}

serde_document!(Surface);
