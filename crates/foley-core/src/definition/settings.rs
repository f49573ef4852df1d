//! `foley.json`.

use std::collections::{BTreeMap, HashSet};

use super::{Mixer, Parameter};
use crate::{
    Dimension, Listener, Metres, ParameterId, Position, Tags, did_you_mean,
    json::{Document, Object},
    json_names, json_object, limits, serde_document,
    space::dot,
};

/// What holds for a whole project.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Buses, ducking and snapshots.
    pub mixer: Mixer,
    /// The parameters that events and the mixer may read.
    pub parameters: Vec<Parameter>,
    /// Tags beyond the built-in ones, by dimension.
    pub tags: BTreeMap<String, Vec<String>>,
    /// How the game's coordinates become distances.
    pub space: Space,
    /// Voices that render at once. Beyond it, voices go virtual.
    pub max_voices: u32,
    /// Instances that exist at once. Beyond it, plays are refused.
    pub instance_pool: u32,
    /// Commands that can be on their way to the audio thread. More wait on the game's side.
    pub command_ring: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mixer: Mixer::default(),
            parameters: Vec::new(),
            tags: BTreeMap::new(),
            space: Space::default(),
            max_voices: 256,
            instance_pool: 8192,
            command_ring: 8192,
        }
    }
}

json_object!(Settings {
    flat "" => mixer,
    optional "parameters" => parameters,
    optional "tags" => tags,
    optional "space" => space,
    optional "maxVoices" => max_voices,
    optional "instancePool" => instance_pool,
    optional "commandRing" => command_ring,
} check Settings::check);

impl Settings {
    /// The built-in tags and the project's own.
    pub fn all_tags(&self) -> Tags {
        self.collect_tags(|_, _| {})
    }

    /// The parameter called `name`.
    pub fn parameter(&self, name: &str) -> Option<(ParameterId, &Parameter)> {
        let index = self.parameters.iter().position(|parameter| parameter.name == name)?;
        Some((ParameterId(index as u16), &self.parameters[index]))
    }

    /// The message for a parameter name that [`parameter`](Self::parameter) does not find.
    pub fn no_parameter(&self, name: &str) -> String {
        let hint = did_you_mean(name, self.parameters.iter().map(|parameter| &parameter.name));
        format!("no parameter {name:?} is declared in foley.json{hint}")
    }

    fn collect_tags(&self, mut fault: impl FnMut(String, String)) -> Tags {
        let mut tags = Tags::default();
        for (key, names) in &self.tags {
            let Some((_, dimension)) = Dimension::ALL.into_iter().find(|(name, _)| name == key)
            else {
                let known = Dimension::ALL.map(|(name, _)| name).join(", ");
                fault(format!("tags.{key}"), format!("not a dimension; those are {known}"));
                continue;
            };
            for (index, name) in names.iter().enumerate() {
                if let Err(error) = tags.add(dimension, name) {
                    fault(format!("tags.{key}[{index}]"), error.to_string());
                }
            }
        }
        tags
    }

    fn check(&self, object: &Object<'_>) {
        self.collect_tags(|place, message| object.error(&place, message));
        object.limit("parameters", self.parameters.len(), limits::PARAMETERS);
        check_unique(object, "parameters", ".name", self.parameters.iter().map(|each| &each.name));
        for (key, value, limit) in [
            ("maxVoices", self.max_voices, limits::VOICES),
            ("instancePool", self.instance_pool, limits::INSTANCES),
            ("commandRing", self.command_ring, 1 << 18),
        ] {
            if !(1..=limit).contains(&value) {
                object.error(key, format!("must be from 1 to the limit of {limit}"));
            }
        }
    }
}

impl Document for Settings {
    const FORMAT: u32 = 1;
}

serde_document!(Settings);

/// Reports each name in the list `key` that an earlier one has taken.
pub(super) fn check_unique<'a>(
    object: &Object<'_>,
    key: &str,
    member: &str,
    names: impl Iterator<Item = &'a String>,
) {
    let mut seen = HashSet::new();
    for (index, name) in names.enumerate().filter(|(_, name)| !name.is_empty()) {
        if !seen.insert(name) {
            object.error(&format!("{key}[{index}]{member}"), format!("{name:?} is declared twice"));
        }
    }
}

/// The plane that a 2D game is played in. The third axis is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlatPlane {
    /// Seen from the side, or in screen coordinates.
    Xy,
    /// Seen from above.
    Xz,
}

json_names!(FlatPlane { "xy" => Xy, "xz" => Xz });

/// How the game's coordinates become distances.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Space {
    /// Metres in one unit of the game's coordinates.
    pub distance_scale: f64,
    /// Set for a 2D game.
    pub plane: Option<FlatPlane>,
}

impl Default for Space {
    fn default() -> Self {
        Self { distance_scale: 1.0, plane: None }
    }
}

json_object!(Space {
    optional "distanceScale" => distance_scale,
    optional "plane" => plane,
} check |space: &Space, object: &Object<'_>| if space.distance_scale <= 0.0 {
    object.error("distanceScale", "must be above 0");
});

/// Where a sound is, as a listener hears it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// How far away.
    pub distance: Metres,
    /// From −1 for hard left to 1 for hard right.
    pub side: f32,
}

impl Space {
    /// Within a metre, a sound narrows to the centre, so that it passes through the head smoothly.
    const NEAR_METRES: f64 = 1.0;

    /// Where `source` is for `listener`.
    pub fn place(&self, listener: &Listener, source: Position) -> Placement {
        let Position(ears) = listener.position();
        let mut offset = [0, 1, 2].map(|axis| (source.0[axis] - ears[axis]) * self.distance_scale);
        match self.plane {
            Some(FlatPlane::Xy) => offset[2] = 0.0,
            Some(FlatPlane::Xz) => offset[1] = 0.0,
            None => {}
        }
        let distance = dot(offset, offset).sqrt();
        let side = listener.rightward(offset) / distance.max(Self::NEAR_METRES);
        Placement { distance: Metres(distance as f32), side: side as f32 }
    }
}
