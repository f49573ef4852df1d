//! Commands as JSON, for scripting languages.

use std::fmt;

use foley_core::{
    Gain, ParameterId, PlayableId, Position, Problem, Problems, Refusal, Seconds, json::Json,
};
use foley_json::internal::{Field, Object};

use crate::{Cue, ObjectId, PlayingId, Submitter};

const MOST_BYTES: usize = 4096;
/// The greatest whole number that every JSON reader holds exactly.
const MOST_EXACT: i64 = (1 << 53) - 1;

/// Why a JSON command was not accepted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum JsonError {
    /// It is not a command. An unknown key counts as an error.
    Invalid(Problems),
    /// It was read, and refused.
    Refused(Refusal),
}

impl fmt::Display for JsonError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(problems) => problems.fmt(out),
            Self::Refused(refusal) => refusal.fmt(out),
        }
    }
}

impl std::error::Error for JsonError {}

enum Read {
    Post(ObjectId, Cue),
    Stop(PlayingId, Option<Seconds>),
    Parameter(Option<ObjectId>, ParameterId, f32),
    Position(ObjectId, Position),
}

fn id(object: &Object<'_>, key: &'static str, most: i64) -> Option<u64> {
    object.required::<Json>(key)?;
    object.get(key)?.integer_in(0..=most).map(|number| number as u64)
}

fn read(object: &Object<'_>) -> Option<Read> {
    let owner = || id(object, "object", MOST_EXACT).map(ObjectId);
    Some(match object.kind("command", &["post", "stop", "parameter", "move"])? {
        "post" => {
            let (event, owner) = (id(object, "post", u32::MAX.into()), owner());
            let cue = Cue {
                event: PlayableId(event.unwrap_or(0) as u32),
                category: object.optional("category").unwrap_or_default(),
                priority: object.optional("priority"),
                strength: object.optional::<Gain>("strength").unwrap_or_default().0,
                position: object.optional("position"),
            };
            Read::Post(owner?, cue)
        }
        "stop" => {
            let fade = object.optional("fade");
            Read::Stop(PlayingId(id(object, "stop", MOST_EXACT)?), fade)
        }
        "parameter" => {
            let (owner, value) =
                (object.get("object").and_then(|_| owner()), object.required("value"));
            Read::Parameter(
                owner,
                ParameterId(id(object, "parameter", u16::MAX.into())? as u16),
                value?,
            )
        }
        _ => {
            let position = object.required("position");
            Read::Position(ObjectId(id(object, "move", MOST_EXACT)?), position?)
        }
    })
}

impl Submitter {
    /// Submits one command of at most 4 KiB, and gives a post's id. It allocates, but like the other
    /// methods it never blocks or panics, whatever `json` holds.
    ///
    /// ```json
    /// { "post": 3, "object": 5, "category": "impact", "priority": "spam", "strength": 0.5, "position": [1, 0, 2] }
    /// { "stop": 41, "fade": 0.2 }
    /// { "parameter": 0, "value": 0.7, "object": 5 }
    /// { "move": 5, "position": [1, 0, 2] }
    /// ```
    pub fn submit_json(&self, json: impl AsRef<[u8]>) -> Result<Option<PlayingId>, JsonError> {
        let command = parse(json.as_ref());
        let _ = self.require(command.is_ok(), Refusal::BadDefinition);
        let submitted = match command.map_err(JsonError::Invalid)? {
            Read::Post(object, cue) => {
                return self.post(object, cue).map(Some).map_err(JsonError::Refused);
            }
            Read::Stop(playing, fade) => self.stop(playing, fade),
            Read::Parameter(Some(object), parameter, value) => {
                self.set_parameter(object, parameter, value)
            }
            Read::Parameter(None, parameter, value) => self.set_global_parameter(parameter, value),
            Read::Position(object, position) => self.set_position(object, position),
        };
        submitted.map(|()| None).map_err(JsonError::Refused)
    }
}

fn parse(json: &[u8]) -> Result<Read, Problems> {
    if json.len() > MOST_BYTES {
        return Err(
            Problem::error("", format!("past a command's limit of {MOST_BYTES} bytes")).into()
        );
    }
    let parsed =
        Json::parse(json).and_then(|tree| Field::read_root(&tree, |root| root.object(read)?));
    parsed.value.filter(|_| parsed.problems.is_empty()).ok_or(parsed.problems)
}
