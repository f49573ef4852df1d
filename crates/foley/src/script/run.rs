//! Carrying out a script's steps.

use std::collections::HashMap;

use foley_core::{
    AnchorId, Fallback, InstanceId, Problems, Refusal, Request, Seconds, State, limits,
};
use foley_mixer::BusChange;
use foley_queue::{ObjectId, PlayingId};
use foley_scene::{EmitterId, TriggerId};
use foley_voice::Grid;

use super::{
    Script,
    step::{Action, BusStep, ListenerStep, On, Placing, PlayStep, PostStep, RigStep, SetStep},
};
use crate::{Engine, Play, RigId};

/// What `as` can name.
#[derive(Clone, Copy)]
pub(super) enum Handle {
    Instance(InstanceId),
    Emitter(EmitterId),
    Trigger(TriggerId),
    Playing(PlayingId),
}

/// What a script's own names stand for.
#[derive(Default)]
pub(super) struct Cast {
    rigs: HashMap<String, RigId>,
    handles: HashMap<String, Handle>,
    pub(super) objects: HashMap<String, ObjectId>,
    anchors: HashMap<String, AnchorId>,
    listeners: [ListenerStep; limits::LISTENERS],
    /// Faults that say more than a refusal can.
    pub problems: Problems,
}

fn state(engine: &Engine, names: &[String]) -> Result<State, Refusal> {
    engine.tags().state(names).map_err(|_| Refusal::UnknownName)
}

pub(super) fn known<T: Copy>(names: &HashMap<String, T>, name: &str) -> Result<T, Refusal> {
    names.get(name).copied().ok_or(Refusal::Stale)
}

impl Cast {
    pub fn new(script: &Script, engine: &mut Engine) -> Result<Self, Refusal> {
        let mut cast = Self::default();
        for (name, setup) in &script.rigs {
            cast.rigs.insert(name.clone(), engine.add_rig(name, setup.profile.as_deref()));
            let change = RigStep {
                position: setup.position,
                state: Some(setup.state.clone()),
                ..RigStep::default()
            };
            cast.rig(engine, name, &change)?;
        }
        Ok(cast)
    }

    pub fn run(&mut self, engine: &mut Engine, action: &Action) -> Result<(), Refusal> {
        let handle = |name: &str| known(&self.handles, name);
        match action {
            Action::Play(name, play) => {
                let instance = self.play(engine, name, play)?;
                self.name(&play.placing.handle, Handle::Instance(instance));
            }
            Action::Emitter(event, step) => self.emitter(engine, event, step)?,
            Action::Trigger(name, step) => self.trigger(engine, name, step)?,
            Action::Object(name, step) => self.object(engine, name, step)?,
            Action::Submit(name, step) => self.submit(engine, name, step)?,
            Action::Pump(step, _) => step.run(engine)?,
            Action::Start(name, _) => match handle(name)? {
                Handle::Emitter(id) => engine.emitter_mut(id).play()?,
                _ => return Err(Refusal::UnknownName),
            },
            Action::Message(message, step) => match handle(&step.to)? {
                Handle::Trigger(id) => drop(engine.trigger_mut(id).send(message)?),
                _ => return Err(Refusal::UnknownName),
            },
            Action::Unlink(name, _) => match handle(name)? {
                Handle::Emitter(id) => engine.remove_emitter(id),
                Handle::Trigger(id) => engine.remove_trigger(id),
                _ => return Err(Refusal::UnknownName),
            },
            Action::LoadBank(name, _) if engine.banks().any(|bank| bank == name) => {}
            Action::LoadBank(name, _) => self.problems.extend(
                engine
                    .open_bank(name)
                    .and_then(|bank| engine.load_bank(bank))
                    .err()
                    .into_iter()
                    .flatten(),
            ),
            Action::UnloadBank(name, _) => engine.unload_bank(name)?,
            Action::Post(event, post) | Action::StartLoop(event, post) => {
                let (rig, request) =
                    (known(&self.rigs, &post.rig)?, self.request(engine, event, post)?);
                let is_post = matches!(action, Action::Post(..));
                let instance = if is_post {
                    engine.post(rig, request)?
                } else {
                    engine.start_loop(rig, request)?
                };
                self.name(&post.placing.handle, Handle::Instance(instance));
            }
            Action::StopLoop(event, on) => {
                engine.stop_loop(known(&self.rigs, &on.rig)?, event);
            }
            Action::Stop(name, how) => match (handle(name)?, how.fade) {
                (Handle::Emitter(id), None) => engine.emitter_mut(id).stop()?,
                (Handle::Emitter(id), Some(fade)) => engine.emitter_mut(id).fade_out(fade.time)?,
                (Handle::Playing(id), fade) => {
                    engine.submitter().stop(id, fade.map(|fade| fade.time))?
                }
                (_, fade) => engine.stop_instance(self.instance(engine, name)?, fade),
            },
            Action::Pause(name, how) => {
                engine.pause(self.instance(engine, name)?, how.fade.unwrap_or_default())?
            }
            Action::Resume(name, how) => {
                engine.resume(self.instance(engine, name)?, how.fade.unwrap_or_default())?
            }
            Action::Seek(name, seek) => engine.seek(self.instance(engine, name)?, seek.to)?,
            Action::Set(name, set) => self.set(engine, name, set)?,
            Action::Listener(change, _) => {
                let kept =
                    self.listeners.get_mut(change.index as usize).ok_or(Refusal::InvalidNumber)?;
                let changed = change.after(kept);
                engine.set_nth_listener(
                    change.index as usize,
                    (!change.remove).then(|| changed.listener()),
                )?;
                *kept = changed;
            }
            Action::Anchor(name, change) => match known(&self.anchors, name) {
                _ if change.remove => {
                    engine.remove_anchor(self.anchors.remove(name).ok_or(Refusal::Stale)?)
                }
                Ok(anchor) => engine.set_anchor_position(anchor, change.position)?,
                Err(_) => {
                    self.anchors.insert(name.clone(), engine.add_anchor(change.position)?);
                }
            },
            Action::Parameter(name, setting) => {
                let value = setting.value.clone().ok_or(Refusal::InvalidNumber)?;
                match (&setting.instance, &setting.rig) {
                    _ if setting.object.is_some() => {
                        let (id, number) = engine.stage.parameter(name, &value)?;
                        let object =
                            known(&self.objects, setting.object.as_deref().unwrap_or_default())?;
                        engine.submitter().set_parameter(object, id, number)?
                    }
                    (Some(own), _) => match handle(own)? {
                        Handle::Emitter(id) => engine.emitter_mut(id).set_parameter(name, value)?,
                        _ => engine.set_instance_parameter(
                            self.instance(engine, own)?,
                            name,
                            value,
                        )?,
                    },
                    (_, Some(rig)) => {
                        engine.rig_mut(known(&self.rigs, rig)?)?.set_parameter(name, value)?
                    }
                    _ => engine.set_parameter(name, value)?,
                }
            }
            Action::Snapshot(name, how) => {
                engine.set_snapshot(name, how.intensity.unwrap_or(1.0), how.fade)?
            }
            Action::Release(name, how) => engine.set_snapshot(name, 0.0, how.fade)?,
            Action::AddBus(bus, _) => {
                let problems = engine.add_bus(bus).unwrap_or_else(|errors| errors);
                self.problems.extend(problems.into_iter().map(|mut problem| {
                    problem.place.insert_str(0, "addBus.");
                    problem
                }));
            }
            Action::RemoveBus(name, _) => engine.remove_bus(name)?,
            Action::StopAll(name, how) => engine.stop_bus(name, how.fade)?,
            Action::Bus(name, change) => {
                bus_changes(change).try_for_each(|change| engine.change_bus(name, change))?
            }
            Action::Rig(name, change) => self.rig(engine, name, change)?,
        }
        Ok(())
    }

    /// After a refusal a name keeps its earlier instance, so a loop started twice can be stopped.
    pub(super) fn name(&mut self, name: &Option<String>, handle: Handle) {
        self.handles.extend(name.clone().map(|name| (name, handle)));
    }

    fn instance(&self, engine: &Engine, name: &str) -> Result<InstanceId, Refusal> {
        match known(&self.handles, name)? {
            Handle::Instance(id) => Ok(id),
            Handle::Playing(id) => engine.pump.instance(id).ok_or(Refusal::Stale),
            Handle::Emitter(_) | Handle::Trigger(_) => Err(Refusal::UnknownName),
        }
    }

    fn set(&self, engine: &mut Engine, name: &str, set: &SetStep) -> Result<(), Refusal> {
        match known(&self.handles, name)? {
            Handle::Emitter(id) if set.pitch.is_none() && set.occlusion.is_none() => {
                let mut emitter = engine.emitter_mut(id);
                set.volume.map(|volume| emitter.set_volume(volume, set.fade)).transpose()?;
                set.position.map(|position| emitter.set_position(position)).transpose()?;
                set.direction.map_or(Ok(()), |direction| emitter.set_direction(direction))
            }
            Handle::Trigger(id) => {
                engine.trigger_mut(id).set_position(set.position.ok_or(Refusal::UnknownName)?)
            }
            _ => {
                let instance = self.instance(engine, name)?;
                set.volume
                    .map(|volume| engine.set_volume(instance, volume, set.fade))
                    .transpose()?;
                set.pitch.map(|pitch| engine.set_pitch(instance, pitch, set.fade)).transpose()?;
                set.position.map(|position| engine.set_position(instance, position)).transpose()?;
                set.direction
                    .map(|direction| engine.set_direction(instance, direction))
                    .transpose()?;
                set.occlusion
                    .map_or(Ok(()), |amount| engine.set_occlusion(instance, amount, set.fade))
            }
        }
    }

    fn parent(&self, placing: &Placing) -> Result<Option<AnchorId>, Refusal> {
        placing.parent.as_ref().map(|parent| known(&self.anchors, parent)).transpose()
    }

    fn play(
        &self,
        engine: &mut Engine,
        name: &str,
        step: &PlayStep,
    ) -> Result<InstanceId, Refusal> {
        let parameters: Vec<_> =
            step.parameters.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
        let mut play = Play::new(name).volume(step.placing.volume).pitch(step.placing.pitch);
        play = play
            .looping(step.looping)
            .ignore_pause(step.ignore_pause)
            .fade_in(step.fade_in)
            .offset(step.offset)
            .parameters(&parameters);
        (play.launch.position, play.launch.parent) =
            (step.placing.position, self.parent(&step.placing)?);
        (play.launch.direction, play.launch.occlusion) = (step.direction, step.occlusion);
        play.bus = step.bus.as_ref().map(Into::into);
        if let Some(sync) = &step.sync {
            play = play.sync_to(
                self.instance(engine, &sync.to)?,
                if sync.on == On::Bar { Grid::Bar } else { Grid::Beat },
            );
        }
        match &step.rig {
            Some(rig) => engine.rig_mut(known(&self.rigs, rig)?)?.play(play),
            None => engine.play(play),
        }
    }

    fn request<'a>(
        &self,
        engine: &Engine,
        event: &'a str,
        step: &'a PostStep,
    ) -> Result<Request<'a>, Refusal> {
        let mut request = Request::new(event).volume(step.placing.volume).pitch(step.placing.pitch);
        (request.position, request.parent) = (step.placing.position, self.parent(&step.placing)?);
        request.state = step.state.as_ref().map(|names| state(engine, names)).transpose()?;
        request.is_interface = step.is_interface;
        request.surface = step.surface.as_ref().map(Into::into);
        Ok(if step.fallback == Some(false) { request.fallback(Fallback::Exact) } else { request })
    }

    fn rig(&mut self, engine: &mut Engine, name: &str, change: &RigStep) -> Result<(), Refusal> {
        let id = known(&self.rigs, name)?;
        let state = change.state.as_ref().map(|names| state(engine, names)).transpose()?;
        let mut rig = engine.rig_mut(id)?;
        change
            .profile
            .as_ref()
            .map(|profile| rig.set_profile(profile))
            .transpose()
            .map_err(|_| Refusal::BadDefinition)?;
        change.position.map(|position| rig.set_position(position)).transpose()?;
        change.socket.iter().for_each(|socket| rig.set_socket(known(&self.anchors, socket).ok()));
        state.into_iter().for_each(|state| rig.set_state(state));
        change.enabled.into_iter().for_each(|enabled| rig.set_enabled(enabled));
        if change.remove {
            engine.remove_rig(id);
        }
        Ok(())
    }
}

fn bus_changes(step: &BusStep) -> impl Iterator<Item = BusChange<'_>> {
    let ramp: Seconds = step.fade;
    let single = [
        step.values.volume.map(|volume| BusChange::Volume(volume, ramp)),
        step.player_volume.map(BusChange::PlayerVolume),
        step.mute.map(BusChange::Mute),
        step.solo.map(BusChange::Solo),
        step.paused.map(BusChange::Pause),
    ];
    let sends = step.values.sends.iter().map(move |(to, gain)| BusChange::Send(to, *gain, ramp));
    let effects = step.values.effects.iter().flat_map(move |(effect, settings)| {
        settings.iter().map(move |(key, value)| BusChange::Effect(effect, key, *value, ramp))
    });
    single.into_iter().flatten().chain(sends).chain(effects)
}
