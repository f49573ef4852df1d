//! What a game's other threads would submit.

use foley_core::{Gain, Position, Refusal, definition::Thresholds};
use foley_engine::{Category, Cue, Engine, Priority, internal::EngineExt};
use foley_json::internal::{Form, Partial};

use super::Family;
use crate::{
    bindings::{Bindings, Handle},
    names::NameCheck,
};

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) enum QueueStep {
    /// Posts this event, pack or sound through the queue.
    Submit(String, SubmitOptions),
    /// Changes the pump's thresholds. What is left out stays as it was.
    Pump(Partial<Thresholds>),
    /// Registers, moves or removes the object with this name.
    Object(String, ObjectOptions),
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct SubmitOptions {
    /// The object that posts it.
    #[form(required)]
    object: String,
    /// A name for the post, for later steps.
    #[form(key = "as")]
    handle: Option<String>,
    /// What kind of sound it is. Impacts merge.
    category: Category,
    /// Its queue; else its object's.
    priority: Option<Priority>,
    /// Its volume. Of impacts that merge, the strongest plays.
    strength: Gain,
    /// Where it is; else where its object is.
    position: Option<Position>,
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct ObjectOptions {
    /// The queue of a new object's commands.
    priority: Priority,
    /// Where it is.
    position: Option<Position>,
    /// Whether it is removed.
    remove: bool,
}

impl SubmitOptions {
    fn submit(
        &self,
        name: &str,
        engine: &mut Engine,
        bindings: &mut Bindings,
    ) -> Result<(), Refusal> {
        let playable = engine.catalog().find(name.into())?;
        let mut cue = Cue::new(playable).category(self.category).strength(self.strength.0);
        cue = self.priority.map_or(cue, |priority| cue.priority(priority));
        cue = self.position.map_or(cue, |position| cue.position(position));
        match engine.submitter().post(bindings.objects.get(&self.object)?, cue) {
            Ok(playing) => bindings.name(self.handle.as_deref(), Handle::Playing(playing)),
            // A full queue is doing its job, and its counters show it.
            Err(Refusal::Full) => {}
            Err(refusal) => return Err(refusal),
        }
        Ok(())
    }
}

impl Family for QueueStep {
    fn check(&self, names: &mut NameCheck<'_>) {
        match self {
            Self::Submit(name, options) => {
                names.playable("submit", name);
                names.object(&options.object);
                names.handles.extend(options.handle.clone());
            }
            Self::Pump(_) => {}
            Self::Object(name, options) if options.remove => names.object(name),
            Self::Object(name, _) => _ = names.objects.insert(name.clone()),
        }
    }

    fn run(&self, engine: &mut Engine, bindings: &mut Bindings) -> Result<(), Refusal> {
        let submitter = engine.submitter();
        match self {
            Self::Submit(name, options) => options.submit(name, engine, bindings),
            Self::Pump(changes) => engine
                .set_thresholds(changes.over(engine.thresholds()))
                .map_err(|_| Refusal::InvalidNumber),
            Self::Object(name, options) if options.remove => {
                submitter.unregister(bindings.objects.remove(name)?)
            }
            Self::Object(name, options) => {
                let object =
                    bindings.objects.get(name).or_else(|_| submitter.register(options.priority))?;
                bindings.objects.insert(name, object);
                options.position.map_or(Ok(()), |position| submitter.set_position(object, position))
            }
        }
    }
}
