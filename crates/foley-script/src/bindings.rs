//! What a script's own names stand for while it plays.

use std::{cell::Cell, collections::HashMap};

use foley_core::{AnchorId, InstanceId, Problem, Problems, Refusal, limits};
use foley_engine::{
    EmitterId, Engine, MusicPlace, ObjectId, PlayingId, RigId, Said, SpeechId, TriggerId,
    internal::EngineExt,
};

use crate::step::{Feed, ListenerChange};

/// What `as` can name.
#[derive(Clone, Copy)]
pub(crate) enum Handle {
    Instance(InstanceId),
    Emitter(EmitterId),
    Trigger(TriggerId),
    Playing(PlayingId),
    Speech(SpeechId),
}

/// The things of one kind that steps have made.
pub(crate) struct Named<T>(HashMap<String, T>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Copy> Named<T> {
    /// Names were checked before the script began, so one that is missing was refused or removed.
    pub fn get(&self, name: &str) -> Result<T, Refusal> {
        self.0.get(name).copied().ok_or(Refusal::Stale)
    }

    pub fn insert(&mut self, name: &str, thing: T) {
        self.0.insert(name.to_owned(), thing);
    }

    pub fn remove(&mut self, name: &str) -> Result<T, Refusal> {
        self.0.remove(name).ok_or(Refusal::Stale)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

#[derive(Default)]
pub(crate) struct Bindings {
    pub rigs: Named<RigId>,
    pub handles: Named<Handle>,
    pub objects: Named<ObjectId>,
    /// Each portal as its steps have left it.
    pub portals: HashMap<String, foley_core::definition::Portal>,
    pub anchors: Named<AnchorId>,
    pub places: HashMap<String, MusicPlace>,
    pub saves: HashMap<String, Said>,
    pub feeds: Vec<Feed>,
    /// Each listener as the steps so far have left it.
    pub listeners: [ListenerChange; limits::LISTENERS],
    /// Faults that say more than a refusal can.
    pub problems: Problems,
    /// Why the latest step was refused, if it gave a name to the wrong kind of step.
    pub misuse: Cell<Option<String>>,
}

impl Bindings {
    /// Its problems, placed in the step at `index`.
    pub fn take_problems(&mut self, index: usize) -> impl Iterator<Item = Problem> + use<> {
        std::mem::take(&mut self.problems).into_iter().map(move |mut problem| {
            problem.place =
                format!("timeline[{index}].{}", problem.place).trim_end_matches('.').to_owned();
            problem
        })
    }

    /// After a refusal a name keeps its earlier instance, so a loop started twice can be stopped.
    pub fn name(&mut self, name: Option<&str>, handle: Handle) {
        if let Some(name) = name {
            self.handles.insert(name, handle);
        }
    }

    /// The refusal for a step that needs `name` to be something that it is not.
    pub fn is_not(&self, name: &str, wanted: &str) -> Refusal {
        let kind = match self.handles.get(name) {
            Ok(Handle::Emitter(_)) => "an emitter",
            Ok(Handle::Trigger(_)) => "a trigger",
            Ok(Handle::Playing(_)) => "a submitted post",
            Ok(Handle::Speech(_)) => "a speech",
            Ok(Handle::Instance(_)) | Err(_) => "an instance",
        };
        self.misuse.set(Some(format!("{name:?} is {kind}, and this step is for {wanted}")));
        Refusal::UnknownName
    }

    /// The instance that `name` is, or that its submitted post has become.
    pub fn instance(&self, engine: &Engine, name: &str) -> Result<InstanceId, Refusal> {
        match self.handles.get(name)? {
            Handle::Instance(id) => Ok(id),
            Handle::Playing(id) => engine.instance_of(id).ok_or(Refusal::Stale),
            Handle::Emitter(_) | Handle::Trigger(_) | Handle::Speech(_) => {
                Err(self.is_not(name, "an instance"))
            }
        }
    }
}
