//! Rigs, and their requests.

use foley_core::{Fallback, Position, Refusal, Request, State};
use foley_engine::{Engine, internal::EngineExt};
use foley_json::internal::Form;

use super::{Family, play::StartOptions};
use crate::{
    bindings::{Bindings, Handle},
    names::NameCheck,
};

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) enum RigStep {
    /// Posts this id to a rig.
    Post(String, RequestOptions),
    /// Starts a rig's loop for this id.
    StartLoop(String, RequestOptions),
    /// Stops a rig's loop for this id.
    StopLoop(String, OnRig),
    /// Lets a rig's loop for this id come to its own end.
    FinishLoop(String, OnRig),
    /// Changes or removes this rig.
    Rig(String, RigChange),
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct RequestOptions {
    /// The rig.
    #[form(required)]
    rig: String,
    /// The tags to match against; else the rig's own.
    state: Option<Vec<String>>,
    /// What it happened on.
    surface: Option<String>,
    /// Whether broader ids are tried.
    #[form(default = true)]
    fallback: bool,
    /// Whether it is never placed, and plays on while its bus is paused.
    #[form(key = "interface")]
    is_interface: bool,
    #[form(flat)]
    start: StartOptions,
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct OnRig {
    /// The rig.
    #[form(required)]
    rig: String,
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct RigChange {
    /// Its new profile.
    profile: Option<String>,
    /// Where it is.
    position: Option<Position>,
    /// An anchor that its sounds come from, or `""` for none.
    socket: Option<String>,
    /// Its tags.
    state: Option<Vec<String>>,
    /// The speaker whose lines it says, or `""` for none.
    speaker: Option<String>,
    /// Whether it takes requests.
    enabled: Option<bool>,
    /// Whether it is removed.
    remove: bool,
}

/// A rig as a script begins.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(name = "rig")]
pub(crate) struct RigSetup {
    /// Its profile. With none, it can only play by name.
    profile: Option<String>,
    /// Where it is.
    position: Option<Position>,
    /// Its tags.
    state: Vec<String>,
    /// The speaker whose lines it says.
    speaker: Option<String>,
}

fn state(engine: &Engine, names: Option<&[String]>) -> Result<Option<State>, Refusal> {
    names.map(|names| engine.tags().state(names).map_err(|_| Refusal::UnknownName)).transpose()
}

impl RigSetup {
    pub fn check(&self, names: &mut NameCheck<'_>) {
        if let Some(profile) = &self.profile {
            names.profile(profile);
        }
        names.tags(&self.state);
    }

    pub fn add(
        &self,
        name: &str,
        engine: &mut Engine,
        bindings: &mut Bindings,
    ) -> Result<(), Refusal> {
        bindings.rigs.insert(name, engine.add_script_rig(name, self.profile.as_deref())?);
        let change = RigChange {
            position: self.position,
            state: Some(self.state.clone()),
            speaker: self.speaker.clone(),
            ..RigChange::default()
        };
        change.apply(name, engine, bindings)
    }
}

impl RigChange {
    fn apply(&self, name: &str, engine: &mut Engine, bindings: &Bindings) -> Result<(), Refusal> {
        let id = bindings.rigs.get(name)?;
        let state = state(engine, self.state.as_deref())?;
        let mut rig = engine.rig_mut(id)?;
        if let Some(profile) = &self.profile {
            rig.set_profile(profile).map_err(|_| Refusal::BadDefinition)?;
        }
        if let Some(position) = self.position {
            rig.set_position(position)?;
        }
        if let Some(socket) = &self.socket {
            rig.set_socket(bindings.anchors.get(socket).ok());
        }
        if let Some(state) = state {
            rig.set_state(state);
        }
        if let Some(speaker) = &self.speaker {
            rig.set_speaker(Some(speaker));
        }
        if let Some(enabled) = self.enabled {
            rig.set_enabled(enabled);
        }
        if self.remove {
            engine.remove_rig(id);
        }
        Ok(())
    }
}

impl RequestOptions {
    fn request<'a>(
        &'a self,
        event: &'a str,
        engine: &Engine,
        bindings: &Bindings,
    ) -> Result<Request<'a>, Refusal> {
        let mut request = Request::new(event).volume(self.start.volume).pitch(self.start.pitch);
        request.position = self.start.position;
        request.parent = self.start.parent(bindings)?;
        request.state = state(engine, self.state.as_deref())?;
        request.is_interface = self.is_interface;
        request.surface = self.surface.as_ref().map(Into::into);
        Ok(if self.fallback { request } else { request.fallback(Fallback::Exact) })
    }
}

impl Family for RigStep {
    fn check(&self, names: &mut NameCheck<'_>) {
        match self {
            Self::Post(_, options) | Self::StartLoop(_, options) => {
                names.rig(&options.rig);
                names.tags(options.state.as_deref().unwrap_or_default());
                options.start.check(names);
            }
            Self::StopLoop(_, OnRig { rig }) | Self::FinishLoop(_, OnRig { rig }) => names.rig(rig),
            Self::Rig(name, change) => {
                names.rig(name);
                if let Some(profile) = &change.profile {
                    names.profile(profile);
                }
                names.tags(change.state.as_deref().unwrap_or_default());
                if let Some(socket) = change.socket.as_ref().filter(|socket| !socket.is_empty()) {
                    names.anchor("socket", socket);
                }
            }
        }
    }

    fn run(&self, engine: &mut Engine, bindings: &mut Bindings) -> Result<(), Refusal> {
        match self {
            Self::Post(event, options) | Self::StartLoop(event, options) => {
                let (rig, request) =
                    (bindings.rigs.get(&options.rig)?, options.request(event, engine, bindings)?);
                let is_post = matches!(self, Self::Post(..));
                let instance = if is_post {
                    engine.post(rig, request)
                } else {
                    engine.start_loop(rig, request)
                };
                bindings.name(options.start.handle.as_deref(), Handle::Instance(instance?));
            }
            Self::StopLoop(event, OnRig { rig }) => {
                _ = engine.stop_loop(bindings.rigs.get(rig)?, event)
            }
            Self::FinishLoop(event, OnRig { rig }) => {
                _ = engine.finish_loop(bindings.rigs.get(rig)?, event)
            }
            Self::Rig(name, change) => change.apply(name, engine, bindings)?,
        }
        Ok(())
    }
}
