//! Emitters and triggers.

use foley_core::{
    Gain, Metres, Position, Problems, Refusal,
    definition::{Emitter, EmitterShape, EventRef, Rule, Trigger},
    json::Document,
};
use foley_engine::{EmitterId, Engine};
use foley_json::internal::Form;

use super::Family;
use crate::{
    bindings::{Bindings, Handle},
    names::NameCheck,
};

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) enum WorldStep {
    /// Adds an emitter that plays this: the name of an event, a pack or a sound, or an event in place.
    Emitter(EventRef, EmitterOptions),
    /// Plays this emitter.
    Start(String),
    /// Adds a trigger with this name.
    Trigger(String, TriggerOptions),
    /// Sends this message to a trigger.
    Message(String, Recipient),
    /// Removes this emitter or trigger.
    Unlink(String),
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct EmitterOptions {
    /// A name for the emitter, for later steps.
    #[form(key = "as")]
    handle: Option<String>,
    /// Where it is.
    position: Position,
    /// The way that its cone faces.
    direction: Option<Position>,
    /// Whether it plays as soon as it is added.
    #[form(default = true)]
    autoplay: bool,
    /// Its volume.
    volume: Gain,
    /// How large it is. A larger one is occluded more gradually.
    #[form(default = Emitter::DEFAULT_RADIUS)]
    source_radius: Metres,
    /// Whether walls occlude it.
    acoustic: bool,
    /// What it fills, around its position. It is heard from its nearest part.
    shape: Option<EmitterShape>,
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct TriggerOptions {
    /// What each message plays.
    #[form(required)]
    rules: Vec<Rule>,
    /// Where it is.
    position: Position,
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct Recipient {
    /// The trigger.
    #[form(required)]
    to: String,
}

impl EmitterOptions {
    fn add(&self, event: &EventRef, engine: &mut Engine) -> Result<EmitterId, Refusal> {
        let mut saved = Emitter::new(event.clone());
        saved.autoplay = self.autoplay;
        saved.volume = self.volume;
        saved.source_radius = self.source_radius;
        saved.acoustic = self.acoustic;
        saved.shape.clone_from(&self.shape);
        let emit = engine
            .load_emitter(&saved)
            .map_err(|_| Refusal::BadDefinition)?
            .position(self.position);
        engine.add_emitter(self.direction.map_or(emit, |direction| emit.direction(direction)))
    }
}

impl WorldStep {
    /// What a trigger's file would be refused for.
    pub fn validate(&self) -> Problems {
        let Self::Trigger(_, options) = self else { return Problems::default() };
        Trigger::new(options.rules.clone()).validate()
    }
}

impl Family for WorldStep {
    fn check(&self, names: &mut NameCheck<'_>) {
        match self {
            Self::Emitter(event, options) => {
                names.event("emitter", event);
                names.handles.extend(options.handle.clone());
            }
            Self::Start(name) => names.handle("start", name),
            Self::Trigger(name, options) => {
                for (index, rule) in options.rules.iter().enumerate() {
                    names.event(&format!("rules[{index}].event"), &rule.event);
                }
                names.handles.insert(name.clone());
            }
            Self::Message(_, recipient) => names.handle("to", &recipient.to),
            Self::Unlink(name) => names.handle("unlink", name),
        }
    }

    fn run(&self, engine: &mut Engine, bindings: &mut Bindings) -> Result<(), Refusal> {
        match self {
            Self::Emitter(event, options) => {
                bindings
                    .name(options.handle.as_deref(), Handle::Emitter(options.add(event, engine)?));
            }
            Self::Start(name) => {
                let Handle::Emitter(id) = bindings.handles.get(name)? else {
                    return Err(bindings.is_not(name, "an emitter"));
                };
                engine.emitter_mut(id).play()?;
            }
            Self::Trigger(name, options) => {
                let added =
                    engine.add_trigger(&Trigger::new(options.rules.clone()), options.position);
                bindings
                    .handles
                    .insert(name, Handle::Trigger(added.map_err(|_| Refusal::BadDefinition)?));
            }
            Self::Message(message, Recipient { to }) => {
                let Handle::Trigger(id) = bindings.handles.get(to)? else {
                    return Err(bindings.is_not(to, "a trigger"));
                };
                engine.trigger_mut(id).send(message)?;
            }
            Self::Unlink(name) => match bindings.handles.get(name)? {
                Handle::Emitter(id) => engine.remove_emitter(id),
                Handle::Trigger(id) => engine.remove_trigger(id),
                Handle::Instance(_) | Handle::Playing(_) | Handle::Speech(_) => {
                    return Err(bindings.is_not(name, "an emitter or a trigger"));
                }
            },
        }
        Ok(())
    }
}
