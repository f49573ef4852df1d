//! Checking every name in a script before any of it plays.

use std::collections::{BTreeMap, BTreeSet};

use foley_core::{
    Problems, Refusal,
    definition::{EventRef, ParameterValue},
    internal::{SettingsExt, fold_language, language_fallbacks},
    json::Document,
};
use foley_engine::{Engine, internal::EngineExt};
use foley_json::internal::did_you_mean;

use crate::{script::Timeline, step::Family};

/// A name that fits nothing is an error in the script. One that fits something broken is only a
/// warning: that step is refused, and the rest plays.
pub(crate) fn check(
    timeline: &Timeline,
    order: impl Iterator<Item = usize>,
    engine: &mut Engine,
) -> Problems {
    let mut names = NameCheck {
        buses: engine.buses().map(str::to_owned).collect(),
        rigs: timeline.rigs.keys().cloned().collect(),
        handles: BTreeSet::new(),
        anchors: BTreeSet::new(),
        rooms: BTreeSet::new(),
        portals: BTreeSet::new(),
        objects: BTreeSet::new(),
        places: BTreeSet::new(),
        saves: BTreeSet::new(),
        sources: BTreeSet::new(),
        played: BTreeMap::new(),
        engine,
        place: String::new(),
        problems: Problems::default(),
    };
    for (name, rig) in &timeline.rigs {
        names.place = format!("rigs.{name}");
        rig.check(&mut names);
    }
    for index in order {
        names.place = format!("timeline[{index}]");
        timeline.steps[index].action.check(&mut names);
    }
    names.problems
}

/// The names that the steps so far have made, and what has been found wrong.
pub(crate) struct NameCheck<'a> {
    engine: &'a mut Engine,
    pub buses: BTreeSet<String>,
    rigs: BTreeSet<String>,
    pub handles: BTreeSet<String>,
    pub anchors: BTreeSet<String>,
    pub rooms: BTreeSet<String>,
    pub portals: BTreeSet<String>,
    pub objects: BTreeSet<String>,
    pub places: BTreeSet<String>,
    pub saves: BTreeSet<String>,
    pub sources: BTreeSet<String>,
    /// What each handle plays, if it was played by name.
    pub played: BTreeMap<String, String>,
    place: String,
    problems: Problems,
}

fn missing(noun: &str, name: &str, known: &BTreeSet<String>) -> Option<String> {
    (!known.contains(name)).then(|| format!("no {noun} {name:?}{}", did_you_mean(name, known)))
}

impl NameCheck<'_> {
    pub fn error(&mut self, key: &str, cause: Option<String>) {
        if let Some(cause) = cause {
            self.problems.error(format!("{}.{key}", self.place), cause);
        }
    }

    pub fn event(&mut self, key: &str, event: &EventRef) {
        match event {
            EventRef::Named(name) => self.playable(key, name),
            inline => {
                for fault in self.engine.catalog().load_ref(inline).err().into_iter().flatten() {
                    self.error(
                        format!("{key}.{}", fault.place).trim_end_matches('.'),
                        Some(fault.message),
                    );
                }
            }
        }
    }

    pub fn object(&mut self, name: &str) {
        self.error("object", missing("earlier step makes the object", name, &self.objects));
    }

    pub fn bank(&mut self, key: &str, name: &str) {
        let banks: BTreeSet<_> = self.engine.banks().map(str::to_owned).collect();
        let advice =
            if banks.is_empty() { "; the script's project is not a folder of banks" } else { "" };
        self.error(key, missing("bank", name, &banks).map(|cause| cause + advice));
    }

    pub fn playable(&mut self, key: &str, name: &str) {
        match self.engine.catalog().load(name) {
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

    pub fn profile(&mut self, name: &str) {
        let catalog = self.engine.catalog();
        if !catalog.project.profiles.contains(name) {
            let cause = catalog.project.profiles.get(name).err().map(|it| it.message);
            self.error("profile", cause);
        } else if catalog.table(name).is_err() {
            self.problems.warn(
                format!("{}.profile", self.place),
                format!("the profile {name:?} has errors, so it has no entries"),
            );
        }
    }

    pub fn tags(&mut self, names: &[String]) {
        self.error("state", self.engine.tags().state(names).err().map(|error| error.to_string()));
    }

    pub fn parameter(&mut self, key: &str, name: &str, value: &ParameterValue<'_>) {
        let settings = &self.engine.catalog().project.settings;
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

    pub fn snapshot(&mut self, key: &str, name: &str) {
        let snapshots = &self.engine.catalog().project.settings.mixer.snapshots;
        let known = snapshots.iter().map(|snapshot| snapshot.name.clone()).collect();
        self.error(key, missing("snapshot", name, &known));
    }

    pub fn rig(&mut self, name: &str) {
        self.error("rig", missing("rig is declared as", name, &self.rigs));
    }

    pub fn bus(&mut self, key: &str, name: &str) {
        self.error(key, missing("bus", name, &self.buses));
    }

    pub fn handle(&mut self, key: &str, name: &str) {
        self.error(key, missing("earlier step has \"as\":", name, &self.handles));
    }

    pub fn music_place(&mut self, name: &str) {
        self.error("restore", missing("earlier step saves the place", name, &self.places));
    }

    pub fn line(&mut self, name: &str, from: Option<&str>) {
        let cause = self.engine.catalog().no_line(name, from);
        self.error("say", cause);
    }

    /// A language that the project lacks falls back to its own, and so is only a warning.
    pub fn language(&mut self, key: &str, tag: &str) {
        let known = self.engine.languages();
        let tried = language_fallbacks(tag, "");
        if !known.iter().any(|own| tried.contains(&fold_language(own))) {
            let cause =
                format!("the project has nothing in {tag:?}, so it falls back to {:?}", known[0]);
            self.problems.warn(format!("{}.{key}", self.place), cause + &did_you_mean(tag, &known));
        }
    }

    pub fn save(&mut self, name: &str) {
        self.error("restoreSaid", missing("earlier step saves as", name, &self.saves));
    }

    pub fn sound(&mut self, id: &str) {
        let cause = self.engine.catalog().project.sounds.sound(id).err().map(|it| it.message);
        self.error("sound", cause);
    }

    pub fn source(&mut self, name: &str) {
        self.error("closeLive", missing("earlier step feeds", name, &self.sources));
    }

    pub fn stinger(&mut self, name: &str, handle: &str) {
        let catalog = self.engine.catalog();
        let playable = self.played.get(handle).and_then(|event| catalog.load(event).ok());
        if let Some(graph) = playable.and_then(|id| catalog.graph(id).ok()) {
            let known = graph.stingers.iter().map(ToString::to_string).collect();
            self.error("stinger", missing("stinger", name, &known));
        }
    }

    pub fn room(&mut self, key: &str, name: &str) {
        self.error(key, missing("earlier step makes the room", name, &self.rooms));
    }

    pub fn portal(&mut self, name: &str) {
        let advice = |cause| cause + "; a new one needs \"between\"";
        self.error(
            "portal",
            missing("earlier step makes the portal", name, &self.portals).map(advice),
        );
    }

    /// Reports what a file of it would be refused for.
    pub fn validate(&mut self, definition: &impl Document) {
        for fault in definition.validate() {
            self.error(&fault.place, Some(fault.message));
        }
    }

    pub fn anchor(&mut self, key: &str, name: &str) {
        self.error(key, missing("earlier step makes the anchor", name, &self.anchors));
    }
}
