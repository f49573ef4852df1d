//! Scripts: timelines of commands, for demos, tests and recordings.

mod names;
mod player;
mod run;
mod step;
mod world;

use std::{collections::BTreeMap, path::Path};

use foley_core::{
    Pitch, Position, Seconds,
    json::{Document, Form, Json, Members, Object, Parsed},
    json_object, serde_document,
};

use crate::recording::Recording;
pub use player::ScriptPlayer;
use step::{Action, Placing, PlayStep, Step};

/// A timeline of commands. Read and write it with [`Document`]; play it with a [`ScriptPlayer`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    project: Option<String>,
    seconds: Option<Seconds>,
    rigs: BTreeMap<String, RigSetup>,
    timeline: Vec<Step>,
    /// A recording has steps of its own, in place of the timeline's.
    recording: Option<Recording>,
}

impl Members for Script {
    fn read_members(object: &Object<'_>) -> Self {
        let (project, seconds) = (object.optional("project"), object.optional("seconds"));
        let mut script = Self { project, seconds, ..Self::default() };
        if object.has("recording") {
            let (header, lines) = (object.required("recording"), object.required("timeline"));
            script.recording = header.zip(lines).map(|(header, lines)| Recording { header, lines });
        } else {
            script.rigs = object.optional("rigs").unwrap_or_default();
            script.timeline = object.required("timeline").unwrap_or_default();
        }
        script
    }

    fn write_members(&self, members: &mut Vec<(String, Json)>) {
        let recording = self.recording.as_ref();
        let written = [
            ("project", self.project.write()),
            ("seconds", self.seconds.write()),
            ("recording", recording.map_or(Json::Null, |it| it.header.write())),
            ("rigs", if self.rigs.is_empty() { Json::Null } else { self.rigs.write() }),
            ("timeline", recording.map_or_else(|| self.timeline.write(), |it| it.lines.write())),
        ];
        members.extend(
            written
                .into_iter()
                .filter(|(_, json)| *json != Json::Null)
                .map(|(key, json)| (key.to_owned(), json)),
        );
    }
}

impl Document for Script {
    const FORMAT: u32 = 1;
}

serde_document!(Script);

impl Script {
    /// Reads a script or a recording. One that a crash has cut off is read up to the cut, with a warning.
    pub fn open(path: impl AsRef<Path>) -> Parsed<Self> {
        let Some(recorded) = Recording::read_lines(path.as_ref()) else {
            return foley_assets::read_json(path.as_ref()).and_then(|tree| Self::from_tree(&tree));
        };
        recorded.and_then(|(head, lines)| {
            let mut parsed = Self::from_tree(&head);
            if let Some(Self { recording: Some(recording), .. }) = &mut parsed.value {
                recording.lines = lines;
            }
            parsed
        })
    }

    /// Whether the file starts as [`record`](crate::EngineBuilder::record) starts one.
    #[doc(hidden)]
    pub fn is_recording(path: impl AsRef<Path>) -> bool {
        Recording::is_at(path.as_ref())
    }

    fn step_count(&self) -> usize {
        self.recording.as_ref().map_or(self.timeline.len(), |it| it.lines.len())
    }

    fn time_of(&self, step: usize) -> Seconds {
        self.recording
            .as_ref()
            .map_or_else(|| self.timeline[step].at, |it| Seconds(it.lines[step].at))
    }

    /// A script that plays one event, pack or sound at time 0.
    #[doc(hidden)]
    pub fn playing(name: &str, pitch: Pitch, looping: bool) -> Self {
        let play = PlayStep {
            placing: Placing { pitch, ..Placing::default() },
            looping,
            ..PlayStep::default()
        };
        Self {
            timeline: vec![Step { at: Seconds(0.0), action: Action::Play(name.to_owned(), play) }],
            ..Self::default()
        }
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

#[derive(Clone, Debug, Default, PartialEq)]
struct RigSetup {
    profile: Option<String>,
    position: Option<Position>,
    state: Vec<String>,
}

json_object!(RigSetup { optional "profile" => profile, optional "position" => position, optional "state" => state });
