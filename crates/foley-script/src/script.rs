//! Scripts: timelines of commands, for demos, tests and recordings.

use std::{collections::BTreeMap, path::Path};

use foley_assets::internal::read_json;
use foley_core::{
    Seconds,
    json::{Document, Json, Parsed},
};
use foley_json::internal::{Form, Kind, Members, Object, Record};

use crate::{
    recording::{RecordedStep, Recording},
    step::{RigSetup, Step},
};

/// A timeline of commands. Read and write it with [`Document`]; play it with a
/// [`ScriptPlayer`](crate::ScriptPlayer).
#[derive(Clone, Debug, PartialEq, Form)]
#[form(format = 1)]
pub struct Script {
    /// Its project's folder, from its own; else the project that it lies in.
    pub(crate) project: Option<String>,
    /// How long it lasts; else until all is silent.
    pub(crate) seconds: Option<Seconds>,
    #[form(flat)]
    pub(crate) body: Body,
}

/// A recording has steps of its own, in place of a timeline's.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Body {
    Timeline(Timeline),
    Recording(Recording),
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct Timeline {
    /// The rigs that its steps use, by name.
    pub rigs: BTreeMap<String, RigSetup>,
    /// Its steps. They run in order of `at`, and in the file's order among equals.
    #[form(key = "timeline", required)]
    pub steps: Vec<Step>,
}

impl Default for Body {
    fn default() -> Self {
        Self::Timeline(Timeline::default())
    }
}

impl Members for Body {
    fn read_members(object: &Object<'_>) -> Self {
        if object.has("recording") {
            Self::Recording(Members::read_members(object))
        } else {
            Self::Timeline(Members::read_members(object))
        }
    }

    fn write_members(&self, members: &mut Vec<(String, Json)>) {
        match self {
            Self::Timeline(timeline) => timeline.write_members(members),
            Self::Recording(recording) => recording.write_members(members),
        }
    }

    fn describe(record: &mut Record) {
        record.kinds.push(Kind { key: "timeline", keys: Record::of(Timeline::describe).keys });
        record.kinds.push(Kind { key: "recording", keys: Record::of(Recording::describe).keys });
    }
}

impl Body {
    /// When each step is due, in the file's order.
    pub fn times(&self) -> Vec<Seconds> {
        match self {
            Self::Timeline(timeline) => timeline.steps.iter().map(|step| step.at).collect(),
            Self::Recording(recording) => {
                recording.lines.iter().map(|line| Seconds(line.0.at)).collect()
            }
        }
    }
}

impl Script {
    /// Reads a script or a recording. One that a crash has cut off is read up to the cut, with a warning.
    pub fn open(path: impl AsRef<Path>) -> Parsed<Self> {
        let Some(recorded) = Recording::read_lines(path.as_ref()) else {
            return read_json(path.as_ref()).and_then(|tree| Self::from_tree(&tree));
        };
        recorded.and_then(|(head, lines)| {
            let mut parsed = Self::from_tree(&head);
            if let Some(Self { body: Body::Recording(recording), .. }) = &mut parsed.value {
                recording.lines = lines.into_iter().map(RecordedStep).collect();
            }
            parsed
        })
    }

    /// The project's folder, relative to the script's, if the script names one.
    pub fn project(&self) -> Option<&str> {
        self.project.as_deref()
    }

    /// How long it lasts, if it says.
    pub fn seconds(&self) -> Option<Seconds> {
        self.seconds
    }

    /// Sets how long it lasts.
    pub fn set_seconds(&mut self, seconds: Seconds) {
        self.seconds = Some(seconds);
    }
}
