//! Changing and stopping what earlier steps have named.

use foley_core::{Gain, Pitch, Position, Refusal, Seconds, definition::Fade};
use foley_engine::Engine;
use foley_json::internal::Form;

use super::Family;
use crate::{
    bindings::{Bindings, Handle},
    names::NameCheck,
};

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) enum InstanceStep {
    /// Stops this instance, emitter, submitted post or speech.
    Stop(String, StopFade),
    /// Lets this instance, emitter or submitted post come to its own end.
    Finish(String),
    /// Pauses this instance or speech.
    Pause(String, Ramp),
    /// Resumes this instance or speech.
    Resume(String, Ramp),
    /// Moves the playhead of this instance.
    Seek(String, SeekTarget),
    /// Changes this instance or emitter, or moves this trigger.
    Set(String, Values),
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct StopFade {
    /// The fade, in place of the clips' own.
    pub fade: Option<Fade>,
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct Ramp {
    /// How long it takes.
    pub fade: Option<Seconds>,
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct SeekTarget {
    /// The time since its start.
    #[form(required)]
    to: Seconds,
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct Values {
    /// Its volume.
    volume: Option<Gain>,
    /// Its pitch.
    pitch: Option<Pitch>,
    /// Where it is.
    position: Option<Position>,
    /// The way that its cone faces.
    direction: Option<Position>,
    /// How occluded it is, from 0 for clear to 1 for behind a wall.
    occlusion: Option<f32>,
    /// How obstructed it is, from 0 for clear to 1 for behind a pillar. That leaves its sends alone.
    obstruction: Option<f32>,
    /// How long its volume, pitch, occlusion and obstruction take to move.
    fade: Seconds,
}

impl Values {
    fn set(&self, name: &str, engine: &mut Engine, bindings: &Bindings) -> Result<(), Refusal> {
        match bindings.handles.get(name)? {
            Handle::Emitter(id)
                if self.pitch.is_none() && self.occlusion.or(self.obstruction).is_none() =>
            {
                let mut emitter = engine.emitter_mut(id);
                self.volume.map(|volume| emitter.set_volume(volume, self.fade)).transpose()?;
                self.position.map(|position| emitter.set_position(position)).transpose()?;
                self.direction.map(|direction| emitter.set_direction(direction)).transpose()?;
            }
            Handle::Trigger(id) => engine.trigger_mut(id).set_position(
                self.position.ok_or_else(|| bindings.is_not(name, "an instance or an emitter"))?,
            )?,
            Handle::Emitter(_) | Handle::Instance(_) | Handle::Playing(_) | Handle::Speech(_) => {
                let id = bindings.instance(engine, name)?;
                self.volume.map(|volume| engine.set_volume(id, volume, self.fade)).transpose()?;
                self.pitch.map(|pitch| engine.set_pitch(id, pitch, self.fade)).transpose()?;
                self.position.map(|position| engine.set_position(id, position)).transpose()?;
                self.direction.map(|direction| engine.set_direction(id, direction)).transpose()?;
                self.occlusion
                    .map(|amount| engine.set_occlusion(id, amount, self.fade))
                    .transpose()?;
                self.obstruction
                    .map(|amount| engine.set_obstruction(id, amount, self.fade))
                    .transpose()?;
            }
        }
        Ok(())
    }
}

fn stop(
    name: &str,
    fade: Option<Fade>,
    engine: &mut Engine,
    bindings: &Bindings,
) -> Result<(), Refusal> {
    match (bindings.handles.get(name)?, fade) {
        (Handle::Instance(id), None) => engine.stop(id),
        (Handle::Instance(id), Some(fade)) => engine.fade_out(id, fade),
        (Handle::Emitter(id), None) => engine.emitter_mut(id).stop()?,
        (Handle::Emitter(id), Some(fade)) => engine.emitter_mut(id).fade_out(fade.time)?,
        (Handle::Playing(id), fade) => engine.submitter().stop(id, fade.map(|fade| fade.time))?,
        (Handle::Speech(id), _) => engine.stop_speech(id),
        (Handle::Trigger(_), _) => {
            return Err(bindings.is_not(name, "an instance, an emitter or a post"));
        }
    }
    Ok(())
}

impl Family for InstanceStep {
    fn check(&self, names: &mut NameCheck<'_>) {
        match self {
            Self::Stop(name, _) => names.handle("stop", name),
            Self::Finish(name) => names.handle("finish", name),
            Self::Pause(name, _) => names.handle("pause", name),
            Self::Resume(name, _) => names.handle("resume", name),
            Self::Seek(name, _) => names.handle("seek", name),
            Self::Set(name, _) => names.handle("set", name),
        }
    }

    fn run(&self, engine: &mut Engine, bindings: &mut Bindings) -> Result<(), Refusal> {
        match self {
            Self::Stop(name, StopFade { fade }) => stop(name, *fade, engine, bindings),
            Self::Finish(name) => match bindings.handles.get(name)? {
                Handle::Emitter(id) => engine.emitter_mut(id).finish(),
                _ => bindings.instance(engine, name).map(|id| engine.finish(id)),
            },
            Self::Pause(name, Ramp { fade }) => match bindings.handles.get(name)? {
                Handle::Speech(speech) => engine.pause_speech(speech),
                _ => engine.pause(bindings.instance(engine, name)?, fade.unwrap_or_default()),
            },
            Self::Resume(name, Ramp { fade }) => match bindings.handles.get(name)? {
                Handle::Speech(speech) => engine.resume_speech(speech),
                _ => engine.resume(bindings.instance(engine, name)?, fade.unwrap_or_default()),
            },
            Self::Seek(name, SeekTarget { to }) => {
                engine.seek(bindings.instance(engine, name)?, *to)
            }
            Self::Set(name, values) => values.set(name, engine, bindings),
        }
    }
}
