//! What the page's buttons and sliders ask of an engine, as a game would.

use foley::{
    BusChange, Engine, InstanceId, Play, Refusal, Request, RigId, definition::ParameterValue,
};
use foley_engine::internal::EngineExt;
use serde::Deserialize;

#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub(super) enum Setting {
    Number(f32),
    Label(String),
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Action {
    Fire,
    /// Fires, and starts it over if it would end.
    Hold,
    Finish,
    Stop,
    Parameter(String, Setting),
    Position([f64; 3]),
    Stinger(String),
    Post {
        event: String,
        state: Vec<String>,
        surface: Option<String>,
    },
    /// Fades it in, or out.
    Snapshot(String, bool),
    Solo(String, bool),
}

/// One rig, and all that it has started.
pub(super) struct Hand {
    /// The event, pack or sound that it fires.
    name: String,
    rig: RigId,
    pub started: Vec<InstanceId>,
}

impl Hand {
    pub fn new(engine: &mut Engine, name: &str, profile: Option<&str>) -> Result<Self, Refusal> {
        Ok(Self {
            name: name.to_owned(),
            rig: engine.add_script_rig("studio", profile)?,
            started: Vec::new(),
        })
    }

    pub fn run(&mut self, engine: &mut Engine, action: &Action) -> Result<(), Refusal> {
        self.started.retain(|id| engine.is_alive(*id));
        match action {
            Action::Fire | Action::Hold => {
                let play = Play::new(&self.name).looping(matches!(action, Action::Hold));
                self.started.push(engine.rig_mut(self.rig)?.play(play)?);
            }
            Action::Post { event, state, surface } => {
                let mut request = Request::new(event);
                request.state = Some(engine.tags().state(state).map_err(|_| Refusal::UnknownName)?);
                request.surface = surface.as_ref().map(Into::into);
                self.started.push(engine.post(self.rig, request)?);
            }
            Action::Finish => self.started.iter().for_each(|id| engine.finish(*id)),
            Action::Stop => engine.stop_bus("master", None)?,
            Action::Parameter(name, Setting::Number(value)) => {
                engine.set_parameter(name, *value)?
            }
            Action::Parameter(name, Setting::Label(label)) => {
                engine.set_parameter(name, ParameterValue::Label(label.into()))?
            }
            Action::Position(position) => engine.rig_mut(self.rig)?.set_position(*position)?,
            Action::Stinger(name) => {
                engine.stinger(*self.started.last().ok_or(Refusal::Stale)?, name)?
            }
            Action::Snapshot(name, true) => engine.start_snapshot(name)?,
            Action::Snapshot(name, false) => engine.release_snapshot(name)?,
            Action::Solo(bus, is_on) => engine.change_bus(bus, BusChange::Solo(*is_on))?,
        }
        Ok(())
    }
}
