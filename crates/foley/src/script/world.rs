//! A script's steps for emitters, triggers and the queue.

use foley_core::{
    Gain, Metres, Position, Refusal,
    definition::{Emitter, EventRef, Rule, Thresholds, Trigger},
    json::{Field, Form, Json, Members, Object},
    json_object,
};
use foley_queue::{Category, Cue, Priority};

use super::{
    run::{Cast, Handle, known},
    step::members,
};
use crate::Engine;

members!(EmitterStep {
    optional "as" => handle: Option<String>,
    optional "position" => position: Position,
    optional "direction" => direction: Option<Position>,
    optional "autoplay" => autoplay: Option<bool>,
    optional "volume" => volume: Gain,
    optional "sourceRadius" => source_radius: Option<Metres>,
    optional "acoustic" => acoustic: bool,
});

members!(TriggerStep { required "rules" => rules: Vec<Rule>, optional "position" => position: Position });

members!(MessageStep { required "to" => to: String });

members!(ObjectStep {
    optional "priority" => priority: Priority,
    optional "position" => position: Option<Position>,
    optional "remove" => remove: bool,
});

members!(SubmitStep {
    required "object" => object: String,
    optional "as" => handle: Option<String>,
    optional "category" => category: Category,
    optional "priority" => priority: Option<Priority>,
    optional "strength" => strength: Gain,
    optional "position" => position: Option<Position>,
});

/// Some of the pump's thresholds. The rest stay as they are.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct PumpStep(Vec<(String, Json)>);

impl Form for PumpStep {
    fn read(field: &Field<'_>) -> Option<Self> {
        Thresholds::read(field)?;
        field.object(|object: &Object<'_>| Self(object.rest(Json::read)))
    }

    fn write(&self) -> Json {
        Json::Object(self.0.clone())
    }
}

impl PumpStep {
    pub fn run(&self, engine: &mut Engine) -> Result<(), Refusal> {
        // Of two members with one key, the first is read.
        let mut members = self.0.clone();
        engine.thresholds().write_members(&mut members);
        let merged = Field::read_root(&Json::Object(members), Thresholds::read).value;
        merged
            .and_then(|thresholds| engine.set_thresholds(thresholds).ok())
            .ok_or(Refusal::InvalidNumber)
    }
}

impl Cast {
    pub(super) fn emitter(
        &mut self,
        engine: &mut Engine,
        event: &EventRef,
        step: &EmitterStep,
    ) -> Result<(), Refusal> {
        let mut saved = Emitter::new(event.clone());
        (saved.autoplay, saved.volume, saved.acoustic) =
            (step.autoplay.unwrap_or(true), step.volume, step.acoustic);
        saved.source_radius = step.source_radius.unwrap_or(saved.source_radius);
        let emit = engine
            .load_emitter(&saved)
            .map_err(|_| Refusal::BadDefinition)?
            .position(step.position);
        let id = engine
            .add_emitter(step.direction.map_or(emit, |direction| emit.direction(direction)))?;
        self.name(&step.handle, Handle::Emitter(id));
        Ok(())
    }

    pub(super) fn trigger(
        &mut self,
        engine: &mut Engine,
        name: &str,
        step: &TriggerStep,
    ) -> Result<(), Refusal> {
        let id = engine.add_trigger(&Trigger::new(step.rules.clone()), step.position);
        self.name(&Some(name.to_owned()), Handle::Trigger(id.map_err(|_| Refusal::BadDefinition)?));
        Ok(())
    }

    pub(super) fn object(
        &mut self,
        engine: &Engine,
        name: &str,
        step: &ObjectStep,
    ) -> Result<(), Refusal> {
        let submitter = engine.submitter();
        if step.remove {
            return submitter.unregister(self.objects.remove(name).ok_or(Refusal::Stale)?);
        }
        let object = known(&self.objects, name).or_else(|_| submitter.register(step.priority))?;
        self.objects.insert(name.to_owned(), object);
        step.position.map_or(Ok(()), |position| submitter.set_position(object, position))
    }

    pub(super) fn submit(
        &mut self,
        engine: &mut Engine,
        name: &str,
        step: &SubmitStep,
    ) -> Result<(), Refusal> {
        let mut cue = Cue::new(engine.stage.catalog.find(name.into())?)
            .category(step.category)
            .strength(step.strength.0);
        cue = step.priority.map_or(cue, |priority| cue.priority(priority));
        cue = step.position.map_or(cue, |position| cue.position(position));
        match engine.submitter().post(known(&self.objects, &step.object)?, cue) {
            Ok(playing) => self.name(&step.handle, Handle::Playing(playing)),
            // A full queue is doing its job, and its counters show it.
            Err(Refusal::Full) => {}
            Err(refusal) => return Err(refusal),
        }
        Ok(())
    }
}
