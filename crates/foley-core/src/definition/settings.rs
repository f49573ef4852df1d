//! `foley.json`.

use std::collections::{BTreeMap, HashSet};

use super::{
    BankSettings, Mixer, Parameter, QueueSettings, SceneSettings, Space, world::check_counts,
};
use crate::{
    Dimension, ParameterId, Speakers, Tags, did_you_mean,
    json::{Document, Object},
    json_object, limits, serde_document,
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
    /// The speakers that are mixed for, unless the game chooses.
    pub speakers: Speakers,
    /// Which emitters are live.
    pub scene: SceneSettings,
    /// The queues that other threads submit to.
    pub queue: QueueSettings,
    /// How the project is packed for shipping.
    pub banks: BankSettings,
    /// How sound files become samples.
    pub decoding: Decoding,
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
            speakers: Speakers::Stereo,
            scene: SceneSettings::default(),
            queue: QueueSettings::default(),
            banks: BankSettings::default(),
            decoding: Decoding::default(),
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
    optional "speakers" => speakers,
    optional "scene" => scene,
    optional "queue" => queue,
    optional "banks" => banks,
    optional "decoding" => decoding,
    optional "maxVoices" => max_voices,
    optional "instancePool" => instance_pool,
    optional "commandRing" => command_ring,
} check Settings::check);

/// How sound files become samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoding {
    /// Whether every file is rounded to 16 bits, for half the memory and more speed.
    pub round_to_16_bits: bool,
    /// Whether Ogg Vorbis takes the decoder that gives the same bits on every platform.
    pub portable: bool,
}

json_object!(Decoding { optional "roundTo16Bits" => round_to_16_bits, optional "portable" => portable });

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
    #[doc(hidden)]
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
        check_counts(
            object,
            [
                ("maxVoices", self.max_voices, limits::VOICES),
                ("instancePool", self.instance_pool, limits::INSTANCES),
                ("commandRing", self.command_ring, 1 << 18),
            ],
        );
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
