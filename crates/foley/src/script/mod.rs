//! Scripts: timelines of commands, for demos, tests and recordings.

mod names;
mod player;
mod run;
mod step;
mod world;

use std::collections::BTreeMap;

use foley_core::{Pitch, Position, Seconds, json::Document, json_object, serde_document};

pub use player::ScriptPlayer;
use step::{Action, Placing, PlayStep, Step};

/// A timeline of commands. Read and write it with [`Document`]; play it with a [`ScriptPlayer`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    project: Option<String>,
    seconds: Option<Seconds>,
    rigs: BTreeMap<String, RigSetup>,
    timeline: Vec<Step>,
}

json_object!(Script {
    optional "project" => project,
    optional "seconds" => seconds,
    optional "rigs" => rigs,
    required "timeline" => timeline,
});

impl Document for Script {
    const FORMAT: u32 = 1;
}

serde_document!(Script);

impl Script {
    /// A script that plays one event, pack or sound at time 0.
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
