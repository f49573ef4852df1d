//! Carrying out a script's steps.

use std::{collections::HashMap, sync::Arc};

use foley_core::{AnchorId, Fallback, InstanceId, Problems, Refusal, Request, Seconds, State};
use foley_mixer::BusChange;
use foley_resolve::{BoundTable, Table};
use foley_voice::Grid;

use super::{
    Script,
    step::{Action, BusStep, ListenerStep, On, Placing, PlayStep, PostStep, RigStep},
};
use crate::{Engine, Play, RigId};

/// What a script's own names stand for.
#[derive(Default)]
pub(super) struct Cast {
    rigs: HashMap<String, RigId>,
    handles: HashMap<String, InstanceId>,
    anchors: HashMap<String, AnchorId>,
    listener: ListenerStep,
    /// Faults that say more than a refusal can.
    pub problems: Problems,
}

fn state(engine: &Engine, names: &[String]) -> Result<State, Refusal> {
    engine.tags().state(names).map_err(|_| Refusal::UnknownName)
}

fn known<T: Copy>(names: &HashMap<String, T>, name: &str) -> Result<T, Refusal> {
    names.get(name).copied().ok_or(Refusal::Stale)
}

impl Cast {
    pub fn new(script: &Script, engine: &mut Engine) -> Result<Self, Refusal> {
        let mut cast = Self::default();
        for (name, setup) in &script.rigs {
            let table =
                setup.profile.as_ref().and_then(|profile| engine.stage.catalog.table(profile).ok());
            let empty =
                || Arc::new(BoundTable::new(Table::default(), |_, _| Err(Refusal::NoEntry)));
            cast.rigs.insert(name.clone(), engine.add_rig(name, table.unwrap_or_else(empty)));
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
        let instance = |handle: &str| known(&self.handles, handle);
        match action {
            Action::Play(name, play) | Action::Emitter(name, play) => {
                let outcome = self.play(engine, name, play);
                self.name(&play.placing, outcome)?;
            }
            Action::Post(event, post) | Action::StartLoop(event, post) => {
                let (rig, request) =
                    (known(&self.rigs, &post.rig)?, self.request(engine, event, post)?);
                let is_post = matches!(action, Action::Post(..));
                self.name(
                    &post.placing,
                    if is_post {
                        engine.post(rig, request)
                    } else {
                        engine.start_loop(rig, request)
                    },
                )?;
            }
            Action::StopLoop(event, on) => {
                engine.stop_loop(known(&self.rigs, &on.rig)?, event);
            }
            Action::Stop(handle, how) => engine.stop_instance(instance(handle)?, how.fade),
            Action::Pause(handle, how) => {
                engine.pause(instance(handle)?, how.fade.unwrap_or_default())?
            }
            Action::Resume(handle, how) => {
                engine.resume(instance(handle)?, how.fade.unwrap_or_default())?
            }
            Action::Seek(handle, seek) => engine.seek(instance(handle)?, seek.to)?,
            Action::Set(handle, set) => {
                let instance = instance(handle)?;
                set.volume
                    .map(|volume| engine.set_volume(instance, volume, set.fade))
                    .transpose()?;
                set.pitch.map(|pitch| engine.set_pitch(instance, pitch, set.fade)).transpose()?;
                set.position.map(|position| engine.set_position(instance, position)).transpose()?;
            }
            Action::Listener(change, _) => {
                let changed = change.after(&self.listener);
                engine.set_listener(changed.listener())?;
                self.listener = changed;
            }
            Action::Anchor(name, change) => match known(&self.anchors, name) {
                _ if change.remove => {
                    engine.remove_anchor(self.anchors.remove(name).ok_or(Refusal::Stale)?)
                }
                Ok(anchor) => engine.move_anchor(anchor, change.position)?,
                Err(_) => {
                    self.anchors.insert(name.clone(), engine.add_anchor(change.position)?);
                }
            },
            Action::Parameter(name, setting) => {
                let value = setting.value.clone().ok_or(Refusal::InvalidNumber)?;
                match (&setting.instance, &setting.rig) {
                    (Some(handle), _) => {
                        engine.set_instance_parameter(instance(handle)?, name, value)?
                    }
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
                self.problems.extend(engine.add_bus(bus).unwrap_or_else(|errors| errors))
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

    /// After a refusal the handle keeps its earlier instance, so a loop started twice can be stopped.
    fn name(
        &mut self,
        placing: &Placing,
        outcome: Result<InstanceId, Refusal>,
    ) -> Result<(), Refusal> {
        let instance = outcome?;
        self.handles.extend(placing.handle.clone().map(|handle| (handle, instance)));
        Ok(())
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
            .fade_in(step.fade_in)
            .offset(step.offset)
            .parameters(&parameters);
        (play.launch.position, play.launch.parent) =
            (step.placing.position, self.parent(&step.placing)?);
        play.bus = step.bus.as_ref().map(Into::into);
        if let Some(sync) = &step.sync {
            play = play.sync_to(
                known(&self.handles, &sync.to)?,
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
