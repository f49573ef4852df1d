//! Checking every name in a script before any of it plays.

use std::collections::BTreeSet;

use foley_core::{
    Problems, Refusal,
    definition::{EventRef, ParameterValue},
    did_you_mean,
};

use super::{
    Script,
    step::{Action, Placing, Step},
};
use crate::Engine;

/// A name that fits nothing is an error in the script. One that fits something broken is only a
/// warning: that step is refused, and the rest plays.
pub(super) fn check(script: &Script, order: &[usize], engine: &mut Engine) -> Problems {
    let mut names = Names {
        buses: engine.buses().map(str::to_owned).collect(),
        rigs: script.rigs.keys().cloned().collect(),
        handles: BTreeSet::new(),
        anchors: BTreeSet::new(),
        objects: BTreeSet::new(),
        engine,
        place: String::new(),
        problems: Problems::default(),
    };
    for (name, rig) in &script.rigs {
        names.place = format!("rigs.{name}");
        rig.profile.iter().for_each(|profile| names.profile(profile));
        names.tags(&rig.state);
    }
    for index in order {
        names.place = format!("timeline[{index}]");
        names.step(&script.timeline[*index]);
    }
    names.problems
}

struct Names<'a> {
    engine: &'a mut Engine,
    buses: BTreeSet<String>,
    rigs: BTreeSet<String>,
    handles: BTreeSet<String>,
    anchors: BTreeSet<String>,
    objects: BTreeSet<String>,
    place: String,
    problems: Problems,
}

fn missing(noun: &str, name: &str, known: &BTreeSet<String>) -> Option<String> {
    (!known.contains(name)).then(|| format!("no {noun} {name:?}{}", did_you_mean(name, known)))
}

impl Names<'_> {
    fn error(&mut self, key: &str, cause: Option<String>) {
        cause
            .into_iter()
            .for_each(|cause| self.problems.error(format!("{}.{key}", self.place), cause));
    }

    fn step(&mut self, step: &Step) {
        match &step.action {
            Action::Emitter(event, step) => {
                self.event("emitter", event);
                self.handles.extend(step.handle.clone());
            }
            Action::Trigger(name, step) => {
                step.rules.iter().enumerate().for_each(|(index, rule)| {
                    self.event(&format!("rules[{index}].event"), &rule.event)
                });
                self.handles.insert(name.clone());
            }
            Action::Start(handle, _) => self.handle("start", handle),
            Action::Unlink(handle, _) => self.handle("unlink", handle),
            Action::Message(_, step) => self.handle("to", &step.to),
            Action::Object(name, step) if step.remove => self.object(name),
            Action::Object(name, _) => drop(self.objects.insert(name.clone())),
            Action::Submit(name, step) => {
                self.playable("submit", name);
                self.object(&step.object);
                self.handles.extend(step.handle.clone());
            }
            Action::LoadBank(name, _) => self.bank("loadBank", name),
            Action::UnloadBank(name, _) => self.bank("unloadBank", name),
            Action::Play(name, play) => {
                self.playable("play", name);
                play.rig.iter().for_each(|rig| self.rig(rig));
                play.bus.iter().for_each(|bus| self.bus("bus", bus));
                play.sync.iter().for_each(|sync| self.handle("sync.to", &sync.to));
                play.parameters
                    .iter()
                    .for_each(|(name, value)| self.parameter("parameters", name, value));
                self.placing(&play.placing);
            }
            Action::Post(_, post) | Action::StartLoop(_, post) => {
                self.rig(&post.rig);
                post.state.iter().for_each(|state| self.tags(state));
                self.placing(&post.placing);
            }
            Action::StopLoop(_, on) => self.rig(&on.rig),
            Action::Stop(handle, _) => self.handle("stop", handle),
            Action::Pause(handle, _) => self.handle("pause", handle),
            Action::Resume(handle, _) => self.handle("resume", handle),
            Action::Seek(handle, _) => self.handle("seek", handle),
            Action::Set(handle, _) => self.handle("set", handle),
            Action::Listener(..) | Action::Pump(..) => {}
            Action::Anchor(name, anchor) if anchor.remove => self.anchor("anchor", name),
            Action::Anchor(name, _) => drop(self.anchors.insert(name.clone())),
            Action::Parameter(name, setting) => {
                setting.value.iter().for_each(|value| self.parameter("parameter", name, value));
                setting.instance.iter().for_each(|handle| self.handle("instance", handle));
                setting.rig.iter().for_each(|rig| self.rig(rig));
                setting.object.iter().for_each(|object| self.object(object));
            }
            Action::Snapshot(name, _) => self.snapshot("snapshot", name),
            Action::Release(name, _) => self.snapshot("release", name),
            Action::AddBus(bus, _) => drop(self.buses.insert(bus.name.clone())),
            Action::RemoveBus(name, _) => self.bus("removeBus", name),
            Action::StopAll(name, _) => self.bus("stopAll", name),
            Action::Bus(name, _) => self.bus("bus", name),
            Action::Rig(name, change) => {
                self.rig(name);
                change.profile.iter().for_each(|profile| self.profile(profile));
                change.state.iter().for_each(|state| self.tags(state));
                change
                    .socket
                    .iter()
                    .filter(|socket| !socket.is_empty())
                    .for_each(|socket| self.anchor("socket", socket));
            }
        }
    }

    fn placing(&mut self, placing: &Placing) {
        placing.parent.iter().for_each(|parent| self.anchor("parent", parent));
        self.handles.extend(placing.handle.clone());
    }

    fn event(&mut self, key: &str, event: &EventRef) {
        match event {
            EventRef::Named(name) => self.playable(key, name),
            inline => {
                for fault in self.engine.load_ref(inline).err().into_iter().flatten() {
                    self.error(
                        format!("{key}.{}", fault.place).trim_end_matches('.'),
                        Some(fault.message),
                    );
                }
            }
        }
    }

    fn object(&mut self, name: &str) {
        self.error("object", missing("earlier step makes the object", name, &self.objects));
    }

    fn bank(&mut self, key: &str, name: &str) {
        let banks: BTreeSet<_> = self.engine.banks().map(str::to_owned).collect();
        let advice =
            if banks.is_empty() { "; the script's project is not a folder of banks" } else { "" };
        self.error(key, missing("bank", name, &banks).map(|cause| cause + advice));
    }

    fn playable(&mut self, key: &str, name: &str) {
        match self.engine.stage.catalog.load(name) {
            Ok(_) => {}
            Err((Refusal::UnknownName | Refusal::AmbiguousName, causes)) => {
                self.error(key, Some(causes.to_string()))
            }
            Err((_, causes)) => {
                let cause = causes.iter().map(ToString::to_string).next().unwrap_or_default();
                self.problems.warn(
                    format!("{}.{key}", self.place),
                    format!("{name:?} cannot play: {cause}"),
                );
            }
        }
    }

    fn profile(&mut self, name: &str) {
        let catalog = &self.engine.stage.catalog;
        if !catalog.project.profiles.contains(name) {
            self.error("profile", catalog.project.profiles.get(name).err().map(|it| it.message));
        } else if catalog.table(name).is_err() {
            self.problems.warn(
                format!("{}.profile", self.place),
                format!("the profile {name:?} has errors, so it has no entries"),
            );
        }
    }

    fn tags(&mut self, names: &[String]) {
        self.error("state", self.engine.tags().state(names).err().map(|error| error.to_string()));
    }

    fn parameter(&mut self, key: &str, name: &str, value: &ParameterValue<'_>) {
        let settings = &self.engine.stage.catalog.project.settings;
        let cause = match (settings.parameter(name), value) {
            (None, _) => Some(settings.no_parameter(name)),
            (Some((_, parameter)), ParameterValue::Label(label))
                if parameter.number(value).is_err() =>
            {
                Some(format!(
                    "{name:?} has no label {label:?}{}",
                    did_you_mean(label, &parameter.labels)
                ))
            }
            _ => None,
        };
        self.error(key, cause);
    }

    fn snapshot(&mut self, key: &str, name: &str) {
        let snapshots = &self.engine.stage.catalog.project.settings.mixer.snapshots;
        self.error(
            key,
            missing(
                "snapshot",
                name,
                &snapshots.iter().map(|snapshot| snapshot.name.clone()).collect(),
            ),
        );
    }

    fn rig(&mut self, name: &str) {
        self.error("rig", missing("rig is declared as", name, &self.rigs));
    }

    fn bus(&mut self, key: &str, name: &str) {
        self.error(key, missing("bus", name, &self.buses));
    }

    fn handle(&mut self, key: &str, name: &str) {
        self.error(key, missing("earlier step has \"as\":", name, &self.handles));
    }

    fn anchor(&mut self, key: &str, name: &str) {
        self.error(key, missing("earlier step makes the anchor", name, &self.anchors));
    }
}
