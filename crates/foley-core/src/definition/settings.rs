//! `foley.json`.

use std::collections::{BTreeMap, HashSet};

use foley_json::internal::{Form, Key, Object, Record, RecordType, Shape};

use super::{
    BankSettings, ImportRule, LimitGroup, MemorySettings, Mixer, Parameter, QueueSettings,
    SceneSettings, Space,
};
use crate::{Listening, ParameterId, Speakers, Tags, internal::DIMENSIONS, limits};

/// What holds for a whole project.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(format = 1, latest_format = Self::LATEST_FORMAT, check = Self::check)]
#[non_exhaustive]
pub struct Settings {
    /// The version of this format. A later one has better defaults, which sound different.
    #[form(always, default = 1, min = 1, max = Self::LATEST_FORMAT)]
    pub format: u32,
    /// The language of what is in `sounds/`, as a tag such as `en` or `pt-BR`.
    #[form(default = "en".to_owned())]
    pub language: String,
    /// Buses, ducking and snapshots.
    #[form(flat)]
    pub mixer: Mixer,
    /// The values that the game sets, and that events and the mixer read.
    #[form(most = limits::PARAMETERS)]
    pub parameters: Vec<Parameter>,
    /// Limits that several events share.
    #[form(most = limits::GROUPS)]
    pub groups: Vec<LimitGroup>,
    /// State tags beyond the built-in ones, by dimension.
    #[form(shape = Self::tags_shape)]
    pub tags: BTreeMap<String, Vec<String>>,
    /// How the game's coordinates become distances, and what air and walls do.
    pub space: Space,
    /// The speakers that are mixed for, unless the game chooses.
    pub speakers: Speakers,
    /// What the player listens on, until the game chooses.
    pub listening: Listening,
    /// The head that headphones use: the name of a SOFA file in `heads/`; else MIT's KEMAR.
    pub head: Option<String>,
    /// Which emitters are live.
    pub scene: SceneSettings,
    /// The queues that other threads submit to.
    pub queue: QueueSettings,
    /// How the project is packed for shipping.
    pub banks: BankSettings,
    /// How sound files become samples.
    pub decoding: Decoding,
    /// How sounds are kept in memory and packed in banks.
    #[form(most = limits::IMPORT_RULES)]
    pub import: Vec<ImportRule>,
    /// How much memory sounds may take.
    pub memory: MemorySettings,
    /// Voices that render at once. Past it, voices go virtual. One that is ramping out is not counted.
    #[form(default = 256, limit = limits::VOICES)]
    pub max_voices: u32,
    /// Instances that exist at once. Past it, a play is refused.
    #[form(default = 8192, limit = limits::INSTANCES)]
    pub instance_pool: u32,
    /// Commands on their way to the audio thread. More wait, in order, for a later update.
    #[form(default = 8192, limit = 1 << 18)]
    pub command_ring: u32,
}

/// How sound files become samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Form)]
#[non_exhaustive]
pub struct Decoding {
    /// Whether every sound is kept as 16-bit samples, as 16-bit files always are: half the memory, and faster.
    #[form(key = "roundTo16Bits")]
    pub round_to_16_bits: bool,
    /// Whether Ogg Vorbis is decoded by Symphonia, whose bits are the same on every platform. In format 2 it always is.
    pub portable: bool,
}

impl Settings {
    /// The [`format`](Self::format) that a new project should have.
    pub const LATEST_FORMAT: u32 = 2;

    /// The built-in tags and the project's own.
    pub fn all_tags(&self) -> Tags {
        self.collect_tags(|_, _| {})
    }

    /// The parameter called `name`.
    pub fn parameter(&self, name: &str) -> Option<(ParameterId, &Parameter)> {
        let index = self.parameters.iter().position(|parameter| parameter.name == name)?;
        Some((ParameterId(index as u16), &self.parameters[index]))
    }

    fn tags_shape() -> Shape {
        let describe = |record: &mut Record| {
            let key =
                |(name, _)| Key::new(name, Vec::<String>::shape(), "More tags of this dimension.");
            record.keys.extend(DIMENSIONS.map(key));
        };
        Shape::Record(RecordType { name: "tags", is_unique: true, describe })
    }

    fn collect_tags(&self, mut fault: impl FnMut(String, String)) -> Tags {
        let mut tags = Tags::default();
        for (key, names) in &self.tags {
            let Some((_, dimension)) = DIMENSIONS.into_iter().find(|(name, _)| name == key) else {
                let known = DIMENSIONS.map(|(name, _)| name).join(", ");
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
        check_unique(object, "parameters", ".name", self.parameters.iter().map(|each| &each.name));
        if !crate::internal::is_language_tag(&self.language) {
            object.error("language", "not a language tag; write it like \"en\" or \"pt-BR\"");
        }
        check_unique(object, "groups", ".name", self.groups.iter().map(|each| &each.name));
    }
}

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
